"""Each power as the nearest thing that the net was trained on.

The net's inputs go by `Known`, never by the engine's own numbers. So an effect that is added to the
engine cannot land in another's input: until it is listed here, the net is not shown it.
"""

from enum import IntEnum

from simkit.core.compiling.native import Record, Wide, ref
from simkit.rftg.kernel.parts import (
    ANY_KIND,
    FREE,
    KINDS,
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
from simkit.rftg.kernel.rules import NO_COUNT, Rules, count_at, face
from simkit.rftg.kernel.table import Step

from ..kernel.expectations import (
    USUAL,
    chance_of,
    counts_own_cards,
    expected_times,
    is_void,
    own_side,
    players_watched,
    usual,
)


class Known(IntEnum):
    """The effects that have inputs. Trained weights depend on these numbers."""

    NONE = 0
    SEE_MORE = 1
    KEEP_MORE = 2
    MIX = 3
    GAIN = 4
    DRAW_AND_DISCARD_FIRST = 5
    DISCOUNT = 6
    PRICED_DISCOUNT = 7
    GAIN_AFTER = 8
    DRAW_AND_DISCARD_AFTER = 9
    SAVE_PAYMENT = 10
    MILITARY = 11
    MILITARY_PER = 12
    MILITARY_WITH = 13
    MILITARY_AGAINST = 14
    TEMPORARY_MILITARY = 15
    PAY_FOR_MILITARY = 16
    GAIN_AFTER_PAYING = 17
    CONQUER_PEACEFUL = 18
    GOOD_AFTER = 19
    EXTRA_WORLD = 20
    EXTRA_CONQUEST = 21
    REPLACE = 22
    TAKEOVER = 23
    DEFENSE_PER = 24
    STOP_TAKEOVER = 25
    TRADE_MORE = 26
    NO_SALE = 27
    CONSUME_EXACTLY = 28
    CONSUME_UP_TO = 29
    CONSUME_ALL = 30
    SELL = 31
    EXCHANGE = 32
    DISCARD_UP_TO = 33
    DRAW_IF_LUCKY = 34
    ANTE = 35
    PRODUCE_HERE = 36
    PRODUCE_WINDFALL = 37
    GAIN_AFTER_PRODUCING = 38
    GAIN_PER = 39
    GAIN_PER_GOOD = 40
    GAIN_PER_KIND = 41
    GAIN_FOR_MOST_GOODS = 42
    GAIN_FOR_MOST_CARDS = 43
    TAKE_SAVED = 44
    HAND_LIMIT = 45
    SALVAGE = 46
    LATER_END = 47
    CHOOSE_LAST = 48
    START_DISCARD = 49
    START_SAVE = 50
    SCORE_PER_CARD = 51
    SCORE_PER_MEASURE = 52
    SCORE_KINDS = 53


class KnownPrice(IntEnum):
    """Likewise for prices."""

    NONE = 0
    THIS_CARD = 1
    HAND = 2
    PRESTIGE = 3
    GOOD = 4


_UNLIKE_NAMES = {
    "BOOST": Known.EXCHANGE,
    "LOSE_GOODS": Known.PRODUCE_WINDFALL,
    "EXTRA_CARD": Known.EXTRA_WORLD,
    "FREE_CARD": Known.PRICED_DISCOUNT,
    "FLIP_WORLD": Known.EXTRA_WORLD,
    "DEFENSE": Known.DEFENSE_PER,
    "PRODUCE_ON": Known.PRODUCE_WINDFALL,
    "GATHER_GOODS": Known.PRODUCE_WINDFALL,
    "SCORE": Known.SCORE_PER_MEASURE,
}


def nearest_known(effect: str) -> Known:
    """For an `Effect`, by its name."""
    return _UNLIKE_NAMES.get(effect, Known.__members__.get(effect, Known.NONE))


NEAREST = tuple(nearest_known(effect.name) for effect in Effect)
_NEAREST_STEPS = {
    Step.AT_END: Step.BEFORE_EXPLORE,
    Step.TRIGGERED: Step.BEFORE_EXPLORE,
    Step.GAIN_GOOD: Step.WINDFALL,
    Step.LOSE_GOOD: Step.SPEND_GOOD,
    Step.DEVELOP_POWER: Step.SETTLE_POWER,
    Step.EXTRA_DEVELOPMENT: Step.DEVELOP,
}
LAST_KNOWN_STEP = Step.MIXED
NEAREST_STEP = tuple(
    _NEAREST_STEPS.get(step, step if step <= LAST_KNOWN_STEP else Step.BEGIN_PHASE) for step in Step
)
"""No decision is made at `BEGIN_PHASE`, so it stands for any step that the net does not know."""
_NEAREST_MEASURES = {
    Measure.SETS: Measure.CARDS,
    Measure.HAND: Measure.HAND_LIMIT_DISCARDS,
    Measure.KINDS_OF_GOOD: Measure.GOODS,
    Measure.LADEN: Measure.GOODS,
    Measure.PRODUCED: Measure.GOODS,
    Measure.KINDS_PRODUCED: Measure.GOODS,
}
NEAREST_MEASURE = tuple(
    _NEAREST_MEASURES.get(each, each if each <= Measure.HAND_LIMIT_DISCARDS else Measure.CHIPS)
    for each in Measure
)
"""For a goal. Any other measure is taken for chips, which no card in hand brings nearer."""
KNOWN_FLAGS = 2 * Flag.IN_TAKEOVER - 1
PER_CARD = 2 * Flag.IN_TAKEOVER
ONCE_ONLY = 30
DRAWBACK_POINTS = 4
MOST_WEIGHT = 250


class Likeness(Record):
    """A power in the net's terms."""

    effect: int
    timing: int
    amount: int
    times: int
    kinds: int
    flags: int
    measure: int
    price: int
    price_kind: int
    vp: int
    cards: int
    prestige: int
    need: Wide  # of the cards that it acts on or counts
    card_kinds: int
    refined: bool
    weight: Wide  # in hundredths: how much of that it is; below 0 for the opposite


def _name_cards(likeness: Likeness, selector: Selector) -> None:
    likeness.need |= selector.need
    likeness.card_kinds |= selector.kinds
    likeness.refined = likeness.refined or selector.refined


def _count_cards(rules: Rules, likeness: Likeness, effect: int, count: int) -> None:
    likeness.effect = effect
    likeness.flags |= PER_CARD
    _name_cards(likeness, ref(count_at(rules, count).subjects[0]))


def _weigh(likeness: Likeness, hundredths: int) -> None:
    likeness.weight = max(-MOST_WEIGHT, min(MOST_WEIGHT, likeness.weight * hundredths // 100))


def _liken_price(power: Power, likeness: Likeness) -> None:
    price = power.price
    if price.this_card:
        likeness.price = KnownPrice.THIS_CARD
    elif price.goods.size > 0:
        likeness.price = KnownPrice.GOOD
    elif price.asked:
        likeness.price = KnownPrice.HAND if price.cards > 0 else KnownPrice.PRESTIGE
    for index in range(KINDS):
        likeness.price_kind |= (price.goods.named[index] > 0) << index
    if price.goods.size > 1 or price.chips > 1:
        _weigh(likeness, 200 // (1 + price.goods.size + price.chips))


def _liken_event(rules: Rules, power: Power, likeness: Likeness) -> None:
    """A gain that something done with a card or a good sets off."""
    _weigh(likeness, 100 * players_watched(rules, power))
    if power.trigger & (Trigger.PLACING | Trigger.CONQUERING):
        draws = power.discards > 0 and power.cards > 0
        likeness.effect = Known.DRAW_AND_DISCARD_AFTER if draws else Known.GAIN_AFTER
        likeness.timing = min(Timing.SETTLE, power.timing)
        likeness.need |= Trait.MILITARY if power.trigger == Trigger.CONQUERING else 0
        _name_cards(likeness, power.cause)
    elif power.trigger == Trigger.PAYING:
        likeness.effect, likeness.timing = Known.GAIN_AFTER_PAYING, Timing.SETTLE
    elif power.trigger == Trigger.SELLING:
        likeness.effect, likeness.timing = Known.TRADE_MORE, Timing.TRADE
        likeness.amount = likeness.cards + likeness.vp + likeness.prestige
        likeness.cards = likeness.vp = likeness.prestige = 0
        likeness.kinds = power.cause.kinds or ANY_KIND
    else:
        likeness.effect = Known.GAIN_AFTER_PRODUCING if power.cause.only else Known.GAIN_PER_GOOD
        likeness.timing, likeness.kinds = Timing.PRODUCE, power.cause.kinds or ANY_KIND


def _is_refund(power: Power) -> bool:
    sure = power.targets == Who.YOU and power.flags & (Flag.MAY | Flag.BY_FORCE) == 0
    return power.effect == Effect.GAIN and power.trigger == Trigger.ARRIVAL and sure


def refund(rules: Rules, card: int, in_points: bool) -> int:
    """The cards or points that placing a card gives back. The net takes them as printed on it."""
    printed, total = face(rules, card), 0
    for number in range(printed.first_power, printed.first_bonus if printed.arrives else 0):
        power = ref(rules.powers[number])
        if _is_refund(power):
            each = power.vp + power.prestige if in_points else power.cards - power.discards
            total += each * expected_times(rules, power) * chance_of(rules, power.condition)
    return (total + 5_000) // 10_000


def _liken_gain(rules: Rules, power: Power, likeness: Likeness) -> None:
    count = count_at(rules, power.count)
    if power.vp < 0 or power.prestige < 0 or (power.discards > 0 and power.cards == 0):
        likeness.vp, likeness.prestige, likeness.cards = -power.vp, -power.prestige, power.discards
        likeness.weight = -likeness.weight
    if power.trigger & (Trigger.ARRIVAL | Trigger.SETUP):
        _weigh(likeness, 0 if _is_refund(power) else ONCE_ONLY)
    if power.flags & Flag.MAY:
        likeness.effect = Known.EXCHANGE
        likeness.timing = Timing.EXPLORE if power.timing == Timing.EXPLORE else Timing.CONSUME
    elif power.trigger >= Trigger.PLACING:
        _liken_event(rules, power, likeness)
    elif power.flags & Flag.COUNTS_GOODS:
        by_kind = count.measure == Measure.KINDS_PRODUCED
        likeness.effect = Known.GAIN_PER_KIND if by_kind else Known.GAIN_PER_GOOD
        likeness.kinds = count.kinds
    elif power.discards > 0 and power.cards > 0:
        likeness.effect, likeness.timing = Known.DRAW_AND_DISCARD_FIRST, Timing.DEVELOP
    elif power.timing != Timing.CONSUME:
        likeness.timing = Timing.DEVELOP if power.timing <= Timing.SETTLE else Timing.PRODUCE


def _liken_score(rules: Rules, power: Power, likeness: Likeness) -> None:
    count = count_at(rules, power.count)
    likeness.amount = power.every
    if power.count != NO_COUNT and count.measure in (Measure.CARDS, Measure.SETS):
        likeness.effect, likeness.amount = Known.SCORE_PER_CARD, 0
        for member in range(count.size):
            _name_cards(likeness, ref(count.subjects[member]))
        _weigh(likeness, 100 // (power.every * count.size))
    elif power.count != NO_COUNT and count.measure <= Measure.PHASES and count.whose == Who.YOU:
        likeness.measure = count.measure
    else:
        likeness.measure = Measure.GOODS
        amount = 100 if power.count == NO_COUNT else usual(rules, count) // power.every
        _weigh(likeness, 100 * amount // USUAL[Measure.GOODS])


def _liken_count(rules: Rules, power: Power, likeness: Likeness) -> None:
    """The net knows a few powers that count cards. Any other count makes more of its effect."""
    effect, own_cards = likeness.effect, counts_own_cards(rules, power)
    if own_cards and effect == Known.MILITARY:
        _count_cards(rules, likeness, Known.MILITARY_PER, power.count)
    elif own_cards and effect == Known.GAIN and likeness.timing == Timing.PRODUCE:
        _count_cards(rules, likeness, Known.GAIN_PER, power.count)
    elif own_cards and effect in (Known.TRADE_MORE, Known.DEFENSE_PER, Known.TAKEOVER):
        _count_cards(rules, likeness, effect, power.count)
    elif power.flags & Flag.COUNTS_GOODS:
        _weigh(likeness, 100 // power.every)
    else:
        _weigh(likeness, expected_times(rules, power))


def _liken_condition(rules: Rules, power: Power, likeness: Likeness) -> None:
    """It knows a few conditions too. Any other makes less of its effect."""
    clause = ref(power.condition.clauses[0])
    count, alone = count_at(rules, clause.count), power.condition.size == 1
    leads = alone and clause.lead > 0 and likeness.effect == Known.GAIN
    with_one = alone and clause.least == 1 and likeness.effect == Known.MILITARY
    if leads and count.measure == Measure.PRODUCED:
        likeness.effect, likeness.kinds = Known.GAIN_FOR_MOST_GOODS, count.kinds
    elif leads and count.measure == Measure.CARDS and likeness.timing == Timing.PRODUCE:
        _count_cards(rules, likeness, Known.GAIN_FOR_MOST_CARDS, clause.count)
    elif with_one and count.measure == Measure.CARDS and power.amount < 0:
        _count_cards(rules, likeness, Known.MILITARY_WITH, clause.count)
    else:
        _weigh(likeness, chance_of(rules, power.condition))


def _liken_effect(rules: Rules, power: Power, likeness: Likeness) -> None:
    effect = power.effect
    if effect == Effect.GAIN:
        _liken_gain(rules, power, likeness)
    elif effect == Effect.SCORE:
        _liken_score(rules, power, likeness)
    elif effect == Effect.BOOST:
        likeness.cards = max(1, max(power.amount, -power.amount) // 2)
        likeness.amount, likeness.timing = 0, Timing.EXPLORE
        _weigh(likeness, 100 if power.amount > 0 else -100)
    elif effect in (Effect.PRODUCE_ON, Effect.LOSE_GOODS, Effect.GATHER_GOODS):
        likeness.timing, likeness.amount = Timing.PRODUCE, 0
        _weigh(likeness, max(1, power.amount) * (-100 if effect == Effect.LOSE_GOODS else 100))
        _weigh(likeness, ONCE_ONLY if power.trigger == Trigger.ARRIVAL else 100)
    elif effect == Effect.PRODUCE_HERE and power.trigger:
        likeness.effect, likeness.timing = Known.PRODUCE_WINDFALL, Timing.PRODUCE
        _weigh(likeness, ONCE_ONLY if power.trigger == Trigger.ARRIVAL else 100)
    elif effect in (Effect.EXTRA_CARD, Effect.EXTRA_CONQUEST):
        likeness.flags = 0
    else:
        likeness.amount = FREE if effect == Effect.FREE_CARD else power.amount
        _name_cards(likeness, power.subject)
    # It has seen negative Military, but no other drawback.
    if likeness.amount < 0 and effect not in (
        Effect.MILITARY,
        Effect.PAY_FOR_MILITARY,
        Effect.CONQUER_PEACEFUL,
    ):
        likeness.amount, likeness.weight = -likeness.amount, -likeness.weight


def liken(rules: Rules, power: Power, likeness: Likeness) -> None:
    """Fill in a fresh likeness. A published power of Arc 1 is itself, with a weight of 100."""
    likeness.effect, likeness.timing = NEAREST[power.effect], power.timing
    likeness.amount, likeness.times, likeness.kinds = power.amount, power.times, power.kinds
    likeness.vp, likeness.cards, likeness.prestige = power.vp, power.cards, power.prestige
    likeness.flags, likeness.weight = power.flags & KNOWN_FLAGS, 100 * own_side(power)
    likeness.weight *= not is_void(rules, power)
    _liken_price(power, likeness)
    _liken_effect(rules, power, likeness)
    if power.count != NO_COUNT and power.effect != Effect.SCORE:
        _liken_count(rules, power, likeness)
    if power.condition.size > 0:
        _liken_condition(rules, power, likeness)


def drawback_points(rules: Rules, card: int) -> int:
    """The net makes too little of a benefit reversed, so it sees a drawback as fewer points too."""
    printed, total = face(rules, card), 0
    for number in range(printed.first_power, printed.first_bonus):
        like = Likeness()
        liken(rules, ref(rules.powers[number]), like)
        size = max(1, like.amount + like.cards + like.vp + like.prestige)
        slight = like.effect in (Known.SEE_MORE, Known.HAND_LIMIT, Known.TRADE_MORE)
        narrow = like.card_kinds != 0 or like.refined
        total -= min(0, like.weight) * size * (1 if slight or narrow else DRAWBACK_POINTS)
    return total // 100
