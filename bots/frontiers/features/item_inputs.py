"""An explored world or an option, as the net's inputs."""

from simkit.core.compiling.native import ref
from simkit.frontiers.kernel.develop import development_price
from simkit.frontiers.kernel.options import Move
from simkit.frontiers.kernel.rules import (
    GOAL_COUNT,
    Effect,
    Timing,
    Trait,
    face,
    fits,
    trade_price,
)
from simkit.frontiers.kernel.scoring import count_of, goal_points, points_at
from simkit.frontiers.kernel.settle import NOT_FOR_SALE, world_price
from simkit.frontiers.kernel.spending import goods_taken, sale_price
from simkit.frontiers.kernel.table import (
    Phase,
    Step,
    Table,
    colony_of,
    mover,
    player_at,
    power_at,
    power_in,
)

from ...expert.kernel.layers import CARD_ROWS, Stream, bits, flag, number, one_of, put
from ..kernel.prospects import extra_points, least_price, military_lacking
from .table_inputs import Standings

# Where each group of rows begins, after one row for each move and one for a world in hand.
_TILE = Move.PASS + 2
_GOOD = _TILE + 30
_POWER = _GOOD + 12
_ACTION = _POWER + 40
_OTHER = _ACTION + 40


def _price(table: Table, move: int, tile: int) -> int:
    player = mover(table)
    if move == Move.DEVELOP:
        return development_price(table, player, tile, table.place == 0)
    if move in (Move.HOME, Move.CONQUER, Move.REPLACE) or table.step == Step.SUCCESSOR:
        return 0
    if move == Move.SETTLE:
        return world_price(table, player, tile, player.kind)
    return least_price(table, player, tile)


def describe_tile(stream: Stream, table: Table, move: int, tile: int) -> None:
    """A tile to pick, place or give up. A move past `Move.PASS` stands for a world in hand."""
    player, printed, price = mover(table), face(table.rules, tile), _price(table, move, tile)
    put(stream, move, 1.0)
    put(stream, CARD_ROWS + tile, 1.0)
    stream.row = _TILE
    extra = 0 if move == Move.REPLACE else extra_points(table, player, tile)
    number(stream, printed.vp + extra, 0.25)
    number(stream, extra, 0.25)
    number(stream, max(0, printed.colonists - player.colonists), 0.7)
    flag(stream, price <= player.credits and printed.colonists <= player.colonists)
    if price == NOT_FOR_SALE:
        one_of(
            stream,
            military_lacking(table, player, tile)
            - table.turn.temporary * (table.step == Step.SETTLE),
            0,
            5,
        )
        return
    stream.row += 6
    number(stream, price, 0.25)
    one_of(stream, player.credits - price, -4, 6)
    flag(stream, printed.spaces > 0 and player.spaces + printed.spaces > table.rules.spaces_end)
    flag(stream, printed.spaces == 0 and player.colony_count >= table.rules.colonies_end)


def _describe_good(stream: Stream, table: Table, move: int, tile: int) -> None:
    player, printed = mover(table), face(table.rules, tile)
    kind = printed.kind if move == Move.PRODUCE else colony_of(player, tile).good
    stream.row, takers = _GOOD, 0
    bits(stream, kind, 4, 1.0)
    flag(stream, printed.traits & Trait.WINDFALL != 0)
    number(stream, 0 if printed.unsellable else sale_price(table, player, kind), 0.3)
    for slot in range(player.starts[Timing.CONSUME], player.starts[Timing.CONSUME + 1]):
        takers += power_in(table, player, slot).kinds == kind
    number(stream, takers, 0.7)
    flag(stream, printed.traits & (Trait.EXPLORE_POWER << Timing.PRODUCE) != 0)
    flag(stream, move == Move.SPEND and power_at(table, table.turn.power).effect == Effect.SELL)


def _describe_power(stream: Stream, table: Table, code: int) -> None:
    player, power, conquests = mover(table), power_at(table, code), 0
    stream.row = _POWER
    one_of(stream, power.effect, 0, Effect.PER_GOOD_CONSUMED)
    if power.timing == Timing.CONSUME:
        goods = goods_taken(table, player, power)
        times = goods if power.effect == Effect.CONSUME_UP_TO else 1
        number(stream, goods, 0.5)
        number(stream, times * power.vp, 0.4)
        number(stream, times * power.credits, 0.4)
        number(stream, 6 * times * power.vp // goods, 0.1)
        flag(stream, power.kinds & (power.kinds - 1) == 0)
    elif power.effect == Effect.TEMPORARY_MILITARY:
        for world in player.explored[: player.explored_count]:
            printed = face(table.rules, world)
            if printed.traits & Trait.MILITARY and printed.colonists <= player.colonists:
                lacking = military_lacking(table, player, world) - table.turn.temporary
                conquests = max(conquests, (1 + printed.vp) * (0 < lacking <= power.amount))
        stream.row += 5
        flag(stream, conquests > 0)
        number(stream, conquests, 0.25)


def _describe_gain(
    stream: Stream, standings: Standings, table: Table, seat: int, action: int
) -> None:
    """Two rows: what an action plainly gives a seat."""
    prospect, reach = ref(standings.prospects[seat]), ref(standings.reaches[seat])
    share = 1.0 if seat == table.seat else 1 / (table.rules.players - 1)
    credits, first, second = table.players[seat].credits + (seat == table.seat), 0, 0
    if action == Phase.EXPLORE:
        first, second = max(0, 3 - reach.worlds), 3 * (reach.worlds == 0)
    elif action == Phase.DEVELOP:
        first, second = min(9, credits) // 2, reach.best_large * (credits >= reach.large_price)
    elif action == Phase.SETTLE:
        first = reach.best_with_bonus if seat == table.seat else reach.best
        second = 2 * (first > 0)
    elif action == Phase.PRODUCE:
        first, second = prospect.empty, prospect.produce_credits + prospect.empty_price
    elif action == Phase.CONSUME:
        first, second = prospect.vp, prospect.sale + prospect.credits
    number(stream, first, 0.3 * share)
    number(stream, second, 0.25 * share)


def _describe_action(stream: Stream, table: Table, standings: Standings, action: int) -> None:
    put(stream, _ACTION + action - Phase.EXPLORE, 1.0)
    if action <= Phase.CONSUME:
        for seat in range(table.rules.players):
            stream.row = _ACTION + 8 + 4 * (action - Phase.EXPLORE) + 2 * (seat != table.seat)
            _describe_gain(stream, standings, table, seat, action)


def _describe_goal(stream: Stream, table: Table, goal: int) -> None:
    measure, share = table.rules.goals[goal].measure, 1 / (table.rules.players - 1)
    put(stream, _OTHER + goal, 1.0)
    for seat in range(table.rules.players):
        player, own = player_at(table, seat), seat == table.seat
        count = count_of(table, player, measure, 0)
        stream.row = _OTHER + GOAL_COUNT + 3 * (not own)
        number(stream, count, 0.3 if own else 0.3 * share)
        number(stream, goal_points(table, player, goal, 0), 0.25 if own else 0.25 * share)
        number(stream, points_at(table, goal, count + 1), 0.25 if own else 0.25 * share)


def _describe_kind(stream: Stream, table: Table, kind: int) -> None:
    player, wild, count = mover(table), table.rules.wild, 0
    for slot in range(player.starts[Timing.OTHER]):
        power = power_in(table, player, slot)
        named = power.tiles.kinds and fits(power.tiles, wild, table.rules.tiles[wild].traits | kind)
        count += power.kinds == kind or named != 0
    stream.row = _OTHER + GOAL_COUNT + 6
    number(stream, trade_price(kind), 0.3)
    number(stream, count, 0.7)


def names_a_tile(table: Table, move: int) -> bool:
    """Whether an option is about the tile itself, and not about its good."""
    return move <= Move.REPLACE and table.step != Step.STOCKPILE


def describe_option(
    stream: Stream, table: Table, standings: Standings, move: int, argument: int
) -> None:
    """Any option."""
    if names_a_tile(table, move):
        describe_tile(stream, table, move, argument)
        return
    put(stream, move, 1.0)
    if move <= Move.SPEND:
        _describe_good(stream, table, move, argument)
    elif move == Move.USE:
        _describe_power(stream, table, argument)
    elif move == Move.ACTION:
        _describe_action(stream, table, standings, argument)
    elif move == Move.KIND:
        _describe_kind(stream, table, argument)
    elif move == Move.TAX:
        stream.row = _OTHER + GOAL_COUNT + 8
        number(stream, argument, 0.4)
        one_of(stream, mover(table).stocked_credits + argument, 0, 12)
    elif move <= Move.REVEAL:
        _describe_goal(stream, table, argument)
