"""Weakening a bot, in any game: hiding some of its options, and making some picks at random."""

from typing import Annotated

from simkit.core.compiling.native import Address, Key, Real, Record, Wide, call_pick
from simkit.core.kernel.batch import Policy
from simkit.core.kernel.keys import Purpose, below, derive, fraction

ASK = -1
MAX_OFFERED = 256


class Weakness(Record):
    """A bot, and its chance of error."""

    bot: Policy
    error: Real


class Offer(Record):
    """A decision's options before any were hidden."""

    count: int
    left: int
    options: Annotated[list[Wide], MAX_OFFERED]
    places: Annotated[list[int], MAX_OFFERED]  # of those left


def add_to_offer(offer: Offer, option: int, barred: bool) -> None:
    """The next option of a fresh offer."""
    offer.options[offer.count] = option
    if not barred:
        offer.places[offer.left] = offer.count
        offer.left += 1
    offer.count += 1


def close_offer(offer: Offer, weakness: Weakness, key: Key) -> int:
    """If all are barred, none is. Returns the pick among those left, or `ASK` for the bot's own."""
    if offer.left == 0:
        offer.left = offer.count
        for index in range(offer.count):
            offer.places[index] = index
    dice = derive(key, Purpose.ERROR)
    blind = offer.left == 1 or fraction(dice) < weakness.error
    return below(derive(dice, 0), offer.left) if blind else ASK


def pick_from_offer(offer: Offer, weakness: Weakness, pick: int, state: Address, key: Key) -> int:
    """The place of the pick among all the options. The state must list only those left."""
    if pick == ASK:
        pick = call_pick(weakness.bot.function, state, weakness.bot.memory, offer.left, key)
    return offer.places[pick] if 0 <= pick < offer.left else ASK
