"""Pieces of the sentences that open a page."""

from collections.abc import Mapping, Sequence
from typing import Any

import polars as pl

from simkit.analysis.stats.verdicts import UNDECIDED
from simkit.report.parts.tables import number_text

Row = Mapping[str, Any]


def points(threshold: float) -> str:
    """Such as `2 points`."""
    return f"{threshold:g} point{'s' * (threshold != 1)}"


def listed(items: Sequence[str], total: int = 0) -> str:
    """Such as `a, b and 3 more`."""
    items = [*items, *[f"{total - len(items)} more"] * (total > len(items))]
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def are(count: int) -> str:
    """Such as `1 is` or `3 are`."""
    return f"{count:,} {'is' if count == 1 else 'are'}"


def span(low: float | None, high: float | None, unit: str = "effect", change: bool = False) -> str:
    """Such as `+1.0 to +3.5`."""
    if low is None or high is None:
        return "no interval"
    return f"{number_text(low, unit, change)} to {number_text(high, unit, change)}"


def estimate(row: Row, name: str, unit: str, change: bool = False) -> str:
    """Such as `31.0% (29.5% to 32.6%)`."""
    if row[name] is None:
        return "not measured"
    limits = span(row[f"{name}_low"], row[f"{name}_high"], unit, change)
    return f"{number_text(row[name], unit, change)} ({limits})"


def undecided(frame: pl.DataFrame) -> str:
    """How many rows are, and the games that would decide. Empty if there is none."""
    rows = frame.filter(verdict=UNDECIDED)
    needs = rows["games_to_decide"].drop_nulls().sort()
    if rows.is_empty():
        return ""
    if needs.is_empty():
        return f"{are(len(rows))} undecided"
    share = "it" if len(rows) == 1 else "half of those"
    games = needs[(len(needs) - 1) // 2]
    return f"{are(len(rows))} undecided; about {games:,} games in all would decide {share}"
