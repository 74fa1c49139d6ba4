"""`simkit tournament`: its tables and its page."""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import polars as pl

from simkit.lab.tournament.round_robin import Tournament
from simkit.report.parts import words
from simkit.report.parts.page import REPORT, experiment_files, write_under
from simkit.report.parts.sections import Picture, Section
from simkit.report.parts.tables import (
    Average,
    Percent,
    Points,
    Table,
    TableCell,
    Text,
    unfinished_column,
)
from simkit.report.tournament import figures
from simkit.report.tournament.answer import pairs_in_order, who_is_stronger

MOST_DRAWN = 15
RATINGS_NOTE = (
    "Ratings put all the bots on one scale. To tell two bots apart, go by their verdict above, and"
    " not by whether their intervals here overlap."
)


class _Rating(Average):
    def number(self, value: float, row: Mapping[str, Any]) -> str:
        return f"{value:+z.0f}"

    def cell(self, row: Mapping[str, Any]) -> TableCell:
        cell, rating = super().cell(row), row[self.key]
        if rating is None or math.isfinite(rating):
            return cell
        words, end = ("at least", "low") if rating > 0 else ("at most", "high")
        if not math.isfinite(bound := row[f"{self.key}_{end}"]):
            return TableCell("\N{EN DASH}", size=cell.size)
        return TableCell(f"{words} {self.number(bound, row)}", bound, "one-sided", cell.size)


def tournament_tables(result: Tournament) -> list[Table]:
    """Verdicts, win rates and ratings."""
    heads = result.head_to_head.with_columns(ratio_n="win_rate_n")
    verdicts = pairs_in_order(result).with_columns(pl.col("stronger").fill_null("not clear"))
    bot = Text("bot", "Bot")
    return [
        Table(
            "verdicts",
            "Verdicts",
            verdicts,
            [bot, Text("rival", "Rival"), Points("edge", "Edge"), Text("stronger", "Stronger")],
        ),
        Table(
            "head_to_head",
            "Head to head",
            heads,
            [
                bot,
                Text("field", "Against" if result.players == 2 else "In a field of"),
                Percent("win_rate", "Win rate"),
                Average("ratio", "Times par"),
                *unfinished_column(heads),
            ],
        ),
        Table("ratings", "Ratings", result.ratings, [bot, _Rating("rating", "Rating")]),
    ]


def sweep_note(result: Tournament) -> list[str]:
    """Why some bots have only a bound, if any do."""
    rows = result.ratings.drop_nulls("rating")
    infinite = pl.col("rating").is_infinite()
    if rows.filter(infinite).is_empty():
        return []
    rated = rows.filter(~infinite)["bot"].to_list()
    if not rated:
        winner, loser = rows["bot"]
        return [f"{winner} won every game against {loser}, so each rating has only a bound."]
    sweeps = [
        f"{words.listed(bots)} {verb} every game against {words.listed(rated)}"
        for verb, rating in (("won", math.inf), ("lost", -math.inf))
        if (bots := rows.filter(rating=rating)["bot"].to_list())
    ]
    scale = (
        f"{rated[0]} is set at 0" if len(rated) == 1 else "The others are rated among themselves"
    )
    return [f"{'; '.join(sweeps)}. Such a bot has only a bound on its rating. {scale}."]


def _neighbours(pairs: pl.DataFrame, order: list[str]) -> pl.DataFrame:
    bot, rival = (
        pl.col(name).replace_strict(order, range(len(order))) for name in ("bot", "rival")
    )
    return pairs.filter((bot - rival).abs() == 1)


def write_tournament(result: Tournament) -> Path:
    """Write `report/index.html` in a tournament's folder."""
    verdicts, heads, ratings = tournament_tables(result)
    order = result.ratings["bot"].to_list()
    early = result.stops_early
    rating_notes = [
        "A lead of 100 points is odds of 1.78 to 1 for one seat against another. The ratings that"
        " are not bounds have a mean of 0, and n counts deals.",
        *["A pairing in which most games are unfinished counts for nothing here."]
        * bool(result.head_to_head["unfinished"].sum()),
        *["Pairings stopped once they were clear, so the ratings' intervals are approximate."]
        * early,
    ]
    head_notes = [
        "One seat plays a field of the other bot, in every seat of the same deals; n counts games."
        + " The intervals are widened so that they hold however early a pairing stopped." * early
    ]
    verdict_notes = [
        "The edge is a bot's win rate among its rival less the reverse, in percentage points; n"
        " counts deals. The intervals hold for all pairs at once, so the chance of any wrong"
        " verdict is at most 5%. A pair that is not clear may still differ by up to its interval."
    ]
    pairs = pairs_in_order(result)
    drawn = pairs if len(pairs) <= MOST_DRAWN else _neighbours(pairs, order)
    lines = Picture(
        "verdicts",
        "A bot is stronger if its whole line is to the right of 0."
        + " Each bot is shown against the next in the ratings." * (len(drawn) < len(pairs)),
        lambda: figures.edges(drawn),
    )
    squares = Picture(
        "head_to_head",
        "The row's win rate against the column's bot. Blue is stronger, red weaker, and white not"
        " clear.",
        lambda: figures.head_to_head(
            heads.frame, pairs.drop_nulls("stronger"), order, 1 / result.players
        ),
    )
    sections = [
        Section("Who is stronger", [], [lines], [verdicts], method=verdict_notes),
        Section("Head to head", [], [squares], [heads], method=head_notes),
        Section("Ratings", [RATINGS_NOTE, *sweep_note(result)], [], [ratings], method=rating_notes),
    ]
    summary = [*result.notice.splitlines(), *who_is_stronger(result)]
    files = experiment_files("tournament", result.description, sections, summary)
    return write_under(result.folder, REPORT, files)
