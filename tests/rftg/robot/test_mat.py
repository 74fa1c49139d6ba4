"""The printed mat: each worked example of the rules, and the cases around it."""

import pytest

from tests.rftg.robot.helpers import (
    DEVELOPMENTS,
    FILLER,
    MILITARY,
    SIX,
    WORLDS,
    after,
    robot_after,
    tracks,
)
from tests.rftg.table import position

EXPLORES = ["explore_+5", "explore_+1+1"]
CONSUMES = ["consume_trade", "consume_2x"]


@pytest.mark.parametrize(
    ("player", "robot", "credit", "cards"),
    [
        ([], EXPLORES[:1], 1, 1),
        ([], EXPLORES, 1, 3),
        (EXPLORES, [], 0, 1),
        (EXPLORES, EXPLORES[:1], 1, 1),
    ],
)
def test_explore(player, robot, credit, cards):
    assert tracks(robot_after("explore", player=player, robot=robot)) == (credit, 0, cards)


def test_the_example_of_a_develop_action():
    robot = robot_after("develop", robot=["develop"], credit=1, hand=[WORLDS[0], DEVELOPMENTS[0]])
    assert (robot.tableau[-1], tracks(robot)) == (DEVELOPMENTS[0], (1, 0, 1))


def test_the_example_of_a_counter_and_then_a_response():
    stack, twice = [*WORLDS[:2], "Space Marines", *WORLDS[2:]], ["develop", "develop"]
    robot = robot_after("develop", player=twice, robot=["develop"], credit=4, hand=stack)
    assert (robot.robot.counters, len(robot.tableau), tracks(robot)) == (1, 1, (2, 0, 5))
    robot = robot_after(
        "develop_2", player=twice, robot=["develop"], credit=2, counters=1, hand=stack
    )
    assert (robot.robot.counters, robot.tableau[-1], tracks(robot)) == (
        1,
        "Space Marines",
        (1, 0, 2),
    )


def test_a_counter_costs_three_on_response_and_there_are_only_so_many():
    robot = robot_after("develop", player=["develop"], credit=3, hand=DEVELOPMENTS)
    assert (robot.robot.counters, tracks(robot)) == (1, (0, 0, 3))
    robot = robot_after("develop", robot=["develop"], credit=4, counters=2, hand=DEVELOPMENTS)
    assert (robot.robot.counters, len(robot.tableau), robot.robot.credit) == (2, 2, 4)


@pytest.mark.parametrize(("credit", "placed"), [(1, SIX), (0, DEVELOPMENTS[0])])
def test_a_six_cost_card_takes_a_credit_or_is_passed_over(credit, placed):
    robot = robot_after("develop", robot=["develop"], credit=credit, hand=[SIX, DEVELOPMENTS[0]])
    assert (robot.tableau[1:], robot.robot.credit) == ((placed,), 0)


def test_a_develop_response_needs_credit_and_pays_only_for_a_card():
    assert tracks(robot_after("develop", player=["develop"], hand=DEVELOPMENTS)) == (0, 0, 3)
    assert tracks(robot_after("develop", player=["develop"], credit=1, hand=WORLDS)) == (1, 0, 0)
    assert tracks(robot_after("develop", player=["develop"], credit=2, hand=[SIX])) == (1, 0, 0)


def test_the_example_of_no_credit_to_settle():
    robot = robot_after("settle", player=["settle"], hand=WORLDS)
    assert (len(robot.tableau), tracks(robot)) == (1, (0, 0, 4))


def test_the_example_of_settling_twice():
    both = {"player": ["settle", "settle"], "robot": ["settle"], "credit": 2}
    robot = robot_after(
        "settle", hand=MILITARY[:2], draws=[FILLER[0], WORLDS[0], FILLER[1]], **both
    )
    assert (robot.tableau[-1], tracks(robot)) == (WORLDS[0], (2, 0, 1))
    robot = robot_after("settle_2", hand=FILLER[:1], draws=MILITARY[:2], **both)
    assert (len(robot.tableau), tracks(robot)) == (1, (2, 0, 0))
    robot = robot_after("settle_2", hand=FILLER[:1], draws=[MILITARY[0], WORLDS[0]], **both)
    assert (robot.tableau[-1], tracks(robot)) == (WORLDS[0], (1, 0, 0))


def test_its_worlds_hold_no_goods_and_have_no_powers():
    robot = robot_after("settle", robot=["settle"], hand=["Radioactive World"])
    assert (robot.tableau[-1], robot.goods) == ("Radioactive World", ())
    robot = robot_after("produce", robot=["produce"], tableau=["Ancient Race", "Gem World"])
    assert (robot.goods, robot.hand_size) == ((), 0)


@pytest.mark.parametrize(
    ("player", "robot", "before", "chips", "afterwards"),
    [
        # The rules' two examples.
        (CONSUMES[1:], CONSUMES[:1], (3, 1), 1, (4, 1)),
        (CONSUMES, [], (0, 3), 3, (0, 3)),
        ([], CONSUMES[1:], (0, 2), 4, (0, 3)),
        ([], CONSUMES, (1, 2), 4, (3, 3)),
        ([], CONSUMES[1:], (0, 5), 10, (0, 5)),
    ],
)
def test_consume(player, robot, before, chips, afterwards):
    state = after("consume", player=player, robot=robot, credit=before[0], economy=before[1])
    assert (state.players[1].chips, state.chip_pool) == (chips, 24 - chips)
    assert tracks(state.players[1])[:2] == afterwards


@pytest.mark.parametrize(
    ("player", "robot", "before", "afterwards"),
    [([], ["produce"], 0, 1), (["produce"], [], 1, 1), (["produce"], ["produce"], 2, 3)],
)
def test_the_examples_of_produce(player, robot, before, afterwards):
    found = robot_after("produce", player=player, robot=robot, economy=before)
    assert tracks(found) == (0, afterwards, 0)


def test_the_player_goes_first_and_has_no_bonus_from_the_robots_die():
    state = position(
        {"tableau": ["New Sparta"], "hand": ["Rebel Miners"]},
        {"tableau": ["Old Earth"], "actions": ["settle"], "hand": WORLDS},
        scenario={"robot": {}},
    )
    assert (state.decision().seat, len(state.players[1].tableau)) == (0, 1)
    state.apply("place:Rebel Miners")
    assert (state.hands[0], len(state.players[1].tableau)) == ((), 2)


@pytest.mark.parametrize(("level", "points"), [("easy", 6), ("medium", 6), ("hard", 9)])
def test_six_cost_cards_score_as_counters_do(level, points):
    tableau = ["Ancient Race", SIX, "Pan-Galactic Research", "Imperium Planet Buster", "Gem World"]
    keys = {"difficulty": level}
    robot = robot_after(
        "round_end",
        sets="brink_of_war",
        keys=keys,
        tableau=tableau,
        counters=1,
        chips=2,
        prestige=3,
    )
    assert robot.score == 1 + 3 * points + 9 + 1 + 2 + 3


@pytest.mark.parametrize(
    ("cards", "counters", "over"), [(9, 2, False), (10, 2, True), (12, 0, True)]
)
def test_counters_count_towards_the_end(cards, counters, over):
    tableau = ["Ancient Race", *WORLDS, *MILITARY, *DEVELOPMENTS][:cards]
    assert (after("round_end", tableau=tableau, counters=counters).phase == "over") == over


@pytest.mark.parametrize(("sets", "pool"), [("gathering_storm", 24), ("brink_of_war", 29)])
def test_the_chips_end_the_game(sets, pool):
    assert after("round_end", sets=sets, chips=pool - 1).phase != "over"
    assert after("round_end", sets=sets, chips=pool).phase == "over"


def test_fifteen_prestige_ends_the_game_and_it_has_no_hand_limit():
    state = after("round_end", sets="brink_of_war", prestige=15, hand=14)
    assert (state.phase, state.players[1].hand_size) == ("over", 14)


@pytest.mark.parametrize(("hand", "winners"), [(2, (1,)), (3, (0, 1)), (4, (0,))])
def test_a_tie_sets_credit_and_economy_against_hand_and_goods(hand, winners):
    player = {"tableau": ["New Sparta"], "hand": hand}
    robot = {"tableau": ["Epsilon Eridani"], "credit": 2, "economy": 1, "hand": 9}
    assert position(player, robot, scenario={"robot": {}}).winners == winners


def test_it_gains_the_prestige_on_a_card():
    robot = robot_after("settle", sets="brink_of_war", robot=["settle"], hand=["Alien Burial Site"])
    assert (robot.prestige, robot.score) == (1, 1 + 1 + 1)


@pytest.mark.parametrize(
    ("own", "players", "gained", "bonus"),
    [
        (2, 1, True, (1, 1, 1)),
        (2, 1, False, (1, 0, 0)),
        (2, 2, True, (1, 0, 0)),
        (1, 2, True, (0, 0, 0)),
    ],
)
def test_the_prestige_leaders_bonus(own, players, gained, bonus):
    seat = {"tableau": ["Ancient Race"], "prestige": own, "prestige_on_tile": gained}
    state = position({"prestige": players}, seat, scenario={"set": "brink_of_war", "robot": {}})
    robot = state.players[1]
    assert (robot.chips, robot.hand_size, robot.robot.credit) == bonus
