"""Building the parts of a report from one run's findings."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import polars as pl
from matplotlib.figure import Figure

from simkit.analysis.findings import Findings
from simkit.analysis.measures.registry import QUESTIONS
from simkit.core.lexicon import Lexicon
from simkit.report.parts import figures
from simkit.report.parts.sections import Picture, Section
from simkit.report.parts.tables import Column, Table, columns_of

JOINT = "Thick lines are 95% intervals, and thin ones hold for the whole table at once."
BAND = "Differences inside the band are too small to matter."

Block = Callable[[Findings, pl.DataFrame], Section]
"""Makes the part of a report that is about one table."""


def topic(
    found: Findings, title: str, paragraphs: Sequence[str], blocks: Mapping[str, Block]
) -> Section | None:
    """A section with a part for each table that the run has, and a note of those that it lacks."""
    tables = found.tables
    parts = [make(found, tables[name]) for name, make in blocks.items() if name in tables]
    lacking: dict[str, list[str]] = {}
    for question in QUESTIONS.values():
        wanted = question.table in blocks and question.applies(found.sample)
        if wanted and (need := question.lacks(found.sample)):
            lacking.setdefault(need, []).append(question.title_in(found.lexicon).lower())
    notes = [
        f"This section needs {need}." + f" It would add: {'; '.join(titles)}." * bool(parts)
        for need, titles in lacking.items()
    ]
    return (
        Section(title, list(paragraphs) * bool(parts) + notes, parts=parts)
        if parts or notes
        else None
    )


def table_of(
    lexicon: Lexicon, name: str, frame: pl.DataFrame, *first: Column, folded: bool = False
) -> Table:
    """A question's table: the columns given, then one for each measure."""
    question = QUESTIONS[name]
    columns = [*first, *columns_of(question)]
    return Table(name, question.title_in(lexicon), frame, columns, folded)


def drawn(name: str, caption: str, draw: Callable[..., Figure], *values: object) -> Picture:
    """The picture of a function of some values."""
    return Picture(name, caption, partial(draw, *values))


def win_rates(found: Findings, name: str, frame: pl.DataFrame, names: str, what: str) -> Picture:
    """Each row's win rate beside par."""
    caption = f"Win rate of {what}, with 95% intervals."
    par = "par", found.sample.par
    return drawn(name, caption, figures.estimates, frame, names, "win_rate", "Win rate", par)


def against_par(found: Findings, name: str, frame: pl.DataFrame, names: str, what: str) -> Picture:
    """The same with verdicts."""
    caption = f"Win rate of {what}. {JOINT} {BAND}"
    limits = found.threshold / 100, found.sample.par
    return drawn(name, caption, figures.verdicts, frame, names, "win_rate", "Win rate", *limits)
