"""Keyed randomness: each random number is a hash of what it is for, so none depends on another."""

from enum import IntEnum

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import Key

ALL_BITS = 2**64 - 1
_GOLDEN_RATIO = 0x9E3779B97F4A7C15


class Purpose(IntEnum):
    """What a key derived from a deal's key is used for."""

    SETUP = 1
    SHUFFLE = 2
    BOT = 3
    GOALS = 4
    SAMPLE = 5
    ERROR = 6
    DICE = 7
    LANE = 8


@exported
def derive(key: Key, step: Key) -> Key:
    """An independent key for each step: that output of SplitMix64 seeded with `key`."""
    bits = (key + (step + 1) * _GOLDEN_RATIO) & ALL_BITS
    bits = ((bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9) & ALL_BITS
    bits = ((bits ^ (bits >> 27)) * 0x94D049BB133111EB) & ALL_BITS
    return bits ^ (bits >> 31)


def mixed(signature: Key, value: Key) -> Key:
    """A quick hash of two numbers, for a memo's key. Its highest bits are the most even."""
    return ((signature ^ (signature >> 29) ^ value) * _GOLDEN_RATIO) & ALL_BITS


def packed(first: Key, second: Key, third: Key, fourth: Key) -> Key:
    """Four small numbers of either sign, as one to hash."""
    return (first + (second << 16) + (third << 32) + (fourth << 48)) & ALL_BITS


@exported
def deal_key(seed: Key, deal: Key) -> Key:
    """The key from which everything random in one deal of one run comes."""
    return derive(derive(0, seed), deal)


def below(key: Key, limit: int) -> int:
    """A number from 0 to `limit - 1`. The bias is under `limit` in 2**32."""
    return ((key >> 32) * limit) >> 32


def fraction(key: Key) -> float:
    """A number from 0 to just under 1."""
    return (key >> 40) / 16777216.0


def turn_key(deal: Key, turn: int) -> Key:
    """The source of a bot's randomness in one turn, which stands for a round and a seat."""
    return derive(derive(deal, Purpose.BOT), turn)


def pick_key(deal: Key, turn: int, picks: int) -> Key:
    """A bot's randomness after so many picks of its own in a turn."""
    return derive(turn_key(deal, turn), picks)
