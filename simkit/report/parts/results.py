"""What Python gets back from a report or an experiment."""

import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import TypeVar

import polars as pl
from matplotlib.figure import Figure

from simkit.analysis.dataset.numbers import widened_result
from simkit.core.errors import unknown
from simkit.report.parts.page import template
from simkit.report.parts.sections import Picture

T = TypeVar("T")


def wrapped(paragraph: str) -> str:
    """For the terminal."""
    return textwrap.fill(paragraph, 100, break_on_hyphens=False)


class _UnknownNameError(KeyError):
    def __str__(self) -> str:
        return str(self.args[0])


class _Shelf(Mapping[str, T]):
    """Makes each item when it is asked for, and answers a wrong name with the nearest."""

    def __init__(self, what: str, makers: Mapping[str, Callable[[], T]]) -> None:
        self._what, self._makers = what, makers

    def __getitem__(self, name: str) -> T:
        if name not in self._makers:
            raise _UnknownNameError(unknown(self._what, name, self._makers))
        return self._makers[name]()

    def __contains__(self, name: object) -> bool:
        return name in self._makers

    def __iter__(self) -> Iterator[str]:
        return iter(self._makers)

    def __len__(self) -> int:
        return len(self._makers)

    def __repr__(self) -> str:
        return f"<{self._what}s: {', '.join(self)}>"


class Results:
    """A page's findings, tables and figures."""

    def __init__(
        self,
        title: str,
        summary: Sequence[str],
        tables: Mapping[str, pl.DataFrame],
        pictures: Sequence[Picture],
    ) -> None:
        self.title = title
        self.summary = list(summary)
        """The findings, in plain sentences."""
        self.tables: Mapping[str, pl.DataFrame] = _Shelf(
            "table", {name: partial(widened_result, frame) for name, frame in tables.items()}
        )
        """By the name of each one's CSV file."""
        self.figures: Mapping[str, Figure] = _Shelf("figure", {p.name: p.draw for p in pictures})
        """By the name of each one's table. Every look-up draws a new one."""
        self._lead = pictures[:1]

    def __str__(self) -> str:
        return "\n\n".join([self.title, *map(wrapped, self.summary)])

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.title}>"

    def _repr_html_(self) -> str:
        return template("notebook.html").render(results=self, pictures=self._lead)
