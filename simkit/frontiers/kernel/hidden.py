"""Dealing again what is not known: the bag's later draws, and the goals that lie face down."""

from typing import Annotated

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import Key, Record
from simkit.core.kernel.bits import count_bits
from simkit.core.kernel.keys import Purpose, below, derive
from simkit.frontiers.kernel.goals import ANY_GOAL
from simkit.frontiers.kernel.rules import GOAL_COUNT, MAX_PLAYERS
from simkit.frontiers.kernel.table import Goals, Table


class _Belief(Record):
    could_be: Annotated[list[int], GOAL_COUNT]


def _one_of(goals: int, key: Key) -> int:
    goal, skip = 0, below(key, count_bits(goals))
    while goals & (1 << goal) == 0 or skip > 0:
        skip -= (goals >> goal) & 1
        goal += 1
    return goal


def _try_to_deal(goals: Goals, belief: _Belief, key: Key) -> bool:
    """The places that are best known come first. It does not read the old order."""
    left = ANY_GOAL
    for size in range(1, GOAL_COUNT + 1):
        for place in range(GOAL_COUNT):
            if count_bits(belief.could_be[place]) == size:
                if belief.could_be[place] & left == 0:
                    return False
                goals.order[place] = _one_of(belief.could_be[place] & left, derive(key, place))
                left -= 1 << goals.order[place]
    return True


def _deal(table: Table, belief: _Belief, key: Key) -> None:
    """The true order agrees with the belief, so some attempt succeeds."""
    table.key, attempt = derive(key, Purpose.SAMPLE), 0
    while not _try_to_deal(table.goals, belief, derive(derive(key, Purpose.GOALS), attempt)):
        attempt += 1


@exported
def deal_hidden(table: Table, key: Key) -> None:
    """All that the seat to move does not know. The others remember only what they know for sure."""
    goals = table.goals
    belief = _Belief()
    for place in range(GOAL_COUNT):
        belief.could_be[place] = goals.could_be[table.seat * GOAL_COUNT + place]
    _deal(table, belief, key)
    for index in range(MAX_PLAYERS * GOAL_COUNT):
        if index // GOAL_COUNT != table.seat:
            sure = count_bits(goals.could_be[index]) == 1
            goals.could_be[index] = 1 << goals.order[index % GOAL_COUNT] if sure else ANY_GOAL


@exported
def deal_unseen(table: Table, key: Key) -> None:
    """Only what nobody knows."""
    goals = table.goals
    belief = _Belief()
    for place in range(GOAL_COUNT):
        belief.could_be[place] = ANY_GOAL
        for seat in range(table.rules.players):
            if goals.could_be[seat * GOAL_COUNT + place] != ANY_GOAL:
                belief.could_be[place] = 1 << goals.order[place]
    _deal(table, belief, key)
