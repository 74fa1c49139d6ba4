"""Pages for tournaments, training, analysed positions and explained games."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import polars as pl

from simkit.lab.chances import Analysis, Explanation
from simkit.lab.tournament import Tournament
from simkit.lab.training import Training
from simkit.report import experiment_figures as figures
from simkit.report.figures import estimates
from simkit.report.page import write_experiment
from simkit.report.sections import Picture, Section
from simkit.report.tables import Average, Column, Percent, Points, Table, Text
from simkit.runs.folder import refuse_if_taken

_CHANCES_PAGE = re.compile('<p class="kicker">simkit (analysis|replay)</p>')


class _Whole(Average):
    def number(self, value: float, row: Mapping[str, Any]) -> str:
        return f"{value:+z.0f}"


def page_folder(out: str | None) -> Path | None:
    """The folder for a page of chances. It is new or empty, or holds an earlier one."""
    if out is None:
        return None
    folder = Path(out).expanduser()
    page = folder / "index.html"
    if not (page.is_file() and _CHANCES_PAGE.search(page.read_text("utf-8", "replace"))):
        refuse_if_taken(folder)
    return folder


def tournament_tables(result: Tournament) -> list[Table]:
    """Ratings, win rates and verdicts."""
    heads = result.head_to_head.with_columns(ratio_n="win_rate_n")
    verdicts = result.verdicts.with_columns(pl.col("stronger").fill_null("not clear"))
    bot = Text("bot", "Bot")
    return [
        Table("ratings", "Ratings", result.ratings, [bot, _Whole("rating", "Rating")]),
        Table(
            "head_to_head",
            "Head to head",
            heads,
            [
                bot,
                Text("field", "Against" if result.players == 2 else "In a field of"),
                Percent("win_rate", "Win rate"),
                Average("ratio", "Times par"),
            ],
        ),
        Table(
            "verdicts",
            "Verdicts",
            verdicts,
            [bot, Text("rival", "Rival"), Points("edge", "Edge"), Text("stronger", "Stronger")],
        ),
    ]


def write_tournament(result: Tournament) -> Path:
    """Write `report/index.html` in a tournament's folder."""
    ratings, heads, verdicts = tournament_tables(result)
    order = result.ratings["bot"].to_list()
    early = result.stops_early
    rating_notes = [
        "A lead of 100 points is odds of 1.78 to 1 for one seat against another. The mean is 0,"
        " and n counts deals.",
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
        "Each bot's rating, with its 95% interval.",
        lambda: estimates(result.ratings, "bot", "rating", "Rating", percent=False),
    )
    squares = Picture(
        "head_to_head",
        "The row's win rate against the column's bot. Blue is above par.",
        lambda: figures.head_to_head(heads.frame, order, 1 / result.players),
    )
    sections = [
        Section("Ratings", rating_notes, [dots], [ratings]),
        Section("Head to head", head_notes, [squares], [heads]),
        Section("Verdicts", verdict_notes, [], [verdicts]),
    ]
    folder = result.folder / "report"
    return write_experiment(folder, "tournament", result.description, sections, [result.notice])


def curve_table(training: Training) -> Table:
    """The learning curve's points."""
    columns = [Column("games", "Games"), Average("ratio", f"Times par against {training.opponent}")]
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
    folder = training.folder / "report"
    return write_experiment(folder, "training", training.description, [section], [training.notice])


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
    return write_experiment(
        folder, "analysis", str(analysis.decision).capitalize(), [section], [analysis.notice]
    )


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
    return write_experiment(folder, "replay", title, sections, [explanation.notice])
