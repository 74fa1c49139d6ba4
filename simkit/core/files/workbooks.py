"""Reading the worksheets of an .xlsx file as a spreadsheet would show them."""

import io
import re
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from itertools import islice
from typing import IO, Any
from xml.etree import ElementTree

import openpyxl
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries

from simkit.core.errors import InputError
from simkit.core.files.grids import MAX_CELL_LENGTH, MAX_COLUMNS, MAX_LINES, Cell, Grid, Line

_MAX_CELLS = 5_000_000
_BLANK = Cell()
_TOO_LONG = "?" * (MAX_CELL_LENGTH + 1)
_ON, _OFF = ("1", "true"), ("0", "false")
_RECALCULATE = "open the file in a spreadsheet, recalculate it and save it, or type the value"
# The parts of a number format that are printed as they are, or that give a color or padding.
_FORMAT_LITERALS = re.compile(r'"[^"]*"|\[[^]]*\]|[\\_*].')


@dataclass
class _Layout:
    """What openpyxl leaves out when it streams a worksheet. Rows and columns count from 1."""

    calculated: bool | None
    """Whether its formulas' stored results are up to date, or None if the file does not say."""
    formulas: set[tuple[int, int]] = field(default_factory=set)
    struck: set[tuple[int, int]] = field(default_factory=set)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    merged: list[tuple[int, int, int, int]] = field(default_factory=list)
    """Left, top, right and bottom."""


def _is_hidden(element: ElementTree.Element, size: str) -> bool:
    return element.get("hidden") in _ON or float(element.get(size, 1)) == 0


def _note_row(row: ElementTree.Element, number: int, layout: _Layout) -> None:
    if _is_hidden(row, "ht"):
        layout.hidden_rows.add(number)
    column = 0
    for cell in row:
        column = coordinate_to_tuple(cell.attrib["r"])[1] if "r" in cell.attrib else column + 1
        for part in cell.iter():
            if part.tag.endswith("}f"):
                layout.formulas.add((number, column))
            elif part.tag.endswith("}strike") and part.get("val") not in _OFF:
                layout.struck.add((number, column))


def _read_layout(xml: IO[bytes], calculated: bool | None) -> _Layout:
    layout, number = _Layout(calculated), 0
    for _, element in ElementTree.iterparse(xml):
        match element.tag.rpartition("}")[2]:
            case "row":
                number = int(float(element.get("r", number + 1)))
                _note_row(element, number, layout)
                element.clear()
            case "col" if _is_hidden(element, "width"):
                last = min(int(element.attrib["max"]), MAX_COLUMNS)
                layout.hidden_columns.update(range(int(element.attrib["min"]), last + 1))
            case "mergeCell":
                layout.merged.append(range_boundaries(element.attrib["ref"]))
            case "sheetCalcPr" if element.get("fullCalcOnLoad") in _ON:
                layout.calculated = False
    return layout


def _is_calculated(archive: zipfile.ZipFile) -> bool | None:
    """Libraries store 0 for a formula's result, and leave the calculation to the spreadsheet.

    openpyxl cannot tell us, since it reports `fullCalcOnLoad` for files that do not set it.
    """
    book = next(name for name in archive.namelist() if re.search(r"workbook\d*\.xml$", name))
    settings = ElementTree.fromstring(archive.read(book)).find("{*}calcPr")
    if settings is None:
        return None
    return not (
        settings.get("fullCalcOnLoad") in _ON
        or settings.get("calcCompleted") in _OFF
        or (settings.get("calcMode") == "manual" and settings.get("calcOnSave") in _OFF)
    )


def _format_misleads(value: Any, number_format: str) -> bool:
    """Whether a format hides a value, scales it, or shows other digits or words in its place."""
    sections = _FORMAT_LITERALS.sub(
        lambda literal: "%" if re.match(r'"[-\d]+"|\\\d', literal[0]) else "", number_format
    ).split(";")
    if not isinstance(value, int | float):
        return len(sections) > 3 and not re.search("(?i)@|general", sections[3])
    # A zero may show as a dash or as nothing, so it is judged by the section for positive numbers.
    section = sections[1 if value < 0 and len(sections) > 1 else 0]
    return not re.search("(?i)[0#?@]|general", section) or bool(
        re.search(r"%|[0#?],+(?![0#?,])", section)
    )


def _text(value: Any, number_format: str) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        # A spreadsheet shows 15 digits, so a sum that is stored as 2.9999999999999996 is 3.
        return f"{value:.15g}".zfill(len(number_format) * (set(number_format) == {"0"}))
    # Cells can share one long text, so working on each would undo the limit on file size.
    text = str(value)
    return text.replace("_x000D_", "\n") if len(text) <= MAX_CELL_LENGTH else _TOO_LONG


def _flaw(cell: Any, layout: _Layout) -> str:
    is_formula = (cell.row, cell.column) in layout.formulas
    if cell.value is None:
        has_result = not is_formula or cell.data_type == "str"
        return "" if has_result else f"a formula with no value; {_RECALCULATE}"
    doubtful = cell.value == 0 if layout.calculated is None else not layout.calculated
    # Text is no placeholder: something has calculated it.
    if is_formula and doubtful and cell.data_type != "s":
        return f"a formula with no value that a spreadsheet has calculated; {_RECALCULATE}"
    if cell.data_type == "d":
        return "a date or a time; format the cell as General or as Text, and type it again"
    if _format_misleads(cell.value, cell.number_format):
        return (
            f"holds {str(cell.value)!r:.60}, but its format {cell.number_format!r:.60} shows "
            "something else; format the cell as General"
        )
    return ""


def _is_struck(cell: Any, layout: _Layout) -> bool:
    parts = cell.value if isinstance(cell.value, CellRichText) else [cell.value]
    fonts = [part.font if isinstance(part, TextBlock) else cell.font for part in parts]
    return any(font.strike for font in fonts) or (cell.row, cell.column) in layout.struck


def _cell(cell: Any, layout: _Layout) -> Cell:
    if cell.value is None:
        return Cell("", _flaw(cell, layout)) if hasattr(cell, "row") else _BLANK
    return Cell(
        _text(cell.value, cell.number_format), _flaw(cell, layout), _is_struck(cell, layout)
    )


def _filled_rows(sheet: Any, layout: _Layout) -> Iterator[tuple[int, list[Cell]]]:
    # A file's own word on its size may be wrong either way.
    sheet.reset_dimensions()
    spanned = 0
    for number, row in enumerate(sheet.iter_rows(), start=1):
        spanned += len(row) + 1
        if spanned > _MAX_CELLS:
            raise InputError(f"a sheet spans at most {_MAX_CELLS:,} cells, blank ones included")
        cells = [_cell(cell, layout) for cell in row]
        if any(cell.filled for cell in cells):
            yield number, cells


def _spread_merged(rows: dict[int, list[Cell]], layout: _Layout) -> None:
    """A merged cell shows its first cell's text, whatever the file still holds under the rest."""
    numbers = list(rows)
    for left, top, right, bottom in layout.merged:
        first = next(iter(rows.get(top, [])[left - 1 : left]), _BLANK)
        columns = range(left - 1, min(right, MAX_COLUMNS))
        for number in numbers[bisect_left(numbers, top) : bisect_right(numbers, bottom)]:
            cells = rows[number]
            cells += [_BLANK] * (columns.stop - len(cells))
            for index in columns:
                cells[index] = first._replace(merged_up=number > top, merged_left=index >= left)


def _grid(sheet: Any, layout: _Layout) -> Grid:
    rows = dict(islice(_filled_rows(sheet, layout), MAX_LINES))
    if len(rows) < MAX_LINES:  # A longer sheet is refused.
        _spread_merged(rows, layout)
    lines = [
        Line(number, cells, number in layout.hidden_rows)
        for number, cells in rows.items()
        if any(cell.filled and not cell.merged_up for cell in cells)
    ]
    return Grid(lines, frozenset(column - 1 for column in layout.hidden_columns))


def _grids(data: bytes, most_bytes: int) -> dict[str, Grid]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > most_bytes:
            raise InputError(f"unpacks to more than the limit of {most_bytes // 10**6} MB")
        calculated = _is_calculated(archive)
        book = openpyxl.load_workbook(io.BytesIO(data), True, data_only=True, rich_text=True)
        with closing(book):
            return {
                sheet.title: _grid(
                    sheet, _read_layout(archive.open(sheet._worksheet_path), calculated)
                )
                for sheet in book.worksheets
                if sheet.sheet_state == "visible"
            }


def read_workbook(data: bytes, most_bytes: int) -> dict[str, Grid]:
    """Each visible worksheet by its title. The file may unpack to `most_bytes`."""
    try:
        # The warnings of openpyxl are about styles and extensions, which are not read.
        with warnings.catch_warnings(action="ignore"):
            return _grids(data, most_bytes)
    except InputError:
        raise
    except Exception:  # A damaged file can make openpyxl raise nearly anything.
        raise InputError("not a readable .xlsx file; save it again as CSV or .xlsx") from None
