"""A game's picks as a person gives them: a whole payment, discard or pair of actions at once."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from simkit.core.base.state import BaseState
from simkit.core.decision import Decision, Option
from simkit.core.judging import Judge
from simkit.core.lexicon import Lexicon
from simkit.core.state import Observation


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


def best_answer(judge: Judge, observation: Observation) -> list[Option]:
    """What the judge would answer, from no more than the seat knows."""
    state = observation.sample(random.Random(0))
    assert isinstance(state, BaseState)
    answer = Answer(0, state.copy(), state._decision())
    while not answer.options or answer.goes_on_at(state):
        place = judge.best_pick(state.observation())
        answer.options.append(state._decision().options[place])
        state._take(place)
    return answer.options


def in_words(option: Option, lexicon: Lexicon, with_verb: bool = True) -> str:
    """Such as `place Gem World`, or for an action `Explore +5`."""
    detail = option.detail or ""
    if option.kind.endswith("action"):
        return lexicon.labels.get(option.kind.removesuffix("action") + detail, detail)
    named = ": ".join(filter(None, [option.card, lexicon.labels.get(detail, detail)]))
    return " ".join(filter(None, [option.kind * (with_verb or not named), named]))


def answer_in_words(options: Sequence[Option], lexicon: Lexicon) -> str:
    """Such as `pay Gem World and Star Nomad Lair`."""
    *first, last = (in_words(option, lexicon, not place) for place, option in enumerate(options))
    return f"{', '.join(first)} and {last}" if first else last
