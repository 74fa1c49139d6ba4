"""Playing games by the policy and learning from them: actor-critic with TD(lambda) returns."""

from typing import Annotated

from simkit.core.compiled import exported
from simkit.core.kernel.batch import MAX_PARTNERS, Policy
from simkit.core.kernel.keys import below, derive, fraction
from simkit.core.native import Key, Link, Real, Record, Wide, address_of, call_pick, ref
from simkit.rftg.kernel.batch import bot_key
from simkit.rftg.kernel.flow import advance, apply, clear_table, resume_from
from simkit.rftg.kernel.hidden import Start
from simkit.rftg.kernel.rules import MAX_PLAYERS, Rules
from simkit.rftg.kernel.table import Table

from .distilling import Trial, teach_trial, try_options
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
from .rollout import Searcher, foreseen_worth, worth_of
from .slopes import Lesson, add_slopes
from .variety import give_openings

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
    seats: Annotated[list[_Returns], MAX_PLAYERS]


class Practice(Record):
    """Some games to play, and what came of them."""

    turns: Annotated[list[Turn], MAX_REMEMBERED]
    rules: Link[Rules]
    start: Link[Start | None]
    searcher: Searcher  # with the net
    slopes: Link[Net]
    key: Key
    wanted: Wide  # decisions
    sharpness: Real  # of the policy as it is played
    distilling: bool
    gift_percent: int  # games that start with extra cards
    sparring_percent: int  # games in which other bots take some seats
    partner_count: int
    partners: Annotated[list[Policy], MAX_PARTNERS]
    games: Wide
    decisions: Wide
    table: Table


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
    table = practice.table
    results = Results()
    hindsight = _Hindsight()
    read_results(table, results)
    for seat in range(table.rules.players):
        returns = ref(hindsight.seats[seat])
        returns.of[Forecast.WIN] = results.wins[seat]
        returns.of[Forecast.MARGIN] = results.margins[seat]
        returns.of[Forecast.SCORE] = results.scores[seat] / POINTS
        returns.of[Forecast.ROUNDS] = table.round / ROUNDS
        returns.worth = worth_of(practice.searcher, results.wins[seat], results.margins[seat])
    for index in range(turns - 1, max(0, turns - MAX_REMEMBERED) - 1, -1):
        turn = ref(practice.turns[index % MAX_REMEMBERED])
        _learn_turn(practice, turn, ref(hindsight.seats[turn.seat]))


def _deal(practice: Practice, key: Key) -> None:
    if practice.gift_percent > 0:
        gifts = below(derive(key, 1), 100) < practice.gift_percent
        give_openings(practice.rules, practice.searcher.net, gifts, derive(key, 3))
    start = practice.start
    if start is None:
        clear_table(practice.table, practice.rules, derive(key, 0))
    else:
        resume_from(practice.table, start, derive(key, 0))
    advance(practice.table)


def _play_game(practice: Practice, key: Key) -> int:
    """Returns the number of decisions that the net made."""
    table, players = practice.table, practice.rules.players
    _deal(practice, key)
    sparring = 0
    can_spar = practice.partner_count > 0 and not practice.rules.solitaire
    if can_spar and below(derive(key, 4), 100) < practice.sparring_percent:
        sparring = 1 + below(derive(key, 5), (1 << players) - 2)
    turns = 0
    while table.option_count > 0:
        if sparring & (1 << table.seat):
            partner = ref(
                practice.partners[below(derive(key, 6 + table.seat), practice.partner_count)]
            )
            pick = call_pick(
                partner.function,
                address_of(table),
                partner.memory,
                table.option_count,
                bot_key(table),
            )
            apply(table, max(0, min(table.option_count - 1, pick)))
            continue
        turn = ref(practice.turns[turns % MAX_REMEMBERED])
        turns += 1
        think(practice.searcher.net, table, turn.thought)
        turn.trial.count = 0
        if practice.distilling:
            dice = derive(bot_key(table), 0)
            try_options(practice.searcher, table, turn.thought, turn.trial, dice)
        find_chances(turn.thought, practice.sharpness)
        turn.seat, turn.round = table.seat, table.round
        turn.chosen = draw_choice(turn.thought, fraction(bot_key(table)))
        apply(table, turn.thought.choices[turn.chosen].option)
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
