"""The report: one HTML page that needs no other file, and each of its tables as CSV."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

import jinja2
import polars as pl

from simkit.analysis import outcomes
from simkit.analysis.run import Run
from simkit.analysis.sample import Sample, samples
from simkit.core.errors import InputError
from simkit.report.sections import HEADLINES, SECTIONS, overview
from simkit.report.tables import CardName, csv_text
from simkit.runs.store import replace_file

FEW_DEALS = 30
_SOMETIMES_ABSENT = ("bots.csv", "cards.csv", "goals.csv", "goals_by_round.csv")


def _card_texts(sample: Sample) -> dict[str, str]:
    texts = {}
    for card in sample.card_info().iter_rows(named=True):
        words = [card["kind"], card["goods"], card["type"]]
        cost = "defense" if card["type"] == "military world" else "cost"
        facts = [" ".join(filter(None, words)), f"{cost} {card['cost']}", f"{card['vp']} VP"]
        line = ", ".join(facts + card["keywords"])
        texts[card["card"]] = f"{line[0].upper()}{line[1:]}\n{card['text']}".strip()
    return texts


class Chapter:
    """The part of the report that is about one run."""

    def __init__(self, sample: Sample) -> None:
        self.name, self.manifest = sample.part.name, sample.manifest
        self.counts = outcomes.counts(sample)
        self.card_texts = _card_texts(sample)
        self.bots = ", ".join(
            bot + f" ({seats} seats)" * (seats > 1)
            for bot, seats in Counter(sample.manifest.bots).items()
        )
        facts = {
            "description": self.manifest.description,
            "bots": self.bots,
            "seed": self.manifest.seed,
            "games": self.counts.games,
            "games_asked_for": self.manifest.games,
            "deals": self.counts.deals,
            "games_at_round_limit": self.counts.at_round_limit,
            "par": sample.par,
        }
        self.summary = pl.DataFrame([facts]).hstack(outcomes.averages(sample))
        row = self.summary.row(0, named=True)
        self.headlines = [(column.title, column.cell(row)) for column in HEADLINES]
        self.sections = [section for make in SECTIONS if (section := make(sample))]

    def frames(self) -> dict[str, pl.DataFrame]:
        """Each table, by the name of its CSV file."""
        tables = (table for section in self.sections for table in section.tables)
        return {"overview": self.summary} | {table.name: table.frame for table in tables}


def _frames(chapters: Sequence[Chapter], with_run: bool) -> dict[str, pl.DataFrame]:
    """Each table's rows from every run, one under another."""
    pieces: dict[str, list[pl.DataFrame]] = {}
    for chapter in chapters:
        for name, frame in chapter.frames().items():
            if with_run:
                frame = frame.select(pl.lit(chapter.name).alias("run"), pl.all())
            pieces.setdefault(name, []).append(frame)
    return {name: pl.concat(frames, how="diagonal_relaxed") for name, frames in pieces.items()}


def template(name: str) -> jinja2.Template:
    """One of the pages beside this file. All that goes into it is escaped."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["counted"] = lambda count, noun: f"{count:,} {noun}{'s' * (count != 1)}"
    environment.tests["card_name"] = lambda column: isinstance(column, CardName)
    return environment.get_template(name)


def _replace(path: Path, text: str) -> None:
    """A reader sees the old file or the new one. Without a BOM, Excel misreads UTF-8."""
    encoding = "utf-8-sig" if path.suffix == ".csv" and not text.isascii() else "utf-8"
    replace_file(path, lambda draft: draft.write_text(text, encoding, errors="replace", newline=""))


def write_report(run: Run) -> Path:
    """Write `report/index.html` in the run's folder, and return its path."""
    chapters = [Chapter(sample) for sample in samples(run)]
    frames = _frames(chapters, with_run=run._several)
    files = {f"{name}.csv": csv_text(frame) for name, frame in frames.items()}
    files["index.html"] = template("page.html").render(
        chapters=chapters,
        overview=overview(frames["overview"]) if len(chapters) > 1 else None,
        few_deals=FEW_DEALS,
    )
    return write_files(run.path / "report", files, _SOMETIMES_ABSENT)


def write_files(folder: Path, files: Mapping[str, str], outdated: Sequence[str] = ()) -> Path:
    """Write a page and its tables, and remove those of `outdated` that it no longer has."""
    path = folder
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            _replace(path := folder / name, text)
        for name in outdated:
            if name not in files:
                (path := folder / name).unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot write the report: {error.strerror}") from None
    return folder / "index.html"
