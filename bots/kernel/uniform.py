"""Picking at random, in any game."""

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import Address, Key
from simkit.core.kernel.keys import below


@exported
def pick_at_random(state: Address, memory: Address, options: int, key: Key) -> int:
    """Every option is equally likely."""
    return below(key, options)
