"""The report on goals that a seat chooses for the whole table."""

import polars as pl

from simkit.analysis.findings import Findings
from simkit.analysis.stats.rates import SUFFIXES
from simkit.report.balance.blocks import drawn, table_of
from simkit.report.balance.goals import GOAL
from simkit.report.parts import figures
from simkit.report.parts.sections import Section
from simkit.report.parts.tables import Table, Text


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
    plain = table_of(found.lexicon, "charted_goals", frame, GOAL)
    steps = Text("measure", "Counts"), Text("counts", "Steps"), Text("points", "Points")
    table = Table(
        plain.name, plain.title, frame, [*plain.columns, *steps, Text("source", "Source")]
    )
    return Section("How often, when, and for how much", [text], pictures, [table])


BLOCKS = {"charted_goals": _charted}
