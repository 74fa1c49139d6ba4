"""Places on a priority track."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from simkit.analysis.measures.seats import WIN_RATE
from simkit.analysis.measures.strategy import tally_actions
from simkit.analysis.scan.games import Games
from simkit.analysis.scan.group_keys import GroupKeys
from simkit.analysis.scan.one_pass import Scan
from simkit.analysis.scan.questions import Question, having
from simkit.analysis.stats.rates import Rate, Tally
from simkit.analysis.stats.verdicts import EquivalenceTest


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


PRIORITY = Question(
    table="priority",
    title="Priority by round",
    reads=("rounds.round", "rounds.priority"),
    in_play=having("priority"),
    groups=lambda group_keys: {"priority": _places(group_keys), "round": group_keys.rounds},
    measures=(WIN_RATE,),
    tally=_priority,
)
ACTIONS_BY_PRIORITY = Question(
    table="actions_by_priority",
    title="Actions by priority",
    reads=("rounds.actions", "rounds.priority"),
    in_play=having("priority"),
    groups=lambda group_keys: {
        "priority": _places(group_keys),
        "action": group_keys.lexicon.actions,
    },
    measures=(Rate("chosen", "Chosen"),),
    tally=_actions_by_priority,
    by_log_keys=True,
)
QUESTIONS = PRIORITY, ACTIONS_BY_PRIORITY


def tables(found: Scan, test: EquivalenceTest) -> dict[str, pl.DataFrame]:
    """Without the actions that never came up."""
    frames = {}
    if actions := found.answers.get("actions_by_priority"):
        chosen = pl.col("chosen").sum().over("action") > 0
        frames["actions_by_priority"] = actions.frame().filter(chosen)
    return frames
