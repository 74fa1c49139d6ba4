"""The report on goals."""

import polars as pl

from simkit.analysis.findings import Findings
from simkit.analysis.stats.rates import SUFFIXES
from simkit.report.balance.blocks import drawn, table_of, topic
from simkit.report.balance.worlds import WORLD, in_world_order
from simkit.report.parts import figures
from simkit.report.parts.sections import Section
from simkit.report.parts.tables import Column, Points, Table, Text, Verdict

GOAL = Text("goal", "Goal")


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
    plain = table_of("goals", frame, GOAL)
    columns = [*plain.columns, Text("type", "Type"), Text("condition", "Condition")]
    number = Column("round", "By the end of round")
    tables = [
        Table(plain.name, plain.title, frame, columns),
        table_of("goals_by_round", by_round, GOAL, number, folded=True),
    ]
    return Section("How often, when, and for how much", paragraphs, pictures, tables)


def _favours(found: Findings, frame: pl.DataFrame) -> Section:
    text = (
        "The effect is a start world's win rate with the goal in play, less its win rate without."
        " Goals are drawn at random, so this is a cause; a goal that is always in play has none."
    )
    cells = in_world_order(found, frame.sort("goal"), "start_world"), "start_world", "goal"
    held = drawn(
        "goals_held",
        "How often a seat with each start world holds each goal at the end.",
        figures.grid,
        *(*cells, "held", "% held"),
    )
    effects = drawn(
        "goals_by_world",
        "What each goal's presence does to each start world's win rate.",
        figures.grid,
        *(*cells, "effect", "Points of win rate", 0),
    )
    first = GOAL, WORLD, Points("effect", "Effect on winning"), Verdict()
    table = table_of("goals_by_world", frame, *first)
    return Section("Which start worlds they favour", [text], [effects, held], [table])


def _charted(found: Findings, frame: pl.DataFrame) -> Section:
    text = (
        "A goal is in play once a seat has kept it, and then every seat scores it. Seats keep the"
        " goals that suit them, so a keeper's points and win rate are not the goal's effect."
    )
    groups = {"keeper_points": "Its keeper", "other_points": "Other seats"}
    points = pl.concat(
        frame.select("goal", seats=pl.lit(title), **{f"mean{end}": key + end for end in SUFFIXES})
        for key, title in groups.items()
    )
    pictures = [
        drawn(
            "charted_goals",
            "How often each goal was in play, with 95% intervals.",
            figures.estimates,
            *(frame, "goal", "in_play", "Share of games"),
        ),
        drawn(
            "goal_points",
            "What it scored when it was, with 95% intervals.",
            figures.grouped,
            *(points, "goal", "seats", "mean", "Mean points", False),
        ),
    ]
    plain = table_of("charted_goals", frame, GOAL)
    steps = Text("measure", "Counts"), Text("counts", "Steps"), Text("points", "Points")
    table = Table(
        plain.name, plain.title, frame, [*plain.columns, *steps, Text("source", "Source")]
    )
    return Section("How often, when, and for how much", [text], pictures, [table])


def goals(found: Findings) -> Section | None:
    """For a game that has them."""
    blocks = [("goals", _claims), ("goals_by_world", _favours), ("charted_goals", _charted)]
    return topic(found, "Goals", [], blocks)
