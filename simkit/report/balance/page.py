"""`simkit report` and `simkit.balance`."""

import dataclasses
import os
from collections.abc import Sequence
from pathlib import Path

import polars as pl

from simkit.analysis.findings import ASKINGS, Findings, find
from simkit.analysis.outcomes import AVERAGES
from simkit.analysis.run import Run
from simkit.analysis.sample import samples
from simkit.analysis.verdicts import checked_points
from simkit.lab.folders import holds_experiment
from simkit.report.balance import cards, goals, outcomes, robot, strategy, turn_order, worlds
from simkit.report.balance.across import across, overview_picture
from simkit.report.balance.summary import summary
from simkit.report.page import card_texts, template, write_files
from simkit.report.results import Results
from simkit.report.sections import Picture, Section, pictures_in, tables_in
from simkit.report.tables import columns_of, csv_text
from simkit.runs import defaults
from simkit.runs.progress import counted

FEW_DEALS = 30
_TOPICS = (
    robot.robot,
    worlds.start_worlds,
    worlds.bots,
    cards.cards,
    goals.goals,
    strategy.strategy,
    turn_order.turn_order,
    outcomes.outcomes,
)
_POSSIBLE_TABLES = [
    *(ask.table for ask in ASKINGS),
    "dead_cards",
    "findings",
    "start_worlds_by_run",
]


class _Chapter:
    """The part of the report that is about one run."""

    def __init__(self, found: Findings) -> None:
        self.name, self.manifest = found.sample.part.name, found.sample.manifest
        self.card_texts, self.summary = card_texts(found.sample), summary(found)
        overview = found.tables["overview"]
        self.facts = overview.row(0, named=True)
        self.headlines = [
            (column.title, column.cell(self.facts)) for column in columns_of(AVERAGES)
        ]
        self.say = found.sample.lexicon.say
        self.sections = [part.reworded(self.say) for make in _TOPICS if (part := make(found))]
        self.frames = {"overview": overview} | {t.name: t.frame for t in tables_in(self.sections)}
        self.pictures = [*pictures_in(self.sections), overview_picture(overview, "bots")]


def _frames(chapters: Sequence[_Chapter], with_run: bool) -> dict[str, pl.DataFrame]:
    """Each table's rows from every run, one under another."""
    pieces: dict[str, list[pl.DataFrame]] = {}
    for chapter in chapters:
        for name, frame in chapter.frames.items():
            if with_run:
                frame = frame.select(pl.lit(chapter.name).alias("run"), pl.all())
            pieces.setdefault(name, []).append(frame)
    return {name: pl.concat(frames, how="diagonal_relaxed") for name, frames in pieces.items()}


class Balance(Results):
    """The balance report on a run. For several runs, a run's own figures are named `RUN/TABLE`."""

    def __init__(self, run: Run, threshold: float) -> None:
        self._run, self._threshold = run, checked_points("threshold", threshold)
        findings = [find(sample, self._threshold) for sample in samples(run)]
        self._chapters = chapters = [_Chapter(found) for found in findings]
        frames = _frames(chapters, with_run=run._several)
        self._texts = card_texts(*(found.sample for found in findings))
        self._shared: list[Section] = []
        if len(chapters) == 1:
            (only,) = chapters
            super().__init__(only.manifest.description, only.summary, frames, only.pictures)
            return
        sentences, self._shared = across(findings)
        frames |= {table.name: table.frame for table in tables_in(self._shared)}
        own: list[Picture] = [
            dataclasses.replace(picture, name=f"{chapter.name}/{picture.name}")
            for chapter in chapters
            for picture in chapter.pictures
        ]
        super().__init__(
            counted(len(chapters), "run"), sentences, frames, pictures_in(self._shared) + own
        )

    def write(self) -> Path:
        """Write the page and its CSV files under `report` in the run's folder. Returns the page."""
        files = {f"{name}.csv": csv_text(frame) for name, frame in self.tables.items()}
        files["index.html"] = template("page.html").render(
            report=self,
            chapters=self._chapters,
            shared=self._shared,
            card_texts=self._texts,
            threshold=self._threshold,
            few_deals=FEW_DEALS,
        )
        folder = self._run.path / "report"
        folder = folder / "balance" if holds_experiment(self._run.path) else folder
        return write_files(folder, files, _POSSIBLE_TABLES)


def balance(run: Run | str | os.PathLike[str], *, threshold: float = defaults.THRESHOLD) -> Balance:
    """The findings, tables and figures of a run, or of a folder of runs. It writes nothing.

    `threshold` is the size that matters, in points of win rate.
    """
    return Balance(run if isinstance(run, Run) else Run(run), threshold)


def write_report(
    run: Run | str | os.PathLike[str], *, threshold: float = defaults.THRESHOLD
) -> Path:
    """Write `report/index.html` in the run's folder, and return its path."""
    return balance(run, threshold=threshold).write()
