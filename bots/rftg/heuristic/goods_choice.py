"""The worth of each option in Consume and Produce. Passing is worth 0."""

from simkit.rftg.kernel.consume import (
    takes_goods,
    vp_multiplier,
)
from simkit.rftg.kernel.gambling import can_ante
from simkit.rftg.kernel.produce import counts_goods
from simkit.rftg.kernel.rules import (
    ANY_KIND,
    Effect,
    Power,
    Price,
    face,
)
from simkit.rftg.kernel.table import Table, power_at

from ..kernel.goods import goods_power_worth
from .appraisal import worth_keeping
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


def power_worth(outlook: Outlook, number: int) -> int:
    """A consume power, or an exchange at the start of Explore. Draws come first, discards last."""
    table, player = outlook.table, outlook.player
    power = power_at(table, number)
    gain = reward_worth(outlook, power, vp_multiplier(table, player, power))
    if takes_goods(power):
        return 1000 + goods_power_worth(table, player, power, gain, outlook.card)
    if power.effect in (Effect.GAIN, Effect.DRAW_IF_LUCKY):
        return IMPOSSIBLE
    if power.effect == Effect.DISCARD_UP_TO:
        return discard_for_reward_worth(outlook, power, _cheapest_discard(outlook))
    if power.effect == Effect.ANTE:
        best = 0
        for card in player.hand.cards[: player.hand.size]:
            best = max(best, ante_worth(outlook, card) if can_ante(table, card) else 0)
        return best
    if power.price == Price.HAND:
        # A card drawn is likely to be better than the worst one held.
        gain += power.cards * outlook.card // 4 - _cheapest_discard(outlook)
    return gain - price_loss(outlook, power)


def produce_power_worth(outlook: Outlook, number: int) -> int:
    """Free powers for one kind, then other free ones, then those that cost a card."""
    power = power_at(outlook.table, number)
    if counts_goods(power):
        return -1
    if power.price == Price.NONE:
        return IMPOSSIBLE + (power.kinds != ANY_KIND)
    return outlook.card * (outlook.horizon > 0) - _cheapest_discard(outlook)
