"""Scores and winners, if the game ends now."""

from simkit.core.compiling.engine import exported
from simkit.core.kernel.bits import count_bits
from simkit.frontiers.kernel.powers import general_military
from simkit.frontiers.kernel.rules import (
    ALIEN_TECH,
    ANY_KIND,
    GENES,
    GOAL_STEPS,
    KEYWORD_BITS,
    MAX_TILE_POWERS,
    NOVELTY,
    POWER_BITS,
    RARE,
    Effect,
    Measure,
    Power,
    Timing,
    fits,
    printed_power,
    traits_of,
)
from simkit.frontiers.kernel.table import (
    NOBODY,
    Player,
    Table,
    Zone,
    goods_held,
    holds,
    player_at,
    power_at,
    power_in,
    tile_at,
    tile_count,
)


def stocked_goods(player: Player) -> int:
    """Of every kind."""
    stock = player.stocked_goods[NOVELTY] + player.stocked_goods[RARE]
    return stock + player.stocked_goods[GENES] + player.stocked_goods[ALIEN_TECH]


def all_traits(table: Table, player: Player, kind: int) -> int:
    """Those of any of its colonies and developments."""
    traits = 0
    for index in range(tile_count(player)):
        traits |= traits_of(table.rules, tile_at(player, index), kind)
    return traits


def count_of(table: Table, player: Player, measure: int, kind: int) -> int:
    """`kind` is that of the world of any kind."""
    if measure == Measure.CHIPS:
        return player.chips
    if measure == Measure.CREDITS:
        return player.credits
    if measure == Measure.MILITARY:
        return max(0, general_military(table, player, kind))
    if measure == Measure.GOODS:
        return goods_held(player)
    if measure == Measure.COLONISTS:
        return player.colonists
    if measure == Measure.CONSUME_POWERS:
        return player.starts[Timing.CONSUME + 1] - player.starts[Timing.CONSUME]
    if measure == Measure.STOCKPILED_GOODS:
        return stocked_goods(player)
    if measure == Measure.STOCKPILED_WORLDS:
        return player.stocked_worlds
    if measure == Measure.STOCKPILED_CREDITS:
        return player.stocked_credits
    among = KEYWORD_BITS if measure == Measure.KEYWORDS else POWER_BITS
    among = ANY_KIND if measure == Measure.KINDS else among
    return count_bits(all_traits(table, player, kind) & among)


def scores_for(table: Table, term: Power, tile: int, kind: int) -> bool:
    """In one bonus, a tile scores only for the first term that fits it."""
    traits = traits_of(table.rules, tile, kind)
    if term.effect != Effect.VP_PER_TILE or not fits(term.tiles, tile, traits):
        return False
    for number in range(term.tile * MAX_TILE_POWERS, term.number):
        earlier = power_at(table, number)
        if earlier.effect == Effect.VP_PER_TILE and fits(earlier.tiles, tile, traits):
            return False
    return True


def term_points(table: Table, player: Player, term: Power, kind: int) -> int:
    """0 for a power that is not a term of a bonus."""
    if term.effect == Effect.VP_PER_MEASURE:
        return term.vp * (count_of(table, player, term.measure, kind) // term.amount)
    points = 0
    if term.effect == Effect.VP_PER_TILE:
        for index in range(tile_count(player)):
            if scores_for(table, term, tile_at(player, index), kind):
                points += term.vp
    return points


def bonus_points(table: Table, player: Player, tile: int, kind: int) -> int:
    """Of one tile's bonus."""
    points = 0
    for index in range(table.rules.tiles[tile].power_count):
        points += term_points(table, player, printed_power(table.rules, tile, index), kind)
    return points


def total_bonus(table: Table, player: Player, kind: int) -> int:
    """Of all its tiles."""
    points = 0
    for slot in range(player.starts[Timing.BONUS], player.starts[Timing.BONUS + 1]):
        points += term_points(table, player, power_in(table, player, slot), kind)
    return points


def printed_points(table: Table, player: Player) -> int:
    """Explored worlds have none."""
    points = 0
    for index in range(tile_count(player)):
        points += table.rules.tiles[tile_at(player, index)].vp
    return points


def points_at(table: Table, goal: int, count: int) -> int:
    """What a goal gives for a count."""
    points = 0
    for step in range(GOAL_STEPS):
        if count >= table.rules.goals[goal].counts[step]:
            points = table.rules.goals[goal].points[step]
    return points


def goal_points(table: Table, player: Player, goal: int, kind: int) -> int:
    """Every seat scores every goal in play."""
    return points_at(table, goal, count_of(table, player, table.rules.goals[goal].measure, kind))


def goals_known(table: Table, viewer: int) -> int:
    """How many of the goals in play a seat can see. `NOBODY` sees them all."""
    goals = table.goals
    hidden = goals.face_down and viewer != NOBODY and viewer != goals.keepers[goals.in_play - 1]
    return goals.in_play - 1 if hidden else goals.in_play


def total_goals(table: Table, player: Player, kind: int, goals: int) -> int:
    """Of the first so many in play."""
    points = 0
    for goal in table.goals.order[:goals]:
        points += goal_points(table, player, goal, kind)
    return points


def best_kind(table: Table, player: Player, goals: int) -> int:
    """That which scores most for the world of any kind, or 0 if it is not a colony here."""
    wild, best, most = table.rules.wild, 0, 0
    if table.zones[wild] == Zone.COLONY and holds(table, player, wild):
        for shift in range(4):
            kind = 1 << shift
            points = total_bonus(table, player, kind) + total_goals(table, player, kind, goals)
            if best == 0 or points > most:
                best, most = kind, points
    return best


@exported
def score_of(table: Table, player: Player, goals: int) -> int:
    """With the first so many goals in play."""
    kind = best_kind(table, player, goals)
    points = player.chips + printed_points(table, player) + total_bonus(table, player, kind)
    return points + total_goals(table, player, kind, goals)


def tie_break(player: Player) -> int:
    """What is stockpiled does not count."""
    return player.credits + goods_held(player)


@exported
def winners(table: Table) -> int:
    """A bit for each seat."""
    seats, best, best_tie = 0, 0, 0
    for seat in range(table.rules.players):
        player = player_at(table, seat)
        score, tie = score_of(table, player, table.goals.in_play), tie_break(player)
        if seats == 0 or score > best or (score == best and tie > best_tie):
            seats, best, best_tie = 0, score, tie
        if score == best and tie == best_tie:
            seats |= 1 << seat
    return seats
