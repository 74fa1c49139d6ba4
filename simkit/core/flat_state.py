"""A state that is one record of a kernel."""

from abc import abstractmethod
from collections.abc import Callable
from typing import Any, Self

from simkit.core.decision import Decision, Option
from simkit.core.errors import InputError, unknown
from simkit.core.kernel.batch import Policies
from simkit.core.state import State


class FlatState(State):
    """Its record has `seat`, `round`, `option_count` and the codes of the `options`."""

    _table: Any

    @property
    @abstractmethod
    def _unfinished(self) -> bool:
        """Whether the round limit has stopped the game."""

    @abstractmethod
    def _take(self, index: int) -> None:
        """Apply the option at this place in the list."""

    @abstractmethod
    def _bot_key(self) -> int:
        """The randomness of the bot that is to move."""

    @abstractmethod
    def _play_on(self, policies: Policies) -> None:
        """Let compiled bots pick, until the game ends or another kind is to move."""

    @abstractmethod
    def _world(self, key: int, pick: Callable[["FlatState"], None]) -> Self:
        """The same decision, with all that its seat does not know dealt again.

        `pick` makes one choice for another seat, where those lie face down.
        """

    @abstractmethod
    def _future(self, key: int) -> Self:
        """The same position, with only what nobody has seen dealt again."""

    def _decision(self) -> Decision:
        decision = self.decision()
        if decision is None:
            raise InputError("the game is over")
        return decision

    def apply(self, option: Option | str) -> None:
        decision = self._decision()
        try:
            index = decision.index(option)
        except ValueError:
            raise unknown("option", str(option), map(str, decision.options)).at(decision) from None
        self._take(index)

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()
