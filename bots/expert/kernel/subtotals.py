"""Sums of a layer's rows, kept for when the same inputs come again.

Integers add up the same in any order, so no result depends on what is kept. They are for one set of
rules, and for nets whose weights stay as they are.
"""

from typing import Annotated

from simkit.core.compiling.native import Byte, Key, Record, ref
from simkit.core.compiling.vectors import CACHE_LINE
from simkit.core.kernel.batch import MAX_SEATS

from .layers import Units

EMPIRE_BITS = 4
POOLED_BITS = 6


class Subtotal(Record):
    """Some inputs' part in a layer's units."""

    units: Units
    key: Key  # a hash of those inputs, and of the net
    padding: Annotated[list[Byte], CACHE_LINE - 8]


class Subtotals(Record):
    """Hash tables. Each seat has its own, so that one empire's sum cannot push out another's."""

    as_rival: Annotated[list[Subtotal], MAX_SEATS << EMPIRE_BITS]
    as_own: Annotated[list[Subtotal], MAX_SEATS << EMPIRE_BITS]
    pooled_rivals: Annotated[list[Subtotal], 1 << POOLED_BITS]


def empire_subtotal(subtotals: Subtotals, seat: int, own: bool, key: Key) -> Subtotal:
    """Where the sum for this key is kept. It may hold another's."""
    place = (seat << EMPIRE_BITS) + (key >> (64 - EMPIRE_BITS))
    if own:
        return ref(subtotals.as_own[place])
    return ref(subtotals.as_rival[place])


def pooled_subtotal(subtotals: Subtotals, key: Key) -> Subtotal:
    """The same for all the rivals' part in the trunk."""
    return ref(subtotals.pooled_rivals[key >> (64 - POOLED_BITS)])
