"""What the built-in bots know of one game. Each game's is in the package of its name."""

import functools
import importlib
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar

from simkit.core.compiling.native import PickFunction, Record
from simkit.core.errors import InputError
from simkit.core.game import Game

from .expert.kernel.layers import Net


class Knowledge(ABC):
    """A variant is `Game.variant`; it has `game` and the kernel's `rules`."""

    prefix: ClassVar[str]
    """Of the names of its files in `data`."""
    records: ClassVar[Mapping[str, type[Record]]]
    """The classes of its `table`, its `mover`, its `memos` and its `set_up` for training."""
    hooks: ClassVar[Mapping[str, PickFunction]]
    """A function for each field of `Hooks`."""

    @abstractmethod
    def heuristic(self) -> PickFunction:
        """The heuristic bot's exported function."""

    @abstractmethod
    def judgement(self, variant: Any, weights: Mapping[str, int]) -> Record:
        """That function's memory."""

    @abstractmethod
    def favour(self, variant: Any, judgement: Any, text: str, hundredths: int) -> None:
        """Add to the worth of the cards that a name or a description means."""

    def weights_file(self, variant: Any) -> str:
        """The shipped net's name in `data`."""
        return f"{self.prefix}expert.npz"

    @abstractmethod
    def prepare(self, set_up: Any, game: Game, net: Net, edits: int | None) -> Any:
        """Fill in a set-up, and return its rules. `edits` is a key for changing some cards."""


@functools.cache
def knowledge_of(game: str) -> Knowledge:
    """By a game's name."""
    module = f"{__package__}.{game}"
    try:
        found: Knowledge = importlib.import_module(f"{module}.knowledge").KNOWLEDGE
    except ModuleNotFoundError as error:
        if error.name != module:
            raise
        raise InputError(f"does not know the game {game!r}") from None
    return found
