"""Reading a table as a spreadsheet saves it."""

import csv
from collections.abc import Sequence
from pathlib import Path

from simkit.core.text_files import read_text


def read_sheet(path: Path, columns: Sequence[str]) -> list[tuple[int, dict[str, str]]]:
    """Each row's number and its cells by column."""
    return list(enumerate(csv.DictReader(read_text(path).splitlines(True)), start=2))
