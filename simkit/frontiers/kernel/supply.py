"""Moving worlds, goods, colonists and chips between the supply and the empires."""

from simkit.core.compiling.native import Key, ref
from simkit.core.kernel.keys import Purpose, derive
from simkit.frontiers.kernel.journal import MAX_DRAWS, see
from simkit.frontiers.kernel.ledger import Verb, because, enter
from simkit.frontiers.kernel.rules import NO_TILE, Trait, face, kind_of
from simkit.frontiers.kernel.table import MAX_EXPLORED, Colony, Ending, Player, Table, Zone


def gain_chips(table: Table, player: Player, count: int) -> None:
    """The pool may run out, which ends the game but costs nobody a chip."""
    player.chips += count
    enter(table, Verb.GAINED, player.seat, NO_TILE, count)
    table.chip_pool -= count
    if table.chip_pool <= 0:
        table.ending |= Ending.CHIPS


def gain_colonists(table: Table, player: Player, count: int) -> None:
    """As many as are left."""
    count = min(count, table.colonist_pool)
    player.colonists += count
    enter(table, Verb.GAINED_COLONISTS, player.seat, NO_TILE, count)
    table.colonist_pool -= count


def put_good(table: Table, player: Player, colony: Colony) -> bool:
    """Whether the supply had one of its kind."""
    kind = kind_of(table.rules, colony.tile, player.kind)
    if table.goods[kind] == 0:
        return False
    table.goods[kind] -= 1
    colony.good = kind
    enter(table, Verb.PRODUCED, player.seat, colony.tile, 1)
    return True


def remove_good(table: Table, colony: Colony) -> None:
    """Back to the supply, if it has one."""
    if colony.good:
        table.goods[colony.good] += 1
    colony.good = 0


def move_world(table: Table, world: int, zone: int, holders: int) -> None:
    """The caller keeps the empire's own lists."""
    table.zones[world], table.holders[world] = zone, holders


def note_kept(table: Table, player: Player, tile: int, placed: bool) -> None:
    """For the log."""
    journal = table.journal
    if journal is not None:
        sighting = see(journal, player.seat, tile, table.round)
        sighting.kept = True
        if placed and not sighting.placed:
            sighting.placed, sighting.round_placed = True, table.round


def _note_drawn(table: Table, player: Player, world: int) -> None:
    journal = table.journal
    if journal is not None:
        sighting = see(journal, player.seat, world, table.round)
        if sighting.times_drawn < MAX_DRAWS:
            sighting.rounds_drawn[sighting.times_drawn] = table.round
            sighting.times_drawn += 1


def _draw_key(table: Table) -> Key:
    action = derive(derive(table.key, Purpose.SHUFFLE), table.round * 16 + table.phase)
    return derive(action, table.draws)


def draw_world(table: Table, player: Player) -> int:
    """Take one from the bag to the center, for a seat. `NO_TILE` if the bag is empty."""
    key, drawn, lowest = _draw_key(table), NO_TILE, derive(0, 0)
    table.draws += 1
    for world in range(1, table.rules.world_count + 1):
        if table.zones[world] == Zone.BAG:
            rank = derive(key, table.rules.tiles[world].identity)
            if drawn == NO_TILE or rank < lowest:
                drawn, lowest = world, rank
    if drawn != NO_TILE:
        move_world(table, drawn, Zone.CENTER, 0)
        _note_drawn(table, player, drawn)
    return drawn


def add_explored(table: Table, player: Player, world: int) -> None:
    """The caller checks that there is room."""
    player.explored[player.explored_count] = world
    player.explored_count += 1
    move_world(table, world, Zone.EXPLORED, 1 << player.seat)
    note_kept(table, player, world, False)


def remove_explored(player: Player, world: int) -> None:
    """The others keep their order."""
    kept = 0
    for index in range(player.explored_count):
        if player.explored[index] != world:
            player.explored[kept] = player.explored[index]
            kept += 1
    player.explored_count = kept


def draw_explored(table: Table, player: Player, count: int) -> None:
    """Straight from the bag. Room is kept for the seat's picks from the center."""
    for _ in range(min(count, MAX_EXPLORED - 2 - player.explored_count)):
        world = draw_world(table, player)
        if world != NO_TILE:
            add_explored(table, player, world)
            enter(table, Verb.DREW, player.seat, world, 1)


def found_colony(table: Table, player: Player, colony: Colony, world: int) -> None:
    """Put a world in a colony's place, with its colonists and any windfall good."""
    printed = face(table.rules, world)
    colony.tile, colony.good, colony.fresh = world, 0, True
    player.colonists -= printed.colonists
    player.changed = True
    move_world(table, world, Zone.COLONY, 1 << player.seat)
    note_kept(table, player, world, True)
    enter(table, Verb.ACQUIRED if printed.is_home else Verb.PLACED, player.seat, world, 1)
    enter(table, Verb.HOUSED, player.seat, world, printed.colonists)
    because(table, world)
    if printed.traits & Trait.WINDFALL:
        put_good(table, player, colony)


def add_colony(table: Table, player: Player, world: int) -> None:
    """The caller checks that there is room."""
    player.colony_count += 1
    found_colony(table, player, ref(player.colonies[player.colony_count - 1]), world)
