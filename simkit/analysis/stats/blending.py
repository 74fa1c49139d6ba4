"""Estimates that lean on a net's forecasts, as far as the games bear them out (empirical Bayes).

A win, less the forecast before some event, is the sum of three steps: to the next forecast, to a
later one, and to the end. The first has most of the event's effect and little of the noise. The
other two would have a mean of 0 if the net were never wrong. Two more values, made from the margin
of points, are no part of the sum, but witness the net's errors with less noise than a win does.

The net's errors for a group are taken to be normal, of a size that is itself unknown: a table has
a usual size, and each group strays from it with heavy tails. The estimate is the posterior mean
of the sum, and its variance includes what is still unknown of the errors. With enough games it is
the plain mean.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import softmax, stdtrit

from simkit.analysis.stats.rates import Interval, Mean, Moments, column_products
from simkit.analysis.stats.wilson import ALPHA, Floats, critical

SUMMED = np.array([1.0, 1.0, 1.0, 0.0, 0.0])
"""The parts: the three steps; the first by the margin, less itself; the other two by the margin."""
PARTS = len(SUMMED)
PUBLISHED, EDITED = (1.0, 0.02), (1.3, 0.15)
"""A group's size of error: in the table's usual size, and as a share of its own first step."""
TRENDS = np.array([0.2, 0.15, 0.2, 0.3])
"""The deviation of each later part's trend: a share of the first step, alike in all groups.

A card that often decides the game by itself shrinks every other effect, unknown to the net.
"""
TREND_FITS = 3
SIZES = 2.0 ** np.arange(-7, 15)
"""The variances of a group's errors that are weighed, in the table's expected one."""
_GROWTH = SIZES[:, None] ** (np.array([1, 1, 0.4, 1]) / 2)
SCALES = _GROWTH[:, :, None] * _GROWTH[:, None, :]
"""By size, what multiplies each covariance. In a strange game the net errs more, but its two
forecasts disagree hardly more, so that precise part must not settle the size of the others."""
TABLE_SHIFTS = np.arange(-4.0, 9.0)
"""Likewise for a whole table, in doublings."""
TABLE_SPREAD, GROUP_SPREAD, TAIL_FREEDOM = 1.2, 1.0, 5
"""Of the priors on those, in doublings: Student's distribution."""
ERROR_FREEDOM = 3
POOLED_DEALS = 30
"""The weight of a table's noise beside a group's own, which few deals measure poorly."""


class NetErrors(NamedTuple):
    """How wrong the bundled nets usually are in one table, as measured on long runs."""

    size: float
    """As a share of one row's deviation."""
    shape: tuple[tuple[float, ...], ...]
    """The covariance of the errors in the parts after the first, each in units of that size."""


class Split(NamedTuple):
    """For each group: the means of the parts, and their covariance."""

    means: Floats
    noise: Floats


class Blend(NamedTuple):
    """For each group: an estimate, its variance, and the power of the games by which that falls."""

    mean: Floats
    variance: Floats
    decay: Floats


def cross_sums(one: Sequence[Floats], other: Sequence[Floats]) -> Floats:
    """The sums over deals of each product of two sets of arrays, a row for each pair."""
    sums = np.empty((len(one), len(other), one[0].shape[1]))
    for row, column in np.ndindex(sums.shape[:2]):
        mirrored = one is other and column < row
        sums[row, column] = (
            sums[column, row] if mirrored else column_products(one[row], other[column])
        )
    return sums.reshape(-1, sums.shape[2])


def part_sums(parts: Sequence[Floats]) -> Floats:
    """From a tally's size and then its parts: their totals, and their `cross_sums`."""
    ones = np.ones(len(parts[0]))
    return np.concatenate([[ones @ part for part in parts], cross_sums(parts, parts)])


def covariance(crossed: Floats, one: Floats, other: Floats) -> Floats:
    """Of two sets of means, clustered on deals, from their `cross_sums` and their `part_sums`."""

    def centring(sums: Floats) -> Floats:
        size = np.maximum(sums[0], 1)[:, None, None]
        means = sums[1 : PARTS + 1].T[:, :, None] / size
        identity = np.broadcast_to(np.eye(PARTS), (len(size), PARTS, PARTS))
        scaled: Floats = np.concatenate([-means, identity], axis=2) / size
        return scaled

    products = crossed.T.reshape(-1, PARTS + 1, PARTS + 1)
    return centring(one) @ products @ centring(other).transpose(0, 2, 1)


def split_of(sums: Floats) -> Split:
    """From `part_sums`."""
    means = (sums[1 : PARTS + 1] / np.maximum(sums[0], 1)).T
    return Split(means, covariance(sums[PARTS + 1 :], sums, sums))


def row_noise(noise: Floats, size: Floats) -> Floats:
    """The covariance of the parts in one row, over a whole table."""
    pooled: Floats = np.tensordot(size**2, noise, 1) / max(1, size.sum())
    return pooled


def _log_student(distance: Floats) -> Floats:
    return -(TAIL_FREEDOM + 1) / 2 * np.log1p(distance**2 / TAIL_FREEDOM)


def _log_of_sum(logs: Floats) -> Floats:
    """Over the last axis. SciPy's `logsumexp` would be half of a blend's time."""
    most = logs.max(axis=-1, keepdims=True)
    total: Floats = most + np.log(np.exp(logs - most).sum(axis=-1, keepdims=True))
    return total


def _chances_of_sizes(likelihoods: Floats, expected: Floats) -> Floats:
    """By group and each of `SIZES`, from log likelihoods and each group's expected size."""
    distances = np.log2(SIZES / expected[:, None]) - TABLE_SHIFTS[:, None, None]
    priors = _log_student(distances / GROUP_SPREAD)
    joint = priors - _log_of_sum(priors) + likelihoods
    shifts = _log_student(TABLE_SHIFTS / TABLE_SPREAD) + _log_of_sum(joint).sum(axis=(1, 2))
    chances: Floats = np.tensordot(softmax(shifts), softmax(joint, axis=2), 1)
    return chances


def _fit_trend(split: Split, weights: Floats) -> tuple[Floats, Floats]:
    """The later parts' trends and their covariance, net of the noise that the first step shares."""
    first, others = split.means[:, 0], split.means[:, 1:]
    reliability = max(0, 1 - split.noise[:, 0, 0].sum() / (first @ first + 1e-18))
    precision = reliability**2 * np.tensordot(first**2, weights, 1) + np.diag(TRENDS**-2)
    products = first[:, None] * others - split.noise[:, 0, 1:]
    doubt = np.linalg.inv(precision)
    return reliability * doubt @ np.einsum("gij,gj->i", weights, products), doubt


def blend(
    split: Split, deals: Floats, size: Floats, rows: Floats, net: NetErrors, edited: Floats
) -> Blend:
    """One table's groups, all with some deals. The first step's mean is its effect, about 0.

    `rows` is each part's deviation in one row.
    """
    own = (deals / (deals + POOLED_DEALS))[:, None, None]
    noise = own * split.noise + (1 - own) * row_noise(split.noise, size) / size[:, None, None]
    errors = np.array(net.shape) * np.outer(rows[1:], rows[1:]) * net.size**2
    first, identity = split.means[:, 0], np.eye(PARTS - 1)
    least, share = np.where(edited[:, None], EDITED, PUBLISHED).T
    expected = least**2 + (share * first) ** 2 / (errors[:2, :2].sum() + 1e-12)
    weights = np.linalg.inv(noise[:, 1:, 1:] + expected[:, None, None] * errors + 1e-14 * identity)
    for _ in range(TREND_FITS):
        trend, doubt = _fit_trend(Split(split.means, noise), weights)
        # Nothing is assumed of the first step. What is left of the others is errors and noise.
        detrend = np.column_stack([-trend, identity])
        left, spread = split.means @ detrend.T, detrend @ noise @ detrend.T + 1e-14 * identity
        spread = spread[:, None] + SCALES * errors
        inverse = np.linalg.inv(spread)
        misfit = np.einsum("gi,gsij,gj->gs", left, inverse, left)
        chances = _chances_of_sizes(-(misfit + np.linalg.slogdet(spread)[1]) / 2, expected)
        weights = np.einsum("gs,gsij->gij", chances, inverse)
    # For each size: the plain mean, less what is revealed of its noise.
    shared = noise @ SUMMED @ detrend.T
    slopes = np.einsum("gsij,gj->gsi", inverse, shared)
    means = (split.means @ SUMMED)[:, None] - np.einsum("gsi,gi->gs", slopes, left)
    variances = (SUMMED @ noise @ SUMMED)[:, None] - np.einsum("gsi,gi->gs", slopes, shared)
    mean, slope = (chances * means).sum(axis=1), np.einsum("gs,gsi->gi", chances, slopes)
    of_trend = first**2 * np.einsum("gi,ij,gj->g", slope, doubt, slope)
    variance = (chances * (variances + (means - mean[:, None]) ** 2)).sum(axis=1) + of_trend
    used = SUMMED - slope @ detrend
    luck = np.einsum("gi,gij,gj->g", used, noise, used) + of_trend
    return Blend(mean, np.maximum(0, variance), np.clip(luck / (variance + 1e-18), 0.5, 1))


def with_heavy_tails(mean: Floats, interval: Interval, decay: Floats, alpha: float) -> Interval:
    """A joint interval, widened since the net's errors reach further than normal ones do.

    Their share of the variance counts as Student's, by Satterthwaite's degrees of freedom.
    """
    freedom = ERROR_FREEDOM / np.maximum(1 - decay, 1e-4) ** 2
    far, near = (stdtrit(freedom, 1 - level / 2) / critical(level) for level in (alpha, ALPHA))
    low, high = (mean + (end - mean) * far / near for end in interval)
    return low, high


def as_moments(measure: Mean, plain: Moments, found: Blend) -> Moments:
    """The sums of as many deals with the blend's mean and variance."""
    mean = np.clip(found.mean, 0, 1) if measure.unit == "rate" else found.mean
    squares = found.variance * plain.size**2 + mean**2 * plain.size_squares
    sizes = plain.size_squares
    return Moments(plain.deals, plain.size, mean * plain.size, sizes, squares, mean * sizes)
