"""A scenario that forces a seat's actions, or deals it an exact hand."""

import json
import re

import pytest

import simkit
from simkit.runs.scenario import load_scenario
from tests.runs.support import assert_same_tables, column, play

ADVANCED = {"players": 2, "advanced": True}
BRINK = {"set": "brink_of_war", "players": 2}
FRONTIERS = {"game": "frontiers", "players": 2}
SHORT = {"round_limit": 3}


def forcing(keys, actions, seat=0, **more):
    return keys | {"seats": {seat: {"actions": actions, **more}}}


def calls(run, seat, number):
    """Each different set of a seat's actions in a round."""
    query = f"SELECT actions FROM rounds WHERE seat = {seat} AND round = {number}"
    return {tuple(actions) for actions in run.sql(query)["actions"].to_list()}


def picks(run, condition):
    query = f"SELECT game_id, step, chosen FROM decisions WHERE {condition} ORDER BY ALL"
    return run.sql(query).rows()


class Last(simkit.Bot):
    def choose(self, observation, decision):
        return decision.options[-1]


class Rolling(simkit.Bot):
    def choose(self, observation, decision):
        return self.rng.choice(decision.options)


@pytest.mark.parametrize(
    ("keys", "written", "logged"),
    [
        ({}, "Explore +5", ("explore_+5",)),
        ({"preset_hands": True}, "Consume: Trade", ("consume_trade",)),
        (ADVANCED, ["produce", "consume x2"], ("consume_2x", "produce")),
        (ADVANCED, "settle, settle", ("settle", "settle_2")),
        ({"players": 1}, ["develop_2", "action:develop"], ("develop", "develop_2")),
        (BRINK, "search", ("search",)),
    ],
)
def test_the_seat_makes_the_call_whoever_plays_it(tmp_path, keys, written, logged):
    bots = "heuristic" if keys.get("players") == 1 else ["random:bar=explore:error=0.5", Last]
    run = play(tmp_path, forcing(keys | SHORT, {2: written}), bots=bots, log="rounds")
    assert calls(run, 0, 2) == {logged}
    assert calls(run, 0, 1) != {logged}
    assert "Round 2" in simkit.open(tmp_path).replay(3)


def test_a_seats_two_disks_select_in_the_order_given(tmp_path):
    plan = forcing(FRONTIERS | SHORT, {1: ["retreat", "explore"]}, skip_forbidden=True)
    run = play(tmp_path, plan, games=40, log="decisions")
    made = run.sql(
        "SELECT list(chosen ORDER BY step) AS made FROM decisions"
        " WHERE round = 1 AND kind = 'action' GROUP BY game_id"
    )["made"].to_list()
    assert {game[0] for game in made} == {"action:retreat"}
    assert {(game[1] == "action:explore", game[2] == "action:explore") for game in made} == {
        (True, False),
        (False, True),
    }


def test_the_bot_chooses_the_second_action_itself(tmp_path):
    run = play(tmp_path, forcing(ADVANCED | SHORT, {1: "produce"}), games=40, log="rounds")
    assert len(calls(run, 0, 1)) > 3
    assert all("produce" in both for both in calls(run, 0, 1))


def test_the_prestige_card_is_kept_for_its_round(tmp_path):
    tableau = ["Alien Burial Site", "Universal Symbionts", "Pan-Galactic Mediator"]
    cards = {name: {"prestige": 1} for name in tableau}
    keys = BRINK | SHORT | {"cards": cards}
    plan = forcing(keys, {3: "Prestige Produce"}, tableau=tableau)
    run = play(tmp_path, plan, games=30, log="rounds")
    used = "SELECT DISTINCT round, prestige_action, search FROM rounds WHERE seat = 0 ORDER BY 1"
    assert run.sql(used).rows() == [(1, None, None), (2, None, None), (3, "produce", None)]


@pytest.mark.parametrize("keys", [{"players": 2}, FRONTIERS])
@pytest.mark.parametrize("bot", ["expert", Rolling])
def test_no_bot_learns_of_a_call_before_it_is_shown(tmp_path, keys, bot):
    options = {"bots": bot, "log": "decisions", "games": 6}
    free = play(tmp_path / "free", keys | SHORT, **options)
    plan = forcing(keys | SHORT, {2: "produce"}, skip_forbidden=True)
    forced = play(tmp_path / "forced", plan, **options)
    face_down = " OR (round = 2 AND kind = 'action' AND seat = 1)" * (keys is not FRONTIERS)
    assert picks(forced, f"round < 2{face_down}") == picks(free, f"round < 2{face_down}")
    assert picks(forced, "round = 2") != picks(free, "round = 2")


@pytest.mark.parametrize("keys", [{}, FRONTIERS])
def test_a_position_tells_no_plan(keys):
    state = load_scenario(forcing(keys, {1: "produce"}, random_start=True)).game.new_state()
    assert "seats" not in json.loads(state.to_json())["scenario"]


@pytest.mark.parametrize("keys", [{"players": 2}, FRONTIERS])
def test_a_run_resumes_on_workers_under_any_spelling(tmp_path, keys):
    whole = play(tmp_path / "whole", forcing(keys, {1: "produce"}), games=12)
    play(tmp_path / "parts", forcing(keys, {"round 1": ["Produce"]}), games=4)
    assert_same_tables(whole, play(tmp_path / "parts", forcing(keys, {1: "produce"}), games=12))
    with pytest.raises(simkit.InputError, match=r"seats\.0\.actions\.1 is .*produce"):
        play(tmp_path / "parts", forcing(keys, {1: "settle"}))


@pytest.mark.parametrize("keys", [{"start_world_choice": True}, FRONTIERS])
def test_a_random_start_takes_either_world(tmp_path, keys):
    plan = keys | {"round_limit": 1, "seats": {0: {"random_start": True}}}
    run = play(tmp_path, plan, games=20, bots=Last)
    places = (
        "SELECT DISTINCT seat, start_world = start_worlds_offered[2] FROM players WHERE seat < 2"
    )
    assert set(run.sql(places).rows()) == {(0, False), (0, True), (1, True)}


@pytest.mark.parametrize("size", [0, 3, 6])
@pytest.mark.parametrize(("keys", "world"), [({}, "Old Earth"), (FRONTIERS, "Doomed Colony")])
def test_an_exact_hand_is_the_hand_in_round_1(keys, world, size):
    cards = simkit.listing("cards", keys or "base")
    worlds = [c for c in cards if c["type"] == "world" and not c.get("home") and c["name"] != world]
    hand = [card["name"] for card in worlds[:size]]
    game = load_scenario(keys | {"seats": {0: {"start_world": world, "exact_hand": hand}}}).game
    for deal in range(5):
        state = type(game).from_resolved(game.resolved()).new_state(0, deal)
        while (decision := state.decision()).round == 0 or decision.seat != 0:
            state.apply(decision.options[0])
        state.check()
        assert sorted(state.observation().hand) == sorted(hand)
        assert list(state.players[0].tableau) == [world]


def test_a_fixed_home_colony_takes_its_mat_out_of_the_deal(tmp_path):
    seats = {1: {"start_world": "Doomed Colony"}, 3: {"start_world": "Garrison Prime"}}
    run = play(tmp_path, {"game": "frontiers", "players": 5, "seats": seats} | SHORT, games=60)
    mats = run.sql(
        "SELECT count(DISTINCT card_info.start_world) AS mats FROM players"
        " JOIN card_info ON card = players.start_world GROUP BY game_id"
    )
    assert set(mats["mats"]) == {5}
    assert set(column(run.players.filter(seat=1), "start_world")) == {"Doomed Colony"}


@pytest.mark.parametrize(
    ("plan", "message"),
    [
        (forcing({}, ["develop"]), "actions: should give each action under its round"),
        (
            forcing({}, {1: "devlop"}),
            "actions.1: unknown action 'devlop'; the nearest is 'develop'",
        ),
        (forcing({}, {0: "develop"}), "a round is a number from 1 to the round_limit, 100"),
        (forcing({}, {"first": "develop"}), "actions.first: a round is a number"),
        (forcing({}, {1: "settle", "01": "develop"}), "round 1 is given twice"),
        (forcing({}, {1: ["settle", "develop"]}), "chooses 1 action in a round, not 2"),
        (forcing({}, {1: "search"}), "'search' needs The Brink of War"),
        (forcing({}, {1: "settle_2"}), "second Settle, and needs two actions a round"),
        (forcing(ADVANCED, {1: "settle_2"}), "needs 'settle' in the same round"),
        (forcing(ADVANCED, {1: ["produce"] * 2}), "'produce' cannot be chosen twice"),
        (forcing(BRINK, {2: "search", 4: "prestige_settle"}), "once in a game, and round 2 has"),
        (forcing({"players": 1}, {1: "settle"}, seat=1), "the players' seats are 0 to 0"),
        (forcing({}, {}, hand=["Gem World"], exact_hand=[]), "either 'hand' or 'exact_hand'"),
        (forcing({}, {}, start_world="Old Earth", random_start=True), "or 'random_start'"),
        (forcing({"preset_hands": True}, {}, exact_hand=[]), "except to force actions"),
        (forcing(FRONTIERS, {1: "chart"}), "'chart' needs 'goals = true'"),
        (forcing(FRONTIERS | {"goals": True}, {1: "retreat"}), "takes the place of 'retreat'"),
        (forcing(FRONTIERS, {}, start_world="Comet Zone"), "is not a home colony"),
        (forcing(FRONTIERS, {}, exact_hand=["Old Earth"]), "is not a world from the bag"),
        (forcing(FRONTIERS, {}, exact_hand=["Comet Zone"] * 2), "is used twice"),
        (forcing(FRONTIERS, {}, exact_hand=["Comet Zone"] * 9), "leaves room for 8"),
        (
            FRONTIERS | {"seats": {seat: {"actions": {2: "settle"}} for seat in (0, 1)}},
            "seats.1.actions.2: only one seat can select 'settle' in a round, and seat 0 does",
        ),
        (
            FRONTIERS
            | {"seats": {0: {"start_world": "Old Earth"}, 1: {"start_world": "Doomed Colony"}}},
            "is on the mat that seat 0 has",
        ),
    ],
)
def test_what_can_never_be_played_is_refused_before_any_game(plan, message):
    with pytest.raises(simkit.InputError, match=re.escape(message)) as caught:
        load_scenario(plan)
    assert "\n" not in str(caught.value)


def test_a_plan_goes_on_from_a_position(tmp_path):
    seats = [{"tableau": ["Old Earth"], "hand": 4}, {"tableau": ["New Sparta"], "hand": 4}]
    (tmp_path / "at.json").write_text(json.dumps({"round": 3, "players": seats}))
    keys = {"players": 2, "position": str(tmp_path / "at.json")}
    run = play(tmp_path / "run", forcing(keys, {3: "produce"}), log="rounds")
    assert calls(run, 0, 3) == {("produce",)}
    with pytest.raises(simkit.InputError, match=r"actions\.2: .* first is in round 3"):
        load_scenario(forcing(keys, {2: "produce"}))


@pytest.mark.parametrize("bot", ["random", Rolling])
@pytest.mark.parametrize(
    ("keys", "action", "cause"),
    [(BRINK, "prestige_settle", "has no prestige"), (FRONTIERS, "settle", "already selected it")],
)
def test_a_call_that_turns_out_to_be_forbidden_stops_the_run(tmp_path, keys, action, cause, bot):
    message = rf"^seats\.1\.actions\.1: the rules forbid '{action}' in game \d+, .*{cause}.*skip_f"
    keys, options = keys | {"round_limit": 1}, {"games": 40, "bots": bot}
    with pytest.raises(simkit.InputError, match=message):
        play(tmp_path / "strict", forcing(keys, {1: action}, 1), **options)
    run = play(tmp_path / "lenient", forcing(keys, {1: action}, 1, skip_forbidden=True), **options)
    assert not run.partial


@pytest.mark.parametrize("players", [1, 2])
def test_a_comparison_says_what_a_plan_did_for_its_seat(tmp_path, players):
    keys = {"set": "gathering_storm", "players": players, "house": {"tableau_end": 5}}
    plan = forcing(keys, dict.fromkeys(range(1, 4), "consume_2x"))
    options = {"games": 40, "bots": "heuristic", "log": "games", "jobs": 1, "quiet": True}
    found = simkit.compare(keys, plan, out=tmp_path, **options)
    wins = "SELECT avg(win) FROM players WHERE seat = 0"
    a, b = (simkit.open(tmp_path / side).sql(wins).item() for side in "ab")
    assert a > b
    assert f"Seat 0 wins {a:.1%} in A and {b:.1%} in B (" in str(found)
