"""Listing a decision's options, and passing the turn.

Each step has an `ask_` function that either offers options or moves the game on, and a `pick_`
function that carries out the option chosen.
"""

from enum import IntEnum

from simkit.core.compiling.native import clear
from simkit.frontiers.kernel.table import MAX_OPTIONS, Table

ARGUMENT_BITS = 11
ARGUMENT_MASK = (1 << ARGUMENT_BITS) - 1


class Move(IntEnum):
    """The kinds of option. Up to `SPEND` the argument is a tile."""

    HOME = 0
    EXPLORE = 1
    DEVELOP = 2
    SETTLE = 3
    CONQUER = 4
    RETURN = 5
    STOCKPILE = 6  # an explored world, or a colony's good
    REPLACE = 7
    PRODUCE = 8
    SELL = 9
    SPEND = 10
    USE = 11  # a power
    ACTION = 12
    KIND = 13
    TAX = 14  # credits
    KEEP = 15  # a goal
    BURY = 16  # a goal, to the very bottom
    REVEAL = 17
    COLONISTS = 18
    PASS = 19


def move_of(option: int) -> int:
    """An option's kind."""
    return option >> ARGUMENT_BITS


def argument_of(option: int) -> int:
    """The tile, power, action, goal or number that an option names."""
    return option & ARGUMENT_MASK


def offer(table: Table, move: int, argument: int) -> None:
    """Add an option."""
    if table.option_count < MAX_OPTIONS:
        table.options[table.option_count] = move << ARGUMENT_BITS | argument
        table.option_count += 1


def go_to(table: Table, step: int, place: int) -> None:
    """Start a step for the seat at this place in the action's order."""
    table.step, table.place, table.seat = step, place, table.order[place]
    clear(table.turn)


def next_seat(table: Table, step: int, afterwards: int) -> None:
    """Start `step` for the next seat, or `afterwards` for the first if all have had a turn."""
    if table.place + 1 < table.rules.players:
        go_to(table, step, table.place + 1)
    else:
        go_to(table, afterwards, 0)
