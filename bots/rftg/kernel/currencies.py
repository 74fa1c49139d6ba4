"""What a power gives, whatever its wording, in a few currencies."""

from enum import IntEnum
from typing import Annotated

from simkit.core.compiling.native import Record, Wide
from simkit.rftg.kernel.parts import Effect, Power, Timing

LARGEST_AMOUNT = 6
MOST_TIMES = 1200
"""In hundredths."""


class Currency(IntEnum):
    """Trained weights depend on these numbers."""

    SEE = 0
    KEEP = 1
    HAND_LIMIT = 2
    DEVELOP_DISCOUNT = 3
    SETTLE_DISCOUNT = 4
    MILITARY = 5
    CARDS = 6
    POINTS = 7
    GOODS = 8
    PLACEMENTS = 9


CURRENCIES = len(Currency)
_IN_CARDS = (25, 80, 10, 100, 90, 70, 100, 160, 150, 150)
"""Roughly what one of each is worth, in hundredths of a card."""


class Amounts(Record):
    """Of each currency, in hundredths. A drawback is below 0."""

    of: Annotated[list[Wide], CURRENCIES]


def _add(amounts: Amounts, currency: int, amount: int, hundredths: int) -> None:
    amounts.of[currency] += max(-LARGEST_AMOUNT, min(LARGEST_AMOUNT, amount)) * hundredths


def add_amounts(amounts: Amounts, power: Power, hundredths: int) -> None:
    """Add what one use of a power gives, times so many hundredths."""
    effect = power.boosted if power.effect == Effect.BOOST else power.effect
    currency, amount = Currency.CARDS, power.amount
    hundredths = max(-MOST_TIMES, min(MOST_TIMES, hundredths))
    if effect == Effect.SEE_MORE:
        currency = Currency.SEE
    elif effect == Effect.KEEP_MORE:
        currency = Currency.KEEP
    elif effect == Effect.HAND_LIMIT:
        currency = Currency.HAND_LIMIT
    elif effect in (Effect.DISCOUNT, Effect.PRICED_DISCOUNT):
        developing = power.timing == Timing.DEVELOP
        currency = Currency.DEVELOP_DISCOUNT if developing else Currency.SETTLE_DISCOUNT
    elif effect in (Effect.MILITARY, Effect.MILITARY_AGAINST, Effect.TEMPORARY_MILITARY):
        currency = Currency.MILITARY
    elif effect in (Effect.PRODUCE_HERE, Effect.PRODUCE_ON, Effect.GOOD_AFTER, Effect.LOSE_GOODS):
        currency, amount = Currency.GOODS, max(1, amount) * (1 - 2 * (effect == Effect.LOSE_GOODS))
    elif Effect.EXTRA_CARD <= effect <= Effect.FLIP_WORLD:
        currency, amount = Currency.PLACEMENTS, 1
    elif effect != Effect.TRADE_MORE:
        amount = 0
    _add(amounts, currency, amount, hundredths)
    _add(amounts, Currency.CARDS, power.cards - power.discards, hundredths)
    _add(amounts, Currency.POINTS, power.vp + power.prestige, hundredths)


def size_of(power: Power) -> int:
    """What one use gives, in hundredths of a card."""
    amounts = Amounts()
    total = 0
    add_amounts(amounts, power, 1)
    for currency in range(CURRENCIES):
        total += amounts.of[currency] * _IN_CARDS[currency]
    return total
