"""No built-in bot ends a game that it loses, pays for nothing, or stalls."""

import numpy as np
import polars as pl
import pytest

from simkit.core.kernel.batch import Level
from simkit.rftg import load_position, new_game
from simkit_bots.expert.shape import random_weights
from simkit_bots.expert.weights import write_weights
from simkit_bots.rftg.kernel.blunders import blunders
from simkit_bots.rftg.kernel.economies import Economies
from tests.bots.support import ARC, pick, tables

BOTS = ["heuristic", "expert:depth=0", "expert", "expert:skill=0", "mcts:iterations=20"]
GOODS = [
    "Gem World",
    "Spice World",
    "Artist Colony",
    "Comet Zone",
    "Mining World",
    "Secluded World",
]
ELEVEN = ["Old Earth", *GOODS, "Tourist World", "Consumer Markets", "Investment Credits"]
ELEVEN += ["Galactic Trendsetters"]
"""They print 19 VP."""
ARMY = [
    "New Sparta",
    "Space Marines",
    "Rebel Base",
    "Rebel Homeworld",
    "Drop Ships",
    "Rebel Outpost",
]
"""They print 22."""


def barred(position):
    state = load_position(position) if isinstance(position, dict) else position
    bits = blunders(state._table, Economies())
    return [str(each) for place, each in enumerate(state.decision().options) if bits >> place & 1]


def twelfth_card(rivals_chips, actions=("settle",)):
    """Pilgrimage World is worth 2, which makes 21."""
    own = {"tableau": ELEVEN, "goods": GOODS, "hand": ["Pilgrimage World", "Export Duties"]}
    rival = {"tableau": ARMY, "hand": 0, "chips": rivals_chips, "actions": list(actions)}
    return {"round": 9, "phase": "settle", "players": [own | {"actions": ["settle"]}, rival]}


def last_chips(rivals_chips):
    """4 VP printed and 10 chips. Two goods give 2 chips, doubled to 4; Trade gives 1."""
    own = {"tableau": ["Old Earth", "Gem World", "Spice World"], "hand": 0, "chips": 10}
    rival = {"tableau": ["New Sparta", "Rebel Homeworld"], "hand": 0, "chips": rivals_chips}
    players = [own | {"goods": ["Gem World", "Spice World"]}, rival]
    return {"scenario": {"house": {"chip_pool": 13 + rivals_chips}}, "round": 8, "players": players}


def last_prestige(rivals_chips):
    """1 VP printed and 14 prestige. Alien Burial Site adds 1 VP and 1 prestige: 17."""
    hand = ["Alien Burial Site", "Export Duties", "Space Marines"]
    own = {"tableau": ["Epsilon Eridani"], "hand": hand, "prestige": 14}
    rival = {"tableau": ["New Sparta", "Rebel Homeworld"], "hand": 0, "chips": rivals_chips}
    players = [each | {"actions": ["settle"]} for each in (own, rival)]
    return {"scenario": {"set": "brink_of_war"}, "round": 9, "phase": "settle", "players": players}


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize(
    ("position", "losing"),
    [
        (twelfth_card(1), "place:Pilgrimage World"),
        (last_chips(11), "action:consume_2x"),
        (last_prestige(15), "place:Alien Burial Site"),
    ],
)
def test_no_bot_ends_a_game_that_it_loses(bot, position, losing):
    assert barred(position) == [losing]
    assert losing not in {pick(bot, load_position(position), key) for key in range(5)}


@pytest.mark.parametrize(
    "position",
    [
        twelfth_card(1, ["consume_trade"]),  # its goods will give it the lead first
        last_chips(10),  # 18 all, and the tie may be won
        last_prestige(8),  # 17 to 16
    ],
)
def test_an_ending_that_could_win_is_left_open(position):
    assert barred(position) == []


def test_a_goal_that_the_last_card_wins_counts():
    goal = {"Crowd": {"type": "first", "condition": "12+ cards"}}
    position = twelfth_card(1) | {"scenario": {"goals": ["Crowd"], "goal_tiles": goal}}
    assert barred(position | {"goals": ["Crowd"]}) == []


@pytest.mark.parametrize("bot", BOTS)
def test_no_bot_buys_military_with_nothing_to_conquer(bot):
    own = {"tableau": ["Old Earth", "Space Mercenaries"], "hand": ["Export Duties", "Drop Ships"]}
    players = [each | {"actions": ["settle"]} for each in (own, {"tableau": ["New Sparta"]})]
    state = load_position({"scenario": ARC, "phase": "settle", "round": 2, "players": players})
    while state.decision().kind != "settle_power":
        state.apply("pass")
    assert len(barred(state)) == len(state.decision().options) - 1 == 1
    assert pick(bot, state) == "pass"


PLAIN_STARTS = {"0": {"start_world": "New Sparta"}, "1": {"start_world": "Epsilon Eridani"}}


def at_actions(state):
    while state.decision().kind != "action":
        state.apply(state.decision().options[0])
    return state


def test_after_a_round_in_which_nothing_happens_an_action_must_do_something():
    state = at_actions(new_game(players=2, seats=PLAIN_STARTS))
    assert barred(state) == []
    state.apply("action:consume_trade")
    state.apply("action:consume_trade")
    idle = {"action:consume_trade", "action:consume_2x", "action:produce"}
    assert idle <= set(barred(state)) <= idle | {"action:develop", "action:settle"}
    state.apply("action:explore_+5")
    state.apply("action:explore_+5")
    assert barred(at_actions(state)) == []


def test_exploring_with_a_full_hand_round_after_round_is_stalling():
    state = at_actions(new_game(players=2, seats=PLAIN_STARTS))
    # Three rounds take each hand from 4 cards to the limit of 10.
    for _ in range(3):
        state.apply("action:explore_+1+1")
        state.apply("action:explore_+1+1")
        assert barred(at_actions(state)) == []
    state.apply("action:explore_+5")
    state.apply("action:explore_+5")
    assert {"action:explore_+5", "action:explore_+1+1"} <= set(barred(at_actions(state)))


@pytest.mark.parametrize(
    "rounds",
    [
        [("consume_trade", "produce")] * 4,
        [("consume_trade", "explore_+5"), ("produce", "explore_+5")] * 2,
    ],
    ids=["in each round", "in turn"],
)
def test_selling_and_producing_with_a_full_hand_is_stalling(rounds):
    seats = [
        {"tableau": [start, world], "goods": [world], "hand": 10}
        for start, world in [("New Sparta", "Pirate World"), ("Space Marines", "Runaway Robots")]
    ]
    state = load_position({"scenario": {"advanced": True}, "round": 4, "players": seats})
    for actions in [("consume_trade", "produce"), *rounds]:
        for action in (*actions, *actions):
            at_actions(state).apply(f"action:{action}")
    left = {str(option) for option in at_actions(state).decision().options} - set(barred(state))
    assert left and left <= {"action:develop", "action:settle"}


def test_even_a_net_that_knows_nothing_never_stands_still_for_two_rounds(tmp_path):
    write_weights(random_weights("rftg", 1), "rftg", tmp_path / "noise.npz")
    bot = f"expert:depth=0:weights={tmp_path / 'noise.npz'}"
    rounds = tables([bot], 60, {"players": 2, "round_limit": 30})["rounds"]
    for _, game in rounds.group_by("game_id"):
        rows = game.sort("round", "seat").select("score", "hand", "tableau", "goods").to_numpy()
        same = (np.diff(rows.reshape(-1, 8), axis=0) == 0).all(axis=1)
        # With full hands, a seat may have no action that does anything.
        full = (rows[:, 1].reshape(-1, 2) >= 10).any(axis=1)[1:]
        assert not ((same & ~full)[1:] & (same & ~full)[:-1]).any()


def test_the_heuristic_takes_doomed_world_when_it_has_a_dear_world_to_settle():
    def share_taken(hand):
        cheap = ["Export Duties", "Gem World", "Spice World", "Artist Colony", "Secluded World"]
        settings = {**ARC, "players": 6, "round_limit": 1, "seats": {"0": {"hand": [*cheap, hand]}}}
        seats = tables(["heuristic"], 500, settings, Level.GAMES)["players"].filter(seat=0)
        offered = seats.filter(pl.col("start_worlds_offered").list.contains("Doomed World"))
        return (offered["start_world"] == "Doomed World").mean()

    assert share_taken("Lost Species Ark World") > share_taken("Space Marines") + 0.15
