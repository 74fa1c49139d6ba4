"""Whether an effect is large enough to matter, and how many games would tell."""

import math
import numbers
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.special import ndtr

from simkit.analysis.stats.censoring import BIAS_BOUND
from simkit.analysis.stats.wilson import Floats, critical
from simkit.core.errors import InputError

FEWEST_DEALS = 20
"""Behind a verdict. With fewer, an interval's far tails are not to be trusted."""
UNDECIDED = "undecided"
RAISED = ("strong", "synergy", "favoured", "higher")
LOWERED = ("weak", "clash", "hindered", "lower", "dead")
DECAY = "decay"
"""A column: a variance falls as this power of the games. It is below 1 where a net is trusted."""
WIDTHS = 12
FITTING_STEPS = 100
GROWTHS = np.geomspace(1.2, 1e6, 280)
"""The multiples of a run's games that are tried, to see which would decide a row."""


def checked_points(name: str, value: object, zero: bool = True) -> float:
    """A number of percentage points."""
    number = isinstance(value, numbers.Real) and not isinstance(value, bool)
    points = float(str(value)) if number else math.nan
    if not (0 <= points <= 50 and (zero or points > 0)):
        least = "from 0" if zero else "above 0 and up"
        raise InputError(f"{name}: should be percentage points {least} to 50, not {value!r:.60}")
    return points


def shrink(values: Floats, errors: Floats) -> Floats:
    """Each effect, drawn towards 0 by as much as its error explains (empirical Bayes).

    The true effects are taken to come from a mixture of normals of several widths, fitted to the
    table itself, so that a few large effects survive among many small ones.
    """
    shrunk = np.full(len(values), np.nan)
    known = np.isfinite(values) & np.isfinite(errors)
    if not known.any():
        return shrunk
    squares, noise = values[known] ** 2, errors[known] ** 2 + 1e-18
    # A width of 0 could tie every row, so the least is a little above it.
    least = np.median(noise) / 30
    widths = np.geomspace(least, max(least, 2 * squares.max()), WIDTHS)[:, None]
    logs = -(np.log(widths + noise) + squares / (widths + noise)) / 2
    likelihoods = np.exp(logs - logs.max(axis=0))
    weights = np.ones(WIDTHS)
    for _ in range(FITTING_STEPS):
        weights = weights * (likelihoods @ (1 / (weights @ likelihoods))) + 1 / WIDTHS
    kept = weights @ (likelihoods * widths / (widths + noise)) / (weights @ likelihoods)
    shrunk[known] = values[known] * kept
    return shrunk


def _two_figures(values: Floats) -> Floats:
    scale = 10 ** np.maximum(0, np.floor(np.log10(values)) - 1)
    rounded: Floats = np.ceil(values / scale) * scale
    return rounded


class _Rows(NamedTuple):
    effect: Floats
    error: Floats
    shrunk: Floats
    half_width: Floats
    """Of the joint interval."""
    bias: Floats
    decay: Floats


def _first_to_decide(growths: Floats, rows: _Rows, least: float, most: float) -> Floats:
    """The multiple of the games at which a verdict is as likely as not; or NaN, if there is none.

    The longer run keeps these games, and the others follow the true effect, which is near `shrunk`.
    More games do not narrow the bias bound.
    """
    effect, error, shrunk, half_width, bias, decay = rows
    kept = np.divide(shrunk, effect, np.zeros(len(effect)), where=effect != 0)
    old = growths[:, None] ** -decay
    mean = old * effect + (1 - old) * shrunk
    spread = error * np.sqrt((1 - old) ** 2 * kept + old * (1 - old)) + 1e-18
    reach = half_width * np.sqrt(old) + np.where(np.isfinite(bias), bias, np.nan)

    def below(limit: Floats) -> Floats:
        chance: Floats = ndtr((limit - mean) / spread)
        return chance

    within = np.maximum(0, below(most - reach) - below(least + reach))
    likely = 1 - below(most + reach) + below(least - reach) + within >= 0.5
    return np.where(likely.any(axis=0), growths[likely.argmax(axis=0)], np.nan)


def _growth_to_decide(rows: _Rows, least: float, most: float) -> Floats:
    """Of all `GROWTHS`. They are tried a stretch at a time, on the rows that are still open."""
    found = np.full(len(rows.effect), np.nan)
    possible = np.isfinite(rows.half_width + rows.shrunk + rows.bias)
    for growths in np.array_split(GROWTHS, 7):
        if (left := possible & np.isnan(found)).any():
            found[left] = _first_to_decide(growths, _Rows(*(c[left] for c in rows)), least, most)
    return found


@dataclass(frozen=True)
class EquivalenceTest:
    """Sets each interval against the smallest effect that matters, for a sample of `games`."""

    threshold: float
    """The size that matters, in points of win rate."""
    games: int

    def verdicts(
        self,
        frame: pl.DataFrame,
        measure: str,
        neutral: float = 0,
        words: tuple[str, str, str] = ("strong", "weak", "balanced"),
        point: float = 0.01,
        one_sided: bool = False,
    ) -> pl.DataFrame:
        """Add `shrunk`, `verdict` and `games_to_decide` to a frame that has joint intervals.

        `words` are for an interval wholly above, below and within the size that matters. If it is
        `one_sided`, any effect below that size is within it. Any `BIAS_BOUND` column is taken out,
        and widens the joint intervals.
        """
        names = measure, f"{measure}_low", f"{measure}_high", "joint_low", "joint_high"
        value, low, high, joint_low, joint_high = (frame[name].to_numpy() for name in names)
        matters = self.threshold * point
        errors = (high - low) / (2 * critical())
        shrunk = shrink(value - neutral, errors)
        # A row too thin for a joint interval is given twice its own.
        half_width = np.where(np.isnan(joint_low), high - low, (joint_high - joint_low) / 2)
        bias = frame[BIAS_BOUND].to_numpy() if BIAS_BOUND in frame else np.zeros(len(frame))
        bounded = np.where(np.isfinite(bias), bias, np.nan)
        joint_low, joint_high = joint_low - bounded, joint_high + bounded
        least = -np.inf if one_sided else -matters
        within = (least <= joint_low) & (joint_high <= matters)
        verdict = np.select([joint_low > matters, joint_high < least, within], words, UNDECIDED)
        decay = frame[DECAY].to_numpy() if DECAY in frame else np.ones(len(frame))
        rows = _Rows(value - neutral, errors, shrunk, half_width, bias, decay)
        needed = _two_figures(self.games * _growth_to_decide(rows, least, matters))
        needed[verdict != UNDECIDED] = np.nan
        return frame.drop(BIAS_BOUND, DECAY, strict=False).with_columns(
            pl.Series("joint_low", joint_low, pl.Float64, nan_to_null=True),
            pl.Series("joint_high", joint_high, pl.Float64, nan_to_null=True),
            pl.Series("shrunk", shrunk, nan_to_null=True),
            pl.Series("verdict", verdict.tolist(), pl.String),
            pl.Series("games_to_decide", needed, nan_to_null=True).cast(pl.Int64, strict=False),
        )


def flagged(frame: pl.DataFrame) -> pl.DataFrame:
    """The rows whose whole interval lies beyond the size that matters, the largest first."""
    rows = frame.filter(pl.col("verdict").is_in(RAISED + LOWERED))
    return rows.sort(pl.col("shrunk").abs(), descending=True, maintain_order=True)
