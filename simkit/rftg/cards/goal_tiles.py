"""Goals as data: a name, "first" or "most", and a condition."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from simkit.core.errors import InputError
from simkit.rftg.kernel.rules import Measure
from simkit.rftg.powers.phrases import MEASURES, Selection

_MEASURES = {**MEASURES, "hand-limit discards": Measure.HAND_LIMIT_DISCARDS}


@dataclass(frozen=True)
class Clause:
    """At least so much of a measure."""

    least: int
    measure: Measure
    subject: Selection


@dataclass(frozen=True)
class GoalTile:
    """A goal. Its condition is up to two alternatives, each of up to two clauses."""

    name: str
    type: str
    condition: str
    alternatives: tuple[tuple[Clause, ...], ...] = field(repr=False)
    vp: int | None = None
    """With None, the house rule for its type."""

    def row(self) -> dict[str, Any]:
        """The cells that `read_goal` reads back."""
        row = {"name": self.name, "type": self.type, "condition": self.condition}
        return row if self.vp is None else {**row, "vp": self.vp}


def _clause(text: str) -> Clause:
    match = re.fullmatch(r"([1-9][0-9]?)\+ (.+)", text)
    if not match:
        raise InputError(f"{text!r} should read like '3+ Alien cards'")
    if match[2] in _MEASURES:
        return Clause(int(match[1]), _MEASURES[match[2]], Selection())
    return Clause(int(match[1]), Measure.CARDS, Selection.parse(match[2]))


def read_goal(row: Mapping[str, Any]) -> GoalTile:
    """Read a goal such as `3+ Imperium cards or 4+ military worlds`."""
    alternatives = tuple(
        tuple(_clause(text) for text in alternative.split(" and "))
        for alternative in row["condition"].split(" or ")
    )
    most = 1 if row["type"] == "most" else 2
    if len(alternatives) > most or any(len(clauses) > most for clauses in alternatives):
        raise InputError(f"goal {row['name']!r} has too many clauses")
    return GoalTile(row["name"], row["type"], row["condition"], alternatives, row.get("vp"))
