"""The copy of a card file in an experiment of format 1, which keeps the meaning that it had.

There a blank cell erased a value, and how a cell looked did not matter. Later experiments give
their copies another name.
"""

from pathlib import Path

from simkit.core.files.cells import NONE
from simkit.core.files.grids import Cell, Grid, Line

_NAME = "tuned_card_file"
_KEPT_IF_BLANK = ("name", "copies", "type", "cost", "vp")


def is_stored_copy(path: Path) -> bool:
    """Whether a sheet has the name that those experiments gave it."""
    return path.stem == _NAME


def values_only(grid: Grid) -> Grid:
    """With nothing hidden, merged, struck through or in doubt."""

    def value(cell: Cell) -> Cell:
        return Cell("" if cell.merged_up or cell.merged_left else cell.text)

    return Grid([Line(line.number, list(map(value, line.cells))) for line in grid.lines])


def without_blanks(row: dict[str, str]) -> dict[str, str]:
    """A row that says in words what its blanks meant."""
    return {key: text or NONE for key, text in row.items() if text or key not in _KEPT_IF_BLANK}
