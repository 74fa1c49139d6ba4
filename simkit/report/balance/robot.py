"""The report on the solitaire robot."""

import polars as pl

from simkit.analysis.findings import Findings
from simkit.analysis.measures.registry import QUESTIONS
from simkit.analysis.measures.solitaire import ROBOT_POINTS
from simkit.core.lexicon import Lexicon
from simkit.report.balance.blocks import drawn, table_of
from simkit.report.parts import figures, words
from simkit.report.parts.sections import Picture, Section
from simkit.report.parts.tables import CardName


def world_column(lexicon: Lexicon) -> CardName:
    """The names in a table's `robot_world`."""
    return CardName("robot_world", f"Robot's {lexicon.start_world}")


def matchup_columns(lexicon: Lexicon) -> tuple[CardName, CardName]:
    """The player's start world, and the robot's."""
    return CardName("start_world", f"Player's {lexicon.start_world}"), world_column(lexicon)


def point_sources() -> dict[str, str]:
    """The title of each source of the robot's points, by its column."""
    return {measure.name: measure.title for measure in QUESTIONS[ROBOT_POINTS].measures}


def matchup_picture(name: str, frame: pl.DataFrame, order: pl.Series, middle: float) -> Picture:
    """`order` has the robot's worlds."""
    means = frame.group_by("start_world").agg(pl.col("win_rate").mean())
    rows = means.sort("win_rate", "start_world", descending=True).select("start_world")
    cells = rows.join(order.to_frame(), how="cross", maintain_order="left_right")
    cells = cells.join(frame, ["start_world", "robot_world"], "left", maintain_order="left")
    caption = (
        "The player's win rate with the row's world, against the column's. Blue is above usual."
    )
    return drawn(
        name,
        caption,
        figures.grid,
        cells,
        "start_world",
        "robot_world",
        "win_rate",
        "% won",
        middle,
    )


def points_picture(name: str, frame: pl.DataFrame) -> Picture:
    """Of the sources that give any."""
    sources = {key: title for key, title in point_sources().items() if (frame[key] != 0).any()}
    caption = "The robot's mean points from each source."
    return drawn(name, caption, figures.stacked, frame, "robot_world", sources, "Mean points")


def _worlds(found: Findings, frame: pl.DataFrame) -> Section:
    overall = found.tables["against_robot"]
    rates = frame, "robot_world", "win_rate", "Player's win rate", ("overall", found.sample.par)
    margins = frame, "robot_world", "margin", "Player's margin", ("overall", overall["margin"][0])
    pictures = [
        drawn("robot_worlds", "The easiest first, with 95% intervals.", figures.estimates, *rates),
        drawn("against_robot", "The same in points.", figures.estimates, *margins, False),
    ]
    tables = [
        table_of(found.lexicon, "against_robot", overall),
        table_of(found.lexicon, "robot_worlds", frame, world_column(found.lexicon)),
    ]
    return Section("How hard each world is", [], pictures, tables)


def _matchups(found: Findings, frame: pl.DataFrame) -> Section:
    order = found.tables["robot_worlds"]["robot_world"]
    table = table_of(found.lexicon, "matchups", frame, *matchup_columns(found.lexicon), folded=True)
    return Section(
        table.title, [], [matchup_picture("matchups", frame, order, found.sample.par)], [table]
    )


def _points(found: Findings, frame: pl.DataFrame) -> Section:
    frame = (
        found.tables["robot_worlds"]
        .select("robot_world")
        .join(frame, "robot_world", maintain_order="left")
    )
    table = table_of(found.lexicon, ROBOT_POINTS, frame, world_column(found.lexicon), folded=True)
    return Section(table.title, [], [points_picture(ROBOT_POINTS, frame)], [table])


BLOCKS = {"robot_worlds": _worlds, "matchups": _matchups, ROBOT_POINTS: _points}


def robot_summary(found: Findings) -> str:
    """How often the player wins."""
    if not found.sample.solitaire:
        return ""
    worlds, overall = found.tables["robot_worlds"], found.tables["against_robot"].row(0, named=True)
    text = f"The player wins {words.estimate(overall, 'win_rate', 'rate')} of the games."
    if len(worlds) > 1:
        easiest, hardest = (worlds.row(place, named=True) for place in (0, -1))
        text += (
            f" That runs from {words.estimate(easiest, 'win_rate', 'rate')} against"
            f" {easiest['robot_world']} to {words.estimate(hardest, 'win_rate', 'rate')} against"
            f" {hardest['robot_world']}."
        )
    return text
