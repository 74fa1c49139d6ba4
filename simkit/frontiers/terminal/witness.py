"""What the latest actions have changed, with nothing of a goal that another seat holds."""

from simkit.core.base.witness import BaseWitness
from simkit.frontiers.catalog import action_names
from simkit.frontiers.kernel.table import Phase, Step
from simkit.frontiers.lexicon import LEXICON
from simkit.frontiers.narration import Narrator, amounts_changed, tiles_changed
from simkit.frontiers.state import State


class Witness(BaseWitness, Narrator):
    """The narrator, for a person in one seat."""

    def __init__(self, state: State, seat: int, since: int | None) -> None:
        super().__init__(state, seat, since)
        self.lines = []
        self.seen = self.before
        """The table as it was last told. `before` is that at the start of the action."""
        self.bag: set[str] = set()

    def _look(self) -> None:
        bag = set(self.state.bag)
        self.revealed |= not self.bag <= bag
        self.bag = bag

    def _picking(self, made: int) -> None:
        super()._picking(made)
        if made == self.since:
            self.seen = self.state.copy()
        if self.listening:
            self._look()
            drew_goals = self.table.step == Step.GOAL and made != self.since
            goals = self.table.goals
            # A rival may turn up a goal before an action, and not to do so tells something too.
            asked = goals.face_down and goals.keepers[goals.in_play - 1] != self.seat
            self.revealed |= drew_goals or self.table.seat != self.seat
            self.revealed |= asked and self.table.step == Step.ACTION

    def _title(self) -> list[str]:
        table, old, seen = self.table, self.before._table, self.seen._table
        selected = table.selected & ~(old.selected * (old.round == table.round))
        if not selected or not table.round:
            return ["  Set-up"] * (not table.round)
        action = LEXICON.labels[action_names(selected)[0]]
        if seen.round == table.round and seen.selected & selected:
            return [f"  {action}"]
        begun = [f"  Round {table.round} begins."] * (seen.round != table.round)
        return [
            *begun,
            f"  {self.name(table.selector)} {self.says(table.selector, 'selects')} {action}",
        ]

    def _tell_changes(self) -> None:
        state, seen, lines = self.state, self.seen, []
        for seat in self.table.order[: len(state.players)]:
            old, new = seen._empire(seat), state._empire(seat)
            clauses = [self.says(seat, clause) for clause in tiles_changed(old, new, "spends")]
            if told := "; ".join(clauses + amounts_changed(old, new)):
                lines.append(f"    {self.name(seat)}{':' * (not clauses)} {told}.")
        turned = [f"    The goal {name} is turned up." for name in state.goals.keys() - seen.goals]
        goals = self.table.goals
        if goals.in_play > seen._table.goals.in_play:
            keeper = goals.keepers[goals.in_play - 1]
            lines.append(f"    {self.name(keeper)} {self.says(keeper, 'keeps a goal face down')}.")
        self._look()
        self.revealed |= bool(turned)
        title = self._title()
        if lines or turned or any("select" in line for line in title):
            self.lines += title + lines + sorted(turned)

    def _tell_action(self) -> None:
        if self.listening:
            self._tell_changes()
        self.before = self.seen = self.state.copy()

    def follow(self, picks: bytes) -> bool:
        whole = super().follow(picks)
        self._tell_changes()
        self.revealed |= self.table.step == Step.GOAL and self.table.phase != Phase.OVER
        return whole
