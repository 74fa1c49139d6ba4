"""A table of results, as cells for the page and as rows for a CSV file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from simkit.analysis.scan.questions import Question
from simkit.analysis.stats.grades import GRADES
from simkit.core.files.csv_text import to_csv
from simkit.report.parts.labels import in_words, tone

CSV_DECIMALS = 6


@dataclass(frozen=True)
class TableCell:
    """What a cell shows, and the number that it sorts by if it has one."""

    text: str
    order: float | None = None
    interval: str = ""
    size: str = ""
    tone: str = ""
    """That of `labels.tone`, for a verdict. The text then shows as a badge."""


@dataclass(frozen=True)
class Column:
    """A column of the page. `key` names the frame's column."""

    key: str
    title: str
    numeric = True

    def cell(self, row: Mapping[str, Any]) -> TableCell:
        value = row[self.key]
        return TableCell("" if value is None else f"{value:,}", value)


class Text(Column):
    """Words."""

    numeric = False

    def cell(self, row: Mapping[str, Any]) -> TableCell:
        return TableCell(row[self.key] or "")


class CardName(Text):
    """A card, world or goal, whose text shows on hover, and whose panel has this row."""


class Key(Text):
    """A key such as `explore_+1+1`. The page shows it in words, and the CSV file keeps it."""

    def cell(self, row: Mapping[str, Any]) -> TableCell:
        return TableCell(in_words(row[self.key] or "", capital=True))


class Grade(Text):
    """A letter, which sorts with the best first."""

    def cell(self, row: Mapping[str, Any]) -> TableCell:
        grade = row[self.key]
        return TableCell(grade, GRADES.index(grade)) if grade else TableCell("")


class Badge(Text):
    """A verdict alone, such as `too strong`, `in range`, `dead` or `unclear`."""

    def cell(self, row: Mapping[str, Any]) -> TableCell:
        verdict = row[self.key]
        return TableCell(verdict, tone=tone(verdict)) if verdict else TableCell("")


class Share(Column):
    """A fraction that is known exactly."""

    def cell(self, row: Mapping[str, Any]) -> TableCell:
        return TableCell(f"{row[self.key]:.1%}", row[self.key])


def number_text(value: float, unit: str, change: bool = False) -> str:
    """A measure's value, or a change in it. An effect, and a change in a rate, are in points."""
    if unit == "number":
        return f"{value:+z.2f}" if change else f"{value:z.2f}"
    return f"{100 * value:+z.1f}" if change or unit == "effect" else f"{value:.1%}"


class Average(Column):
    """An estimate, with its interval and its sample size."""

    unit = "number"
    change = False

    def number(self, value: float, row: Mapping[str, Any]) -> str:
        return number_text(value, self.unit or row["unit"], self.change)

    def cell(self, row: Mapping[str, Any]) -> TableCell:
        value, low, high = (row[self.key + suffix] for suffix in ("", "_low", "_high"))
        size = f"n = {row[self.key + '_n'] or 0:,}"
        if value is None:
            return TableCell("\N{EN DASH}", size=size)
        limits = (self.number(limit, row) for limit in (low, high))
        interval = "no interval" if low is None else " to ".join(limits)
        return TableCell(self.number(value, row), value, interval, size)


class Percent(Average):
    """An estimated rate."""

    unit = "rate"


class Points(Average):
    """An estimated difference between rates, in percentage points."""

    unit = "effect"


class Value(Average):
    """An estimate in its row's own `unit`."""

    unit = ""


class Change(Value):
    """An estimated difference in its row's own `unit`."""

    change = True


class Exact(Column):
    """A number in its row's own `unit`, with no interval."""

    def cell(self, row: Mapping[str, Any]) -> TableCell:
        value = row[self.key]
        return TableCell("" if value is None else number_text(value, row["unit"]), value)


@dataclass(frozen=True)
class Verdict(Text):
    """A verdict, with any interval behind it and the games that would decide it."""

    key: str = "verdict"
    title: str = "Verdict"
    unit: str = "effect"

    def cell(self, row: Mapping[str, Any]) -> TableCell:
        verdict, unit = row[self.key] or "", row.get("unit", self.unit)
        ends = [row.get("joint_low"), row.get("joint_high")]
        limits = (number_text(end, unit, "unit" in row) for end in ends if end is not None)
        games = f"needs {row['games_to_decide']:,} games" if row["games_to_decide"] else ""
        return TableCell(verdict, None, " to ".join(limits), games, verdict and tone(verdict))


def unfinished_column(frame: pl.DataFrame) -> list[Column]:
    """A column of the games that hit the round limit, if there are any."""
    return [Column("unfinished", "Unfinished games")] * bool(frame["unfinished"].sum())


def columns_of(question: Question) -> list[Average]:
    """A column for each of its measures."""
    kinds = {"number": Average, "rate": Percent, "effect": Points}
    return [kinds[measure.unit](measure.name, measure.title) for measure in question.measures]


class AgainstPar(Points):
    """An estimated win rate less par."""

    def cell(self, row: Mapping[str, Any]) -> TableCell:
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
    both_ways: bool = False
    """Whether it lists each pair under both names, so that a panel needs only one of the two."""

    def rows(self) -> list[list[tuple[Column, TableCell]]]:
        """The cells of the page."""
        return [
            [(column, column.cell(row)) for column in self.columns]
            for row in self.frame.iter_rows(named=True)
        ]


def csv_text(frame: pl.DataFrame) -> str:
    """Rates stay fractions, and an infinity is left empty, so a spreadsheet reads only numbers."""
    numbers = pl.col(pl.Float64)
    rounded = frame.with_columns(pl.when(numbers.is_finite()).then(numbers.round(CSV_DECIMALS)))
    return to_csv(rounded.columns, rounded.rows())
