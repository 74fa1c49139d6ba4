"""The contract between a person's bot and whatever runs their game."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple


class News(NamedTuple):
    """What one seat has seen happen since some pick."""

    lines: list[str]
    revealed: bool
    """Whether any of it could not have been known before: a card, a roll, or a rival's choice."""


class Host(ABC):
    """It keeps the picks of one game. Each method is about the decision at hand."""

    bots: Sequence[str]
    """The name of each seat's player."""

    @abstractmethod
    def news(self) -> list[str]:
        """What has happened since the seat's last answer."""

    @abstractmethod
    def note_own_pick(self) -> None:
        """The person makes this pick, and no handicap or plan."""

    @abstractmethod
    def note_hint(self) -> None:
        """The person has been told what the expert would do."""

    @abstractmethod
    def take_back(self) -> str:
        """Leave the bot's `choose` for its last answer, as if never given; or say why not."""
