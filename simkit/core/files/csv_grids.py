"""Reading CSV in any common dialect."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from simkit.core.errors import InputError
from simkit.core.files.grids import HEADER_ROWS, MAX_CELL_LENGTH, MAX_LINES, Cell, Grid, Line
from simkit.core.files.sheet_blocks import DELIMITERS, BlockFinder


def _filled_lines(text: str, delimiter: str, strict: bool) -> Iterator[Line]:
    text = re.sub(rf'" +(?={re.escape(delimiter)}|\n|$)', '"', text)
    reader = csv.reader(
        io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict
    )
    number = 0
    try:
        for number, cells in enumerate(reader, start=1):
            if any(map(str.strip, cells)):
                yield Line(number, [Cell(cell) for cell in cells])
    except csv.Error:
        raise InputError(
            f"row {number + 1}: a cell that begins with a quotation mark must end with one, "
            f"double any within it, and have at most {MAX_CELL_LENGTH} characters"
        ) from None


def read_csv(text: str, finder: BlockFinder) -> Grid:
    """The delimiter is the one that gives the best header, so a `sep=` line is just a title."""

    def columns_found(delimiter: str) -> int:
        lines: list[Line] = []
        with suppress(InputError):
            lines.extend(islice(_filled_lines(text, delimiter, False), HEADER_ROWS))
        return finder.most_headings(lines)

    if "\0" in text:
        raise InputError("not a text file; save it as CSV or .xlsx")
    declared = re.match(r'(?i)"?sep=([^\w\s"])"?\n', text)
    delimiter = max((declared[1] if declared else "") + DELIMITERS, key=columns_found)
    return Grid(list(islice(_filled_lines(text, delimiter, True), MAX_LINES)))
