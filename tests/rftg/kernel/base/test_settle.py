"""III: Settle."""

import pytest

from tests.rftg.kernel.base.helpers import MONEY, cards_offered, finish, paid, phase, price
from tests.rftg.table import options, play, position


@pytest.mark.parametrize(
    ("tableau", "world", "cost"),
    [
        (["Old Earth"], "New Earth", 5),
        (["Old Earth"], "Pilgrimage World", 0),
        (["Replicant Robots"], "New Earth", 3),
        (["Replicant Robots"], "Artist Colony", 0),
        (["Mining Robots"], "New Earth", 4),
        (["Mining Robots"], "Asteroid Belt", 1),
        (["Mining Robots"], "Gem World", 2),
        (["Mining Robots", "Alpha Centauri", "Replicant Robots"], "New Earth", 1),
        (["Alien Tech Institute"], "Alien Robotic Factory", 4),
        (["Alien Tech Institute"], "Alien Rosetta Stone World", 3),
        (["Galactic Federation", "Investment Credits"], "New Earth", 5),
        (["Drop Ships"], "New Earth", 5),
        (["Contact Specialist"], "New Earth", 5),
        (["New Sparta"], "Rebel Miners", 0),
        (["Contact Specialist"], "Rebel Outpost", 4),
        (["Contact Specialist"], "Runaway Robots", 0),
        (["Galactic Trade Emissaries"], "Rebel Outpost", 4),
        (["Contact Specialist", "Drop Ships"], "Rebel Outpost", 4),
        (["Contact Specialist", "Replicant Robots"], "Rebel Outpost", 2),
        (["Contact Specialist", "Mining Robots"], "Rebel Miners", 0),
    ],
)
def test_cost(tableau, world, cost):
    assert price("settle", tableau, world) == cost


def test_two_powers_that_pay_for_a_military_world_do_not_combine():
    tableau = ["Contact Specialist", "Galactic Trade Emissaries"]
    assert price("settle", tableau, "Rebel Outpost", "use:Contact Specialist") == 4


@pytest.mark.parametrize(
    ("tableau", "world", "legal"),
    [
        (["Old Earth"], "Runaway Robots", False),
        (["Replicant Robots", "Colony Ship"], "Runaway Robots", False),
        (["New Sparta"], "Rebel Miners", True),
        (["New Sparta"], "Rebel Warrior Race", False),
        (["New Sparta", "Expedition Force"], "Rebel Warrior Race", True),
        (["New Sparta", "Empath World"], "Rebel Miners", False),
        (["Alpha Centauri"], "Runaway Robots", True),
        (["Alpha Centauri"], "Outlaw World", False),
        (["Mining Robots"], "Runaway Robots", False),
        (["Galactic Imperium", "Epsilon Eridani"], "Rebel Outpost", True),
        (["Galactic Imperium", "Refugee World"], "Rebel Warrior Race", True),
        (["Galactic Imperium"], "Outlaw World", False),
        (["Alien Rosetta Stone World"], "Alien Robot Sentry", True),
        (["Alien Rosetta Stone World", "Alien Tech Institute"], "Alien Robot Scout Ship", True),
        (["Alien Rosetta Stone World"], "Outlaw World", False),
        (["New Military Tactics"], "Rebel Warrior Race", True),
        (["New Military Tactics"], "Malevolent Lifeforms", False),
        (["Contact Specialist"], "Alien Robot Sentry", False),
        (["Contact Specialist", "Colony Ship"], "Alien Robot Sentry", False),
        (["Contact Specialist", "Drop Ships"], "Alien Robot Sentry", True),
        (["Old Earth"], "Public Works", False),
    ],
)
def test_what_a_rich_hand_can_place(tableau, world, legal):
    state = phase("settle", tableau, hand=[world, *MONEY])
    assert (world in cards_offered(state, "place")) == legal


@pytest.mark.parametrize(
    ("tableau", "world", "others", "legal"),
    [
        (["Old Earth"], "Gem World", 2, True),
        (["Old Earth"], "Gem World", 1, False),
        (["Terraforming Robots"], "Gem World", 1, False),
        (["Drop Ships"], "Gem World", 1, False),
        (["Contact Specialist", "Drop Ships"], "Rebel Outpost", 3, False),
        (["Colony Ship"], "New Earth", 0, True),
        (["Colony Ship"], "Alien Rosetta Stone World", 0, True),
        (["Colony Ship"], "Deserted Alien Outpost", 3, False),
        (["Colony Ship"], "Alien Robotic Factory", 5, False),
    ],
)
def test_what_a_poor_hand_can_place(tableau, world, others, legal):
    state = phase("settle", tableau, hand=[world, *MONEY[:others]])
    assert (world in cards_offered(state, "place")) == legal


@pytest.mark.parametrize(
    ("tableau", "world", "chosen", "drawn"),
    [
        (["New Sparta"], "Pilgrimage World", True, 1),
        (["New Sparta"], "Pilgrimage World", False, 0),
        (["New Sparta"], "Outlaw World", True, 1),
        (["New Sparta", "Terraforming Robots"], "Outlaw World", False, 1),
        (["Terraforming Colonists", "Terraforming Robots"], "Pilgrimage World", True, 3),
        (["Replicant Robots"], "Terraforming Colonists", False, 0),
        (["Public Works"], "Pilgrimage World", False, 0),
        (["New Sparta"], "Runaway Robots", False, 0),
    ],
)
def test_cards_drawn_after_placing(tableau, world, chosen, drawn):
    state = phase("settle", tableau, f"place:{world}", chosen=chosen, hand=[world])
    assert len(finish(state).hands[0]) == drawn


def test_without_a_world_there_is_no_bonus():
    state = phase("settle", ["Terraforming Robots"], "pass", hand=["Refugee World"])
    assert state.hands[0] == ("Refugee World",)


@pytest.mark.parametrize(
    ("world", "goods"), [("Empath World", 1), ("Star Nomad Lair", 1), ("Artist Colony", 0)]
)
def test_only_a_windfall_world_arrives_with_a_good(world, goods):
    state = phase("settle", ["New Sparta"], f"place:{world}", hand=[world, MONEY[0]])
    assert finish(state).players[0].goods == (world,) * goods


def test_only_one_world_is_placed():
    hand = ["Refugee World", "Pilgrimage World"]
    assert options(phase("settle", ["Old Earth"], "place:Refugee World", hand=hand)) == []


@pytest.mark.parametrize(("pick", "cost", "left"), [("use:Colony Ship", 0, 0), ("buy", 5, 1)])
def test_colony_ship_is_optional(pick, cost, left):
    state = phase("settle", ["Colony Ship"], "place:New Earth", pick, hand=["New Earth", *MONEY])
    assert paid(finish(state)) == cost
    assert state.players[0].tableau == ("Colony Ship",) * left + ("New Earth",)


@pytest.mark.parametrize(
    ("aid", "world"), [("Colony Ship", "New Earth"), ("New Military Tactics", "Rebel Miners")]
)
def test_an_optional_power_must_be_used_if_the_revealed_world_needs_it(aid, world):
    state = phase("settle", [aid], f"place:{world}", hand=[world])
    assert (options(state), state.players[0].tableau) == ([], (world,))


def test_colony_ship_lets_contact_specialist_place_a_military_world_free():
    tableau = ["Contact Specialist", "Colony Ship"]
    assert price("settle", tableau, "Rebel Outpost", "use:Colony Ship") == 0


def test_colony_ship_is_not_offered_for_an_alien_world_or_a_conquest():
    for world in ("Deserted Alien Outpost", "Outlaw World"):
        state = phase(
            "settle", ["New Sparta", "Colony Ship"], f"place:{world}", hand=[world, *MONEY]
        )
        assert cards_offered(state, "use") == set()
        assert finish(state).players[0].tableau == ("New Sparta", "Colony Ship", world)


@pytest.mark.parametrize(("pick", "cost"), [("conquer", 0), ("use:Contact Specialist", 1)])
def test_a_player_who_can_pay_or_conquer_chooses(pick, cost):
    assert price("settle", ["Contact Specialist", "Drop Ships"], "Rebel Miners", pick) == cost


@pytest.mark.parametrize(("pick", "left"), [("pass", 1), ("use:New Military Tactics", 0)])
def test_new_military_tactics_can_be_kept_when_it_is_not_needed(pick, left):
    tableau = ["New Sparta", "New Military Tactics"]
    state = phase("settle", tableau, "place:Rebel Miners", pick, hand=["Rebel Miners"])
    assert state.players[0].tableau.count("New Military Tactics") == left
    assert state.players[0].military == 2


def test_a_development_built_this_round_works_in_settle():
    state = position(
        {"actions": ["develop"], "hand": ["Expedition Force", "Outlaw World"]},
        {"actions": ["settle"]},
        pause=False,
    )
    assert options(play(state, "place:Expedition Force")) == ["place:Outlaw World", "pass"]
