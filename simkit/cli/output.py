"""Printing rows as a table, CSV or JSON."""

import itertools
import json
import math
from collections.abc import Iterable, Sequence
from decimal import Decimal
from numbers import Number
from typing import Any

import click

from simkit.analysis.text_table import text_table
from simkit.core.files.csv_text import to_csv

_CHUNK = 2000

format_option = click.option(
    "--format",
    "form",
    type=click.Choice(["table", "csv", "json"], case_sensitive=False),
    default="table",
    show_default=True,
    help="How to print the rows.",
)


def _text(value: Any, missing: str) -> str:
    if value is None:
        return missing
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, bytes):
        return value.hex()
    if isinstance(value, list | tuple):
        return f"[{', '.join(_text(item, 'NULL') for item in value)}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_text(item, 'NULL')}" for key, item in value.items()) + "}"
    return str(value)


def _json_value(value: Any) -> Any:
    """JSON has no NaN or infinity, so they become null."""
    if isinstance(value, Decimal):
        return int(value) if value == int(value) else float(value)
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, list | tuple):
        return [_json_value(item) for item in value]
    if isinstance(value, dict):
        return {str(key): _json_value(item) for key, item in value.items()}
    return value if isinstance(value, int | None) else _text(value, "")


def _distinct(columns: Sequence[str]) -> list[str]:
    """A join can give two columns one name, and a JSON object would keep only the last."""
    names: list[str] = []
    for column in columns:
        others = (f"{column}_{number}" for number in itertools.count(1))
        free = next(name for name in others if name not in names and name not in columns)
        names.append(free if column in names else column)
    return names


def _write(text: str) -> None:
    # Without `color`, click would remove escape sequences from the data.
    click.echo(text, nl=False, color=True)


def print_rows(
    columns: Sequence[str], rows: Iterable[Sequence[Any]], form: str, missing: str = ""
) -> None:
    """CSV and JSON are printed as the rows come, so their number is not limited by memory."""
    remaining = iter(rows)
    chunks = iter(lambda: list(itertools.islice(remaining, _CHUNK)), [])
    if form == "csv":
        header = to_csv(columns, [])
        _write(header)
        for chunk in chunks:
            _write(to_csv(columns, chunk).removeprefix(header))
    elif form == "json":
        names, separator = _distinct(columns), "\n"
        _write("[")
        for chunk in chunks:
            objects = (dict(zip(names, _json_value(row), strict=True)) for row in chunk)
            _write(separator + ",\n".join(json.dumps(o, ensure_ascii=False) for o in objects))
            separator = ",\n"
        _write("\n]\n")
    else:
        every = list(remaining)
        numbers = {i for row in every for i, value in enumerate(row) if isinstance(value, Number)}
        cells = [[_text(value, missing) for value in row] for row in every]
        _write(text_table(columns, cells, numbers) + "\n")
