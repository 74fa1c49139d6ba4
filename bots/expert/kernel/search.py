"""The pick of `expert` and `mcts`: a race between the options that the policy likes.

Every option still in the race is rolled out in the same worlds, so that luck mostly cancels. The
policy's liking is the prior for how two options differ, and the rollouts correct it. An option
leaves the race once it is clearly behind, so a plain decision costs one run of the net.
"""

from math import sqrt
from typing import Annotated

from simkit.core.compiled import exported
from simkit.core.kernel.keys import derive
from simkit.core.native import Address, Key, Real, Record, Wide, ref, view

from .hooks import Gravity
from .network import LIKING_WORTH, ROUNDS, Forecast, Thought, favourite, think
from .rollout import Searcher, deal_world, forget_habits, roll_out
from .tree import begin_search

MAX_RUNNERS = 6
NOISE_SAMPLES = 2.0
"""The rollouts' scatter starts at the usual one, as if so many had shown it."""


class _Runner(Record):
    code: Wide
    option: int
    liking: Real
    total: Real
    running: bool
    squares: Annotated[list[Real], MAX_RUNNERS]  # of its differences from each earlier runner
    last: Real


class _Race(Record):
    size: int
    running: int
    leader: int
    worlds: Wide
    stakes: Real
    # Each is a standard deviation of the difference between two options.
    doubt: Real  # of the policy's view
    noise: Real  # of one rollout, usually
    bias: Real  # of the net's forecasts, which no number of rollouts removes
    runners: Annotated[list[_Runner], MAX_RUNNERS]


def _weigh_stakes(race: _Race, thought: Thought) -> None:
    """Little hangs on a game already decided, and the policy errs most near the end.

    The numbers come from comparing likings and rollouts with games played to the end.
    """
    win = thought.forecasts[Forecast.WIN]
    race.stakes = 0.2 + 1.6 * sqrt(win * (1 - win))
    left = max(0.0, ROUNDS * thought.forecasts[Forecast.ROUNDS]) * thought.actions
    doubt = race.stakes * (0.035 + 0.2 / (1.5 + left))
    if thought.gravity == Gravity.PLAN:
        race.doubt, race.noise = doubt, 2.4 * doubt
    elif thought.gravity == Gravity.PLACING:
        race.doubt, race.noise = doubt, 1.3 * doubt
    else:
        race.doubt, race.noise = 0.4 * doubt, 0.3 * doubt
    race.bias = 0.5 * race.doubt * min(1.0, left / 4)


def _enter_runners(race: _Race, thought: Thought) -> None:
    """The options liked most, in that order. It uses up the thought's likings."""
    race.size = race.running = min(MAX_RUNNERS, thought.choice_count)
    for place in range(race.size):
        choice, runner = ref(thought.choices[favourite(thought)]), ref(race.runners[place])
        runner.option, runner.liking, runner.running = choice.option, choice.liking, True
        runner.code, choice.liking = choice.code, -1e30


def _trust(race: _Race, first: int, second: int) -> float:
    """From 0 to 1: how far the rollouts outweigh the policy on the difference between two."""
    if race.worlds == 0:
        return 0.0
    one, other = ref(race.runners[max(first, second)]), ref(race.runners[min(first, second)])
    total = one.total - other.total
    scatter = max(0.0, one.squares[min(first, second)] - total * total / race.worlds)
    noise = (scatter + NOISE_SAMPLES * race.noise * race.noise) / (race.worlds - 1 + NOISE_SAMPLES)
    doubt = race.doubt * race.doubt
    return doubt / (doubt + race.bias * race.bias + noise / race.worlds)


def _lead(race: _Race, first: int, second: int) -> float:
    """By how much the first is thought to be better."""
    one, other = ref(race.runners[first]), ref(race.runners[second])
    prior = LIKING_WORTH * race.stakes * (one.liking - other.liking)
    seen = (one.total - other.total) / max(1, race.worlds)
    return prior + _trust(race, first, second) * (seen - prior)


def _drop_stragglers(race: _Race, searcher: Searcher) -> None:
    for place in range(race.size):
        rival = place != race.leader and race.runners[place].running
        if rival and _lead(race, place, race.leader) > 0:
            race.leader = place
    for place in range(race.size):
        if place != race.leader and race.runners[place].running:
            most = race.doubt * race.doubt / (race.doubt * race.doubt + race.bias * race.bias)
            error = race.doubt * sqrt(max(0.0, most - _trust(race, race.leader, place)))
            if _lead(race, race.leader, place) > searcher.patience * error - searcher.negligible:
                race.runners[place].running = False
                race.running -= 1


def _run_lap(searcher: Searcher, table: Address, race: _Race, key: Key) -> None:
    deal_world(searcher, table, key)
    race.worlds += 1
    for place in range(race.size):
        runner = ref(race.runners[place])
        if runner.running:
            runner.last = roll_out(searcher, runner.code)
            runner.total += runner.last
            for earlier in range(place):
                difference = runner.last - race.runners[earlier].last
                runner.squares[earlier] += difference * difference


@exported
def pick_by_net(table: Address, memory: Address, options: int, key: Key) -> int:
    """The bots' `PickFunction`."""
    searcher = view(Searcher, memory)
    thought, tree = searcher.thought, searcher.tree
    think(searcher.net, table, thought)
    if searcher.rounds == 0 or thought.gravity in (Gravity.UNSEARCHABLE, Gravity.PRELUDE):
        return thought.choices[favourite(thought)].option
    race = _Race()
    _weigh_stakes(race, thought)
    _enter_runners(race, thought)
    _drop_stragglers(race, searcher)
    forget_habits(searcher)
    if tree is not None:
        begin_search(tree)
    left = searcher.budget
    while race.running > 1 and left >= race.running:
        left -= race.running
        _run_lap(searcher, table, race, derive(key, race.worlds))
        _drop_stragglers(race, searcher)
    return race.runners[race.leader].option
