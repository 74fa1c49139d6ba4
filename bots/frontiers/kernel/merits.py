"""What each of the expert's styles aims at, beside winning."""

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import Address, Key, view
from simkit.frontiers.kernel.rules import Trait, face
from simkit.frontiers.kernel.table import Table, player_at, tile_at, tile_count

from ...expert.kernel.hooks import STYLES, Style


@exported
def merit_of(state: Address, memory: Address, number: int, key: Key) -> int:
    """`Hooks.merit`."""
    table = view(Table, state)
    player, style, merit = player_at(table, number // STYLES), number % STYLES, 0
    if style == Style.CONSUME:
        return 7 * min(90, player.chips)
    for index in range(tile_count(player)):
        printed = face(table.rules, tile_at(player, index))
        if style == Style.MILITARY and printed.traits & Trait.MILITARY:
            merit += 13 * min(7, printed.cost)
        elif style == Style.DEVELOP and printed.traits & Trait.DEVELOPMENT:
            merit += 30 * printed.spaces
    return merit
