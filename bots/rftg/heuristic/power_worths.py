"""What one time over of a power offers: its effect, how often it comes, and its price."""

from simkit.rftg.kernel.parts import (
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
from simkit.rftg.kernel.rules import Rules, count_at, face, kind_index, kinds_of

from ..kernel.expectations import players_watched
from .profiles import ANY, UNIT, Asset, Profile
from .weights import Weights

GOODS_FOR_ALL = 4
"""How many goods a power that takes them all is expected to get."""
MOST = 200
"""The cap on what one card adds to an asset, so that a whole tableau's sum stays small."""


def add_asset(profile: Profile, asset: int, amount: int) -> None:
    """Add to one of a card's assets, or take away."""
    profile.assets.of[asset] = max(-MOST, min(MOST * 4, profile.assets.of[asset] + amount))
    if asset != Asset.MILITARY:
        profile.economic = True


def _add_for_kinds(profile: Profile, asset: int, kinds: int, amount: int) -> None:
    for index in range(KINDS):
        if kinds & (1 << index):
            add_asset(profile, asset + index, amount)


def _kind_slot(kinds: int) -> int:
    """The entry for one kind, or for any of several."""
    return ANY if kinds & (kinds - 1) else kind_index(kinds)


def _breadth(weights: Weights, selector: Selector, usual_traits: int) -> int:
    """The percentage of a power's worth left by the cards that it is limited to."""
    narrow = selector.need & ~usual_traits or selector.kinds or selector.design or selector.refined
    return weights.narrow_power if narrow else 100


def _card_each_phase(weights: Weights, timing: int) -> int:
    """The worth of one card in every such phase, for a whole horizon."""
    if timing == Timing.EXPLORE:
        return weights.keep
    if timing in (Timing.DEVELOP, Timing.SETTLE):
        return weights.develop_draw if timing == Timing.DEVELOP else weights.settle_draw
    if timing == Timing.OTHER:
        return weights.develop_draw + weights.settle_draw
    return weights.produce_draw if timing == Timing.PRODUCE else weights.consume_draw


def _deed_worth(weights: Weights, power: Power, card: int, vp: int, prestige: int) -> int:
    """Before its price, given the worth of a card, a VP and a prestige."""
    if power.effect == Effect.GAIN:
        choice = weights.mix if power.cards > 0 and power.discards > 0 else 0
        cards = (power.cards - power.discards) * card + choice
        return cards + power.vp * vp + power.prestige * prestige
    if power.effect == Effect.BOOST:
        return power.amount * card // (1 if power.boosted == Effect.KEEP_MORE else 3)
    return max(1, power.amount) * card * (-3 if power.effect == Effect.LOSE_GOODS else 3) // 2


def _price_worth(power: Power, card: int, vp: int, prestige: int) -> int:
    """Whoever has prestige to spend has given up much to get it."""
    price = power.price
    goods = price.goods.size * card * 3 // 2
    return price.cards * card + goods + price.chips * vp + price.prestige * 3 * prestige


def _how_often(rules: Rules, weights: Weights, power: Power) -> int:
    """How many times a power is set off in a hundred of its phases."""
    trigger = power.trigger
    if trigger < Trigger.PLACING:
        return 100
    often = 100 if trigger == Trigger.PLACING else 50
    if trigger in (Trigger.CONSUMING, Trigger.PRODUCING):
        often = 150
    breadth = _breadth(weights, power.cause, Trait.WORLD | Trait.DEVELOPMENT)
    return players_watched(rules, power) * often * breadth // 100


def _add_once(weights: Weights, profile: Profile, power: Power) -> None:
    card, prestige = weights.card_most, weights.prestige
    worth = _deed_worth(weights, power, card, 100, prestige)
    worth -= _price_worth(power, card, 100, prestige)
    if power.price.this_card:
        worth = weights.one_shot + max(0, worth - 3 * card) // 2
    profile.once += max(0, worth) if power.flags & Flag.MAY and power.targets == Who.YOU else worth


def _add_deed(rules: Rules, weights: Weights, profile: Profile, power: Power) -> None:
    card, vp, prestige = (
        _card_each_phase(weights, power.timing),
        weights.steady_vp,
        weights.steady_prestige,
    )
    worth = _deed_worth(weights, power, card, vp, prestige)
    counted = count_at(rules, power.count)
    tested = count_at(rules, power.condition.clauses[0].count)
    if power.flags & Flag.MAY:
        # It is worth having for the times when it suits, and more if it nearly always does.
        sign = -1 if power.targets == Who.RIVALS else 1
        # Prestige that can be bought is worth what it usually sells for.
        worth = _deed_worth(weights, power, card, vp, 2 * card)
        profit = max(0, sign * worth - _price_worth(power, card, vp, prestige) - card)
        profile.steady += sign * (weights.other_power + profit * power.times // 2)
    elif power.flags & Flag.COUNTS_GOODS:
        _add_for_kinds(profile, Asset.PER_GOOD, counted.kinds, worth // (UNIT * power.every))
    elif is_for_leading(power) and tested.measure == Measure.PRODUCED:
        _add_for_kinds(profile, Asset.PER_GOOD, tested.kinds, worth // (3 * UNIT))
    elif power.trigger == Trigger.PRODUCING and power.cause.only:
        windfall = face(rules, power.card).traits & Trait.WINDFALL
        profile.steady += worth * weights.narrow_power // 100 if windfall else worth
    elif power.trigger == Trigger.PAYING:
        profile.steady += weights.other_power * (power.cards + power.vp + power.prestige)
    else:
        profile.steady += worth * _how_often(rules, weights, power) // 100


def is_for_leading(power: Power) -> bool:
    """Whether a power rewards a lead at the end of Produce, which its owner will play for."""
    leads = power.condition.size == 1 and power.condition.clauses[0].lead > 0
    return leads and power.trigger == Trigger.END and power.timing == Timing.PRODUCE


def _dearness(power: Power) -> int:
    """How many things a price asks for, a chip counting for one."""
    price = power.price
    return max(1, price.cards + price.chips + price.prestige + price.goods.size)


def _placing_worth(weights: Weights, power: Power) -> int:
    effect, amount = power.effect, power.amount
    developing = power.timing == Timing.DEVELOP
    discount = weights.develop_discount if developing else weights.settle_discount
    if effect == Effect.DISCOUNT:
        breadth = _breadth(weights, power.subject, Trait.WORLD | Trait.DEVELOPMENT)
        return min(amount, 6) * discount * breadth // 100
    if effect in (Effect.PRICED_DISCOUNT, Effect.FREE_CARD):
        saved = min(amount, 4) if effect == Effect.PRICED_DISCOUNT else 8
        return saved * power.times * discount * weights.narrow_power // (100 * _dearness(power))
    if effect == Effect.SAVE_PAYMENT:
        return _card_each_phase(weights, power.timing)
    if effect == Effect.MILITARY_AGAINST:
        return amount * weights.military * weights.narrow_power // 100
    if effect == Effect.TEMPORARY_MILITARY:
        breadth = _breadth(weights, power.subject, Trait.WORLD | Trait.MILITARY)
        return (
            amount * power.times * weights.temporary_military * breadth // (100 * _dearness(power))
        )
    if effect == Effect.PAY_FOR_MILITARY:
        breadth = _breadth(weights, power.subject, Trait.WORLD | Trait.MILITARY)
        return weights.pay_for_military * breadth // 100
    if effect in (Effect.EXTRA_CARD, Effect.FLIP_WORLD):
        return weights.extra_world
    if effect == Effect.TAKEOVER:
        return weights.takeover
    return -weights.other_power if effect == Effect.DEFENSE and amount < 0 else weights.other_power


def _add_consumption(weights: Weights, profile: Profile, power: Power) -> None:
    goods = GOODS_FOR_ALL if power.effect == Effect.CONSUME_ALL else power.amount
    times = 1 if power.effect == Effect.CONSUME_EXACTLY else goods
    times -= power.effect == Effect.CONSUME_ALL
    worth = (power.vp + power.prestige) * weights.consumed_vp + power.cards * weights.consumed_card
    slot = _kind_slot(power.kinds)
    if power.flags & Flag.HERE:
        profile.steady += worth * weights.narrow_power // 100
        return
    # Goods of different kinds are harder to come by than their number says.
    mixed = power.flags & Flag.DIFFERENT != 0 or power.goods.size > 0
    add_asset(profile, Asset.CAPACITY + slot, UNIT * (goods + mixed) * power.times)
    add_asset(profile, Asset.YIELD + slot, times * worth * power.times // UNIT)


def _add_production(rules: Rules, weights: Weights, profile: Profile, power: Power) -> None:
    kinds = kinds_of(rules, power.card)
    if power.price.asked:
        profile.steady -= _dearness(power) * weights.produce_draw * weights.narrow_power // 100
    if power.effect == Effect.PRODUCE_HERE:
        add_asset(profile, Asset.PRODUCTION + kind_index(kinds & -kinds), UNIT)
    else:
        add_asset(profile, Asset.REFILLS + _kind_slot(power.kinds), UNIT * max(1, power.amount))


def _other_worth(weights: Weights, power: Power) -> int:
    effect = power.effect
    if effect in (Effect.SEE_MORE, Effect.KEEP_MORE):
        return power.amount * (weights.see if effect == Effect.SEE_MORE else weights.keep)
    if effect == Effect.MIX:
        return weights.mix
    if effect == Effect.SELL:
        return weights.sale_power
    if effect == Effect.DISCARD_UP_TO:
        return power.amount * power.vp * weights.cards_for_vp
    if effect in (Effect.DRAW_IF_LUCKY, Effect.ANTE):
        return weights.gamble
    if effect in (Effect.NO_SALE, Effect.START_DISCARD, Effect.START_SAVE, Effect.TAKE_SAVED):
        return 0
    return weights.other_power * (power.amount if power.amount < 0 else 1)


def add_power(rules: Rules, weights: Weights, profile: Profile, power: Power) -> None:
    """Add what a power offers to whoever it is for, leaving aside its count and its condition."""
    effect = power.effect
    is_deed = power.trigger != Trigger.NONE or effect == Effect.GAIN
    if is_deed and (power.price.this_card or power.trigger & (Trigger.ARRIVAL | Trigger.SETUP)):
        _add_once(weights, profile, power)
    elif is_deed:
        _add_deed(rules, weights, profile, power)
    elif power.price.this_card:
        profile.once += weights.one_shot
    elif effect == Effect.MILITARY:
        add_asset(profile, Asset.MILITARY, UNIT * power.amount)
    elif power.timing in (Timing.DEVELOP, Timing.SETTLE):
        profile.steady += _placing_worth(weights, power)
    elif effect == Effect.TRADE_MORE:
        kinds = kinds_of(rules, power.card) if power.flags & Flag.HERE else power.kinds
        amount = power.amount * UNIT // (1 + (kinds != power.kinds))
        _add_for_kinds(profile, Asset.TRADE, kinds, amount)
    elif Effect.CONSUME_EXACTLY <= effect <= Effect.CONSUME_ALL:
        _add_consumption(weights, profile, power)
    elif effect in (Effect.PRODUCE_HERE, Effect.PRODUCE_ON):
        _add_production(rules, weights, profile, power)
    else:
        profile.steady += _other_worth(weights, power)
