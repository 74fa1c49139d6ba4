"""Listing a decision's options, and moving from step to step.

Each step has a function that either offers options or moves the game on. The step's `pick_`
function then carries out the option chosen. Where a step has only one way on, it often goes
straight there, and does not leave a single option to the game loop. Together these short cuts
save over 4% of random play.
"""

from enum import IntEnum

from simkit.rftg.kernel.table import MAX_OPTIONS, Pile, Player, Spot, Table, seat_in_turn, spot_of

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
    if table.option_count < MAX_OPTIONS:
        table.options[table.option_count] = (move << ARGUMENT_BITS) | argument
        table.option_count += 1


def _same_place(one: Spot, other: Spot) -> bool:
    return one.zone == other.zone and one.holder == other.holder


def is_spare_copy(table: Table, card: int) -> bool:
    """Whether an earlier copy is in the same place, and so stands for this one as an option."""
    design, spot = table.rules.cards[card].design, spot_of(table, card)
    # Testing the first copy outside the loop saves 3% of random play: most cards then skip it.
    spare = _same_place(spot_of(table, design), spot) and design < card
    for copy in range(design + 1, card):
        spare = _same_place(spot_of(table, copy), spot) or spare
    return spare


def offer_if(table: Table, move: int, argument: int, legal: bool) -> None:
    """Add an option if it is legal."""
    # Writing it either way avoids an unpredictable branch, which costs 3% of random play.
    if table.option_count < MAX_OPTIONS:
        table.options[table.option_count] = (move << ARGUMENT_BITS) | argument
        table.option_count += legal


def offer_each(table: Table, move: int, pile: Pile) -> None:
    """Offer each different card of a pile."""
    for card in pile.cards[: pile.size]:
        offer_if(table, move, card, not is_spare_copy(table, card))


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
