"""Giving up goods to a power, one at a time."""

from simkit.core.compiling.native import ref
from simkit.core.kernel.bits import count_bits
from simkit.frontiers.kernel.ledger import Verb, enter, enter_credits, enter_trade_powers
from simkit.frontiers.kernel.options import Move, offer
from simkit.frontiers.kernel.powers import fire
from simkit.frontiers.kernel.rules import Effect, Power, Timing, trade_price
from simkit.frontiers.kernel.supply import remove_good
from simkit.frontiers.kernel.table import (
    Colony,
    Phase,
    Player,
    Step,
    Table,
    colony_of,
    mover,
    power_at,
    power_in,
)


def can_sell(table: Table, colony: Colony) -> bool:
    """Whether it has a good that may be sold."""
    return colony.good != 0 and not table.rules.tiles[colony.tile].unsellable


def sale_price(table: Table, player: Player, kind: int) -> int:
    """With Trade powers."""
    price = trade_price(kind)
    for slot in range(player.starts[Timing.TRADE], player.starts[Timing.TRADE + 1]):
        power = power_in(table, player, slot)
        if power.kinds & kind:
            price += power.amount
    return price


def sell(table: Table, player: Player, colony: Colony) -> int:
    """Returns the credits gained."""
    price = sale_price(table, player, colony.good)
    for slot in range(player.starts[Timing.TRADE], player.starts[Timing.TRADE + 1]):
        if power_in(table, player, slot).kinds & colony.good:
            fire(table, power_in(table, player, slot))
    player.credits += price
    enter(table, Verb.SOLD, player.seat, colony.tile, 1)
    enter_credits(table, player, trade_price(colony.good))
    enter_trade_powers(table, player, colony.good)
    remove_good(table, colony)
    return price


def _takes(table: Table, power: Power, colony: Colony) -> bool:
    if power.effect == Effect.SELL:
        return can_sell(table, colony)
    return power.kinds & colony.good != 0


def goods_taken(table: Table, player: Player, power: Power) -> int:
    """How many a power would take now: 0 if it cannot be used."""
    count, kinds = 0, 0
    for index in range(player.colony_count):
        colony = ref(player.colonies[index])
        if _takes(table, power, colony):
            count += 1
            kinds |= colony.good
    if power.effect == Effect.CONSUME_UP_TO:
        return min(count, power.amount)
    if power.effect == Effect.CONSUME_DIFFERENT:
        return power.amount if count_bits(kinds) >= power.amount else 0
    if power.effect == Effect.CONSUME_EXACTLY:
        return power.amount if count >= power.amount else 0
    return min(count, 1)


def begin_spending(table: Table, goods: int) -> None:
    """For the power in use."""
    table.turn.goods_left, table.turn.kinds_spent = goods, 0
    table.step = Step.SPEND


def ask_spend(table: Table) -> None:
    """If every good that fits must go, there is nothing to choose."""
    player, turn, power = mover(table), table.turn, power_at(table, table.turn.power)
    barred = turn.kinds_spent if power.effect == Effect.CONSUME_DIFFERENT else 0
    if turn.goods_left > 0:
        for index in range(player.colony_count):
            colony = ref(player.colonies[index])
            if _takes(table, power, colony) and colony.good & barred == 0:
                offer(table, Move.SPEND, colony.tile)
    if table.option_count == 0:
        table.step = Step.SETTLE if table.phase == Phase.SETTLE else Step.CONSUME
    elif table.option_count <= turn.goods_left:
        table.option_count = 1


def pick_spend(table: Table, tile: int) -> None:
    """The step then asks again."""
    player, turn = mover(table), table.turn
    colony = colony_of(player, tile)
    turn.goods_left -= 1
    turn.kinds_spent |= colony.good
    turn.consumed += 1
    if power_at(table, turn.power).effect == Effect.SELL:
        sell(table, player, colony)
    else:
        enter(
            table,
            Verb.CONSUMED if table.phase == Phase.CONSUME else Verb.SPENT,
            table.seat,
            tile,
            1,
        )
        remove_good(table, colony)
