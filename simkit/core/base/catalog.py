"""The names behind the numbers that a kernel gives to cards and options."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Generic

from simkit.core.decision import Option
from simkit.core.pieces.piece import P


class BaseCatalog(ABC, Generic[P]):
    """One variant's cards or tiles, numbered from 1."""

    def __init__(self, pieces: Iterable[P]) -> None:
        self.cards = {piece.name: piece for piece in pieces if piece.copies}
        self.names = [""]
        """By number. The subclass adds them, in the kernel's order."""
        self._options: dict[int, Option] = {}

    def named(self, numbers: Iterable[int]) -> tuple[str, ...]:
        """The names of numbered cards."""
        return tuple(self.names[number] for number in numbers)

    def option(self, code: int) -> Option:
        """The option behind one of the kernel's codes."""
        if code not in self._options:
            self._options[code] = self._read_option(code)
        return self._options[code]

    @abstractmethod
    def _read_option(self, code: int) -> Option:
        """`option`, before it is cached."""
