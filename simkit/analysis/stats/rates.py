"""Rates and means with intervals, clustered on the deal.

The seats of a game share one win, and rotations replay one deal, so only deals are independent.
Rows are reduced to a few sums over deals, which add up across any split of the deals.
"""

from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

import numpy as np
import polars as pl
from scipy.special import stdtrit

from simkit.analysis.stats.wilson import ALPHA, Floats, clustered_wilson, residual_sum_of_squares

SUFFIXES = ("", "_low", "_high", "_n")
"""The four columns of an estimate: its value, its interval and its sample size."""
Interval = tuple[Floats, Floats]


class Tally(NamedTuple):
    """A row for each deal and a column for each group: the sum of a value, and its rows."""

    total: Floats
    size: Floats


def column_products(first: Floats, second: Floats) -> Floats:
    """The sum over deals of their product."""
    products: Floats = np.einsum("ij,ij->j", first, second)
    return products


@dataclass(frozen=True)
class Moments:
    """Sums over the deals of a `Tally`, with one element for each group."""

    deals: Floats
    size: Floats
    total: Floats
    size_squares: Floats
    total_squares: Floats
    products: Floats

    @staticmethod
    def sums(tally: Tally) -> Floats:
        """The fields in order, as one array."""
        total, size = tally
        pairs = (size, size), (total, total), (size, total)
        squares = [column_products(*pair) for pair in pairs]
        # A product with ones is the fastest way to sum columns.
        ones = np.ones(len(size))
        return np.array([ones @ np.minimum(size, 1), ones @ size, ones @ total, *squares])

    @property
    def mean(self) -> Floats:
        """NaN for a group with no rows."""
        return self.total / np.where(self.size > 0, self.size, np.nan)

    @property
    def residual_squares(self) -> Floats:
        """The sum of squares of how far each deal's total lies from what the mean expects of it."""
        return residual_sum_of_squares(
            self.mean, self.total_squares, self.products, self.size_squares
        )


@dataclass(frozen=True)
class Mean:
    """A measure: the mean of some value over the rows of a group."""

    name: str
    title: str
    point: float
    """The change in it that matters as much as one point of win rate."""
    forecast: bool = field(default=False, kw_only=True)
    """Whether it leans on a net's forecasts, in a run that has them."""
    unit: ClassVar[str] = "number"

    def interval(self, moments: Moments, par: float, alpha: float = ALPHA) -> Interval:
        """Student's t on the cluster-robust error. A single deal gives none."""
        freedom = np.where(moments.deals > 1, moments.deals - 1, np.nan)
        error = np.sqrt(moments.residual_squares * moments.deals / freedom) / np.maximum(
            moments.size, 1
        )
        half_width = stdtrit(freedom, 1 - alpha / 2) * error
        return moments.mean - half_width, moments.mean + half_width


@dataclass(frozen=True)
class Amount(Mean):
    """The mean of a value that is never below 0."""

    def interval(self, moments: Moments, par: float, alpha: float = ALPHA) -> Interval:
        low, high = super().interval(moments, par, alpha)
        return np.maximum(low, 0), high


def _wilson(moments: Moments, rate: Floats, residual_squares: Floats, alpha: float) -> Interval:
    sums = moments.deals, moments.size, moments.size_squares, residual_squares
    with np.errstate(divide="ignore", invalid="ignore"):
        return clustered_wilson(np.clip(rate, 0, 1), *sums, alpha)


@dataclass(frozen=True)
class Rate(Mean):
    """The mean of a condition, or of a share from 0 to 1."""

    point: float = 0.01
    unit = "rate"

    def interval(self, moments: Moments, par: float, alpha: float = ALPHA) -> Interval:
        """Wilson's, which stays sensible at 0, at 1 and with few deals."""
        return _wilson(moments, moments.mean, moments.residual_squares, alpha)


@dataclass(frozen=True)
class WinEffect(Mean):
    """The mean of a win less what was expected of the seat."""

    point: float = 0.01
    unit = "effect"

    def interval(self, moments: Moments, par: float, alpha: float = ALPHA) -> Interval:
        """That of a win rate as far from par, narrowed by as much as the forecast explains.

        Seats that all win, or all lose, show no variance whatever the forecast. So the residual
        sum of squares counts one upset more, both with the forecast and without it.
        """
        rate = np.clip(par + moments.mean, 0, 1)
        plain = moments.size_squares * rate * (1 - rate)
        low, high = _wilson(
            moments, rate, plain * (moments.residual_squares + 1) / (plain + 1), alpha
        )
        return np.minimum(low - par, moments.mean), np.maximum(high - par, moments.mean)


def numbers(name: str, values: Floats) -> pl.Series:
    """A column with null where there is no estimate."""
    return pl.Series(name, values, pl.Float64, nan_to_null=True)


def estimate_columns(name: str, value: Floats, interval: Interval, size: Floats) -> list[pl.Series]:
    """`x`, `x_low`, `x_high` and `x_n`."""
    parts = zip(SUFFIXES, (value, *interval), strict=False)
    counts = pl.Series(f"{name}_n", np.rint(size)).cast(pl.Int64)
    return [*(numbers(name + suffix, values) for suffix, values in parts), counts]


def ranked(frame: pl.DataFrame, column: str) -> pl.DataFrame:
    """Highest first. Ties keep their order."""
    return frame.sort(column, descending=True, nulls_last=True, maintain_order=True)
