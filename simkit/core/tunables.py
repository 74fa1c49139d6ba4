"""The values of a scenario that a study may change."""

from dataclasses import dataclass
from typing import Any

from simkit.core.names import name_key

KeyPath = tuple[str, ...]
"""A scenario's key, after the names of the tables that it is in."""


@dataclass(frozen=True)
class Tunable:
    """One value, and the ways in which it can move."""

    path: KeyPath
    now: Any
    ways: tuple[tuple[Any, ...], ...]
    """Each lists ever larger edits, one step apart: 3, 4, 5 is one way from 2, and 1, 0 another."""
    subject: str = ""
    """The card that it belongs to, if any."""
    shares_key: bool = False
    """Whether it is one phrase of the key's text. That key's tunables together hold them all."""


def numeric_ways(
    now: int, allowed: range, steps: int, step: int = 1
) -> tuple[tuple[int, ...], ...]:
    """Up to so many steps down, and as many up."""
    ways = ([now + sign * step * n for n in range(1, steps + 1)] for sign in (-1, 1))
    return tuple(filter(None, (tuple(v for v in way if v in allowed) for way in ways)))


def value_in(keys: Any, path: KeyPath) -> Any:
    """The value at a path of nested tables, whatever the case of its names; or None."""
    for key in path:
        table = keys if isinstance(keys, dict) else {}
        keys = next(
            (value for name, value in table.items() if name_key(name) == name_key(key)), None
        )
    return keys


def value_in_words(value: Any) -> str:
    """A scenario's value, such as `48`, `on` or `none`."""
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, list | tuple):
        return " + ".join(map(value_in_words, value)) or "none"
    return "none" if value in (None, "") else f"{value!s:.100}"
