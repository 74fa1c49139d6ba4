"""A game told from its picks."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from simkit.core.base.state import BaseState
from simkit.core.base.tables import ending_name
from simkit.core.game import Story


class BaseNarrator(ABC):
    """Tells one game, from a state that has not yet advanced to its first decision."""

    def __init__(self, state: BaseState) -> None:
        self.state = state
        self.lines: list[str] = []

    @abstractmethod
    def follow(self, picks: bytes) -> bool:
        """Play the picks, adding what happens to `lines`. True if they make one whole game."""

    def _picking(self, made: int) -> None:  # noqa: B027
        """`follow` calls this before each pick, with the number made so far."""

    def tell(self, picks: bytes, bots: Sequence[str]) -> Story:
        """Who played, what happened and who won."""
        whole, state = self.follow(picks), self.state
        lines = [*(f"Seat {seat}: {bot}" for seat, bot in enumerate(bots)), "", *self.lines]
        if not whole:
            return Story("\n".join(lines), None)
        reasons = ending_name(state._ruleset.kernel.endings, state._table.ending)
        winners = " and ".join(f"seat {seat} ({bots[seat]})" for seat in state.winners)
        lines += ["", f"The game ends after round {state.round}: {reasons}."]
        lines += [*map(str, state.players), f"Won by {winners}."]
        return Story("\n".join(lines), state.scores)
