"""A row of `differences` in words: how much it moved, in its own unit, and whether that matters.

Every judgement rests on the row's joint interval, as its verdict does.
"""

import itertools
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import polars as pl

from simkit.analysis.measures.registry import QUESTIONS
from simkit.analysis.measures.seats import POINT_OF_SCORE
from simkit.analysis.stats.rates import Mean
from simkit.analysis.stats.verdicts import UNDECIDED
from simkit.core.lexicon import Lexicon
from simkit.report.parts.labels import in_words
from simkit.report.parts.tables import (
    CardName,
    Change,
    Column,
    TableCell,
    Text,
    Value,
    Verdict,
    number_text,
)
from simkit.report.parts.words import Row

POINTS = "points"
BEYOND_LUCK = ((pl.col("joint_low") > 0) | (pl.col("joint_high") < 0)).fill_null(False)
MOVED = BEYOND_LUCK & (pl.col("verdict") != "same")
"""By more than luck, and not known to be too little to matter."""
MOST_NAMED = 3

_KEYED = {question.table for question in QUESTIONS.values() if question.by_log_keys}
_MEASURES = {(q.table, m.name): m for q in QUESTIONS.values() for m in q.measures}


@dataclass(frozen=True)
class Sides:
    """What to call A and B, as they would follow a verb: "without your cards", "with them"."""

    before: str = "in A"
    after: str = "in B"


@dataclass(frozen=True)
class Finding:
    """A paragraph of a summary."""

    text: str
    size: float = 0
    """The largest change that it shows beyond luck, in points or what matters as much."""


def capitalized(text: str) -> str:
    """Only its first letter changes."""
    return text[:1].upper() + text[1:]


def _counted_in(measure: Mean) -> str:
    if measure.unit != "number":
        return POINTS
    return "VP" if measure.point == POINT_OF_SCORE else "rounds" * ("round" in measure.name)


def _label(lexicon: Lexicon, table: str, key: str) -> str:
    if table == "endings" and key:
        return " and ".join(lexicon.endings.get(part, in_words(part)) for part in key.split("+"))
    return in_words(key) if table in _KEYED else key


def described(differences: pl.DataFrame, lexicon: Lexicon) -> pl.DataFrame:
    """The largest first, with words for each row: what it is `of`, its `title` and both as `name`.

    `counted_in` is its unit, and `point` the change that matters as much as a point of win rate.
    """
    measures = [_MEASURES[key] for key in differences.select("table", "measure").rows()]
    labels = [
        [_label(lexicon, table, key) for key in keys]
        for table, *keys in differences.select("table", "subject", "detail").rows()
    ]
    keys = [", ".join(filter(None, pair)) for pair in labels]
    names = [
        f"{capitalized(key)}: {m.title[0].lower()}{m.title[1:]}" if key else m.title
        for key, m in zip(keys, measures, strict=True)
    ]
    frame = differences.with_columns(
        pl.Series("of", keys, pl.String),
        pl.Series("title", [measure.title for measure in measures], pl.String),
        pl.Series("name", names, pl.String),
        pl.Series("counted_in", [_counted_in(measure) for measure in measures], pl.String),
        pl.Series("point", [measure.point for measure in measures], pl.Float64),
    )
    size = pl.col("shrunk_points").abs()
    return frame.sort(size, descending=True, nulls_last=True, maintain_order=True)


def size_of(rows: pl.DataFrame) -> float:
    """For `Finding.size`."""
    return float(rows.filter(MOVED).select(pl.col("shrunk_points").abs().max()).item() or 0)


def is_beyond_luck(row: Row) -> bool:
    """`BEYOND_LUCK`, for one row."""
    return row["joint_low"] is not None and (row["joint_low"] > 0 or row["joint_high"] < 0)


def amount(value: float, row: Row) -> str:
    """Such as `0.15 rounds` or `8.9 points`, with no sign."""
    digits = number_text(abs(value), row["unit"], change=True).removeprefix("+")
    return f"{digits} {row['counted_in']}".strip()


def level(row: Row, side: str) -> str:
    """Such as `9.36 rounds`, `21.1%` or `+0.9 points`."""
    text = number_text(row[side], row["unit"])
    return text if row["unit"] == "rate" else f"{text} {row['counted_in']}".strip()


def movement(row: Row, of: str = "") -> str:
    """Such as `21.1% of games, up 8.9 points from 12.2%`. `of` follows the first number."""
    way = "up" if row["difference"] > 0 else "down"
    now, before = f"{level(row, 'b')} {of}".strip(), number_text(row["a"], row["unit"])
    return f"{now}, {way} {amount(row['difference'], row)} from {before}"


def judgement(row: Row) -> str:
    """Whether a change matters, to follow "that" or "which"."""
    if row["joint_low"] is None:
        return "rests on too few games to judge"
    if row["verdict"] == "same":
        return "is too small to matter"
    if row["verdict"] != UNDECIDED:
        return "is enough to matter"
    if is_beyond_luck(row):
        return "is real, though its size is unsure"
    return "could be luck"


def compared(row: Row, sides: Sides, lead: str, ways: tuple[str, str, str]) -> str:
    """One measure's sentence. `ways` are the words for more, for less and for no change."""
    both = f"{level(row, 'b')}, against {number_text(row['a'], row['unit'])} {sides.before}"
    if row["verdict"] == "same" and not is_beyond_luck(row):
        return f"{lead} {ways[2]} {sides.after} ({both})."
    if round(row["difference"], 2 if row["unit"] == "number" else 3) == 0:
        return f"{lead} {ways[2]} {sides.after} ({both}), but there are too few games to be sure."
    change = f"{amount(row['difference'], row)} {ways[row['difference'] < 0]}"
    return f"{lead} {change} {sides.after} ({both}), which {judgement(row)}."


def movers(rows: pl.DataFrame, clause: Callable[[Row], str], most: int = MOST_NAMED) -> str:
    """The largest of some rows that moved, with their verdicts, and a count of the rest."""
    named = sorted(rows.head(most).to_dicts(), key=lambda row: row["verdict"] == UNDECIDED)
    sentences = []
    for verdict, group in itertools.groupby(named, judgement):
        clauses = [clause(row) for row in group]
        sentences.append(f"{'; '.join(clauses)}. {'Each' if clauses[1:] else 'That'} {verdict}.")
    if more := len(rows) - len(named):
        sentences.append(f"The tables have {more} more such change{'s' * (more > 1)}.")
    return " ".join(sentences)


def unseen(rows: pl.DataFrame) -> str:
    """What a finding of no change is worth: the end of its sentence."""
    if (rows["verdict"] == "same").all():
        return "by enough to matter."
    half = rows.select(((pl.col("joint_high") - pl.col("joint_low")) / 2).median()).item()
    if half is None:
        return "that so few games can show."
    size = amount(half, rows.row(0, named=True))
    return f"by more than luck. These games would usually miss a change of less than {size}."


class _ChangeInUnit(Change):
    def cell(self, row: Mapping[str, Any]) -> TableCell:
        cell = super().cell(row)
        unit = row["counted_in"] * (row[self.key] is not None)
        return replace(cell, text=f"{cell.text} {unit}".strip())


class _Judged(Verdict):
    """An undecided change may still be more than luck."""

    def cell(self, row: Mapping[str, Any]) -> TableCell:
        cell = super().cell(row)
        if row["verdict"] == UNDECIDED and is_beyond_luck(row):
            way = "higher" if row["difference"] > 0 else "lower"
            return replace(cell, text=f"{way}, but may not matter")
        return cell


def key_columns(rows: pl.DataFrame) -> list[Column]:
    """For a table of `described` rows: what each is of, and its measure."""
    of = [CardName("of", "Of")] * bool((rows["of"] != "").any())
    return [*of, Text("title", "Measure")]


def value_columns(sides: Sides) -> list[Column]:
    """For a table of `described` rows: the change, its verdict, and each side."""
    values = Value("a", capitalized(sides.before)), Value("b", capitalized(sides.after))
    return [_ChangeInUnit("difference", "Change"), _Judged(), *values]
