"""Where a seat's points come from, and what each of a person's options comes to."""

from collections import Counter

from simkit.core.base.views import CHIPS
from simkit.frontiers.kernel.develop import development_price
from simkit.frontiers.kernel.options import Move, argument_of, move_of
from simkit.frontiers.kernel.rules import Timing
from simkit.frontiers.kernel.scoring import best_kind, goal_points, term_points
from simkit.frontiers.kernel.settle import COLONISTS_GAINED, world_price
from simkit.frontiers.kernel.spending import sale_price
from simkit.frontiers.kernel.table import Step, Table, colony_of, power_in, tile_at, tile_count
from simkit.frontiers.ruleset import Ruleset


def points_of(ruleset: Ruleset, table: Table, seat: int) -> Counter[str]:
    """See `BaseView._points`. A goal that is face down is left out."""
    player, points, names = table.players[seat], Counter[str](), ruleset.catalog.names
    known = table.goals.in_play - table.goals.face_down
    kind = best_kind(table, player, known)
    for tile in (tile_at(player, index) for index in range(tile_count(player))):
        points[names[tile]] += table.rules.tiles[tile].vp
    for slot in range(player.starts[Timing.BONUS], player.starts[Timing.BONUS + 1]):
        term = power_in(table, player, slot)
        points[f"{names[term.tile]} bonus"] += term_points(table, player, term, kind)
    for goal in table.goals.order[:known]:
        points[f"{ruleset.goals[goal].name} goal"] += goal_points(table, player, goal, kind)
    points[CHIPS] = player.chips
    return points


def _payment(credits: int) -> str:
    return f"pay ${credits}" if credits else "free"


def remark_on(table: Table, code: int) -> str:
    """See `Observation._remarks`."""
    player, move, tile = table.players[table.seat], move_of(code), argument_of(code)
    if move == Move.DEVELOP:
        return _payment(development_price(table, player, tile, table.place == 0))
    if move == Move.SETTLE:
        replacing = table.step == Step.SUCCESSOR
        return _payment(0 if replacing else world_price(table, player, tile, player.kind))
    if move == Move.SELL:
        return f"gain ${sale_price(table, player, colony_of(player, tile).good)}"
    return {Move.CONQUER: "free", Move.COLONISTS: f"gain {COLONISTS_GAINED}"}.get(Move(move), "")
