"""What must be true of every position."""

from enum import IntEnum
from typing import Annotated

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import Record
from simkit.rftg.kernel.parts import Trait
from simkit.rftg.kernel.rules import NO_CARD, face, good_kinds, has_trait
from simkit.rftg.kernel.table import (
    WILD,
    Phase,
    Pile,
    Player,
    Table,
    Zone,
    player_at,
    spot_of,
    stock_place,
    tile_of,
)


class Fault(IntEnum):
    """The rule that a position breaks."""

    NONE = 0
    CARD_OUT_OF_PLACE = 1
    CARD_LOST_OR_DOUBLED = 2
    GOOD_OUT_OF_PLACE = 3
    DEVELOPMENT_BUILT_TWICE = 4
    CHIPS_DO_NOT_ADD_UP = 5
    NEGATIVE_PRESTIGE = 6
    NO_DECISION = 7
    OPTION_LISTED_TWICE = 8
    ROBOT_OUT_OF_BOUNDS = 9
    UNKNOWN_STEP = 10
    NEGATIVE_CHIPS = 11


class _Stock(Record):
    goods: Annotated[list[int], WILD + 1]


def _is_at(table: Table, card: int, zone: int, holder: int) -> bool:
    return table.spots[card].zone == zone and table.spots[card].holder == holder


def _count_at(table: Table, zone: int, holder: int) -> int:
    count = 0
    for card in range(1, table.rules.card_count + 1):
        count += _is_at(table, card, zone, holder)
    return count


def _pile_fault(table: Table, pile: Pile, zone: int, seat: int) -> int:
    for index in range(pile.size):
        card = pile.cards[index]
        if not _is_at(table, card, zone, seat) or not table.spots[card].known & (1 << seat):
            return Fault.CARD_OUT_OF_PLACE
        for earlier in pile.cards[:index]:
            if earlier == card:
                return Fault.CARD_LOST_OR_DOUBLED
    return Fault.NONE if _count_at(table, zone, seat) == pile.size else Fault.CARD_LOST_OR_DOUBLED


def _goods_held(table: Table, world: int) -> int:
    """How many goods lie on a world, or -1 if it cannot hold them or their list is broken."""
    room = table.rules.card_count if face(table.rules, world).depot else 1
    held, good = 0, table.spots[world].good
    while good != NO_CARD:
        if held == room or not _is_at(table, good, Zone.GOOD, world):
            return -1
        held, good = held + 1, table.spots[good].below
    return held if held == 0 or good_kinds(table.rules, world) else -1


def _lies_on(table: Table, card: int, world: int) -> bool:
    good = table.spots[world].good
    for _ in range(_goods_held(table, world)):
        if good == card:
            return True
        good = table.spots[good].below
    return False


def _tableau_fault(table: Table, player: Player) -> int:
    tableau = player.tableau
    goods = 0
    stock = _Stock()
    for index in range(tableau.size):
        card = tableau.cards[index]
        if not _is_at(table, card, Zone.TABLEAU, player.seat):
            return Fault.CARD_OUT_OF_PLACE
        held = _goods_held(table, card)
        if held < 0:
            return Fault.GOOD_OUT_OF_PLACE
        goods += held
        stock.goods[stock_place(table, card)] += held
        for earlier in tableau.cards[:index]:
            same = face(table.rules, earlier).design == face(table.rules, card).design
            twice = same and has_trait(table.rules, card, Trait.DEVELOPMENT) and not player.robot
            if earlier == card or twice:
                return Fault.DEVELOPMENT_BUILT_TWICE
    if _count_at(table, Zone.TABLEAU, player.seat) != tableau.size:
        return Fault.CARD_LOST_OR_DOUBLED
    for place in range(WILD + 1):
        if stock.goods[place] != player.stock[place]:
            return Fault.GOOD_OUT_OF_PLACE
    return Fault.NONE if goods == player.goods else Fault.GOOD_OUT_OF_PLACE


def _deck_fault(table: Table, number: int) -> int:
    card = table.decks[number].top
    for _ in range(table.decks[number].supply):
        if not _is_at(table, card, Zone.SUPPLY, number):
            return Fault.CARD_OUT_OF_PLACE
        card = table.spots[card].below
    counted = (
        card == NO_CARD
        and _count_at(table, Zone.SUPPLY, number) == table.decks[number].supply
        and _count_at(table, Zone.DISCARDS, number) == table.decks[number].discards
    )
    return Fault.NONE if counted else Fault.CARD_LOST_OR_DOUBLED


def _is_stranded(table: Table, card: int) -> bool:
    """Whether a card that no list holds is somewhere that it cannot be now."""
    spot = spot_of(table, card)
    if spot.zone in (Zone.GOOD, Zone.SAVED):
        under_world = spot.zone == Zone.SAVED or _lies_on(table, card, spot.holder)
        return not under_world or table.spots[spot.holder].zone != Zone.TABLEAU
    if spot.zone == Zone.PLACING:
        return table.players[spot.holder].placing != card
    if spot.zone == Zone.ASIDE:
        return table.phase not in (Phase.SETUP, Phase.SEARCH, Phase.CONSUME, Phase.ROUND_END)
    if spot.zone == Zone.BOX:
        return table.rules.draft_pack == 0
    return spot.zone in (Zone.OFFERED, Zone.DRAFTED, Zone.PACK) and table.phase != Phase.SETUP


def _robot_fault(table: Table, robot: Player) -> int:
    if not robot.robot or robot.start_world == NO_CARD:
        return Fault.NONE
    limits = table.rules.robot
    within = robot.credit <= limits.max_credit and robot.economy <= limits.max_economy
    placed = robot.counters <= tile_of(table, robot).counters
    return Fault.NONE if within and placed and robot.goods == 0 else Fault.ROBOT_OUT_OF_BOUNDS


def _decision_fault(table: Table) -> int:
    if table.dead_end or (table.option_count < 2 and table.phase != Phase.OVER and not table.pause):
        return Fault.NO_DECISION
    for index in range(table.option_count):
        for earlier in table.options[:index]:
            if earlier == table.options[index]:
                return Fault.OPTION_LISTED_TWICE
    return Fault.NONE


@exported
def first_fault(table: Table) -> int:
    """Every card is in exactly one place, chips add up, and a decision has a real choice."""
    if table.unknown_step:
        return Fault.UNKNOWN_STEP
    chips = table.chip_pool
    for seat in range(table.rules.players):
        player = player_at(table, seat)
        chips += player.chips
        fault = (
            _pile_fault(table, player.hand, Zone.HAND, seat)
            or _pile_fault(
                table, player.explored, Zone.EXPLORED if table.round else Zone.PACK, seat
            )
            or _tableau_fault(table, player)
            or _deck_fault(table, seat)
            or _robot_fault(table, player)
            or (Fault.NEGATIVE_PRESTIGE if player.prestige < 0 else Fault.NONE)
            or (Fault.NEGATIVE_CHIPS if player.chips < 0 else Fault.NONE)
        )
        if fault:
            return fault
    for card in range(1, table.rules.card_count + 1):
        if _is_stranded(table, card):
            return Fault.CARD_OUT_OF_PLACE
    return Fault.CHIPS_DO_NOT_ADD_UP if chips != table.rules.chip_pool else _decision_fault(table)
