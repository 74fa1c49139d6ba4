from collections import Counter

import pytest
from scipy.stats import chisquare

import simkit
from tests.rftg.table import options, play, position
from tests.runs.support import play as play_run


def with_dice(first, second, world="Ancient Race", player=None, sets="gathering_storm", **keys):
    robot = {"dice": {"a": [first] * 6, "b": [second] * 6}, **keys}
    return position(player or {}, {"tableau": [world]}, scenario={"set": sets, "robot": robot})


def chosen(actions, *faces, **keys):
    state = play(with_dice(*faces, **keys), *(f"action:{action}" for action in actions.split()))
    return " ".join(state.players[1].actions)


@pytest.mark.parametrize(
    ("player", "faces", "robot"),
    [
        # The rules' two examples.
        ("consume_2x produce", "develop match", "develop produce"),
        ("explore_+5 explore_+1+1", "produce match", "explore_+5 produce"),
        ("develop produce", "match match", "develop produce"),
        ("settle settle_2", "match match", "settle settle_2"),
        ("develop produce", "produce match", "develop produce"),
        ("develop develop_2", "trade match", "develop consume_trade"),
        ("develop develop_2", "match develop", "develop develop_2"),
        ("consume_trade consume_2x", "match explore", "explore_+5 consume_2x"),
        ("explore_+1+1 develop", "match settle", "develop settle"),
        ("develop produce", "settle settle", "settle settle_2"),
        ("develop produce", "robot explore", "explore_+5 consume_trade"),
    ],
)
def test_dice_are_placed(player, faces, robot):
    assert chosen(player, *faces.split()) == robot


@pytest.mark.parametrize(
    ("world", "robot"),
    [("New Sparta", "settle settle_2"), ("Earth's Lost Colony", "settle consume_2x")],
)
def test_a_robot_face_reads_as_its_counter(world, robot):
    assert chosen("develop produce", "robot", "settle", world=world) == robot


def test_search_has_no_space_to_match():
    assert chosen("search settle", "match", "match", sets="brink_of_war") == "settle"
    assert chosen("search settle", "match", "settle", sets="brink_of_war") == "settle"


def test_the_order_of_the_explore_spaces_can_be_set():
    keys = {"sets": "brink_of_war", "first_explore": "explore_+1+1"}
    assert chosen("search explore_+1+1", "match", "explore", **keys) == "explore_+5"
    assert chosen("search explore_+5", "match", "explore", **keys) == "explore_+5 explore_+1+1"


def test_a_player_who_chooses_last_sees_the_dice_before_a_match_is_placed():
    state = with_dice(
        "match", "develop", player={"tableau": ["Psi-Crystal World"]}, sets="brink_of_war"
    )
    play(state, "action:settle")
    robot = state.observation().players[1]
    assert (robot.robot.dice, robot.actions) == (("match", "develop"), ("develop",))
    assert play(state, "action:produce").players[1].actions == ("develop", "produce")


def test_the_dice_are_not_rolled_until_the_player_has_chosen():
    state = play(with_dice("match", "develop"), "action:settle")
    assert "action:produce" in options(state)
    assert state.observation().players[1].robot.dice == ()


def test_each_face_comes_up_as_often_as_it_is_printed(tmp_path):
    run = play_run(tmp_path, "solitaire", games=400, log="rounds")
    rolls = run.sql("SELECT dice[1] AS a, dice[2] AS b FROM rounds WHERE seat = 1").rows()
    first = Counter(["robot", "robot", "match", "trade", "produce", "x2"])
    second = Counter(["match", "explore", "develop", "settle", "settle", "match"])
    pairs = [(a, b) for a in first for b in second]
    expected = [first[a] * second[b] * len(rolls) / 36 for a, b in pairs]
    assert chisquare([Counter(rolls)[pair] for pair in pairs], expected).pvalue > 0.01
    assert "The robot rolls {} and {}".format(*rolls[0]) in simkit.open(tmp_path).replay(0)
