"""A race between a few options, each rolled out from the same samples of the hidden cards.

The policy's logits are a Gaussian prior for how two options differ, and the rollouts update it. An
option leaves once more rollouts could gain too little by it, so a plain decision gets none.
"""

from math import sqrt
from typing import Annotated

from simkit.core.compiling.native import Key, Real, Record, Wide, copy_into, ref

from .hooks import DecisionClass
from .network import LOGIT_VALUE, ROUNDS_SCALE, Activations, Forecast

MAX_CANDIDATES = 6


class Candidate(Record):
    """An option, or two that the seat picks one after the other."""

    second_at: Key  # the signature of the decision at which it picks the second
    code: Wide
    second: Wide  # a code, or `NO_OPTION`
    option: int
    logit: Real
    total: Real  # of its rollouts' values
    last: Real  # the latest rollout's value
    running: bool
    squares: Annotated[list[Real], MAX_CANDIDATES]  # summed squared leads over earlier ones


class Effort(Record):
    """How a search departs from the usual terms of a race."""

    less_deviation: Real  # a share
    more_z: Real
    second_action_z: Real  # more again, where a seat has two actions in a round
    less_negligible: Real  # a share


class Race(Record):
    """Its candidates are in the order of their logits."""

    size: int
    running: int
    leader: int
    samples: Wide  # of the hidden cards, so far
    # These two are standard deviations of the difference between two options.
    prior_deviation: Real  # of the policy's view
    noise: Real  # of one rollout, usually
    elimination_z: Real  # standard errors by which an option must trail to be dropped
    negligible: Real  # a gain in value that is not worth its rollouts
    candidates: Annotated[list[Candidate], MAX_CANDIDATES]


def _set_terms(race: Race, deviation: float, noise: float, z: float, negligible: float) -> None:
    race.prior_deviation, race.noise = deviation, noise * deviation
    race.elimination_z, race.negligible = z, negligible


def stakes_of(activations: Activations) -> float:
    """From 0.05 to 1: how much hangs on a pick. Little does in a game that is already decided."""
    win = activations.forecasts[Forecast.WIN]
    return 0.05 + 1.9 * sqrt(win * (1 - win))


def lateness_of(activations: Activations) -> float:
    """Up to 2/3, as the seat's actions run out. The policy errs most near the end."""
    left = max(0.0, ROUNDS_SCALE * activations.forecasts[Forecast.ROUNDS]) * activations.actions
    return 1 / (1.5 + left)


def begin_race(race: Race, activations: Activations, effort: Effort) -> None:
    """The numbers were fitted to self-play, for the most value gained in a given time."""
    stakes, lateness = stakes_of(activations), lateness_of(activations)
    if activations.decision_class == DecisionClass.PLAN:
        _set_terms(race, stakes * (0.058 + 0.27 * lateness), 2.35, 1.08, 0.038)
    elif activations.decision_class == DecisionClass.PLACING:
        _set_terms(race, stakes * (0.062 + 0.09 * lateness), 0.65, 1.85, 0.026)
    else:
        _set_terms(race, stakes * (0.04 + 0.05 * lateness), 0.3, 2.1, 0.054)
    race.prior_deviation *= 1 - effort.less_deviation
    race.elimination_z += effort.more_z + effort.second_action_z * (activations.actions - 1)
    race.negligible *= 1 - effort.less_negligible


def enter(race: Race, candidate: Candidate) -> None:
    """Before the first rollout. If the race is full, the lowest logit loses its place."""
    place = race.size
    while place > 0 and race.candidates[place - 1].logit < candidate.logit:
        if place < MAX_CANDIDATES:
            copy_into(ref(race.candidates[place]), ref(race.candidates[place - 1]))
        place -= 1
    if place < MAX_CANDIDATES:
        copy_into(ref(race.candidates[place]), candidate)
        race.candidates[place].running = True
    race.size = race.running = min(MAX_CANDIDATES, race.size + 1)


def add_rollout(race: Race, place: int, value: float) -> None:
    """For each sample, the candidates that are running give theirs in order."""
    candidate = ref(race.candidates[place])
    candidate.last = value
    candidate.total += candidate.last
    for earlier in range(place):
        difference = candidate.last - race.candidates[earlier].last
        candidate.squares[earlier] += difference * difference


def _rollout_weight(race: Race, first: int, second: int) -> float:
    """From 0 to 1: how far the rollouts outweigh the policy on the difference between two."""
    if race.samples == 0:
        return 0.0
    one, other = ref(race.candidates[max(first, second)]), ref(race.candidates[min(first, second)])
    total = one.total - other.total
    squared_deviations = max(0.0, one.squares[min(first, second)] - total * total / race.samples)
    # The usual noise counts as one more sample of it.
    variance = (squared_deviations + race.noise * race.noise) / race.samples
    prior = race.prior_deviation * race.prior_deviation
    return prior / (prior + variance / race.samples)


def _lead(race: Race, first: int, second: int) -> float:
    """By how much the first is estimated to be better."""
    one, other = ref(race.candidates[first]), ref(race.candidates[second])
    prior = LOGIT_VALUE * (one.logit - other.logit)
    seen = (one.total - other.total) / max(1, race.samples)
    return prior + _rollout_weight(race, first, second) * (seen - prior)


def eliminate(race: Race) -> None:
    """Find the leader, and drop those that are too far behind it."""
    for place in range(race.size):
        rival = place != race.leader and race.candidates[place].running
        if rival and _lead(race, place, race.leader) > 0:
            race.leader = place
    for place in range(race.size):
        if place != race.leader and race.candidates[place].running:
            error = race.prior_deviation * sqrt(1 - _rollout_weight(race, race.leader, place))
            if _lead(race, race.leader, place) > race.elimination_z * error - race.negligible:
                race.candidates[place].running = False
                race.running -= 1
