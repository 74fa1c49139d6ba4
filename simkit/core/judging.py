"""The contract between `annotate` or `evaluate` and what judges a decision."""

import functools
from abc import ABC, abstractmethod
from importlib import metadata
from pathlib import Path
from typing import Any

from simkit.core.errors import SimkitError
from simkit.core.kernel.ledger import Ledger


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

    @abstractmethod
    def link(self, ledger: Ledger) -> object:
        """Fill in a ledger's `judge` and `verdict`. The caller keeps the result alive."""


@functools.cache
def expert_judge() -> type[Judge]:
    """The expert registers it by entry point, as it does its bots."""
    for entry in metadata.entry_points(group="simkit.judges", name="expert"):
        judge: type[Judge] = entry.load()
        return judge
    raise SimkitError("the expert's judge is not registered; install simkit again")
