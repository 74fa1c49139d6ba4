"""Noting compiled bots' picks in games that keep no log, and making them again in one that does."""

from typing import Annotated

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import Address, Byte, Key, Link, Record, Wide, call_pick, view
from simkit.core.kernel.batch import Policy
from simkit.core.kernel.offers import ASK

TRANSCRIPT_LENGTH = 4096


class Transcript(Record):
    """The picks made since Python last took them."""

    size: Wide
    picks: Annotated[list[Byte], TRANSCRIPT_LENGTH]


class Recorder(Record):
    """A bot, and where its picks go."""

    bot: Policy
    transcript: Link[Transcript]


class Cursor(Record):
    """The picks still to be made, a byte each."""

    first: Address
    end: Address


class _Pick(Record):
    place: Byte


@exported
def pick_and_record(state: Address, memory: Address, options: int, key: Key) -> int:
    """A `PickFunction` around another. With no room left, it leaves the pick to Python."""
    recorder = view(Recorder, memory)
    transcript = recorder.transcript
    if transcript.size == TRANSCRIPT_LENGTH:
        return ASK
    pick = call_pick(recorder.bot.function, state, recorder.bot.memory, options, key)
    if 0 <= pick < options:
        transcript.picks[transcript.size] = pick
        transcript.size += 1
    return pick


@exported
def pick_as_recorded(state: Address, memory: Address, options: int, key: Key) -> int:
    """A `PickFunction`. Past the last pick, it gives one that is not legal."""
    cursor = view(Cursor, memory)
    if cursor.first == cursor.end:
        return options
    pick = view(_Pick, cursor.first)
    cursor.first += 1
    return pick.place
