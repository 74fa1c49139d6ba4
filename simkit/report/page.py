"""Writing a page that needs no other file, and each of its tables beside it as CSV."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import jinja2

from simkit.analysis.sample import Sample
from simkit.core.errors import InputError
from simkit.report.sections import Section, tables_in
from simkit.report.tables import CardName, csv_text
from simkit.runs.progress import counted
from simkit.runs.store import replace_file


def card_texts(*samples: Sample) -> dict[str, str]:
    """What shows over each card's name. A later sample's version of a card wins."""
    texts = {}
    for card in (row for sample in samples for row in sample.card_info.iter_rows(named=True)):
        words = [card["kind"], card["goods"], card["type"]]
        cost = "defense" if card["type"] == "military world" else "cost"
        facts = [" ".join(filter(None, words)), f"{cost} {card['cost']}", f"{card['vp']} VP"]
        line = ", ".join(facts + card["keywords"])
        texts[card["card"]] = f"{line[0].upper()}{line[1:]}\n{card['text']}".strip()
    return texts


def template(name: str) -> jinja2.Template:
    """One of the pages beside this file. All that goes into it is escaped."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["counted"] = counted
    environment.tests["card_name"] = lambda column: isinstance(column, CardName)
    return environment.get_template(name)


def _replace(path: Path, text: str) -> None:
    """A reader sees the old file or the new one. Without a BOM, Excel misreads UTF-8."""
    encoding = "utf-8-sig" if path.suffix == ".csv" and not text.isascii() else "utf-8"
    replace_file(path, lambda draft: draft.write_text(text, encoding, errors="replace", newline=""))


def write_files(folder: Path, files: Mapping[str, str], tables: Iterable[str] = ()) -> Path:
    """Write a page and its tables, and remove the files of any `tables` that it no longer has."""
    path = folder
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            _replace(path := folder / name, text)
        for name in {f"{table}.csv" for table in tables} - files.keys():
            (path := folder / name).unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot write the report: {error.strerror}") from None
    return folder / "index.html"


def write_experiment(
    folder: Path,
    kind: str,
    title: str,
    sections: Sequence[Section],
    summary: Sequence[str] = (),
    texts: Mapping[str, str] | None = None,
    possible: Iterable[str] = (),
) -> Path:
    """Write `index.html` in a folder. `possible` names the tables that such a page can have."""
    files = {f"{table.name}.csv": csv_text(table.frame) for table in tables_in(sections)}
    page = template("experiment.html").render(
        kind=kind,
        title=title,
        sections=sections,
        summary=list(filter(None, summary)),
        card_texts=texts or {},
    )
    return write_files(folder, files | {"index.html": page}, possible)
