import random

import pytest

import simkit
from simkit.runs.scenario import load_scenario
from tests.runs.support import play


def robot_of(keys):
    return load_scenario(keys).game.resolved()["settings"]["robot"]


def test_one_player_means_the_robot_on_medium_without_the_later_start_worlds():
    game = load_scenario({"players": 1, "set": "gathering_storm"}).game
    assert game.describe().endswith("solitaire on medium")
    assert min(card["start_world"] or 0 for card in game.listing("cards")) == 0
    assert game.resolved() == load_scenario({"set": "gathering_storm", "robot": {}}).game.resolved()


def test_which_value_wins():
    keys = {
        "mat": {"cards": 7},
        "credit": 3,
        "worlds": {"new sparta": {"credit": 4, "counters": 0}},
    }
    worlds = robot_of({"robot": keys | {"difficulty": "Hard"}})["worlds"]
    found = {name: [worlds[name][k] for k in ("cards", "credit", "counters")] for name in worlds}
    assert found["Old Earth"] == [7, 3, 3]
    assert found["Ancient Race"] == [3, 3, 3]
    assert found["New Sparta"] == [7, 4, 0]


def test_an_owner_corrects_assumed_values_in_one_file(tmp_path):
    faces = '["robot", "robot", "match", "trade", "produce", "Produce"]'
    (tmp_path / "mine.toml").write_text(
        f'dice.a = {faces}\nworlds."Epsilon Eridani".face = "settle"'
    )
    (tmp_path / "game.toml").write_text('robot_file = "mine.toml"\n[robot]\ndifficulty = "easy"')
    robot = robot_of(tmp_path / "game.toml")
    assert (robot["dice"]["a"][5], robot["worlds"]["Epsilon Eridani"]["face"]) == (
        "produce",
        "settle",
    )
    assert set(robot_of({"players": 1})["assumed"]) - set(robot["assumed"]) == {
        "dice.a",
        "worlds.Epsilon Eridani.face",
    }
    run = play(tmp_path / "run", tmp_path / "game.toml")
    text = " ".join(simkit.balance(run).summary)
    assert "second die" in text and "first die" not in text and "Epsilon Eridani and" not in text
    assert "The robot rolls" in run.replay(0)


def test_a_designers_start_world_can_have_a_tile():
    cards = {"Home": {"type": "world", "start_world": 40}}
    robot = {"start_world": "Home", "worlds": {"Home": {"face": "develop", "economy": 2}}}
    found = simkit.rftg.new_game(cards=cards, robot=robot).players[1].robot
    assert (found.start_world, found.face, found.economy) == ("Home", "develop", 2)


def test_the_player_cannot_see_the_stack_or_the_next_roll():
    state = simkit.rftg.new_game(players=1, seed=3)
    while state.round < 2:
        state.apply(state.decision().options[0])
    samples = [state.observation().sample(random.Random(seed)) for seed in range(12)]
    assert len({sample.hands[1] for sample in samples}) == 12
    rolls = set()
    for sample in samples:
        for action in ("action:explore_+5", "action:explore_+1+1"):
            sample.apply(action)
        rolls.add(sample.players[1].robot.dice)
    assert len(rolls) > 4


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"players": 2, "robot": {}}, "players: the robot plays against 1, not 2"),
        (
            {"players": 1, "set": "gathering_storm", "goals": True},
            "goals: not part of the solitaire",
        ),
        ({"players": 1, "advanced": False}, "always has two actions"),
        ({"players": 1, "sets": ["base", "rebel_vs_imperium"]}, "has no solitaire game"),
        ({"robot": {"difficulty": "hrad"}}, "robot.difficulty: unknown difficulty 'hrad'"),
        (
            {"robot": {"start_world": "Doomed World"}},
            "robot.start_world: unknown robot start world",
        ),
        ({"robot": {"dice": {"a": ["match"] * 5}}}, "robot.dice.a: List should have at least 6"),
        ({"robot": {"dice": {"b": ["setle"] * 6}}}, r"robot.dice.b\[0\]: unknown face 'setle'"),
        ({"robot": {"credit": -1}}, "robot.credit: should be greater than or equal to 0"),
        ({"robot": {"worlds": {"Old Erth": {"credit": 1}}}}, "the nearest is 'Old Earth'"),
        ({"robot": {"mat": {"settles": ["wrld", "world"]}}}, r"robot.mat.settles\[0\]"),
        ({"robot": {"econmy": 1}}, "the nearest is 'economy'"),
        ({"robot_file": "nowhere.toml"}, "nowhere.toml"),
    ],
)
def test_a_bad_robot_is_refused(keys, message):
    with pytest.raises(simkit.InputError, match=message):
        load_scenario(keys)
