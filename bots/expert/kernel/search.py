"""The pick of `expert` and `mcts`: the winner of a race between the policy's best few options."""

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import Address, Key, call_pick, clear, copy_into, ref, view, whole
from simkit.core.kernel.batch import write_forecast
from simkit.core.kernel.keys import derive, fraction

from .hooks import NO_OPTION, STAY, DecisionClass, GameStatus, Style
from .network import (
    POINTS_SCALE,
    Activations,
    Forecast,
    apply_softmax,
    greedy_choice,
    sample_choice,
)
from .race import Candidate, Race, add_rollout, begin_race, eliminate, enter
from .rollout import (
    Searcher,
    clear_pick_cache,
    copy_root,
    determinize,
    evaluate_own,
    roll_out_pair,
    take,
)
from .tree import begin_search

LAST_STYLED_ROUND = 16
"""Seats that all have a style can gain by never ending the game, so later each plays to win."""
FIRSTS_OF_PAIRS = 3
"""Each pair that is tried has one of the policy's best so many options."""


def _signature(activations: Activations) -> Key:
    """A hash by which a decision is known again. It is never 0."""
    signature = derive(0, activations.choice_count)
    for index in range(activations.choice_count):
        choice = ref(activations.choices[index])
        signature = derive(derive(signature, choice.code), whole(1024 * choice.logit))
    return signature | 1


def _enter_options(race: Race, activations: Activations) -> None:
    candidate = Candidate()
    candidate.second = NO_OPTION
    for index in range(activations.choice_count):
        choice = ref(activations.choices[index])
        candidate.code, candidate.option, candidate.logit = choice.code, choice.option, choice.logit
        enter(race, candidate)


def _is_among_best(race: Race, count: int, code: int) -> bool:
    found = False
    for place in range(count):
        found |= race.candidates[place].code == code
    return found


def _enter_pairs(searcher: Searcher, table: Address, race: Race) -> None:
    """Pick by pick, the best two options would mostly be the same pair in its two orders."""
    activations = searcher.activations
    firsts = Race()
    pair = Candidate()
    _enter_options(firsts, activations)
    for place in range(min(FIRSTS_OF_PAIRS, firsts.size)):
        first = ref(firsts.candidates[place])
        copy_root(searcher, table)
        take(searcher.net, searcher.root, searcher.status, first.option)
        evaluate_own(searcher, searcher.root)
        pair.code, pair.option, pair.second_at = first.code, first.option, _signature(activations)
        most = activations.choices[greedy_choice(activations)].logit
        for index in range(activations.choice_count):
            choice = ref(activations.choices[index])
            if not _is_among_best(firsts, place, choice.code):
                pair.second, pair.logit = choice.code, first.logit - (most - choice.logit)
                enter(race, pair)


def _run_race(searcher: Searcher, table: Address, race: Race, key: Key) -> None:
    tree, left = searcher.tree, searcher.budget
    clear_pick_cache(searcher)
    if tree is not None:
        begin_search(tree)
    eliminate(race)
    while race.running > 1 and left >= race.running:
        left -= race.running
        determinize(searcher, table, derive(key, race.samples))
        race.samples += 1
        for place in range(race.size):
            candidate = ref(race.candidates[place])
            if candidate.running:
                add_rollout(race, place, roll_out_pair(searcher, candidate.code, candidate.second))
        eliminate(race)


def _search(searcher: Searcher, table: Address, key: Key) -> int:
    race = Race()
    begin_race(race, searcher.activations, searcher.effort)
    if searcher.activations.paired:
        _enter_pairs(searcher, table, race)
    else:
        _enter_options(race, searcher.activations)
    _run_race(searcher, table, race, key)
    winner = ref(race.candidates[race.leader])
    searcher.second, searcher.second_at = winner.second, winner.second_at
    return winner.option


def _set_aim(searcher: Searcher, table: Address) -> None:
    if searcher.usual_aim.style != Style.PLAIN:
        status = GameStatus()
        take(searcher.net, table, status, STAY)
        copy_into(searcher.aim, searcher.usual_aim)
        if status.round > LAST_STYLED_ROUND:
            clear(searcher.aim)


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
    activations = searcher.activations
    _set_aim(searcher, table)
    evaluate_own(searcher, table)
    _log_forecast(searcher, table)
    if searcher.temperature > 0:
        apply_softmax(activations, 1 / searcher.temperature)
        return activations.choices[sample_choice(activations, fraction(derive(key, 0)))].option
    second_at, searcher.second_at = searcher.second_at, 0
    if second_at != 0 and second_at == _signature(activations):
        return call_pick(searcher.net.hooks.find, table, 0, searcher.second, 0)
    hasty = searcher.rounds == 0 or fraction(derive(key, 0)) < searcher.hasty
    if hasty or activations.decision_class in (
        DecisionClass.UNSEARCHABLE,
        DecisionClass.EARLY_DISCARD,
    ):
        return activations.choices[greedy_choice(activations)].option
    return _search(searcher, table, key)
