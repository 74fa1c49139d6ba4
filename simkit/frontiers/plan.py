"""The action tiles that a scenario can make a seat select."""

from collections.abc import Sequence

from simkit.core.base.plan import BasePlan, ForcedAction, action_named
from simkit.core.errors import InputError
from simkit.frontiers.catalog import ACTIONS
from simkit.frontiers.kernel.options import ARGUMENT_BITS, Move
from simkit.frontiers.kernel.table import Table
from simkit.frontiers.settings import Settings

_ALIASES = {
    "trade": "consume",
    "trade/consume": "consume",
    "send diplomatic envoys": "envoys",
    "retreat into isolation": "retreat",
    "chart galactic goals": "chart",
}


class ActionPlan(BasePlan):
    """With two players, a seat's calls go to its two disks in the order given."""

    def __init__(self, settings: Settings) -> None:
        self._goals = settings.goals
        super().__init__(settings.seats, 1 + (settings.players == 2), settings.round_limit)

    @property
    def actions(self) -> list[str]:
        return [name for name in ACTIONS if name != ("retreat" if self._goals else "chart")]

    def _read(self, names: Sequence[str]) -> list[ForcedAction]:
        proper = [action_named(name, ACTIONS, _ALIASES) for name in names]
        if any(name not in self.actions for name in proper):
            raise InputError(
                "with goals, 'chart' takes the place of 'retreat'"
                if self._goals
                else "'chart' needs 'goals = true'"
            )
        move = Move.ACTION << ARGUMENT_BITS
        return [ForcedAction(name, 1 << ACTIONS[name], move | ACTIONS[name]) for name in proper]

    def _conflict(self, seat: int, number: int, action: ForcedAction) -> str:
        for other, fixed in self.seats.items():
            may_skip = fixed.skip_forbidden or self.seats[str(seat)].skip_forbidden
            if action in self.calls.get((int(other), number), ()) and not may_skip:
                return f"only one seat can select {action.name!r} in a round, and seat {other} does"
        return ""

    def _obstacle(self, table: Table, action: ForcedAction) -> str:
        return "another seat has already selected it in that round"
