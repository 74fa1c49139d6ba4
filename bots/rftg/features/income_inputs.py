"""What a card would bring its owner in a round, and score at the end, as inputs.

The net would need many more games to learn how the parts of a power multiply, so these few inputs
do that roughly. Everything is in hundredths, and an income is in cards.
"""

from typing import Annotated

from simkit.core.compiling.native import Record, Wide, ref
from simkit.core.kernel.bits import count_bits
from simkit.rftg.kernel.consume import takes_goods
from simkit.rftg.kernel.parts import (
    KINDS,
    Basket,
    Effect,
    Flag,
    Measure,
    Power,
    Selector,
    Timing,
    Trait,
    Trigger,
    Who,
)
from simkit.rftg.kernel.rules import NO_COUNT, Rules, count_at, face, fits, kinds_of

from ...expert.kernel.layers import Stream, begin_block, number
from ..kernel.currencies import IN_CARDS, Currency, size_of
from ..kernel.expectations import (
    TABLEAU,
    USUAL,
    chance_of,
    chance_of_at_least,
    deck_share,
    is_void,
    players_watched,
    usual,
)
from .blocks import INCOME

LAST_TABLEAU = 11
GOODS_OF_A_KIND = 50
"""That an empire has when it consumes."""
SPARE_CARDS = 250
SALE = 300
LARGEST = 100_000
LARGEST_IN_A_PHASE = 700
ROUNDS_IN_PLAY = 5
RAMPS = 7
_PHASES_A_ROUND = (45, 70, 70, 45, 70, 50, 100)
"""By `Timing`."""


class _Income(Record):
    """Of a whole card. What the rivals get is taken off."""

    steady: Wide  # in a round
    points: Wide  # the part of that which is VP
    once: Wide
    bonus: Wide  # in VP
    by_phase: Annotated[list[Wide], 2 * Timing.BONUS]  # in each: all but the VP, then the VP


def _breadth(rules: Rules, selector: Selector) -> int:
    """The share of a phase's cards that fit, for an owner who looks out for them."""
    return 100 if selector.only else min(100, 10 + 2 * deck_share(rules, selector))


def _times_counted(rules: Rules, power: Power, tableau: int) -> int:
    """With the power's own card in a tableau of that size."""
    if power.count == NO_COUNT:
        return 100
    count = count_at(rules, power.count)
    mean = usual(rules, count)
    if count.measure in (Measure.CARDS, Measure.SETS):
        own, mean = count.whose & Who.YOU, LARGEST
        tableaus = own + (rules.choosers - 1) * (count.whose & Who.RIVALS != 0)
        for member in range(count.size):
            subject = ref(count.subjects[member])
            others = deck_share(rules, subject) * (tableau * tableaus - own) * 4 // (3 + count.size)
            mean = min(mean, others + 100 * own * fits(rules, subject, power.card))
    elif count.measure == Measure.CHIPS and tableau == LAST_TABLEAU:
        mean *= 2
    rounded_down = max(mean - 50 * (power.every - 1), mean // (power.every * power.every))
    return min(100 * power.most, rounded_down // power.every)


def _goods_for(rules: Rules, power: Power, kinds: int) -> int:
    """Those of some kinds that a power can take, with its own world's."""
    own = 40 + 40 * (face(rules, power.card).traits & Trait.PRODUCTION != 0)
    own *= kinds_of(rules, power.card) & kinds != 0
    return own if power.flags & Flag.HERE else own + GOODS_OF_A_KIND * count_bits(kinds)


def _chance_of_basket(rules: Rules, power: Power, basket: Basket) -> int:
    chance = chance_of_at_least(_goods_for(rules, power, (1 << KINDS) - 1), basket.size)
    for kind in range(KINDS):
        held = _goods_for(rules, power, 1 << kind)
        chance = min(chance, chance_of_at_least(held, basket.named[kind]))
    return chance


def _rewards(rules: Rules, power: Power) -> int:
    """How many times over its reward is given, each time that it comes up."""
    if power.effect == Effect.DISCARD_UP_TO:
        return min(100 * power.amount, SPARE_CARDS)
    if not takes_goods(power):
        return _breadth(rules, power.subject) * (50 + 50 * min(3, max(1, power.times))) // 100
    if power.goods.size > 0:
        return _chance_of_basket(rules, power, power.goods)
    goods = _goods_for(rules, power, power.kinds)
    if power.effect == Effect.CONSUME_EXACTLY:
        return chance_of_at_least(goods, power.amount)
    total = 0
    every = power.effect == Effect.CONSUME_ALL
    for nth in range(1 + every, 1 + (KINDS + 1 if every else min(KINDS + 1, power.amount))):
        total += chance_of_at_least(goods, nth)
    return total


def _chance_to_pay(rules: Rules, power: Power) -> int:
    price = power.price
    chance = _chance_of_basket(rules, power, price.goods)
    chance = min(chance, chance_of_at_least(SPARE_CARDS, price.cards))
    chance = min(chance, chance_of_at_least(USUAL[Measure.CHIPS], price.chips))
    return min(chance, chance_of_at_least(USUAL[Measure.PRESTIGE], price.prestige))


def _cost(power: Power) -> int:
    """Of one reward. The goods that a consume power takes have little other use."""
    price = power.price
    cards = price.cards + (power.effect == Effect.DISCARD_UP_TO)
    points = (price.chips + price.prestige) * IN_CARDS[Currency.POINTS]
    return 100 * cards + points + price.goods.size * IN_CARDS[Currency.GOODS]


def _events(rules: Rules, power: Power) -> int:
    """How often it comes up in one of its phases."""
    trigger = power.trigger
    if trigger < Trigger.PLACING:
        return 100
    often = 150 if trigger & (Trigger.CONSUMING | Trigger.PRODUCING) else 80
    often = 60 if power.cause.only else often
    often = 30 if trigger == Trigger.CONQUERING else 8 if trigger == Trigger.PAYING else often
    return often * max(1, players_watched(rules, power)) * _breadth(rules, power.cause) // 100


def _add_power(rules: Rules, power: Power, income: _Income) -> None:
    scale = min(LARGEST, _times_counted(rules, power, TABLEAU))
    side = (power.targets & Who.YOU != 0) - (power.targets & Who.RIVALS != 0)
    gift = side * (size_of(power) + SALE * (power.effect == Effect.SELL)) * scale // 100
    worth = gift - _cost(power)
    uses = _events(rules, power) * _rewards(rules, power) // 100
    uses = uses * chance_of(rules, power.condition) * _chance_to_pay(rules, power) // 10_000
    optional = power.flags & Flag.MAY or power.price.asked or power.effect == Effect.DISCARD_UP_TO
    uses *= worth > 0 or not optional
    worth = worth * uses // 100
    if power.trigger & (Trigger.ARRIVAL | Trigger.SETUP) or power.price.this_card:
        income.once += worth
        return
    points = side * (power.vp + power.prestige) * IN_CARDS[Currency.POINTS] * scale * uses // 10_000
    income.by_phase[2 * power.timing] += worth - points
    income.by_phase[2 * power.timing + 1] += points
    income.steady += worth * _PHASES_A_ROUND[power.timing] // 100
    income.points += points * _PHASES_A_ROUND[power.timing] // 100


def _bonus(rules: Rules, term: Power) -> int:
    if term.effect == Effect.SCORE_KINDS:
        return 550
    times = _times_counted(rules, term, LAST_TABLEAU)
    if term.effect == Effect.SCORE_PER_CARD:
        times = deck_share(rules, term.subject) * (LAST_TABLEAU - 1)
        times += 100 * fits(rules, term.subject, term.card)
    return term.vp * min(LARGEST, times) * chance_of(rules, term.condition) // 100


def _describe_size(stream: Stream, size: int, first_step: int) -> None:
    """One input for a loss. Each of the others rises to 1 over twice the range of the last."""
    number(stream, max(-200, min(0, 100 * size // first_step)), 0.01)
    start, step = 0, first_step
    for _ in range(RAMPS):
        number(stream, max(0, min(100, 100 * (size - start) // step)), 0.01)
        start, step = start + step, 2 * step


def _find_income(rules: Rules, card: int, income: _Income) -> None:
    printed = face(rules, card)
    for index in range(printed.first_power, printed.first_bonus):
        if not is_void(rules, ref(rules.powers[index])):
            _add_power(rules, ref(rules.powers[index]), income)
    for index in range(printed.first_bonus, printed.end_bonus):
        income.bonus += _bonus(rules, ref(rules.powers[index]))


def surplus_of(rules: Rules, card: int) -> int:
    """What a card is worth to its owner beyond its cost, in VP."""
    printed = face(rules, card)
    income = _Income()
    _find_income(rules, card, income)
    cards = ROUNDS_IN_PLAY * income.steady + income.once - 100 * printed.cost
    return 100 * cards // IN_CARDS[Currency.POINTS] + income.bonus + 100 * printed.vp


def describe_income(stream: Stream, rules: Rules, card: int) -> None:
    """Phase by phase, and then in all."""
    income = _Income()
    _find_income(rules, card, income)
    begin_block(stream, INCOME)
    for index in range(2 * Timing.BONUS):
        amount = max(-LARGEST_IN_A_PHASE, min(LARGEST_IN_A_PHASE, income.by_phase[index]))
        number(stream, amount, 0.003)
    _describe_size(stream, income.steady, 50)
    _describe_size(stream, income.points, 50)
    _describe_size(stream, income.once, 150)
    _describe_size(stream, income.bonus, 200)
