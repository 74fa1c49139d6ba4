"""Writing a page that needs no other file, and each of its tables beside it as CSV."""

import functools
from collections.abc import Mapping, Sequence
from pathlib import Path

import jinja2
import polars as pl

from simkit.core.files.own_files import OwnFiles, names_for, written_beside
from simkit.report.parts.labels import tone
from simkit.report.parts.profiles import Profile, profiles_of, split_at_names
from simkit.report.parts.profiles import card_texts as card_texts
from simkit.report.parts.sections import Section, tables_in
from simkit.report.parts.tables import CardName, TableCell, csv_text
from simkit.runs.progress import Reporter, counted

PAGE = "index.html"
REPORT = "report"
CAVEATS = "caveats.csv"


@functools.cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parents[1] / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"counted": counted, "tone": tone, "split_at_names": split_at_names}
    environment.globals["profiles_of"] = profiles_of
    environment.tests["card_name"] = lambda column: isinstance(column, CardName)
    environment.tests["caveat"] = is_caveat
    return environment


def template(name: str) -> jinja2.Template:
    """One of the pages in `templates`. All that goes into it is escaped."""
    return _environment().get_template(name)


def is_caveat(paragraph: str) -> bool:
    """Whether a summary's paragraph qualifies its findings."""
    return paragraph.startswith(("Warning:", "Note:"))


def page_files(
    pages: Mapping[str, str], tables: Mapping[str, pl.DataFrame], summary: Sequence[str]
) -> dict[str, bytes]:
    """The pages, each table as CSV, and for those who read only CSV, the summary's caveats."""
    sheets = {f"{name}.csv": csv_text(frame) for name, frame in tables.items()}
    if caveats := list(filter(is_caveat, summary)):
        sheets[CAVEATS] = csv_text(pl.DataFrame({"caveat": caveats}))
    files = {name: text.encode(errors="replace") for name, text in pages.items()}
    # Without a BOM, Excel misreads UTF-8.
    return files | {
        name: text.encode("utf-8" if text.isascii() else "utf-8-sig", "replace")
        for name, text in sheets.items()
    }


def _report_in(folder: Path) -> OwnFiles:
    return OwnFiles(folder, REPORT, "report")


def write_at(folder: Path, files: Mapping[str, bytes]) -> Path:
    """Write a page in just that folder, or raise `InputError`. Returns the page."""
    _report_in(folder).write(files)
    return folder / PAGE


def write_under(parent: Path, name: str, files: Mapping[str, bytes]) -> Path:
    """Write a page in the folder `name`, or if the user's files are in the way, in one beside it.

    A page and its tables move together, so that no folder mixes old results with new.
    """

    def in_the_way(folder: Path) -> Path | None:
        return folder if folder.is_symlink() else _report_in(folder).in_the_way(files)

    folder = next(parent / free for free in names_for(name) if not in_the_way(parent / free))
    page = write_at(folder, files)
    if theirs := in_the_way(parent / name):
        Reporter(False).say(written_beside(theirs, parent / name, folder))
    return page


def write_in_or_under(folder: Path, files: Mapping[str, bytes]) -> Path:
    """Write a page in a folder, or if the user's files are in the way, in one inside it."""
    if not (theirs := _report_in(folder).in_the_way(files)):
        return write_at(folder, files)
    page = write_under(folder, REPORT, files)
    Reporter(False).say(written_beside(theirs, folder / PAGE, page))
    return page


def experiment_files(
    kind: str,
    title: str,
    sections: Sequence[Section],
    summary: Sequence[str],
    texts: Mapping[str, str] | None = None,
    headlines: Sequence[tuple[str, TableCell]] = (),
    links: Mapping[str, str] | None = None,
) -> dict[str, bytes]:
    """An experiment's page and tables.

    `texts` are those of `card_texts`. Each of their names, in a sentence or a `CardName` column,
    then opens a panel. `headlines` are a few large figures beside the summary. `links` has
    the words for each of some other pages in the folder.
    """
    parts = (part for section in sections for part in section.walk())
    page = template("experiment.html").render(
        kind=kind,
        title=title,
        sections=sections,
        summary=summary,
        headlines=headlines,
        links=links or {},
        card_texts=texts or {},
        profiles={part.title: Profile([part.verdict]) for part in parts if part.verdict},
    )
    return page_files({PAGE: page}, {t.name: t.frame for t in tables_in(sections)}, summary)
