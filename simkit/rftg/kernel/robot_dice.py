"""The solitaire robot's two dice, and the spaces of its mat on which they land.

The mat's spaces are the action cards' bits, which run from left to right.
"""

from simkit.core.compiling.engine import exported
from simkit.core.kernel.keys import Purpose, below, derive
from simkit.rftg.kernel.journal import Event
from simkit.rftg.kernel.rules import DIE_FACES, ROBOT_SEAT, Face
from simkit.rftg.kernel.supply import note
from simkit.rftg.kernel.table import Action, Table, player_at

EXPLORE_SPACES = Action.EXPLORE_5 | Action.EXPLORE_1_1
FIRST_OF_PAIRS = Action.EXPLORE_5 | Action.DEVELOP | Action.SETTLE


def space_of(face: int) -> int:
    """Where a face goes: for Explore, Develop and Settle, the left of two spaces."""
    if Face.EXPLORE <= face <= Face.SETTLE:
        return Action.EXPLORE_5 << 2 * (face - Face.EXPLORE)
    if Face.TRADE <= face <= Face.PRODUCE:
        return Action.CONSUME_TRADE << (face - Face.TRADE)
    return 0


def _matched(markers: int, taken: int) -> int:
    """One match goes below the rightmost marker, or the left of a pair, unless a die is there."""
    left = markers & -markers
    right = markers & ~left
    if right == 0 or (left & FIRST_OF_PAIRS and right == left << 1):
        return right if left & taken else left
    return left if right & taken else right


@exported
def place_dice(first: int, second: int, markers: int) -> int:
    """The robot's actions for two faces, and the spaces of the player's markers."""
    if first == Face.MATCH and second == Face.MATCH:
        return markers
    spaces = space_of(first) | space_of(second)
    if first == second and spaces & FIRST_OF_PAIRS:
        return spaces | spaces << 1
    if first == Face.MATCH or second == Face.MATCH:
        return spaces | _matched(markers, spaces)
    return spaces


def read_face(table: Table, face: int) -> int:
    """A robot face reads as the one on its counter."""
    return table.players[ROBOT_SEAT].face if face == Face.ROBOT else face


def markers_for(table: Table, actions: int) -> int:
    """The spaces of a player's actions. Search has none."""
    markers = actions & ~Action.SEARCH
    one_explore = markers & EXPLORE_SPACES not in (0, EXPLORE_SPACES)
    return (
        markers ^ EXPLORE_SPACES if one_explore and table.rules.robot.explores_swapped else markers
    )


def choose_for_robot(table: Table, waiting: bool) -> None:
    """Roll, once a round. While the player has an action to choose, a match has no place yet."""
    robot = player_at(table, ROBOT_SEAT)
    if table.dice[0] == Face.NONE:
        key = derive(derive(table.key, Purpose.DICE), table.round)
        for die in range(2):
            table.dice[die] = table.rules.robot.dice[
                die * DIE_FACES + below(derive(key, die), DIE_FACES)
            ]
        note(table, Event.ROLLED, ROBOT_SEAT, table.dice[0], table.dice[1])
    markers = 0 if waiting else markers_for(table, table.players[0].actions)
    robot.actions = place_dice(
        read_face(table, table.dice[0]), read_face(table, table.dice[1]), markers
    )
