"""Listing a decision's options, and moving from step to step.

Each step has a function that either offers options or moves the game on. The step's `pick_`
function then carries out the option chosen.
"""

from enum import IntEnum

from simkit.rftg.kernel.table import MAX_OPTIONS, Pile, Player, Table, seat_in_turn

ARGUMENT_BITS = 13
ARGUMENT_MASK = (1 << ARGUMENT_BITS) - 1


class Move(IntEnum):
    """The kinds of option. Up to `ANTE` the argument is a card."""

    PLACE = 0
    KEEP = 1
    DISCARD = 2
    PAY = 3
    SAVE = 4
    DRAFT = 5
    START = 6
    SELL = 7
    SPEND = 8
    PRODUCE = 9
    REPLACE = 10
    TARGET = 11
    ANTE = 12
    USE = 13  # a power
    ACTION = 14
    PRESTIGE_ACTION = 15
    SEARCH = 16  # a category
    KIND = 17
    NUMBER = 18
    STOP = 19  # a declared takeover
    CONQUER = 20
    BUY = 21
    PASS = 22


def move_of(option: int) -> int:
    """An option's kind."""
    return option >> ARGUMENT_BITS


def argument_of(option: int) -> int:
    """The card, power, action or number that an option names."""
    return option & ARGUMENT_MASK


def offer(table: Table, move: int, argument: int) -> None:
    """Add an option."""
    offer_if(table, move, argument, True)


def is_spare_copy(table: Table, card: int) -> bool:
    """Whether an earlier copy is in the same place, and so stands for this one as an option."""
    zone, holder = table.spots[card].zone, table.spots[card].holder
    first = table.rules.cards[card].design
    spare = (
        (first < card) & (table.spots[first].zone == zone) & (table.spots[first].holder == holder)
    )
    for copy in range(first + 1, card):
        spare |= (table.spots[copy].zone == zone) & (table.spots[copy].holder == holder)
    return spare


def offer_if(table: Table, move: int, argument: int, legal: bool) -> None:
    """Writing first and counting after avoids a branch that the processor cannot predict."""
    if table.option_count < MAX_OPTIONS:
        table.options[table.option_count] = (move << ARGUMENT_BITS) | argument
        table.option_count += legal


def offer_each(table: Table, move: int, pile: Pile) -> None:
    """Offer each different card of a pile."""
    count = table.option_count
    for card in pile.cards[: min(pile.size, MAX_OPTIONS - count)]:
        table.options[count] = (move << ARGUMENT_BITS) | card
        count += not is_spare_copy(table, card)
    table.option_count = count


def go_to(table: Table, step: int, turn: int) -> None:
    """Start a step with the player at this place in the timing order."""
    table.step = step
    table.turn = turn
    table.seat = seat_in_turn(table, turn)


def next_seat(table: Table, step: int, afterwards: int) -> None:
    """Start `step` for the next player, or `afterwards` for the first if all have had a turn."""
    if table.turn + 1 < table.rules.choosers:
        go_to(table, step, table.turn + 1)
    else:
        go_to(table, afterwards, 0)


def slot_of(player: Player, power: int) -> int:
    """Where a power that was offered stands among the player's."""
    slot = 0
    while player.powers[slot] != power:
        slot += 1
    return slot
