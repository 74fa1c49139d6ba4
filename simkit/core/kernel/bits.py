"""Sets held as the bits of a number."""

from simkit.core.compiling.native import Key


def count_bits(bits: int) -> int:
    """How many bits are set."""
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count


def has_bit(bits: Key, place: int) -> bool:
    """No bit past the 64th is set."""
    return place < 64 and (bits >> place) & 1 != 0
