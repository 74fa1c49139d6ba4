"""What a blank cell of a sheet means, and the words that a designer can write in its place."""

from collections.abc import Iterable, Mapping
from typing import Any

from simkit.core.errors import InputError
from simkit.core.files.cells import NONE, SAME, says
from simkit.core.names import name_key
from simkit.core.pieces.editing import Edit
from simkit.core.pieces.piece import Form, Piece

# Every piece has these, so a blank cannot erase them.
_ALWAYS_THERE = ("copies", "type", "cost", "vp")
# A row of a whole set lists a piece that is in play, and it has to be of some type.
_NEVER_NONE = ("copies", "type")


def _rows_by_name(pieces: Iterable[Piece]) -> dict[str, dict[str, Any]]:
    return {name_key(piece.name): piece.row() for piece in pieces}


def _blank_erases(form: Form[Any], published: Mapping[str, Any], column: str) -> bool:
    if column in _ALWAYS_THERE or published.get(column) in (None, ""):
        return False
    return bool(form.draft({**published, column: ""})[0].row()[column] != published[column])


def _with_values(
    form: Form[Any], published: Mapping[str, Any], cells: Mapping[str, Any]
) -> dict[str, Any]:
    """A published row with a sheet's values, on which a default may depend, as size on cost."""
    given = {column: cell for column, cell in cells.items() if cell and not says(cell, SAME)}
    mistakes = form.read_cells(given)[1]
    return {**published} | {column: given[column] for column in given if column not in mistakes}


def _removes(form: Form[Any], cells: Mapping[str, Any]) -> bool:
    try:
        return bool(form.read_cell("copies", cells.get("copies")) == 0)
    except InputError:
        return False


def merged_edits(
    form: Form[Any], rows: Iterable[Edit], published: Iterable[Piece], problems: list[str]
) -> list[Edit]:
    """The rows of a sheet that edits a set. A blank over a published value is a mistake."""
    old_rows, edits = _rows_by_name(published), list[Edit]()
    for place, cells in rows:
        old = old_rows.get(name_key(cells["name"]), {})
        blanks = [column for column, cell in cells.items() if not cell]
        edited = _with_values(form, old, cells) if old and blanks else {}
        unclear = [column for column in blanks if _blank_erases(form, edited, column)]
        hint = f" (a new {form.noun} needs a name of its own)" if cells.get("type") else ""
        if not _removes(form, cells):
            problems += [
                f"{place}, column {column}: blank, but {old['name']} has {old[column]!r} there; "
                f"write {SAME!r} to keep that, or {NONE!r} to remove it{hint}"
                for column in unclear
            ]
        kept = {*unclear, *(column for column in blanks if column in _ALWAYS_THERE)}
        edits.append((place, {column: cells[column] for column in cells if column not in kept}))
    return edits


def whole_set_edits(rows: Iterable[Edit], published: Iterable[Piece], inherit: bool) -> list[Edit]:
    """The rows of a sheet that is the whole set, in which a blank is none.

    With `inherit`, a published piece keeps the fields for which the sheet has no column.
    """
    old_rows, edits = _rows_by_name(published), list[Edit]()
    for place, cells in rows:
        old = old_rows.get(name_key(cells["name"]), {})
        given = {
            column: old[column] if old and column != "name" and says(cell, SAME) else cell
            for column, cell in cells.items()
            if cell or column not in _NEVER_NONE
        }
        edits.append((place, (old if inherit else {}) | given))
    return edits


def sheet_rows(
    form: Form[Any], pieces: Iterable[Piece], published: Iterable[Piece]
) -> list[dict[str, Any]]:
    """Rows that read back as these pieces: they say `none` where a blank would be a mistake."""
    old_rows, rows = _rows_by_name(published), []
    for piece in pieces:
        old, row = old_rows.get(name_key(piece.name), {}), piece.row()
        blanks = [column for column, cell in row.items() if cell in (None, "")]
        edited = _with_values(form, old, row) if old else {}
        erased = [column for column in blanks if _blank_erases(form, edited, column)]
        rows.append(row | dict.fromkeys(erased, NONE))
    return rows
