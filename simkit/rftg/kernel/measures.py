"""The counts that powers and goals read, from the table as it stands.

`choice` holds two bits for each wild world of a tableau: the kind that it is scored as. With
`OPEN_CHOICE`, each is of whichever kind helps.
"""

from typing import Annotated

from simkit.core.compiling.native import Key, Record, bit64, ref, seldom
from simkit.core.kernel.bits import count_bits
from simkit.rftg.kernel.parts import ANY_KIND, KINDS, MAX_SET, Count, Measure, Selector, Trait, Who
from simkit.rftg.kernel.rules import face, fits, fits_as, kinds_of
from simkit.rftg.kernel.table import WILD, Player, Row, Table, goods_on, phase_actions, player_at

PHASE_POWERS = (Trait.PRODUCE_POWER << 1) - Trait.EXPLORE_POWER
OPEN_CHOICE = -1


class _Members(Record):
    places: Annotated[list[Key], MAX_SET]  # a bit for each card of the tableau that fits


def count_fitting(table: Table, row: Row, selector: Selector) -> int:
    """How many cards of a tableau fit a description."""
    count = 0
    for card in row.cards[: row.size]:
        count += fits(table.rules, selector, card)
    return count


def _fitting_places(table: Table, row: Row, selector: Selector, choice: int) -> Key:
    places = bit64(0) - 1
    for place in range(row.size):
        printed = face(table.rules, row.cards[place])
        kinds = printed.traits & ANY_KIND
        if printed.wild and choice != OPEN_CHOICE:
            kinds = 1 << (choice & 3)
            choice >>= 2
        if fits_as(selector, printed, kinds):
            places |= bit64(place)
    return places


def _size_of(places: Key) -> int:
    size = 0
    while places:
        places &= places - 1
        size += 1
    return size


@seldom
def _count_sets(table: Table, row: Row, count: Count, choice: int) -> int:
    """A card fills one place of one set. By Hall's theorem, the scarcest members decide."""
    members = _Members()
    for member in range(count.size):
        members.places[member] = _fitting_places(table, row, ref(count.subjects[member]), choice)
    sets = row.size
    for some in range(1, 1 << count.size):
        places = bit64(0) - 1
        for member in range(count.size):
            if some & (1 << member):
                places |= members.places[member]
        sets = min(sets, _size_of(places) // count_bits(some))
    return sets


def _kinds_of_world(table: Table, player: Player) -> int:
    kinds, wild = 0, 0
    for card in player.tableau.cards[: player.tableau.size]:
        if face(table.rules, card).wild:
            wild += 1
        else:
            kinds |= kinds_of(table.rules, card)
    return min(KINDS, count_bits(kinds) + wild)


def _count_goods(player: Player, count: Count) -> int:
    """Those held or those produced, or the kinds among them."""
    produced = count.measure in (Measure.PRODUCED, Measure.KINDS_PRODUCED)
    by_kind = count.measure in (Measure.KINDS_OF_GOOD, Measure.KINDS_PRODUCED)
    total = 0 if produced else player.stock[WILD]
    for index in range(KINDS):
        goods = player.produced[index] if produced else player.stock[index]
        if count.kinds & (1 << index):
            total += min(1, goods) if by_kind else goods
    return min(KINDS, total) if by_kind else total


def _count_by_goods(table: Table, player: Player, count: Count) -> int:
    total = 0
    for card in player.tableau.cards[: player.tableau.size]:
        goods = goods_on(table, card)
        if count.measure != Measure.GOODS_ON:
            goods = (goods > 0) == (count.measure == Measure.LADEN)
        total += goods * fits(table.rules, ref(count.subjects[0]), card)
    return total


def _phases_with_powers(table: Table, player: Player) -> int:
    traits = 0
    for card in player.tableau.cards[: player.tableau.size]:
        traits |= face(table.rules, card).traits
    return count_bits(traits & PHASE_POWERS)


def _goals_held(table: Table, player: Player) -> int:
    held = 0
    for index in range(table.claim_count):
        held += (table.claims[index].holders >> player.seat) & 1
    return held


def _chose(table: Table, player: Player, actions: int) -> bool:
    """Of two Develop or Settle phases, only the one under way counts."""
    return player.shown & (actions & phase_actions(table.phase) or actions) != 0


def _rarer_measure(table: Table, player: Player, count: Count, choice: int) -> int:
    measure = count.measure
    if measure in (Measure.CARDS, Measure.SETS):
        return _count_sets(table, player.tableau, count, choice)
    if measure in (Measure.LADEN, Measure.UNLADEN, Measure.GOODS_ON):
        return _count_by_goods(table, player, count)
    if measure == Measure.KINDS:
        return _kinds_of_world(table, player)
    if measure == Measure.PHASES:
        return _phases_with_powers(table, player)
    if measure == Measure.HAND:
        return player.hand.size
    if measure == Measure.GOALS:
        return _goals_held(table, player)
    if measure == Measure.ROUNDS:
        return table.round
    if measure == Measure.PLAYERS:
        return 1
    if measure == Measure.CHOSE:
        return _chose(table, player, count.actions)
    if measure in (Measure.MILITARY, Measure.NEGATIVE_MILITARY):
        military = player.plain_military if count.for_military else player.military
        return military if measure == Measure.MILITARY else max(0, -military)
    return _count_goods(player, count)


def own_measure(table: Table, player: Player, count: Count, choice: int) -> int:
    """How much one player has of what a count measures. Military is that of the snapshot."""
    measure = count.measure
    if measure == Measure.CARDS and choice == OPEN_CHOICE:
        return count_fitting(table, player.tableau, ref(count.subjects[0]))
    if measure == Measure.CHIPS:
        return player.chips
    if measure == Measure.GOODS and count.kinds == ANY_KIND:
        return player.goods
    if measure == Measure.PRESTIGE:
        return player.prestige
    if measure == Measure.HAND_LIMIT_DISCARDS:
        return player.hand_limit_discards
    return _rarer_measure(table, player, count, choice)


def measure_of(table: Table, player: Player, count: Count, choice: int) -> int:
    """What a count comes to for a player: their own measure, their rivals' together, or both."""
    total = own_measure(table, player, count, choice) if count.whose & Who.YOU else 0
    if count.whose & Who.RIVALS:
        for seat in range(table.rules.choosers):
            if seat != player.seat:
                total += own_measure(table, player_at(table, seat), count, OPEN_CHOICE)
    return total
