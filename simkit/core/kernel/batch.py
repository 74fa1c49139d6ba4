"""What any game's batch loop needs: seats played by compiled bots, and tapes to log to."""

from enum import IntEnum
from typing import Annotated

from simkit.core.native import Address, Record, Wide

TAPE_LENGTH = 1 << 17
MAX_PARTNERS = 8
"""Other bots that a learner may spar with."""
NULL_CELL = -1
"""A missing value, in a column that is never negative."""


class Level(IntEnum):
    """How much a run logs. Each level adds the table of its name."""

    GAMES = 0
    CARDS = 1
    ROUNDS = 2
    DECISIONS = 3


class Halt(IntEnum):
    """Why a batch loop returned to Python."""

    FINISHED = 0
    TAPE_FULL = 1
    ASK_BOT = 2
    ILLEGAL_PICK = 3
    DEAD_END = 4
    BROKEN = 5


class Policy(Record):
    """A compiled bot: its `PickFunction` and its memory. All zero for a bot written in Python."""

    function: Address
    memory: Address


class Tape(Record):
    """Rows of integers, written end to end until Python takes them."""

    size: Wide
    cells: Annotated[list[Wide], TAPE_LENGTH]


def write(tape: Tape, value: int) -> None:
    """Add one cell. The batch loop keeps room for all that one game can add at once."""
    tape.cells[tape.size] = value
    tape.size += 1


def half_full(tape: Tape) -> bool:
    """Whether Python should empty the tape."""
    return tape.size >= TAPE_LENGTH // 2
