"""What each of the expert's styles aims at, beside winning."""

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import Address, Key, view
from simkit.rftg.kernel.parts import Trait
from simkit.rftg.kernel.rules import Card, face
from simkit.rftg.kernel.scoring import SIX_COST_DEVELOPMENT
from simkit.rftg.kernel.table import Player, Table, player_at

from ...expert.kernel.hooks import STYLES, Style

LARGE_DEFENSE = 5
MOST_MILITARY_MERIT = 280
"""About two large worlds. With no limit, a table of such seats explores for more without end."""


def is_large_world(printed: Card) -> bool:
    """A military world of defense 5 or more."""
    return printed.traits & Trait.MILITARY != 0 and printed.cost >= LARGE_DEFENSE


def is_six_cost(printed: Card) -> bool:
    """A 6-cost development."""
    return printed.traits & SIX_COST_DEVELOPMENT == SIX_COST_DEVELOPMENT


def _military_merit(table: Table, player: Player) -> int:
    merit = 6 * max(0, min(7, player.military))
    for card in player.tableau.cards[: player.tableau.size]:
        printed = face(table.rules, card)
        if is_large_world(printed):
            merit += 100
        elif printed.traits & Trait.MILITARY:
            merit += 6 * printed.cost
    return min(MOST_MILITARY_MERIT, merit)


def _develop_merit(table: Table, player: Player) -> int:
    merit = 0
    for card in player.tableau.cards[: player.tableau.size]:
        printed = face(table.rules, card)
        merit += 35 * (printed.traits & Trait.DEVELOPMENT != 0) + 30 * is_six_cost(printed)
    return merit


@exported
def merit_of(state: Address, memory: Address, number: int, key: Key) -> int:
    """`Hooks.merit`."""
    table = view(Table, state)
    player, style = player_at(table, number // STYLES), number % STYLES
    if style == Style.MILITARY:
        return _military_merit(table, player)
    if style == Style.DEVELOP:
        return _develop_merit(table, player)
    return 11 * min(60, player.chips)
