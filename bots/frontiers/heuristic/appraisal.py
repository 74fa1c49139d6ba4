"""What the heuristic thinks that tiles, credits, colonists and goods are worth."""

from typing import Annotated

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import Link, Record, Wide, ref
from simkit.frontiers.kernel.consume import takes_goods
from simkit.frontiers.kernel.rules import (
    ANY_KIND,
    TILE_SLOTS,
    Effect,
    Power,
    Rules,
    Timing,
    Trait,
    face,
    printed_power,
    trade_price,
)
from simkit.frontiers.kernel.settle import NOT_FOR_SALE
from simkit.frontiers.kernel.table import Player, Table, player_at

from ..kernel.prospects import Prospect, extra_points, foresee, least_price, military_lacking
from .weights import Weights

LONGEST = 1200
"""The most time that is reckoned with, in hundredths of a round."""
LONG_GAME = 300
RICH = 9


class Profile(Record):
    """What a tile is worth in any position."""

    once: Wide
    income: Wide  # each round
    military: Wide  # in hundredths
    capacity: int  # goods that it consumes
    consuming: Wide  # the worth of doing so


class Judgement(Record):
    """The bot's weights and its view of each tile."""

    weights: Weights
    profiles: Annotated[list[Profile], TILE_SLOTS]


class Outlook(Record):
    """One seat's circumstances."""

    table: Link[Table]
    player: Link[Player]
    judgement: Link[Judgement]
    prospect: Prospect
    time: Wide  # hundredths of a round, after this one
    credit: Wide
    wanted: int  # colonists that its worlds within reach need
    waiting: int  # such worlds


def reward_worth(weights: Weights, power: Power) -> int:
    """Of one use."""
    return 100 * power.vp + weights.credit * power.credits + weights.colonist * power.colonists


def _income(weights: Weights, power: Power) -> int:
    effect, worth = power.effect, reward_worth(weights, power)
    if effect == Effect.DISCOUNT or effect == Effect.AFTER_PLACING:
        worth += weights.credit * power.amount * (effect == Effect.DISCOUNT)
        return worth * weights.discount // 100 + weights.draw * power.worlds
    if effect == Effect.TRADE_BONUS:
        return weights.credit * power.amount * weights.trade // 100
    if effect == Effect.WINDFALL:
        return 2 * weights.good * weights.production // 100
    if Effect.PAY_FOR_MILITARY <= effect <= Effect.REPLACE_THIS:
        return weights.special
    if effect in (Effect.PER_GOOD_CONSUMED, Effect.PER_KIND_PRODUCED, Effect.GAIN_PER):
        worth *= 2
    return worth * weights.income // 100 + weights.draw * power.worlds


def _study(weights: Weights, power: Power, profile: Profile) -> None:
    narrow = power.tiles.need or power.tiles.kinds or power.kinds != ANY_KIND
    share = weights.narrow if narrow and power.effect != Effect.PAY_FOR_MILITARY else 100
    if takes_goods(power):
        goods = max(1, power.amount)
        uses = goods if power.effect == Effect.CONSUME_UP_TO else 1
        worth = reward_worth(weights, power) + 3 * weights.credit * (power.effect == Effect.SELL)
        profile.capacity += goods
        profile.consuming += uses * worth * share // 100
    elif Effect.MILITARY <= power.effect <= Effect.TEMPORARY_MILITARY:
        profile.military += power.amount * (200 if power.effect == Effect.MILITARY_PER else share)
    elif power.timing < Timing.OTHER:
        profile.income += _income(weights, power) * share // 100


@exported
def study_tiles(rules: Rules, judgement: Judgement) -> None:
    """Fill in the profiles of a fresh mind."""
    for tile in range(1, rules.card_count + 1):
        for index in range(rules.tiles[tile].power_count):
            _study(
                judgement.weights, printed_power(rules, tile, index), ref(judgement.profiles[tile])
            )


def time_left(table: Table, weights: Weights) -> int:
    """Until the nearest ending."""
    rules = table.rules
    time = min(LONGEST, table.chip_pool * weights.rounds_per_chip // rules.players)
    time = min(time, (table.colonist_pool - 4) * weights.rounds_per_colonist // rules.players)
    for seat in range(rules.players):
        player = player_at(table, seat)
        time = min(time, (rules.colonies_end + 1 - player.colony_count) * weights.rounds_per_colony)
        time = min(time, (rules.spaces_end + 1 - player.spaces) * weights.rounds_per_space)
    return 0 if table.ending else max(0, time)


def fading(outlook: Outlook, worth: int) -> int:
    """Of something that only a later action can turn into points."""
    return worth * min(LONG_GAME, outlook.time + 30) // LONG_GAME


def look_out(outlook: Outlook, table: Table, player: Player, judgement: Judgement) -> None:
    """Fill in a fresh record."""
    weights = judgement.weights
    outlook.table, outlook.player, outlook.judgement = table, player, judgement
    outlook.time = time_left(table, weights)
    outlook.credit = weights.late_credit + fading(outlook, weights.credit - weights.late_credit)
    if player.credits > RICH:
        outlook.credit = outlook.credit * weights.rich_credit // 100
    foresee(table, player, outlook.prospect)
    for world in player.explored[: player.explored_count]:
        if least_price(table, player, world) < NOT_FOR_SALE:
            outlook.wanted += table.rules.tiles[world].colonists
            outlook.waiting += 1


def colonists_worth(outlook: Outlook, count: int) -> int:
    """Of so many more."""
    weights = outlook.judgement.weights
    count = min(count, outlook.table.colonist_pool)
    needed = max(0, min(count, outlook.wanted - outlook.player.colonists))
    return fading(outlook, needed * weights.colonist + (count - needed) * weights.spare_colonist)


def good_worth(outlook: Outlook, price: int) -> int:
    """Of one that would sell for so much."""
    weights = outlook.judgement.weights
    return fading(outlook, weights.good) + price * outlook.credit * weights.good_price // 100


def _goods_part(outlook: Outlook, tile: int) -> int:
    weights, prospect = outlook.judgement.weights, outlook.prospect
    printed, profile = face(outlook.table.rules, tile), ref(outlook.judgement.profiles[tile])
    produces, worth = printed.traits & Trait.PRODUCTION != 0, 0
    if printed.kind:
        good = good_worth(outlook, 1 if printed.unsellable else trade_price(printed.kind))
        glut = max(0, prospect.production - prospect.capacity - profile.capacity)
        rate = weights.production if produces else weights.windfall
        worth = good * rate * outlook.time // 10000 * max(0, 100 - glut * weights.glut) // 100
        worth += good * (not produces)
    if profile.capacity:
        fed = max(0, min(profile.capacity, prospect.production + produces - prospect.capacity))
        rate = fed * weights.consumption + (profile.capacity - fed) * weights.idle_consumption
        worth += profile.consuming * rate // profile.capacity // 100 * outlook.time // 100
    return worth


def _military_part(outlook: Outlook, military: int) -> int:
    table, player, weights = outlook.table, outlook.player, outlook.judgement.weights
    each = weights.military + weights.military_squared * max(0, min(8, player.military))
    worth = military * each // 100 * outlook.time // 100
    for world in player.explored[: player.explored_count]:
        printed = face(table.rules, world)
        if (
            printed.traits & Trait.MILITARY
            and 0 < 100 * military_lacking(table, player, world) <= military
        ):
            worth += fading(outlook, (1 + printed.vp) * weights.unlock)
    return worth


def tile_worth(outlook: Outlook, tile: int) -> int:
    """Of having it in the empire from now on."""
    printed, profile = face(outlook.table.rules, tile), ref(outlook.judgement.profiles[tile])
    weights, extra = outlook.judgement.weights, extra_points(outlook.table, outlook.player, tile)
    worth = 100 * (printed.vp + extra) + profile.once + profile.income * outlook.time // 100
    worth += weights.buy_bias if printed.spaces else weights.keep_bias
    if printed.traits & Trait.VARIABLE_VP:
        worth += extra * weights.growth * outlook.time // 100
    if profile.military:
        worth += _military_part(outlook, profile.military)
    return worth + _goods_part(outlook, tile)


def settling_gain(outlook: Outlook, world: int, price: int) -> int:
    """Its worth, less the credits and the colonists that it takes."""
    people = outlook.table.rules.tiles[world].colonists * outlook.judgement.weights.spare_colonist
    return tile_worth(outlook, world) - price * outlook.credit - fading(outlook, people)


def promise(outlook: Outlook, world: int) -> int:
    """Of having a world explored."""
    table, player, weights = outlook.table, outlook.player, outlook.judgement.weights
    price = least_price(table, player, world)
    if price == NOT_FOR_SALE:
        worth = fading(outlook, settling_gain(outlook, world, 0))
        for _ in range(min(6, military_lacking(table, player, world))):
            worth = worth * min(100, weights.out_of_reach) // 100
        return worth
    worth = settling_gain(outlook, world, price)
    lacking = max(0, price - player.credits)
    lacking += max(0, table.rules.tiles[world].colonists - player.colonists)
    return min(worth, worth * max(0, 100 - lacking * weights.dear) // 100)
