"""Sets held as the bits of a number."""

from simkit.core.compiling.native import Key

_DE_BRUIJN = 0x077CB531
_PLACES = tuple(sorted(range(32), key=lambda place: (_DE_BRUIJN << place >> 27) & 31))


def count_bits(bits: int) -> int:
    """How many bits are set."""
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count


def lowest_bit(bits: Key) -> int:
    """The place of the lowest bit that is set, which is one of the first 32."""
    return _PLACES[(((bits & ~(bits - 1)) * _DE_BRUIJN) >> 27) & 31]


def has_bit(bits: Key, place: int) -> bool:
    """No bit past the 64th is set."""
    return place < 64 and (bits >> place) & 1 != 0
