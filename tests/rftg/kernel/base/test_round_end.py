"""The hand limit, reshuffles, the end of the game, ties and timing."""

import json

import pytest

from simkit.rftg import new_game
from tests.rftg.kernel.base.helpers import MONEY, cards_offered, finish, gains
from tests.rftg.table import options, play, position

ELEVEN = [
    *MONEY[:5],
    "Asteroid Belt",
    "Radioactive World",
    "Destroyed World",
    "Pre-Sentient Race",
    "Alien Robot Sentry",
    "Deserted Alien Outpost",
]


@pytest.mark.parametrize(("held", "discarded"), [(10, 0), (11, 1), (14, 4)])
def test_players_discard_down_to_ten(held, discarded):
    state = position({"hand": held}, phase="round_end")
    assert cards_offered(state, "discard") == (set(state.hands[0]) if discarded else set())
    assert (len(finish(state).hands[0]), state.discard_size) == (10, discarded)


def test_the_limit_waits_for_the_end_of_the_round():
    seller = {"tableau": ["New Earth"], "goods": ["New Earth"], "hand": 10}
    gambler = {"tableau": ["Galactic Engineers", "Empath World", "Asteroid Belt"]}
    state = position(
        seller | {"actions": ["consume_trade"]}, gambler | {"actions": ["produce"]}, pause=False
    )
    assert (state.phase, state.players[0].hand_size) == ("produce", 10 + 3)


def piles(state):
    return state.supply_size, state.discard_size


@pytest.mark.parametrize(("discards", "after"), [(115, (1, 115)), (116, (116, 0)), (117, (116, 0))])
def test_the_discards_are_reshuffled_as_soon_as_the_supply_runs_out(discards, after):
    state = position({"tableau": ["Merchant Guild"], "actions": ["produce"]}, discards=discards)
    assert (len(state.hands[0]), piles(state)) == (2, after)


def test_with_no_cards_anywhere_nothing_is_drawn_or_produced():
    state = position(
        {"tableau": ["Merchant Guild", "Gem World"], "actions": ["produce"]}, {"hand": 117}
    )
    assert (state.hands[0], state.players[0].goods, piles(state)) == ((), (), (0, 0))


def test_a_sold_good_is_shuffled_in_when_it_is_the_only_card():
    seller = {"tableau": ["Gem World"], "goods": {"Gem World": "New Earth"}}
    state = position(seller | {"actions": ["consume_trade"]}, {"hand": 117})
    assert state.hands[0] == ("New Earth",)


def ending(state):
    """The reasons recorded, as bits: 1 for the tableau, 2 for the chips, 8 for the round limit."""
    return json.loads(state.to_json())["progress"].get("ending", 0)


@pytest.mark.parametrize(
    ("player", "keys", "reason"),
    [
        ({"tableau": ELEVEN, "chips": 23}, {}, 0),
        ({"tableau": [*ELEVEN, "Old Earth"]}, {}, 1),
        ({"chips": 24}, {}, 2),
        ({"tableau": [*ELEVEN, "Old Earth"], "chips": 30}, {}, 1 + 2),
        ({}, {"round": 4, "scenario": {"round_limit": 5}}, 0),
        ({}, {"round": 5, "scenario": {"round_limit": 5}}, 8),
        ({"chips": 24}, {"round": 5, "scenario": {"round_limit": 5}}, 2),
    ],
)
def test_the_game_ends_with_twelve_cards_no_chips_or_the_round_limit(player, keys, reason):
    state = position(player, phase="round_end", pause=False, **keys)
    assert (ending(state), state.decision() is None) == (reason, reason > 0)


def test_the_last_round_is_played_out_and_a_tableau_can_reach_thirteen():
    state = position(
        {"tableau": ELEVEN, "hand": ["Export Duties", "Pilgrimage World"], "actions": ["develop"]},
        {"actions": ["settle"], "hand": ["Rebel Outpost", *MONEY[5:]]},
        pause=False,
    )
    play(state, "place:Export Duties", "place:Pilgrimage World")
    assert (state.phase, len(state.players[0].tableau)) == ("over", 13)


def test_a_twelfth_card_that_is_discarded_in_the_same_round_does_not_end_the_game():
    builder = {"tableau": ELEVEN, "hand": ["New Military Tactics"], "actions": ["develop"]}
    state = position(builder, {"actions": ["settle"]}, pause=False)
    play(state, "place:New Military Tactics", "use:New Military Tactics")
    assert (state.round, state.phase) == (2, "select")


def test_every_chip_earned_in_the_last_consume_phase_is_taken():
    state = position(
        {"tableau": ["Old Earth", "Gem World"], "goods": ["Gem World"], "chips": 23}
        | {"actions": ["consume_2x"]},
        {"tableau": ["Galactic Trendsetters", "Comet Zone"], "goods": ["Comet Zone"]}
        | {"actions": ["produce"]},
        pause=False,
    )
    assert (state.phase, gains(state, 0), gains(state, 1)) == ("over", (25, 1), (2, 1))


@pytest.mark.parametrize(
    ("first", "second", "winners"),
    [
        ({"chips": 13}, {"chips": 12, "hand": 9}, (0,)),
        ({"hand": 2}, {"hand": 3}, (1,)),
        ({"hand": 2, "goods": ["Gem World"]}, {"hand": 2}, (0,)),
        ({"hand": 2, "goods": ["Gem World"]}, {"hand": 3}, (0, 1)),
        ({"hand": 14}, {"hand": 10, "goods": ["Spice World"]}, (1,)),
    ],
)
def test_ties_go_to_cards_in_hand_after_discarding_plus_goods(first, second, winners):
    state = position(
        {"tableau": ["Gem World"], "chips": 12} | first,
        {"tableau": ["Spice World"], "chips": 12} | second,
        phase="round_end",
        pause=False,
    )
    assert (finish(state).phase, state.winners) == ("over", winners)


@pytest.mark.parametrize(
    ("worlds", "order"),
    [
        (["New Sparta", "Old Earth", "Epsilon Eridani"], [1, 2, 0]),
        (["Old Earth", "New Sparta", "Star Nomad Raiders"], [2, 0, 1]),
        (["Gateway Station", "New Sparta", "Star Nomad Raiders"], [0, 1, 2]),
    ],
)
def test_timing_runs_clockwise_from_the_lowest_start_world(worlds, order):
    seats = {str(seat): {"start_world": world} for seat, world in enumerate(worlds)}
    state, asked = new_game(players=3, seats=seats), []
    while state.round < 2:
        decision = state.decision()
        asked += [decision.seat] * (decision.phase == "explore")
        state.apply(decision.options[0])
    assert asked == order


def test_a_start_world_settled_later_does_not_change_the_timing():
    state = position(
        {"tableau": ["New Sparta", "Gateway Station"]}, {"tableau": ["Epsilon Eridani"]}
    )
    assert state.decision().seat == 1


def test_the_last_card_goes_to_the_first_in_timing_order():
    state = position(
        {"tableau": ["New Sparta", "Artist Colony"], "actions": ["produce"], "hand": 115},
        {"tableau": ["Old Earth", "Spice World"]},
    )
    assert [empire.goods for empire in state.players] == [(), ("Spice World",)]


def test_a_later_player_sees_whether_a_colony_ship_was_used_before_deciding():
    state = position(
        {"tableau": ["New Sparta", "Colony Ship"], "hand": ["Artist Colony", MONEY[5]]},
        {"tableau": ["Old Earth", "Colony Ship"], "hand": ["Secluded World", MONEY[6]]}
        | {"actions": ["settle"]},
    )
    play(state, "place:Secluded World", "place:Artist Colony")
    assert state.observation().players[0].placing == "Artist Colony"
    play(state, "use:Colony Ship")
    assert state.observation().players[1].tableau == ("Old Earth", "Secluded World")
    assert (state.decision().seat, options(state)[-1]) == (0, "buy")
