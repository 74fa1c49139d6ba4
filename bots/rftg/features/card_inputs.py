"""What a card does, as inputs. No input names a card."""

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import Address, Key, ref, view
from simkit.rftg.kernel.parts import ANY_KIND, KINDS, Effect, Timing, Trait
from simkit.rftg.kernel.rules import Rules, face

from ...expert.kernel.layers import Stream, bits, flag, number, one_of, put
from ..kernel.expectations import own_side
from .likeness import Known, KnownPrice, Likeness, drawback_points, liken, refund
from .part_inputs import describe_parts

TRAITS = 24
POWER_ROWS = 80
EFFECTS = 64
EFFECT_ROWS = 6
FIRST_SPARE_EFFECT = Known.SCORE_KINDS + 1
LARGEST_AMOUNT = 5


def _describe_face(stream: Stream, rules: Rules, card: int) -> None:
    printed = face(rules, card)
    traits = printed.traits
    cards_back = refund(rules, card, False)
    cost = printed.cost if traits & Trait.MILITARY else max(0, printed.cost - cards_back)
    # Cards that do not lower the cost are worth half a point each.
    vp = printed.vp + refund(rules, card, True) + (cards_back - printed.cost + cost) // 2
    vp -= drawback_points(rules, card)
    flag(stream, True)
    bits(stream, traits, TRAITS, 1.0)
    bits(stream, traits * (traits & Trait.PRODUCTION != 0), KINDS, 1.0)
    flag(stream, printed.wild)
    number(stream, vp, 0.5)
    number(stream, printed.prestige, 1.0)
    family = (traits & Trait.WORLD != 0) + (traits & Trait.MILITARY != 0)
    for each in range(3):
        number(stream, cost * (each == family), 0.4)
    one_of(stream, family * 8 + min(7, cost), 0, 23)


def _effect_slot(power: Likeness) -> int:
    """Some effects are another matter in another phase."""
    if power.effect == Known.GAIN:
        return FIRST_SPARE_EFFECT + power.timing
    if power.timing == Timing.DEVELOP and power.effect == Known.DISCOUNT:
        return EFFECTS - 2
    if power.timing == Timing.DEVELOP and power.effect == Known.GAIN_AFTER:
        return EFFECTS - 1
    return power.effect


def _describe_power(stream: Stream, power: Likeness) -> None:
    amount = max(-LARGEST_AMOUNT, min(LARGEST_AMOUNT, power.amount * max(1, power.times)))
    times = amount if power.effect in (Known.CONSUME_UP_TO, Known.DISCARD_UP_TO) else 1
    kinds, weight = (power.kinds | power.card_kinds) % ANY_KIND, power.weight / 100.0
    narrow = kinds != 0 or power.need & ~(Trait.WORLD | Trait.DEVELOPMENT) != 0 or power.refined
    size = 0.5 * max(1, min(LARGEST_AMOUNT, power.vp if power.timing == Timing.BONUS else amount))
    stream.row = POWER_ROWS + _effect_slot(power) * EFFECT_ROWS
    put(stream, stream.row, weight * (0.25 if power.timing == Timing.BONUS else 1.0))
    stream.row += 1
    number(stream, amount * (not narrow), 0.7 * weight)
    number(stream, max(1, amount) * narrow, 0.5 * weight)
    number(stream, power.vp * times, 0.5 * weight)
    number(stream, power.cards * times, 0.7 * weight)
    number(stream, power.prestige * times, weight)
    stream.row = POWER_ROWS + EFFECTS * EFFECT_ROWS + power.timing * KINDS
    bits(stream, kinds, KINDS, (size + 0.5) * weight)
    group = (power.timing > Timing.SETTLE) + (power.timing == Timing.BONUS)
    after_kinds = POWER_ROWS + EFFECTS * EFFECT_ROWS + (Timing.BONUS + 1) * KINDS
    stream.row = after_kinds + group * TRAITS
    bits(stream, power.need, TRAITS, size * weight)
    stream.row = after_kinds + 3 * TRAITS
    bits(stream, (1 << power.price) >> 1, KnownPrice.GOOD, weight)
    bits(stream, power.flags, 8, weight)
    bits(stream, (power.effect == Known.SCORE_PER_MEASURE) << power.measure, 9, weight)
    bits(stream, power.price_kind, KINDS, weight)


def _printed_military(rules: Rules, card: int) -> int:
    total = 0
    for index in range(face(rules, card).first_power, face(rules, card).first_bonus):
        power = ref(rules.powers[index])
        if power.effect == Effect.MILITARY and power.condition.size == 0 and own_side(power) >= 0:
            total += power.amount
    return total


@exported
def describe_printed(state: Address, memory: Address, card: int, key: Key) -> int:
    """`Hooks.describe_card`. Its note is the Military that it adds, whatever else is placed."""
    rules, stream = view(Rules, state), view(Stream, memory)
    printed = face(rules, card)
    _describe_face(stream, rules, card)
    for power in range(printed.first_power, printed.end_bonus):
        likeness = Likeness()
        liken(rules, ref(rules.powers[power]), likeness)
        if likeness.effect != Known.NONE:
            _describe_power(stream, likeness)
    describe_parts(stream, rules, card)
    return _printed_military(rules, card)
