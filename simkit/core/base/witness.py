"""The latest part of a game, told as one seat saw it."""

from collections import Counter
from collections.abc import Mapping

from simkit.core.base.narration import BaseNarrator
from simkit.core.base.state import BaseState
from simkit.core.base.views import CHIPS


class BaseWitness(BaseNarrator):
    """It goes before a game's narrator, among the bases of a class that hides that game's secrets.

    It tells what follows from pick number `since` on, or with None from the deal.
    """

    def __init__(self, state: BaseState, seat: int, since: int | None) -> None:
        super().__init__(state)
        self.seat, self.since = seat, since
        self.listening, self.revealed = since is None, False
        self.points: list[Counter[str]] = []

    def _picking(self, made: int) -> None:
        if made == self.since:
            self.listening, self.revealed, self.lines = True, False, []
            self.points = [self.state._points(seat) for seat in range(len(self.state.players))]

    def name(self, seat: int) -> str:
        """To begin a sentence with."""
        return "You" if seat == self.seat else f"Seat {seat}"

    def says(self, seat: int, clause: str) -> str:
        """A clause that begins with a verb for a third person, for whoever is in this seat."""
        verb, space, rest = clause.partition(" ")
        plain = {"has": "have", "is": "are", "mixes": "mix", "searches": "search"}
        return (
            plain.get(verb, verb.removesuffix("s")) + space + rest if seat == self.seat else clause
        )

    def score_lines(self, chips: Mapping[int, Counter[str]]) -> list[str]:
        """Where each seat's points have come from. `chips` has those that each source gave it."""
        lines = []
        for seat, before in enumerate(self.points):
            after = self.state._points(seat)
            changes = {key: after[key] - before[key] for key in {**before, **after}}
            parts = {key: f"{key} {change:+}" for key, change in changes.items() if change}
            if CHIPS in parts and (sources := chips.get(seat)):
                gains = (f"{n:+} {'from' if n > 0 else 'for'} {by}" for by, n in sources.items())
                parts[CHIPS] = f"{CHIPS} {', '.join(gains)}"
            if parts:
                total = f"{before.total()} to {after.total()} VP"
                lines.append(f"    {self.name(seat)}: {total} ({'; '.join(parts.values())}).")
        return ["  Points", *lines] if lines else []
