"""The report on takeovers, prestige, search and the draft."""

import polars as pl

from simkit.analysis.findings import Findings
from simkit.report.balance.blocks import Block, drawn, table_of, win_rates
from simkit.report.balance.cards import AT_EACH_END, card_column
from simkit.report.parts import figures
from simkit.report.parts.labels import worded
from simkit.report.parts.sections import Section
from simkit.report.parts.tables import Key, Text


def _takeovers(found: Findings, frame: pl.DataFrame) -> Section:
    shown = frame, "measure", "rate", "Rate"
    picture = drawn("takeovers", "With 95% intervals.", figures.estimates, *shown)
    table = table_of(found.lexicon, "takeovers", frame, Text("measure", "Measure"))
    return Section(table.title, [], [picture], [table])


def _by_key(name: str, key: str, what: str) -> Block:
    """A table of shares of seats, and how those seats fare."""

    def block(found: Findings, frame: pl.DataFrame) -> Section:
        named = worded(frame, key)
        shares = named, key, "share", "Share of seats"
        pictures = [
            drawn(f"{name}_shares", f"Seats by {what}.", figures.estimates, *shares),
            win_rates(found, name, named, key, "those seats"),
        ]
        table = table_of(found.lexicon, name, frame, Key(key, key.capitalize()), folded=True)
        return Section(table.title, [], pictures, [table])

    return block


def _draft_picks(found: Findings, frame: pl.DataFrame) -> Section:
    shown = figures.ends(frame, AT_EACH_END), "card", "pick", "Mean pick of its pack", None, False
    caption = "The cards taken first and last, with 95% intervals."
    table = table_of(found.lexicon, "draft_picks", frame, card_column(found.lexicon))
    return Section(
        table.title, [], [drawn(table.name, caption, figures.estimates, *shown)], [table]
    )


BLOCKS = {
    "takeovers": _takeovers,
    "prestige": _by_key("prestige", "prestige", "their prestige at the end"),
    "prestige_actions": _by_key(
        "prestige_actions", "action", "the action on which they used their prestige card"
    ),
    "searches": _by_key("searches", "search", "what they searched for"),
    "draft_picks": _draft_picks,
}
