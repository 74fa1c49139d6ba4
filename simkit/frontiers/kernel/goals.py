"""Charting goals, turning them face up, and room on the stockpile mats."""

from simkit.core.kernel.ledger import FIRST_GOAL
from simkit.frontiers.kernel.ledger import Verb, enter_from
from simkit.frontiers.kernel.options import Move, offer
from simkit.frontiers.kernel.rules import GOAL_COUNT, GOAL_STEPS, MAX_PLAYERS, NO_TILE, Measure
from simkit.frontiers.kernel.table import Goals, Phase, Step, Table

GOALS_DRAWN = 3
ANY_GOAL = (1 << GOAL_COUNT) - 1


def stockpile_limit(table: Table, measure: int) -> int:
    """The most that a seat may stockpile for a goal: 0 unless that is face up."""
    goals = table.goals
    for place in range(goals.in_play - goals.face_down):
        if table.rules.goals[goals.order[place]].measure == measure:
            return table.rules.goals[goals.order[place]].counts[GOAL_STEPS - 1]
    return 0


def turn_face_up(goals: Goals) -> None:
    """The goal that is face down, if any."""
    if goals.face_down:
        goals.face_down = False
        for seat in range(MAX_PLAYERS):
            place = goals.in_play - 1
            goals.could_be[seat * GOAL_COUNT + place] = 1 << goals.order[place]


def stockpiles_in(measure: int, phase: int) -> bool:
    """Whether a goal lets seats stockpile in an action."""
    if measure == Measure.STOCKPILED_WORLDS:
        return phase in (Phase.EXPLORE, Phase.SETTLE)
    if measure == Measure.STOCKPILED_GOODS:
        return phase == Phase.PRODUCE
    return measure == Measure.STOCKPILED_CREDITS and phase == Phase.CONSUME


def ask_reveal(table: Table) -> None:
    """A face-down stockpile goal may be turned up before an action that it applies to."""
    goals, place = table.goals, table.goals.in_play - 1
    if goals.face_down and stockpiles_in(
        table.rules.goals[goals.order[place]].measure, table.phase
    ):
        table.seat = goals.keepers[place]
        offer(table, Move.REVEAL, goals.order[place])
        offer(table, Move.PASS, 0)
    else:
        table.step = Step.BEGIN_ACTION


def pick_reveal(table: Table, move: int) -> None:
    """The action follows either way."""
    if move == Move.REVEAL:
        turn_face_up(table.goals)
    table.step = Step.BEGIN_ACTION


def _drawn(goals: Goals) -> int:
    return min(GOALS_DRAWN, GOAL_COUNT - goals.in_play)


def _swap(goals: Goals, first: int, second: int) -> None:
    goals.order[first], goals.order[second] = goals.order[second], goals.order[first]
    for seat in range(MAX_PLAYERS):
        one, other = seat * GOAL_COUNT + first, seat * GOAL_COUNT + second
        goals.could_be[one], goals.could_be[other] = goals.could_be[other], goals.could_be[one]


def _place_of(goals: Goals, goal: int) -> int:
    place = 0
    while goals.order[place] != goal:
        place += 1
    return place


def draw_goals(table: Table) -> None:
    """The seat sees the top ones. The others can no longer tell those apart."""
    goals = table.goals
    for seat in range(table.rules.players):
        first, among = seat * GOAL_COUNT + goals.in_play, 0
        for index in range(_drawn(goals)):
            among |= goals.could_be[first + index]
        for index in range(_drawn(goals)):
            seen = 1 << goals.order[goals.in_play + index]
            goals.could_be[first + index] = seen if seat == table.seat else among
    table.step = Step.GOAL


def ask_goal(table: Table) -> None:
    """With the stack empty, the last goal is still turned up."""
    goals = table.goals
    for index in range(_drawn(goals)):
        offer(table, Move.KEEP, goals.order[goals.in_play + index])
    if table.option_count == 0:
        turn_face_up(goals)
        table.step = Step.END_ACTION


def pick_goal(table: Table, goal: int) -> None:
    """The others go to the bottom."""
    goals, returned = table.goals, _drawn(table.goals) - 1
    turn_face_up(goals)
    _swap(goals, goals.in_play, _place_of(goals, goal))
    goals.keepers[goals.in_play], goals.rounds[goals.in_play] = table.seat, table.round
    goals.in_play += 1
    enter_from(table, FIRST_GOAL + goal, Verb.CHARTED, table.seat, NO_TILE, 1)
    goals.face_down = True
    for _ in range(returned):
        for place in range(goals.in_play, GOAL_COUNT - 1):
            _swap(goals, place, place + 1)
    table.step = Step.GOAL_ORDER if returned == 2 else Step.END_ACTION


def ask_goal_order(table: Table) -> None:
    """Which of the two goes under the other."""
    offer(table, Move.BURY, table.goals.order[GOAL_COUNT - 2])
    offer(table, Move.BURY, table.goals.order[GOAL_COUNT - 1])


def pick_goal_order(table: Table, goal: int) -> None:
    """That ends the action."""
    _swap(table.goals, GOAL_COUNT - 1, _place_of(table.goals, goal))
    table.step = Step.END_ACTION
