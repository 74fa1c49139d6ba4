"""The Explore action, and the limit on worlds."""

from simkit.frontiers.kernel.goals import stockpile_limit
from simkit.frontiers.kernel.journal import see
from simkit.frontiers.kernel.ledger import Rule, Verb, enter, enter_from
from simkit.frontiers.kernel.options import Move, go_to, next_seat, offer
from simkit.frontiers.kernel.powers import reward_fitting
from simkit.frontiers.kernel.rules import NO_TILE, Effect, Measure, Timing
from simkit.frontiers.kernel.supply import add_explored, draw_world, move_world, remove_explored
from simkit.frontiers.kernel.table import MAX_EXPLORED, Step, Table, Zone, mover

WORLDS_DRAWN = 7


def fill_center(table: Table) -> None:
    """With as many as the bag has."""
    for _ in range(WORLDS_DRAWN):
        world = draw_world(table, mover(table))
        enter_from(table, Rule.EXPLORE, Verb.SAW, table.seat, world, world != NO_TILE)


def _end_pick(table: Table) -> None:
    """A seat's own draws follow its last pick, while the unpicked worlds are still out."""
    if table.place > 0 or table.step == Step.SECOND_WORLD:
        reward_fitting(table, mover(table), Timing.EXPLORE, Effect.DRAW, NO_TILE)
    if table.step == Step.EXPLORE:
        next_seat(table, Step.KIND, Step.SECOND_WORLD)
        return
    for world in range(1, table.rules.world_count + 1):
        if table.zones[world] == Zone.CENTER:
            move_world(table, world, Zone.BAG, 0)
    go_to(table, Step.WORLD_LIMIT, 0)


def ask_explore(table: Table) -> None:
    """A seat must pick a world if one is left."""
    journal = table.journal
    for world in range(1, table.rules.world_count + 1):
        if table.zones[world] == Zone.CENTER and mover(table).explored_count < MAX_EXPLORED:
            offer(table, Move.EXPLORE, world)
            if journal is not None:
                see(journal, table.seat, world, table.round)
    if table.option_count == 0:
        _end_pick(table)


def pick_explore(table: Table, world: int) -> None:
    """Also the selecting seat's second."""
    add_explored(table, mover(table), world)
    enter(table, Verb.KEPT, table.seat, world, 1)
    _end_pick(table)


def ask_world_limit(table: Table) -> None:
    """Any explored world may go. One of them may go to the stockpile."""
    player = mover(table)
    excess = player.explored_count + player.colony_count - table.rules.world_limit
    if excess <= 0 or player.explored_count == 0:
        next_seat(table, Step.WORLD_LIMIT, Step.END_ACTION)
        return
    room = player.stocked_worlds < stockpile_limit(table, Measure.STOCKPILED_WORLDS)
    for world in player.explored[: player.explored_count]:
        offer(table, Move.RETURN, world)
        if room and not table.turn.acted:
            offer(table, Move.STOCKPILE, world)


def pick_world_limit(table: Table, move: int, world: int) -> None:
    """The step then asks again."""
    player = mover(table)
    remove_explored(player, world)
    enter(table, Verb.DISCARDED if move == Move.RETURN else Verb.STORED, player.seat, world, 1)
    if move == Move.RETURN:
        move_world(table, world, Zone.BAG, 0)
    else:
        move_world(table, world, Zone.STOCKPILE, 1 << player.seat)
        player.stocked_worlds += 1
        table.turn.acted = True
