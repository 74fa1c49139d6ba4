"""What a card does, as inputs. No input names a card."""

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import Address, Key, ref, view
from simkit.rftg.kernel.rules import (
    ANY_KIND,
    KINDS,
    Card,
    Effect,
    Power,
    Price,
    Rules,
    Timing,
    Trait,
    face,
)

from ...expert.kernel.layers import Stream, bits, flag, number, one_of, put

TRAITS = 24
POWER_ROWS = 80
EFFECTS = 64
EFFECT_ROWS = 6
FIRST_SPARE_EFFECT = Effect.SCORE_KINDS + 1
LARGEST_AMOUNT = 5


def _describe_face(stream: Stream, printed: Card) -> None:
    traits = printed.traits
    flag(stream, True)
    bits(stream, traits, TRAITS, 1.0)
    bits(stream, traits * (traits & Trait.PRODUCTION != 0), KINDS, 1.0)
    flag(stream, printed.wild)
    number(stream, printed.vp, 0.5)
    number(stream, printed.prestige, 1.0)
    family = (traits & Trait.WORLD != 0) + (traits & Trait.MILITARY != 0)
    for each in range(3):
        number(stream, printed.cost * (each == family), 0.4)
    one_of(stream, family * 8 + min(7, printed.cost), 0, 23)


def _effect_slot(power: Power) -> int:
    """Some effects are another matter in another phase."""
    if power.effect == Effect.GAIN:
        return FIRST_SPARE_EFFECT + power.timing
    if power.timing == Timing.DEVELOP and power.effect == Effect.DISCOUNT:
        return EFFECTS - 2
    if power.timing == Timing.DEVELOP and power.effect == Effect.GAIN_AFTER:
        return EFFECTS - 1
    return power.effect


def _describe_power(stream: Stream, power: Power) -> None:
    amount = max(-LARGEST_AMOUNT, min(LARGEST_AMOUNT, power.amount * max(1, power.times)))
    times = amount if power.effect in (Effect.CONSUME_UP_TO, Effect.DISCARD_UP_TO) else 1
    need = power.subject.need | power.counted.need
    kinds = (power.kinds | power.subject.kinds | power.counted.kinds) % ANY_KIND
    narrow = kinds != 0 or need & ~(Trait.WORLD | Trait.DEVELOPMENT) != 0
    size = 0.5 * max(1, min(LARGEST_AMOUNT, power.vp if power.timing == Timing.BONUS else amount))
    stream.row = POWER_ROWS + _effect_slot(power) * EFFECT_ROWS
    put(stream, stream.row, 0.25 if power.timing == Timing.BONUS else 1.0)
    stream.row += 1
    number(stream, amount * (not narrow), 0.7)
    number(stream, max(1, amount) * narrow, 0.5)
    number(stream, power.vp * times, 0.5)
    number(stream, power.cards * times, 0.7)
    number(stream, power.prestige * times, 1.0)
    stream.row = POWER_ROWS + EFFECTS * EFFECT_ROWS + power.timing * KINDS
    bits(stream, kinds, KINDS, size + 0.5)
    group = (power.timing > Timing.SETTLE) + (power.timing == Timing.BONUS)
    after_kinds = POWER_ROWS + EFFECTS * EFFECT_ROWS + (Timing.BONUS + 1) * KINDS
    stream.row = after_kinds + group * TRAITS
    bits(stream, need, TRAITS, size)
    stream.row = after_kinds + 3 * TRAITS
    bits(stream, (1 << power.price) >> 1, Price.GOOD, 1.0)
    bits(stream, power.flags, 8, 1.0)
    bits(stream, (power.effect == Effect.SCORE_PER_MEASURE) << power.measure, 9, 1.0)
    bits(stream, power.price_kind, KINDS, 1.0)


def _printed_military(rules: Rules, card: int) -> int:
    total = 0
    for power in range(face(rules, card).first_power, face(rules, card).first_bonus):
        if rules.powers[power].effect in (Effect.MILITARY, Effect.MILITARY_PER):
            total += rules.powers[power].amount
    return total


@exported
def describe_printed(state: Address, memory: Address, card: int, key: Key) -> int:
    """`Hooks.describe_card`. Its note is the Military that it adds, whatever else is placed."""
    rules, stream = view(Rules, state), view(Stream, memory)
    printed = face(rules, card)
    _describe_face(stream, printed)
    for power in range(printed.first_power, printed.end_bonus):
        _describe_power(stream, ref(rules.powers[power]))
    return _printed_military(rules, card)
