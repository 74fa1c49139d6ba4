"""What must hold at every decision: each tile, colonist, good and chip is accounted for."""

from enum import IntEnum

from simkit.core.compiling.engine import exported
from simkit.core.kernel.bits import count_bits
from simkit.frontiers.kernel.goals import ANY_GOAL
from simkit.frontiers.kernel.rules import GOAL_COUNT, face
from simkit.frontiers.kernel.setup import stack_size
from simkit.frontiers.kernel.table import Phase, Player, Step, Table, Zone, disk_count, player_at


class Fault(IntEnum):
    """What is wrong."""

    NONE = 0
    WORLD_MISPLACED = 1
    DEVELOPMENT_MISCOUNTED = 2
    COLONISTS_MISCOUNTED = 3
    GOODS_MISCOUNTED = 4
    CHIPS_MISCOUNTED = 5
    NEGATIVE_AMOUNT = 6
    TOO_MANY_WORLDS = 7
    DISKS_MISCOUNTED = 8
    GOALS_MISPLACED = 9
    NO_OPTION = 10
    UNKNOWN_STEP = 11


def _count_in(table: Table, zone: int, holders: int) -> int:
    count = 0
    for tile in range(1, table.rules.card_count + 1):
        count += table.zones[tile] == zone and table.holders[tile] == holders
    return count


def _worlds_agree(table: Table, player: Player) -> bool:
    seat = 1 << player.seat
    for world in player.explored[: player.explored_count]:
        if table.zones[world] != Zone.EXPLORED or table.holders[world] != seat:
            return False
    for index in range(player.colony_count):
        tile, good = player.colonies[index].tile, player.colonies[index].good
        if table.zones[tile] != Zone.COLONY or table.holders[tile] != seat:
            return False
        if good & table.rules.tiles[tile].kind != good:
            return False
    return (
        _count_in(table, Zone.EXPLORED, seat) == player.explored_count
        and _count_in(table, Zone.COLONY, seat) == player.colony_count
        and _count_in(table, Zone.STOCKPILE, seat) == player.stocked_worlds
    )


def _worlds_are_placed(table: Table) -> bool:
    for world in range(1, table.rules.world_count + 1):
        zone = table.zones[world]
        if zone == Zone.OUT or count_bits(table.holders[world]) != (zone >= Zone.EXPLORED):
            return False
        if zone == Zone.CENTER and table.phase != Phase.EXPLORE:
            return False
        if zone == Zone.REPLACED and table.phase != Phase.SETTLE:
            return False
    return True


def _developments_add_up(table: Table) -> bool:
    rules, built = table.rules, 0
    for tile in range(rules.world_count + 1, rules.last_development + 1):
        reverse = face(rules, tile).reverse
        count = table.stock[tile] + count_bits(table.holders[tile])
        flipped = reverse != 0 and (table.stock[reverse] > 0 or table.holders[reverse] > 0)
        if count != (0 if flipped else stack_size(rules, tile)):
            return False
        built += count_bits(table.holders[tile])
    for seat in range(rules.players):
        player, spaces = player_at(table, seat), 0
        built -= player.development_count
        for tile in player.developments[: player.development_count]:
            spaces += rules.tiles[tile].spaces * ((table.holders[tile] >> seat) & 1)
        if spaces != player.spaces:
            return False
    return built == 0


def _goods_add_up(table: Table, kind: int) -> bool:
    count = table.goods[kind]
    for seat in range(table.rules.players):
        player = player_at(table, seat)
        count += player.stocked_goods[kind]
        for index in range(player.colony_count):
            count += player.colonies[index].good == kind
    return table.goods[kind] >= 0 and count == table.rules.goods[kind]


def _goals_agree(table: Table) -> bool:
    goals, present = table.goals, 0
    for place in range(GOAL_COUNT):
        present |= 1 << goals.order[place]
        for seat in range(table.rules.players):
            if goals.could_be[seat * GOAL_COUNT + place] & (1 << goals.order[place]) == 0:
                return False
    return present == ANY_GOAL


def _limit_holds(table: Table, player: Player) -> bool:
    """It is applied at the end of Explore and of Settle, seat by seat."""
    if table.step == Step.WORLD_LIMIT:
        for seat in table.order[: table.place]:
            if seat == player.seat:
                return True
    return table.phase not in (Phase.EXPLORE, Phase.SETTLE)


def _fault_in_empire(table: Table, player: Player) -> int:
    if not _worlds_agree(table, player):
        return Fault.WORLD_MISPLACED
    if min(player.credits, player.chips, player.colonists, player.stocked_credits) < 0:
        return Fault.NEGATIVE_AMOUNT
    worlds = player.explored_count + player.colony_count
    if player.explored_count and worlds > table.rules.world_limit and _limit_holds(table, player):
        return Fault.TOO_MANY_WORLDS
    disks = 0
    for seat in table.track[: disk_count(table.rules)]:
        disks += seat == player.seat
    if disks * table.rules.players != disk_count(table.rules):
        return Fault.DISKS_MISCOUNTED
    return Fault.NONE


@exported
def first_fault(table: Table) -> int:
    """`Fault.NONE` if all is well."""
    if table.unknown_step:
        return Fault.UNKNOWN_STEP
    rules, colonists, chips = table.rules, table.colonist_pool, table.chip_pool
    for seat in range(rules.players):
        player = player_at(table, seat)
        fault = _fault_in_empire(table, player)
        if fault:
            return fault
        chips += player.chips
        colonists += player.colonists
        for index in range(player.colony_count):
            colonists += rules.tiles[player.colonies[index].tile].colonists
    if not _worlds_are_placed(table):
        return Fault.WORLD_MISPLACED
    if not _developments_add_up(table):
        return Fault.DEVELOPMENT_MISCOUNTED
    if colonists != rules.colonist_pool or table.colonist_pool < 0:
        return Fault.COLONISTS_MISCOUNTED
    for shift in range(4):
        if not _goods_add_up(table, 1 << shift):
            return Fault.GOODS_MISCOUNTED
    if chips != rules.chip_pool:
        return Fault.CHIPS_MISCOUNTED
    if not _goals_agree(table):
        return Fault.GOALS_MISPLACED
    stuck = table.option_count == 0 and table.phase != Phase.OVER and not table.pause
    return Fault.NO_OPTION if stuck else Fault.NONE
