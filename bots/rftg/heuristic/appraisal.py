"""What a card is worth to a player: placed now, and kept for later."""

from typing import Annotated

from simkit.core.compiling.native import Record, Wide, ref
from simkit.rftg.kernel.conditions import times_now
from simkit.rftg.kernel.measures import OPEN_CHOICE
from simkit.rftg.kernel.parts import Effect, Trait
from simkit.rftg.kernel.rules import face, has_trait, kinds_of
from simkit.rftg.kernel.scoring import points_for_measures
from simkit.rftg.kernel.table import MAX_HAND, Player, Table, power_at
from simkit.rftg.kernel.trade import trade_price

from ..kernel.military import aid_for
from .aims import find_aims, goal_worth
from .fit import IMPOSSIBLE, fit_of
from .outlook import FULL_HORIZON, Outlook, military_worth, sum_up
from .profiles import MOST_TIMES, UNIT, Asset, Judgement

MAX_UNLOCK = 4


class Appraisal(Record):
    """The hand, card by card."""

    best: Wide  # of `kept`
    placed: Annotated[list[Wide], MAX_HAND]
    kept: Annotated[list[Wide], MAX_HAND]
    rank: Annotated[list[int], MAX_HAND]  # by `kept`, from the least
    cheapest: Annotated[list[Wide], MAX_HAND + 1]  # the sum of `kept` for so many of the least


def lacking_military(outlook: Outlook, world: int) -> int:
    """Without temporary Military."""
    military = outlook.empire.assets.of[Asset.MILITARY] // UNIT + fit_of(outlook, world).specialized
    return face(outlook.table.rules, world).cost - military


def look_around(
    outlook: Outlook, table: Table, player: Player, judgement: Judgement, start_world: int
) -> None:
    """Fill in a fresh outlook, goals included."""
    sum_up(outlook, table, player, judgement, start_world)
    find_aims(outlook)


def _unlocked(outlook: Outlook, more: int) -> int:
    """The worth of the worlds in hand that so much more Military would conquer."""
    rules, hand, total = outlook.table.rules, outlook.player.hand, 0
    for card in hand.cards[: hand.size]:
        if has_trait(rules, card, Trait.MILITARY) and 0 < lacking_military(outlook, card) <= more:
            total += outlook.judgement.profiles[card].once + 150 * (kinds_of(rules, card) != 0)
    return total


def _bonus_worth(outlook: Outlook, card: int, points: int) -> int:
    table, weights = outlook.table, outlook.judgement.weights
    if not has_trait(table.rules, card, Trait.VARIABLE_VP):
        return 100 * points
    points += points_for_measures(table, outlook.player, card, OPEN_CHOICE)
    later = outlook.judgement.profiles[card].average_bonus * outlook.horizon * weights.future_bonus
    return 100 * points + later // (100 * UNIT)


def _worth_here(outlook: Outlook, card: int) -> int:
    """A count or a condition is taken to be halfway between what it is now and what is usual."""
    table, total = outlook.table, 0
    printed = face(table.rules, card)
    for number in range(printed.first_power, printed.first_bonus):
        stake = ref(outlook.judgement.stakes[number])
        if stake.worth:
            times = min(MOST_TIMES, 100 * times_now(table, outlook.player, power_at(table, number)))
            total += stake.worth * (times - stake.expected) // 200
    return total


def placed_worth(outlook: Outlook, card: int) -> int:
    """What a card would add to the tableau, before its cost."""
    rules, weights = outlook.table.rules, outlook.judgement.weights
    profile = ref(outlook.judgement.profiles[card])
    fit = fit_of(outlook, card)
    steady, once = fit.steady, profile.once + _bonus_worth(outlook, card, fit.points)
    if profile.situational:
        steady += _worth_here(outlook, card)
    more = profile.assets.of[Asset.MILITARY]
    if more:
        military = outlook.empire.assets.of[Asset.MILITARY]
        steady += military_worth(weights, military + more) - military_worth(weights, military)
        if more > 0 and outlook.horizon > 0:
            once += _unlocked(outlook, min(MAX_UNLOCK, more // UNIT)) * weights.unlock // 100
    if has_trait(rules, card, Trait.WINDFALL):
        kinds = kinds_of(rules, card)
        once += trade_price(kinds & -kinds) * outlook.card * weights.windfall_good // 100
    return once + goal_worth(outlook, card) + steady * outlook.horizon // FULL_HORIZON


def kept_worth(outlook: Outlook, card: int, placed: int) -> int:
    """What is left of `placed` after the cost, and after the chance of never meeting it."""
    table, player, weights = outlook.table, outlook.player, outlook.judgement.weights
    fit = fit_of(outlook, card)
    if fit.built:
        return 0
    best = 0
    if has_trait(table.rules, card, Trait.MILITARY):
        lacking = lacking_military(outlook, card)
        if lacking > 0:
            lacking = max(1, lacking - aid_for(table, player, Effect.TEMPORARY_MILITARY, card))
        best = placed * max(0, 100 - max(0, lacking) * weights.out_of_reach) // 100
    price = max(0, fit.price)
    if price < IMPOSSIBLE:
        chance = max(0, 100 - max(0, price + 1 - player.hand.size) * weights.out_of_pocket)
        best = max(best, (placed - price * outlook.card) * chance // 100)
    # Among cards that are not worth their cost, the better is still the one to keep.
    return max(0, best) + max(0, placed) // 32


def worth_keeping(outlook: Outlook, card: int) -> int:
    """`kept_worth` for a card that has not been appraised."""
    return kept_worth(outlook, card, placed_worth(outlook, card))


def appraise_hand(outlook: Outlook, appraisal: Appraisal) -> None:
    """Fill in an appraisal, which need not be fresh."""
    hand = outlook.player.hand
    appraisal.best = appraisal.cheapest[0] = 0
    for index in range(hand.size):
        appraisal.placed[index] = placed_worth(outlook, hand.cards[index])
        appraisal.kept[index] = kept_worth(outlook, hand.cards[index], appraisal.placed[index])
        appraisal.best = max(appraisal.best, appraisal.kept[index])
    for index in range(hand.size):
        rank = 0
        for other in range(hand.size):
            rank += appraisal.kept[other] - (other < index) < appraisal.kept[index]
        appraisal.rank[index] = rank
        appraisal.cheapest[rank + 1] = appraisal.kept[index]
    for count in range(hand.size):
        appraisal.cheapest[count + 1] += appraisal.cheapest[count]


def paying_loss(outlook: Outlook, appraisal: Appraisal, index: int, price: int) -> int:
    """Paying for a card in hand: the money, and the cards worth keeping that must go with it."""
    size = outlook.player.hand.size
    if price >= size:
        return IMPOSSIBLE
    if price <= 0:
        return 0
    among = appraisal.rank[index] < price
    lost = appraisal.cheapest[price + among] - among * appraisal.kept[index]
    return price * outlook.card + lost * outlook.judgement.weights.kept_share // 100


def placing_loss(
    outlook: Outlook, appraisal: Appraisal, index: int, discount: int, force: int
) -> int:
    """The cheapest way to place a card in hand, given a bonus to cost and one to Military."""
    table, player, weights = outlook.table, outlook.player, outlook.judgement.weights
    card = player.hand.cards[index]
    best = IMPOSSIBLE
    if has_trait(table.rules, card, Trait.MILITARY):
        lacking = lacking_military(outlook, card) - force
        if lacking <= 0:
            return 0
        if lacking <= aid_for(table, player, Effect.TEMPORARY_MILITARY, card):
            best = (lacking + 1) * weights.boost_cost
    fit = fit_of(outlook, card)
    if fit.built or fit.price == IMPOSSIBLE:
        return best
    price = fit.price - discount
    relief = aid_for(table, player, Effect.PRICED_DISCOUNT, card)
    if relief > 0:
        best = min(
            best, weights.relief_cost + paying_loss(outlook, appraisal, index, price - relief)
        )
    return min(best, paying_loss(outlook, appraisal, index, price))
