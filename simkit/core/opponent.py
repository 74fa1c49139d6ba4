"""The contract for a solitaire game's opponent, whose difficulty can be measured and tuned."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any

from simkit.core.tunables import KeyPath, Tunable


class Opponent(ABC):
    """An automaton that plays one of several start worlds, on one of several levels."""

    level_path: KeyPath
    world_path: KeyPath
    """A scenario's keys that choose them."""
    printed_levels: tuple[str, ...]
    """The easiest first."""
    set_up_titles: Mapping[str, str]
    """The values on a printed set-up card: the last key of each, and its title."""
    set_up_legend: str
    """How to use that card at a table."""

    @property
    @abstractmethod
    def levels(self) -> list[str]:
        """Every level that a scenario may name."""

    @property
    @abstractmethod
    def worlds(self) -> list[str]:
        """Those that it may be dealt."""

    @abstractmethod
    def win_rates(self, skill: float) -> dict[str, float]:
        """How often the expert wins at this skill on each numbered level, the easiest first.

        They were measured with the published rules, and a skill may lie between two steps.
        """

    @abstractmethod
    def tunables(self, world: str) -> list[Tunable]:
        """What can be changed at a table, with the real components."""

    @abstractmethod
    def own_path(self, world: str, path: KeyPath) -> KeyPath:
        """The key that sets a value for this world alone. Raises `InputError` if there is none."""

    @abstractmethod
    def handicap(self, world: str) -> Tunable:
        """Points added to its score."""

    @abstractmethod
    def set_up(self, world: str) -> dict[KeyPath, Any]:
        """The value in force for each of those tunables."""
