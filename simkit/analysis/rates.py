"""Rates and means with 95% intervals, clustered on the deal.

The seats of a game share one win, and rotations replay one deal, so only deals are independent.
DuckDB reduces the rows to a few sums over deals, which add up across any split of the deals.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.special import stdtrit

from simkit.analysis.sample import Sample
from simkit.analysis.wilson import UPPER_TAIL, Floats, clustered_wilson

SUFFIXES = ("", "_low", "_high", "_n")
"""The four columns of an estimate: its value, its interval and its sample size."""

# Each is summed over deals, of a deal's `total` of the value and its `size` in rows.
_MOMENTS = {
    "deals": "({size} > 0)::DOUBLE",
    "size": "{size}",
    "total": "{total}",
    "size_squares": "{size} * {size}",
    "total_squares": "{total} * {total}",
    "products": "{size} * {total}",
}


@dataclass(frozen=True)
class Moments:
    """The sums of `_MOMENTS`, with one element for each group."""

    deals: Floats
    size: Floats
    total: Floats
    size_squares: Floats
    total_squares: Floats
    products: Floats

    @property
    def mean(self) -> Floats:
        return self.total / self.size

    @property
    def scatter(self) -> Floats:
        """The sum of squares of how far each deal's total lies from what the mean expects of it."""
        mean = self.mean
        squares = self.total_squares - 2 * mean * self.products + mean**2 * self.size_squares
        return np.maximum(squares, 0)


@dataclass(frozen=True)
class Mean:
    """The mean of an SQL expression, over the rows where it is not NULL."""

    name: str
    value: str

    def interval(self, moments: Moments) -> tuple[Floats, Floats]:
        """Student's t on the cluster-robust error. A single deal gives none."""
        freedom = moments.deals - 1
        error = np.sqrt(moments.scatter * moments.deals / freedom) / moments.size
        reach = stdtrit(freedom, UPPER_TAIL) * error
        return moments.mean - reach, moments.mean + reach


class Rate(Mean):
    """The mean of a condition, or of a share from 0 to 1."""

    def interval(self, moments: Moments) -> tuple[Floats, Floats]:
        """Wilson's, which stays sensible at 0, at 1 and with few deals."""
        sums = moments.deals, moments.size, moments.size_squares, moments.scatter
        return clustered_wilson(moments.mean, *sums)


def moments_query(rows: str, by: Sequence[str], measures: Sequence[Mean]) -> str:
    """SQL for each measure's `Moments`, from a query with `deal_id` and the columns of `by`."""
    by_deal, overall = [*by], [*by]
    for measure in measures:
        total, size = f"{measure.name}_sum", f"{measure.name}_count"
        by_deal.append(f"sum(({measure.value})::DOUBLE) AS {total}")
        by_deal.append(f"count({measure.value})::DOUBLE AS {size}")
        for moment, term in _MOMENTS.items():
            summed = f"sum({term.format(total=total, size=size)})"
            overall.append(f"coalesce({summed}, 0) AS {measure.name}_{moment}")
    return f"""
        SELECT {", ".join(overall)}
        FROM (SELECT {", ".join(by_deal)} FROM ({rows}) GROUP BY {", ".join([*by, "deal_id"])})
        GROUP BY {", ".join(by) or "()"}
    """


def intervals(sums: pl.DataFrame, by: Sequence[str], measures: Sequence[Mean]) -> pl.DataFrame:
    """From the result of `moments_query`: `by`, then `x`, `x_low`, `x_high`, `x_n` for each `x`."""
    columns = [sums[column] for column in by]
    for measure in measures:
        name = measure.name
        moments = Moments(**{moment: sums[f"{name}_{moment}"].to_numpy() for moment in _MOMENTS})
        with np.errstate(divide="ignore", invalid="ignore"):
            estimates = moments.mean, *measure.interval(moments)
        for suffix, values in zip(("", "_low", "_high"), estimates, strict=True):
            columns.append(pl.Series(name + suffix, values, nan_to_null=True))
        columns.append(pl.Series(f"{name}_n", moments.size).cast(pl.Int64))
    return pl.DataFrame(columns)


def estimate(
    sample: Sample,
    rows: str,
    by: Sequence[str],
    measures: Sequence[Mean],
    detail: str | None = None,
) -> pl.DataFrame:
    """The `intervals` of measures over a query on a sample."""
    return intervals(sample.totals(moments_query(rows, by, measures), by, detail), by, measures)


def ranked(frame: pl.DataFrame, column: str) -> pl.DataFrame:
    """Highest first. Ties keep their order."""
    return frame.sort(column, descending=True, nulls_last=True, maintain_order=True)
