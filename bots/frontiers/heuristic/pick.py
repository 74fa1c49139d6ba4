"""The heuristic's pick: the option that it thinks is worth most."""

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import Address, Key, ref, view
from simkit.core.kernel.bits import has_bit
from simkit.core.kernel.keys import below, derive
from simkit.frontiers.kernel.develop import development_price
from simkit.frontiers.kernel.options import Move, argument_of, move_of
from simkit.frontiers.kernel.rules import Effect, Measure, Power, Timing, Trait, face, trade_price
from simkit.frontiers.kernel.scoring import count_of, goal_points
from simkit.frontiers.kernel.settle import can_succeed, world_price
from simkit.frontiers.kernel.spending import goods_taken, sale_price
from simkit.frontiers.kernel.table import (
    Step,
    Table,
    colony_of,
    mover,
    player_at,
    power_at,
    power_in,
)

from ..kernel.blunders import blunders
from ..kernel.prospects import military_lacking
from .action_choice import Gains, weigh_actions
from .appraisal import (
    Judgement,
    Outlook,
    colonists_worth,
    good_worth,
    look_out,
    promise,
    reward_worth,
    settling_gain,
    tile_worth,
)

WORTHLESS = -1000
FIRST = 100_000
"""Added to a free step that should come before any other option."""


def _replacing_gain(outlook: Outlook, power: Power, old: int) -> int:
    """The best for one colony, or for any if `old` is 0."""
    table, player, best = outlook.table, outlook.player, WORTHLESS
    for index in range(player.colony_count):
        colony = ref(player.colonies[index])
        for world in player.explored[: player.explored_count]:
            if (old == 0 or old == colony.tile) and can_succeed(
                table, player, power, colony, world
            ):
                best = max(
                    best, settling_gain(outlook, world, 0) - tile_worth(outlook, colony.tile)
                )
    return best


def _conquest_gain(outlook: Outlook, military: int) -> int:
    """The best that so much more Military would bring within reach."""
    table, player, best = outlook.table, outlook.player, WORTHLESS
    for world in player.explored[: player.explored_count]:
        printed = face(table.rules, world)
        if printed.traits & Trait.MILITARY and printed.colonists <= player.colonists:
            lacking = military_lacking(table, player, world) - table.turn.temporary
            if 0 < lacking <= military:
                best = max(best, settling_gain(outlook, world, 0) - good_worth(outlook, 2))
    return best


def _power_worth(outlook: Outlook, power: Power) -> int:
    if power.effect == Effect.TEMPORARY_MILITARY:
        return _conquest_gain(outlook, power.amount)
    if power.effect in (Effect.UPGRADE, Effect.REPLACE_THIS):
        gain = _replacing_gain(outlook, power, 0)
        return gain + FIRST if gain > 0 else WORTHLESS
    if power.effect == Effect.SELL:
        return outlook.prospect.sale * outlook.credit
    worth = reward_worth(outlook.judgement.weights, power)
    if power.effect == Effect.CONSUME_UP_TO:
        return worth
    return worth // goods_taken(outlook.table, outlook.player, power)


def _good_option(outlook: Outlook, move: int, tile: int) -> int:
    """A production colony is soon filled again, so its good is the cheaper to lose."""
    table, player, printed = outlook.table, outlook.player, face(outlook.table.rules, tile)
    if move == Move.PRODUCE:
        return trade_price(printed.kind)
    refills = 10 * (printed.traits & Trait.PRODUCTION != 0)
    price = sale_price(table, player, colony_of(player, tile).good)
    if move == Move.STOCKPILE:
        return outlook.judgement.weights.stockpile - good_worth(outlook, price) + refills
    if move == Move.SPEND and power_at(table, table.turn.power).effect != Effect.SELL:
        return refills - 20 * price
    prospect, forgone = outlook.prospect, 0
    if move == Move.SELL and prospect.goods <= prospect.capacity:
        forgone = 100
    return price * outlook.credit + refills - forgone


def _goal_worth(outlook: Outlook, goal: int) -> int:
    table, measure, lead = outlook.table, outlook.table.rules.goals[goal].measure, 0
    for seat in range(table.rules.players):
        player = player_at(table, seat)
        standing = 100 * goal_points(table, player, goal, 0) + 60 * count_of(
            table, player, measure, 0
        )
        if measure >= Measure.STOCKPILED_GOODS:
            standing = 30 * player.colony_count
        lead += standing * (table.rules.players - 1 if seat == table.seat else -1)
    return lead * outlook.judgement.weights.goal // 100


def _kind_worth(outlook: Outlook, kind: int) -> int:
    """By how many of its powers ask for that kind."""
    player, count = outlook.player, 0
    for slot in range(player.starts[Timing.BONUS + 1]):
        power = power_in(outlook.table, player, slot)
        count += power.kinds == kind or power.tiles.kinds & kind != 0
    return 10 * count + trade_price(kind)


def _tile_option(outlook: Outlook, move: int, tile: int) -> int:
    table, player = outlook.table, outlook.player
    if move == Move.HOME:
        return tile_worth(outlook, tile)
    if move == Move.EXPLORE:
        return promise(outlook, tile)
    if move == Move.DEVELOP:
        price = development_price(table, player, tile, table.place == 0)
        return tile_worth(outlook, tile) - price * outlook.credit
    if move == Move.CONQUER or table.step == Step.SUCCESSOR:
        return settling_gain(outlook, tile, 0)
    if move == Move.SETTLE:
        return settling_gain(outlook, tile, world_price(table, player, tile, player.kind))
    if table.step == Step.WORLD_LIMIT:
        return FIRST * (move == Move.STOCKPILE) - promise(outlook, tile)
    if move == Move.REPLACE:
        return _replacing_gain(outlook, power_at(table, table.turn.power), tile)
    return _good_option(outlook, move, tile)


def _worth(outlook: Outlook, move: int, argument: int) -> int:
    if move <= Move.SPEND:
        return _tile_option(outlook, move, argument)
    if move == Move.USE:
        return _power_worth(outlook, power_at(outlook.table, argument))
    if move == Move.KIND:
        return _kind_worth(outlook, argument)
    if move == Move.TAX:
        return argument * (2 * outlook.judgement.weights.stockpile // 3 - outlook.credit)
    if move in (Move.KEEP, Move.REVEAL):
        return _goal_worth(outlook, argument)
    if move == Move.BURY:
        return -_goal_worth(outlook, argument)
    return colonists_worth(outlook, 2) if move == Move.COLONISTS else 0


@exported
def pick_by_worth(state: Address, memory: Address, options: int, key: Key) -> int:
    """Its `PickFunction`. Chance breaks ties."""
    table, best, most = view(Table, state), -1, 0
    outlook = Outlook()
    actions = Gains()
    look_out(outlook, table, mover(table), view(Judgement, memory))
    if table.step == Step.ACTION:
        weigh_actions(outlook, actions)
    barred = blunders(table)
    for index in range(options):
        if has_bit(barred, index):
            continue
        move, argument = move_of(table.options[index]), argument_of(table.options[index])
        worth = actions.of[argument] if move == Move.ACTION else _worth(outlook, move, argument)
        worth = 16 * worth + below(derive(key, table.options[index]), 16)
        if best < 0 or worth > most:
            best, most = index, worth
    return best
