"""Takeovers: powers, targets, defenses, timing and conflicts."""

import json

import pytest

from tests.rftg.kernel.arc1.helpers import (
    OORT,
    arc,
    declare,
    finish,
    offered,
    pay,
    seat,
    spare,
    war,
)
from tests.rftg.table import options, play

SEAT, ALLIANCE, SNEAK = "Imperium Seat", "Rebel Alliance", "Rebel Sneak Attack"
CLOAKING, CASUS_BELLI = "Imperium Cloaking Technology", "Interstellar Casus Belli"
BUSTER, FLEET = "Imperium Planet Buster", "Imperium Invasion Fleet"
COUNCIL, LOGISTICS = "Pan-Galactic Security Council", "Improved Logistics"
POWERS = [SEAT, ALLIANCE, SNEAK, CLOAKING, CASUS_BELLI, BUSTER]
ARMY = {
    0: [],
    1: ["Expedition Force"],
    2: ["Space Marines"],
    3: ["Drop Ships"],
    4: ["Drop Ships", "Expedition Force"],
    5: ["Drop Ships", "Space Marines"],
    6: ["Drop Ships", "Space Marines", "Expedition Force"],
}


def owner(state, world):
    return next((player.seat for player in state.players if world in player.tableau), None)


def attacker(power, military, *more, action="settle", **keys):
    return seat(action, "Old Earth", power, *ARMY[military], *more, **keys)


def test_four_military_takes_a_defense_of_two_from_two_military():
    state = war(attacker(CLOAKING, 4), seat(None, "Space Marines", "Avian Uplift Race"))
    finish(declare(state, CLOAKING, "Avian Uplift Race"))
    assert owner(state, "Avian Uplift Race") == 0
    assert owner(state, CLOAKING) is None


ALAN = seat("settle", "Epsilon Eridani", SEAT, "Imperium Troops", *ARMY[4])
BETTY = ["New Sparta", "Rebel Colony", "Space Mercenaries", "Expedition Force"]
CAROL = [
    *["Rebel Cantina", "Contact Specialist", ALLIANCE, "Rebel Pact", "Pirate World"],
    *["Rebel Fuel Cache", "Rebel Miners", "Rebel Underground", "Rebel Base", "Rebel Homeworld"],
]


def test_first_example_alan_takes_rebel_colony_and_draws_his_bonus():
    betty = seat(None, "New Sparta", "Rebel Colony", "Space Marines")
    state = war(ALAN, betty, seat(None, "Rebel Cantina"))
    assert [player.military for player in state.players] == [6, 4, 0]
    finish(declare(state, SEAT, "Rebel Colony"))
    assert owner(state, "Rebel Colony") == 0
    assert state.players[0].hand_size == 1


def test_second_example_betty_defends_with_the_card_she_has_just_drawn():
    alan = {**ALAN, "tableau": [*ALAN["tableau"], "New Military Tactics"]}
    betty = seat(None, *BETTY, "Terraforming Robots", hand=["Hive World"])
    state = play(war(alan, betty, seat(None, "Rebel Cantina")), "place:Hive World")
    play(declare(state, SEAT, "Rebel Colony"), "pass", "pass")
    assert (state.decision().kind, state.decision().seat) == ("defend", 1)
    play(state, "use:Space Mercenaries")
    assert state.decision() is None, "the attacker cannot answer with temporary Military"
    assert owner(state, "Rebel Colony") == 1
    assert state.players[0].hand_size == 0


@pytest.mark.parametrize(("defense", "winner"), [("use:Space Mercenaries", 2), ("pass", 0)])
def test_third_example_betty_decides_who_gets_the_world(defense, winner):
    betty = seat(None, *BETTY, "Terraforming Robots", "Imperium Lords", hand=["Hive World"])
    state = play(war(ALAN, betty, seat(None, *CAROL)), "place:Hive World")
    assert state.players[2].military == -1
    play(declare(state, SEAT, "Rebel Colony"), "pass")
    finish(declare(state, ALLIANCE, "Rebel Colony"), defense)
    assert owner(state, "Rebel Colony") == winner


@pytest.mark.parametrize(("military", "winner"), [(5, 0), (4, 1)])
def test_third_example_carol_defends_with_ten_military(military, winner):
    """Rebel Fuel Cache defends at 10 + 1, against 6 from Imperium cards and the rest."""
    alan = attacker(SEAT, military, "Galactic Imperium", "Imperium Lords", "Outlaw World")
    state = war(alan, seat(None, *CAROL))
    assert owner(finish(declare(state, SEAT, "Rebel Fuel Cache")), "Rebel Fuel Cache") == winner


@pytest.mark.parametrize(
    ("empire", "open_to"),
    [
        (["Hive World"], {CASUS_BELLI}),
        (["Hive World", "Rebel Cantina", "Rebel Pact"], {CASUS_BELLI}),
        (["Hive World", "New Military Tactics", "Alpha Centauri"], {CASUS_BELLI}),
        (["Hive World", "Expedition Force", "Empath World"], {CASUS_BELLI}),
        (["Rebel Miners"], {CASUS_BELLI, SEAT}),
        (["Hive World", "Imperium Lords"], {CASUS_BELLI, ALLIANCE, SNEAK}),
        (["Hive World", "Expedition Force"], {CASUS_BELLI, CLOAKING, BUSTER}),
        (["Gem World", "Rebel Cantina", "Imperium Troops"], set()),
    ],
)
def test_which_powers_an_empire_is_open_to(empire, open_to):
    state = war(seat("settle", "Rebel Outpost", *POWERS, prestige=1), seat(None, *empire))
    assert offered(state, "use") == open_to


@pytest.mark.parametrize(
    ("power", "more"), [(SEAT, set()), *[(power, {"Hive World"}) for power in POWERS[1:]]]
)
def test_targets_are_other_players_military_worlds(power, more):
    empire = ["Rebel Miners", "Rebel Base", "Hive World", "Rebel Cantina", "Imperium Troops"]
    state = war(seat("settle", "Rebel Outpost", power, prestige=1), seat(None, *empire))
    assert offered(play(state, f"use:{power}"), "target") == {"Rebel Miners", "Rebel Base", *more}


def test_no_takeover_power_works_with_takeovers_off():
    empire = seat(None, "Rebel Miners", "Imperium Troops")
    assert options(arc(seat("settle", *POWERS, prestige=1), empire)) == []


@pytest.mark.parametrize(
    ("power", "own", "needed", "kept"),
    [
        (SEAT, [], 4, True),
        (ALLIANCE, ["Rebel Base", "Rebel Miners", "Rebel Cantina", "Hive World"], 1, True),
        (SNEAK, ["Rebel Base"], 3, False),
        (CLOAKING, [], 5, False),
        (CASUS_BELLI, [], 5, True),
        (BUSTER, [], 2, True),
    ],
)
def test_the_military_that_each_power_needs(power, own, needed, kept):
    """The target's defense of 4 and its owner's Military of 1 make 5."""
    for military in (needed, needed - 1):
        defender = seat(None, "Rebel Colony", "Imperium Armaments World")
        state = war(attacker(power, military, *own, prestige=1), defender)
        finish(declare(state, power, "Rebel Colony"))
        assert (owner(state, "Rebel Colony") != 1) == (military == needed)
        assert (owner(state, power) == 0) == kept


def test_the_alliances_bonus_is_only_for_takeovers():
    state = war(seat("settle", ALLIANCE, "Rebel Base", hand=["Star Nomad Lair"]))
    assert offered(state, "place") == set()


def test_a_takeover_earns_the_settle_bonus_only_for_its_chooser():
    for action, cards in (("settle", 1), (None, 0)):
        state = war(seat(action, "New Sparta", SEAT), seat("settle", "Rebel Miners"))
        finish(declare(state, SEAT, "Rebel Miners"))
        assert owner(state, "Rebel Miners") == 0
        assert [player.hand_size for player in state.players] == [cards, 0]


@pytest.mark.parametrize(
    ("card", "cards", "prestige"),
    [
        ("Terraforming Robots", 2, 0),
        ("Imperium Fuel Depot", 2, 0),
        ("Imperium Capital", 1, 1),
        ("Alien Cornucopia", 1, 1),
    ],
)
def test_powers_that_follow_a_placement_follow_a_takeover(card, cards, prestige):
    state = war(attacker(SEAT, 2, card), seat(None, "Rebel Miners", "Gem World"))
    player = finish(declare(state, SEAT, "Rebel Miners")).players[0]
    assert (player.hand_size, player.prestige) == (cards, prestige)


@pytest.mark.parametrize("goods", [(), ("Rebel Fuel Refinery",)])
def test_a_world_brings_its_good_but_no_new_windfall_or_prestige(goods):
    defender = seat(None, "Rebel Fuel Refinery", "Gem World", goods=list(goods), prestige=1)
    state = finish(declare(war(attacker(SEAT, 3), defender), SEAT, "Rebel Fuel Refinery"))
    assert owner(state, "Rebel Fuel Refinery") == 0
    assert [(player.goods, player.prestige) for player in state.players] == [(goods, 0), ((), 1)]


@pytest.mark.parametrize(("military", "prestige"), [(3, 2), (2, 0)])
def test_casus_belli_costs_one_prestige_and_gives_two_on_success(military, prestige):
    state = war(attacker(CASUS_BELLI, military, prestige=1), seat(None, "Hive World", "Gem World"))
    assert finish(declare(state, CASUS_BELLI, "Hive World")).players[0].prestige == prestige


def test_casus_belli_needs_its_prestige_beforehand():
    assert options(war(attacker(CASUS_BELLI, 3), seat(None, "Hive World"))) == []


def test_the_planet_buster_destroys_and_so_places_nothing():
    state = war(
        attacker(BUSTER, 0, "Terraforming Robots"),
        seat(None, "Former Penal Colony", "Gem World", goods=["Former Penal Colony"]),
    )
    player = finish(declare(state, BUSTER, "Former Penal Colony")).players[0]
    assert owner(state, "Former Penal Colony") is None
    assert state.discard_size == 2
    assert (player.prestige, player.hand_size) == (2, 0)


@pytest.mark.parametrize(("military", "winner", "prestige"), [(2, 0, 4), (1, 1, 0)])
def test_the_invasion_fleet_takes_a_non_military_world_at_its_cost(military, winner, prestige):
    state = war(attacker(CASUS_BELLI, military, FLEET, prestige=1), seat(None, "New Earth", OORT))
    finish(declare(state, CASUS_BELLI, "New Earth"))
    assert owner(state, "New Earth") == winner
    assert owner(state, FLEET) is None
    assert state.players[0].prestige == prestige


def test_cloaking_technology_takes_no_non_military_world():
    state = war(attacker(CASUS_BELLI, 6, CLOAKING, prestige=1), seat(None, "Epsilon Eridani"))
    assert options(state) == []


def test_saved_cards_go_with_galactic_scavengers():
    world = "Galactic Scavengers"
    defender = seat(None, world, "Gem World", saved={world: ["New Earth"]})
    state = war(attacker(CASUS_BELLI, 0, FLEET, prestige=1), defender)
    finish(declare(state, CASUS_BELLI, world))
    assert json.loads(state.to_json())["players"][0]["saved"] == {world: ["New Earth"]}


@pytest.mark.parametrize(
    ("card", "needed"),
    [
        ("Gem World", 2),
        ("Empath World", 1),
        ("Alpha Centauri", 3),
        ("Smuggling World", 2),
        ("Galactic Imperium", 6),
        ("Rebel Pact", 4),
    ],
)
def test_negative_and_specialized_military_count_in_defense(card, needed):
    for military, winner in ((needed, 0), (needed - 1, 1)):
        state = war(attacker(CASUS_BELLI, military, prestige=1), seat(None, "Rebel Miners", card))
        finish(declare(state, CASUS_BELLI, "Rebel Miners"))
        assert owner(state, "Rebel Miners") == winner


@pytest.mark.parametrize(
    ("card", "means", "bonus"),
    [
        ("New Military Tactics", {}, 3),
        ("Alien Booby Trap", {"prestige": 1}, 3),
        ("Rebel Fuel Refinery", {"goods": ["Rebel Miners"]}, 2),
        ("Rebel Convict Mines", {"hand": spare(1)}, 1),
    ],
)
def test_temporary_military_defends_and_is_paid_for(card, means, bonus):
    for military, winner in ((2 + bonus, 0), (1 + bonus, 1)):
        defender = seat(None, "Rebel Miners", "Gem World", card, **means)
        state = war(attacker(CASUS_BELLI, military, prestige=1), defender)
        play(declare(state, CASUS_BELLI, "Rebel Miners"), "pass")
        assert state.decision().kind == "defend"
        player = finish(state, f"use:{card}").players[1]
        assert owner(state, "Rebel Miners") == winner
        assert (player.prestige, player.hand_size, state.players[0].goods) == (0, 0, ())
        assert player.goods == ()
        assert "New Military Tactics" not in player.tableau


def test_a_defender_without_a_rare_good_gets_nothing_from_the_fuel_refinery():
    defender = seat(None, "Rebel Fuel Refinery", "Gem World", goods=["Gem World"])
    state = declare(war(attacker(SEAT, 3), defender), SEAT, "Rebel Fuel Refinery")
    assert owner(state, "Rebel Fuel Refinery") == 0


def test_a_defender_may_use_the_rest_of_a_power_used_to_settle():
    defender = seat(
        None, "Rebel Miners", "Space Mercenaries", hand=["Avian Uplift Race", *spare(4)]
    )
    state = play(war(attacker(SEAT, 3), defender), "place:Avian Uplift Race")
    play(pay(declare(state, SEAT, "Rebel Miners")), "pass")
    pay(play(state, "use:Space Mercenaries"))
    assert state.decision() is None, "both uses are spent"
    assert owner(state, "Rebel Miners") == 1
    assert state.players[1].hand_size == 2


def test_the_attacker_adds_temporary_military_when_declaring():
    state = war(attacker(SEAT, 0, "New Military Tactics"), seat(None, "Rebel Colony", "Gem World"))
    finish(declare(state, SEAT, "Rebel Colony"), "use:New Military Tactics")
    assert owner(state, "Rebel Colony") == 0


def test_the_prestige_settle_bonus_counts_in_attack_and_defense():
    bonus = {"prestige_action": "settle"}
    for defense, winner in (({}, 0), (bonus, 1)):
        state = war(attacker(SEAT, 0, **bonus), seat("settle", "Rebel Miners", OORT, **defense))
        assert owner(finish(declare(state, SEAT, "Rebel Miners")), "Rebel Miners") == winner


def test_military_raised_in_defense_helps_the_defenders_own_later_attack():
    defender = seat(None, "Rebel Miners", ALLIANCE, "New Military Tactics")
    state = war(attacker(SEAT, 1, "Pirate World"), defender)
    declare(declare(state, SEAT, "Rebel Miners"), ALLIANCE, "Pirate World")
    finish(state, "pass", "use:New Military Tactics")
    assert (owner(state, "Rebel Miners"), owner(state, "Pirate World")) == (1, 1)


def test_a_lost_worlds_powers_serve_its_old_empire_to_the_end_of_the_phase():
    state = war(
        attacker(CLOAKING, 4),
        seat(None, "New Sparta", "Star Nomad Lair", "Gem World"),
        seat(None, "Epsilon Eridani", CLOAKING, "Expedition Force"),
    )
    finish(declare(declare(state, CLOAKING, "New Sparta"), CLOAKING, "Star Nomad Lair"))
    assert (owner(state, "New Sparta"), owner(state, "Star Nomad Lair")) == (0, 1)


@pytest.mark.parametrize(
    ("power", "old", "new"),
    [
        (SEAT, "Gem Smugglers", "Rebel Fuel Cache"),
        (ALLIANCE, "Hive World", "Imperium Warlord"),
        (CLOAKING, "Hive World", "Epsilon Eridani"),
    ],
)
def test_a_new_world_is_no_target_and_opens_no_empire(power, old, new):
    state = war(seat("settle", old, hand=[new, *spare(2)]), attacker(power, 6))
    assert options(pay(play(state, f"place:{new}"))) == []
    assert owner(state, new) == 0


def test_a_new_worlds_military_does_not_defend():
    defender = seat("settle", "Rebel Miners", hand=["Epsilon Eridani", *spare(2)])
    state = play(war(defender, attacker(SEAT, 1)), "place:Epsilon Eridani")
    assert owner(finish(declare(state, SEAT, "Rebel Miners")), "Rebel Miners") == 1


def test_a_player_who_placed_a_world_needs_improved_logistics():
    def after_placing(*more):
        player = attacker(SEAT, 2, *more, hand=["Pilgrimage World"], draws=spare(1))
        return play(war(player, seat(None, "Rebel Miners", OORT)), "place:Pilgrimage World")

    assert options(after_placing()) == []
    assert options(after_placing(SNEAK)) == []
    state = finish(declare(after_placing(LOGISTICS), SEAT, "Rebel Miners"))
    assert owner(state, "Rebel Miners") == 0
    assert state.players[0].hand_size == 1, "one Settle bonus"


TWO_TARGETS = seat(None, "Rebel Miners", "Rebel Base", "Rebel Fuel Cache", "Gem World")


def test_two_takeovers_need_improved_logistics_and_two_powers():
    for more in ([CASUS_BELLI], [LOGISTICS]):
        state = war(attacker(SEAT, 2, *more, prestige=1), TWO_TARGETS)
        assert options(declare(state, SEAT, "Rebel Miners")) == []


@pytest.mark.parametrize(
    ("first", "second", "owners", "cards"),
    [
        ("Rebel Miners", "Rebel Fuel Cache", (0, 0), 1),
        ("Rebel Miners", "Rebel Base", (0, 1), 1),
        ("Rebel Base", "Rebel Miners", (1, 1), 0),
    ],
)
def test_a_second_takeover_fails_if_the_first_does(first, second, owners, cards):
    state = war(attacker(SEAT, 2, CASUS_BELLI, LOGISTICS, prestige=1), TWO_TARGETS)
    finish(declare(declare(state, SEAT, first), CASUS_BELLI, second))
    assert (owner(state, first), owner(state, second)) == owners
    assert state.players[0].hand_size == cards


def test_only_improved_logistics_places_a_world_after_a_declaration():
    player = attacker(SEAT, 3, LOGISTICS, SNEAK, hand=["Hive World"])
    state = declare(play(war(player, TWO_TARGETS), "pass"), SEAT, "Rebel Base")
    assert offered(state, "use") == {LOGISTICS}
    finish(state, f"use:{LOGISTICS}")
    assert (owner(state, "Hive World"), owner(state, "Rebel Base")) == (0, 1)
    assert state.players[0].hand_size == 0


@pytest.mark.parametrize(
    ("start_worlds", "first"),
    [
        (["Alpha Centauri", "Earth's Lost Colony", "Old Earth"], 0),
        (["Alpha Centauri", "Old Earth", "Earth's Lost Colony"], 1),
    ],
)
def test_rival_attempts_resolve_clockwise_from_the_lowest_start_world(start_worlds, first):
    rivals = [
        seat(None, world, CASUS_BELLI, "Drop Ships", prestige=1) for world in start_worlds[:2]
    ]
    state = war(*rivals, seat("settle", start_worlds[2], "Hive World"), first_seat=None)
    finish(declare(declare(state, CASUS_BELLI, "Hive World"), CASUS_BELLI, "Hive World"))
    assert owner(state, "Hive World") == first
    assert (state.players[first].prestige, state.players[1 - first].prestige) == (2, 0)


def test_the_security_council_stops_one_attempt_against_anyone():
    state = war(
        attacker(SEAT, 2),
        seat(None, "Rebel Miners", "Rebel Fuel Cache", "Gem World"),
        seat(None, COUNCIL, prestige=2),
        seat(None, "New Sparta", CASUS_BELLI, prestige=1),
    )
    declare(declare(state, SEAT, "Rebel Miners"), CASUS_BELLI, "Rebel Fuel Cache")
    assert (state.decision().seat, options(state)) == (2, ["stop:0", "stop:1", "pass"])
    assert options(play(state, "stop:0")) == []
    assert (owner(state, "Rebel Miners"), owner(state, "Rebel Fuel Cache")) == (1, 3)
    assert state.players[2].prestige == 1


def test_the_security_council_needs_prestige_and_a_past_placement():
    state = war(attacker(SEAT, 2), seat(None, "Rebel Miners", COUNCIL))
    assert owner(declare(state, SEAT, "Rebel Miners"), "Rebel Miners") == 0
    state = war(attacker(SEAT, 2), seat(None, "Rebel Miners", hand=[COUNCIL, *spare(1)]))
    declare(play(state, f"place:{COUNCIL}"), SEAT, "Rebel Miners")
    assert (owner(state, "Rebel Miners"), state.players[1].prestige) == (0, 1)


def test_a_stopped_first_attempt_fails_the_second():
    defender = seat(None, *TWO_TARGETS["tableau"], COUNCIL, prestige=1)
    state = war(attacker(SEAT, 2, CASUS_BELLI, LOGISTICS, prestige=1), defender)
    declare(declare(state, SEAT, "Rebel Miners"), CASUS_BELLI, "Rebel Fuel Cache")
    assert owner(finish(state, "stop:0"), "Rebel Fuel Cache") == 1


def test_a_destroyed_first_target_lets_the_second_attempt_go_ahead():
    defender = seat(None, "Former Penal Colony", "Rebel Miners", "Gem World")
    state = war(attacker(BUSTER, 0, SEAT, LOGISTICS), defender)
    finish(declare(declare(state, BUSTER, "Former Penal Colony"), SEAT, "Rebel Miners"))
    assert (owner(state, "Rebel Miners"), state.players[0].hand_size) == (0, 0)


def test_the_invasion_fleet_makes_no_rebel_world_a_military_one():
    assert options(war(attacker(SEAT, 0, FLEET), seat(None, "Rebel Cantina"))) == []


def test_golden_age_puts_a_good_on_a_production_world_taken_over():
    state = war(attacker(SEAT, 2, "Golden Age of Terraforming"), TWO_TARGETS)
    assert finish(declare(state, SEAT, "Rebel Miners")).players[0].goods == ("Rebel Miners",)
