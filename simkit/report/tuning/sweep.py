"""The page of a study with no target."""

import polars as pl

from simkit.analysis.stats.censoring import BIAS_BOUND
from simkit.analysis.stats.wilson import ALPHA, critical
from simkit.lab.tune.trials import UNCHANGED
from simkit.lab.tune.tuning import Tuned, mostly_unfinished
from simkit.report.balance.blocks import drawn
from simkit.report.comparison.wording import capitalized
from simkit.report.parts import figures, words
from simkit.report.parts.sections import Picture, Section
from simkit.report.parts.tables import Change, Table, TableCell, Text, Value, unfinished_column
from simkit.report.tuning.wording import (
    EDIT,
    MOST_DRAWN,
    MOST_NAMED,
    effort,
    level,
    named,
    what,
    what_columns,
)

MOST_FIGURES = 8


class _Change(Change):
    def cell(self, row: words.Row) -> TableCell:
        return TableCell("") if row["edit"] == UNCHANGED else super().cell(row)


def _is_own(found: Tuned) -> pl.Expr:
    """Whether a row is of whole games or of a varied card, and not of some other start world."""
    return pl.col("subject").is_in(["", *map(found.study.subject_of, found.study.varied)])


def _changes(found: Tuned) -> pl.DataFrame:
    """The largest first. `sure` is how far each is beyond luck, allowing for their number."""
    rows = found.candidates.drop_nulls("change_low")
    rows = rows.filter(~mostly_unfinished(), pl.col("edit") != UNCHANGED)
    wider = critical(ALPHA / max(1, len(rows))) / critical()
    luck = wider * (pl.col("change_high") - pl.col("change_low")) / 2 + pl.col(BIAS_BOUND)
    rows = rows.with_columns(sure=pl.col("change").abs() - luck)
    return rows.sort(pl.col("sure") / pl.col("matters"), descending=True, maintain_order=True)


def _moves(row: words.Row) -> str:
    return f"from {level(row['unchanged'], row)} to {level(row['value'], row)}"


def _sentence(rows: pl.DataFrame) -> str:
    """For one measure: the edit that raises it most, and the one that lowers it most."""
    name, clauses = what(rows.row(0, named=True)), []
    sure = rows.filter(pl.col("sure") > 0).sort(pl.col("change").abs(), descending=True)
    for row in sure.filter((pl.col("change") > 0).is_first_distinct()).to_dicts():
        verdict = "is enough" if row["sure"] > row["matters"] else "may be too small"
        way = "rises" if row["change"] > 0 else "falls"
        most = " most" * (len(rows) > 1)
        clauses.append(
            f"{way}{most} with [{row['edit']}], {_moves(row)}, which {verdict} to matter"
        )
    return f"{capitalized(name)} {'. It '.join(clauses)}."


def _dead(found: Tuned) -> list[str]:
    rows = found.candidates.filter(pl.col("dead_cards") != "").unique("edit", maintain_order=True)
    sentences = []
    for group in rows.sort("steps", maintain_order=True).partition_by("dead_cards")[:MOST_NAMED]:
        edits = words.listed([f"[{edit}]" for edit in group["edit"][:MOST_NAMED]], len(group))
        sentences.append(f"With {edits}, {group['dead_cards'][0]} would be dead.")
    return sentences


def sweep_summary(found: Tuned) -> list[str]:
    """The measure that the edits move most is first."""
    changes = _changes(found)
    groups = changes.filter(_is_own(found)).partition_by("measure", "subject")
    worlds = changes.filter(~_is_own(found), pl.col("sure") > 0).partition_by("subject")
    moved = [rows for rows in [*groups, *worlds[:1]] if rows["sure"][0] > 0]
    moved.sort(key=lambda rows: -rows["sure"][0] / rows["matters"][0])
    sentences = [*map(_sentence, moved[:MOST_FIGURES]), *_dead(found)]
    if rest := [what(rows.row(0, named=True)) for rows in [*moved[MOST_FIGURES:], *worlds[1:]]]:
        sentences.append(f"Edits also move {words.listed(rest[:MOST_FIGURES], len(rest))}.")
    if still := [what(rows.row(0, named=True)) for rows in groups if rows["sure"][0] <= 0]:
        names = words.listed(still[:MOST_FIGURES], len(still))
        sentences.append(f"Any change in {names} could be luck.")
    stopped = found.candidates.filter(mostly_unfinished(), _is_own(found))["label"]
    if labels := stopped.unique(maintain_order=True).to_list():
        names = words.listed([f"[{label}]" for label in labels[:MOST_NAMED]], len(labels))
        sentences.insert(0, f"Too few games finished to give a result for {names}.")
    return [*sentences, effort(found)]


def sweep_sections(found: Tuned) -> list[Section]:
    """A figure for each measure, and every result."""
    frame = found.candidates.filter(pl.col("value_n") > 0).sort(
        ~_is_own(found), maintain_order=True
    )
    groups = named(frame.filter(_is_own(found)))
    pictures: list[Picture] = []
    for group in groups.sort(pl.col("subject") == "", maintain_order=True).partition_by("name"):
        name, unit = group["name"][0], group["unit"][0]
        if unit == "effect":
            name, group = (
                f"{name}, in points",
                group.with_columns(pl.col("^value(_low|_high)?$") * 100),
            )
        shown = figures.ends(group, MOST_DRAWN), "label", "value", name, None, unit == "rate"
        key = group["name"][0] if pictures else "candidates"
        pictures.append(drawn(key, f"{name}, with 95% intervals.", figures.estimates, *shown))
    columns = [EDIT, *what_columns(frame), Value("value", "Result"), _Change("change", "Change")]
    columns += [Text("dead_cards", "Dead cards")] * (frame["dead_cards"] != "").any()
    columns += unfinished_column(frame)
    method = (
        "All played the same deals, and each change is from the unchanged scenario, deal by deal."
        " A change in a rate or an effect is in points."
    )
    table = Table("candidates", "Candidates", frame, columns)
    return [Section("Every edit", [], pictures[:MOST_FIGURES], [table], method=[method])]
