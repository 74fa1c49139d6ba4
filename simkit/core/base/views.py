"""What everyone at the table can see, by name."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Generic, Protocol, TypeVar

from simkit.core.base.bindings import Table
from simkit.core.base.ruleset import BaseRuleset
from simkit.core.html_text import block, paragraph
from simkit.core.pieces.drawing import row_of
from simkit.core.pieces.piece import P

CHIPS = "chips"


class SeatView(Protocol):
    """What is drawn of one seat."""

    @property
    def tableau(self) -> Sequence[str]: ...

    @property
    def goods(self) -> Collection[str]: ...

    @property
    def _headline(self) -> str: ...


E = TypeVar("E", bound=SeatView)


class BaseView(ABC, Generic[P, E]):
    """The public part of a position, which a state and an observation share.

    A `viewer` is the seat whose secrets are shown too, or None to show every seat's.
    """

    def __init__(self, ruleset: BaseRuleset, table: Table) -> None:
        self._ruleset = ruleset
        self._table = table

    @property
    def cards(self) -> Mapping[str, P]:
        """Every card or tile in the game, by name."""
        # A copy, since other games share the ruleset.
        return self._ruleset.catalog.cards.copy()

    @property
    def round(self) -> int:
        """From 1; set-up is round 0."""
        number: int = self._table.round
        return number

    @property
    def phase(self) -> str:
        """The phase being played, such as `setup`, `select` or `settle`; or `over`."""
        return self._ruleset.kernel.phases(self._table.phase).name.lower()

    @property
    def players(self) -> tuple[E, ...]:
        """Each seat's empire."""
        return tuple(map(self._empire, range(self._ruleset.rules.players)))

    def _picks_due(self) -> int:
        """Those left of a payment or the like, in which the order of the picks does not matter."""
        return 1

    @abstractmethod
    def _empire(self, seat: int) -> E:
        """One seat, as all can see it."""

    @abstractmethod
    def _points(self, seat: int) -> Counter[str]:
        """What the score that all can see is made of: cards by name, `CHIPS`, bonuses and so on."""

    @abstractmethod
    def _headline(self, viewer: int | None) -> str:
        """The round, and what belongs to no seat."""

    @abstractmethod
    def _unplaced(self, seat: int, viewer: int | None) -> tuple[str, Sequence[str]]:
        """A caption, such as `hand`, and the cards to draw under a seat's tableau."""

    @abstractmethod
    def _text(self, viewer: int | None) -> str:
        """The position, for a terminal."""

    def _html(self, viewer: int | None) -> str:
        """The position, for Jupyter."""
        parts = [paragraph(self._headline(viewer), bold=True)]
        for seat, empire in enumerate(self.players):
            tableau = row_of((self.cards[name] for name in empire.tableau), empire.goods)
            parts += [paragraph(empire._headline), tableau]
            caption, names = self._unplaced(seat, viewer)
            if names:
                cards = row_of(self.cards[name] for name in names)
                parts += [paragraph(f"Seat {seat}'s {caption}"), cards]
        return block(*parts)
