"""Playing games by the policy and learning from them: actor-critic with TD(lambda) returns."""

from typing import Annotated

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import (
    Address,
    Key,
    Link,
    Real,
    Record,
    Wide,
    call_pick,
    clear,
    copy_into,
    ref,
)
from simkit.core.kernel.batch import MAX_PARTNERS, MAX_SEATS, Policy
from simkit.core.kernel.keys import below, derive, fraction

from .backprop import STAGES, Deltas, OutputGradients, backprop
from .distillation import RolloutTargets, add_distillation_gradients, roll_out_options
from .hooks import STAY, STYLES, DecisionClass, GameStatus, Style
from .layers import FORECASTS, Net
from .network import (
    LOGIT_VALUE,
    POINTS_SCALE,
    ROUNDS_SCALE,
    Activations,
    Aim,
    Forecast,
    apply_softmax,
    evaluate,
    greedy_choice,
    merit_of,
    sample_choice,
)
from .results import Results, read_results
from .rollout import Searcher, merit_value, predicted_value, take, value_of

MAX_REMEMBERED = 1024
"""Of a longer game, only the last decisions are learned from."""
POLICY_WEIGHT = 4.0
MARGIN_WEIGHT = 0.7
MERIT_WEIGHT = 0.4
AUXILIARY_WEIGHT = 0.2
LEAST_COMMITMENT = 0.3
MOST_COMMITMENT = 1.3


class Turn(Record):
    """One decision, remembered until the game ends."""

    activations: Activations
    seat: int
    round: int
    chosen: int
    learned: bool
    targets: RolloutTargets
    deltas: Deltas


class _Returns(Record):
    """A seat's lambda-returns: the target for each forecast, and for the policy's advantage."""

    of: Annotated[list[Real], FORECASTS]
    value: Real


class _SeatReturns(Record):
    seats: Annotated[list[_Returns], MAX_SEATS]


class SelfPlay(Record):
    """One thread's self-play: its settings, its working memory and its counts."""

    turns: Annotated[list[Turn], MAX_REMEMBERED]
    table: Address  # these two are the game's own records
    set_up: Address
    status: GameStatus
    players: int
    searcher: Searcher  # with the net
    gradients: Link[Net]
    key: Key
    wanted: Wide  # decisions
    inverse_temperature: Real  # of the policy as it is played
    forecast_lambda: Real
    policy_lambda: Real
    distillation: Real  # scales the share of decisions that are rolled out
    sparring: Real  # the share of games in which other bots take some seats
    styled: Real  # the share of seats that follow a style
    undistilled: Real  # the share of minor decisions with no rollouts that are learned from
    aims: Annotated[list[Aim], MAX_SEATS]  # in this game
    partner_count: int
    partners: Annotated[list[Policy], MAX_PARTNERS]
    games: Wide
    decisions: Wide


def _policy_gradient(turn: Turn, advantage: float, outputs: OutputGradients) -> None:
    """Policy gradient, with an entropy bonus."""
    activations = turn.activations
    mean = 0.0
    for index in range(activations.choice_count):
        mean += activations.choices[index].probability * activations.choices[index].logit
    for index in range(activations.choice_count):
        choice = ref(activations.choices[index])
        entropy_bonus = LOGIT_VALUE * choice.probability * (mean - choice.logit)
        gradient = POLICY_WEIGHT * (
            advantage * ((index == turn.chosen) - choice.probability) + entropy_bonus
        )
        # Numbers near the smallest float slow the processor down.
        outputs.logits[index] = gradient if gradient * gradient > 1e-16 else 0.0


def _judge_turn(play: SelfPlay, turn: Turn, returns: _Returns) -> None:
    activations, outputs = turn.activations, turn.deltas.outputs
    value = predicted_value(play.searcher, activations)
    _policy_gradient(turn, returns.value - value, outputs)
    add_distillation_gradients(activations, turn.targets, outputs)
    returns.value = value + play.policy_lambda * (returns.value - value)
    for index in range(FORECASTS):
        predicted, weight = activations.forecasts[index], AUXILIARY_WEIGHT
        if index == Forecast.SCORE:
            predicted += activations.score / POINTS_SCALE
        elif index == Forecast.ROUNDS:
            predicted += turn.round / ROUNDS_SCALE
        elif index == Forecast.MERIT:
            predicted += activations.merit
            weight = MERIT_WEIGHT * (activations.aim.style != Style.PLAIN)
        else:
            weight = 1.0 if index == Forecast.WIN else MARGIN_WEIGHT
        error = returns.of[index] - predicted
        outputs.forecasts[index] = weight * max(-2.0, min(2.0, error))
        returns.of[index] = predicted + play.forecast_lambda * error


def _learn_game(play: SelfPlay, turns: int) -> None:
    results = Results()
    seat_returns = _SeatReturns()
    read_results(play.searcher.net, play.table, results)
    for seat in range(results.outcome.seats):
        returns = ref(seat_returns.seats[seat])
        returns.of[Forecast.WIN] = results.wins[seat]
        returns.of[Forecast.MARGIN] = results.margins[seat]
        returns.of[Forecast.SCORE] = results.outcome.scores[seat] / POINTS_SCALE
        returns.of[Forecast.ROUNDS] = play.status.round / ROUNDS_SCALE
        merit = merit_of(play.searcher.net, play.table, seat, play.aims[seat].style)
        returns.of[Forecast.MERIT] = merit
        returns.value = value_of(play.searcher, results.wins[seat], results.margins[seat])
        returns.value += merit_value(ref(play.aims[seat]), merit)
    for index in range(turns - 1, max(0, turns - MAX_REMEMBERED) - 1, -1):
        turn = ref(play.turns[index % MAX_REMEMBERED])
        _judge_turn(play, turn, ref(seat_returns.seats[turn.seat]))
    for stage in range(STAGES):
        for index in range(min(turns, MAX_REMEMBERED)):
            turn = ref(play.turns[index])
            if turn.learned:
                backprop(play.searcher.net, play.gradients, turn.activations, turn.deltas, stage)


def _sparring_seats(play: SelfPlay, key: Key) -> int:
    """A bit for each seat that a partner takes: never all, and all but one against an exploiter."""
    if play.searcher.rivals_net is not None:
        return (1 << play.players) - 1 - (1 << below(derive(key, 5), play.players))
    can_spar = play.partner_count > 0 and play.players > 1
    if can_spar and fraction(derive(key, 4)) < play.sparring:
        return 1 + below(derive(key, 5), (1 << play.players) - 2)
    return 0


def _deal_aims(play: SelfPlay, key: Key) -> None:
    for seat in range(play.players):
        aim, dice = ref(play.aims[seat]), derive(key, seat)
        clear(aim)
        if fraction(dice) < play.styled:
            # Military is the furthest from plain play, so it has half of the styled seats.
            aim.style = max(Style.MILITARY, below(derive(dice, 0), STYLES))
            spread = (MOST_COMMITMENT - LEAST_COMMITMENT) * fraction(derive(dice, 1))
            aim.commitment = LEAST_COMMITMENT + spread


def _partner_pick(play: SelfPlay, key: Key) -> int:
    status, target = play.status, play.searcher.rivals_net
    if target is not None:
        activations = play.searcher.activations
        clear(activations.aim)
        evaluate(target, play.table, activations)
        return activations.choices[greedy_choice(activations)].option
    partner = ref(play.partners[below(derive(key, 6 + status.seat), play.partner_count)])
    pick = call_pick(partner.function, play.table, partner.memory, status.option_count, status.key)
    return max(0, min(status.option_count - 1, pick))


def _own_pick(play: SelfPlay, turn: Turn) -> int:
    status = play.status
    turn.activations.memos = play.searcher.activations.memos
    copy_into(play.searcher.aim, ref(play.aims[status.seat]))
    copy_into(turn.activations.aim, play.searcher.aim)
    evaluate(play.searcher.net, play.table, turn.activations)
    turn.targets.count = 0
    if play.distillation > 0:
        dice = derive(status.key, 0)
        roll_out_options(
            play.searcher, play.table, turn.activations, turn.targets, play.distillation, dice
        )
    major = turn.targets.count > 1 or turn.activations.decision_class == DecisionClass.PLAN
    turn.learned = major or fraction(derive(status.key, 1)) < play.undistilled
    apply_softmax(turn.activations, play.inverse_temperature)
    turn.seat, turn.round = status.seat, status.round
    turn.chosen = sample_choice(turn.activations, fraction(status.key))
    return turn.activations.choices[turn.chosen].option


def _play_game(play: SelfPlay, key: Key) -> int:
    """Returns the number of decisions that the net made."""
    net, status = play.searcher.net, play.status
    call_pick(net.hooks.begin, play.table, play.set_up, 0, derive(key, 0))
    take(net, play.table, status, STAY)
    _deal_aims(play, derive(key, 20))
    sparring, turns = _sparring_seats(play, key), 0
    while status.option_count > 0:
        if sparring & (1 << status.seat):
            pick = _partner_pick(play, key)
        else:
            pick = _own_pick(play, ref(play.turns[turns % MAX_REMEMBERED]))
            turns += 1
        take(net, play.table, status, pick)
    return turns


@exported
def play_games(play: SelfPlay) -> None:
    """Play until enough decisions are made, and add up their gradients."""
    play.games = play.decisions = 0
    while play.decisions < play.wanted and play.games < play.wanted:
        turns = _play_game(play, derive(play.key, play.games))
        _learn_game(play, turns)
        play.games += 1
        play.decisions += turns
