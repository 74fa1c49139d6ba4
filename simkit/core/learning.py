"""The contract between `simkit train` and a bot that can learn."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from numpy.typing import NDArray
from pydantic import Field

from simkit.core.bot import Bot, CompiledBot, Entrant
from simkit.core.files.validation import Model
from simkit.core.game import Game

Arrays = Mapping[str, NDArray[Any]]


class TrainingSettings(Model):
    """All that decides a training. It is saved in the training's folder and with its weights."""

    scenario: str
    bots: Annotated[list[str], Field(min_length=1)]
    """The one that learns, and then its partners."""
    seed: int
    games: int
    afresh: bool
    exploit: bool = False
    """Whether one seat learns, only to beat the starting weights in all the others."""
    recipe: dict[str, Any]
    """The learner's own settings. It checks them, and fills in those that are not given."""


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

    settings: TrainingSettings
    """With the whole recipe."""
    games_played: int

    @abstractmethod
    def learn(self, jobs: int, spread: Spread | None = None) -> Generator[None]:
        """Go through the rest of the plan, pausing after each step."""

    @abstractmethod
    def bot(self) -> Bot:
        """A bot with the weights as they stand, at its fastest setting."""

    def styles(self) -> Mapping[str, Bot]:
        """`bot` in each way that it can be told to play, by name."""
        return {"plain": self.bot()}

    @abstractmethod
    def save_weights(self, path: Path) -> None:
        """Write the file that the bot's `weights` parameter reads."""

    @abstractmethod
    def has_weights_of(self, path: Path) -> bool:
        """Whether a file holds the weights as they stand, in whichever version."""

    @abstractmethod
    def checkpoint(self) -> Arrays:
        """All that `restore` needs."""

    @abstractmethod
    def restore(self, checkpoint: Arrays) -> None:
        """Go on from a checkpoint."""


class LearningBot(CompiledBot):
    """A bot that `simkit train` can train."""

    @abstractmethod
    def saved_settings(self, variant: Any) -> TrainingSettings:
        """Of the training that wrote this bot's weights. An `InputError` if they are not known."""

    @abstractmethod
    def learner(self, plan: TrainingPlan, settings: TrainingSettings, resume: bool) -> Learner:
        """A learner that starts from this bot's weights, or from random ones.

        With `resume`, it takes up their training's recipe, at the point where they were saved.
        """
