"""Xeno worlds, and Military for a good or a card."""

import pytest

from tests.rftg.kernel.arc1.helpers import finish, offered, spare
from tests.rftg.kernel.later_arcs.helpers import alien, mine, xeno
from tests.rftg.table import play

XENO_WORLDS = [
    "Xeno-Infested Uplift World",
    "Xeno Colony",
    "Xeno Hostage Planet",
    "Xeno Warrior Colony",
    "Xeno-Infested Alien Outpost",
    "Xeno-Occupied Rebel World",
    "Xeno Forward Command",
]
OTHER_WORLDS = [
    "New Survivalists",
    "Avian Uplift Race",
    "Pirate World",
    "Malevolent Lifeforms",
    "Rebel Outpost",
    "Rebel Base",
    "Rebel Homeworld",
]


def defenses(arc, tableau, worlds, **player):
    """Those of the worlds that can be placed."""
    state = arc("settle", tableau, hand=worlds, **player)
    return sorted(state.cards[world].cost for world in offered(state, "place"))


@pytest.mark.parametrize(
    ("card", "paid_for"),
    [
        ("Contact Specialist", {"Avian Uplift Race", "Pirate World"}),
        ("Anti-Xeno Embassy", {"Avian Uplift Race", "Pirate World"}),
        ("Galactic Trade Emissaries", {"Avian Uplift Race", "Pirate World"}),
        ("Uplift Terraforming", {"Avian Uplift Race"}),
    ],
)
def test_no_power_pays_for_a_xeno_world(card, paid_for):
    hand = ["Xeno-Infested Uplift World", "Xeno Colony", "Avian Uplift Race", "Pirate World"]
    assert offered(xeno("settle", [card], hand=hand + spare(4)), "place") == paid_for


@pytest.mark.parametrize(
    ("tableau", "against_xeno", "against_others"),
    [
        (["Anti-Xeno Militia"], [2], [1]),
        (["Anti-Xeno Assault Troops", "Anti-Xeno Militia"], [2, 4, 5], [1, 2, 3]),
        # The Outpost is both Alien-tech and Xeno: 3 + 2 + 2.
        (["Drop Ships", "Alien Historians"], [2, 4, 5, 7], [1, 2, 3]),
        (["Anti-Xeno League", "Old Earth", "Gem World", "New Sparta"], [2, 4], [1, 2]),
        # Rebel Cadre's own +1, and +1 for each of the two Rebel military worlds.
        (["Anti-Xeno Rebel Force", "Rebel Cadre", "Rebel Bunker"], [2], [1, 2, 3]),
    ],
)
def test_military_against_xeno_worlds_adds_to_the_rest(tableau, against_xeno, against_others):
    assert defenses(xeno, tableau, XENO_WORLDS) == against_xeno
    assert defenses(xeno, tableau, OTHER_WORLDS) == against_others


def test_an_anti_xeno_world_is_no_xeno_world():
    assert defenses(xeno, ["Alien Defense Center"], ["Anti-Xeno Defense Post"]) == []
    assert defenses(xeno, ["Alien Defense Center"], ["Xeno-Infested Uplift World"]) == [2]
    assert defenses(xeno, ["Contact Specialist"], ["Anti-Xeno Defense Post", *spare(1)]) == [2]


def test_a_count_includes_the_card_itself():
    assert mine(xeno("settle", ["Xeno-Held Imperium Mine", "Imperium Arms Factory"])).military == 2
    assert mine(alien("settle", ["Rebel Uplift World"])).military == 1


def test_alien_weapon_caches_good_counts_only_against_xeno_worlds():
    tableau = ["Alien Weapon Cache", "Expedition Force"]
    assert defenses(xeno, tableau, XENO_WORLDS, goods=tableau[:1]) == [2, 4]
    assert defenses(xeno, tableau, OTHER_WORLDS, goods=tableau[:1]) == [1]
    state = xeno("settle", tableau, "place:Xeno Colony", goods=tableau[:1], hand=["Xeno Colony"])
    assert (mine(state).tableau[-1], mine(state).goods) == ("Xeno Colony", ())


def test_each_power_spends_one_good_of_any_world():
    goods = ["Asteroid Belt", "Comet Zone", "Destroyed World"]
    one, both = ["Imperium War Faction"], ["Imperium War Faction", "Rebel Gem Smugglers"]
    assert defenses(alien, one + goods, OTHER_WORLDS, goods=goods) == [1, 2]
    assert defenses(alien, both + goods, OTHER_WORLDS, goods=goods) == [1, 2, 3, 4]
    assert defenses(alien, both + goods, OTHER_WORLDS, goods=goods[:1]) == [1, 2]


def test_the_world_being_placed_cannot_give_the_good():
    assert defenses(alien, ["Imperium War Faction"], ["Rebel Fuel Cache"]) == []


def test_spending_a_good_is_optional():
    tableau, hand = ["Rebel Gem Smugglers", "Space Marines"], ["Avian Uplift Race"]
    state = finish(alien("settle", tableau, goods=tableau[:1], hand=hand), f"place:{hand[0]}")
    assert mine(state).goods == ("Rebel Gem Smugglers", "Avian Uplift Race")


def test_stealth_tactics_gives_four_in_the_phase_of_its_discard():
    tableau = ["Old Earth", "Imperium Stealth Tactics"]
    assert defenses(alien, tableau, OTHER_WORLDS) == [1, 2, 3, 4]
    state = play(alien("settle", tableau, hand=OTHER_WORLDS), "place:Malevolent Lifeforms")
    assert (mine(state).tableau, mine(state).military) == (("Old Earth", "Malevolent Lifeforms"), 0)
