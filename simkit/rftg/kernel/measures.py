"""The counts that goals and bonuses read, from the tableau as it stands."""

from simkit.core.kernel.bits import count_bits
from simkit.rftg.kernel.powers import count_fitting, general_military
from simkit.rftg.kernel.rules import KINDS, Measure, Selector, Trait, face, kinds_of
from simkit.rftg.kernel.table import Player, Table

PHASE_POWERS = (Trait.PRODUCE_POWER << 1) - Trait.EXPLORE_POWER


def _kinds_of_world(table: Table, player: Player) -> int:
    kinds, wild = 0, 0
    for card in player.tableau.cards[: player.tableau.size]:
        if face(table.rules, card).wild:
            wild += 1
        else:
            kinds |= kinds_of(table.rules, card)
    return min(KINDS, count_bits(kinds) + wild)


def _phases_with_powers(table: Table, player: Player) -> int:
    traits = 0
    for card in player.tableau.cards[: player.tableau.size]:
        traits |= face(table.rules, card).traits
    return count_bits(traits & PHASE_POWERS)


def measure_of(table: Table, player: Player, measure: int, subject: Selector) -> int:
    """How much of a measure a player has. A wild world is of whichever kind helps."""
    if measure == Measure.CARDS:
        return count_fitting(table, player.tableau, subject)
    if measure == Measure.CHIPS:
        return player.chips
    if measure == Measure.GOODS:
        return player.goods
    if measure == Measure.PRESTIGE:
        return player.prestige
    if measure == Measure.KINDS:
        return _kinds_of_world(table, player)
    if measure == Measure.PHASES:
        return _phases_with_powers(table, player)
    if measure == Measure.HAND_LIMIT_DISCARDS:
        return player.hand_limit_discards
    military = general_military(table, player.tableau) if player.changed else player.military
    return military if measure == Measure.MILITARY else max(0, -military)
