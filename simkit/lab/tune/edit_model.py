"""A forecast of what edits do, from the candidates played so far.

Edits are taken to add up, and the steps of one way to be alike, but neither exactly: it is a
Gaussian process, so a candidate's own games soon outweigh the forecast.

A way is one direction in which a value can move, such as a card's cost downwards: see
`Tunable.ways`. A miss is a measure's signed distance from its target, in units of the tolerance.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from simkit.analysis.stats.wilson import Floats

STEP_DEVIATION = 0.5
"""How far one step strays from its way's usual step, as a part of a step's usual size."""
INTERACTION_DEVIATION = 0.2
"""The same for what a second edit changes in the first."""
INTERCEPT_VARIANCE = 1e4
"""A flat prior on the unedited scenario's miss."""

Steps = tuple[int, ...]
"""A candidate: how far it goes along each way."""


@dataclass(frozen=True)
class Reading:
    """Each target's miss and its standard error, where 1 is as far as the target allows."""

    deals: int
    misses: Floats
    errors: Floats


class EditModel:
    """The Gaussian process. `scales` has the usual size of a step, for each way and target."""

    def __init__(
        self, lengths: Sequence[int], scales: Floats, played: Mapping[Steps, Reading]
    ) -> None:
        self._way = np.repeat(np.arange(len(lengths)), lengths)
        self._step = np.concatenate([np.arange(length) for length in lengths])
        self._lengths, self._scales = lengths, scales
        self._prior_variances = np.vstack([scales, STEP_DEVIATION * scales[self._way]]).T ** 2
        self._played = np.array(list(played))
        self._known = self._features(self._played)
        misses = np.array([reading.misses for reading in played.values()]).T
        errors = np.array([reading.errors for reading in played.values()]).T
        noise = errors[:, :, None] ** 2 * np.eye(len(played))
        self._inverse = np.linalg.inv(self._covariance(self._played) + noise)
        self._weights = (self._inverse @ misses[:, :, None])[:, :, 0]

    def _features(self, steps: NDArray[np.int64]) -> Floats:
        return np.hstack([steps, steps[:, self._way] > self._step]).astype(np.float64)

    def _interaction_variance(self, steps: NDArray[np.int64]) -> Floats:
        """By target and candidate: the variance of what no sum of edits explains."""
        others = np.maximum(0, (steps > 0).sum(axis=1) - 1)
        variance: Floats = (INTERACTION_DEVIATION * self._scales.max(axis=0)[:, None]) ** 2 * others
        return variance

    def _covariance(self, steps: NDArray[np.int64]) -> Floats:
        """By target, between these candidates and those played."""
        shared = (self._features(steps) * self._prior_variances[:, None, :]) @ self._known.T
        same = (steps[:, None, :] == self._played).all(axis=2)
        covariance: Floats = (
            INTERCEPT_VARIANCE + shared + same * self._interaction_variance(steps)[:, :, None]
        )
        return covariance

    def forecast(self, candidates: Sequence[Steps]) -> tuple[Floats, Floats]:
        """By candidate and target: the miss, and how unsure it is."""
        steps = np.array(candidates)
        between = self._covariance(steps)
        prior = (
            INTERCEPT_VARIANCE
            + self._prior_variances @ self._features(steps).T ** 2
            + self._interaction_variance(steps)
        )
        variance = prior - ((between @ self._inverse) * between).sum(axis=2)
        return (between @ self._weights[:, :, None])[:, :, 0].T, np.sqrt(np.maximum(variance, 0)).T

    def increments(self) -> Floats:
        """By way, step and target: what that step adds. It is NaN past a way's end."""
        effects = (self._prior_variances * (self._weights @ self._known)).T
        ways = len(self._lengths)
        table = np.full((ways, max(self._lengths) + 1, effects.shape[1]), np.nan)
        table[self._way, self._step] = effects[self._way] + effects[ways:]
        return table
