"""`simkit analyze` and `simkit replay --explain`: their tables and pages."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import polars as pl

from simkit.lab.chances import Analysis, Explanation
from simkit.report.chances import figures
from simkit.report.parts.labels import in_words
from simkit.report.parts.page import PAGE, experiment_files, write_in_or_under
from simkit.report.parts.sections import Picture, Section
from simkit.report.parts.tables import Column, Percent, Points, Table, TableCell, Text
from simkit.runs.storage.folder import refuse_if_taken

_CHANCES_PAGE = re.compile('<p class="kicker">simkit (analysis|replay)</p>')


def page_folder(out: str | None) -> Path | None:
    """The folder for a page of chances. It is new or empty, or holds an earlier one."""
    if out is None:
        return None
    folder = Path(out).expanduser()
    page = folder / PAGE
    if not (page.is_file() and _CHANCES_PAGE.search(page.read_text("utf-8", "replace"))):
        refuse_if_taken(folder)
    return folder


class _Option(Text):
    """`action:explore_+5` is "Explore +5", and `settle:Gem World` is "Settle: Gem World"."""

    def cell(self, row: Mapping[str, Any]) -> TableCell:
        move, *subject = row[self.key].split(":")
        if move == "action":
            return TableCell(", ".join(in_words(key, capital=True) for key in subject))
        return TableCell(": ".join([in_words(move, capital=True), *map(str.strip, subject)]))


def options_table(options: pl.DataFrame, names: type[Text] = Text) -> Table:
    """The options of one decision, or of several. By default they are named as a bot has them."""
    columns = [
        names("option", "Option"),
        Percent("win_rate", "Winning chance"),
        Points("gap", "Gap to the best, in % points"),
    ]
    return Table("options", "Options", options.with_columns(gap_n="win_rate_n"), columns)


def _played_by(bots: Sequence[str]) -> str:
    return f"The chances are those of games finished by {', '.join(dict.fromkeys(bots))}."


def write_analysis(analysis: Analysis, folder: Path) -> Path:
    """Write `index.html` in a folder."""
    notes = [*analysis.position.splitlines(), _played_by(analysis.bots)]
    section = Section("Options", notes, [], [options_table(analysis.options, _Option)])
    title, caveats = str(analysis.decision).capitalize(), analysis.notice.splitlines()
    return write_in_or_under(folder, experiment_files("analysis", title, [section], caveats))


def write_explanation(explanation: Explanation, title: str, folder: Path) -> Path:
    """Write `index.html` in a folder."""
    where = [Column("round", "Round"), Column("seat", "Seat")]
    chances = Table(
        "chances", "Chances", explanation.chances, [*where, Percent("win_rate", "Chance")], True
    )
    picture = Picture(
        "chances",
        "With all that was hidden as it was, and 95% bands.",
        lambda: figures.chances(chances.frame),
    )
    sections = [Section("Chances", [_played_by(explanation.bots)], [picture], [chances])]
    if not explanation.options.is_empty():
        mark = pl.when("chosen").then(pl.lit("yes")).otherwise(pl.lit(""))
        plain = options_table(explanation.options.with_columns(chosen=mark), _Option)
        columns = [Column("step", "Step"), *where, *plain.columns, Text("chosen", "Chosen")]
        note = "Each decision is judged on what its seat knew at the time."
        table = Table(plain.name, plain.title, plain.frame, columns)
        sections.append(Section("Decisions", [note], [], [table]))
    caveats = explanation.notice.splitlines()
    return write_in_or_under(folder, experiment_files("replay", title, sections, caveats))
