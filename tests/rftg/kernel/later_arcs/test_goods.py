"""Explore, Consume and Produce in the later arcs."""

import json

import pytest

from simkit.rftg import load_position
from tests.rftg.kernel.arc1.helpers import finish, offered, spare
from tests.rftg.kernel.base.helpers import gains
from tests.rftg.kernel.later_arcs.helpers import TRANSHIP, alien, mine, xeno
from tests.rftg.table import options, play, position

NOVELTY = ["Artist Colony", "Refugee World"]
RARE = ["Asteroid Belt", "Rebel Miners", "Destroyed World"]
GENES = ["Empath World", "Pre-Sentient Race"]
ALIEN = ["Deserted Alien Outpost"]


def test_in_xeno_invasion_everyone_mixes_explored_cards_with_the_hand():
    keys = {"hand": ["Gem World"], "draws": spare(2)}
    state = xeno("explore_+5", ["Old Earth"], **keys)
    assert offered(state, "discard") == {"Gem World", *spare(2)}
    assert list(play(state, "discard:Gem World").hands[0]) == spare(2)
    assert offered(alien("explore_+5", ["Old Earth"], **keys), "keep") == set(spare(2))


def test_rebel_resistance_sees_a_card_for_each_rebel_military_world():
    state = xeno("explore_+5", ["Rebel Resistance", "Rebel Miners", "Anti-Xeno Rebel Force"])
    assert mine(state).hand_size == 2 + 2
    assert mine(finish(state)).hand_size == 1


def consume(arc, cards, goods, *picks, action="consume_2x", **keys):
    tableau = list(dict.fromkeys(cards + goods))
    return arc(action, tableau, *picks, goods=goods, **keys)


@pytest.mark.parametrize(
    ("cards", "chips", "drawn"),
    [([], 0, 0), (["Alien Artifact Hunters"], 2, 0), (["Black Market Trading World"], 0, 5)],
)
def test_only_the_trade_bonus_cannot_sell_the_fuel_refinerys_good(cards, chips, drawn):
    state = consume(alien, cards, ["Alien Fuel Refinery"], action="consume_trade", chosen=True)
    assert (options(state), gains(state)) == ([], (chips, drawn))
    assert len(mine(state).goods) == (not cards)


@pytest.mark.parametrize("doubled", [False, True])
@pytest.mark.parametrize(
    ("card", "goods", "chips", "drawn", "left"),
    [
        ("Uplift Descendants", [NOVELTY[0], GENES[0], RARE[0]], 3, 0, 1),
        ("Uplift Descendants", NOVELTY, 0, 0, 2),
        ("Uplift Descendants", [GENES[0], RARE[0]], 0, 0, 2),
        ("Corrosive Uplift World", [RARE[0], GENES[0]], 3, 0, 0),
        ("Terraforming Uplift Project", [RARE[0]], 0, 0, 1),
        ("Adaptable Uplift Race", [GENES[0], ALIEN[0]], 2, 2, 0),
        ("Adaptable Uplift Race", GENES, 2, 2, 0),
        ("Adaptable Uplift Race", GENES[:1], 0, 0, 1),
        ("Adaptable Uplift Race", [RARE[0], ALIEN[0]], 0, 0, 2),
    ],
)
def test_two_named_goods_are_both_taken_or_neither(card, goods, chips, drawn, left, doubled):
    state = consume(xeno, [card], goods, chosen=doubled)
    while offered_now := options(state):
        assert "pass" not in offered_now
        play(state, offered_now[0])
    assert (gains(state), len(mine(state).goods)) == ((chips * (1 + doubled), drawn), left)


def test_the_named_good_is_picked_before_the_one_of_any_kind():
    state = consume(xeno, ["Adaptable Uplift Race"], [RARE[0], *GENES])
    assert (state.decision().kind, offered(state, "spend")) == ("consume_good", set(GENES))
    assert offered(play(state, f"spend:{GENES[0]}"), "spend") == {RARE[0], GENES[1]}


@pytest.mark.parametrize(
    ("arc", "card", "drawn"),
    [(alien, "Interstellar Trade Port", 3), (xeno, "Galactic Clearing House", 0)],
)
def test_different_kinds_takes_one_of_every_kind_held(arc, card, drawn):
    state = consume(arc, [card], [*NOVELTY, RARE[0], ALIEN[0]])
    while offered_now := options(state):
        assert "pass" not in offered_now
        play(state, offered_now[0])
    assert (gains(state), len(mine(state).goods)) == ((3, drawn), 1)


def test_consume_2x_doubles_the_home_fronts_chip_but_not_its_discard():
    state = xeno("consume_2x", ["Galactic Home Front"], chosen=True, hand=spare(1))
    while offered_now := options(state):
        play(state, offered_now[0])
    assert gains(state) == (2 + 1, 0)


def test_rare_goods_move_to_tranship_point_and_their_worlds_produce_again():
    tableau = [TRANSHIP, *RARE, GENES[0], "Imperium War Faction"]
    state = alien("produce", tableau, goods=[TRANSHIP, *RARE, GENES[0]])
    assert sorted(mine(state).goods) == sorted([TRANSHIP] * 4 + ["Rebel Miners", GENES[0]])
    # A card for the Rare good produced, and none for those moved.
    assert (options(state), mine(state).hand_size) == ([], 1)


def test_a_saved_position_names_each_of_tranship_points_goods():
    keys = {"tableau": [TRANSHIP], "goods": {TRANSHIP: ["Gem World", "New Earth"]}}
    text = position(keys, scenario={"set": "alien_artifacts"}).to_json()
    assert sorted(json.loads(text)["players"][0]["goods"][TRANSHIP]) == keys["goods"][TRANSHIP]
    state = load_position(text)
    assert (mine(state).goods, state.to_json()) == ((TRANSHIP, TRANSHIP), text)


def test_an_emptied_windfall_world_takes_the_produce_bonus_and_tranship_point_never_does():
    state = alien("produce", [TRANSHIP, RARE[0]], goods=RARE[:1], chosen=True)
    assert mine(state).goods == (TRANSHIP, RARE[0])
    assert mine(alien("produce", [TRANSHIP, "Mining Robots"], chosen=True)).goods == ()


@pytest.mark.parametrize(
    ("cards", "action", "chips", "drawn", "left"),
    [
        ([], "consume_trade", 0, 3, 2),
        (["Space Port"], "consume_trade", 0, 3 + 2, 2),
        (["Mining League"], "consume_2x", 2 * 3, 0, 1),
        (["Tourist World"], "consume_2x", 2 * 3, 0, 1),
        (["Pilgrimage World"], "consume_2x", 2 * (3 - 1), 0, 0),
        (["Interstellar Trade Port"], "consume_2x", 2 * 1, 1, 2),
        (["Galactic News Hub"], "consume_2x", 0, 0, 3),
    ],
)
def test_tranship_points_goods_are_rare_and_used_singly(cards, action, chips, drawn, left):
    state = consume(alien, cards, [TRANSHIP] * 3, action=action, chosen=True)
    assert (options(state), gains(state)) == ([], (chips, drawn))
    assert mine(state).goods == (TRANSHIP,) * left


def test_two_powers_each_spend_one_of_tranship_points_goods_for_military():
    tableau, hand = [TRANSHIP, "Imperium War Faction", "Rebel Gem Smugglers"], ["Pirate World"]
    state = alien("settle", tableau, "place:Pirate World", hand=hand, goods=[TRANSHIP] * 3)
    assert mine(finish(state)).goods == (TRANSHIP, "Pirate World")


def test_each_of_tranship_points_goods_counts_for_the_tie_break():
    holder = {"tableau": [TRANSHIP], "goods": [TRANSHIP] * 3, "chips": 12}
    rival = {"tableau": ["Old Earth"], "hand": 2, "chips": 12}
    scenario = {"set": "alien_artifacts"}
    state = position(holder, rival, phase="round_end", scenario=scenario, pause=False)
    assert (state.scores, state.winners) == ((14, 14), (0,))


@pytest.mark.parametrize(
    ("arc", "tableau", "chosen", "drawn"),
    [
        (xeno, ["Galactic Home Front", "Artist Colony"], False, 0),
        (xeno, ["Galactic Home Front", "Artist Colony", "Asteroid Belt"], True, 1),
        (xeno, ["Galactic Home Front", "Artist Colony", "Xeno Colony", "Rebel Miners"], False, 1),
        (xeno, ["Anti-Xeno League", "New Sparta", "Old Earth"], False, 0),
        (xeno, ["Anti-Xeno League", "New Sparta", "Rebel Base", "Xeno Colony"], False, 1),
        (xeno, ["Alien Historians", "Xeno Colony", "Xeno Forward Command", "Rebel Base"], False, 2),
        (alien, ["Galactic Investors", "Trade League", "Drop Ships", "New Earth"], False, 2),
        (alien, ["Imperium Fifth Column", "Imperium Stealth Tactics"], False, 2),
        (alien, ["Rebel Resistance", "Rebel Base"], False, 2),
        (alien, ["Galactic News Hub", "Artist Colony"], False, 1),
        (alien, ["Rebel Gem Smugglers"], True, 1),
    ],
)
def test_cards_drawn_in_produce(arc, tableau, chosen, drawn):
    state = arc("produce", tableau, chosen=chosen)
    while offered_now := options(state):
        play(state, next(text for text in offered_now if "Home Front" not in text))
    assert mine(state).hand_size == drawn
