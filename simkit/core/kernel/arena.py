"""What any game needs to step many games at once, for an agent that has one seat in each."""

from enum import IntEnum
from typing import Annotated

from simkit.core.compiling.native import Address, Key, Link, Real, Record, Wide, ref
from simkit.core.kernel.batch import MAX_SEATS, Policies
from simkit.core.kernel.bits import count_bits
from simkit.core.kernel.encoding import MAX_STEPS, NUMBER_BYTES, Layout, Writer
from simkit.core.kernel.keys import deal_key

MAX_SLOTS = 16384


class Status(IntEnum):
    """Where a slot's game stands. The kernel goes on from the first three, to one of the others."""

    NEW = 0
    ACTED = 1  # the agent has given its action
    ANSWERED = 2  # Python has made a bot's pick
    ASK_BOT = 3
    ASK_AGENT = 4
    OVER = 5


class Slot(Record):
    """One of the games in play. Python reads and writes all the slots as a NumPy array."""

    table: Address
    game: Key
    next_game: Key
    action: Wide
    reward: Real
    status: int
    seat: int  # the agent's
    truncated: bool  # by the round limit
    stuck: bool


class Arena(Record):
    """Games, their bots, and the arrays in which the agent is shown them, a row for each slot."""

    layout: Link[Layout]
    seed: Key
    rotations: int
    count: Wide
    arrays: Address
    masks: Address
    kept: Annotated[list[bool], MAX_STEPS]  # the steps at which the agent is asked
    seatings: Annotated[list[Policies], MAX_SEATS]  # by the agent's seat
    slots: Annotated[list[Slot], MAX_SLOTS]


def start_slot(arena: Arena, slot: Slot) -> Key:
    """Seat the agent for the slot's next game, as a run seats its first bot. Returns the deal."""
    slot.game = slot.next_game
    slot.next_game += arena.count
    if arena.rotations > 1:
        slot.seat = (arena.rotations - slot.game % arena.rotations) % arena.rotations
    return deal_key(arena.seed, slot.game // arena.rotations)


def seating_of(arena: Arena, slot: Slot) -> Policies:
    """The bots of a slot's game."""
    return ref(arena.seatings[slot.seat])


def stop_at(arena: Arena, slot: Slot, seat: int, step: int) -> None:
    """Note whose decision it is that no compiled bot makes."""
    own = seat == slot.seat and arena.kept[step]
    slot.status = Status.ASK_AGENT if own else Status.ASK_BOT
    slot.reward, slot.truncated = 0.0, False


def stop_at_end(slot: Slot, winners: int, truncated: bool) -> None:
    """Joint winners share the win. A game that is cut short has none."""
    slot.status, slot.reward, slot.truncated = Status.OVER, 0.0, truncated
    if winners & (1 << slot.seat) and not truncated:
        slot.reward = 1.0 / count_bits(winners)


def aim(writer: Writer, arena: Arena, index: int) -> None:
    """Point a writer at a slot's rows."""
    writer.layout = arena.layout
    writer.array = arena.arrays + index * arena.layout.size * NUMBER_BYTES
    writer.mask = arena.masks + index * arena.layout.action_count
