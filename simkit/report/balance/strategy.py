"""The report on how seats play."""

import polars as pl

from simkit.analysis.findings import Findings
from simkit.analysis.measures.strategy import COMEBACKS
from simkit.analysis.stats.rates import SUFFIXES
from simkit.report.balance.blocks import drawn, table_of
from simkit.report.parts import figures
from simkit.report.parts.labels import worded
from simkit.report.parts.sections import Section
from simkit.report.parts.tables import Column, Key

FEW_SEATS = 30
ROUND = Column("round", "Round")


def _actions(found: Findings, frame: pl.DataFrame) -> Section:
    cells = frame.sort(pl.col("action").cast(pl.Enum(found.lexicon.actions)), "round")
    lean = {f"lean{e}": pl.col(f"chosen_by_winners{e}") - pl.col("chosen") for e in SUFFIXES[:3]}
    cells = worded(cells, "action").with_columns(**lean)
    pictures = [
        drawn(
            "actions",
            "Of the seats that played each round, the share that chose each action.",
            figures.grid,
            *(cells, "action", "round", "chosen", "% chosen, by round"),
        ),
        drawn(
            "actions_of_winners",
            "How much more often the seats that went on to win chose it.",
            figures.grid,
            *(cells, "action", "round", "lean", "Winners less all seats, in points", 0),
        ),
    ]
    table = table_of(found.lexicon, "actions", frame, ROUND, Key("action", "Action"), folded=True)
    return Section(table.title, [], pictures, [table])


def _comebacks(found: Findings, frame: pl.DataFrame) -> Section:
    text = (
        "By score after each round, in the games that went on. The leader and the last seat count"
        " only where they were not tied."
    )
    rates = {measure.name: measure.title for measure in COMEBACKS.measures}
    shown = frame, "round", rates, "After round"
    picture = drawn("comebacks", "How far a lead holds, with 95% bands.", figures.lines, *shown)
    return Section(
        "Comebacks",
        [text],
        [picture],
        [table_of(found.lexicon, "comebacks", frame, ROUND, folded=True)],
    )


BLOCKS = {"actions": _actions, "comebacks": _comebacks}
