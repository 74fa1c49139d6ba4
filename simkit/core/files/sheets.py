"""Reading a table of cards or tiles, from CSV or .xlsx, as a spreadsheet shows it."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from simkit.core.errors import MAX_MISTAKES, InputError, mistakes_at, unknown
from simkit.core.files.csv_grids import read_csv
from simkit.core.files.csv_text import unguarded
from simkit.core.files.grids import (
    MAX_CELL_LENGTH,
    MAX_COLUMNS,
    MAX_ROWS,
    Cell,
    Grid,
    Line,
    column_letters,
)
from simkit.core.files.sheet_blocks import Block, BlockFinder, heading_key
from simkit.core.files.stored_sheets import is_stored_copy, values_only, without_blanks
from simkit.core.files.text_files import file_text, read_bytes

MAX_UNPACKED_BYTES = 20_000_000
NOTES = "notes"
"""A column that any sheet may have, and that is never read."""

_NOTES_HEADINGS = (NOTES, "note", "comments", "comment", "remarks")
_ZIP_MARK = b"PK\x03\x04"
_OLD_OFFICE_MARK = b"\xd0\xcf\x11\xe0"
# Such as #REF! and #NAME?, which a spreadsheet writes in its user's language.
_ERROR_VALUE = re.compile(r"#(N/[ABD]|NV|[^\sa-z]{3,15}[!?])|Err:\d{3}|#{3,}")
_STRUCK = "is struck through; delete it, or take the line off"


@dataclass
class Sheet:
    """What could be read, and what could not, so that a caller can report every mistake at once."""

    rows: list[tuple[int, dict[str, str]]] = field(default_factory=list)
    """Each row's number in the spreadsheet, and a cell for each column that its header has."""
    problems: list[str] = field(default_factory=list)


def _is_other_table(grid: Grid, finder: BlockFinder, other_columns: Collection[str]) -> bool:
    start = finder.first_header(grid.lines)
    headings = () if start is None else grid.lines[start].texts().values()
    return any(heading_key(heading) in other_columns for heading in headings)


def _worksheet(data: bytes, finder: BlockFinder, other_columns: Collection[str]) -> Grid:
    """The one visible worksheet that lists pieces."""
    from simkit.core.files.workbooks import read_workbook

    grids = read_workbook(data, MAX_UNPACKED_BYTES)
    headings = {title: finder.most_headings(grid.lines) for title, grid in grids.items()}
    lists = [title for title, grid in grids.items() if finder.holds_pieces(grid.lines)]
    lists = [t for t in lists if not _is_other_table(grids[t], finder, other_columns)] or lists
    if len(lists) > 1:
        first, second = lists[:2]
        what = "a header" if headings[first] and headings[second] else "rows to read"
        raise InputError(
            f"the sheets {first!r} and {second!r} both have {what}; "
            "hide one, or copy its rows below the other's"
        )
    if not any(headings.values()):
        raise InputError(f"no visible sheet has a header row; {_header_hint(finder)}")
    headed = [title for title in lists if headings[title]]
    return grids[(headed or lists or [max(headings, key=headings.__getitem__)])[0]]


def _header_hint(finder: BlockFinder) -> str:
    return f"it names columns such as {', '.join(finder.columns[:4])}"


def _read_grid(data: bytes, finder: BlockFinder, other_columns: Collection[str]) -> Grid:
    if data.startswith(_OLD_OFFICE_MARK):
        raise InputError("an .xls file, or one with a password; save it as CSV or plain .xlsx")
    if data.startswith(_ZIP_MARK):
        return _worksheet(data, finder, other_columns)
    return read_csv(file_text(data), finder)


def _read_header(
    block: Block, columns: Sequence[str], hidden: Collection[int], sheet: Sheet
) -> list[str]:
    """Each place's column: "" where it has no heading, and `NOTES` where it is not to be read."""
    header, keys = block.header, list[str]()
    headings = header.texts()
    for index in range(MAX_COLUMNS):
        heading = headings.get(index, "")
        key, problem = heading_key(heading), ""
        if key in _NOTES_HEADINGS:
            key = NOTES
        elif index in hidden:
            if key in columns and any(index in row.texts() for row in block.rows):
                problem = f"{key!r} is hidden; unhide the column to use it, or delete it"
            key = key if key == columns[0] else NOTES
        elif key and (header.cells[index].flaw or header.cells[index].struck):
            key, problem = NOTES, header.cells[index].flaw or f"{heading!r:.60} {_STRUCK}"
        elif key not in (*columns, ""):
            key, problem = NOTES, str(unknown("column", heading[:60], [*columns, NOTES]))
        elif key and key in keys:
            advice = "; put a second table below the first" * (key == columns[0])
            key, problem = NOTES, f"{key!r} is column {column_letters(keys.index(key))} too{advice}"
        if problem:
            sheet.problems.append(f"row {header.number}, column {column_letters(index)}: {problem}")
        keys.append(key)
    return keys


def _cell_problem(cell: Cell, is_name: bool) -> str:
    """Why a cell's text may not be what its author means."""
    if cell.struck:
        return f"{cell.text.strip()!r:.60} {_STRUCK}"
    if cell.merged_up and is_name:
        return f"{cell.text.strip()!r:.100} is merged over several rows; give it one row"
    if _ERROR_VALUE.fullmatch(cell.text.strip()):
        return f"shows the error {cell.text.strip()}; mend its formula, or type a value"
    return cell.flaw


def _read_row(line: Line, keys: Sequence[str], name_column: str, sheet: Sheet) -> None:
    if any(cell.filled for cell in line.cells[MAX_COLUMNS:]):
        raise InputError(f"row {line.number}: more than the limit of {MAX_COLUMNS} columns")
    row = {key: "" for key in keys if key not in ("", NOTES)}
    for index, (key, cell) in enumerate(zip(keys, line.cells, strict=False)):
        if key == NOTES or not cell.filled or (cell.merged_left and not key):
            continue
        place = f"row {line.number}, column {key or column_letters(index)}"
        if not key:
            sheet.problems.append(f"{place}: {cell.text.strip()[:60]!r} is under no heading")
            break
        if objection := _cell_problem(cell, key == name_column):
            sheet.problems.append(f"{place}: {objection}")
            return
        if len(cell.text) > MAX_CELL_LENGTH:
            sheet.problems.append(f"{place}: more than the limit of {MAX_CELL_LENGTH} characters")
            del row[key]
        else:
            row[key] = unguarded(cell.text.strip()).strip()
    if any(row.values()):
        sheet.rows.append((line.number, row))


def _hidden_rows(numbers: Sequence[int]) -> str:
    """One message for all, since a filter can hide hundreds."""
    rows = f"row{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers[:10]))}"
    if len(numbers) > 10:
        rows += f" and {len(numbers) - 10} more"
    return f"{rows}: hidden or filtered out; show the rows that count, and delete the others"


def _read_block(block: Block, columns: Sequence[str], grid: Grid, sheet: Sheet) -> None:
    problems_before = len(sheet.problems)
    keys = _read_header(block, columns, grid.hidden_columns, sheet)
    if columns[0] not in keys:
        missing = f"row {block.header.number}: the header needs the column {columns[0]!r}"
        sheet.problems.insert(problems_before, missing)
        return
    read = {index for index, key in enumerate(keys) if key != NOTES}
    if hidden := [row.number for row in block.rows if row.hidden and read & row.texts().keys()]:
        sheet.problems.append(_hidden_rows(hidden))
    for line in block.rows:
        if not line.hidden:
            _read_row(line, keys, columns[0], sheet)


def _read_table(grid: Grid, finder: BlockFinder) -> Sheet:
    start = finder.first_header(grid.lines)
    if start is None:
        raise InputError(f"no header row; {_header_hint(finder)}")
    if len(grid.lines) - start - 1 > MAX_ROWS:
        raise InputError(f"more than the limit of {MAX_ROWS} rows")
    sheet = Sheet()
    for line in filter(finder.is_piece, grid.lines[:start]):
        text, header = next(iter(line.texts().values())), grid.lines[start].number
        sheet.problems.append(
            f"row {line.number}: {text!r:.100} is above the header in row {header}; "
            "move it below, or reword it if it is a title"
        )
    for block in finder.blocks(grid.lines[start:]):
        if len(sheet.problems) <= MAX_MISTAKES:
            _read_block(block, finder.columns, grid, sheet)
    return sheet


def read_sheet(
    path: Path,
    columns: Sequence[str],
    names: Iterable[str] = (),
    types: Iterable[str] = (),
    other_columns: Collection[str] = (),
) -> Sheet:
    """Read blocks of rows, each under a header with the first of `columns` and any of the others.

    Titles and blank rows are skipped; a row that gives one of the published `names`, or one of
    `types`, is never taken for a title. A file that is no table at all raises `InputError`.
    A worksheet with one of `other_columns` is another table's, as goals are beside cards.
    """
    data, finder = read_bytes(path), BlockFinder(columns, names, types)
    with mistakes_at(path):
        grid = _read_grid(data, finder, other_columns)
        sheet = _read_table(values_only(grid) if is_stored_copy(path) else grid, finder)
    if is_stored_copy(path):
        sheet.rows = [(number, without_blanks(row)) for number, row in sheet.rows]
    return Sheet(sheet.rows, [f"{path}, {problem}" for problem in sheet.problems])
