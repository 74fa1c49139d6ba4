"""Picking at random, in any game."""

from simkit.core.compiled import exported
from simkit.core.kernel.keys import below
from simkit.core.native import Address, Key


@exported
def pick_at_random(state: Address, memory: Address, options: int, key: Key) -> int:
    """Every option is equally likely."""
    return below(key, options)
