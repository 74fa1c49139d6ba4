"""What an action or a tile would give an empire. These are counts, not judgements."""

from typing import Annotated

from simkit.core.compiling.native import Record, Wide, ref
from simkit.core.kernel.bits import count_bits
from simkit.frontiers.kernel.consume import takes_goods, tiles_counted_as_goods
from simkit.frontiers.kernel.powers import count_fitting
from simkit.frontiers.kernel.rules import (
    ANY_KIND,
    KEYWORD_BITS,
    KIND_SLOTS,
    POWER_BITS,
    Effect,
    Measure,
    Power,
    Timing,
    Trait,
    face,
    printed_power,
    trade_price,
)
from simkit.frontiers.kernel.scoring import (
    all_traits,
    bonus_points,
    count_of,
    goals_known,
    points_at,
    scores_for,
)
from simkit.frontiers.kernel.settle import strength_against, world_price
from simkit.frontiers.kernel.spending import can_sell, sale_price
from simkit.frontiers.kernel.table import Player, Table, power_in


class Prospect(Record):
    """An empire's economy."""

    production: int  # colonies
    empty: int  # of those
    empty_price: int  # the sum of their goods' prices
    windfall_price: int  # of the best empty windfall colony
    goods: int
    by_kind: Annotated[list[int], KIND_SLOTS]
    sale: Wide  # its best
    capacity: int  # goods that its Consume powers can take
    # From those powers, after the best sale.
    consumed: int
    vp: Wide
    credits: Wide
    produce_credits: Wide  # that need no good


def _take_goods(prospect: Prospect, power: Power) -> None:
    """The cheapest first."""
    taken, wanted = 0, max(1, power.amount)
    most = 1 if power.effect == Effect.CONSUME_DIFFERENT else wanted
    for shift in range(4):
        taken += min(most, prospect.by_kind[1 << shift]) * ((power.kinds >> shift) & 1)
    taken = min(taken, wanted)
    prospect.capacity += wanted
    if taken < wanted and power.effect != Effect.CONSUME_UP_TO:
        return
    times = taken if power.effect == Effect.CONSUME_UP_TO else 1
    prospect.vp += times * power.vp
    prospect.credits += times * power.credits + 2 * (power.effect == Effect.SELL)
    prospect.consumed += taken
    for shift in range(4):
        spent = min(taken, most, prospect.by_kind[1 << shift]) * ((power.kinds >> shift) & 1)
        prospect.by_kind[1 << shift] -= spent
        taken -= spent


def _times(table: Table, player: Player, power: Power) -> int:
    if power.effect == Effect.GAIN_PER:
        return count_fitting(table, player, power.tiles, player.kind)
    return power.effect == Effect.GAIN


def _foresee_consuming(table: Table, player: Player, prospect: Prospect) -> None:
    first, last = player.starts[Timing.CONSUME], player.starts[Timing.CONSUME + 1]
    for slot in range(first, last):
        if takes_goods(power_in(table, player, slot)):
            _take_goods(prospect, power_in(table, player, slot))
    for slot in range(first, last):
        power = power_in(table, player, slot)
        times = _times(table, player, power)
        if power.effect == Effect.PER_GOOD_CONSUMED:
            times = prospect.consumed + tiles_counted_as_goods(table, player, power)
        prospect.vp += times * power.vp
        prospect.credits += times * power.credits


def foresee(table: Table, player: Player, prospect: Prospect) -> None:
    """Fill in a fresh record."""
    sold = 0
    for index in range(player.colony_count):
        colony = ref(player.colonies[index])
        printed = face(table.rules, colony.tile)
        price = 1 if printed.unsellable else trade_price(printed.kind)
        produces = printed.traits & Trait.PRODUCTION != 0
        prospect.production += produces
        if colony.good:
            prospect.goods += 1
            prospect.by_kind[colony.good] += 1
            if can_sell(table, colony) and sale_price(table, player, colony.good) > prospect.sale:
                prospect.sale, sold = sale_price(table, player, colony.good), colony.good
        elif produces:
            prospect.empty += 1
            prospect.empty_price += price
        elif printed.traits & Trait.WINDFALL:
            prospect.windfall_price = max(prospect.windfall_price, price)
    prospect.by_kind[sold] -= sold != 0
    _foresee_consuming(table, player, prospect)
    for slot in range(player.starts[Timing.PRODUCE], player.starts[Timing.PRODUCE + 1]):
        power = power_in(table, player, slot)
        times = _times(table, player, power)
        if Effect.AFTER_PRODUCING_HERE <= power.effect <= Effect.MOST_PRODUCED:
            times = prospect.empty > 0
        prospect.produce_credits += times * power.credits


def military_lacking(table: Table, player: Player, world: int) -> int:
    """For a military world."""
    return table.rules.tiles[world].cost - strength_against(table, player, world, player.kind)


def least_price(table: Table, player: Player, world: int) -> int:
    """0 for a world that it can conquer, and `NOT_FOR_SALE` for one out of its reach."""
    military = table.rules.tiles[world].traits & Trait.MILITARY
    if military and military_lacking(table, player, world) <= 0:
        return 0
    return world_price(table, player, world, player.kind)


def _goal_gain(table: Table, player: Player, tile: int, goal: int) -> int:
    measure, printed = table.rules.goals[goal].measure, face(table.rules, tile)
    if measure == Measure.CONSUME_POWERS:
        more = 0
        for index in range(printed.power_count):
            more += printed_power(table.rules, tile, index).timing == Timing.CONSUME
    elif Measure.KINDS <= measure <= Measure.POWER_TYPES:
        among = KEYWORD_BITS if measure == Measure.KEYWORDS else POWER_BITS
        among = ANY_KIND if measure == Measure.KINDS else among
        new = (printed.traits | printed.kind) & among & ~all_traits(table, player, 0)
        more = min(count_bits(new), 1 if measure == Measure.KINDS else 6)
    else:
        return 0
    if more == 0:
        return 0
    count = count_of(table, player, measure, 0)
    return points_at(table, goal, count + more) - points_at(table, goal, count)


def extra_points(table: Table, player: Player, tile: int) -> int:
    """What placing a tile adds beyond its printed VP, by bonuses and the goals in view."""
    points = 0
    for slot in range(player.starts[Timing.BONUS], player.starts[Timing.BONUS + 1]):
        term = power_in(table, player, slot)
        points += term.vp * scores_for(table, term, tile, 0)
    if table.rules.tiles[tile].traits & Trait.VARIABLE_VP:
        points += bonus_points(table, player, tile, 0)
        for index in range(table.rules.tiles[tile].power_count):
            term = printed_power(table.rules, tile, index)
            points += term.vp * scores_for(table, term, tile, 0)
    for goal in table.goals.order[: goals_known(table, table.seat)]:
        points += _goal_gain(table, player, tile, goal)
    return max(-999, min(999, points))
