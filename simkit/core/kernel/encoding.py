"""Writing a seat's view as an array of numbers, and its options as a mask, in any game."""

from typing import Annotated

from simkit.core.compiling.native import Address, Byte, Link, Real, Record, Wide, clear, view

MAX_BLOCKS = 48
MAX_CARDS = 512
MAX_STEPS = 128
MAX_CODES = 1 << 18
MAX_LENGTH = 1 << 15
"""Of an array, and of a mask."""
NO_ACTION = -1
NUMBER_BYTES = 4
STRETCH_BYTES = 256
"""Less than the smallest array."""


class Layout(Record):
    """Where everything goes, for one variant. A block that the variant lacks has a width of 0."""

    size: Wide
    action_count: Wide
    starts: Annotated[list[Wide], MAX_BLOCKS]
    widths: Annotated[list[Wide], MAX_BLOCKS]  # for one seat
    names: Annotated[list[int], MAX_CARDS]  # by card: its place in a block of cards
    kinds: Annotated[list[int], MAX_STEPS]  # by step: its place in the block of decisions
    actions: Annotated[list[int], MAX_CODES]  # by an option's code, or `NO_ACTION`


class Writer(Record):
    """One array and one mask being written. The mask starts as zeros."""

    layout: Link[Layout]
    array: Address
    mask: Address
    row: int  # in a block with a row for each seat: how far to the viewer's left
    incomplete: bool  # an option had no action


class _Array(Record):
    numbers: Annotated[list[Real], MAX_LENGTH]


class _Stretch(Record):
    cells: Annotated[list[Byte], STRETCH_BYTES]


class _Mask(Record):
    legal: Annotated[list[bool], MAX_LENGTH]


def _wipe(address: Address, size: int) -> None:
    """At least a stretch. The last one overlaps the one before it."""
    done = 0
    while done < size:
        start = address + min(done, size - STRETCH_BYTES)
        clear(view(_Stretch, start))
        done += STRETCH_BYTES


def wipe_array(writer: Writer) -> None:
    """Just before it is written, which leaves it in the cache."""
    _wipe(writer.array, writer.layout.size * NUMBER_BYTES)


def set_card(writer: Writer, block: int, card: int, amount: int) -> None:
    """`add_card` with no tests, for a loop over all cards. No two may have one name."""
    layout, array = writer.layout, view(_Array, writer.array)
    array.numbers[layout.starts[block] + layout.names[card]] = amount


def add_at(writer: Writer, block: int, index: int, amount: int) -> None:
    """Add to one number of a block."""
    layout, array = writer.layout, view(_Array, writer.array)
    width = layout.widths[block]
    if 0 <= index < width:
        array.numbers[layout.starts[block] + writer.row * width + index] += amount


def add_number(writer: Writer, block: int, amount: int) -> None:
    """For a block of one number."""
    add_at(writer, block, 0, amount)


def add_card(writer: Writer, block: int, card: int, amount: int) -> None:
    """For a block with a number for each name. Card 0 is none."""
    if card != 0:
        add_at(writer, block, writer.layout.names[card], amount)


def add_bits(writer: Writer, block: int, bits: int) -> None:
    """A 1 for each bit that is set."""
    index = 0
    while bits >> index:
        add_at(writer, block, index, (bits >> index) & 1)
        index += 1


def allow(writer: Writer, option: int) -> None:
    """Mark an option's action as legal."""
    action, mask = writer.layout.actions[option], view(_Mask, writer.mask)
    if action == NO_ACTION:
        writer.incomplete = True
    else:
        mask.legal[action] = True
