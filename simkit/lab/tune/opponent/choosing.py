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
WORTH_A_STEP = 0.025
"""Where a handicap is needed anyway, any other change must move the win rate this far."""

Forecast = Callable[[Sequence[SetUp]], tuple[Floats, Floats]]
"""Gives each set-up's win rate, and its standard deviation."""


def choose(
    set_ups: SetUps, world: str, goal: float, within: float, forecast: Forecast
) -> Candidate:
    """One that is near the goal, sure, and few steps from a printed level.

    A handicap is the last resort.
    """
    slack = SEARCH_SHARE * within

    def best_of(candidates: Sequence[Candidate], may_add_points: bool) -> Candidate:
        rates, errors = forecast([candidate.set_up for candidate in candidates])
        misses, steps = abs(rates - goal), np.array([each.steps for each in candidates])
        if may_add_points and misses.min() > slack:
            base = candidates[int(np.argmin(misses + WORTH_A_STEP * steps))]
            return best_of([base, *set_ups.handicapped(base, world)], False)
        near = misses <= max(slack, misses.min() + slack / 10)
        doubt = errors**2 / max(slack**2, errors[near].min() ** 2 / DOUBT_COST)
        costs = np.where(near, (misses / slack) ** 2 + doubt + STEP_COST * steps, np.inf)
        return candidates[int(costs.argmin())]

    return best_of(set_ups.candidates(world), set_ups.may_handicap)
