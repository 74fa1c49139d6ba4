"""Selecting actions: their bonuses, the priority track, and the end of an action or a round."""

from simkit.core.compiling.engine import exported
from simkit.core.kernel.ledger import FIRST_ACTION
from simkit.frontiers.kernel.explore import fill_center
from simkit.frontiers.kernel.goals import draw_goals, turn_face_up
from simkit.frontiers.kernel.journal import standing_of
from simkit.frontiers.kernel.ledger import Verb, enter_credits, enter_from
from simkit.frontiers.kernel.options import Move, go_to, offer
from simkit.frontiers.kernel.powers import (
    gain_at_once,
    general_military,
    refresh_powers,
    tells_kinds_apart,
)
from simkit.frontiers.kernel.rules import NO_TILE, Trait
from simkit.frontiers.kernel.scoring import score_of
from simkit.frontiers.kernel.settle import settlements_allowed
from simkit.frontiers.kernel.supply import gain_chips, gain_colonists, move_world
from simkit.frontiers.kernel.table import (
    Ending,
    Phase,
    Player,
    Step,
    Table,
    Zone,
    colony_of,
    disk_count,
    goods_held,
    holds,
    mover,
    player_at,
    power_in,
    tile_count,
    timing_of,
)

RETREAT_CREDITS = 2
FEWEST_COLONISTS = 5
"""The game ends if a Settle action leaves fewer."""


def ask_action(table: Table) -> None:
    """Any tile that nobody has selected in this round."""
    absent = Phase.RETREAT if table.rules.has_goals else Phase.CHART
    table.seat = table.track[table.disk]
    for action in range(Phase.EXPLORE, Phase.OVER):
        if action != absent and table.selected & (1 << action) == 0:
            offer(table, Move.ACTION, action)


@exported
def order_seats(table: Table) -> None:
    """From the selecting disk, round the track. A seat with two disks acts once."""
    disks, count, listed = disk_count(table.rules), 0, 0
    for index in range(disks):
        seat = table.track[(table.disk + index) % disks]
        if listed & (1 << seat) == 0:
            table.order[count] = seat
            count += 1
            listed |= 1 << seat


def pick_action(table: Table, action: int) -> None:
    """A goal may be turned up before it begins."""
    table.phase, table.step, table.selector = action, Step.REVEAL, table.seat
    table.selected |= 1 << action
    mover(table).actions |= 1 << action
    enter_from(table, FIRST_ACTION + action - Phase.EXPLORE, Verb.CHOSE, table.seat, NO_TILE, 1)
    order_seats(table)


def _move_disk(table: Table, to: int) -> None:
    for disk in range(table.disk, to, -1):
        table.track[disk] = table.track[disk - 1]
    table.track[to] = table.selector


def begin_action(table: Table) -> None:
    """The selecting seat takes the bonus that comes first."""
    phase = table.phase
    go_to(table, Step.KIND if phase <= Phase.CONSUME else Step.END_ACTION, 0)
    player = mover(table)
    if phase == Phase.EXPLORE:
        fill_center(table)
    elif phase == Phase.SETTLE:
        gain_colonists(table, player, 1)
    elif phase == Phase.PRODUCE:
        player.credits += table.produce_credits
        enter_credits(table, player, table.produce_credits)
        table.produce_credits = 0
    elif phase == Phase.CONSUME:
        gain_chips(table, player, 1)
    elif phase == Phase.ENVOYS:
        gain_chips(table, player, 1)
        _move_disk(table, 0)
    elif phase == Phase.RETREAT:
        player.credits += RETREAT_CREDITS
        enter_credits(table, player, RETREAT_CREDITS)
    elif phase == Phase.CHART:
        player.credits += 1
        enter_credits(table, player, 1)
        _move_disk(table, max(0, table.disk - 1))
        draw_goals(table)


def _kind_matters(table: Table, player: Player) -> bool:
    wild, phase = table.rules.wild, table.phase
    if not holds(table, player, wild) or table.zones[wild] == Zone.STOCKPILE:
        return False
    counts = tells_kinds_apart(table, player, timing_of(phase))
    if table.zones[wild] == Zone.EXPLORED:
        windfall = table.rules.tiles[wild].traits & Trait.WINDFALL != 0
        return phase == Phase.SETTLE and (counts or windfall)
    return counts or (phase == Phase.PRODUCE and colony_of(player, wild).good == 0)


def ask_kind(table: Table) -> None:
    """The owner of the world of any kind sets it for this action, if that could matter."""
    if _kind_matters(table, mover(table)):
        for shift in range(4):
            offer(table, Move.KIND, 1 << shift)
    else:
        offer(table, Move.KIND, 1)


def pick_kind(table: Table, kind: int) -> None:
    """Then the seat's turn begins."""
    player, phase = mover(table), table.phase
    player.kind = kind
    gain_at_once(table, player, timing_of(phase))
    if phase == Phase.EXPLORE:
        table.step = Step.EXPLORE
    elif phase == Phase.DEVELOP:
        table.step = Step.DEVELOP
    elif phase == Phase.SETTLE:
        player.military = general_military(table, player, kind)
        table.turn.settles_left = settlements_allowed(table, player)
        table.step = Step.SETTLE
    else:
        table.step = Step.SHORTAGE if phase == Phase.PRODUCE else Step.TRADE


def _clear_action(table: Table, player: Player) -> None:
    player.kind = player.new_development = 0
    for index in range(player.colony_count):
        player.colonies[index].fresh = player.colonies[index].produced = False
    if player.changed:
        player.changed = False
        refresh_powers(table, player)
    player.military = general_military(table, player, 0)


@exported
def note_full_mats(table: Table) -> None:
    """The two endings that one empire brings about."""
    for seat in range(table.rules.players):
        if table.players[seat].spaces > table.rules.spaces_end:
            table.ending |= Ending.DEVELOPMENTS
        if table.players[seat].colony_count > table.rules.colonies_end:
            table.ending |= Ending.COLONIES


def end_action(table: Table) -> None:
    """Also the end of set-up. A replaced home colony is printed on its mat, so it leaves play."""
    if table.phase == Phase.SETTLE:
        for tile in range(1, table.rules.card_count + 1):
            if table.zones[tile] == Zone.REPLACED:
                move_world(
                    table, tile, Zone.OUT if table.rules.tiles[tile].is_home else Zone.BAG, 0
                )
        if table.colonist_pool < FEWEST_COLONISTS:
            table.ending |= Ending.COLONISTS
    if table.phase != Phase.SETUP:
        table.disk += 1
    table.phase, table.step, table.draws = Phase.SELECT, Step.NEXT_DISK, 0
    for seat in range(table.rules.players):
        _clear_action(table, player_at(table, seat))
    note_full_mats(table)


def _note_standings(table: Table) -> None:
    journal = table.journal
    if journal is not None and journal.by_round:
        for seat in range(table.rules.players):
            player, standing = player_at(table, seat), standing_of(journal, table.round, seat)
            standing.score = score_of(table, player, table.goals.in_play)
            standing.actions, standing.priority = player.actions, player.priority
            standing.credits, standing.colonists = player.credits, player.colonists
            standing.explored, standing.tiles = player.explored_count, tile_count(player)
            standing.goods, standing.military = goods_held(player), player.military


def _begin_round(table: Table) -> None:
    if table.round > 0 and table.selected & (1 << Phase.PRODUCE) == 0:
        table.produce_credits += 1
    table.round += 1
    table.selected = table.disk = 0
    for disk in range(disk_count(table.rules) - 1, -1, -1):
        player = player_at(table, table.track[disk])
        player.actions, player.picks, player.priority = 0, 0, disk + 1


def _gave_colonists(table: Table, phase: int) -> bool:
    """Whether a power may have done so in an action of this round."""
    timing = timing_of(phase)
    if table.selected & (1 << phase):
        for seat in range(table.rules.players):
            player = player_at(table, seat)
            for slot in range(player.starts[timing], player.starts[timing + 1]):
                if power_in(table, player, slot).colonists > 0:
                    return True
    return False


def _settle_left_too_few(table: Table) -> bool:
    """For a loaded position, whose Settle action was never ended here.

    It left the pool as it is now, unless another action has taken colonists.
    """
    if table.colonist_pool >= FEWEST_COLONISTS or table.selected & (1 << Phase.SETTLE) == 0:
        return False
    for phase in range(Phase.EXPLORE, Phase.CONSUME + 1):
        if phase != Phase.SETTLE and _gave_colonists(table, phase):
            return False
    return True


def next_disk(table: Table) -> None:
    """The next selection; or the round ends, and perhaps the game."""
    table.step = Step.ACTION
    if _settle_left_too_few(table):
        table.ending |= Ending.COLONISTS
    if table.round > 0:
        if table.disk < disk_count(table.rules):
            return
        _note_standings(table)
        if table.ending == 0 and table.round >= table.rules.round_limit:
            table.ending = Ending.ROUND_LIMIT
        if table.ending:
            turn_face_up(table.goals)
            table.phase = Phase.OVER
            return
    _begin_round(table)
