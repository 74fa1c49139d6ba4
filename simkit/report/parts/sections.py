"""The parts of a page."""

import base64
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from matplotlib.figure import Figure

from simkit.analysis.stats.grades import GRADES
from simkit.report.parts.canvas import styled, to_svg
from simkit.report.parts.tables import Table, TableCell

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
        with styled():
            figure = self.draw()
            svg = base64.b64encode(to_svg(figure)).decode("ascii")
        return f"data:image/svg+xml;base64,{svg}", round(REM_PER_INCH * figure.get_figwidth(), 1)


@dataclass(frozen=True)
class PrintedCard:
    """A card's printed text, as a block: `PrintedCard(name, card_texts(sample)[name])`."""

    name: str
    text: str
    """The first line says what it is, and any others what it does."""
    note: str = ""
    """Above the name, such as `Published` or `Suggested`."""


@dataclass(frozen=True)
class Tier:
    """A row of a tier list."""

    grade: str
    cards: Sequence[tuple[str, str]]
    """Each one's name, which has a card text, and the verdict to show on it, or else nothing."""

    @property
    def rank(self) -> float:
        """For its colour: from 0 for the best of `GRADES` to 1 for the worst."""
        return GRADES.index(self.grade) / (len(GRADES) - 1)


@dataclass(frozen=True)
class Section:
    """A heading and what is under it. A section on one card might be:

    `Section(name, sentences, verdict="too strong", printed=[PrintedCard(name, texts[name])])`
    """

    title: str
    paragraphs: Sequence[str]
    pictures: Sequence[Picture] = ()
    tables: Sequence[Table] = ()
    parts: Sequence["Section"] = ()
    """Smaller headings that follow."""
    verdict: str = ""
    """A badge in the heading, in the contents, and in the panel of a card that the title names."""
    printed: Sequence[PrintedCard] = ()
    """Cards to show whole, beside the paragraphs."""
    headlines: Sequence[tuple[str, TableCell]] = ()
    """A few large figures beside the paragraphs, each a title and a `column.cell(row)`."""
    method: Sequence[str] = ()
    """Paragraphs on the statistics, in a fold under those in plain words."""
    tiers: Sequence[Tier] = ()
    """A tier list, the best first."""

    def walk(self) -> list["Section"]:
        """Itself and its parts."""
        return [self, *(inner for part in self.parts for inner in part.walk())]


def tables_in(sections: Sequence[Section]) -> list[Table]:
    """In the page's order."""
    return [table for section in sections for part in section.walk() for table in part.tables]


def pictures_in(sections: Sequence[Section]) -> list[Picture]:
    """In the page's order."""
    return [picture for section in sections for part in section.walk() for picture in part.pictures]
