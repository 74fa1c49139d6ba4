"""Intervals for a measure of which nothing is known beforehand.

It may be rare or skewed, and a deal may have one row of it or hundreds.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from simkit.analysis.stats.rates import Interval
from simkit.analysis.stats.wilson import ALPHA, Floats, clustered_wilson, critical

MOST_COPIES = 4
"""The most rows that Wilson's cautious deal counts as copies, unless the data show more."""


class DealSums(NamedTuple):
    """One element for each group. A deal's residual is its total less its size times the mean."""

    deals: Floats
    size: Floats
    mean: Floats
    least: Floats
    most: Floats
    size_squares: Floats
    squares: Floats
    """Of the residuals, as are the next two."""
    cubes: Floats
    corrected_squares: Floats
    """Each is divided by the share of the rows that other deals have (Bell and McCaffrey's CR2)."""


def rate_interval(sums: DealSums) -> Interval:
    """The report's interval for a rate.

    That counts one deal as if its rows were copies of each other, which with a hundred rows to a
    deal would outweigh the data. So that deal's weight is capped.
    """
    rate = np.clip(sums.mean, 0, 1)
    spread = rate * (1 - rate)
    with np.errstate(divide="ignore", invalid="ignore"):
        cap = np.where(
            spread > 0, MOST_COPIES * np.maximum(sums.size, sums.squares / spread), np.inf
        )
        cautious = np.minimum(sums.size_squares, cap)
        return clustered_wilson(rate, sums.deals, sums.size, cautious, sums.squares)


def _skewed(quantile: Floats, skew: Floats) -> Floats:
    """The quantile of a t statistic whose mean has this skewness: Hall's cubic, inverted."""
    shifted = quantile - skew / 6
    root = np.cbrt(1 + skew * shifted)
    # This is 3 * (root - 1) / skew, in a form that holds at no skew.
    moved: Floats = 3 * shifted / (root**2 + root + 1)
    return moved


def mean_interval(sums: DealSums, least: float, most: float) -> Interval:
    """Student's interval, moved towards a long tail. A single deal gives none.

    A group whose values are all alike shows no spread. As many of its deals as Wilson's interval
    allows may yet differ, by as much as `least` and `most`, the extremes of all groups.
    """
    with np.errstate(divide="ignore", invalid="ignore"):
        # Deals of unequal sizes are worth fewer equal ones.
        deals = np.where(sums.deals > 1, sums.size**2 / sums.size_squares, np.nan)
        error = np.sqrt(sums.corrected_squares) / sums.size
        skew = np.nan_to_num(sums.cubes / sums.squares**1.5, posinf=0, neginf=0)
    quantile = stdtrit(np.maximum(1, deals - 1), 1 - ALPHA / 2)
    # The skewness is itself noisy, so the short side gets only half of its correction.
    below, above = (
        error * np.maximum(reach, (reach + quantile) / 2)
        for reach in (_skewed(quantile, skew), -_skewed(-quantile, skew))
    )
    unseen = critical() ** 2 / (deals + critical() ** 2) if least < most else np.nan
    alike = sums.least == sums.most
    below = np.where(alike, unseen * np.maximum(0, sums.mean - least), below)
    above = np.where(alike, unseen * np.maximum(0, most - sums.mean), above)
    return sums.mean - below, sums.mean + above
