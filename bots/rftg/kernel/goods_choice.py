"""The worth of each option in Consume and Produce. Passing is worth 0."""

from simkit.rftg.kernel.consume import (
    Supply,
    find_supply,
    goods_limit,
    takes_goods,
    times_rewarded,
    vp_multiplier,
)
from simkit.rftg.kernel.gambling import can_ante
from simkit.rftg.kernel.produce import counts_goods
from simkit.rftg.kernel.rules import (
    ANY_KIND,
    Effect,
    Flag,
    Power,
    Price,
    Timing,
    Trait,
    face,
    has_trait,
    kinds_of,
)
from simkit.rftg.kernel.table import Player, Table, power_at, slot_power

from .appraisal import worth_keeping
from .build_choice import price_loss, reward_worth
from .fit import IMPOSSIBLE
from .harvest import sale_price
from .outlook import Outlook


def kind_demand(table: Table, player: Player, kinds: int, unused_only: bool) -> int:
    """How many goods of a kind the player's powers ask for by name."""
    demand = 0
    for slot in range(player.first_slot[Timing.CONSUME], player.first_slot[Timing.PRODUCE]):
        power = slot_power(table, player, slot)
        named = power.kinds != ANY_KIND and power.kinds & kinds != 0
        if named and (player.uses_left[slot] or not unused_only):
            demand += power.amount
    return demand


def sale_worth(table: Table, player: Player, world: int) -> int:
    """Sell for the most cards; among equals, a good that will be replaced."""
    return 2 * sale_price(table, player, world) + has_trait(table.rules, world, Trait.PRODUCTION)


def spending_worth(table: Table, player: Player, world: int) -> int:
    """Use up first a good that no other power wants, will be replaced, and sells cheaply."""
    wanted = kind_demand(table, player, kinds_of(table.rules, world), True) > 0
    replaced = has_trait(table.rules, world, Trait.PRODUCTION)
    return 1000 - 100 * wanted + 3 * replaced - sale_price(table, player, world)


def windfall_worth(table: Table, player: Player, world: int) -> int:
    """Fill the world whose good sells best, or that a power asks for."""
    wanted = kind_demand(table, player, kinds_of(table.rules, world), False) > 0
    return sale_price(table, player, world) + wanted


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
    prize = outlook.card + stake * outlook.mind.weights.explore_sight * outlook.card // 100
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
    return least * outlook.mind.weights.kept_share // 100


def discard_for_reward_worth(outlook: Outlook, power: Power, loss: int) -> int:
    """A card beyond the hand limit is as good as lost."""
    spare = outlook.player.hand.size > outlook.table.rules.hand_limit
    return reward_worth(outlook, power, 1) - loss - outlook.card * (not spare)


def goods_power_worth(table: Table, player: Player, power: Power, gain: int, card: int) -> int:
    """By what it gives for each good, with a little more for a power that few goods fit.

    `gain` is the worth of its reward, and `card` that of a card drawn.
    """
    if power.effect == Effect.SELL:
        return 3 * card + 1
    supply = Supply()
    find_supply(table, player, power, 0, supply)
    goods = min(supply.most, goods_limit(power))
    particular = power.kinds != ANY_KIND or power.flags & (Flag.DIFFERENT | Flag.HERE) != 0
    return 1 + gain * times_rewarded(power, goods) // goods + 30 * particular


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
