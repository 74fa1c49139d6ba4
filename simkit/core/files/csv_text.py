"""CSV for people: tables that a spreadsheet opens without running any of their text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from numbers import Number
from typing import Any

# Text that already looks guarded gets one more apostrophe, so that the guard comes off exactly.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def to_csv(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    """A header line and one line for each row.

    None is an empty cell, a list is joined by "; ", and bytes are hexadecimal. Text that a
    spreadsheet would run as a formula gets a leading apostrophe; numbers never do.
    """
    return _line(columns) + "".join(_line(row) for row in rows)


def unguarded(cell: str) -> str:
    """A cell's text without the apostrophe that `to_csv` put before it."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _line(values: Sequence[Any]) -> str:
    # The writer quotes the characters of its line ending, so CRLF makes it quote both.
    line = io.StringIO()
    csv.writer(line, lineterminator="\r\n").writerow(_cell(value) for value in values)
    return line.getvalue().removesuffix("\r\n") + "\n"


def _cell(value: Any) -> str:
    if type(value) in (float, int):
        return str(value)
    text = _text(value)
    return f"'{text}" if not isinstance(value, Number) and _FORMULA.match(text) else text


def _text(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, bytes | bytearray):
        return value.hex()
    if isinstance(value, list | tuple):
        return "; ".join(_text(item) for item in value)
    return str(value)
