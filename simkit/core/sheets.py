"""Reading a table as a spreadsheet saves it: CSV in any common dialect, or .xlsx."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any

from simkit.core.csv_text import unguarded
from simkit.core.errors import InputError, unknown
from simkit.core.text_files import decode, read_bytes

MAX_ROWS = 2000
MAX_COLUMNS = 100
MAX_CELL_LENGTH = 4000
MAX_UNPACKED_BYTES = 20_000_000
HEADER_ROWS = 50
"""The header is among this many of the first rows that are not blank."""
NOTES = "notes"
"""A column that any sheet may have, and that is never read."""

_NOTES_HEADINGS = (NOTES, "note", "comments", "comment", "remarks")
_MAX_CELLS = 5_000_000
_TOO_LONG = "?" * (MAX_CELL_LENGTH + 1)
_XLSX_RETURN = "_x000D_"
_DELIMITERS = ",;\t|"
_ZIP_MARK = b"PK\x03\x04"
_OLD_OFFICE_MARK = b"\xd0\xcf\x11\xe0"

_Line = tuple[int, Sequence[str | None]]
"""A row's number and its cells. None is a formula that was saved without its value."""


@dataclass
class Sheet:
    """What could be read, and what could not, so that a caller can report every mistake at once."""

    rows: list[tuple[int, dict[str, str]]] = field(default_factory=list)
    """Each row's number in the spreadsheet, and a cell for each column that the file has."""
    problems: list[str] = field(default_factory=list)


def heading_key(text: str) -> str:
    """`start_world` for `Start world`, `START-WORLD` and so on."""
    return "_".join(re.findall(r"[^\W_]+", text.casefold()))


def _letters(index: int) -> str:
    """A column as a spreadsheet labels it: A for 0, AA for 26."""
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _has_text(cells: Sequence[str | None]) -> bool:
    return any(cell is None or (cell and not cell.isspace()) for cell in cells)


def _filled(lines: Iterable[_Line]) -> Iterator[_Line]:
    return (line for line in lines if _has_text(line[1]))


def _header(lines: Iterable[_Line], columns: Sequence[str]) -> tuple[int, int]:
    """How many columns the likeliest header names, and its place among the lines."""
    counts = [
        len({heading_key(cell) for cell in cells[:MAX_COLUMNS] if cell}.intersection(columns))
        for _, cells in islice(lines, HEADER_ROWS)
    ]
    return (max(counts), counts.index(max(counts))) if counts else (0, 0)


def _csv_lines(text: str, delimiter: str, strict: bool) -> Iterator[_Line]:
    text = re.sub(rf'" +(?={re.escape(delimiter)}|\n|$)', '"', text)
    reader = csv.reader(
        io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict
    )
    number = 0
    try:
        for number, cells in enumerate(reader, start=1):
            if cells:
                yield number, cells
    except csv.Error:
        raise InputError(
            f"row {number + 1}: a cell that begins with a quotation mark must end with one, "
            f"double any within it, and have at most {MAX_CELL_LENGTH} characters"
        ) from None


def _read_csv(text: str, columns: Sequence[str]) -> list[_Line]:
    """The delimiter is the one that gives the best header, so a `sep=` line is just a title."""

    def columns_found(delimiter: str) -> int:
        lines: list[_Line] = []
        with suppress(InputError):
            lines.extend(islice(_filled(_csv_lines(text, delimiter, False)), HEADER_ROWS))
        return _header(lines, columns)[0]

    if "\0" in text:
        raise InputError("not a text file; save it as CSV or .xlsx")
    declared = re.match(r'(?i)"?sep=([^\w\s"])"?\n', text)
    delimiter = max((declared[1] if declared else "") + _DELIMITERS, key=columns_found)
    return _within_limit(_csv_lines(text, delimiter, True))


def _within_limit(lines: Iterable[_Line]) -> list[_Line]:
    """Enough lines to tell whether there are too many."""
    return list(islice(_filled(lines), HEADER_ROWS + MAX_ROWS + 1))


def _xlsx_lines(values: Any, formulas: Any) -> Iterator[_Line]:
    # A file's own word on its size may be wrong either way.
    values.reset_dimensions()
    formulas.reset_dimensions()
    cells = 0
    rows = zip(values.iter_rows(), formulas.iter_rows(values_only=True), strict=True)
    for number, (row, sources) in enumerate(rows, start=1):
        cells += len(row) + 1
        if cells > _MAX_CELLS:
            raise InputError(f"a sheet spans at most {_MAX_CELLS:,} cells, blank ones included")
        if row:
            yield number, [_xlsx_text(*pair) for pair in zip(row, sources, strict=True)]


def _xlsx_text(cell: Any, source: Any) -> str | None:
    if cell.value is not None:
        # Cells can share one long text, so working on each would undo the limit on file size.
        text = str(cell.value)
        return text if len(text) <= MAX_CELL_LENGTH else _TOO_LONG
    return "" if source in (None, "") or cell.data_type == "str" else None


def _xlsx_sheets(data: bytes) -> dict[str, list[_Line]]:
    import openpyxl

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise InputError(f"unpacks to more than the limit of {MAX_UNPACKED_BYTES // 10**6} MB")

    def load(data_only: bool) -> Any:
        return closing(openpyxl.load_workbook(io.BytesIO(data), True, data_only=data_only))

    # Its warnings are about styles and extensions, which are not read.
    with warnings.catch_warnings(action="ignore"), load(True) as values, load(False) as formulas:
        return {
            sheet.title: _within_limit(_xlsx_lines(sheet, formulas[sheet.title]))
            for sheet in values.worksheets
            if sheet.sheet_state == "visible"
        }


def _read_xlsx(data: bytes, columns: Sequence[str]) -> list[_Line]:
    try:
        sheets = _xlsx_sheets(data)
    except InputError:
        raise
    except Exception:  # A damaged file can make openpyxl raise nearly anything.
        raise InputError("not a readable .xlsx file; save it again as CSV or .xlsx") from None
    found = {title: _header(lines, columns)[0] for title, lines in sheets.items()}
    titles = [title for title, count in found.items() if count > 1]
    if len(titles) > 1:
        raise InputError(f"the sheets {titles[0]!r} and {titles[1]!r} both have a header; hide one")
    return sheets[max(found, key=found.__getitem__)] if found else []


def _read_lines(data: bytes, columns: Sequence[str]) -> list[_Line]:
    if data.startswith(_OLD_OFFICE_MARK):
        raise InputError("an .xls file, or one with a password; save it as CSV or plain .xlsx")
    if data.startswith(_ZIP_MARK):
        return _read_xlsx(data, columns)
    return _read_csv(decode(data), columns)


def _read_header(line: _Line, columns: Sequence[str], sheet: Sheet) -> list[str]:
    """Each place's column: "" where it has no heading, and `NOTES` where it is not to be read."""
    number, cells = line
    keys: list[str] = []
    for index, cell in enumerate(cells[:MAX_COLUMNS]):
        key, place = heading_key(cell or ""), f"row {number}, column {_letters(index)}"
        if key in _NOTES_HEADINGS:
            key = NOTES
        elif key not in (*columns, ""):
            heading = str(cell).strip()[:60]
            sheet.problems.append(f"{place}: {unknown('column', heading, [*columns, NOTES])}")
            key = NOTES
        elif key in columns and key in keys:
            sheet.problems.append(f"{place}: {key!r} is column {_letters(keys.index(key))} too")
            key = NOTES
        keys.append(key)
    return keys


def _read_row(line: _Line, keys: Sequence[str], sheet: Sheet) -> None:
    number, cells = line
    row = {}
    if _has_text(cells[MAX_COLUMNS:]):
        raise InputError(f"row {number}: more than the limit of {MAX_COLUMNS} columns")
    for index, (key, cell) in enumerate(zip_longest(keys, cells[:MAX_COLUMNS], fillvalue="")):
        place = f"row {number}, column {key or _letters(index)}"
        if key == NOTES:
            continue
        if cell is None:
            problem = "a formula with no value; open the file in a spreadsheet and save it"
            sheet.problems.append(f"{place}: {problem}")
        elif len(cell) > MAX_CELL_LENGTH:
            sheet.problems.append(f"{place}: more than the limit of {MAX_CELL_LENGTH} characters")
        elif key:
            row[key] = unguarded(cell.replace(_XLSX_RETURN, "\n").strip()).strip()
        elif cell.strip():
            sheet.problems.append(f"{place}: {cell.strip()[:60]!r} is under no heading")
            break
    if any(row.values()) and any(heading_key(cell) != key for key, cell in row.items()):
        sheet.rows.append((number, row))


def _read_table(lines: list[_Line], columns: Sequence[str]) -> Sheet:
    found, header = _header(lines, columns)
    if not found:
        raise InputError(f"no header row; it names columns such as {', '.join(columns[:4])}")
    if len(lines) - header - 1 > MAX_ROWS:
        raise InputError(f"more than the limit of {MAX_ROWS} rows")
    sheet = Sheet()
    keys = _read_header(lines[header], columns, sheet)
    if columns[0] not in keys:
        missing = f"row {lines[header][0]}: the header needs the column {columns[0]!r}"
        return Sheet([], [missing, *sheet.problems])
    for line in lines[header + 1 :]:
        _read_row(line, keys, sheet)
    return sheet


def read_sheet(path: Path, columns: Sequence[str]) -> Sheet:
    """Read a file that has the first of `columns`, and any of the others, in any order.

    Rows above the header, blank rows and repeats of the header are skipped. A file that cannot be
    read as a table at all raises `InputError`.
    """
    data = read_bytes(path)
    try:
        sheet = _read_table(_read_lines(data, columns), columns)
    except InputError as error:
        raise error.at(path) from None
    return Sheet(sheet.rows, [f"{path}, {problem}" for problem in sheet.problems])
