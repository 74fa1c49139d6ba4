"""Pages for tournaments, training, analysed positions and explained games."""

import math
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import polars as pl

from simkit.lab.chances import Analysis, Explanation
from simkit.lab.tournament import Tournament
from simkit.lab.training import Training
from simkit.report import experiment_figures as figures
from simkit.report import words
from simkit.report.page import PAGE, REPORT, experiment_files, write_in_or_under, write_under
from simkit.report.sections import Picture, Section
from simkit.report.tables import (
    Average,
    Cell,
    Column,
    Percent,
    Points,
    Table,
    Text,
    unfinished_column,
)
from simkit.runs.folder import refuse_if_taken

_CHANCES_PAGE = re.compile('<p class="kicker">simkit (analysis|replay)</p>')


class _Rating(Average):
    def number(self, value: float, row: Mapping[str, Any]) -> str:
        return f"{value:+z.0f}"

    def cell(self, row: Mapping[str, Any]) -> Cell:
        cell, rating = super().cell(row), row[self.key]
        if rating is None or math.isfinite(rating):
            return cell
        words, end = ("at least", "low") if rating > 0 else ("at most", "high")
        if not math.isfinite(bound := row[f"{self.key}_{end}"]):
            return Cell("\N{EN DASH}", size=cell.size)
        return Cell(f"{words} {self.number(bound, row)}", bound, "one-sided", cell.size)


def page_folder(out: str | None) -> Path | None:
    """The folder for a page of chances. It is new or empty, or holds an earlier one."""
    if out is None:
        return None
    folder = Path(out).expanduser()
    page = folder / PAGE
    if not (page.is_file() and _CHANCES_PAGE.search(page.read_text("utf-8", "replace"))):
        refuse_if_taken(folder)
    return folder


def tournament_tables(result: Tournament) -> list[Table]:
    """Ratings, win rates and verdicts."""
    heads = result.head_to_head.with_columns(ratio_n="win_rate_n")
    verdicts = result.verdicts.with_columns(pl.col("stronger").fill_null("not clear"))
    bot = Text("bot", "Bot")
    return [
        Table("ratings", "Ratings", result.ratings, [bot, _Rating("rating", "Rating")]),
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
        Table(
            "verdicts",
            "Verdicts",
            verdicts,
            [bot, Text("rival", "Rival"), Points("edge", "Edge"), Text("stronger", "Stronger")],
        ),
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


def write_tournament(result: Tournament) -> Path:
    """Write `report/index.html` in a tournament's folder."""
    ratings, heads, verdicts = tournament_tables(result)
    order = result.ratings["bot"].to_list()
    early = result.stops_early
    rating_notes = [
        "A lead of 100 points is odds of 1.78 to 1 for one seat against another. The ratings that"
        " are not bounds have a mean of 0, and n counts deals.",
        *sweep_note(result),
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
    dots = Picture(
        "ratings",
        "Each bot's rating, with its 95% interval."
        + " An arrow starts from a one-sided bound." * bool(sweep_note(result)),
        lambda: figures.ratings(result.ratings),
    )
    squares = Picture(
        "head_to_head",
        "The row's win rate against the column's bot. Blue is above par.",
        lambda: figures.head_to_head(heads.frame, order, 1 / result.players),
    )
    sections = [
        Section(
            "Ratings", rating_notes, [dots] * bool(result.ratings["rating"].count()), [ratings]
        ),
        Section("Head to head", head_notes, [squares], [heads]),
        Section("Verdicts", verdict_notes, [], [verdicts]),
    ]
    files = experiment_files("tournament", result.description, sections, result.notice.splitlines())
    return write_under(result.folder, REPORT, files)


def curve_table(training: Training) -> Table:
    """The learning curve's points."""
    columns = [Column("games", "Games"), Average("ratio", f"Times par against {training.opponent}")]
    columns += unfinished_column(training.curve)
    return Table("learning_curve", "Learning curve", training.curve, columns)


def write_training(training: Training) -> Path:
    """Write `report/index.html` in a training folder."""
    note = (
        f"One seat plays by the policy alone, in a field of {training.opponent}, on the same deals"
        " at each point. 1 is an even share of the wins."
    )
    picture = Picture(
        "learning_curve",
        "Strength, with its 95% interval.",
        lambda: figures.learning_curve(training.curve),
    )
    section = Section("Learning curve", [note], [picture], [curve_table(training)])
    caveats = training.notice.splitlines()
    files = experiment_files("training", training.description, [section], caveats)
    return write_under(training.folder, REPORT, files)


def options_table(options: pl.DataFrame) -> Table:
    """The options of one decision, or of several."""
    columns = [
        Text("option", "Option"),
        Percent("win_rate", "Winning chance"),
        Points("gap", "Gap to the best, in % points"),
    ]
    return Table("options", "Options", options.with_columns(gap_n="win_rate_n"), columns)


def _played_by(bots: Sequence[str]) -> str:
    return f"The chances are those of games finished by {', '.join(dict.fromkeys(bots))}."


def write_analysis(analysis: Analysis, folder: Path) -> Path:
    """Write `index.html` in a folder."""
    notes = [*analysis.position.splitlines(), _played_by(analysis.bots)]
    section = Section("Options", notes, [], [options_table(analysis.options)])
    title, caveats = str(analysis.decision).capitalize(), analysis.notice.splitlines()
    return write_in_or_under(folder, experiment_files("analysis", title, [section], caveats))


def write_explanation(explanation: Explanation, title: str, folder: Path) -> Path:
    """Write `index.html` in a folder."""
    where = [Column("round", "Round"), Column("seat", "Seat")]
    chances = Table(
        "chances", "Chances", explanation.chances, [*where, Percent("win_rate", "Chance")], True
    )
    picture = Picture(
        "chances",
        "With all that was hidden as it was, and 95% bands.",
        lambda: figures.chances(chances.frame),
    )
    sections = [Section("Chances", [_played_by(explanation.bots)], [picture], [chances])]
    if not explanation.options.is_empty():
        mark = pl.when("chosen").then(pl.lit("yes")).otherwise(pl.lit(""))
        plain = options_table(explanation.options.with_columns(chosen=mark))
        columns = [Column("step", "Step"), *where, *plain.columns, Text("chosen", "Chosen")]
        note = "Each decision is judged on what its seat knew at the time."
        table = Table(plain.name, plain.title, plain.frame, columns)
        sections.append(Section("Decisions", [note], [], [table]))
    caveats = explanation.notice.splitlines()
    return write_in_or_under(folder, experiment_files("replay", title, sections, caveats))
