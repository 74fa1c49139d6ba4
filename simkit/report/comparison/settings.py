"""A scenario's keys and values in words."""

import re
from typing import Any

from simkit.core.tunables import KeyPath

_TABLES = ("house", "cards", "goals", "goal_tiles", "worlds")
"""Those that add nothing to the name of a key inside them."""


def setting(path: KeyPath) -> str:
    """Such as `chip pool`, or `Warlord VP`."""
    parts = [part for part in path[:-1] if part not in _TABLES] + list(path[-1:])
    return " ".join(
        re.sub(r"\bvp\b", "VP", p.replace("_", " ")) if p.islower() else p for p in parts
    )


def value(given: Any) -> str:
    """Such as `48`, `on` or `none`."""
    if isinstance(given, bool):
        return "on" if given else "off"
    if isinstance(given, list | tuple):
        return " + ".join(map(value, given)) or "none"
    return "none" if given in (None, "") else f"{given!s:.100}"
