"""The contract between `simkit annotate` and what judges each pick."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

from simkit.core.kernel.ledger import Ledger


class Judge(ABC):
    """It gives `win_chance` and `loss`, from what the deciding seat may know."""

    weights: str
    """The name of its weights file, and a hash of the contents."""

    @abstractmethod
    def __init__(self, variant: Any, weights: Path | None) -> None:
        """For a `Game.variant`, with its own weights unless it is given others."""

    @abstractmethod
    def link(self, ledger: Ledger) -> object:
        """Fill in a ledger's `judge` and `verdict`. The caller keeps the result alive."""
