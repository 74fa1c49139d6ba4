"""One player's position, summed up: the time left, the worth of a card, and the economy."""

from typing import Annotated

from simkit.core.compiling.native import Link, Record, Wide, clear, copy_into, ref
from simkit.core.kernel.keys import derive, mixed
from simkit.rftg.kernel.parts import KINDS, Trait
from simkit.rftg.kernel.rules import NO_CARD, face
from simkit.rftg.kernel.table import Player, Step, Table, Zone, player_at, tableau_size

from ..kernel.economies import snapshot_key
from .profiles import ANY, ASSETS, UNIT, Asset, Assets, Empire, Judgement
from .weights import Weights

FULL_HORIZON = 100
MAX_AIMS = 16
DRAFTED_IN_PLAY = 5
"""How many of a drafter's picks are imagined in the tableau."""


class Aim(Record):
    """A clause of a goal that is worth a step towards."""

    measure: int
    missing: int
    worth: Wide  # of each step
    count: int


class Outlook(Record):
    """Built afresh for each decision, from what the player may know."""

    table: Link[Table]
    player: Link[Player]
    judgement: Link[Judgement]
    empire: Empire
    horizon: int
    card: int  # the worth of one card in hand
    economy: Wide
    aim_count: int
    aims: Annotated[list[Aim], MAX_AIMS]


def add_assets(total: Assets, first: Assets, second: Assets) -> None:
    """Set `total` to the sum of two."""
    for index in range(ASSETS):
        total.of[index] = first.of[index] + second.of[index]


def _consumed(weights: Weights, assets: Assets, slot: int, goods: int) -> int:
    capacity = assets.of[Asset.CAPACITY + slot]
    if capacity <= 0:
        return 0
    used = min(goods, capacity)
    filled = 100 * used + weights.spare_capacity * (capacity - used)
    return assets.of[Asset.YIELD + slot] * filled // (capacity * UNIT)


def economy_worth(weights: Weights, assets: Assets) -> int:
    """What production, consumption and trade are worth together, for a whole horizon."""
    total, spare, best_sale = 0, 0, 0
    any_refills = assets.of[Asset.REFILLS + ANY]
    for kind in range(KINDS - 1, -1, -1):
        goods, windfalls = assets.of[Asset.PRODUCTION + kind], assets.of[Asset.WINDFALLS + kind]
        if windfalls > 0:
            refilled = min(windfalls, assets.of[Asset.REFILLS + kind] + any_refills)
            any_refills -= max(0, refilled - assets.of[Asset.REFILLS + kind])
            goods += (windfalls * weights.windfall_share + refilled * weights.refill_share) // 100
        price = (2 + kind) * UNIT + assets.of[Asset.TRADE + kind]
        best_sale = max(best_sale, price * min(goods, UNIT))
        total += goods * assets.of[Asset.PER_GOOD + kind] + _consumed(weights, assets, kind, goods)
        spare += max(0, goods - assets.of[Asset.CAPACITY + kind])
    total += _consumed(weights, assets, ANY, spare)
    spare = max(0, spare - assets.of[Asset.CAPACITY + ANY])
    return total + (spare * UNIT * weights.spare_good + best_sale * weights.trade) // (UNIT * UNIT)


def military_worth(weights: Weights, military: int) -> int:
    """For a whole horizon. Military, in tenths, gains from piling up, as far as any world needs."""
    if military < 0:
        return military * weights.negative_military // UNIT
    military = min(military, 8 * UNIT)
    return (
        military * (weights.military * UNIT + military * weights.military_squared) // (UNIT * UNIT)
    )


def horizon_of(table: Table, weights: Weights) -> int:
    """The nearer of the two endings. Chips go faster the more have gone."""
    rules = table.rules
    largest = 1
    for seat in range(rules.players):
        largest = max(largest, tableau_size(player_at(table, seat)))
    taken = max(0, rules.chip_pool - table.chip_pool)
    rate = max(1, rules.players * weights.horizon_chip_rate // UNIT + taken // 3)
    by_chips = table.chip_pool * weights.horizon_per_chip // rate
    by_rounds = (rules.round_limit - table.round) * UNIT * rules.actions
    nearest = min((rules.tableau_end - largest) * UNIT, by_chips, by_rounds)
    return max(0, min(nearest, 2 * FULL_HORIZON))


def card_worth(weights: Weights, horizon: int, hand: int) -> int:
    """A card is worth less late in the game, and in a full hand."""
    worth = min(weights.card_most, weights.card_last + weights.card_per_horizon * horizon // 100)
    return max(1, worth - worth * weights.card_glut * min(hand, 15) // 100)


def _count_in(outlook: Outlook, empire: Empire, card: int) -> None:
    printed = face(outlook.table.rules, card)
    add_assets(empire.assets, empire.assets, outlook.judgement.profiles[card].assets)
    empire.traits |= printed.traits
    empire.signature ^= printed.identity
    if printed.traits & Trait.VARIABLE_VP:
        empire.scorers[empire.scorer_count] = card
        empire.scorer_count += 1


def _count_in_tableau(outlook: Outlook) -> None:
    """Most decisions find it as the last one left it."""
    tableau, seat, judgement = outlook.player.tableau, outlook.player.seat, outlook.judgement
    key, empire = mixed(0, 0), ref(judgement.empires[seat])
    for card in tableau.cards[: tableau.size]:
        key = mixed(key, card)
    if judgement.tableaus[seat] != key:
        judgement.tableaus[seat] = key
        clear(empire)
        for card in tableau.cards[: tableau.size]:
            _count_in(outlook, empire, card)
    copy_into(outlook.empire, empire)


def _count_in_draft(outlook: Outlook) -> None:
    """The picks so far, scaled down to a few cards, stand for the empire to come."""
    table = outlook.table
    picks = 0
    for card in range(1, table.rules.card_count + 1):
        if table.spots[card].zone == Zone.DRAFTED and table.spots[card].holder == table.seat:
            picks += 1
            outlook.empire.signature = derive(outlook.empire.signature, card)
    for index in range(ASSETS):
        total = 0
        for card in range(1, table.rules.card_count + 1):
            if table.spots[card].zone == Zone.DRAFTED and table.spots[card].holder == table.seat:
                total += outlook.judgement.profiles[card].assets.of[index]
        outlook.empire.assets.of[index] += total * DRAFTED_IN_PLAY // max(DRAFTED_IN_PLAY, picks)


def sum_up(
    outlook: Outlook, table: Table, player: Player, judgement: Judgement, start_world: int
) -> None:
    """Fill in a fresh outlook. `start_world` stands for a tableau that is still empty."""
    outlook.table, outlook.player, outlook.judgement = table, player, judgement
    outlook.horizon = horizon_of(table, judgement.weights)
    outlook.card = card_worth(judgement.weights, outlook.horizon, player.hand.size)
    _count_in_tableau(outlook)
    if player.tableau.size == 0 and start_world != NO_CARD:
        _count_in(outlook, outlook.empire, start_world)
    elif not player.changed:
        outlook.empire.assets.of[Asset.MILITARY] = max(-99, min(99, player.military)) * UNIT
    if player.tableau.size == 0 or player.changed:
        outlook.empire.signature = mixed(outlook.empire.signature, player.tableau.size + 1)
        for card in player.active_tableau.cards[: player.active_tableau.size]:
            outlook.empire.signature = mixed(outlook.empire.signature, card)
    outlook.empire.signature ^= snapshot_key(table, player)
    if table.step == Step.DRAFT:
        _count_in_draft(outlook)
    memo = ref(judgement.economy_worths[player.seat])
    if memo.signature != outlook.empire.signature:
        memo.signature, memo.worth = (
            outlook.empire.signature,
            economy_worth(judgement.weights, outlook.empire.assets),
        )
    outlook.economy = memo.worth


def aim_at(outlook: Outlook, index: int) -> Aim:
    """One of the outlook's aims."""
    return ref(outlook.aims[index])
