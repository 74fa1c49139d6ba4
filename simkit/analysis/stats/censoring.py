"""Worst-case bounds on the bias from unfinished games, whose true results are censored.

A verdict stands only if it holds with its interval widened by the bound on each side.
"""

from collections.abc import Iterable

import numpy as np

from simkit.analysis.dataset.caveats import MOST_UNFINISHED
from simkit.analysis.dataset.sample import Sample
from simkit.analysis.scan.games import Games
from simkit.analysis.stats.rates import Mean, Moments, Tally, WinEffect
from simkit.analysis.stats.wilson import Floats

BIAS_BOUND = "leeway"
"""The column that holds the bound, in the estimate's own unit. Users know it by this name."""
FULL_SWING = 100
"""In points: from a loss to a win."""


def unfinished_sums(games: Games, tallies: Iterable[Tally]) -> Floats:
    """For each tally: its total and its size in the deals that have an unfinished game."""
    deals = np.unique(games.games["deal"][games.unfinished])
    return np.array([[sums[deals].sum(axis=0) for sums in tally] for tally in tallies])


def unfinished_share(sample: Sample, unfinished: Floats, size: Floats) -> Floats:
    """Of each group's rows. It is infinite if most are unfinished.

    An unfinished game might yet have added rows to any group, so none gets less than the run's.
    """
    share = np.maximum(unfinished / np.maximum(size, 1), sample.unfinished / sample.games)
    return np.where(share > MOST_UNFINISHED, np.inf, share)


def bias_bound(sample: Sample, measure: Mean, moments: Moments, sums: Floats) -> Floats:
    """For each group, from its rows of `unfinished_sums`.

    An unfinished game's win could go either way. Its rounds or its score have no such bound, and
    are taken to be off by their whole value, or by a full swing if that is more.
    """
    total, size = sums
    share = unfinished_share(sample, size, moments.size)
    if isinstance(measure, WinEffect):
        # What is expected of a seat is fitted to the same games, and so moves too.
        share = share + sample.unfinished / sample.games
    bias: Floats = np.maximum(
        share * FULL_SWING * measure.point, abs(total) / np.maximum(moments.size, 1)
    )
    return bias
