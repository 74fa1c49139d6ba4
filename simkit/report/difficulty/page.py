"""`simkit difficulty`: its page, and what Python gets back."""

import os
from collections.abc import Sequence

import polars as pl

from simkit.analysis.dataset.caveats import MOST_UNFINISHED
from simkit.analysis.measures.solitaire import ROBOT_POINTS
from simkit.lab.difficulty import Measured, measure_difficulty
from simkit.report.balance import robot
from simkit.report.balance.blocks import drawn, table_of
from simkit.report.parts import figures, words
from simkit.report.parts.page import REPORT, card_texts, experiment_files, write_under
from simkit.report.parts.results import Results
from simkit.report.parts.sections import Section, pictures_in, tables_in
from simkit.report.parts.tables import Average, Column, Points, Table, Text, unfinished_column
from simkit.runs import defaults
from simkit.runs.bots.seating import Bots
from simkit.runs.progress import Reporter, counted
from simkit.runs.scenario import ScenarioSource

MOST_NAMED = 4
_BOT, _LEVEL = Text("bot", "Bot"), Text("level", "Level")


def _world_order(found: Measured) -> pl.Series:
    """The easiest first."""
    means = found.tables["robot_worlds"].group_by("robot_world").agg(pl.col("margin").mean())
    return means.sort("margin", "robot_world", descending=True)["robot_world"]


def _in_order(found: Measured, frame: pl.DataFrame) -> pl.DataFrame:
    return frame.sort(pl.col("robot_world").cast(pl.Enum(_world_order(found))), maintain_order=True)


def _levels(found: Measured) -> Section:
    frame = found.tables["against_robot"]
    shown = frame, "level", "bot", "win_rate", "Player's win rate"
    picture = drawn(
        "against_robot", "Over all worlds, with 95% intervals.", figures.grouped, *shown
    )
    table = table_of(found.sample.lexicon, "against_robot", frame, _BOT, _LEVEL)
    columns = [*table.columns, Average("rounds", "Mean rounds")]
    columns += unfinished_column(frame)
    return Section("Each level", [], [picture], [Table(table.name, table.title, frame, columns)])


def _worlds(found: Measured) -> Section:
    frame = _in_order(found, found.tables["robot_worlds"])
    cells = frame.with_columns(
        column=pl.format("{}, {}", "bot", "level"),
        **{f"points{end}": pl.col(f"margin{end}") / 100 for end in ("", "_low", "_high")},
    )
    shape = cells, "robot_world", "column"
    pictures = [
        drawn(
            "robot_worlds",
            "The player's win rate. Blue is over half.",
            figures.grid,
            *shape,
            "win_rate",
            "% won",
            0.5,
        ),
        drawn("margins", "The player's mean margin.", figures.grid, *shape, "points", "Points", 0),
    ]
    table = table_of(
        found.sample.lexicon,
        "robot_worlds",
        frame,
        robot.world_column(found.sample.lexicon),
        _BOT,
        _LEVEL,
    )
    return Section(f"Each {found.sample.lexicon.start_world}", [], pictures, [table])


def _order(found: Measured) -> Section:
    frame = _in_order(found, found.tables["level_order"])
    cells = frame.with_columns(column=pl.format("{}, {} to {}", "bot", "easier", "level"))
    shown = cells, "robot_world", "column", "change", "Change in the player's win rate", 0
    text = "Each level against the one before it, on the same deals. Red means that it is harder."
    columns: list[Column] = [
        robot.world_column(found.sample.lexicon),
        _BOT,
        Text("easier", "From"),
        Text("level", "To"),
    ]
    columns += [Points("change", "Change in win rate"), Text("order", "Order")]
    table = Table("level_order", "Steps between levels", frame, columns, folded=True)
    picture = drawn("level_order", "In percentage points.", figures.grid, *shown)
    return Section("Do the levels come in order?", [text], [picture], [table])


def _details(found: Measured) -> list[Section]:
    """Their figures are of the bot and level whose games are closest."""
    levels = found.tables["against_robot"]
    row = levels.sort((pl.col("win_rate") - 0.5).abs(), maintain_order=True).row(0, named=True)
    note = f"The figure is for {row['bot']} on {row['level']}, and the table for all."
    lexicon, closest = found.sample.lexicon, {"bot": row["bot"], "level": row["level"]}
    frame = _in_order(found, found.tables["matchups"])
    own = frame.filter(**closest)
    order = own["robot_world"].unique(maintain_order=True)
    picture = robot.matchup_picture("matchups", own, order, row["win_rate"])
    keys = *robot.matchup_columns(lexicon), _BOT, _LEVEL
    table = table_of(lexicon, "matchups", frame, *keys, folded=True)
    sections = [Section(table.title, [note], [picture], [table])]
    if ROBOT_POINTS in found.tables:
        frame = _in_order(found, found.tables[ROBOT_POINTS])
        picture = robot.points_picture(ROBOT_POINTS, frame.filter(**closest))
        table = table_of(lexicon, ROBOT_POINTS, frame, *keys[1:], folded=True)
        sections.append(Section(table.title, [note], [picture], [table]))
    return sections


def _inversion(row: words.Row) -> str:
    text = (
        f"{row['robot_world']} is easier on {row['level']} than on {row['easier']} for"
        f" {row['bot']}, by {words.estimate(row, 'change', 'effect')} points"
    )
    titles = robot.point_sources()
    if sources := [key for key in titles if row.get(key) is not None]:
        source = min(sources, key=lambda key: row[key])
        text += f": the robot's {titles[source].lower()} change by {row[source]:+.1f}"
    return text


def _order_sentence(frame: pl.DataFrame, unfinished: bool) -> str:
    counts = dict(frame["order"].value_counts().rows())
    inverted = frame.filter(order="inverted").sort("change", descending=True)
    harder, unclear = (words.are(counts.get(order, 0)) for order in ("harder", "not clear"))
    undecided = "not clear" if unfinished else "too small to tell"
    text = (
        f"Of {counted(len(frame), 'step')} from one level to the next, for each world and bot,"
        f" {harder} clearly harder, {unclear} {undecided}, and"
        f" {words.are(len(inverted))} clearly easier."
    )
    return " ".join(
        [text, *(f"{_inversion(row)}." for row in inverted.head(MOST_NAMED).to_dicts())]
    )


def _rate(row: words.Row) -> str:
    if row["unfinished"] > MOST_UNFINISHED * row["win_rate_n"]:
        return f"an unknown share on {row['level']}"
    return f"{words.estimate(row, 'win_rate', 'rate')} on {row['level']}"


def _summary(found: Measured) -> list[str]:
    sentences = found.caveats.sentences
    for rows in found.tables["against_robot"].partition_by("bot"):
        rates = [_rate(row) for row in rows.to_dicts()]
        sentences.append(f"{rows['bot'][0]} wins {words.listed(rates)}.")
    if len(order := _world_order(found)) > 1 and not found.caveats.mostly_unfinished:
        sentences.append(
            f"By margin, the robot is easiest as {order[0]}, and hardest as {order[-1]}."
        )
    if "level_order" in found.tables:
        steps = found.tables["level_order"]
        sentences.append(_order_sentence(steps, found.caveats.unfinished > 0))
    return sentences


class Difficulty(Results):
    """How a solitaire game's levels and start worlds fare against some bots."""

    def __init__(self, found: Measured) -> None:
        steps = [_order(found)] if "level_order" in found.tables else []
        sections = [_worlds(found), _levels(found), *steps, *_details(found)]
        title = found.scenario.game.describe().partition(" on ")[0]
        tables = {table.name: table.frame for table in tables_in(sections)}
        super().__init__(title, _summary(found), tables, pictures_in(sections))
        self.folder, texts = found.folder, card_texts(found.sample)
        files = experiment_files("difficulty", title, sections, self.summary, texts)
        self.page = write_under(self.folder, REPORT, files)


def difficulty(
    scenario: ScenarioSource = "solitaire",
    *,
    bots: Bots = defaults.DIFFICULTY_BOTS,
    levels: str | Sequence[str | int] | None = None,
    games: int = defaults.DIFFICULTY_GAMES,
    seed: int = defaults.SEED,
    jobs: int | None = None,
    out: str | os.PathLike[str] | None = None,
    quiet: bool = False,
) -> Difficulty:
    """Play each bot on each level, as `simkit difficulty` does. The same call resumes.

    `levels` are by default the three printed ones, and `games` is for each bot and level.
    """
    return Difficulty(
        measure_difficulty(scenario, bots, levels, (games, seed, jobs), out, Reporter(quiet))
    )
