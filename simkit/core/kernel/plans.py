"""Holding seats to the actions that a scenario forces, in any game.

A plan narrows the options that a seat's bot is offered. It is no part of the rules or of the table,
so no search can read it, and a stored game replays without it.
"""

from typing import Annotated

from simkit.core.compiling.native import Key, Record, Wide, ref
from simkit.core.kernel.batch import MAX_SEATS
from simkit.core.kernel.keys import Purpose, below, derive
from simkit.core.kernel.offers import Offer

FORBIDDEN = -2
"""In place of a pick: the rules do not offer the action that is forced."""
MAX_CALLS = 2500
"""Enough for every action of every seat, up to the highest round limit."""


class Call(Record):
    """One forced action."""

    seat: int
    round: int
    action: int  # its bit among a player's actions of the round
    option: Wide


class SeatPlan(Record):
    """What holds for all of a seat's calls."""

    random_start: bool
    skip_forbidden: bool
    reserved_until: int  # the round of a call that can be made only once in a game


class Plan(Record):
    """Every seat's calls. Those of one round are in the order in which they are made."""

    size: int
    seats: Annotated[list[SeatPlan], MAX_SEATS]
    calls: Annotated[list[Call], MAX_CALLS]


def _leave_only(offer: Offer, place: int) -> None:
    offer.places[0] = place
    offer.left = 1


def force_start(offer: Offer, plan: Plan, seat: int, key: Key) -> None:
    """Narrow an offer of start worlds to one at random, if the plan says so."""
    if plan.seats[seat].random_start:
        _leave_only(offer, below(derive(key, Purpose.SETUP), offer.count))


def force_action(offer: Offer, plan: Plan, seat: int, round_number: int, chosen: int) -> bool:
    """Narrow an offer of actions to the seat's next call. False if the game cannot go on."""
    for index in range(plan.size):
        call = ref(plan.calls[index])
        if call.seat == seat and call.round == round_number and chosen & call.action == 0:
            for place in range(offer.count):
                if offer.options[place] == call.option:
                    _leave_only(offer, place)
                    return True
            if not plan.seats[seat].skip_forbidden:
                return False
    return True
