"""The report on goals."""

import polars as pl

from simkit.analysis.findings import Findings
from simkit.analysis.stats.verdicts import flagged
from simkit.report.balance.blocks import drawn, table_of
from simkit.report.balance.worlds import in_world_order, world_column
from simkit.report.parts import figures, words
from simkit.report.parts.sections import Section
from simkit.report.parts.tables import CardName, Column, Points, Table, Text, Verdict

GOAL = CardName("goal", "Goal")


def _claims(found: Findings, frame: pl.DataFrame) -> Section:
    paragraphs = [
        "Claimed: of the games with a goal in play, the share in which any seat took its tile.",
        "Wins that hang on it is its worth to the taker: of the seats that held the tile at the"
        " end, the share that won and would have lost without the goal's points. The win rate of"
        " holders is higher, because a seat that is ahead meets more goals.",
    ]
    by_round = found.tables["goals_by_round"]
    ordered = frame.select("goal").join(by_round, on="goal", maintain_order="left_right")
    pictures = [
        drawn(
            "goals_by_round",
            "The share of a goal's games in which it had been claimed by each round.",
            figures.grid,
            *(ordered, "goal", "round", "claimed", "% claimed by the end of round"),
        ),
        drawn(
            "goals",
            "What each goal is worth to its holder, with 95% intervals.",
            figures.estimates,
            *(frame, "goal", "worth", "Wins that hang on it"),
        ),
    ]
    plain = table_of(found.lexicon, "goals", frame, GOAL)
    columns = [*plain.columns, Text("type", "Type"), Text("condition", "Condition")]
    if "vp" in frame.columns:
        columns.append(Column("vp", "VP, if not the usual"))
    number = Column("round", "By the end of round")
    tables = [
        Table(plain.name, plain.title, frame, columns),
        table_of(found.lexicon, "goals_by_round", by_round, GOAL, number, folded=True),
    ]
    return Section("How often, when, and for how much", paragraphs, pictures, tables)


def _favours(found: Findings, frame: pl.DataFrame) -> Section:
    world = found.lexicon.start_world
    text = (
        f"The effect is a {world}'s win rate with the goal in play, less its win rate without."
        " Goals are drawn at random, so this is a cause; a goal that is always in play has none."
    )
    cells = in_world_order(found, frame.sort("goal"), "start_world"), "start_world", "goal"
    held = drawn(
        "goals_held",
        f"How often a seat with each {world} holds each goal at the end.",
        figures.grid,
        *(*cells, "held", "% held"),
    )
    effects = drawn(
        "goals_by_world",
        f"What each goal's presence does to each {world}'s win rate.",
        figures.grid,
        *(*cells, "effect", "Points of win rate", 0),
    )
    first = GOAL, world_column(found.lexicon), Points("effect", "Effect on winning"), Verdict()
    if only_luck := flagged(frame).is_empty():
        text += f" No goal is shown to move a {world} by over {words.points(found.threshold)}."
    table = table_of(found.lexicon, "goals_by_world", frame, *first, folded=only_luck)
    return Section(f"Which {world.plural} they favour", [text], [effects, held], [table])


BLOCKS = {"goals": _claims, "goals_by_world": _favours}
