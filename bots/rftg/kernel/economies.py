"""An empire's goods and what it can make of them, remembered for as long as they stay the same."""

from typing import Annotated

from simkit.core.compiling.native import Key, Record, Wide, clear, copy_into, ref
from simkit.core.kernel.keys import mixed
from simkit.rftg.kernel.parts import Effect, Flag, Timing, Trait, Who
from simkit.rftg.kernel.rules import CARD_SLOTS, MAX_PLAYERS, NO_CARD, face, has_trait, kinds_of
from simkit.rftg.kernel.scoring import points_for, points_for_cards
from simkit.rftg.kernel.table import Player, Table, goods_on, power_at, scale_of, slot_power

from .consume_yield import ConsumeYield, Holdings, take_stock, yield_of
from .currencies import Amounts, add_amounts
from .merits import is_large_world, is_six_cost

MEMO_BITS = 8
EVERY_WILD_WORLD = 0b010101


class Economy(Record):
    """What Consume would give, and the points that the tableau alone decides."""

    signature: Key
    printed: Wide
    bonus: Wide  # for cards, with wild worlds as their best kind
    measures: bool  # some bonus also counts chips, Military or the like
    six_costs: int  # developments
    large_worlds: int
    discard_vp: int  # for each card that its consume powers take from the hand
    most_discards: int
    varying: Amounts  # from the powers that have a count or a condition, or that a rival imposes
    holdings: Holdings
    unsold: ConsumeYield
    after_sale: ConsumeYield
    full_cycle: ConsumeYield  # of the goods that production gives


class Economies(Record):
    """For one set of rules. What it holds changes no result."""

    memos: Annotated[list[Economy], 1 << MEMO_BITS]  # a hash table
    seats: Annotated[list[Economy], MAX_PLAYERS]  # each one's latest
    points: Annotated[list[int], CARD_SLOTS * CARD_SLOTS]  # twice a card's for a bonus, plus 1


def known_points(table: Table, economies: Economies, scorer: int, card: int) -> int:
    """`points_for`, with a wild world as whichever kind fits."""
    place = scorer * CARD_SLOTS + card
    if economies.points[place] == 0:
        points = points_for(table, scorer, card, kinds_of(table.rules, card))
        economies.points[place] = 2 * points + 1
    return economies.points[place] >> 1


def plain_bonus(table: Table, player: Player, economies: Economies, scorer: int) -> int:
    """`points_for_cards`, with wild worlds as the first kind."""
    printed, total, plain = face(table.rules, scorer), 0, True
    for number in range(printed.first_bonus, printed.end_bonus):
        plain &= power_at(table, number).effect != Effect.SCORE_KINDS
    for card in player.tableau.cards[: player.tableau.size]:
        plain &= not face(table.rules, card).wild
        total += known_points(table, economies, scorer, card)
    return total if plain else points_for_cards(table, player, scorer, 0)


def snapshot_key(table: Table, player: Player) -> Key:
    """A hash of what a player's powers owe to anything but their tableau."""
    key = mixed(0, 0)
    for slot in range(player.first_slot[Timing.BONUS] if table.rules.varying else 0):
        key = mixed(key, player.powers[slot] << 8 | scale_of(table, player, slot))
    return key


def _signature(table: Table, player: Player) -> Key:
    """Of the cards in order, and the goods on them. Powers come from the empire's."""
    signature = mixed(player.effects, player.tableau.size)
    for card in player.tableau.cards[: player.tableau.size]:
        good = table.spots[card].good
        signature = mixed(signature, 2 * card + (good != NO_CARD))
        if table.spots[good].below != NO_CARD:
            signature = mixed(signature, goods_on(table, card))
    signature = mixed(signature ^ snapshot_key(table, player), player.active_tableau.size)
    if player.changed:
        for card in player.active_tableau.cards[: player.active_tableau.size]:
            signature = mixed(signature, 2 * card + (table.spots[card].good != NO_CARD))
    return signature | 1


def _count_points(table: Table, player: Player, economies: Economies, economy: Economy) -> None:
    wild = False
    for card in player.tableau.cards[: player.tableau.size]:
        printed = face(table.rules, card)
        economy.printed += printed.vp
        economy.six_costs += is_six_cost(printed)
        economy.large_worlds += is_large_world(printed)
        wild |= printed.wild
        for number in range(printed.first_bonus, printed.end_bonus):
            economy.measures |= power_at(table, number).effect == Effect.SCORE
        if printed.traits & Trait.VARIABLE_VP:
            economy.bonus += plain_bonus(table, player, economies, card)
    for kind in range(1, 4 if wild else 1):
        bonus = 0
        for card in player.tableau.cards[: player.tableau.size]:
            if has_trait(table.rules, card, Trait.VARIABLE_VP):
                bonus += points_for_cards(table, player, card, kind * EVERY_WILD_WORLD)
        economy.bonus = max(economy.bonus, bonus)


def _sum_powers(table: Table, player: Player, economy: Economy) -> None:
    for slot in range(player.first_slot[Timing.BONUS]):
        power, scale = slot_power(table, player, slot), scale_of(table, player, slot)
        if power.effect == Effect.DISCARD_UP_TO and power.vp > 0:
            economy.discard_vp = max(economy.discard_vp, power.vp)
            economy.most_discards += power.amount
        imposed = power.flags & Flag.IMPOSED != 0
        if imposed or (power.flags & Flag.SCALED != 0 and power.targets & Who.YOU != 0):
            add_amounts(economy.varying, power, 100 * scale)


def _work_out(table: Table, player: Player, economies: Economies, economy: Economy) -> None:
    holdings = economy.holdings
    _count_points(table, player, economies, economy)
    _sum_powers(table, player, economy)
    take_stock(table, player, holdings)
    yield_of(table, player, holdings.held, -1, economy.unsold)
    if holdings.sale:
        yield_of(table, player, holdings.held, holdings.sale_kind, economy.after_sale)
    else:
        copy_into(economy.after_sale, economy.unsold)
    yield_of(table, player, holdings.refilled, -1, economy.full_cycle)


def economy_of(table: Table, player: Player, economies: Economies) -> Economy:
    """It is good until the next call for that seat."""
    signature, latest = _signature(table, player), ref(economies.seats[player.seat])
    if latest.signature != signature:
        economy = ref(economies.memos[signature >> (64 - MEMO_BITS)])
        if economy.signature != signature:
            clear(economy)
            economy.signature = signature
            _work_out(table, player, economies, economy)
        copy_into(latest, economy)
    return latest
