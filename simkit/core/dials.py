"""The values of a scenario that a study may turn."""

from dataclasses import dataclass
from typing import Any

KeyPath = tuple[str, ...]
"""A scenario's key, after the names of the tables that it is in."""


@dataclass(frozen=True)
class Dial:
    """One value, and the ways in which it can move."""

    path: KeyPath
    now: Any
    ways: tuple[tuple[Any, ...], ...]
    """Each lists ever larger edits, one step apart: 3, 4, 5 is one way from 2, and 1, 0 another."""
    subject: str = ""
    """The card that it belongs to, if any."""
    shares_key: bool = False
    """Whether it is one phrase of the key's text. Together, the dials of that key hold them all."""
