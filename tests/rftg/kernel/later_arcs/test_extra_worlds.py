"""Imperium Supply Convoy, Terraforming Project, Wormhole Prospectors, and a good on placing."""

import pytest

from tests.rftg.kernel.arc1.helpers import finish, offered, pay, spare
from tests.rftg.kernel.later_arcs.helpers import CONVOY, PROJECT, WORMHOLE, alien, mine, xeno
from tests.rftg.table import options, play

BY_DEFENSE = {
    1: "The Last of the Uplift Gnarssh",
    2: "Aquatic Uplift Race",
    3: "Pirate World",
    4: "Malevolent Lifeforms",
}
REBELS = {3: "Rebel Warrior Race", 5: "Rebel Outpost", 6: "Rebel Base"}


def follows(tableau, first, second, *picks):
    """Whether the Convoy brings the second world after the first."""
    state = alien("settle", [CONVOY, *tableau], f"place:{first}", *picks, hand=[first, second])
    assert first in mine(state).tableau
    if CONVOY in offered(state, "use"):
        assert second in mine(finish(state, f"use:{CONVOY}")).tableau
    return second in mine(state).tableau


@pytest.mark.parametrize(
    ("tableau", "first", "worlds", "most"),
    [
        (["Drop Ships", "Space Marines"], "Rebel Miners", BY_DEFENSE, 5 - 2),
        # The +4 against Rebels covers the first defense before the general 3 does.
        (["Drop Ships", "Galactic Imperium"], "Rebel Underground", BY_DEFENSE, 3),
        (["Drop Ships", "Galactic Imperium"], "Rebel Outpost", BY_DEFENSE, 3 - (5 - 4)),
        (["Drop Ships", "Galactic Imperium"], "Rebel Miners", REBELS, 3 + 4 - 2),
        (["Drop Ships", "Galactic Imperium"], "Pirate World", REBELS, 3 - 3 + 4),
        # Temporary Military carries over, or is added for the second world.
        (["New Military Tactics"], "Rebel Fuel Cache", BY_DEFENSE, 3 - 1),
        (["Space Marines", "New Military Tactics"], "Rebel Miners", BY_DEFENSE, 2 - 2 + 3),
        (["Imperium Stealth Tactics"], "Rebel Miners", BY_DEFENSE, 1 + 3 - 2),
        # The first world's own powers and keywords do not help, but its new good does.
        (["Drop Ships"], "Former Penal Colony", BY_DEFENSE, 3 - 2),
        (["Space Marines", "Rebel Uplift World"], "Avian Uplift Race", BY_DEFENSE, 2 + 1 - 2),
        (["Expedition Force", "Imperium War Faction"], "Rebel Fuel Cache", BY_DEFENSE, 1 - 1 + 2),
    ],
)
def test_the_convoy_conquers_with_what_is_left(tableau, first, worlds, most):
    reached = [defense for defense, world in worlds.items() if follows(tableau, first, world)]
    assert reached == [defense for defense in worlds if defense <= most]


def test_a_good_spent_for_the_first_world_still_counts_for_the_second():
    tableau, hand = [CONVOY, "Self-Repairing Alien Artillery"], ["Rebel Miners", BY_DEFENSE[1]]
    state = alien("settle", tableau, "place:Rebel Miners", hand=hand, goods=tableau[1:])
    assert list(mine(finish(state, f"use:{CONVOY}")).tableau) == tableau + hand


@pytest.mark.parametrize(
    "picks",
    [
        ["place:Artist Colony"],
        ["place:Rebel Fuel Cache", "use:Contact Specialist"],
        ["pass"],
        # Nothing is left of Military 3 + 2 - 1, and the second world may not be paid for.
        ["place:Malevolent Lifeforms", "conquer"],
    ],
)
def test_neither_of_the_convoys_worlds_is_paid_for(picks):
    tableau = [CONVOY, "Drop Ships", "Space Marines", "Contact Specialist"]
    hand = [*spare(2), "Artist Colony", "Rebel Fuel Cache", BY_DEFENSE[1], BY_DEFENSE[4]]
    assert options(pay(alien("settle", tableau, *picks, hand=hand))) == []


def test_the_convoy_works_once_and_may_bring_a_card_just_drawn():
    tableau = [CONVOY, "Drop Ships", "Terraforming Robots"]
    draws = ["Runaway Robots", "Public Works", "New Survivalists"]
    hand = ["Rebel Fuel Cache"]
    state = alien("settle", tableau, f"place:{hand[0]}", chosen=True, hand=hand, draws=draws)
    assert options(play(state, f"use:{CONVOY}")) == []
    assert mine(state).tableau[-2:] == ("Rebel Fuel Cache", "Runaway Robots")
    # The Settle bonus once, and the Robots' card twice.
    assert state.hands[0] == ("Public Works", "New Survivalists")


PROJECTS = ["Tourist World", "Alien Rosetta Stone World", "Deserted Alien Colony"]
MILITARY = ["Rebel Homeworld", "Avian Uplift Race", "Lost Alien Warship"]


@pytest.mark.parametrize(
    ("cards", "military"),
    [
        (["Drop Ships"], []),
        (["Contact Specialist"], MILITARY[:2]),
        (["Uplift Researchers"], MILITARY[1:2]),
        (["Alien Survey Technology"], []),
    ],
)
def test_the_projects_world_is_not_alien_tech_and_military_only_if_it_could_be_paid_for(
    cards, military
):
    state = alien("settle", [PROJECT, *cards], "pass", f"use:{PROJECT}", hand=PROJECTS + MILITARY)
    assert state.decision().kind == "extra_world"
    assert offered(state, "place") == {*PROJECTS[:2], *military}


def test_the_projects_world_is_free_and_earns_no_settle_bonus_even_alone():
    tableau, hand = [PROJECT, "Terraforming Robots"], ["Tourist World", *spare(1)]
    state = alien("settle", tableau, f"use:{PROJECT}", chosen=True, hand=hand)
    assert (options(state), mine(state).tableau) == ([], ("Terraforming Robots", "Tourist World"))
    assert mine(state).hand_size == 1 + 1


def test_the_project_may_place_the_card_drawn_for_the_first_world():
    keys = {"chosen": True, "hand": ["Pilgrimage World"], "draws": ["Terraformed World"]}
    state = alien("settle", [PROJECT], "place:Pilgrimage World", f"use:{PROJECT}", **keys)
    assert (mine(state).tableau, state.hands[0]) == (("Pilgrimage World", "Terraformed World"), ())


def test_the_project_does_not_enable_the_convoy():
    tableau = [PROJECT, CONVOY, "Drop Ships", "Contact Specialist"]
    hand = ["Rebel Fuel Cache", "Runaway Robots"]
    state = alien("settle", tableau, "pass", f"use:{PROJECT}", f"place:{hand[0]}", hand=hand)
    assert (options(state), state.hands[0]) == ([], ("Runaway Robots",))


@pytest.mark.parametrize("order", [(CONVOY, PROJECT), (PROJECT, CONVOY)])
def test_the_project_comes_before_or_after_the_convoy(order):
    hand = ["Rebel Fuel Cache", "Avian Uplift Race", "Tourist World"]
    uses = [f"use:{card}" for card in order]
    state = alien("settle", [PROJECT, CONVOY, "Drop Ships"], f"place:{hand[0]}", *uses, hand=hand)
    assert set(mine(state).tableau) == {CONVOY, "Drop Ships", *hand}


@pytest.mark.parametrize("card", ["Tourist World", "Deserted Alien Colony"])
def test_a_flipped_world_is_placed_free_with_every_draw(card):
    tableau = [WORMHOLE, "Terraforming Robots"]
    state = alien("settle", tableau, f"use:{WORMHOLE}", chosen=True, draws=[card, *spare(2)])
    assert (options(state), mine(state).tableau) == ([], (*tableau, card))
    assert list(state.hands[0]) == spare(2)
    assert mine(state).goods == (card,) * (card != "Tourist World")


@pytest.mark.parametrize("card", ["Rebel Fuel Cache", "Public Works"])
def test_any_other_flipped_card_goes_to_the_hand_and_earns_nothing(card):
    tableau = [WORMHOLE, "Terraforming Robots", "Drop Ships", "Contact Specialist"]
    state = alien("settle", tableau, f"use:{WORMHOLE}", chosen=True, draws=[card])
    assert (options(state), list(mine(state).tableau), state.hands[0]) == ([], tableau, (card,))


def test_the_flip_is_in_place_of_a_world_and_before_the_project():
    hand = ["Pilgrimage World", "Tourist World"]
    state = alien("settle", [WORMHOLE, PROJECT], "place:Pilgrimage World", hand=hand)
    assert offered(state, "use") == {PROJECT}
    picks = "pass", f"use:{PROJECT}", "place:Tourist World"
    assert options(alien("settle", [WORMHOLE, PROJECT], *picks, hand=hand)) == []
    picks = "pass", f"use:{WORMHOLE}", f"use:{PROJECT}", "place:Tourist World"
    state = alien("settle", [WORMHOLE, PROJECT], *picks, hand=hand, draws=["Gem World"])
    assert mine(state).tableau == (WORMHOLE, "Gem World", "Tourist World")


GOOD_ON_PLACING = [(alien, "Ore-Rich World", 2), (xeno, "Pan-Galactic Disease Center", 3)]


@pytest.mark.parametrize(("arc", "world", "cost"), GOOD_ON_PLACING)
@pytest.mark.parametrize("used", [True, False])
def test_a_discard_for_a_good_comes_after_paying_and_before_the_draws(arc, world, cost, used):
    money = spare(cost + 2)
    picks = [f"place:{world}", *(f"pay:{card}" for card in money[:cost])]
    state = arc("settle", ["Old Earth"], *picks, chosen=True, hand=[world, *money])
    assert (state.decision().kind, list(state.hands[0])) == ("triggered", money[cost:])
    play(state, *([f"use:{world}", f"discard:{money[-1]}"] if used else ["pass"]))
    assert (options(state), mine(state).goods) == ([], (world,) * used)
    assert mine(state).hand_size == 2 - used + 1


@pytest.mark.parametrize(("arc", "world", "cost"), GOOD_ON_PLACING)
def test_the_settle_bonus_cannot_pay_for_the_good(arc, world, cost):
    state = arc("settle", ["Old Earth"], f"place:{world}", chosen=True, hand=[world, *spare(cost)])
    assert (options(state), mine(state).goods, mine(state).hand_size) == ([], (), 1)


@pytest.mark.parametrize(
    ("card", "keys"),
    [
        (PROJECT, {"hand": ["Ore-Rich World", "Public Works"]}),
        (WORMHOLE, {"hand": ["Public Works"], "draws": ["Ore-Rich World"]}),
    ],
)
def test_the_good_is_offered_however_the_world_was_placed(card, keys):
    state = alien("settle", ["Old Earth", card], f"use:{card}", "use:Ore-Rich World", **keys)
    assert (mine(state).goods, state.hands[0]) == (("Ore-Rich World",), ())
