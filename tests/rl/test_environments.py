"""`simkit.env` and `simkit.vector_env`."""

import copy
import json
import pickle
import sys

import numpy as np
import pytest
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics
from pettingzoo.test import api_test, seed_test

import simkit
from tests.rl.support import SCENARIOS, Agent, CallingAgent, act, results
from tests.runs.support import play, python

BOTH = ["base", "frontiers"]
CALLING = {"decides": ["action"], "delegate": "heuristic"}


def actions_for(arrays, info):
    return np.array(list(map(act, arrays, info["action_mask"])))


def vector_results(env, games, seed=5):
    """`results` for the first games of a seed."""
    (arrays, info), found = env.reset(seed=seed), {}
    own = env.encoding.labels.index("score:own")
    while not set(range(games)) <= set(found):
        arrays, rewards, terminated, truncated, info = env.step(actions_for(arrays, info))
        assert not rewards[~terminated].any() and not truncated.any()
        for n in np.flatnonzero(terminated):
            last, names = info.get("final_obs", arrays)[n], info.get("final_info", info)
            found[names["game_id"][n]] = (names["seat"][n], last[own], round(rewards[n], 4))
    return {game_id: found[game_id] for game_id in range(games)}


def turn_results(env):
    """By agent: its score and its reward, in the game that has begun."""
    found = {}
    for agent in env.agent_iter():
        view, reward, terminated, truncated, info = env.last()
        if terminated or truncated:
            found[agent] = (info["score"], round(reward, 4))
        env.step(None if agent in found else act(view["observation"], view["action_mask"]))
    return found


@pytest.mark.parametrize("name", SCENARIOS)
@pytest.mark.filterwarnings("ignore:Observation space for each agent probably should be")
@pytest.mark.filterwarnings("error")
def test_pettingzoos_own_tests_pass(name):
    api_test(simkit.env(SCENARIOS[name]), num_cycles=400)
    seed_test(lambda: simkit.env(SCENARIOS[name]), num_cycles=30)


@pytest.mark.parametrize("name", ["base", "robot", "frontiers"])
def test_agents_in_turn_play_the_games_of_a_run(name, tmp_path):
    rows = play(tmp_path, SCENARIOS[name], bots=Agent, games=2, seed=5).players.collect()
    env = simkit.env(SCENARIOS[name])
    for game_id, seed in enumerate([5, None]):
        env.reset(seed=seed)
        seats = rows.filter(game_id=game_id, bot="Agent").select("seat", "score", "win").rows()
        assert turn_results(env) == {f"player_{n}": (vp, round(win, 4)) for n, vp, win in seats}


@pytest.mark.parametrize("name", BOTH)
def test_an_agent_in_turn_can_have_opponents_and_a_delegate(name, tmp_path):
    bots = ["random", CallingAgent, Agent]
    run = play(tmp_path, SCENARIOS[name], bots=bots, games=1, seed=5)
    env = simkit.env(SCENARIOS[name], {0: "random", 2: Agent}, **CALLING)
    env.reset(seed=5)
    assert turn_results(env) == {"player_1": results(run, "CallingAgent")[0][1:]}


@pytest.mark.parametrize("mode", ["NextStep", AutoresetMode.SAME_STEP])
@pytest.mark.parametrize("name", ["arc", "edited", "robot", "frontiers"])
def test_a_vector_environment_plays_the_games_of_a_run(name, mode, tmp_path):
    rivals = ["heuristic", "random"][: SCENARIOS[name]["players"] - 1]
    run = play(tmp_path, SCENARIOS[name], bots=[Agent, *rivals], games=9, seed=5)
    env = simkit.vector_env(SCENARIOS[name], 4, rivals or "heuristic", autoreset_mode=mode)
    assert vector_results(env, 9) == results(run, "Agent") == vector_results(env, 9)


@pytest.mark.parametrize("name", BOTH)
def test_a_vector_agent_can_have_a_delegate_and_an_opponent_in_python(name, tmp_path):
    run = play(tmp_path, SCENARIOS[name], bots=[CallingAgent, Agent, "random"], games=6, seed=5)
    env = simkit.vector_env(SCENARIOS[name], 2, [Agent, "random"], **CALLING)
    expected = results(run, "CallingAgent")
    assert vector_results(env, 6) == expected
    assert any(win for _, _, win in expected.values())


def test_a_fixed_seat_plays_each_deal_once():
    found = vector_results(simkit.vector_env(SCENARIOS["base"], 2, "random", seat=2), 3)
    env = simkit.env(SCENARIOS["base"], {0: "random", 1: "random"})
    for deal, seed in enumerate([5, None, None]):
        env.reset(seed=seed)
        assert found[deal] == (2, *turn_results(env)["player_2"])


def test_games_begin_at_a_scenarios_position(tmp_path):
    players = [{"tableau": ["Old Earth"], "chips": 7}, {"tableau": ["New Sparta"]}]
    (tmp_path / "start.json").write_text(json.dumps({"round": 6, "players": players}))
    env = simkit.vector_env({"players": 2, "position": str(tmp_path / "start.json")}, 2)
    arrays, _ = env.reset(seed=1)
    assert arrays[:, env.encoding.blocks["chips"]].tolist() == [[7, 0], [0, 7]]


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_gymnasiums_wrappers_work_and_the_round_limit_truncates(mode):
    inner = simkit.vector_env({"players": 2, "round_limit": 2}, 3, autoreset_mode=mode)
    assert isinstance(inner, VectorEnv) and inner.metadata["autoreset_mode"].value == mode
    env, ended = DictInfoToList(RecordEpisodeStatistics(inner)), 0
    arrays, infos = env.reset(seed=1)
    for _ in range(30):
        kept, before = arrays, arrays.copy()
        masks = tuple(info["action_mask"].astype(np.int8) for info in infos)
        assert all(mask.any() for mask in masks) and arrays in env.observation_space
        arrays, rewards, terminated, truncated, infos = env.step(env.action_space.sample(masks))
        assert (kept == before).all() and not rewards.any() and not terminated.any()
        assert ["episode" in info for info in infos] == truncated.tolist()
        ended += truncated.sum()
    assert ended >= 3


def test_with_no_seed_a_reset_goes_on_to_new_games():
    one, other = (simkit.vector_env("base", 4) for _ in range(2))
    assert (one.reset()[0] != other.reset()[0]).any()
    assert (one.reset(seed=one.np_random_seed)[0] == other.reset(seed=one.np_random_seed)[0]).all()
    assert one.reset()[1]["game_id"].tolist() == [4, 5, 6, 7]


@pytest.mark.parametrize("bad", [0, -1, 10**6, 2.0, None, "pass"])
def test_an_illegal_action_in_turn_is_named_and_changes_nothing(bad):
    env, untouched = simkit.env("frontiers"), simkit.env("frontiers")
    env.reset(seed=1)
    untouched.reset(seed=1)
    with pytest.raises(simkit.InputError, match=r"is not legal for seat 0.*allows \d+ \(home:"):
        env.step(bad)
    assert turn_results(env) == turn_results(untouched)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda a: [*a[:2], 0], r"actions\[2\]: action 0 \(pass\) is not legal .* \(discard:"),
        (lambda a: [a[0], -1, a[2]], r"actions\[1\]: action -1 is not legal"),
        (lambda a: a + 2**32, r"actions\[0\]: action \d+ is not legal"),
        (lambda a: a[:2], r"should be 3 integers.* shape \(2,\)"),
        (lambda a: a * 1.0, "should be 3 integers.* float64"),
        (lambda a: [[1], [1, 2], 3], "should be 3 integers"),
    ],
)
def test_an_illegal_action_in_one_game_moves_none(spoil, message):
    env, untouched = simkit.vector_env("base", 3), simkit.vector_env("base", 3)
    untouched.reset(seed=1)
    actions = actions_for(*env.reset(seed=1))
    with pytest.raises(simkit.InputError, match=message):
        env.step(spoil(actions))
    assert (env.step(actions)[0] == untouched.step(actions)[0]).all()


def test_writing_on_a_mask_makes_no_action_legal():
    env = simkit.vector_env("base", 1)
    env.reset(seed=1)[1]["action_mask"][:] = True
    with pytest.raises(simkit.InputError, match="not legal"):
        env.step([0])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: simkit.vector_env("base", 0), "envs: should be a whole number from 1 to 16,384"),
        (lambda: simkit.vector_env("base", 1, "heurstic"), "opponents: unknown bot"),
        (lambda: simkit.vector_env("base", 1, ["random"] * 4), "4 bots cannot sit in 3 seats"),
        (lambda: simkit.vector_env("base", 1, seat=4), "seat: should be a whole number"),
        (lambda: simkit.vector_env("base", 1, decides=["actions"]), "nearest is 'action'"),
        (lambda: simkit.vector_env("base", 1, autoreset_mode="Disabled"), "autoreset_mode: "),
        (lambda: simkit.vector_env("base", 1).step([0]), r"call reset\(\) first"),
        (lambda: simkit.vector_env("base", 1).reset(seed=[1]), "seed: should be a whole number"),
        (lambda: simkit.vector_env("base", 1).reset(options={"reset_mask": 1}), "reset_mask: "),
        (
            lambda: simkit.vector_env(
                {"round_limit": 1}, 1, "random", decides="takeover", delegate="random"
            ).reset(),
            "no decision in 1,000 games",
        ),
        (lambda: simkit.env({"seats": {0: {"actions": {1: "settle"}}}}), "cannot force"),
        (lambda: simkit.env("base", "heuristic"), "opponents: should give seats their bots"),
        (lambda: simkit.env("solitaire", {0: "random"}), "no seat for an agent"),
        (lambda: simkit.env("base", delegate="human"), "delegate: should name a compiled bot"),
        (lambda: simkit.env("base", render_mode="rgb_array"), "unknown render_mode"),
        (lambda: simkit.env("base").step(0), r"call reset\(\) first"),
    ],
)
def test_bad_input_gets_one_message(call, message):
    with pytest.raises(simkit.InputError, match=message):
        call()


def test_a_copy_goes_its_own_way_and_outlives_the_original():
    env = simkit.env("base", {1: "heuristic", 2: "expert:depth=0"})
    env.reset(seed=1)
    other, expected = copy.deepcopy(env), turn_results(env)
    del env
    assert turn_results(other) == expected != {}


def test_what_cannot_be_copied_says_so():
    for call, env in [(pickle.dumps, simkit.env()), (copy.deepcopy, simkit.vector_env(envs=1))]:
        with pytest.raises(TypeError, match="make another"):
            call(env)


def test_an_encoding_can_travel_with_a_bot():
    encoding = simkit.env("frontiers").encoding
    sent = pickle.loads(pickle.dumps(encoding))
    assert (sent.labels, sent.actions) == (encoding.labels, encoding.actions)


def test_a_rendering_shows_one_hand_only():
    env = simkit.env("base", render_mode="ansi")
    env.reset(seed=1)
    assert env.render().count("hand: ") == 1
    assert env.observation().hand[0] in env.render()


@pytest.mark.parametrize("function", ["env", "vector_env"])
@pytest.mark.parametrize("missing", [["gymnasium"], ["gymnasium", "pettingzoo"]])
def test_without_the_extra_it_says_what_to_install(function, missing, monkeypatch):
    for library in missing:
        monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(simkit.SimkitError, match=r'pip install "rftg-simkit\[rl\]"'):
        getattr(simkit, function)("base")


@pytest.mark.mostly_python
def test_the_uncompiled_engine_gives_the_same_steps(tmp_path, monkeypatch):
    code = """
    import hashlib, simkit
    for game in ("rftg", "frontiers"):
        scenario = {"game": game, "players": 2, "round_limit": 2}
        env = simkit.vector_env(scenario, 2, "random", decides=["action"], delegate="random")
        arrays, info = env.reset(seed=3)
        for _ in range(6):
            arrays, *_, info = env.step(info["action_mask"].argmax(axis=1))
            print(hashlib.sha256(arrays.tobytes() + info["action_mask"].tobytes()).hexdigest())
    """
    fast = python(code, tmp_path)
    monkeypatch.setenv("SIMKIT_ENGINE", "python")
    assert python(code, tmp_path) == fast
    assert len(set(fast.split())) == 12
