"""Working out each card's profile, once, from its cost, its points and the parts of its powers."""

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import ref
from simkit.rftg.kernel.parts import KINDS, Effect, Flag, Power, Timing, Trait, Who
from simkit.rftg.kernel.rules import Rules, face, fits, kind_index, kinds_of

from ..kernel.expectations import chance_of, counts_own_cards, expected_times, own_side
from .power_worths import add_asset, add_power, is_for_leading
from .profiles import ASSETS, MOST_TIMES, UNIT, Asset, Judgement, Profile
from .weights import Weights

LIKELY = 50
"""A loss of Military whose condition is less likely than this can be avoided."""


def _is_flat(rules: Rules, power: Power) -> bool:
    """Whether the weights were tuned with one figure for such a power, whatever the tableau."""
    of_military = power.effect in (Effect.MILITARY, Effect.DEFENSE, Effect.TAKEOVER)
    if power.condition.size > 0:
        return is_for_leading(power) or (of_military and power.amount < 0)
    counts = counts_own_cards(rules, power) or power.flags & Flag.COUNTS_GOODS != 0
    return counts and (of_military or power.timing in (Timing.TRADE, Timing.PRODUCE))


def _expected(rules: Rules, power: Power) -> int:
    """Hundredths of a time. Those who place Military that counts cards go on to collect them."""
    times = 100 if power.flags & Flag.COUNTS_GOODS else expected_times(rules, power)
    if power.effect == Effect.MILITARY and counts_own_cards(rules, power):
        times = min(100 * power.most, max(200, times))
    chance = 100 if is_for_leading(power) else chance_of(rules, power.condition)
    if power.effect == Effect.MILITARY and power.amount < 0 and chance < LIKELY:
        chance = 0
    return min(MOST_TIMES, times) * chance // 100


def _in_one_figure(weights: Weights, part: Profile) -> int:
    """Roughly what a power's assets come to, for a usual empire."""
    worth = part.steady + part.assets.of[Asset.MILITARY] * weights.military // UNIT
    for kind in range(KINDS):
        worth += part.assets.of[Asset.TRADE + kind] * weights.trade // (KINDS * UNIT)
    for slot in range(KINDS + 1):
        worth += part.assets.of[Asset.YIELD + slot] * UNIT // 2
    return worth


def _add_parts(rules: Rules, judgement: Judgement, profile: Profile, number: int) -> None:
    """What rivals gain is a loss, and what they lose is a gain."""
    power, weights = ref(rules.powers[number]), judgement.weights
    part = Profile()
    add_power(rules, weights, part, power)
    times, side, worth = _expected(rules, power), own_side(power), _in_one_figure(weights, part)
    profile.once += side * part.once * times // 100
    if power.flags & (Flag.SCALED | Flag.LIVE) and not _is_flat(rules, power):
        stake = ref(judgement.stakes[number])
        stake.worth, stake.expected, profile.situational = side * worth, times, True
    if power.targets != Who.YOU:
        profile.steady += side * worth * times // 100
        return
    profile.steady += part.steady * times // 100
    for asset in range(ASSETS):
        amount = part.assets.of[asset] * times // 100
        if asset == Asset.MILITARY:
            amount = (amount + UNIT // 2) // UNIT * UNIT
        elif Asset.CAPACITY <= asset < Asset.YIELD:
            amount = part.assets.of[asset]
        if amount:
            add_asset(profile, asset, amount)


def _average_bonus(rules: Rules, weights: Weights, scorer: int) -> int:
    printed = face(rules, scorer)
    total = 0
    for card in range(1, rules.card_count + 1):
        for number in range(printed.first_bonus, printed.end_bonus):
            term = ref(rules.powers[number])
            if term.effect == Effect.SCORE_PER_CARD and fits(rules, term.subject, card):
                total += term.vp
                break
    average = 100 * total // rules.card_count
    for number in range(printed.first_bonus, printed.end_bonus):
        term = ref(rules.powers[number])
        if term.effect != Effect.SCORE_PER_CARD:
            average += weights.measured_bonus * (
                1 if term.effect == Effect.SCORE_KINDS else term.vp
            )
    return average


@exported
def study_cards(rules: Rules, judgement: Judgement) -> None:
    """Fill in the profiles of a fresh mind whose weights are set."""
    weights, judgement.economies.goods_only = judgement.weights, True
    for card in range(1, rules.card_count + 1):
        printed = face(rules, card)
        profile = ref(judgement.profiles[card])
        profile.once = 100 * printed.vp + printed.prestige * rules.prestige * weights.prestige
        if printed.traits & Trait.WINDFALL:
            kinds = kinds_of(rules, card)
            add_asset(profile, Asset.WINDFALLS + kind_index(kinds & -kinds), UNIT)
        for number in range(printed.first_power, printed.first_bonus):
            _add_parts(rules, judgement, profile, number)
        if printed.end_bonus > printed.first_bonus:
            profile.average_bonus = _average_bonus(rules, weights, card)
