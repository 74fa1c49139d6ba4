"""What shared Python code calls in a game's kernel."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from simkit.core.compiling.native import PickFunction
from simkit.core.kernel.batch import Policies
from simkit.core.kernel.offers import Offer

Table = Any
"""A game's whole state as one record.

Shared code reads its `seat`, `round`, `phase`, `step`, `ending`, `option_count` and `options`.
"""


@dataclass(frozen=True)
class Bindings:
    """A kernel's classes and exported functions."""

    table: Callable[[], Table]
    phases: type[IntEnum]
    steps: type[IntEnum]
    """The name of a table's `step` is the `kind` of its decision."""
    endings: type[IntEnum]
    """A bit for each reason why a game ends, `ROUND_LIMIT` among them."""
    faults: type[IntEnum]
    advance: Callable[[Table], None]
    """Go on to the next decision."""
    apply: Callable[[Table, int], None]
    """Take the option at this place in the list, and advance."""
    copy_table: Callable[[Table, Table], None]
    """To the first from the second."""
    deal_hidden: Callable[[Table, int], None]
    """Deal again, from a key, all that the seat to move does not know."""
    winners: Callable[[Table], int]
    """A bit for each winning seat."""
    first_fault: Callable[[Table], int]
    """The first of `faults` that the table has, or 0."""
    bot_key: Callable[[Table], int]
    """The random key of the bot that is to move."""
    play_on: Callable[[Table, Policies], None]
    """Let compiled bots pick, until the game ends or a bot in Python is to move."""
    play_batch: Callable[[Any], int]
    """Play and log the games of a batch record, until it returns a `Halt`."""
    hide_barred: Callable[[Table, Any, Offer, int], int]
    """Take a handicap's barred options off a table. Returns a pick among the rest, or `ASK`."""
    pick_with_handicap: PickFunction
