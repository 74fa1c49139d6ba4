"""The empires and the table, as the net's inputs."""

from typing import Annotated

from simkit.core.compiling.native import Record, Wide, ref
from simkit.frontiers.kernel.develop import development_price, is_on_offer
from simkit.frontiers.kernel.goals import stockpile_limit
from simkit.frontiers.kernel.rules import GOAL_COUNT, MAX_PLAYERS, Measure, Trait, face
from simkit.frontiers.kernel.scoring import count_of, goal_points, goals_known, score_of
from simkit.frontiers.kernel.settle import NOT_FOR_SALE
from simkit.frontiers.kernel.table import (
    Phase,
    Player,
    Step,
    Table,
    disk_count,
    player_at,
    tile_at,
    tile_count,
)

from ...expert.kernel.layers import CARD_ROWS, Stream, begin_block, bits, flag, number, one_of, put
from ..kernel.prospects import Prospect, extra_points, foresee, least_price, military_lacking
from .blocks import TABLE


class Reach(Record):
    """What an empire could place, and the points of the best."""

    worlds: int  # explored, and within its Military or for sale
    nearly: int  # that need 1 or 2 more Military
    ready: int  # that it could settle now
    best: int
    best_with_bonus: int  # given one more colonist
    best_in_time: int  # given credits and colonists
    best_large: int  # of the large developments left
    large_price: int


class Standings(Record):
    """What several groups of inputs share."""

    goals: int  # those that the mover can see
    scores: Annotated[list[Wide], MAX_PLAYERS]
    prospects: Annotated[list[Prospect], MAX_PLAYERS]
    reaches: Annotated[list[Reach], MAX_PLAYERS]


def _measure_reach(table: Table, player: Player, reach: Reach) -> None:
    for world in player.explored[: player.explored_count]:
        printed, price = face(table.rules, world), least_price(table, player, world)
        if price == NOT_FOR_SALE:
            reach.nearly += military_lacking(table, player, world) <= 2
            continue
        points = 1 + max(0, printed.vp + extra_points(table, player, world))
        reach.worlds += 1
        reach.best_in_time = max(reach.best_in_time, points)
        if price <= player.credits and printed.colonists <= player.colonists + 1:
            reach.best_with_bonus = max(reach.best_with_bonus, points)
            if printed.colonists <= player.colonists:
                reach.ready += 1
                reach.best = max(reach.best, points)
    if player.seat != table.seat and player.credits < 6:
        return
    for tile in range(table.rules.world_count + 1, table.rules.last_development + 1):
        if table.rules.tiles[tile].traits & Trait.LARGE and is_on_offer(table, player, tile):
            points = table.rules.tiles[tile].vp + extra_points(table, player, tile)
            if points > reach.best_large:
                reach.best_large = points
                reach.large_price = development_price(table, player, tile, False)


def read_standings(table: Table, standings: Standings) -> None:
    """Fill in a fresh record."""
    standings.goals = goals_known(table, table.seat)
    for seat in range(table.rules.players):
        player = player_at(table, seat)
        standings.scores[seat] = max(-999, min(999, score_of(table, player, standings.goals)))
        foresee(table, player, ref(standings.prospects[seat]))
        _measure_reach(table, player, ref(standings.reaches[seat]))


def _describe_means(stream: Stream, player: Player, prospect: Prospect, reach: Reach) -> None:
    number(stream, player.credits, 0.15)
    one_of(stream, player.credits, 0, 12)
    number(stream, player.colonists, 0.3)
    one_of(stream, player.colonists, 0, 5)
    number(stream, player.military, 0.25)
    number(stream, prospect.production, 0.4)
    number(stream, prospect.empty, 0.5)
    number(stream, prospect.empty_price, 0.2)
    number(stream, prospect.windfall_price, 0.4)
    number(stream, prospect.produce_credits, 0.4)
    number(stream, prospect.goods, 0.4)
    number(stream, prospect.sale, 0.3)
    number(stream, prospect.capacity, 0.3)
    number(stream, prospect.consumed, 0.4)
    number(stream, prospect.vp, 0.3)
    number(stream, prospect.credits, 0.4)
    number(stream, player.explored_count, 0.3)
    one_of(stream, reach.worlds, 0, 3)
    number(stream, reach.nearly, 0.5)
    flag(stream, reach.ready > 0)
    number(stream, reach.best, 0.25)
    number(stream, reach.best_with_bonus, 0.25)
    number(stream, reach.best_in_time, 0.25)
    number(stream, reach.best_large, 0.15)
    number(stream, reach.best_large * (player.credits >= reach.large_price), 0.15)
    number(stream, reach.best_large * (player.credits + 1 >= reach.large_price), 0.15)


def describe_empire(stream: Stream, table: Table, player: Player, standings: Standings) -> None:
    """The mover's own empire or a rival's."""
    rules, seat, best, disks = table.rules, player.seat, -999, 0
    for other in range(rules.players):
        if other != seat:
            best = max(best, standings.scores[other])
    number(stream, standings.scores[seat], 0.04)
    number(stream, standings.scores[seat] - best, 0.1)
    number(stream, max(-4, min(4, standings.scores[seat] - best)), 0.25)
    number(stream, player.chips, 0.1)
    one_of(stream, rules.colonies_end + 1 - player.colony_count, 0, 7)
    one_of(stream, rules.spaces_end + 1 - player.spaces, 0, 11)
    _describe_means(stream, player, ref(standings.prospects[seat]), ref(standings.reaches[seat]))
    for disk in range(disk_count(rules)):
        disks |= (table.track[disk] == seat) << disk
    bits(stream, disks, MAX_PLAYERS, 1.0)
    bits(stream, disks >> table.disk, MAX_PLAYERS, 1.0)
    for place in range(rules.players):
        if table.phase > Phase.SELECT and table.order[place] == seat:
            put(stream, stream.row, place == 0)
            put(stream, stream.row + 1, place > table.place)
    first = stream.row + 2
    for goal in table.goals.order[: standings.goals]:
        stream.row = first + 2 * goal
        number(stream, count_of(table, player, rules.goals[goal].measure, 0), 0.3)
        number(stream, goal_points(table, player, goal, 0), 0.2)


def describe_table(stream: Stream, table: Table, standings: Standings) -> None:
    """The rows that follow the mover's own empire."""
    rules, goals, turn = table.rules, table.goals, table.turn
    begin_block(stream, TABLE)
    one_of(stream, rules.players, 2, MAX_PLAYERS)
    one_of(stream, table.step, 0, Step.GOAL_ORDER)
    one_of(stream, table.phase, 0, Phase.CHART)
    number(stream, table.round, 0.1)
    one_of(stream, table.round, 0, 5)
    flag(stream, table.ending != 0 or table.round == rules.round_limit)
    number(stream, table.chip_pool // rules.players, 0.1)
    one_of(stream, (table.chip_pool + 1) // 2, 0, 10)
    number(stream, table.colonist_pool // rules.players, 0.1)
    one_of(stream, (table.colonist_pool - 3) // 2, 0, 10)
    number(stream, table.produce_credits, 0.5)
    bits(stream, table.selected >> Phase.EXPLORE, Phase.OVER - Phase.EXPLORE, 1.0)
    one_of(stream, disk_count(rules) - table.disk, 1, MAX_PLAYERS)
    flag(stream, rules.has_goals)
    flag(stream, goals.face_down)
    flag(stream, goals.face_down and standings.goals == goals.in_play)
    number(stream, goals.in_play, 0.3)
    for goal in goals.order[: standings.goals]:
        put(stream, stream.row + goal, 1.0)
    stream.row += GOAL_COUNT
    for measure in range(Measure.STOCKPILED_GOODS, Measure.STOCKPILED_CREDITS + 1):
        flag(stream, stockpile_limit(table, measure) > 0)
    if table.phase > Phase.SELECT and table.step != Step.REVEAL:
        flag(stream, turn.acted)
        number(stream, turn.settles_left, 0.5)
        number(stream, turn.temporary, 0.4)
        number(stream, turn.goods_left, 0.5)
        number(stream, turn.consumed, 0.4)


def describe_tiles(stream: Stream, player: Player) -> None:
    """The rows that the net has made of its colonies and developments."""
    for index in range(tile_count(player)):
        put(stream, CARD_ROWS + tile_at(player, index), 1.0)
