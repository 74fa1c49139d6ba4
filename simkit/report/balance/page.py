"""`simkit report` and `simkit.balance`."""

import dataclasses
import os
from collections.abc import Sequence
from pathlib import Path

import polars as pl
from threadpoolctl import threadpool_limits

from simkit.analysis.dataset.caveats import Caveats
from simkit.analysis.dataset.sample import Sample, samples
from simkit.analysis.findings import Findings, find
from simkit.analysis.measures.outcomes import AVERAGES
from simkit.analysis.run import Run
from simkit.analysis.stats.verdicts import checked_points
from simkit.core.files.own_files import WriteError
from simkit.core.shell import quoted
from simkit.lab.folders import Out, holds_experiment
from simkit.lab.second_opinion import with_second_opinion
from simkit.report.balance.across import across, overview_picture, profiles_across, texts_across
from simkit.report.balance.registry import sections
from simkit.report.balance.series import series_names
from simkit.report.balance.summary import summary
from simkit.report.balance.tiers import profiles
from simkit.report.parts.page import (
    PAGE,
    REPORT,
    card_texts,
    page_files,
    template,
    write_at,
    write_under,
)
from simkit.report.parts.results import Results
from simkit.report.parts.sections import Picture, pictures_in, tables_in
from simkit.report.parts.tables import columns_of
from simkit.runs import defaults
from simkit.runs.progress import counted

FEW_DEALS = 30
MOST_IN_FULL = 3
"""With more runs, each one's part of the page is only its opening. Figures are what take time."""


def _caveats(sample: Sample, name: str) -> Caveats:
    own = sample.caveats(f"of {sample.part.name}"), Caveats.if_partial(sample.part, name)
    return Caveats.gathered(own)


def _unplayed(run: Run) -> Caveats:
    """Of the runs in a folder that have no game yet, and so no part in the report."""
    reported = {part.shortfall() for part in run._parts}
    return Caveats(shortfalls=tuple(text for text in run._shortfalls if text not in reported))


class _Chapter:
    """The part of the report that is about one run."""

    def __init__(self, found: Findings, more: Caveats, folder: Path) -> None:
        self.name, self.manifest = found.sample.part.name, found.sample.manifest
        self.command = f"simkit report {quoted(folder)}"
        self.summary = summary(found, Caveats.gathered([_caveats(found.sample, "This run"), more]))
        overview = found.tables["overview"]
        self.facts = overview.row(0, named=True)
        self.headlines = [
            (column.title, column.cell(self.facts)) for column in columns_of(AVERAGES)
        ]
        self.sections = sections(found, folder)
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
        # The matrices are small, and BLAS's idle threads would spin.
        with threadpool_limits(1):
            findings = [find(sample, self._threshold) for sample in samples(run)]
            findings = list(map(with_second_opinion, findings))
        more = _unplayed(run) if len(findings) == 1 else Caveats()
        self._chapters = chapters = [
            _Chapter(found, more, run.path / found.sample.part.name if run._several else run.path)
            for found in findings
        ]
        frames = _frames(chapters, with_run=run._several)
        self._page: dict[str, object]
        if len(chapters) == 1:
            (only,), (found,) = chapters, findings
            self._page = {
                "shared": [],
                "card_texts": card_texts(found.sample),
                "profiles": profiles(found),
            }
            super().__init__(only.manifest.description, only.summary, frames, only.pictures)
            return
        names, brief = series_names([f.sample for f in findings]), len(chapters) > MOST_IN_FULL
        sentences, shared = across(findings, names, frames, brief)
        self._page = {
            "shared": shared,
            "card_texts": texts_across(findings, names),
            "profiles": profiles_across(findings),
            "series": names,
            "brief": brief,
        }
        each = (_caveats(found.sample, f"The run {found.sample.part.name}") for found in findings)
        sentences = [*Caveats.gathered([*each, _unplayed(run)]).sentences, *sentences]
        frames |= {table.name: table.frame for table in tables_in(shared)}
        own: list[Picture] = [
            dataclasses.replace(picture, name=f"{chapter.name}/{picture.name}")
            for chapter in chapters
            for picture in chapter.pictures
        ]
        super().__init__(
            counted(len(chapters), "run"), sentences, frames, pictures_in(shared) + own
        )

    def write(self, out: Out = None) -> Path:
        """Write the page and its CSV files, and return the page.

        They go in the folder `out`, or else under `report` in the run's folder.
        """
        page = template("page.html").render(
            report=self,
            chapters=self._chapters,
            threshold=self._threshold,
            few_deals=FEW_DEALS,
            **self._page,
        )
        files, folder = page_files({PAGE: page}, self.tables, self.summary), self._run.path
        if out is not None:
            return write_at(Path(os.path.expanduser(out)), files)
        try:
            if not holds_experiment(folder):
                return write_under(folder, REPORT, files)
            parent = folder if (folder / REPORT).is_symlink() else folder / REPORT
            return write_under(parent, "balance", files)
        except WriteError as error:
            raise WriteError(
                f"{error}; `simkit report` writes it elsewhere with --out DIR"
            ) from None


def balance(run: Run | str | os.PathLike[str], *, threshold: float = defaults.THRESHOLD) -> Balance:
    """The findings, tables and figures of a run, or of a folder of runs. It writes nothing.

    `threshold` is the size that matters, in points of win rate.
    """
    return Balance(run if isinstance(run, Run) else Run(run), threshold)


def write_report(
    run: Run | str | os.PathLike[str], *, threshold: float = defaults.THRESHOLD, out: Out = None
) -> Path:
    """Write `index.html` in the folder `out`, or else in the run's `report`. Returns its path."""
    return balance(run, threshold=threshold).write(out)
