"""A sheet's cells as a spreadsheet shows them, before any is given a meaning."""

from collections.abc import Sequence
from typing import NamedTuple

from simkit.core.names import plain

MAX_ROWS = 2000
MAX_COLUMNS = 100
MAX_CELL_LENGTH = 4000
HEADER_ROWS = 50
"""The first header is among this many of the first rows that are not blank."""
MAX_LINES = HEADER_ROWS + MAX_ROWS + 1
"""Enough filled rows to tell whether there are too many."""


class Cell(NamedTuple):
    """What one cell shows."""

    text: str = ""
    flaw: str = ""
    """Why the text cannot be trusted, and what to do about it."""
    struck: bool = False
    merged_up: bool = False
    """Whether the text is that of a merged cell that begins in an earlier row."""
    merged_left: bool = False
    """Likewise for an earlier column."""

    @property
    def filled(self) -> bool:
        """Whether it holds anything but spaces, of which some have no width."""
        return bool(self.flaw or (self.text and plain(self.text)))


class Line(NamedTuple):
    """A row, numbered as a spreadsheet numbers it."""

    number: int
    cells: Sequence[Cell]
    hidden: bool = False

    @property
    def filled(self) -> bool:
        """Whether any cell holds anything."""
        return any(cell.filled for cell in self.cells)

    def texts(self) -> dict[int, str]:
        """The filled cells by their column's index. A merged cell counts once."""
        return {
            index: cell.text.strip()
            for index, cell in enumerate(self.cells[:MAX_COLUMNS])
            if cell.filled and not cell.merged_left
        }


class Grid(NamedTuple):
    """The filled rows of a CSV file or of one worksheet."""

    lines: list[Line]
    hidden_columns: frozenset[int] = frozenset()


def column_letters(index: int) -> str:
    """A column as a spreadsheet labels it: A for 0, AA for 26."""
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
