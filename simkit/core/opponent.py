"""The contract for a solitaire game's opponent, whose difficulty can be measured and tuned."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from simkit.core.tunables import KeyPath, Tunable


class Assumption(NamedTuple):
    """A value of the opponent's that no source gives, and that its owner can look up."""

    world: str | None
    """None if it holds for every world."""
    question: str
    """A question to which the box says yes, if the value is right."""
    line: str
    """The TOML that sets it, in the opponent's table."""
    shift: float
    """How far another value would typically move a win rate."""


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
    assumptions_legend: str
    """What an owner needs to know, to correct an `Assumption`."""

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

    @abstractmethod
    def values(self, world: str) -> dict[str, Any]:
        """All that decides how it plays this world, by key. Those of `set_up` agree with it."""

    @abstractmethod
    def kind(self, world: str) -> str:
        """Worlds of one kind ask much the same of a player."""

    @abstractmethod
    def title(self, key: str) -> str:
        """One of a world's values, in a player's words."""

    @abstractmethod
    def house_rules(self, worlds: Collection[str], shown: Collection[str]) -> list[str]:
        """In words, each value of these worlds that is not as published, except those `shown`."""

    @abstractmethod
    def assumptions(self) -> list[Assumption]:
        """Those that the scenario has not settled."""
