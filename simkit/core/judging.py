"""The contract between `annotate`, `evaluate` or `review` and what judges a decision."""

import functools
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from simkit.core.bot import Entrant
from simkit.core.errors import SimkitError
from simkit.core.kernel.ledger import Ledger

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Moment(NamedTuple):
    """The start of a round of a stored game, for one seat."""

    deal: int
    picks: bytes
    rotation: int
    seat: int
    round: int


@dataclass(frozen=True)
class Forks:
    """How stored games are to be played on for a few rounds, with one card edited or barred."""

    stored: Any
    edited: Any
    """Each is a `Game`."""
    seed: int
    bots: Sequence[Entrant]
    rounds: int
    card: str
    follows: bool = False
    """Whether only a seat that has the card at hand can pick differently for the edit."""
    bars: tuple[str, ...] = ()
    """What the moment's seat may not place."""


class Forked(NamedTuple):
    """An element for each moment."""

    value: "NDArray[np.float64]"
    """The seat's chance of winning afterwards; NaN if the edit changes the game before it."""
    placed: "NDArray[np.float64]"
    """Whether the seat then has `Forks.card` in its tableau."""


class Judge(ABC):
    """It gives `win_chance` and `loss`, from what the deciding seat may know."""

    @abstractmethod
    def __init__(self, variant: Any, weights: Path | None) -> None:
        """For a `Game.variant`, with its own weights unless it is given others."""

    @property
    @abstractmethod
    def weights(self) -> str:
        """The name of its weights file, and a hash of the contents."""

    @abstractmethod
    def evaluate(self, observation: Any) -> tuple[float, dict[int, float]]:
        """With no search: the chance of winning, and the policy's chance of each option's place."""

    @property
    @abstractmethod
    def styles(self) -> list[str]:
        """Those that its weights know, with `plain` first."""

    @property
    @abstractmethod
    def skills_shape(self) -> tuple[int, int]:
        """How many styles and skills there are."""

    @abstractmethod
    def chances_by_skill(self, observation: Any) -> "NDArray[np.float64]":
        """The chance that `expert` takes an option, by style, skill and the option's place."""

    @abstractmethod
    def best_pick(self, observation: Any) -> int:
        """The place of the option that a long search prefers."""

    @abstractmethod
    def link(self, ledger: Ledger) -> object:
        """Fill in a ledger's `judge` and `verdict`. The caller keeps the result alive."""

    @abstractmethod
    def play_forks(self, forks: Forks, moments: Sequence[Moment]) -> Forked:
        """Its variant is that of the edited game."""


@functools.cache
def expert_judge() -> type[Judge]:
    """The expert registers it by entry point, as it does its bots."""
    for entry in metadata.entry_points(group="simkit.judges", name="expert"):
        judge: type[Judge] = entry.load()
        return judge
    raise SimkitError("the expert's judge is not registered; install simkit again")
