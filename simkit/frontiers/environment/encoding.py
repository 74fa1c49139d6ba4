"""What one seat may know, as the observation array. It is handed the true state.

Users' trained agents depend on every number: see `VERSION` in `simkit/frontiers/encoding.py`.
"""

from enum import IntEnum, auto

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import ref
from simkit.core.kernel.bits import count_bits
from simkit.core.kernel.encoding import (
    Writer,
    add_at,
    add_bits,
    add_card,
    add_number,
    allow,
    set_card,
    wipe_array,
)
from simkit.frontiers.kernel.rules import GOAL_COUNT
from simkit.frontiers.kernel.scoring import goals_known, score_of, stocked_goods
from simkit.frontiers.kernel.table import (
    Phase,
    Player,
    Step,
    Table,
    Zone,
    disk_count,
    player_at,
    power_at,
)

KINDS = 4


class Block(IntEnum):
    """The parts of the array. From `SCORE` on, each has a row for each seat."""

    ROUND = 0
    PHASE = auto()
    CHIP_POOL = auto()
    COLONIST_POOL = auto()
    PRODUCE_CREDITS = auto()
    GOODS_SUPPLY = auto()
    GOALS = auto()
    OWN_GOAL = auto()
    GOAL_STACK = auto()
    DECISION = auto()
    TURN = auto()
    POWER_IN_USE = auto()
    SUBJECT = auto()
    CENTER = auto()
    BAG = auto()
    DEVELOPMENTS = auto()
    SCORE = auto()
    CHIPS = auto()
    CREDITS = auto()
    COLONISTS = auto()
    MILITARY = auto()
    COLONY_COUNT = auto()
    SPACES = auto()
    GOODS_BY_KIND = auto()
    STOCKPILE = auto()
    TRACK = auto()
    ACTIONS = auto()
    GOAL_FACE_DOWN = auto()
    TABLEAU = auto()
    GOODS = auto()
    EXPLORED = auto()


def _write_table(table: Table, writer: Writer) -> None:
    add_number(writer, Block.ROUND, table.round)
    add_at(writer, Block.PHASE, table.phase, 1)
    add_number(writer, Block.CHIP_POOL, max(0, table.chip_pool))
    add_number(writer, Block.COLONIST_POOL, table.colonist_pool)
    add_number(writer, Block.PRODUCE_CREDITS, table.produce_credits)
    for kind in range(KINDS):
        add_at(writer, Block.GOODS_SUPPLY, kind, table.goods[1 << kind])
    for tile in range(1, table.rules.card_count + 1):
        set_card(writer, Block.CENTER, tile, table.zones[tile] == Zone.CENTER)
        set_card(writer, Block.BAG, tile, table.zones[tile] == Zone.BAG)
        set_card(writer, Block.DEVELOPMENTS, tile, table.stock[tile])


def _write_goals(table: Table, seat: int, writer: Writer) -> None:
    goals = table.goals
    face_up = goals.in_play - goals.face_down
    for place in range(goals_known(table, seat)):
        add_at(writer, Block.GOALS if place < face_up else Block.OWN_GOAL, goals.order[place], 1)
    for place in range(goals.in_play, GOAL_COUNT):
        if count_bits(goals.could_be[seat * GOAL_COUNT + place]) == 1:
            add_at(writer, Block.GOAL_STACK, goals.order[place], 1 + place - goals.in_play)


def _write_decision(table: Table, writer: Writer) -> None:
    step, turn = table.step, table.turn
    add_at(writer, Block.DECISION, writer.layout.kinds[step], 1)
    if step in (Step.SETTLE, Step.REPLACE, Step.SUCCESSOR):
        add_at(writer, Block.TURN, 0, turn.settles_left)
        add_at(writer, Block.TURN, 1, turn.temporary)
    add_at(writer, Block.TURN, 2, turn.goods_left if step == Step.SPEND else 0)
    add_at(writer, Block.TURN, 3, turn.sale if step == Step.TAX else 0)
    if step in (Step.SPEND, Step.REPLACE, Step.SUCCESSOR, Step.WINDFALL):
        add_card(writer, Block.POWER_IN_USE, power_at(table, turn.power).tile, 1)
    if step == Step.SUCCESSOR:
        add_card(writer, Block.SUBJECT, turn.old, 1)
    for option in table.options[: table.option_count]:
        allow(writer, option)


def _write_counts(table: Table, player: Player, viewer: int, writer: Writer) -> None:
    goals = table.goals
    add_number(writer, Block.SCORE, score_of(table, player, goals_known(table, viewer)))
    add_number(writer, Block.CHIPS, player.chips)
    add_number(writer, Block.CREDITS, player.credits)
    add_number(writer, Block.COLONISTS, player.colonists)
    add_number(writer, Block.MILITARY, player.military)
    add_number(writer, Block.COLONY_COUNT, player.colony_count)
    add_number(writer, Block.SPACES, player.spaces)
    add_at(writer, Block.STOCKPILE, 0, stocked_goods(player))
    add_at(writer, Block.STOCKPILE, 1, player.stocked_worlds)
    add_at(writer, Block.STOCKPILE, 2, player.stocked_credits)
    for disk in range(disk_count(table.rules)):
        add_at(writer, Block.TRACK, disk, table.track[disk] == player.seat)
    add_bits(writer, Block.ACTIONS, player.actions >> Phase.EXPLORE)
    if goals.face_down and goals.keepers[goals.in_play - 1] == player.seat:
        add_number(writer, Block.GOAL_FACE_DOWN, 1)


def _write_tiles(player: Player, writer: Writer) -> None:
    for index in range(player.colony_count):
        colony = ref(player.colonies[index])
        add_card(writer, Block.TABLEAU, colony.tile, 1)
        add_card(writer, Block.GOODS, colony.tile, colony.good != 0)
        add_bits(writer, Block.GOODS_BY_KIND, colony.good)
    for tile in player.developments[: player.development_count]:
        add_card(writer, Block.TABLEAU, tile, 1)
    for tile in player.explored[: player.explored_count]:
        add_card(writer, Block.EXPLORED, tile, 1)


@exported
def write_view(table: Table, seat: int, writer: Writer) -> None:
    """For any seat. Only the one to move is shown the decision, and has legal actions."""
    writer.row = 0
    wipe_array(writer)
    _write_table(table, writer)
    _write_goals(table, seat, writer)
    if seat == table.seat and table.option_count > 0:
        _write_decision(table, writer)
    for row in range(table.rules.players):
        player = player_at(table, (seat + row) % table.rules.players)
        writer.row = row
        _write_counts(table, player, seat, writer)
        _write_tiles(player, writer)
