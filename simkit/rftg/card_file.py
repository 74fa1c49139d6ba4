"""A designer's card file: a CSV or .xlsx sheet with one card a row."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from simkit.core.sheets import read_sheet
from simkit.rftg.cards import COLUMNS
from simkit.rftg.settings import Settings


def file_edits(path: Path, settings: Settings) -> list[tuple[str, Mapping[str, Any]]]:
    """Each row as an edit for `deck.edit_cards`."""
    return [(f"{path}, row {number}", cells) for number, cells in read_sheet(path, COLUMNS)]
