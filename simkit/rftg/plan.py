"""The action cards that a scenario can force, and which of them go together."""

from collections.abc import Sequence

from simkit.core.base.plan import BasePlan, ForcedAction, action_named
from simkit.core.errors import InputError
from simkit.rftg.catalog import ACTIONS
from simkit.rftg.kernel.actions import SECOND_CARDS
from simkit.rftg.kernel.options import ARGUMENT_BITS, Move
from simkit.rftg.kernel.table import Action, Table
from simkit.rftg.settings import Settings

PRESTIGE = "prestige_"
_FORCEABLE = {
    prefix + name: ForcedAction(
        prefix + name, bit, move << ARGUMENT_BITS | bit, bool(prefix) or bit == Action.SEARCH
    )
    for prefix, move in (("", Move.ACTION), (PRESTIGE, Move.PRESTIGE_ACTION))
    for name, bit in ACTIONS.items()
    if not (prefix and bit == Action.SEARCH)
}
_ALIASES = {
    prefix + other: prefix + name
    for prefix in ("", PRESTIGE)
    for other, name in {"trade": "consume_trade", "consume_x2": "consume_2x"}.items()
}


class ActionPlan(BasePlan):
    """A second Develop or Settle can be written as the first one again."""

    def __init__(self, settings: Settings) -> None:
        self._advanced, self._prestige = settings.advanced, settings.prestige
        super().__init__(settings.seats, 1 + settings.advanced, settings.round_limit)

    @property
    def actions(self) -> list[str]:
        left_out = SECOND_CARDS | (0 if self._prestige else Action.SEARCH)
        return [name for name, bit in ACTIONS.items() if not bit & left_out]

    def _read(self, names: Sequence[str]) -> list[ForcedAction]:
        actions = [_FORCEABLE[action_named(name, _FORCEABLE, _ALIASES)] for name in names]
        actions.sort(key=lambda action: action.bit)
        if len(actions) == 2 and actions[0].bit == actions[1].bit:
            actions[1] = _FORCEABLE.get(f"{actions[1].name}_2", actions[1])
        for action in actions:
            if action.once and not self._prestige:
                raise InputError(f"{action.name!r} needs The Brink of War")
            if action.bit & SECOND_CARDS and action.bit != actions[0].bit << 1:
                first = action.name.removeprefix(PRESTIGE).removesuffix("_2")
                needs = f"{first!r} in the same round" if self._advanced else "two actions a round"
                raise InputError(f"{action.name!r} is a second {first.title()}, and needs {needs}")
        return actions

    def _conflict(self, seat: int, number: int, action: ForcedAction) -> str:
        for (owner, other_round), others in self.calls.items():
            for other in others:
                if owner == seat and action.once and other.once:
                    return (
                        f"{action.name!r} needs the prestige card, which is played once in a game,"
                        f" and round {other_round} has {other.name!r}"
                    )
        return ""

    def _obstacle(self, table: Table, action: ForcedAction) -> str:
        used = table.players[table.seat].prestige_card_used
        return "the seat has played its prestige card" if used else "the seat has no prestige"
