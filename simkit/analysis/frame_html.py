"""A frame of estimates as HTML, for Jupyter."""

from typing import Any

import polars as pl
from markupsafe import Markup

from simkit.core import html_text

_ENDS = ("_low", "_high", "_n")


def _cell(row: dict[str, Any], column: str) -> str:
    value = row[column]
    if not isinstance(value, float):
        return "" if value is None else str(value)
    form = {"win_rate": ".1%", "gap": "+z.1%", "edge": "+z.1%", "rating": "+z.0f"}.get(
        column, ".2f"
    )
    if f"{column}_low" not in row:
        return format(value, form)
    return f"{value:{form}} ({row[f'{column}_low']:{form}} to {row[f'{column}_high']:{form}})"


def frame_html(frame: pl.DataFrame) -> Markup:
    """Each estimate shares a cell with its interval."""
    columns = [column for column in frame.columns if not column.endswith(_ENDS)]
    rows = ([_cell(row, column) for column in columns] for row in frame.iter_rows(named=True))
    return html_text.table([column.replace("_", " ") for column in columns], rows)
