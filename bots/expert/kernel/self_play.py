"""Playing games by the policy and learning from them: actor-critic with TD(lambda) returns."""

from typing import Annotated

from simkit.core.compiled import exported
from simkit.core.kernel.batch import MAX_PARTNERS, MAX_SEATS, Policy
from simkit.core.kernel.keys import below, derive, fraction
from simkit.core.native import Address, Key, Link, Real, Record, Wide, call_pick, ref

from .distilling import Trial, teach_trial, try_options
from .hooks import STAY, Glance
from .layers import FORECASTS, Net
from .network import (
    LIKING_WORTH,
    POINTS,
    ROUNDS,
    Forecast,
    Thought,
    draw_choice,
    find_chances,
    think,
)
from .results import Results, read_results
from .rollout import Searcher, foreseen_worth, take, worth_of
from .slopes import Lesson, add_slopes

MAX_REMEMBERED = 1024
"""Of a longer game, only the last decisions are learned from."""
FORECAST_LAMBDA = 0.92
POLICY_LAMBDA = 0.8
POLICY_WEIGHT = 4.0
MARGIN_WEIGHT = 0.7
SIDE_WEIGHT = 0.2


class Turn(Record):
    """One decision, remembered until the game ends."""

    thought: Thought
    seat: int
    round: int
    chosen: int
    trial: Trial


class _Returns(Record):
    """What followed a seat's decision, as the forecasts that came after it tell."""

    of: Annotated[list[Real], FORECASTS]
    worth: Real


class _Hindsight(Record):
    seats: Annotated[list[_Returns], MAX_SEATS]


class Practice(Record):
    """Some games to play, and what came of them."""

    turns: Annotated[list[Turn], MAX_REMEMBERED]
    table: Address  # these two are the game's own records
    set_up: Address
    glance: Glance
    players: int
    searcher: Searcher  # with the net
    slopes: Link[Net]
    key: Key
    wanted: Wide  # decisions
    sharpness: Real  # of the policy as it is played
    distilling: bool
    sparring_percent: int  # games in which other bots take some seats
    partner_count: int
    partners: Annotated[list[Policy], MAX_PARTNERS]
    games: Wide
    decisions: Wide


def _teach_policy(turn: Turn, advantage: float, lesson: Lesson) -> None:
    """Favour a choice that did better than foreseen, and keep some doubt."""
    thought = turn.thought
    mean = 0.0
    for index in range(thought.choice_count):
        mean += thought.choices[index].chance * thought.choices[index].liking
    for index in range(thought.choice_count):
        choice = ref(thought.choices[index])
        doubt = LIKING_WORTH * choice.chance * (mean - choice.liking)
        slope = POLICY_WEIGHT * (advantage * ((index == turn.chosen) - choice.chance) + doubt)
        # Numbers near the smallest float slow the processor down.
        lesson.likings[index] = slope if slope * slope > 1e-16 else 0.0


def _learn_turn(practice: Practice, turn: Turn, returns: _Returns) -> None:
    thought = turn.thought
    lesson = Lesson()
    worth = foreseen_worth(practice.searcher, thought)
    _teach_policy(turn, returns.worth - worth, lesson)
    teach_trial(thought, turn.trial, lesson)
    returns.worth = worth + POLICY_LAMBDA * (returns.worth - worth)
    for index in range(FORECASTS):
        foreseen, weight = thought.forecasts[index], SIDE_WEIGHT
        if index == Forecast.SCORE:
            foreseen += thought.score / POINTS
        elif index == Forecast.ROUNDS:
            foreseen += turn.round / ROUNDS
        else:
            weight = 1.0 if index == Forecast.WIN else MARGIN_WEIGHT
        error = returns.of[index] - foreseen
        lesson.forecasts[index] = weight * max(-2.0, min(2.0, error))
        returns.of[index] = foreseen + FORECAST_LAMBDA * error
    add_slopes(practice.searcher.net, practice.slopes, thought, lesson)


def _learn_game(practice: Practice, turns: int) -> None:
    results = Results()
    hindsight = _Hindsight()
    read_results(practice.searcher.net, practice.table, results)
    for seat in range(results.outcome.seats):
        returns = ref(hindsight.seats[seat])
        returns.of[Forecast.WIN] = results.wins[seat]
        returns.of[Forecast.MARGIN] = results.margins[seat]
        returns.of[Forecast.SCORE] = results.outcome.scores[seat] / POINTS
        returns.of[Forecast.ROUNDS] = practice.glance.round / ROUNDS
        returns.worth = worth_of(practice.searcher, results.wins[seat], results.margins[seat])
    for index in range(turns - 1, max(0, turns - MAX_REMEMBERED) - 1, -1):
        turn = ref(practice.turns[index % MAX_REMEMBERED])
        _learn_turn(practice, turn, ref(hindsight.seats[turn.seat]))


def _sparring_seats(practice: Practice, key: Key) -> int:
    """A bit for each seat that a partner takes: never all of them."""
    can_spar = practice.partner_count > 0 and practice.players > 1
    if can_spar and below(derive(key, 4), 100) < practice.sparring_percent:
        return 1 + below(derive(key, 5), (1 << practice.players) - 2)
    return 0


def _partner_pick(practice: Practice, key: Key) -> int:
    glance = practice.glance
    partner = ref(practice.partners[below(derive(key, 6 + glance.seat), practice.partner_count)])
    pick = call_pick(
        partner.function, practice.table, partner.memory, glance.option_count, glance.key
    )
    return max(0, min(glance.option_count - 1, pick))


def _own_pick(practice: Practice, turn: Turn) -> int:
    glance = practice.glance
    turn.thought.memos = practice.searcher.thought.memos
    think(practice.searcher.net, practice.table, turn.thought)
    turn.trial.count = 0
    if practice.distilling:
        dice = derive(glance.key, 0)
        try_options(practice.searcher, practice.table, turn.thought, turn.trial, dice)
    find_chances(turn.thought, practice.sharpness)
    turn.seat, turn.round = glance.seat, glance.round
    turn.chosen = draw_choice(turn.thought, fraction(glance.key))
    return turn.thought.choices[turn.chosen].option


def _play_game(practice: Practice, key: Key) -> int:
    """Returns the number of decisions that the net made."""
    net, glance = practice.searcher.net, practice.glance
    call_pick(net.hooks.begin, practice.table, practice.set_up, 0, key)
    take(net, practice.table, glance, STAY)
    sparring, turns = _sparring_seats(practice, key), 0
    while glance.option_count > 0:
        if sparring & (1 << glance.seat):
            pick = _partner_pick(practice, key)
        else:
            pick = _own_pick(practice, ref(practice.turns[turns % MAX_REMEMBERED]))
            turns += 1
        take(net, practice.table, glance, pick)
    return turns


@exported
def practise(practice: Practice) -> None:
    """Play until enough decisions are made, and add what they teach to the slopes."""
    practice.games = practice.decisions = 0
    while practice.decisions < practice.wanted and practice.games < practice.wanted:
        turns = _play_game(practice, derive(practice.key, practice.games))
        _learn_game(practice, turns)
        practice.games += 1
        practice.decisions += turns
