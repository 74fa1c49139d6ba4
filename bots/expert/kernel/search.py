"""The pick of `expert` and `mcts`: a race between the policy's best few options.

Every option still in the race is rolled out from the same samples of the hidden cards, so that luck
mostly cancels. The policy's logits are a Gaussian prior for how two options differ, and the
rollouts update it. An option leaves the race once it is clearly behind, so a plain decision costs
one run of the net.
"""

from math import sqrt
from typing import Annotated

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import Address, Key, Real, Record, Wide, ref, view
from simkit.core.kernel.batch import write_forecast
from simkit.core.kernel.keys import derive, fraction

from .hooks import STAY, DecisionClass, GameStatus
from .network import (
    LOGIT_VALUE,
    POINTS_SCALE,
    ROUNDS_SCALE,
    Activations,
    Forecast,
    apply_softmax,
    greedy_choice,
    sample_choice,
)
from .rollout import Searcher, clear_pick_cache, determinize, evaluate_own, roll_out, take
from .tree import begin_search

MAX_CANDIDATES = 6
NOISE_PRIOR_SAMPLES = 2.0
"""The weight of `_Race.noise`, in samples, in the estimate of the rollouts' variance."""


class _Candidate(Record):
    code: Wide
    option: int
    logit: Real
    total: Real  # of its rollouts' values
    running: bool
    squares: Annotated[list[Real], MAX_CANDIDATES]  # summed squared leads over earlier ones
    last: Real  # the latest rollout's value


class _Race(Record):
    size: int
    running: int
    leader: int
    samples: Wide  # of the hidden cards, so far
    stakes: Real  # scales differences in value: 1 in an even game, less in a decided one
    # Each is a standard deviation of the difference between two options.
    prior_deviation: Real  # of the policy's view
    noise: Real  # of one rollout, usually
    bias: Real  # of the net's forecasts, which no number of rollouts removes
    candidates: Annotated[list[_Candidate], MAX_CANDIDATES]


def _weigh_stakes(race: _Race, activations: Activations) -> None:
    """Little hangs on a game already decided, and the policy errs most near the end.

    The numbers come from comparing logits and rollouts with games played to the end.
    """
    win = activations.forecasts[Forecast.WIN]
    race.stakes = 0.2 + 1.6 * sqrt(win * (1 - win))
    left = max(0.0, ROUNDS_SCALE * activations.forecasts[Forecast.ROUNDS]) * activations.actions
    prior_deviation = race.stakes * (0.035 + 0.2 / (1.5 + left))
    if activations.decision_class == DecisionClass.PLAN:
        race.prior_deviation, race.noise = prior_deviation, 2.4 * prior_deviation
    elif activations.decision_class == DecisionClass.PLACING:
        race.prior_deviation, race.noise = prior_deviation, 1.3 * prior_deviation
    else:
        race.prior_deviation, race.noise = 0.4 * prior_deviation, 0.3 * prior_deviation
    race.bias = 0.5 * race.prior_deviation * min(1.0, left / 4)


def _enter_candidates(race: _Race, activations: Activations) -> None:
    """The options with the highest logits, in that order. It overwrites the logits."""
    race.size = race.running = min(MAX_CANDIDATES, activations.choice_count)
    for place in range(race.size):
        choice, candidate = (
            ref(activations.choices[greedy_choice(activations)]),
            ref(race.candidates[place]),
        )
        candidate.option, candidate.logit, candidate.running = choice.option, choice.logit, True
        candidate.code, choice.logit = choice.code, -1e30


def _rollout_weight(race: _Race, first: int, second: int) -> float:
    """From 0 to 1: how far the rollouts outweigh the policy on the difference between two."""
    if race.samples == 0:
        return 0.0
    one, other = ref(race.candidates[max(first, second)]), ref(race.candidates[min(first, second)])
    total = one.total - other.total
    squared_deviations = max(0.0, one.squares[min(first, second)] - total * total / race.samples)
    noise = (squared_deviations + NOISE_PRIOR_SAMPLES * race.noise * race.noise) / (
        race.samples - 1 + NOISE_PRIOR_SAMPLES
    )
    prior = race.prior_deviation * race.prior_deviation
    return prior / (prior + race.bias * race.bias + noise / race.samples)


def _lead(race: _Race, first: int, second: int) -> float:
    """By how much the first is estimated to be better."""
    one, other = ref(race.candidates[first]), ref(race.candidates[second])
    prior = LOGIT_VALUE * race.stakes * (one.logit - other.logit)
    seen = (one.total - other.total) / max(1, race.samples)
    return prior + _rollout_weight(race, first, second) * (seen - prior)


def _eliminate(race: _Race, searcher: Searcher) -> None:
    for place in range(race.size):
        rival = place != race.leader and race.candidates[place].running
        if rival and _lead(race, place, race.leader) > 0:
            race.leader = place
    for place in range(race.size):
        if place != race.leader and race.candidates[place].running:
            most = (
                race.prior_deviation
                * race.prior_deviation
                / (race.prior_deviation * race.prior_deviation + race.bias * race.bias)
            )
            error = race.prior_deviation * sqrt(
                max(0.0, most - _rollout_weight(race, race.leader, place))
            )
            if (
                _lead(race, race.leader, place)
                > searcher.elimination_z * error - searcher.negligible
            ):
                race.candidates[place].running = False
                race.running -= 1


def _roll_out_candidates(searcher: Searcher, table: Address, race: _Race, key: Key) -> None:
    determinize(searcher, table, key)
    race.samples += 1
    for place in range(race.size):
        candidate = ref(race.candidates[place])
        if candidate.running:
            candidate.last = roll_out(searcher, candidate.code)
            candidate.total += candidate.last
            for earlier in range(place):
                difference = candidate.last - race.candidates[earlier].last
                candidate.squares[earlier] += difference * difference


def _log_forecast(searcher: Searcher, table: Address) -> None:
    schedule, activations = searcher.schedule, searcher.activations
    if schedule is not None and activations.decision_class == DecisionClass.PLAN:
        status = GameStatus()
        status.root_seat = activations.seat
        take(searcher.net, table, status, STAY)
        win, margin = activations.forecasts[Forecast.WIN], activations.forecasts[Forecast.MARGIN]
        write_forecast(schedule, status.seat, status.round, win, POINTS_SCALE * margin)


@exported
def pick_by_net(table: Address, memory: Address, options: int, key: Key) -> int:
    """The bots' `PickFunction`."""
    searcher = view(Searcher, memory)
    activations, tree = searcher.activations, searcher.tree
    evaluate_own(searcher, table)
    _log_forecast(searcher, table)
    if searcher.temperature > 0:
        apply_softmax(activations, 1 / searcher.temperature)
        return activations.choices[sample_choice(activations, fraction(derive(key, 0)))].option
    hasty = searcher.rounds == 0 or fraction(derive(key, 0)) < searcher.hasty
    if hasty or activations.decision_class in (
        DecisionClass.UNSEARCHABLE,
        DecisionClass.EARLY_DISCARD,
    ):
        return activations.choices[greedy_choice(activations)].option
    race = _Race()
    _weigh_stakes(race, activations)
    _enter_candidates(race, activations)
    _eliminate(race, searcher)
    clear_pick_cache(searcher)
    if tree is not None:
        begin_search(tree)
    left = searcher.budget
    while race.running > 1 and left >= race.running:
        left -= race.running
        _roll_out_candidates(searcher, table, race, derive(key, race.samples))
        _eliminate(race, searcher)
    return race.candidates[race.leader].option
