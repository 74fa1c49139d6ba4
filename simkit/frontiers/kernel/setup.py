"""Setting out the table, and choosing home colonies."""

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import Key, clear, ref, seldom
from simkit.core.kernel.keys import Purpose, below, derive
from simkit.frontiers.kernel.goals import ANY_GOAL
from simkit.frontiers.kernel.journal import see
from simkit.frontiers.kernel.ledger import because, enter_credits
from simkit.frontiers.kernel.options import Move, next_seat, offer
from simkit.frontiers.kernel.powers import fire
from simkit.frontiers.kernel.rules import (
    GOAL_COUNT,
    KIND_SLOTS,
    MAX_PLAYERS,
    Effect,
    Rules,
    face,
    printed_power,
)
from simkit.frontiers.kernel.supply import add_colony, add_explored, gain_colonists
from simkit.frontiers.kernel.table import Step, Table, Zone, disk_count, mover, player_at

STARTING_CREDITS = 3


@exported
def stack_size(rules: Rules, tile: int) -> int:
    """1, 2 or 3 of a development for 2, 3 or 4, or 5 players, if there are so many."""
    return min(rules.tiles[tile].copies, (rules.players + 1) // 2)


def _set_out_developments(table: Table, key: Key) -> None:
    rules = table.rules
    for tile in range(rules.world_count + 1, rules.last_development + 1):
        printed = face(rules, tile)
        side = 1 if rules.first_game else 1 + below(derive(key, printed.pair), 2)
        if printed.reverse == 0 or printed.side == side:
            table.stock[tile] = stack_size(rules, tile)


def _deal_mats(table: Table, key: Key) -> None:
    """A mat's place in the shuffle depends on its own number alone."""
    rules = table.rules
    for index in range(rules.mat_count):
        mat, seat = ref(rules.mats[index]), 0
        for other in range(rules.mat_count):
            seat += derive(key, rules.mats[other].number) < derive(key, mat.number)
        if seat < rules.players:
            player = player_at(table, seat)
            player.offered[0] = mat.homes[0]
            player.offered[1] = 0 if rules.first_game else mat.homes[1]


@seldom
def _fix_home(table: Table, seat: int) -> None:
    """A seat that was dealt its mat takes this seat's in exchange."""
    opening, player = ref(table.rules.openings[seat]), player_at(table, seat)
    for other in range(table.rules.players):
        rival = player_at(table, other)
        if rival.offered[0] == table.rules.mats[opening.mat].homes[0]:
            rival.offered[0], rival.offered[1] = player.offered[0], player.offered[1]
    player.offered[0], player.offered[1] = opening.home, 0


def _shuffle_goals(table: Table, key: Key) -> None:
    goals = table.goals
    for goal in range(GOAL_COUNT):
        place = below(derive(key, goal), goal + 1)
        goals.order[goal] = goals.order[place]
        goals.order[place] = goal
    for index in range(MAX_PLAYERS * GOAL_COUNT):
        goals.could_be[index] = ANY_GOAL


@exported
def set_out(table: Table, rules: Rules, key: Key) -> None:
    """A new game, up to the choice of home colonies. Seat 0 is first on the priority track."""
    clear(table)
    table.rules, table.key = rules, key
    table.chip_pool, table.colonist_pool = rules.chip_pool, rules.colonist_pool
    for kind in range(KIND_SLOTS):
        table.goods[kind] = rules.goods[kind]
    for world in range(1, rules.world_count + 1):
        table.zones[world] = Zone.BAG
    for disk in range(disk_count(rules)):
        table.track[disk] = disk % rules.players
    seats_with_extra_credit = 2 if rules.players >= 4 else 1
    for seat in range(rules.players):
        table.players[seat].seat = table.order[seat] = seat
        table.players[seat].credits = STARTING_CREDITS
        if seat >= rules.players - seats_with_extra_credit:
            table.players[seat].credits += 1
    _set_out_developments(table, derive(derive(key, Purpose.SETUP), 0))
    _deal_mats(table, derive(derive(key, Purpose.SETUP), 1))
    for seat in range(rules.players):
        if rules.openings[seat].home:
            _fix_home(table, seat)
    _shuffle_goals(table, derive(key, Purpose.GOALS))


def ask_home(table: Table) -> None:
    """Either side of the seat's mat."""
    journal = table.journal
    for home in mover(table).offered[:2]:
        if home:
            offer(table, Move.HOME, home)
            if journal is not None:
                see(journal, table.seat, home, 0)


def pick_home(table: Table, home: int) -> None:
    """Its colonist comes from the supply, and any worlds that the scenario gives from the bag."""
    player, printed = mover(table), face(table.rules, home)
    player.home = home
    gain_colonists(table, player, printed.colonists)
    add_colony(table, player, home)
    for index in range(printed.power_count):
        power = printed_power(table.rules, home, index)
        if power.effect == Effect.STARTING_CREDITS:
            because(table, home)
            enter_credits(table, player, max(-player.credits, power.amount))
            player.credits = max(0, player.credits + power.amount)
            fire(table, power)
    opening = ref(table.rules.openings[table.seat])
    for world in opening.explored[: opening.explored_count]:
        if table.zones[world] == Zone.BAG:
            add_explored(table, player, world)
    next_seat(table, Step.HOME, Step.END_ACTION)
