"""The report on what final tableaus are built on."""

import polars as pl

from simkit.analysis.findings import Findings
from simkit.analysis.measures.galaxy.tableaus import CHIP_BANDS, MILITARY_BANDS
from simkit.report.balance.blocks import drawn, table_of, win_rates
from simkit.report.balance.strategy import FEW_SEATS
from simkit.report.parts import figures
from simkit.report.parts.sections import Section
from simkit.report.parts.tables import Text


def _tableaus(found: Findings, frame: pl.DataFrame) -> Section:
    tableau, cards = found.lexicon.tableau, found.lexicon.card.plural
    text = (
        f"A final {tableau} is of the first kind that fits: Military if a third of its {cards} are"
        " military worlds; then a third worlds of one kind of good; half developments; a third"
        f" production worlds. Each needs at least three such {cards}."
    )
    shares = frame, "kind", "share", "Share of seats"
    pictures = [
        drawn(
            "tableau_shares", "How common each is, with 95% intervals.", figures.estimates, *shares
        ),
        win_rates(found, "tableaus", frame, "kind", "each kind"),
    ]
    table = table_of(found.lexicon, "tableaus", frame, Text("kind", "Kind"))
    return Section(table.title, [text], pictures, [table])


def _military_and_chips(found: Findings, frame: pl.DataFrame) -> Section:
    bands = {"military": list(MILITARY_BANDS)}, {"chips": list(CHIP_BANDS)}
    cells = pl.DataFrame(bands[0]).join(pl.DataFrame(bands[1]), how="cross")
    cells = cells.join(frame, on=["military", "chips"], how="left", maintain_order="left").select(
        ("Military " + pl.col("military")).alias("military"),
        "chips",
        "share",
        pl.when(pl.col("win_rate_n") >= FEW_SEATS).then("win_rate"),
        "win_rate_low",
        "win_rate_high",
    )
    across = "by the share of the score that came from chips"
    pictures = [
        drawn(
            "military_and_chips_shares",
            f"Seats by their final Military, and {across}.",
            figures.grid,
            *(cells, "military", "chips", "share", "% of seats, by chips' share of the score"),
        ),
        drawn(
            "military_and_chips",
            f"Their win rates, where there are {FEW_SEATS} seats or more. Blue is above par.",
            figures.grid,
            *(cells, "military", "chips", "win_rate", "% won, by chips' share of the score"),
            found.sample.par,
        ),
    ]
    keys = Text("military", "Final Military"), Text("chips", "Score from chips")
    table = table_of(found.lexicon, "military_and_chips", frame, *keys, folded=True)
    return Section(table.title, [], pictures, [table])


BLOCKS = {"tableaus": _tableaus, "military_and_chips": _military_and_chips}
