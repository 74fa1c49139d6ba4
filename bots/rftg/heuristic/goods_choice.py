"""The worth of each option in Consume and Produce, and of optional deeds. Passing is worth 0."""

from simkit.rftg.kernel.consume import (
    is_free_gain,
    takes_goods,
)
from simkit.rftg.kernel.gambling import can_ante
from simkit.rftg.kernel.options import slot_of
from simkit.rftg.kernel.parts import ANY_KIND, Effect, Power, Trait
from simkit.rftg.kernel.produce import counts_goods
from simkit.rftg.kernel.rewards import vp_multiplier
from simkit.rftg.kernel.round_end import hand_limit
from simkit.rftg.kernel.rules import face, has_trait
from simkit.rftg.kernel.table import Table, power_at, scale_of

from ..kernel.expectations import own_side
from ..kernel.goods import goods_power_worth
from .appraisal import lacking_military, worth_keeping
from .build_choice import price_loss, reward_worth
from .fit import IMPOSSIBLE
from .outlook import Outlook


def ante_worth(outlook: Outlook, card: int) -> int:
    """The chance, going by the whole deck, that one of the flipped cards costs more."""
    rules = outlook.table.rules
    stake = face(rules, card).cost
    no_higher = 0
    for other in range(1, rules.card_count + 1):
        no_higher += face(rules, other).cost <= stake
    losing = 100
    for _ in range(stake):
        losing = losing * no_higher // rules.card_count
    prize = outlook.card + stake * outlook.judgement.weights.explore_sight * outlook.card // 100
    return ((100 - losing) * prize - losing * (outlook.card + worth_keeping(outlook, card))) // 100


def number_worth(table: Table, number: int) -> int:
    """Name the cost that most cards have."""
    count = 0
    for card in range(1, table.rules.card_count + 1):
        count += face(table.rules, card).cost == number
    return count


def _cheapest_discard(outlook: Outlook) -> int:
    hand = outlook.player.hand
    least = IMPOSSIBLE
    for card in hand.cards[: hand.size]:
        least = min(least, worth_keeping(outlook, card))
    return least * outlook.judgement.weights.kept_share // 100


def discard_for_reward_worth(outlook: Outlook, power: Power, loss: int) -> int:
    """A card beyond the hand limit is as good as lost."""
    spare = outlook.player.hand.size > outlook.table.rules.hand_limit
    return reward_worth(outlook, power, 1) - loss - outlook.card * (not spare)


def _boost_worth(outlook: Outlook, power: Power, amount: int) -> int:
    table, player = outlook.table, outlook.player
    if power.boosted == Effect.SEE_MORE:
        return amount * outlook.card // 4
    if power.boosted == Effect.KEEP_MORE:
        return amount * outlook.card
    if own_side(power) < 0:
        return amount * outlook.card // 3
    if power.boosted == Effect.HAND_LIMIT:
        return max(0, min(amount, player.hand.size - hand_limit(table, player))) * outlook.card
    best = 0
    for card in player.hand.cards[: player.hand.size]:
        lacking = lacking_military(outlook, card) - player.temporary_military
        if has_trait(table.rules, card, Trait.MILITARY) and 0 < lacking <= amount:
            best = max(best, worth_keeping(outlook, card))
    return best


def _deed_worth(outlook: Outlook, power: Power, times: int) -> int:
    """For the player or players that it is done for."""
    if power.effect == Effect.BOOST:
        return _boost_worth(outlook, power, power.amount * times)
    goods = max(1, power.amount) * times * outlook.card * 3 // 2
    return -goods if power.effect == Effect.LOSE_GOODS else goods * (outlook.horizon > 0)


def power_worth(outlook: Outlook, number: int) -> int:
    """A consume power, or one that has been set off. Draws come first, discards last."""
    table, player = outlook.table, outlook.player
    power = power_at(table, number)
    times = scale_of(table, player, slot_of(player, number))
    gain = times * reward_worth(outlook, power, vp_multiplier(table, player, power))
    if takes_goods(power):
        return 1000 + goods_power_worth(table, player, power, gain, outlook.card)
    if is_free_gain(power):
        return IMPOSSIBLE
    if power.effect == Effect.DISCARD_UP_TO:
        return discard_for_reward_worth(outlook, power, _cheapest_discard(outlook))
    if power.effect == Effect.ANTE:
        best = 0
        for card in player.hand.cards[: player.hand.size]:
            best = max(best, ante_worth(outlook, card) if can_ante(table, card) else 0)
        return best
    if power.effect != Effect.GAIN:
        gain = _deed_worth(outlook, power, times)
    gain *= own_side(power)
    if power.price.cards:
        # A card drawn is likely to be better than the worst one held.
        gain += power.cards * outlook.card // 4 - _cheapest_discard(outlook)
    return gain - price_loss(outlook, power)


def produce_power_worth(outlook: Outlook, number: int) -> int:
    """Free powers for one kind, then other free ones, then those with a price."""
    power = power_at(outlook.table, number)
    if counts_goods(power):
        return -1
    if not power.price.asked:
        return IMPOSSIBLE + (power.kinds != ANY_KIND)
    good = 2 * outlook.card if outlook.horizon > 0 else outlook.card * (power.price.cards > 0)
    worst = _cheapest_discard(outlook) if power.price.cards else 0
    return good - price_loss(outlook, power) - worst
