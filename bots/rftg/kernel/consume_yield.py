"""What Consume and Produce would give a player, from the public position."""

from typing import Annotated

from simkit.core.compiling.native import Record, Wide, copy_into
from simkit.rftg.kernel.consume import goods_limit, takes_goods, times_rewarded
from simkit.rftg.kernel.parts import (
    ANY_KIND,
    KINDS,
    Effect,
    Flag,
    Power,
    Timing,
    Trait,
    Trigger,
    Who,
)
from simkit.rftg.kernel.rules import NO_CARD, good_kinds, has_trait, kind_index
from simkit.rftg.kernel.table import Player, Table, goods_on, has_effect, scale_of, slot_power
from simkit.rftg.kernel.trade import can_trade, trade_powers, trade_price


class Stock(Record):
    """Goods by kind. A wild good counts as the first."""

    total: int
    goods: Annotated[list[int], KINDS]


class ConsumeYield(Record):
    """What a phase gives."""

    vp: Wide  # with the prestige
    prestige: Wide
    cards: Wide
    goods: int  # used up


class Holdings(Record):
    """A player's worlds with goods and without."""

    held: Stock
    refilled: Stock  # production worlds, and the windfall worlds that powers refill
    empty_production: int
    empty_windfalls: int
    sale: int  # the most cards that a good held sells for
    sale_kind: int
    later_sale: int  # the same for any world, once it has a good
    produce_cards: int


def add_good(stock: Stock, kind: int, count: int) -> None:
    """Change the goods of one kind."""
    stock.goods[kind] += count
    stock.total += count


def sale_price(table: Table, player: Player, world: int) -> int:
    """With the Trade bonus."""
    kinds = good_kinds(table.rules, world)
    return trade_price(kinds & -kinds) + trade_powers(table, player, world, kinds & -kinds)


def take_stock(table: Table, player: Player, holdings: Holdings) -> None:
    """Fill in fresh holdings."""
    for world in player.tableau.cards[: player.tableau.size]:
        kinds = good_kinds(table.rules, world)
        if kinds == 0:
            continue
        kind = kind_index(kinds & -kinds)
        price = sale_price(table, player, world) * can_trade(table, player, world)
        producer = has_trait(table.rules, world, Trait.PRODUCTION)
        add_good(holdings.refilled, kind, producer)
        holdings.later_sale = max(holdings.later_sale, price)
        if table.spots[world].good == NO_CARD:
            holdings.empty_production += producer
            holdings.empty_windfalls += has_trait(table.rules, world, Trait.WINDFALL)
            continue
        add_good(holdings.held, kind, goods_on(table, world))
        if price > holdings.sale:
            holdings.sale, holdings.sale_kind = price, kind
    for slot in range(player.first_slot[Timing.PRODUCE], player.first_slot[Timing.OTHER]):
        power = slot_power(table, player, slot)
        if power.targets != Who.YOU:
            continue
        if power.effect == Effect.PRODUCE_ON:
            if power.card != NO_CARD and holdings.empty_windfalls > 0:
                holdings.empty_windfalls -= 1
                holdings.empty_production += 1
        elif not power.cause.only or not table.spots[power.card].good:
            known = power.flags & (Flag.LIVE | Flag.COUNTS_GOODS) == 0
            times = scale_of(table, player, slot) if known else 1
            holdings.produce_cards += (power.cards - power.discards) * times


def _take_basket(stock: Stock, power: Power) -> int:
    for kind in range(KINDS):
        if stock.goods[kind] < power.goods.named[kind] or stock.total < power.goods.size:
            return 0
    left = power.goods.size
    for kind in range(KINDS):
        add_good(stock, kind, -power.goods.named[kind])
        left -= power.goods.named[kind]
    for kind in range(KINDS):
        taken = min(left, stock.goods[kind])
        add_good(stock, kind, -taken)
        left -= taken
    return power.goods.size


def take_goods(stock: Stock, power: Power, before: int) -> int:
    """Use up the goods that a power would take, having taken `before`, and return their number."""
    limit = goods_limit(power) - before
    most = 1 if power.flags & Flag.DIFFERENT else limit
    if power.goods.size > 0 and before == 0:
        return _take_basket(stock, power)
    available = 0
    for kind in range(KINDS):
        available += min(most, stock.goods[kind]) * ((power.kinds >> kind) & 1)
    if power.effect == Effect.CONSUME_EXACTLY and available < limit:
        return 0
    wanted = left = min(available, limit)
    for kind in range(KINDS):
        taken = min(left, most, stock.goods[kind]) * ((power.kinds >> kind) & 1)
        add_good(stock, kind, -taken)
        left -= taken
    return wanted


def _is_choice(power: Power) -> bool:
    """Powers that are particular or generous go first."""
    rich = power.vp > (power.amount if power.effect == Effect.CONSUME_EXACTLY else 1)
    return power.kinds != ANY_KIND or rich or (power.vp > 0 and power.cards > 0)


def _is_sure_gain(power: Power) -> bool:
    sure = power.trigger <= Trigger.END and power.flags & (Flag.MAY | Flag.LIVE) == 0
    return power.effect == Effect.GAIN and power.targets == Who.YOU and sure


def use_power(power: Power, scale: int, later: int, stock: Stock, gained: ConsumeYield) -> None:
    """Add what a power makes of some goods, if it belongs to this one of two passes."""
    times = 1 if _is_sure_gain(power) and not later else 0
    if stock.total > 0 and takes_goods(power) and _is_choice(power) != later:
        count = take_goods(stock, power, 0)
        gained.goods += count
        times = times_rewarded(power, count) if count else 0
        gained.cards += 3 * count * (power.effect == Effect.SELL)
    gained.vp += times * scale * (power.vp + power.prestige)
    gained.prestige += times * scale * power.prestige
    gained.cards += times * scale * (power.cards - power.discards)


def consume_stock(table: Table, player: Player, stock: Stock, gained: ConsumeYield) -> None:
    """Add what the player's powers make of some goods, which are used up. VP is not yet doubled."""
    first, end = player.first_slot[Timing.CONSUME], player.first_slot[Timing.PRODUCE]
    if stock.total <= 0 and not has_effect(player, Effect.GAIN):
        return
    for later in range(2):
        for slot in range(first, end):
            power = slot_power(table, player, slot)
            use_power(power, scale_of(table, player, slot), later, stock, gained)


def yield_of(table: Table, player: Player, goods: Stock, sold: int, gained: ConsumeYield) -> None:
    """`consume_stock` on a copy of some goods, less one of the kind `sold` unless that is -1."""
    stock = Stock()
    copy_into(stock, goods)
    if sold >= 0:
        add_good(stock, sold, -1)
    consume_stock(table, player, stock, gained)
