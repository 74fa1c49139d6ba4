"""The goals of a position, and what each seat knows of them."""

from collections.abc import Sequence

from simkit.core.errors import InputError
from simkit.core.names import look_up
from simkit.frontiers.kernel.goals import ANY_GOAL
from simkit.frontiers.kernel.rules import GOAL_COUNT
from simkit.frontiers.kernel.table import Table
from simkit.frontiers.positions.keys import Position
from simkit.frontiers.ruleset import Ruleset


def read_goals(ruleset: Ruleset, table: Table, position: Position) -> None:
    """The goals that it does not name are shuffled under those that it does."""
    goals, seats = table.goals, ruleset.rules.players
    known = {name: number for number, name in enumerate(ruleset.catalog.goal_names)}

    def numbers(names: Sequence[str]) -> list[int]:
        if names and not known:
            raise InputError("the scenario needs 'goals': true")
        return [known[look_up("goal", name, known)] for name in names]

    order = numbers([*(goal.name for goal in position.goals), *position.goal_stack])
    if len(set(order)) < len(order):
        raise InputError("a goal is named twice")
    if any(goal.face_down for goal in position.goals[:-1]):
        raise InputError("only the last can be face down")
    goals.order[:] = list(dict.fromkeys([*order, *goals.order]))
    goals.in_play = len(position.goals)
    for place, goal in enumerate(position.goals):
        if goal.seat >= seats:
            raise InputError(f"the seats are 0 to {seats - 1}")
        goals.keepers[place], goals.rounds[place] = goal.seat, goal.round
        goals.face_down = goal.face_down
    for seat, beliefs in enumerate(position.goal_beliefs[:seats]):
        for place, names in enumerate(beliefs[:GOAL_COUNT]):
            bits = sum(1 << goal for goal in set(numbers(names)))
            goals.could_be[seat * GOAL_COUNT + place] = bits or ANY_GOAL
    for place, goal in enumerate(position.goals):
        for seat in [goal.seat] if goal.face_down else range(seats):
            goals.could_be[seat * GOAL_COUNT + place] = 1 << goals.order[place]
