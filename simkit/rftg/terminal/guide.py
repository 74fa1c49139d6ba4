"""The table in a person's words, and what each of their options comes to."""

from collections import Counter

from simkit.core.base.views import CHIPS
from simkit.rftg.catalog import action_names
from simkit.rftg.kernel.consume import Consumable, count_consumable, goods_limit
from simkit.rftg.kernel.costs import (
    can_settle_by,
    can_settle_plainly,
    cost_of,
    military_short,
    shortfall_of,
    timing_of,
)
from simkit.rftg.kernel.means import Means, count_means, most_from_optional_powers
from simkit.rftg.kernel.options import Move, argument_of, move_of
from simkit.rftg.kernel.parts import Effect, Flag, Timing, Trait
from simkit.rftg.kernel.round_end import hand_limit, tableau_to_end
from simkit.rftg.kernel.rules import NO_POWER, good_kinds, has_trait
from simkit.rftg.kernel.scoring import best_choice, bonus_points, claim_points
from simkit.rftg.kernel.table import (
    Action,
    Player,
    Step,
    Table,
    has_effect,
    power_at,
    slot_power,
    tableau_size,
    tile_of,
)
from simkit.rftg.kernel.trade import PRESTIGE_TRADE_BONUS, trade_powers, trade_price
from simkit.rftg.lexicon import LEXICON
from simkit.rftg.ruleset import Ruleset

_EXTRA = (Step.EXTRA_WORLD, Step.EXTRA_DEVELOPMENT)


def actions_text(chosen: int, with_prestige: int) -> str:
    """Such as `Develop and Prestige Settle`."""
    boosted = action_names(with_prestige)
    keys = ("prestige_" * (name in boosted) + name for name in action_names(chosen))
    return " and ".join(LEXICON.labels[key] for key in keys)


def tableau_text(table: Table, player: Player) -> str:
    """Its size, and that which ends the game."""
    return f"{tableau_size(player)} of {tableau_to_end(table, player)} cards"


def points_of(ruleset: Ruleset, table: Table, seat: int) -> Counter[str]:
    """See `BaseView._points`."""
    player, points = table.players[seat], Counter[str]()
    choice = best_choice(table, player)
    for card in player.tableau.cards[: player.tableau.size]:
        name = ruleset.catalog.names[card]
        points[name] += table.rules.cards[card].vp
        points[f"{name} bonus"] += bonus_points(table, player, card, choice)
    for index, claim in enumerate(table.claims[: table.claim_count]):
        points[f"{ruleset.goals[claim.goal].name} goal"] += claim_points(
            table, player, index, choice
        )
    points.update({CHIPS: player.chips, "prestige": player.prestige})
    if player.robot and player.start_world:
        tile = tile_of(table, player)
        points.update(counters=player.counters * tile.counter_vp, handicap=tile.handicap)
    return points


def _still_to_consume(table: Table, player: Player) -> int:
    power, task, goods = slot_power(table, player, table.task.slot), table.task, Consumable()
    if table.step == Step.CONSUME_CARD:
        return min(power.amount - task.count, player.hand.size)
    count_consumable(table, player, power, task.kinds, goods)
    return 1 if power.effect == Effect.SELL else min(goods_limit(power) - task.count, goods.most)


def picks_due(table: Table) -> int:
    """See `BaseView._picks_due`."""
    player = table.players[table.seat]
    if table.step in (Step.PAY, Step.DISCARD):
        return table.task.owed
    if table.step == Step.EXPLORE:
        return player.explored.size - player.to_discard
    if table.step == Step.HAND_LIMIT:
        return player.hand.size - hand_limit(table, player)
    if table.step == Step.ACTION:
        waits = has_effect(player, Effect.CHOOSE_LAST) and not table.late_picks
        return table.rules.actions - waits - player.actions.bit_count()
    if table.step in (Step.CONSUME_GOOD, Step.CONSUME_CARD):
        return max(1, _still_to_consume(table, player))
    return 1


def _payment(cards: int) -> str:
    return f"pay {cards}" if cards > 0 else "free"


def _way(table: Table, player: Player, card: int, method: int, means: Means) -> str:
    """What one way of placing a card takes. `method` is the power that allows it, if any."""
    by_force = has_trait(table.rules, card, Trait.MILITARY)
    if method != NO_POWER:
        by_force = power_at(table, method).effect == Effect.CONQUER_PEACEFUL
    if by_force:
        lacking = military_short(table, player, card, method)
        return "conquer" + f", with {lacking} more Military from a power" * (lacking > 0)
    cost, timing = cost_of(table, player, card, method), timing_of(table, card)
    relief = most_from_optional_powers(table, player, timing, Effect.PRICED_DISCOUNT, card, means)
    return _payment(cost) + ", or less by a power" * (cost > 0 and relief > 0)


def _ways(ruleset: Ruleset, table: Table, player: Player, card: int) -> str:
    means, only_conquest = Means(), table.step in _EXTRA and table.task.conquest_only
    count_means(table, player, means, player.hand.size - 1)
    if not has_trait(table.rules, card, Trait.WORLD):
        return _way(table, player, card, NO_POWER, means)
    plainly = can_settle_plainly(table, player, card, means, only_conquest)
    ways = [_way(table, player, card, NO_POWER, means)] * plainly
    for slot in range(player.first_slot[Timing.SETTLE], player.first_slot[Timing.TRADE]):
        if can_settle_by(table, player, card, slot, means, only_conquest):
            method = player.powers[slot]
            owner = ruleset.catalog.names[power_at(table, method).card]
            ways.append(f"by {owner}: {_way(table, player, card, method, means)}")
    return "; or ".join(ways)


def _price(ruleset: Ruleset, table: Table, player: Player, card: int) -> str:
    if table.step in (Step.DEVELOP, Step.SETTLE):
        return _ways(ruleset, table, player, card)
    if table.step not in _EXTRA:
        return "free"
    power = slot_power(table, player, table.task.slot)
    if power.effect == Effect.FREE_CARD:
        return "free"
    player.left_over = power.flags & Flag.LEFT_OVER != 0
    ways = _ways(ruleset, table, player, card)
    player.left_over = False
    return ways


def _sale(table: Table, player: Player, world: int) -> str:
    kinds = good_kinds(table.rules, world)
    if kinds.bit_count() > 1:
        return ""
    bonus = PRESTIGE_TRADE_BONUS * (player.prestige_action == Action.CONSUME_TRADE)
    return f"draw {trade_price(kinds) + trade_powers(table, player, world, kinds) + bonus}"


def remark_on(ruleset: Ruleset, table: Table, code: int) -> str:
    """See `Observation._remarks`."""
    player, move, argument = table.players[table.seat], move_of(code), argument_of(code)
    if move == Move.PLACE:
        return _price(ruleset, table, player, argument)
    if table.step == Step.METHOD:
        means = Means()
        count_means(table, player, means, player.hand.size)
        return _way(table, player, player.placing, argument * (move == Move.USE), means)
    if move == Move.BUY:
        return _payment(shortfall_of(table, player))
    return _sale(table, player, argument) if table.step == Step.TRADE else ""
