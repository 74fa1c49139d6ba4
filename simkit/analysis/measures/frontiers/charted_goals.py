"""Goals that a seat chooses for the whole table."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from simkit.analysis.measures.cards import POINT_OF_ROUNDS
from simkit.analysis.measures.seats import POINT_OF_SCORE
from simkit.analysis.scan.games import Games
from simkit.analysis.scan.one_pass import Scan
from simkit.analysis.scan.questions import Question, having
from simkit.analysis.stats.rates import Mean, Rate, Tally, ranked
from simkit.analysis.stats.verdicts import EquivalenceTest


def _charted_goals(games: Games) -> Sequence[Tally]:
    rows, count = games.goals, len(games.group_keys.goals)
    own = rows["first_round"] >= 0
    seat, goal = rows["seat"], rows["goal"].astype(np.int64)
    wins, rounds, points = games.tally_seats(
        seat[own], goal[own], count, rows["first_round"][own], rows["vp"][own]
    )
    _, others = games.tally_seats(seat[~own], goal[~own], count, rows["vp"][~own])
    played = np.broadcast_to(games.sizes(games.games["deal"], 0, 1), wins.size.shape)
    return [Tally(wins.size, played), rounds, points, others, wins]


CHARTED_GOALS = Question(
    table="charted_goals",
    title="Goals charted",
    reads=("goals.goal", "goals.first_round", "goals.vp"),
    in_play=having("charted_goals"),
    groups=lambda group_keys: {"goal": group_keys.goals},
    measures=(
        Rate("in_play", "In play at the end"),
        Mean("round_kept", "Mean round kept", POINT_OF_ROUNDS),
        Mean("keeper_points", "Points of its keeper", POINT_OF_SCORE),
        Mean("other_points", "Points of other seats", POINT_OF_SCORE),
        Rate("keeper_win_rate", "Win rate of its keeper"),
    ),
    tally=_charted_goals,
)
QUESTIONS = (CHARTED_GOALS,)


def tables(found: Scan, test: EquivalenceTest) -> dict[str, pl.DataFrame]:
    """Each goal with its steps."""
    frames = {}
    if goals := found.answers.get("charted_goals"):
        tiles = pl.DataFrame(found.sample.manifest.rules["goals"]).rename({"name": "goal"})
        frames["charted_goals"] = ranked(
            goals.frame().join(tiles, on="goal", maintain_order="left"), "in_play"
        )
    return frames
