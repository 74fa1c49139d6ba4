"""What the rest of a Consume phase gives the player who is in the middle of it."""

from simkit.core.compiling.native import Record, Wide
from simkit.rftg.kernel.consume import takes_goods, times_rewarded
from simkit.rftg.kernel.options import Move, slot_of
from simkit.rftg.kernel.parts import KINDS, Effect, Timing
from simkit.rftg.kernel.rewards import vp_multiplier
from simkit.rftg.kernel.table import (
    NO_SLOT,
    WILD,
    Player,
    Step,
    Table,
    scale_of,
    slot_power,
    stock_place,
)

from .consume_yield import ConsumeYield, Stock, add_good, sale_price, take_goods, use_power

NO_MOVE = -1


class Gains(Record):
    """From a Consume phase, with any doubling."""

    chips: Wide
    optional_chips: Wide  # for cards, which need not be discarded
    cards: Wide
    prestige: Wide


def is_consuming(table: Table) -> bool:
    """Whether the decision is one that `rest_of_consume` can follow."""
    return table.step in (Step.TRADE, Step.CONSUME, Step.CONSUME_GOOD, Step.CONSUME_CARD)


def _finish_power(
    table: Table, player: Player, slot: int, taken: int, stock: Stock, gains: Gains
) -> None:
    power, times = slot_power(table, player, slot), 1
    if takes_goods(power):
        taken += take_goods(stock, power, taken)
        times = times_rewarded(power, taken)
        gains.cards += 3 * taken * (power.effect == Effect.SELL)
    elif power.effect == Effect.DISCARD_UP_TO:
        times = max(1, taken)
        more = min(power.amount - times, player.hand.size + taken - times)
        gains.optional_chips += power.vp * more
    times *= scale_of(table, player, slot)
    gains.chips += times * power.vp * vp_multiplier(table, player, power)
    gains.prestige += times * power.prestige
    gains.cards += times * (power.cards - power.discards)


def _use_the_rest(table: Table, player: Player, begun: int, stock: Stock, gains: Gains) -> None:
    for later in range(2):
        for slot in range(player.first_slot[Timing.CONSUME], player.first_slot[Timing.PRODUCE]):
            power = slot_power(table, player, slot)
            if slot == begun or player.uses_left[slot] == 0:
                continue
            gained = ConsumeYield()
            use_power(power, scale_of(table, player, slot), later, stock, gained)
            gains.chips += (gained.vp - gained.prestige) * vp_multiplier(table, player, power)
            gains.prestige += gained.prestige
            gains.cards += gained.cards
            if later and power.effect == Effect.DISCARD_UP_TO:
                gains.optional_chips += power.vp * min(power.amount, player.hand.size)


def rest_of_consume(table: Table, player: Player, move: int, argument: int, gains: Gains) -> None:
    """Fill in fresh gains: those of an option, or of `NO_MOVE`, and of all that must follow it."""
    stock = Stock()
    for kind in range(KINDS):
        add_good(stock, kind, player.stock[kind] + player.stock[WILD] * (kind == 0))
    slot, taken = NO_SLOT, 0
    if table.step in (Step.CONSUME_GOOD, Step.CONSUME_CARD):
        slot, taken = table.task.slot, table.task.count
    if move in (Move.SELL, Move.SPEND):
        add_good(stock, stock_place(table, argument) % KINDS, -1)
        gains.cards += sale_price(table, player, argument) * (table.step == Step.TRADE)
        taken += 1
    elif move == Move.DISCARD:
        taken += 1
    elif move == Move.USE:
        slot = slot_of(player, argument)
    elif move == Move.PASS and table.step == Step.CONSUME:
        return
    if move == Move.PASS and slot != NO_SLOT:
        nothing = Stock()
        _finish_power(table, player, slot, taken, nothing, gains)
        gains.optional_chips = 0
    elif slot != NO_SLOT:
        _finish_power(table, player, slot, taken, stock, gains)
    _use_the_rest(table, player, slot, stock, gains)
