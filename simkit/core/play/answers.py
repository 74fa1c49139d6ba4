"""A game's picks as a person gives them: a whole payment, discard or pair of actions at once."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from simkit.core.base.state import BaseState
from simkit.core.decision import Decision, Option


@dataclass
class Answer:
    """One seat's picks in a row, whose order does not matter."""

    step: int
    state: BaseState
    """Before the first."""
    decision: Decision
    options: list[Option] = field(default_factory=list)

    @property
    def seat(self) -> int:
        return self.decision.seat

    @property
    def steps(self) -> range:
        return range(self.step, self.step + len(self.options))

    def goes_on_at(self, state: BaseState) -> bool:
        """Whether the decision that follows its picks is part of it."""
        first, now = self.state._table, state._table
        same = all(getattr(first, key) == getattr(now, key) for key in ("seat", "round", "step"))
        due = self.state._picks_due() - len(self.options)
        return same and now.option_count > 0 and state._picks_due() == due


def answers_in(state: BaseState, picks: Iterable[int]) -> Iterator[Answer]:
    """Apply picks to a state, for as long as they fit. The last answer may be unfinished."""
    answer = None
    for step, pick in enumerate(picks):
        decision = state.decision()
        if decision is None or pick >= len(decision.options):
            break
        if answer and not answer.goes_on_at(state):
            yield answer
            answer = None
        answer = answer or Answer(step, state.copy(), decision)
        answer.options.append(decision.options[pick])
        state._take(pick)
    if answer:
        yield answer
