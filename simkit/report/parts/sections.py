"""The parts of a page."""

import base64
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from matplotlib.figure import Figure

from simkit.report.parts.canvas import to_svg
from simkit.report.parts.tables import Table

REM_PER_INCH = 7


@dataclass(frozen=True)
class Picture:
    """A figure, which is drawn only when it is wanted."""

    name: str
    """That of its table, if it is the table's main figure."""
    caption: str
    draw: Callable[[], Figure]

    @property
    def image(self) -> tuple[str, float]:
        """Its source inside a page, and its width there in rem."""
        figure = self.draw()
        svg = base64.b64encode(to_svg(figure)).decode("ascii")
        return f"data:image/svg+xml;base64,{svg}", round(REM_PER_INCH * figure.get_figwidth(), 1)


@dataclass(frozen=True)
class Section:
    """A heading and what is under it."""

    title: str
    paragraphs: Sequence[str]
    pictures: Sequence[Picture] = ()
    tables: Sequence[Table] = ()
    parts: Sequence["Section"] = ()
    """Smaller headings that follow."""

    def walk(self) -> list["Section"]:
        """Itself and its parts."""
        return [self, *(inner for part in self.parts for inner in part.walk())]


def tables_in(sections: Sequence[Section]) -> list[Table]:
    """In the page's order."""
    return [table for section in sections for part in section.walk() for table in part.tables]


def pictures_in(sections: Sequence[Section]) -> list[Picture]:
    """In the page's order."""
    return [picture for section in sections for part in section.walk() for picture in part.pictures]
