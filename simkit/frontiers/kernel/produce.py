"""The Produce action."""

from simkit.core.compiling.native import ref
from simkit.core.kernel.bits import count_bits
from simkit.frontiers.kernel.goals import stockpile_limit
from simkit.frontiers.kernel.ledger import Verb, because, enter
from simkit.frontiers.kernel.options import Move, next_seat, offer
from simkit.frontiers.kernel.powers import is_used, reward, use_up
from simkit.frontiers.kernel.rules import (
    Effect,
    Measure,
    Power,
    Selector,
    Timing,
    Trait,
    fits,
    kind_of,
    traits_of,
)
from simkit.frontiers.kernel.scoring import stocked_goods
from simkit.frontiers.kernel.supply import put_good
from simkit.frontiers.kernel.table import (
    Colony,
    Player,
    Step,
    Table,
    colony_of,
    mover,
    player_at,
    power_at,
    power_in,
)


def _can_fill(table: Table, player: Player, colony: Colony, traits: int) -> bool:
    if colony.good or traits_of(table.rules, colony.tile, player.kind) & traits != traits:
        return False
    return table.goods[kind_of(table.rules, colony.tile, player.kind)] > 0


def produce_on(table: Table, tile: int) -> None:
    """One of the colonies of the seat to move."""
    colony = colony_of(mover(table), tile)
    colony.produced = put_good(table, mover(table), colony)


def ask_shortage(table: Table) -> None:
    """Every empty production colony produces. If a kind runs short, its owner says which."""
    player = mover(table)
    for shift in range(4):
        for index in range(player.colony_count):
            if _can_fill(table, player, ref(player.colonies[index]), Trait.PRODUCTION | 1 << shift):
                offer(table, Move.PRODUCE, player.colonies[index].tile)
        if table.option_count > table.goods[1 << shift]:
            return
        table.option_count = 0
        for index in range(player.colony_count):
            if _can_fill(table, player, ref(player.colonies[index]), Trait.PRODUCTION | 1 << shift):
                because(table, player.colonies[index].tile)
                produce_on(table, player.colonies[index].tile)
    table.step = Step.WINDFALL


def _offer_windfalls(table: Table, player: Player, selector: Selector) -> bool:
    for index in range(player.colony_count):
        colony = ref(player.colonies[index])
        traits = traits_of(table.rules, colony.tile, player.kind)
        if _can_fill(table, player, colony, Trait.WINDFALL) and fits(selector, colony.tile, traits):
            offer(table, Move.PRODUCE, colony.tile)
    return table.option_count > 0


def ask_windfall(table: Table) -> None:
    """Powers come before the selecting seat's bonus, which fits any windfall colony."""
    player = mover(table)
    for slot in range(player.starts[Timing.PRODUCE], player.starts[Timing.PRODUCE + 1]):
        power = power_in(table, player, slot)
        is_left = power.effect == Effect.WINDFALL and not is_used(table, power)
        if is_left and _offer_windfalls(table, player, power.tiles):
            table.turn.power = power.number
            return
    table.turn.power = 0
    anything = Selector()
    if table.place > 0 or table.turn.acted or not _offer_windfalls(table, player, anything):
        next_seat(table, Step.KIND, Step.PRODUCE_REWARDS)


def pick_windfall(table: Table, tile: int) -> None:
    """The step then asks again."""
    if table.turn.power:
        use_up(table, power_at(table, table.turn.power))
    else:
        table.turn.acted = True
    produce_on(table, tile)


def _produced(player: Player, kinds: int) -> int:
    count = 0
    for index in range(player.colony_count):
        colony = ref(player.colonies[index])
        if colony.produced and colony.good & kinds != 0:
            count += 1
    return count


def _times_earned(table: Table, player: Player, power: Power) -> int:
    if power.effect == Effect.AFTER_PRODUCING_HERE:
        return colony_of(player, power.tile).produced
    if power.effect == Effect.PER_GOOD_PRODUCED:
        return _produced(player, power.kinds)
    if power.effect == Effect.PER_KIND_PRODUCED:
        kinds = 0
        for index in range(player.colony_count):
            if player.colonies[index].produced:
                kinds |= player.colonies[index].good
        return count_bits(kinds)
    if power.effect != Effect.MOST_PRODUCED:
        return 0
    most = 0
    for seat in range(table.rules.players):
        if seat != player.seat:
            most = max(most, _produced(player_at(table, seat), power.kinds))
    return _produced(player, power.kinds) > most


def reward_production(table: Table) -> None:
    """The rewards for producing, once every seat has."""
    player = mover(table)
    for slot in range(player.starts[Timing.PRODUCE], player.starts[Timing.PRODUCE + 1]):
        power = power_in(table, player, slot)
        reward(table, player, power, _times_earned(table, player, power))
    next_seat(table, Step.PRODUCE_REWARDS, Step.STOCKPILE)


def ask_stockpile(table: Table) -> None:
    """Any of its goods, new or not."""
    player = mover(table)
    if stocked_goods(player) < stockpile_limit(table, Measure.STOCKPILED_GOODS):
        for index in range(player.colony_count):
            if player.colonies[index].good:
                offer(table, Move.STOCKPILE, player.colonies[index].tile)
    offer(table, Move.PASS, 0)


def pick_stockpile(table: Table, move: int, tile: int) -> None:
    """The step asks again until the seat passes."""
    if move == Move.PASS:
        next_seat(table, Step.STOCKPILE, Step.END_ACTION)
    else:
        colony = colony_of(mover(table), tile)
        mover(table).stocked_goods[colony.good] += 1
        colony.good = 0
        enter(table, Verb.SPENT, table.seat, tile, 1)
