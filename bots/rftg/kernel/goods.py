"""Rules of thumb for goods: which to sell, use up or produce."""

from simkit.rftg.kernel.consume import (
    Consumable,
    count_consumable,
    goods_limit,
    times_rewarded,
)
from simkit.rftg.kernel.parts import ANY_KIND, Effect, Flag, Power, Timing, Trait
from simkit.rftg.kernel.rules import good_kinds, has_trait
from simkit.rftg.kernel.table import Phase, Player, Table, slot_power

from .consume_yield import sale_price


def kind_demand(table: Table, player: Player, kinds: int, unused_only: bool) -> int:
    """How many goods of a kind the player's powers ask for by name.

    Only in the Consume phase can a power have been used.
    """
    demand, unused_only = 0, unused_only and table.phase == Phase.CONSUME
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
    wanted = kind_demand(table, player, good_kinds(table.rules, world), True) > 0
    replaced = has_trait(table.rules, world, Trait.PRODUCTION)
    return 1000 - 100 * wanted + 3 * replaced - sale_price(table, player, world)


def windfall_worth(table: Table, player: Player, world: int) -> int:
    """Fill the world whose good sells best, or that a power asks for."""
    wanted = kind_demand(table, player, good_kinds(table.rules, world), False) > 0
    return sale_price(table, player, world) + wanted


def goods_power_worth(table: Table, player: Player, power: Power, gain: int, card: int) -> int:
    """By what it gives for each good, with a little more for a power that few goods fit.

    `gain` is the worth of its reward, and `card` that of a card drawn.
    """
    if power.effect == Effect.SELL:
        return 3 * card + 1
    consumable = Consumable()
    count_consumable(table, player, power, 0, consumable)
    goods = min(consumable.most, goods_limit(power))
    particular = power.kinds != ANY_KIND or power.flags & (Flag.DIFFERENT | Flag.HERE) != 0
    return 1 + gain * times_rewarded(power, goods) // goods + 30 * particular
