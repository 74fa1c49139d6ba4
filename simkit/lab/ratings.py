"""The statistics of a tournament. Every figure is worked out from one number for each deal."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from simkit.analysis.wilson import Floats, critical

POINTS_PER_LOG_ODDS = 400 / np.log(10)
TIGHTEST_AT_DEALS = 500
RESAMPLES = 400

Lone = Mapping[tuple[int, int], Floats]
"""For a bot and a field of another: the lone bot's share of the wins in each deal, from deal 0."""


def _variance(values: Floats) -> float:
    """A few deals can agree by chance, so two more count as far apart as deals can be."""
    return float((np.sum((values - values.mean()) ** 2) + 2) / (len(values) + 1))


def fixed_reach(values: Floats, alpha: float) -> float:
    """Half the interval of a mean of numbers from -1 to 1, if their count was fixed beforehand."""
    return float(critical(alpha) * np.sqrt(_variance(values) / len(values)))


def anytime_reach(values: Floats, alpha: float) -> float:
    """The same for a count that depends on the results: Robbins's normal-mixture boundary.

    The interval holds the true mean at every count at once, so looking often does no harm.
    """
    count, prior = len(values), TIGHTEST_AT_DEALS / 10
    width = (count + prior) * np.log((count + prior) / (prior * alpha**2))
    return float(np.sqrt(_variance(values) * width) / count)


def _fit(wins: NDArray[np.float64], deals: NDArray[np.float64], seats: int) -> Floats:
    """Log-strengths, if each seat wins in proportion to its strength (Hunter's MM algorithm)."""
    # Half a deal of even results keeps a bot that never won at a finite rating.
    played = deals > 0
    wins, deals = wins + played * 0.5 / seats, deals + played * 0.5
    won = wins.sum(axis=1) + (deals - wins).sum(axis=0)
    strength = np.ones(len(won))
    for _ in range(5000):
        rates = deals / (strength[:, None] + (seats - 1) * strength[None, :])
        before, strength = strength, won / (rates.sum(axis=1) + (seats - 1) * rates.sum(axis=0))
        strength /= np.exp(np.log(strength).mean())
        if np.allclose(before, strength, rtol=1e-7, atol=0):
            break
    logs: Floats = np.log(strength)
    return logs


def ratings(lone: Lone, bots: int, seats: int) -> tuple[Floats, Floats, Floats]:
    """Each bot's rating on Elo's scale, with a mean of 0, and its 95% interval.

    The interval comes from resampling deals, each with the same weight in every pairing.
    """
    rng = np.random.default_rng(0)
    longest = max(map(len, lone.values()))

    def rate(weights: Floats) -> Floats:
        wins, deals = np.zeros((bots, bots)), np.zeros((bots, bots))
        for pair, shares in lone.items():
            wins[pair] = weights[: len(shares)] @ shares
            deals[pair] = weights[: len(shares)].sum()
        scaled: Floats = POINTS_PER_LOG_ODDS * _fit(wins, deals, seats)
        return scaled

    best = rate(np.ones(longest))
    again = [rate(rng.exponential(size=longest)) for _ in range(RESAMPLES)]
    # Resampling cannot see the doubt left by a clean sweep, so count one deal's worth of it.
    edge = max(
        seats / (1 + len(s) * seats * min(s.mean(), 1 - s.mean())) ** 2 for s in lone.values()
    )
    error = np.hypot(np.std(again, axis=0), POINTS_PER_LOG_ODDS * np.sqrt(edge) / bots)
    reach = critical() * error
    return best, best - reach, best + reach
