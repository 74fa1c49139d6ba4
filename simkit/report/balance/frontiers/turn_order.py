"""The report on a priority track."""

import polars as pl

from simkit.analysis.findings import Findings
from simkit.report.balance.blocks import drawn, table_of
from simkit.report.balance.strategy import FEW_SEATS, ROUND
from simkit.report.parts import figures
from simkit.report.parts.labels import worded
from simkit.report.parts.sections import Section
from simkit.report.parts.tables import Column, Key

_PRIORITY = Column("priority", "Place on the track")
_PLACE = ("Place " + pl.col("priority").cast(pl.String)).alias("place")


def _by_round(found: Findings, frame: pl.DataFrame) -> Section:
    text = (
        "A seat's place is that of its first disk when the round began. After round 1 seats have"
        " paid for their places, so these win rates show what goes with winning, not its cause."
    )
    enough = pl.when(pl.col("win_rate_n") >= FEW_SEATS).then("win_rate")
    cells = frame.with_columns(_PLACE, enough), "place", "round", "win_rate", "% won, by round"
    caption = f"Win rates by place, where there are {FEW_SEATS} seats or more. Blue is above par."
    picture = drawn("priority", caption, figures.grid, *cells, found.sample.par)
    table = table_of(found.lexicon, "priority", frame, _PRIORITY, ROUND, folded=True)
    return Section(table.title, [text], [picture], [table])


def _actions(found: Findings, frame: pl.DataFrame) -> Section:
    cells = worded(frame, "action").with_columns(_PLACE), "action", "place", "chosen", "% chosen"
    caption = "How often a seat in each place selected each action. Later places get what is left."
    table = table_of(
        found.lexicon,
        "actions_by_priority",
        frame,
        _PRIORITY,
        Key("action", "Action"),
        folded=True,
    )
    return Section(table.title, [], [drawn(table.name, caption, figures.grid, *cells)], [table])


BLOCKS = {"priority": _by_round, "actions_by_priority": _actions}
