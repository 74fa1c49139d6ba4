"""Goals as data: a name, "first" or "most", and a condition."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from simkit.rftg.powers.conditions import Condition
from simkit.rftg.powers.language import LANGUAGE
from simkit.rftg.settings import House


@dataclass(frozen=True)
class GoalTile:
    """A goal."""

    name: str
    type: str
    condition: str
    parsed: Condition = field(repr=False)
    vp: int | None = None
    """With None, the house rule for its type."""

    def points(self, house: House) -> tuple[int, int]:
        """For its holder, and for a tie at the end, which never beats a `vp` of the goal's own."""
        if self.vp is not None:
            return self.vp, min(self.vp, house.tied_goal_vp)
        return (
            house.most_goal_vp if self.type == "most" else house.first_goal_vp,
            house.tied_goal_vp,
        )

    def row(self) -> dict[str, Any]:
        """The cells that `read_goal` reads back."""
        row = {"name": self.name, "type": self.type, "condition": self.condition}
        return row if self.vp is None else {**row, "vp": self.vp}


def read_goal(row: Mapping[str, Any]) -> GoalTile:
    """Read a goal such as `3+ Imperium cards or 4+ military worlds`."""
    condition = LANGUAGE.read_goal_condition(row["condition"], row["type"] == "most")
    return GoalTile(row["name"], row["type"], str(condition), condition, row.get("vp"))
