"""What to expect of the solitaire robot."""

from simkit.core.compiling.native import ref
from simkit.rftg.kernel.robot_dice import read_face, space_of
from simkit.rftg.kernel.rules import DIE_FACES, Face, MatRow
from simkit.rftg.kernel.table import Phase, Player, Table, tile_of

TENTHS = 10
"""Gains are in tenths of a point, as are the next three."""
PLACED_CARD = 22
CREDIT = 12
ECONOMY = 30


def _faces(table: Table, die: int, spaces: int, face: int) -> int:
    """How many of a die's faces are this one, or land on these spaces."""
    count = 0
    for index in range(DIE_FACES):
        side = table.dice[die] or table.rules.robot.dice[die * DIE_FACES + index]
        count += side == face or space_of(read_face(table, side)) & spaces != 0
    return count


def uncalled_chance(table: Table, spaces: int) -> int:
    """The percentage chance that neither die shows one of some actions."""
    first, second = _faces(table, 0, spaces, -1), _faces(table, 1, spaces, -1)
    return 100 * (DIE_FACES - first) * (DIE_FACES - second) // (DIE_FACES * DIE_FACES)


def _gain_by(table: Table, robot: Player, row: MatRow, phase: int, acts: bool) -> int:
    tile = tile_of(table, robot)
    if phase == Phase.EXPLORE:
        return 2 * row.explore_draw + CREDIT * row.explore_credit
    if phase == Phase.CONSUME:
        return TENTHS * robot.economy * tile.consume_response_vp + 2 * CREDIT * acts
    if phase == Phase.PRODUCE:
        return ECONOMY * row.produce_economy + CREDIT * row.produce_credit
    if phase == Phase.SETTLE:
        return (robot.credit >= row.settle_cost) * (PLACED_CARD - CREDIT * row.settle_cost)
    if robot.counters < tile.counters and robot.credit >= row.counter_cost:
        return TENTHS * tile.counter_vp - CREDIT * row.counter_cost
    return (robot.credit >= row.develop_cost) * (PLACED_CARD - CREDIT * row.develop_cost)


def gain_from(table: Table, robot: Player, phase: int) -> int:
    """When the player calls a phase: the robot's response, or its action if a die matches."""
    tile = tile_of(table, robot)
    matches = _faces(table, 0, 0, Face.MATCH) + _faces(table, 1, 0, Face.MATCH)
    action = _gain_by(table, robot, ref(tile.rows[0]), phase, True)
    response = _gain_by(table, robot, ref(tile.rows[1]), phase, False)
    return (matches * action + (2 * DIE_FACES - matches) * response) // (2 * DIE_FACES)
