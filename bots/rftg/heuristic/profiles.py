"""What each card offers in any position, worked out once from its cost, points and powers."""

from enum import IntEnum
from typing import Annotated

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import Key, Record, Wide, ref
from simkit.rftg.kernel.rules import (
    ANY_KIND,
    CARD_SLOTS,
    KINDS,
    MAX_PLAYERS,
    Effect,
    Flag,
    Power,
    Price,
    Rules,
    Selector,
    Timing,
    Trait,
    face,
    fits,
    kind_index,
    kinds_of,
)

from ..kernel.economies import Economies
from .weights import Weights

UNIT = 10
"""Assets are counted in tenths."""
ANY = KINDS
GOODS_FOR_ALL = 4
"""How many goods a power that takes them all is expected to get."""
MOST = 200
"""The cap on what one card adds to an asset, so that a whole tableau's sum stays small."""


class Asset(IntEnum):
    """The things whose worth depends on what else an empire has. Most have an entry per kind."""

    PRODUCTION = 0
    WINDFALLS = 4
    REFILLS = 8  # then one for any kind, as with the next two
    CAPACITY = 13
    YIELD = 18  # in VP for a whole horizon
    TRADE = 23
    PER_GOOD = 27
    MILITARY = 31


ASSETS = 32


class Assets(Record):
    """A card's or an empire's assets."""

    of: Annotated[list[int], ASSETS]


class Profile(Record):
    """One card."""

    assets: Assets
    steady: Wide  # worth for a whole horizon, whatever else the empire has
    once: Wide  # worth on placing
    average_bonus: Wide  # what its bonus gives for an average card
    economic: bool  # it has assets besides Military


class Memo(Record):
    """A result, and the tableau that it is for."""

    signature: Key
    worth: Wide


class Fit(Record):
    """What a card's worth and cost owe to one tableau."""

    signature: Key
    steady: Wide  # its profile's, and what it adds to the economy
    points: Wide  # from the bonuses that count cards, its own included
    price: Wide
    specialized: Wide  # Military against it
    built: bool


class Judgement(Record):
    """The bot's weights and its view of each card. Games change only memos, which alter no pick."""

    weights: Weights
    profiles: Annotated[list[Profile], CARD_SLOTS]
    economy_worths: Annotated[list[Memo], MAX_PLAYERS]
    fits: Annotated[list[Fit], CARD_SLOTS]
    economies: Economies


def _add(profile: Profile, asset: int, amount: int) -> None:
    profile.assets.of[asset] = max(-MOST, min(MOST * 4, profile.assets.of[asset] + amount))
    if asset != Asset.MILITARY:
        profile.economic = True


def kind_slot(kinds: int) -> int:
    """The entry for one kind, or for any."""
    return ANY if kinds == ANY_KIND else kind_index(kinds)


def _breadth(weights: Weights, selector: Selector) -> int:
    """The percentage of a power's worth left by the cards that it is limited to."""
    broad = selector.need & ~(Trait.WORLD | Trait.DEVELOPMENT) == 0
    return 100 if broad and selector.kinds == 0 and selector.design == 0 else weights.narrow_power


def _gain(weights: Weights, power: Power, card_worth: int) -> int:
    prestige = power.prestige * weights.steady_prestige
    return power.cards * card_worth + power.vp * weights.steady_vp + prestige


def _placing_worth(weights: Weights, power: Power) -> int:
    effect, amount = power.effect, power.amount
    developing = power.timing == Timing.DEVELOP
    discount = weights.develop_discount if developing else weights.settle_discount
    draw = weights.develop_draw if developing else weights.settle_draw
    if effect == Effect.DISCOUNT:
        return amount * discount * _breadth(weights, power.subject) // 100
    if effect == Effect.PRICED_DISCOUNT:
        return min(amount, 4) * discount * weights.narrow_power // 100
    if effect in (Effect.GAIN, Effect.GAIN_AFTER):
        return _gain(weights, power, draw) * _breadth(weights, power.subject) // 100
    if effect in (Effect.DRAW_AND_DISCARD_FIRST, Effect.DRAW_AND_DISCARD_AFTER):
        return (power.cards - 1) * draw + weights.mix
    if effect == Effect.SAVE_PAYMENT:
        return draw
    if effect == Effect.MILITARY_AGAINST:
        return amount * weights.military * weights.narrow_power // 100
    if effect == Effect.TEMPORARY_MILITARY:
        return amount * power.times * weights.temporary_military
    if effect == Effect.PAY_FOR_MILITARY:
        return weights.pay_for_military * _breadth_of_military(weights, power.subject) // 100
    if effect == Effect.EXTRA_WORLD:
        return weights.extra_world
    if effect == Effect.TAKEOVER:
        return weights.takeover
    return weights.other_power


def _breadth_of_military(weights: Weights, selector: Selector) -> int:
    narrow = selector.kinds or selector.need & ~(Trait.WORLD | Trait.MILITARY)
    return weights.narrow_power if narrow else 100


def _add_consumption(weights: Weights, profile: Profile, power: Power) -> None:
    goods = GOODS_FOR_ALL if power.effect == Effect.CONSUME_ALL else power.amount
    times = 1 if power.effect == Effect.CONSUME_EXACTLY else goods
    times -= power.effect == Effect.CONSUME_ALL
    worth = (power.vp + power.prestige) * weights.consumed_vp + power.cards * weights.consumed_card
    slot = kind_slot(power.kinds)
    if power.flags & Flag.HERE:
        profile.steady += worth * weights.narrow_power // 100
        return
    # Goods of different kinds are harder to come by than their number says.
    _add(profile, Asset.CAPACITY + slot, UNIT * (goods + (power.flags & Flag.DIFFERENT != 0)))
    _add(profile, Asset.YIELD + slot, times * worth // UNIT)


def _consume_worth(weights: Weights, power: Power) -> int:
    if power.effect == Effect.GAIN:
        return _gain(weights, power, weights.consume_draw)
    if power.effect == Effect.SELL:
        return weights.sale_power
    if power.effect == Effect.DISCARD_UP_TO:
        return power.amount * power.vp * weights.cards_for_vp
    return weights.other_power if power.effect == Effect.EXCHANGE else weights.gamble


def _add_for_kinds(profile: Profile, asset: int, kinds: int, amount: int) -> None:
    for index in range(KINDS):
        if kinds & (1 << index):
            _add(profile, asset + index, amount)


def _add_production(rules: Rules, weights: Weights, profile: Profile, power: Power) -> None:
    effect, kinds = power.effect, kinds_of(rules, power.card)
    gain = _gain(weights, power, weights.produce_draw)
    if power.price == Price.HAND:
        profile.steady -= weights.produce_draw * weights.narrow_power // 100
    if effect == Effect.PRODUCE_HERE:
        _add(profile, Asset.PRODUCTION + kind_index(kinds & -kinds), UNIT)
    elif effect == Effect.PRODUCE_WINDFALL:
        _add(profile, Asset.REFILLS + kind_slot(power.kinds), UNIT)
    elif effect in (Effect.GAIN_PER_GOOD, Effect.GAIN_PER_KIND):
        _add_for_kinds(profile, Asset.PER_GOOD, power.kinds, gain // UNIT)
    elif effect == Effect.GAIN_FOR_MOST_GOODS:
        _add_for_kinds(profile, Asset.PER_GOOD, power.kinds, gain // (3 * UNIT))
    elif effect == Effect.GAIN_AFTER_PRODUCING and face(rules, power.card).traits & Trait.WINDFALL:
        profile.steady += gain * weights.narrow_power // 100
    else:
        profile.steady += gain


def _add_power(rules: Rules, weights: Weights, profile: Profile, power: Power) -> None:
    effect = power.effect
    if effect == Effect.SEE_MORE:
        profile.steady += power.amount * weights.see
    elif effect == Effect.KEEP_MORE:
        profile.steady += power.amount * weights.keep
    elif effect == Effect.MIX:
        profile.steady += weights.mix
    elif effect in (Effect.MILITARY, Effect.MILITARY_PER):
        _add(profile, Asset.MILITARY, UNIT * power.amount * (1 + (effect == Effect.MILITARY_PER)))
    elif power.price == Price.THIS_CARD:
        profile.once += weights.one_shot
    elif power.timing in (Timing.DEVELOP, Timing.SETTLE):
        profile.steady += _placing_worth(weights, power) * (effect != Effect.MILITARY_WITH)
    elif effect == Effect.TRADE_MORE:
        kinds = kinds_of(rules, power.card) if power.flags & Flag.HERE else power.kinds
        _add_for_kinds(
            profile, Asset.TRADE, kinds, power.amount * UNIT // (1 + (kinds != power.kinds))
        )
    elif Effect.CONSUME_EXACTLY <= effect <= Effect.CONSUME_ALL:
        _add_consumption(weights, profile, power)
    elif power.timing == Timing.CONSUME:
        profile.steady += _consume_worth(weights, power)
    elif power.timing == Timing.PRODUCE:
        _add_production(rules, weights, profile, power)
    elif effect not in (Effect.NO_SALE, Effect.START_DISCARD, Effect.START_SAVE):
        profile.steady += weights.other_power


def _average_bonus(rules: Rules, scorer: int) -> int:
    printed = face(rules, scorer)
    total = 0
    for card in range(1, rules.card_count + 1):
        for number in range(printed.first_bonus, printed.end_bonus):
            term = ref(rules.powers[number])
            if term.effect == Effect.SCORE_PER_CARD and fits(rules, term.subject, card):
                total += term.vp
                break
    return 100 * total // rules.card_count


@exported
def study_cards(rules: Rules, judgement: Judgement) -> None:
    """Fill in the profiles of a fresh mind whose weights are set."""
    weights = judgement.weights
    for card in range(1, rules.card_count + 1):
        printed = face(rules, card)
        profile = ref(judgement.profiles[card])
        profile.once = 100 * printed.vp + printed.prestige * rules.prestige * weights.prestige
        if printed.traits & Trait.WINDFALL:
            kinds = kinds_of(rules, card)
            _add(profile, Asset.WINDFALLS + kind_index(kinds & -kinds), UNIT)
        for number in range(printed.first_power, printed.first_bonus):
            _add_power(rules, weights, profile, ref(rules.powers[number]))
        if printed.end_bonus > printed.first_bonus:
            profile.average_bonus = _average_bonus(rules, card)
        for number in range(printed.first_bonus, printed.end_bonus):
            if rules.powers[number].effect != Effect.SCORE_PER_CARD:
                profile.average_bonus += weights.measured_bonus
