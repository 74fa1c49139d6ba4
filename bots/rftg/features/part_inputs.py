"""A card's powers part by part, as inputs: each part with how much the power gives.

The rows for an effect, a trigger or a measure go by the engine's own numbers, which only grow. One
that is newer than the numbers below has no row here, and needs a new block.
"""

from simkit.core.compiling.native import ref
from simkit.rftg.kernel.parts import Effect, Power, Timing, Trait, Trigger, Who
from simkit.rftg.kernel.rules import NO_COUNT, Rules, count_at, face

from ...expert.kernel.layers import Stream, begin_block, bits, flag, number, put
from ..kernel.currencies import CURRENCIES, Amounts, add_amounts, size_of
from ..kernel.expectations import (
    chance_of,
    deck_share,
    expected_times,
    is_void,
    own_side,
    players_watched,
    usual,
)
from .blocks import BONUS_PARTS, LATER_TRAITS, PARTS, SCARCITY

EFFECTS = 46
TRIGGERS = 10
MEASURES = 21
LARGEST = 3.0
SCARCE = 20
"""A description that fits less than this percentage of the deck is seldom met."""


def _describe_amounts(stream: Stream, power: Power, hundredths: int) -> None:
    amounts = Amounts()
    add_amounts(amounts, power, hundredths)
    for currency in range(CURRENCIES):
        number(stream, amounts.of[currency], 0.005)


def _one_among(stream: Stream, place: int, rows: int, value: float) -> None:
    if place < rows:
        put(stream, stream.row + place, max(-LARGEST, min(LARGEST, value)))
    stream.row += rows


def _expected(rules: Rules, power: Power) -> int:
    """How many times over a power applies when its moment comes, in hundredths."""
    times = expected_times(rules, power) * chance_of(rules, power.condition) // 100
    if power.trigger >= Trigger.PLACING:
        times = (
            times * max(1, players_watched(rules, power)) * deck_share(rules, power.cause) // 100
        )
    return times


def _describe_gift(stream: Stream, rules: Rules, power: Power) -> None:
    """What the power gives, once for each way in which it gives it."""
    times, size = _expected(rules, power), size_of(power)
    once = power.trigger & (Trigger.ARRIVAL | Trigger.SETUP) != 0
    own, to_rivals = times * (power.targets & Who.YOU), times * (power.targets & Who.RIVALS != 0)
    share = deck_share(rules, power.subject)
    for timing in range(Timing.BONUS):
        _describe_amounts(stream, power, own * (timing == power.timing and not once))
    _describe_amounts(stream, power, own * once)
    _describe_amounts(stream, power, own * (size < 0))
    _describe_amounts(stream, power, to_rivals * (not once))
    _describe_amounts(stream, power, to_rivals * once)
    _describe_amounts(stream, power, own * power.price.asked)
    _describe_amounts(stream, power, own * (power.trigger >= Trigger.PLACING))
    _describe_amounts(stream, power, own * (power.count != NO_COUNT))
    _describe_amounts(stream, power, own * (power.condition.size > 0))
    _describe_amounts(stream, power, own * (100 - share) // 100)


def _describe_power(stream: Stream, rules: Rules, power: Power) -> None:
    side = 1 if power.targets & Who.YOU else -1
    size = 0.005 * side * max(-400, min(400, size_of(power)))
    price, count = power.price, count_at(rules, power.count)
    begin_block(stream, PARTS)
    _describe_gift(stream, rules, power)
    _one_among(stream, power.effect, EFFECTS, 0.7 * side)
    bits(stream, power.trigger, TRIGGERS, size)
    bits(stream, power.trigger * (power.actors & Who.RIVALS != 0), TRIGGERS, size)
    counted = size * (power.count != NO_COUNT) / max(1, power.every)
    _one_among(stream, count.measure, MEASURES, counted)
    _one_among(stream, 0, 1, counted * (count.whose & Who.RIVALS != 0))
    first = stream.row
    for index in range(power.condition.size):
        clause = ref(power.condition.clauses[index])
        stream.row = first
        _one_among(stream, count_at(rules, clause.count).measure, MEASURES, size)
        _one_among(stream, 0, 1, size * clause.lead)
        _one_among(stream, 0, 1, size * (clause.least <= 0 and clause.lead == 0))
    stream.row = first + MEASURES + 2
    flag(stream, price.this_card)
    number(stream, price.cards, 0.6)
    number(stream, price.chips, 0.6)
    number(stream, price.prestige, 0.6)
    number(stream, price.goods.size, 0.6)
    number(stream, power.goods.size, 0.5)
    number(stream, min(4, power.times) - 1, 0.4 * (power.times > 1))


def _describe_bonus(stream: Stream, rules: Rules, term: Power) -> None:
    """What a term scores for a usual empire, and what it counts."""
    count, points = count_at(rules, term.count), 0
    if term.effect == Effect.SCORE_PER_CARD:
        points = 10 * term.vp * deck_share(rules, term.subject)
    elif term.effect == Effect.SCORE:
        times = 100 if term.count == NO_COUNT else usual(rules, count) // term.every
        points = term.vp * min(100 * term.most, times) * chance_of(rules, term.condition) // 100
    begin_block(stream, BONUS_PARTS)
    number(stream, points, 0.003)
    number(stream, points * (term.condition.size > 0), 0.003)
    number(stream, points * (term.count != NO_COUNT and count.whose & Who.RIVALS != 0), 0.003)
    counts = term.effect == Effect.SCORE and term.count != NO_COUNT
    _one_among(stream, count.measure, MEASURES, 0.5 * counts * term.vp / max(1, term.every))


def _describe_scarcity(stream: Stream, rules: Rules, power: Power) -> None:
    """What a power or a term would give, by how few cards it can give it for."""
    scarcity = 100 * max(0, SCARCE - deck_share(rules, power.subject)) // SCARCE
    scores = power.timing == Timing.BONUS
    begin_block(stream, SCARCITY)
    _describe_amounts(stream, power, scarcity * own_side(power) * (not scores))
    number(stream, scarcity * power.vp * scores, 0.003)


def describe_parts(stream: Stream, rules: Rules, card: int) -> None:
    """Each power and each term of the bonus."""
    printed = face(rules, card)
    for power in range(printed.first_power, printed.first_bonus):
        if not is_void(rules, ref(rules.powers[power])):
            _describe_power(stream, rules, ref(rules.powers[power]))
    for term in range(printed.first_bonus, printed.end_bonus):
        _describe_bonus(stream, rules, ref(rules.powers[term]))
    for power in range(printed.first_power, printed.end_bonus):
        _describe_scarcity(stream, rules, ref(rules.powers[power]))
    begin_block(stream, LATER_TRAITS)
    flag(stream, printed.traits & Trait.XENO != 0)
    flag(stream, printed.traits & Trait.ANTI_XENO != 0)
