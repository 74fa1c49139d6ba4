"""A loaded position has had none of the checks that earlier phases would have made."""

import json
from pathlib import Path

import pytest

import simkit
from simkit.core.errors import InputError
from simkit.rftg import load_position
from tests.rftg.kernel.arc1.helpers import OORT, arc, offered, play_until, seat, spare
from tests.rftg.table import play

SAMPLE = Path(__file__).with_name("goal_already_met.json")
"""Seat 0 has twelve worlds, worth 13 VP, which meet both goals. Only seat 1 can place a card."""
WIDE = json.loads(SAMPLE.read_text())["players"][0]["tableau"]
GOALS = ["Expansion Leader", "Production Leader"]
PRODUCERS = ["Gem World", "Comet Zone", "Hive World", "Alien Robotic Factory"]
EVERY_GOAL = {
    # Budget Surplus alone is met by a deed, and not by how an empire stands.
    "Galactic Standard of Living": {"tableau": ["Old Earth"], "chips": 5},
    "Galactic Status": {"tableau": ["Trade League"]},
    "Innovation Leader": {"tableau": ["Expedition Force", "Public Works", "Spice World"]},
    "System Diversity": {"tableau": PRODUCERS},
    "Overlord Discoveries": {"tableau": ["Alien Burial Site", "Alien Cornucopia", OORT]},
    "Expansion Leader": {"tableau": WIDE[:8]},
    "Galactic Riches": {"tableau": PRODUCERS, "goods": PRODUCERS},
    "Uplift Knowledge": {"tableau": ["Uplift Code", "Avian Uplift Race", "Uplift Gene Breeders"]},
    "Military Influence": {"tableau": ["Imperium Troops", "Imperium Seat", "Imperium Capital"]},
    "Galactic Standing": {"tableau": ["Old Earth"], "chips": 3, "prestige": 2},
    "Peace/War Leader": {"tableau": ["Empath World", "Gem World"]},
    "Production Leader": {"tableau": PRODUCERS},
    "Greatest Infrastructure": {"tableau": [*spare(3), "Colony Ship"]},
    "Greatest Military": {"tableau": ["New Sparta", "Drop Ships", "Outlaw World"]},
    "Largest Industry": {"tableau": ["Gem World", "Asteroid Belt", "Comet Zone"]},
    "Propaganda Edge": {"tableau": ["Rebel Outpost", "Rebel Miners", "Rebel Colony"]},
    "Prosperity Lead": {"tableau": ["Gambling World", "Old Earth", "Galactic Salon"]},
    "Research Leader": {"tableau": ["Rebel Pact", "Doomed World", "Pan-Galactic Hologrid"]},
    "Galactic Prestige": {"tableau": ["Old Earth"], "prestige": 3},
}


def goals_already_met(*holders):
    """The sample, with the "most" tile in front of these seats."""
    data = json.loads(SAMPLE.read_text())
    for holder in holders:
        data["players"][holder]["goals"] = ["Production Leader"]
    return data


def goals_held(state):
    return [sorted(player.goals) for player in state.players]


@pytest.mark.parametrize("pick", ["pass", "place:Refugee World"])
def test_goals_are_checked_whether_or_not_a_card_was_placed(pick):
    state = play(load_position(SAMPLE), pick)
    assert state.phase == "over"
    assert state.scores[0] == 13 + 3 + 5


@pytest.mark.parametrize(
    ("phase", "actions"),
    [
        ("select", []),
        ("explore", ["explore_+5"]),
        ("develop", ["develop"]),
        ("consume", ["consume_2x"]),
        ("produce", ["produce"]),
        ("round_end", []),
    ],
)
def test_goals_already_met_are_claimed_in_any_phase(phase, actions):
    players = [{"tableau": WIDE, "actions": actions}, seat(None, "Old Earth")]
    state = arc(*players, scenario={"goals": GOALS}, phase=phase, round=9)
    if phase != "select":
        play_until(state, lambda state: state.decision() is None)
    assert goals_held(state) == [GOALS, []]


def test_a_most_goal_leaves_a_holder_who_does_not_meet_it():
    state = play(load_position(goals_already_met(1)), "pass")
    assert goals_held(state) == [GOALS, []]


def test_a_most_goal_has_one_tile():
    with pytest.raises(InputError, match=r"players\[1\]: goals: only one seat can hold"):
        load_position(goals_already_met(0, 1))


@pytest.mark.parametrize("goal", EVERY_GOAL)
def test_each_goal_is_claimed_at_the_end_of_a_phase_in_which_nothing_happens(goal):
    keys = EVERY_GOAL[goal]
    players = seat("develop") | keys, seat(None, "Rebel Base")
    state = arc(*players, scenario={"goals": [goal], "takeovers": True}, round=5)
    assert (state.decision(), goals_held(state)) == (None, [[goal], []])


def test_a_position_saved_before_its_first_check_still_gets_it():
    saved = load_position(SAMPLE).to_json()
    assert goals_held(play(load_position(saved), "pass")) == [GOALS, []]


@pytest.mark.parametrize("holders", [(), (0,)])
def test_a_run_from_a_position_logs_its_goals_as_claimed(tmp_path, holders):
    path = tmp_path / "position.json"
    path.write_text(json.dumps(goals_already_met(*holders)))
    scenario = {"set": "gathering_storm", "goals": GOALS, "players": 2, "position": str(path)}
    run = simkit.run(scenario, games=20, jobs=1, bots="random", out=tmp_path / "run", quiet=True)
    assert run.sql("SELECT DISTINCT score FROM players WHERE seat = 0").rows() == [(21,)]
    assert run.sql("SELECT DISTINCT first_round FROM goals WHERE seat = 0").rows() == [(9,)]


def test_a_tied_prestige_leader_draws_no_card():
    tied = seat(None, "Old Earth", prestige=2, prestige_on_tile=True)
    state = arc(tied, seat(None, "New Sparta", prestige=2), round=3)
    assert [(player.chips, player.hand_size) for player in state.players] == [(1, 0), (1, 0)]


def test_a_prestige_action_has_spent_the_card():
    spender = seat("develop", "Old Earth", prestige=1, prestige_action="develop")
    state = arc(spender, seat(None, "New Sparta"), pause=False)
    assert (state.round, state.decision().seat) == (2, 0)
    assert not offered(state, "prestige_action")
    assert "search" not in offered(state, "action")
