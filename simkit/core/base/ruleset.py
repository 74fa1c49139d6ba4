"""One variant of a game."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import Any, ClassVar

from simkit.core.base.bindings import Bindings
from simkit.core.base.catalog import BaseCatalog
from simkit.core.base.encoding import Encoding
from simkit.core.base.plan import BasePlan
from simkit.core.pieces.piece import Piece


class BaseRuleset(ABC):
    """Settings, cards and goals, and the kernel's record that is built from them.

    Tables point into `rules`, so each state keeps its ruleset alive.
    """

    game: ClassVar[str]
    """The name that a scenario gives."""
    kernel: ClassVar[Bindings]
    encoding_class: ClassVar[type[Encoding]]
    settings: Any
    """The scenario's checked keys, with `players` and `rules_only()`."""
    catalog: BaseCatalog[Any]
    goals: Sequence[Any]
    """Each has a `name`, and a `row()` for `simkit list`."""
    plan: BasePlan
    rules: Any
    """The kernel's record. Its `players` counts every seat, an automaton's too."""

    @cached_property
    def encoding(self) -> Encoding:
        """The observation array and the action space."""
        goals = [goal.name for goal in self.goals]
        return self.encoding_class(self.kernel, self.catalog, self.rules, goals)

    def rules_only(self) -> dict[str, Any]:
        """The settings, less those that only say where the cards and goals come from."""
        return dict(self.settings.rules_only())

    @abstractmethod
    def bundled_cards(self) -> Sequence[Piece]:
        """The cards or tiles before the scenario's edits."""

    @abstractmethod
    def scenario(self) -> dict[str, Any]:
        """The fewest scenario keys that give this variant, with no file among them."""
