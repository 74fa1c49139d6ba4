"""The race between options, given made-up logits and rollouts."""

import pytest

from simkit_bots.expert.kernel.hooks import DecisionClass
from simkit_bots.expert.kernel.network import LOGIT_VALUE, Activations, Forecast
from simkit_bots.expert.kernel.race import (
    MAX_CANDIDATES,
    Candidate,
    Effort,
    Race,
    add_rollout,
    begin_race,
    eliminate,
    enter,
)

CLASSES = [DecisionClass.DETAIL, DecisionClass.PLACING, DecisionClass.PLAN]


def race_of(values, kind=DecisionClass.PLAN, win=0.5, actions=1, **effort):
    """The policy thinks that the options are worth `values`, halfway through a game."""
    race, activations = Race(), Activations()
    activations.decision_class, activations.actions = kind, actions
    activations.forecasts[Forecast.WIN], activations.forecasts[Forecast.ROUNDS] = win, 0.5
    begin_race(race, activations, Effort(**effort))
    for option, value in enumerate(values):
        enter(race, Candidate(option=option, logit=value / LOGIT_VALUE))
    eliminate(race)
    return race


def take_sample(race, values):
    race.samples += 1
    for place, candidate in enumerate(race.candidates[: race.size]):
        if candidate.running:
            add_rollout(race, place, values[candidate.option])
    eliminate(race)


def run(race, *samples):
    """The winner. Each sample has a value for each option, and they repeat."""
    while race.running > 1:
        take_sample(race, samples[race.samples % len(samples)])
    return race.candidates[race.leader].option


def test_the_highest_logits_enter_in_order_and_the_earlier_of_two_equals_first():
    race = race_of([0.3, 0.1, 0.8, 0.5, 0.2, 0.5, 0.9, 0.0, 0.4])
    assert race.size == MAX_CANDIDATES
    assert [candidate.option for candidate in race.candidates] == [6, 2, 3, 5, 8, 0]


@pytest.mark.parametrize("kind", CLASSES)
def test_a_plain_decision_gets_no_rollout_and_a_close_one_does(kind):
    assert race_of([0.2, 0.6], kind).running == 1
    assert race_of([0.6, 0.61], kind).running == 2


@pytest.mark.parametrize("kind", CLASSES)
def test_a_decided_game_gets_no_rollout(kind):
    assert race_of([0.6, 0.61], kind, win=0.999).running == 1


@pytest.mark.parametrize("kind", CLASSES)
def test_rollouts_overrule_the_policy(kind):
    assert run(race_of([0.51, 0.5], kind), [0.4, 0.6]) == 1


def test_luck_that_the_options_share_does_not_count():
    calm, wild = race_of([0.51, 0.5]), race_of([0.51, 0.5])
    assert run(calm, [0.5, 0.5625]) == run(wild, [0.125, 0.1875], [0.875, 0.9375]) == 1
    assert calm.samples == wild.samples


def test_noisy_rollouts_and_more_effort_take_more_samples():
    calm, noisy = race_of([0.51, 0.5]), race_of([0.51, 0.5])
    keen = race_of([0.51, 0.5], more_z=0.4, less_negligible=0.5)
    run(calm, [0.5, 0.48])
    run(keen, [0.5, 0.48])
    run(noisy, [0.5, 0.28], [0.5, 0.68])
    assert calm.samples < min(noisy.samples, keen.samples)


def test_a_policy_that_errs_less_takes_more_to_overrule():
    usual, surer = race_of([0.51, 0.5]), race_of([0.51, 0.5], less_deviation=0.5, more_z=1)
    take_sample(usual, [0.5, 0.6])
    take_sample(surer, [0.5, 0.6])
    assert (usual.leader, surer.leader) == (1, 0)


@pytest.mark.parametrize(("actions", "running"), [(1, 1), (2, 2)])
def test_the_effort_for_a_second_action_is_spent_only_where_there_is_one(actions, running):
    assert race_of([0.4, 0.6], actions=actions).running == 1
    assert race_of([0.4, 0.6], actions=actions, second_action_z=3).running == running
