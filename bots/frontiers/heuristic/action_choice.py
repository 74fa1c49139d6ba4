"""Which action the heuristic selects."""

from typing import Annotated

from simkit.core.compiling.native import Record, Wide
from simkit.frontiers.kernel.develop import development_price, is_on_offer
from simkit.frontiers.kernel.table import Phase, player_at

from ..kernel.prospects import least_price
from .appraisal import (
    RICH,
    Outlook,
    colonists_worth,
    fading,
    good_worth,
    look_out,
    settling_gain,
    tile_worth,
)
from .weights import Weights


class Gains(Record):
    """By action."""

    of: Annotated[list[Wide], Phase.OVER]


def _develop_gain(outlook: Outlook) -> int:
    table, player, best = outlook.table, outlook.player, 0
    for tile in range(table.rules.world_count + 1, table.rules.last_development + 1):
        if is_on_offer(table, player, tile):
            price = development_price(table, player, tile, True)
            if price <= player.credits:
                best = max(best, tile_worth(outlook, tile) - price * outlook.credit)
    return best


def _settle_gain(outlook: Outlook, bonus: int) -> int:
    table, player, best = outlook.table, outlook.player, colonists_worth(outlook, 2)
    for world in player.explored[: player.explored_count]:
        price = least_price(table, player, world)
        if (
            price <= player.credits
            and table.rules.tiles[world].colonists <= player.colonists + bonus
        ):
            best = max(best, settling_gain(outlook, world, price))
    return best


def _common_gains(outlook: Outlook, gains: Gains, bonus: int) -> None:
    """Those that every seat gets, but for Develop's."""
    weights, prospect = outlook.judgement.weights, outlook.prospect
    need = max(0, 100 - weights.queue * outlook.waiting)
    gains.of[Phase.EXPLORE] = fading(outlook, weights.exploring) * need // 100
    gains.of[Phase.SETTLE] = _settle_gain(outlook, bonus)
    gains.of[Phase.PRODUCE] = prospect.produce_credits * outlook.credit
    if prospect.empty:
        each = good_worth(outlook, prospect.empty_price // prospect.empty)
        gains.of[Phase.PRODUCE] += each * prospect.empty
    spent = (prospect.consumed + (prospect.sale > 0)) * fading(outlook, weights.good) // 2
    earned = 100 * prospect.vp + (prospect.sale + prospect.credits) * outlook.credit
    gains.of[Phase.CONSUME] = earned - spent


def _add_bonuses(outlook: Outlook, worths: Gains, own: Gains) -> None:
    table, weights, credit = outlook.table, outlook.judgement.weights, outlook.credit
    windfall, places = outlook.prospect.windfall_price, fading(outlook, weights.priority)
    worths.of[Phase.EXPLORE] += own.of[Phase.EXPLORE]
    worths.of[Phase.DEVELOP] += credit * (own.of[Phase.DEVELOP] > 0)
    worths.of[Phase.SETTLE] += colonists_worth(outlook, 1)
    worths.of[Phase.PRODUCE] += table.produce_credits * credit
    worths.of[Phase.PRODUCE] += good_worth(outlook, windfall) * (windfall > 0)
    worths.of[Phase.CONSUME] += 100
    worths.of[Phase.ENVOYS] = 100 + places * table.disk
    worths.of[Phase.RETREAT] = 2 * credit
    worths.of[Phase.CHART] = credit + places * (table.disk > 0)


def _add_biases(weights: Weights, worths: Gains) -> None:
    worths.of[Phase.EXPLORE] += weights.explore_bias
    worths.of[Phase.DEVELOP] += weights.develop_bias
    worths.of[Phase.SETTLE] += weights.settle_bias
    worths.of[Phase.PRODUCE] += weights.produce_bias
    worths.of[Phase.CONSUME] += weights.consume_bias
    worths.of[Phase.ENVOYS] += weights.envoys_bias
    worths.of[Phase.RETREAT] += weights.retreat_bias
    worths.of[Phase.CHART] += weights.chart_bias


def weigh_actions(outlook: Outlook, worths: Gains) -> None:
    """Its own gain and bonus, less a share of what the action gives the rivals."""
    table, weights = outlook.table, outlook.judgement.weights
    own = Gains()
    _common_gains(outlook, own, 1)
    if table.selected & (1 << Phase.DEVELOP) == 0:
        own.of[Phase.DEVELOP] = _develop_gain(outlook)
    for action in range(Phase.EXPLORE, Phase.ENVOYS):
        worths.of[action] = own.of[action] * (100 - weights.anyway) // 100
    for seat in range(table.rules.players):
        if seat != table.seat:
            rival = Outlook()
            theirs = Gains()
            look_out(rival, table, player_at(table, seat), outlook.judgement)
            _common_gains(rival, theirs, 0)
            theirs.of[Phase.DEVELOP] = min(RICH, rival.player.credits) * weights.rival_develop
            for action in range(Phase.EXPLORE, Phase.ENVOYS):
                harm = theirs.of[action] * weights.rivals // 100
                worths.of[action] -= harm // (table.rules.players - 1)
    _add_bonuses(outlook, worths, own)
    _add_biases(weights, worths)
