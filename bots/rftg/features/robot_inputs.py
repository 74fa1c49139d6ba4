"""The solitaire robot as inputs. They take the rows of a rival's goods and goals."""

from simkit.core.compiling.native import ref
from simkit.rftg.kernel.parts import Trait
from simkit.rftg.kernel.robot_mat import count_placed, settle_draws, will_replace_start_world
from simkit.rftg.kernel.rules import Face
from simkit.rftg.kernel.table import Player, Table, tile_of

from ...expert.kernel.layers import Stream, flag, number, one_of


def describe_robot(stream: Stream, table: Table, robot: Player) -> None:
    """Its tracks and its counters, and what its mat would do now: 44 rows."""
    tile = tile_of(table, robot)
    left = tile.counters - robot.counters
    one_of(stream, robot.face, Face.EXPLORE, Face.PRODUCE)
    one_of(stream, robot.credit, 0, 4)
    one_of(stream, robot.economy, 0, 5)
    number(stream, robot.economy, 0.4)
    number(stream, left, 0.5)
    number(stream, tile.counter_vp - 6, 0.3)
    number(stream, left * tile.counter_vp, 0.08)
    flag(stream, will_replace_start_world(table, robot))
    flag(stream, count_placed(table, robot, tile.double_prestige_with) > 0)
    flag(stream, robot.economy > 0 and robot.economy * tile.double_vp >= table.chip_pool)
    flag(stream, robot.economy > 0 and robot.economy * tile.consume_response_vp >= table.chip_pool)
    flag(stream, tile.after_trade != Face.NONE)
    for index in range(2):
        row = ref(tile.rows[index])
        buys_counter, settles = (
            left > 0 and robot.credit >= row.counter_cost,
            robot.credit >= row.settle_cost,
        )
        develops = not buys_counter and robot.credit >= row.develop_cost
        number(stream, buys_counter * tile.counter_vp, 0.15)
        flag(stream, develops)
        number(stream, develops * min(6, robot.hand.size + row.develop_draw), 0.25)
        flag(stream, settles)
        number(stream, settles * min(8, robot.hand.size + settle_draws(table, robot, row)), 0.2)
        flag(stream, row.settles.need & Trait.MILITARY != 0)
        number(stream, row.explore_draw, 0.4)
        number(stream, row.produce_credit, 1.0)
        number(stream, row.settle_cost, 1.0)
