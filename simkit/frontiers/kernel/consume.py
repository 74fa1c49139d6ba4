"""The Trade and Consume action."""

from simkit.core.compiling.native import ref
from simkit.frontiers.kernel.goals import stockpile_limit
from simkit.frontiers.kernel.ledger import enter_credits
from simkit.frontiers.kernel.options import Move, next_seat, offer
from simkit.frontiers.kernel.powers import count_fitting, is_used, reward, reward_fitting, use_up
from simkit.frontiers.kernel.rules import Effect, Measure, Power, Timing
from simkit.frontiers.kernel.spending import begin_spending, can_sell, goods_taken, sell
from simkit.frontiers.kernel.table import Player, Step, Table, colony_of, mover, power_at, power_in


def ask_trade(table: Table) -> None:
    """Selling is optional, and needs no power."""
    player = mover(table)
    for index in range(player.colony_count):
        colony = ref(player.colonies[index])
        if can_sell(table, colony):
            offer(table, Move.SELL, colony.tile)
        elif colony.good:
            reward_fitting(table, player, Timing.OTHER, Effect.NO_SALE, colony.tile)
    offer(table, Move.PASS, 0)


def pick_trade(table: Table, move: int, tile: int) -> None:
    """Its credits may then be stockpiled."""
    if move == Move.SELL:
        table.turn.sale = sell(table, mover(table), colony_of(mover(table), tile))
    table.step = Step.TAX


def ask_tax(table: Table) -> None:
    """How many of the sale's credits to stockpile."""
    player = mover(table)
    room = stockpile_limit(table, Measure.STOCKPILED_CREDITS) - player.stocked_credits
    for count in range(1 + max(0, min(room, table.turn.sale, player.credits))):
        offer(table, Move.TAX, count)


def pick_tax(table: Table, count: int) -> None:
    """They never come back."""
    mover(table).credits -= count
    enter_credits(table, mover(table), -count)
    mover(table).stocked_credits += count
    table.turn.sale, table.step = 0, Step.CONSUME


def takes_goods(power: Power) -> bool:
    """For a Consume power."""
    return power.effect in (
        Effect.CONSUME_EXACTLY,
        Effect.CONSUME_DIFFERENT,
        Effect.CONSUME_UP_TO,
        Effect.SELL,
    )


def ask_consume(table: Table) -> None:
    """Each power that can be used must be, in any order. Only one that sells is optional."""
    player, must = mover(table), False
    for slot in range(player.starts[Timing.CONSUME], player.starts[Timing.CONSUME + 1]):
        power = power_in(table, player, slot)
        if takes_goods(power) and not is_used(table, power) and goods_taken(table, player, power):
            offer(table, Move.USE, power.number)
            must = must or power.effect != Effect.SELL
    if not must:
        offer(table, Move.PASS, 0)


def tiles_counted_as_goods(table: Table, player: Player, power: Power) -> int:
    """For a power that rewards each good consumed."""
    if not (power.tiles.named or power.tiles.need):
        return 0
    return count_fitting(table, player, power.tiles, player.kind)


def _end_turn(table: Table, player: Player) -> None:
    for slot in range(player.starts[Timing.CONSUME], player.starts[Timing.CONSUME + 1]):
        power = power_in(table, player, slot)
        if power.effect == Effect.PER_GOOD_CONSUMED:
            times = table.turn.consumed + tiles_counted_as_goods(table, player, power)
            reward(table, player, power, times)
    next_seat(table, Step.KIND, Step.END_ACTION)


def pick_consume(table: Table, move: int, number: int) -> None:
    """A power takes all the goods that it can."""
    player = mover(table)
    if move == Move.PASS:
        _end_turn(table, player)
        return
    power = power_at(table, number)
    goods = goods_taken(table, player, power)
    use_up(table, power)
    reward(table, player, power, goods if power.effect == Effect.CONSUME_UP_TO else 1)
    begin_spending(table, goods)
