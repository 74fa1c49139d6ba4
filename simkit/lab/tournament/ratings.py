"""The statistics of a tournament. Every figure is worked out from one number for each deal."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.csgraph import shortest_path
from scipy.special import betaincinv, logit

from simkit.analysis.stats.wilson import ALPHA, Floats, critical

POINTS_PER_LOG_ODDS = 400 / np.log(10)
TIGHTEST_AT_DEALS = 500
"""About where `anytime_half_width` is closest to `fixed_half_width`."""
RESAMPLES = 400

Lone = Mapping[tuple[int, int], Floats]
"""By (a, b), where a has one seat and b all the others: a's share of the wins in each deal."""


def _variance(values: Floats) -> float:
    """With two pseudo-observations at the extremes, since a few deals can agree by chance."""
    return float((np.sum((values - values.mean()) ** 2) + 2) / (len(values) + 1))


def fixed_half_width(values: Floats, alpha: float) -> float:
    """Half the interval of a mean of numbers from -1 to 1, if their count was fixed beforehand."""
    return float(critical(alpha) * np.sqrt(_variance(values) / len(values)))


def anytime_half_width(values: Floats, alpha: float) -> float:
    """The same for a count that depends on the results: Robbins's normal-mixture boundary.

    The interval holds the true mean at every count at once, so looking often does no harm.
    """
    count, prior = len(values), TIGHTEST_AT_DEALS / 10
    width = (count + prior) * np.log((count + prior) / (prior * alpha**2))
    return float(np.sqrt(_variance(values) * width) / count)


def _fit(wins: NDArray[np.float64], deals: NDArray[np.float64], seats: int) -> Floats:
    """Log-strengths, if each seat wins in proportion to its strength (Hunter's MM algorithm)."""
    # Half a deal of even results keeps every resample's ratings finite.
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


def _rate(lone: Lone, bots: int, seats: int, weights: Floats) -> Floats:
    wins, deals = np.zeros((bots, bots)), np.zeros((bots, bots))
    for pair, shares in lone.items():
        wins[pair] = weights[: len(shares)] @ shares
        deals[pair] = weights[: len(shares)].sum()
    scaled: Floats = POINTS_PER_LOG_ODDS * _fit(wins, deals, seats)
    return scaled


def _shifted(lone: Lone, unfinished: Lone, bot: int, sign: int) -> Lone:
    """The results if every unfinished game of a bot had gone its way, or with -1 against it."""
    return {
        pair: np.clip(
            shares + sign * ((pair[0] == bot) - (pair[1] == bot)) * unfinished[pair], 0, 1
        )
        for pair, shares in lone.items()
    }


def _among(lone: Lone, group: Sequence[int]) -> Lone:
    """The games within a group, with its bots numbered from 0."""
    return {
        (group.index(bot), group.index(field)): shares
        for (bot, field), shares in lone.items()
        if bot in group and field in group
    }


def _estimates(lone: Lone, unfinished: Lone, bots: int, seats: int) -> Floats:
    """Rows of ratings, low ends and high ends, for bots of which no group won every game.

    The interval comes from resampling deals, each with the same weight in every pairing.
    """
    if bots == 1:
        return np.zeros((3, 1))
    rng, even = np.random.default_rng(0), np.ones(max(map(len, lone.values())))
    best = _rate(lone, bots, seats, even)
    again = [_rate(lone, bots, seats, rng.exponential(size=len(even))) for _ in range(RESAMPLES)]
    # Resampling sees too little variance in a handful of wins or losses, so add one deal's worth.
    won, lost = np.zeros((2, bots))
    for (bot, _), shares in lone.items():
        won[bot] += seats * shares.sum()
        lost[bot] += seats * (1 - shares).sum()
    floor = POINTS_PER_LOG_ODDS * np.sqrt(seats) / (1 + np.minimum(won, lost)) / bots
    half_width = critical() * np.hypot(np.std(again, axis=0), floor)
    worst, kindest = best, best
    if any(shares.any() for shares in unfinished.values()):
        worst, kindest = (
            np.array(
                [
                    _rate(_shifted(lone, unfinished, bot, sign), bots, seats, even)[bot]
                    for bot in range(bots)
                ]
            )
            for sign in (-1, 1)
        )
    return np.array([best, worst - half_width, kindest + half_width])


def _least_lead(unfinished: Floats, seats: int) -> float:
    """In points, of a lone bot that won every game: from Clopper and Pearson's bound on deals."""
    whole = int(np.sum(unfinished == 0))
    rate = betaincinv(whole, len(unfinished) - whole + 1, ALPHA / 2) if whole else 0
    return float(POINTS_PER_LOG_ODDS * (logit(rate) + np.log(seats - 1)))


def _reaches(lone: Lone, bots: int) -> NDArray[np.bool_]:
    """Whether a chain of wins leads from each bot to each other."""
    beat = np.zeros((bots, bots), np.bool_)
    for (bot, field), shares in lone.items():
        beat[bot, field] |= shares.max() > 0
        beat[field, bot] |= shares.min() < 1
    reaches: NDArray[np.bool_] = np.isfinite(shortest_path(beat, unweighted=True))
    return reaches


def ratings(lone: Lone, unfinished: Lone, bots: int, seats: int) -> tuple[Floats, list[int]]:
    """Rows of ratings on Elo's scale and their 95% limits; and the bots in order, the best first.

    Ratings are finite only within a group whose bots all reach each other by chains of wins
    (Ford's condition). The largest such group sets the scale, with a mean of 0. A bot outside it
    won or lost every game against it, so its rating is infinite, and it has a bound on one side.
    With no games against the group, it has NaN.

    `unfinished` has the share of each deal's games that the round limit stopped.
    """
    reaches = _reaches(lone, bots)
    height = reaches.sum(axis=1) - reaches.sum(axis=0)
    groups = {tuple(np.flatnonzero(row).tolist()) for row in reaches & reaches.T}
    within = np.zeros(bots)
    for group in groups:
        if len(group) > 1:
            even = np.ones(max(map(len, lone.values())))
            within[list(group)] = _rate(_among(lone, group), len(group), seats, even)
    order = np.lexsort((-within, -height)).tolist()
    found = np.full((3, bots), np.nan)
    if not lone:
        return found, order
    played = {bot for pair in lone for bot in pair}
    scale = min(
        (group for group in groups if group[0] in played),
        key=lambda group: (-len(group), abs(height[group[0]]), -height[group[0]], group),
    )
    inside = _among(lone, scale), _among({pair: unfinished[pair] for pair in lone}, scale)
    found[:, list(scale)] = _estimates(*inside, len(scale), seats)
    for bot in set(range(bots)) - set(scale):
        if not (met := [other for other in scale if (bot, other) in lone]):
            continue
        if reaches[bot, met[0]]:
            low = max(found[1, other] + _least_lead(unfinished[bot, other], seats) for other in met)
            found[:, bot] = np.inf, low, np.inf
        else:
            top = min(found[2, other] - _least_lead(unfinished[other, bot], seats) for other in met)
            found[:, bot] = -np.inf, -np.inf, top
    if len(scale) == 1 and len(played) == 2:
        # Both swept, so neither sets the scale: 0 is midway between them.
        (loser,) = played - set(scale)
        half = -found[2, loser] / 2
        found[:, scale[0]], found[2, loser] = (np.inf, half, np.inf), -half
    return found, order
