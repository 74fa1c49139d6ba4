"""`simkit.evaluate`."""

import random
from pathlib import Path

import pytest

import simkit
from simkit.runs.bots.seating import seat_bots
from simkit.runs.scenario import load_scenario
from tests.paths import ROOT


@pytest.mark.parametrize("scenario", ["brink_of_war", "solitaire", "frontiers"])
def test_the_policy_is_the_experts_and_reads_nothing_hidden(scenario):
    game, rng = load_scenario(scenario).game, random.Random(1)
    state, expert = game.new_state(), seat_bots("expert:depth=0", game, Path()).entrants[0].make()
    while decision := state.decision():
        if rng.random() < 0.2:
            view = state.observation()
            found = simkit.evaluate(view)
            assert tuple(found.policy) == decision.options
            assert sum(found.policy.values()) == pytest.approx(1)
            assert found.policy[expert.choose(view, decision)] == max(found.policy.values())
            assert 0 <= found.win_chance <= 1
            assert simkit.evaluate(view.sample(rng)) == found
        state.apply(rng.choice(decision.options))


def test_the_chance_is_that_of_the_seat_to_move():
    players = [{"tableau": ["Old Earth"], "chips": 22}, {"tableau": ["New Sparta"]}]
    state = simkit.rftg.load_position({"round": 9, "players": players})
    ahead = simkit.evaluate(state)
    state.apply("action:produce")
    assert ahead.win_chance > 0.5 > simkit.evaluate(state).win_chance
    assert ahead.policy["action:produce"] == list(ahead.policy.values())[-1]
    assert repr(ahead).startswith(f"Winning chance {ahead.win_chance:.1%}")


def test_it_takes_other_weights():
    state = simkit.rftg.new_game()
    assert simkit.evaluate(state, ROOT / "data" / "expert_solitaire.npz") != simkit.evaluate(state)


def test_bad_input_gets_one_message(tmp_path):
    state = simkit.rftg.new_game(players=2, round_limit=1)
    with pytest.raises(simkit.InputError, match=r"observation: should be .* not .* ndarray"):
        simkit.evaluate(state.observation().array())
    with pytest.raises(simkit.InputError, match=r"none\.npz"):
        simkit.evaluate(state, tmp_path / "none.npz")
    while decision := state.decision():
        state.apply(decision.options[0])
    with pytest.raises(simkit.InputError, match="the game is over"):
        simkit.evaluate(state)
