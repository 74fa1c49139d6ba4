"""The report on how seats play."""

import polars as pl

from simkit.analysis.findings import Findings
from simkit.analysis.measures.strategy import CHIP_BANDS, COMEBACKS, MILITARY_BANDS
from simkit.report.balance.blocks import Block, drawn, table_of, topic, win_rates
from simkit.report.balance.cards import AT_EACH_END, CARD
from simkit.report.parts import figures
from simkit.report.parts.sections import Section
from simkit.report.parts.tables import Column, Text

FEW_SEATS = 30
ROUND = Column("round", "Round")


def _tableaus(found: Findings, frame: pl.DataFrame) -> Section:
    text = (
        "A final tableau is of the first kind that fits: Military if a third of its cards are"
        " military worlds; then a third worlds of one kind of good; half developments; a third"
        " production worlds. Each needs at least three such cards."
    )
    shares = frame, "kind", "share", "Share of seats"
    pictures = [
        drawn(
            "tableau_shares", "How common each is, with 95% intervals.", figures.estimates, *shares
        ),
        win_rates(found, "tableaus", frame, "kind", "each kind"),
    ]
    table = table_of("tableaus", frame, Text("kind", "Kind"))
    return Section(table.title, [text], pictures, [table])


def _military_and_chips(found: Findings, frame: pl.DataFrame) -> Section:
    bands = {"military": list(MILITARY_BANDS)}, {"chips": list(CHIP_BANDS)}
    cells = pl.DataFrame(bands[0]).join(pl.DataFrame(bands[1]), how="cross")
    cells = cells.join(frame, on=["military", "chips"], how="left", maintain_order="left").select(
        ("Military " + pl.col("military")).alias("military"),
        "chips",
        "share",
        pl.when(pl.col("win_rate_n") >= FEW_SEATS).then("win_rate"),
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
    table = table_of("military_and_chips", frame, *keys, folded=True)
    return Section(table.title, [], pictures, [table])


def _actions(found: Findings, frame: pl.DataFrame) -> Section:
    cells = frame.sort(pl.col("action").cast(pl.Enum(found.sample.lexicon.actions)), "round")
    cells = cells.with_columns(lean=pl.col("chosen_by_winners") - pl.col("chosen"))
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
    table = table_of("actions", frame, ROUND, Text("action", "Action"), folded=True)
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
        "Comebacks", [text], [picture], [table_of("comebacks", frame, ROUND, folded=True)]
    )


def _takeovers(found: Findings, frame: pl.DataFrame) -> Section:
    shown = frame, "measure", "rate", "Rate"
    picture = drawn("takeovers", "With 95% intervals.", figures.estimates, *shown)
    table = table_of("takeovers", frame, Text("measure", "Measure"))
    return Section(table.title, [], [picture], [table])


def _by_key(name: str, key: str, what: str) -> tuple[str, Block]:
    """A table of shares of seats, and how those seats fare."""

    def block(found: Findings, frame: pl.DataFrame) -> Section:
        shares = frame, key, "share", "Share of seats"
        pictures = [
            drawn(f"{name}_shares", f"Seats by {what}.", figures.estimates, *shares),
            win_rates(found, name, frame, key, "those seats"),
        ]
        table = table_of(name, frame, Text(key, key.capitalize()), folded=True)
        return Section(table.title, [], pictures, [table])

    return name, block


def _draft_picks(found: Findings, frame: pl.DataFrame) -> Section:
    shown = figures.ends(frame, AT_EACH_END), "card", "pick", "Mean pick of its pack", None, False
    caption = "The cards taken first and last, with 95% intervals."
    table = table_of("draft_picks", frame, CARD)
    return Section(
        table.title, [], [drawn(table.name, caption, figures.estimates, *shown)], [table]
    )


def strategy(found: Findings) -> Section | None:
    """What seats do, and how those that do it fare."""
    text = (
        "Seats choose how to play, so these win rates show what goes with winning, not its cause."
    )
    blocks = [
        ("tableaus", _tableaus),
        ("military_and_chips", _military_and_chips),
        ("actions", _actions),
        ("comebacks", _comebacks),
        ("takeovers", _takeovers),
        _by_key("prestige", "prestige", "their prestige at the end"),
        _by_key("prestige_actions", "action", "the action on which they used their prestige card"),
        _by_key("searches", "search", "what they searched for"),
        ("draft_picks", _draft_picks),
    ]
    return topic(found, "Strategy", [text], blocks)
