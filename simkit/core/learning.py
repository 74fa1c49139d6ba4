"""The contract between `simkit train` and a bot that can learn."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from simkit.core.bot import Bot, CompiledBot, Entrant
from simkit.core.game import Game

Arrays = Mapping[str, NDArray[Any]]


@dataclass(frozen=True)
class TrainingPlan:
    """What a learner is to practise."""

    games: Sequence[Game]
    """Played in turn. One that is listed twice is played twice as much."""
    partners: Sequence[Entrant]
    """Compiled bots, which take some seats in some games."""
    seed: int
    length: int
    """In games. Learning slows towards the end."""


Spread = Callable[[Callable[[TrainingPlan, Any], Any], Sequence[Any]], list[Any]]
"""Has other machines apply a module's function to their copy of the plan, and to each item."""


class Learner(ABC):
    """A bot's weights in training."""

    games_played: int

    @abstractmethod
    def learn(self, jobs: int, spread: Spread | None = None) -> Generator[None]:
        """Go through the rest of the plan, pausing after each step."""

    @abstractmethod
    def bot(self) -> Bot:
        """A bot with the weights as they stand, at its fastest setting."""

    @abstractmethod
    def save_weights(self, path: Path) -> None:
        """Write the file that the bot's `weights` parameter reads."""

    @abstractmethod
    def checkpoint(self) -> Arrays:
        """All that `restore` needs."""

    @abstractmethod
    def restore(self, checkpoint: Arrays) -> None:
        """Go on from a checkpoint."""


class LearningBot(CompiledBot):
    """A bot that `simkit train` can train."""

    @abstractmethod
    def learner(self, plan: TrainingPlan, afresh: bool) -> Learner:
        """A learner that starts from this bot's weights, or from random ones."""
