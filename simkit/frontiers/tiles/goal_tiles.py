"""The eight goals."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from simkit.core.errors import InputError, mistakes_at
from simkit.core.names import look_up
from simkit.core.pieces.editing import bundled_rows
from simkit.frontiers.settings import Settings


@dataclass(frozen=True)
class GoalTile:
    """A seat scores the points of the highest count that it reaches."""

    name: str
    measure: str
    counts: tuple[int, ...]
    points: tuple[int, ...]
    source: str

    @property
    def text(self) -> str:
        """Such as `2, 5, 8 VP for 3, 5, 7 unused colonists`."""
        points, counts = (", ".join(map(str, steps)) for steps in (self.points, self.counts))
        return f"{points} VP for {counts} {self.measure}"

    def row(self) -> dict[str, Any]:
        """The cells that `read_goal` reads back."""
        steps = {key: "; ".join(map(str, getattr(self, key))) for key in ("counts", "points")}
        return vars(self) | steps


def read_goal(row: dict[str, Any]) -> GoalTile:
    """A row of the bundled sheet, or of a run's manifest."""
    counts, points = (tuple(map(int, row[key].split(";"))) for key in ("counts", "points"))
    return GoalTile(row["name"], row["measure"], counts, points, row["source"])


def _bundled_goals() -> dict[str, GoalTile]:
    return {row["name"]: read_goal(row) for row in bundled_rows("frontiers_goals.csv")}


def goal_changes(goals: Iterable[GoalTile]) -> list[str]:
    """A sentence for each goal whose steps are the scenario's own."""
    old = _bundled_goals()
    return [
        f"{goal.name}: the goal's {old[goal.name].text} -> {goal.text}."
        for goal in goals
        if goal.text != old[goal.name].text
    ]


def goal_tiles(settings: Settings) -> tuple[GoalTile, ...]:
    """With the scenario's own steps."""
    goals = _bundled_goals()
    for name, steps in settings.goal_tiles.items():
        with mistakes_at("goal_tiles"):
            old = goals[look_up("goal", name, goals)]
            counts, points = tuple(steps.counts or old.counts), tuple(steps.points or old.points)
            if len(counts) != len(points):
                raise InputError(f"{old.name!r} has {len(counts)} counts but {len(points)} points")
            if sorted(set(counts)) != list(counts):
                raise InputError(f"the counts of {old.name!r} must rise")
        same = (counts, points) == (old.counts, old.points)
        goals[old.name] = old if same else GoalTile(old.name, old.measure, counts, points, "")
    return tuple(goals.values())
