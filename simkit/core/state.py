"""The contract for a game in progress, and for one seat's view of it."""

import random
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar, Self

from simkit.core.decision import Decision, Option
from simkit.core.lexicon import Lexicon


class Observation(ABC):
    """What the seat to move may know."""

    _lexicon: ClassVar[Lexicon]

    def _glossary(self) -> Mapping[str, str]:
        """What a person needs to be told of an option's `detail`."""
        return {}

    def _goal_texts(self) -> Mapping[str, str]:
        """What each goal in play asks for."""
        return {}

    def _in_force(self) -> list[str]:
        """The powers that bear on the seat in this phase, and that its own cards do not show."""
        return []

    def _cause(self) -> str | None:
        """The power that has led to this decision, if any."""
        return None

    def _copies(self, option: Option) -> int:
        """How often an option can be part of one answer, such as a payment."""
        return 1

    def _repeated(self, option: Option) -> Option:
        """What it is called the second time."""
        return option

    def _is_private(self) -> bool:
        """Whether it holds anything that another seat may not see."""
        return True

    @abstractmethod
    def sample(self, rng: random.Random) -> "State":
        """A whole state that agrees with everything that the seat has seen."""


class State(ABC):
    """A game in progress: `state.apply(pick_one_of(state.decision().options))` until it is over."""

    @abstractmethod
    def decision(self) -> Decision | None:
        """The pick to be made now, or None when the game is over."""

    @abstractmethod
    def apply(self, option: Option | str) -> None:
        """Take an option, and go on to the next decision."""

    @abstractmethod
    def observation(self) -> Observation:
        """What the seat to move may know."""

    @abstractmethod
    def copy(self) -> Self:
        """An independent copy, which will draw the same cards."""

    @property
    @abstractmethod
    def scores(self) -> tuple[int, ...]:
        """Each seat's score if the game ends now."""

    @property
    @abstractmethod
    def winners(self) -> tuple[int, ...]:
        """The seats that win if the game ends now."""

    @abstractmethod
    def to_json(self) -> str:
        """The position, with cards by name."""

    @abstractmethod
    def check(self) -> None:
        """Raise `EngineError` if the position breaks an invariant."""
