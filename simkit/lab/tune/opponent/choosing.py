"""Picking one world's set-up from forecasts of them all."""

from collections.abc import Callable, Sequence

import numpy as np

from simkit.analysis.stats.wilson import Floats
from simkit.lab.tune.opponent.set_ups import Candidate, SetUp, SetUps

SEARCH_SHARE = 0.6
"""A forecast has error too, so a set-up should come within this part of the allowed miss."""
STEP_COST = 0.15
"""Beside a miss of that size, which costs 1."""
DOUBT_COST = 4
"""The most that it costs to double the variance of the surest set-up."""

Forecast = Callable[[Sequence[SetUp]], tuple[Floats, Floats]]
"""Gives each set-up's win rate, and its standard deviation."""


def choose(
    set_ups: SetUps, world: str, goal: float, within: float, forecast: Forecast
) -> Candidate:
    """One that is near the goal, sure, and few steps from a printed level.

    A handicap is the last resort.
    """
    slack = SEARCH_SHARE * within

    def best_of(candidates: Sequence[Candidate]) -> tuple[Candidate, float]:
        rates, errors = forecast([candidate.set_up for candidate in candidates])
        misses = abs(rates - goal)
        near = misses <= max(slack, misses.min() + slack / 10)
        doubt = errors**2 / max(slack**2, errors[near].min() ** 2 / DOUBT_COST)
        steps = np.array([candidate.steps for candidate in candidates])
        best = np.where(near, (misses / slack) ** 2 + doubt + STEP_COST * steps, np.inf).argmin()
        return candidates[best], misses[best]

    best, miss = best_of(set_ups.candidates(world))
    if miss > slack and set_ups.may_handicap:
        best, _ = best_of([best, *set_ups.handicapped(best, world)])
    return best
