"""Places on a priority track, and goals that a seat chooses for the whole table."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from simkit.analysis.measures.cards import POINT_OF_ROUNDS
from simkit.analysis.measures.seats import POINT_OF_SCORE, WIN_RATE
from simkit.analysis.measures.strategy import tally_actions
from simkit.analysis.scan.games import Games
from simkit.analysis.scan.group_keys import GroupKeys
from simkit.analysis.scan.one_pass import Scan
from simkit.analysis.scan.questions import Question, having
from simkit.analysis.stats.rates import Mean, Rate, Tally, ranked
from simkit.analysis.stats.verdicts import Judge


def _places(group_keys: GroupKeys) -> range:
    """With two seats and two disks each, a seat's first disk can be third."""
    return range(1, max(3, group_keys.seats) + 1)


def _priority(games: Games) -> Sequence[Tally]:
    rows, rounds, places = games.rounds, games.group_keys.last_round, len(_places(games.group_keys))
    listed = rows["round"] <= rounds
    group = (rows["priority"][listed].astype(np.int64) - 1) * rounds + rows["round"][listed] - 1
    return games.tally_seats(rows["seat"][listed], group, places * rounds)


def _actions_by_priority(games: Games) -> Sequence[Tally]:
    place = games.rounds["priority"] - 1
    return [tally_actions(games, place >= 0, place, len(_places(games.group_keys)))]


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


PRIORITY = Question(
    table="priority",
    title="Priority by round",
    reads="rounds",
    in_play=having("priority"),
    groups=lambda group_keys: {"priority": _places(group_keys), "round": group_keys.rounds},
    measures=(WIN_RATE,),
    tally=_priority,
)
ACTIONS_BY_PRIORITY = Question(
    table="actions_by_priority",
    title="Actions by priority",
    reads="rounds",
    in_play=having("priority"),
    groups=lambda group_keys: {
        "priority": _places(group_keys),
        "action": group_keys.lexicon.actions,
    },
    measures=(Rate("chosen", "Chosen"),),
    tally=_actions_by_priority,
)
CHARTED_GOALS = Question(
    table="charted_goals",
    title="Goals charted",
    reads="goals",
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
QUESTIONS = PRIORITY, ACTIONS_BY_PRIORITY, CHARTED_GOALS


def tables(found: Scan, judge: Judge) -> dict[str, pl.DataFrame]:
    """Without the actions that never came up; and each goal with its steps."""
    frames = {}
    if actions := found.answers.get("actions_by_priority"):
        chosen = pl.col("chosen").sum().over("action") > 0
        frames["actions_by_priority"] = actions.frame().filter(chosen)
    if goals := found.answers.get("charted_goals"):
        tiles = pl.DataFrame(found.sample.manifest.rules["goals"]).rename({"name": "goal"})
        frames["charted_goals"] = ranked(
            goals.frame().join(tiles, on="goal", maintain_order="left"), "in_play"
        )
    return frames
