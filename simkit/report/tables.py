"""A table of results, as cells for the page and as rows for a CSV file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from simkit.core.csv_text import to_csv

CSV_DECIMALS = 6


@dataclass(frozen=True)
class Cell:
    """What a cell shows, and the number that it sorts by if it has one."""

    text: str
    order: float | None = None
    interval: str = ""
    size: str = ""


@dataclass(frozen=True)
class Column:
    """A column of the page. `key` names the frame's column."""

    key: str
    title: str
    numeric = True

    def cell(self, row: Mapping[str, Any]) -> Cell:
        value = row[self.key]
        return Cell("" if value is None else f"{value:,}", value)


class Text(Column):
    """Words."""

    numeric = False

    def cell(self, row: Mapping[str, Any]) -> Cell:
        return Cell(row[self.key])


class CardName(Text):
    """A card, whose text shows on hover."""


class Share(Column):
    """A fraction that is known exactly."""

    def cell(self, row: Mapping[str, Any]) -> Cell:
        return Cell(f"{row[self.key]:.1%}", row[self.key])


class Average(Column):
    """An estimate, with its interval and its sample size."""

    def number(self, value: float) -> str:
        return f"{value:z.2f}"

    def cell(self, row: Mapping[str, Any]) -> Cell:
        value, low, high = (row[self.key + suffix] for suffix in ("", "_low", "_high"))
        size = f"n = {row[self.key + '_n']:,}"
        if value is None:
            return Cell("\N{EN DASH}", size=size)
        interval = "no interval" if low is None else f"{self.number(low)} to {self.number(high)}"
        return Cell(self.number(value), value, interval, size)


class Percent(Average):
    """An estimated rate."""

    def number(self, value: float) -> str:
        return f"{value:.1%}"


class AgainstPar(Average):
    """An estimated win rate less par, in percentage points."""

    def number(self, value: float) -> str:
        return f"{100 * value:+z.1f}"

    def cell(self, row: Mapping[str, Any]) -> Cell:
        keys = (self.key + suffix for suffix in ("", "_low", "_high"))
        shifted = {key: row[key] - row["par"] for key in keys if row[key] is not None}
        return super().cell({**row, **shifted})


@dataclass(frozen=True)
class Table:
    """The whole frame goes to `<name>.csv`, and `columns` go on the page."""

    name: str
    title: str
    frame: pl.DataFrame
    columns: Sequence[Column]
    folded: bool = False
    """Whether it starts closed, because a figure says the same."""

    def rows(self) -> list[list[tuple[Column, Cell]]]:
        """The cells of the page."""
        return [
            [(column, column.cell(row)) for column in self.columns]
            for row in self.frame.iter_rows(named=True)
        ]


def csv_text(frame: pl.DataFrame) -> str:
    """Rates stay fractions, so that a spreadsheet reads them as numbers."""
    rounded = frame.with_columns(pl.col(pl.Float64).round(CSV_DECIMALS))
    return to_csv(rounded.columns, rounded.rows())
