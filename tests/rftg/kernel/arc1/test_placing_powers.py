"""The Develop and Settle powers that the expansions add."""

import json

import pytest

from tests.rftg.kernel.arc1.helpers import arc, finish, offered, pay, seat, spare
from tests.rftg.table import options, play

LOGISTICS, SNEAK, ENGINEERS = "Improved Logistics", "Rebel Sneak Attack", "Terraforming Engineers"
CLOAKING, FLEET = "Imperium Cloaking Technology", "Imperium Invasion Fleet"
GOLDEN_AGE, SCAVENGERS = "Golden Age of Terraforming", "Galactic Scavengers"
BY_DEFENSE = ["Star Nomad Lair", "Alien Robot Sentry", "Pirate World", "Malevolent Lifeforms"]
BY_DEFENSE += ["Lost Alien Warship"]


def responding(phase, *tableau, **keys):
    """A phase that the other player chose, so that no bonus applies."""
    return arc(seat(None, *tableau, **keys), {"actions": [phase]})


def fewest_cards(phase, card, *tableau, **keys):
    """The fewest other cards in hand with which a card can be placed, or None."""
    for count in range(10):
        state = responding(phase, *tableau, hand=[card, *spare(count)], **keys)
        if card in offered(state, "place"):
            assert card in finish(state, f"place:{card}").players[0].tableau
            return count
    return None


def saved(state):
    return json.loads(state.to_json())["players"][0].get("saved", {}).get(SCAVENGERS, [])


def test_all_draws_at_the_start_of_develop_come_before_the_discards():
    state = responding(
        "develop", "Galactic Power Brokers", "Information Hub", "Galactic Developers"
    )
    assert (state.decision().kind, state.players[0].hand_size) == ("discard", 2 + 1 + 1)
    assert pay(state).players[0].hand_size == 2


@pytest.mark.parametrize(
    ("power", "card", "prestige"),
    [
        ("Pan-Galactic Affluence", "Space Marines", 1),
        ("Federation Capital", "Trade League", 1),
        ("Federation Capital", "Pan-Galactic Research", 1),
        ("Federation Capital", "Drop Ships", 0),
        ("Federation Capital", "Imperium Planet Buster", 0),
        ("Rebel Council", "Rebel Pact", 1),
        ("Rebel Freedom Fighters", "Rebel Troops", 1),
        ("Rebel Council", "Space Marines", 0),
        ("Old Earth", "Pan-Galactic Affluence", 0),
        ("Rebel Freedom Fighters", "Rebel Miners", 1),
        ("Imperium Capital", "Rebel Miners", 1),
        ("Imperium Capital", "Rebel Cantina", 0),
        ("Imperium Capital", "Hive World", 0),
        ("Alien Cornucopia", "Hive World", 1),
        ("Alien Cornucopia", "Gem World", 1),
        ("Alien Cornucopia", "Asteroid Belt", 0),
        ("Pan-Galactic Mediator", "Rebel Miners", 0),
    ],
)
def test_prestige_after_placing_besides_the_cards_own(power, card, prestige):
    printed = responding("settle", "Old Earth").cards[card]
    phase = "develop" if printed.type == "development" else "settle"
    state = responding(phase, power, "Lost Alien Battle Fleet", hand=[card, *spare(9)])
    assert finish(state, f"place:{card}").players[0].prestige == prestige + printed.prestige


@pytest.mark.parametrize(
    ("phase", "card", "tableau", "goods", "cards"),
    [
        ("develop", "Trade League", ["R&D Crash Program"], [], 3),
        ("develop", "Trade League", ["Pan-Galactic Research", "Retrofit & Salvage, Inc"], [], 4),
        ("develop", "Trade League", [GOLDEN_AGE, "Comet Zone"], ["Comet Zone"], 4),
        ("develop", "Trade League", [GOLDEN_AGE, "Hive World"], ["Hive World"], 6),
        ("settle", "New Earth", [GOLDEN_AGE, "Hive World"], ["Hive World"], 2),
        ("settle", "New Earth", [GOLDEN_AGE, "Comet Zone"], ["Comet Zone"], 5),
        ("settle", "Alien Data Repository", ["Lifeforms, Inc", "Hive World"], ["Hive World"], 4),
        ("settle", "New Earth", ["Universal Peace Institute", "Mining Mole Uplift Race"], [], 2),
        ("settle", "New Earth", ["Doomed World"], [], 0),
        ("settle", "Alien Toy Shop", ["Doomed World"], [], 3),
        ("settle", "Deserted Alien World", ["Doomed World"], [], 0),
        ("settle", "Alien Toy Shop", ["Deserted Alien World"], [], 1),
        ("settle", "Plague World", ["Alien Uplift Center"], [], 1),
        ("settle", "Prosperous World", ["Smuggling World", "Gem Smugglers"], [], 2),
        ("settle", "Rebel Colony", ["Rebel Cantina"], [], 4),
        ("settle", "Alien Booby Trap", ["Rebel Cantina"], [], 1),
        ("settle", "Alien Robot Sentry", ["Rebel Cantina"], [], None),
        ("settle", "Rebel Colony", ["Rebel Cantina", "Space Marines"], [], 4),
        ("settle", "Rebel Colony", ["Rebel Alliance"], [], 2),
        ("settle", "Hive World", ["Rebel Alliance"], [], None),
        ("settle", "Rebel Homeworld", ["Rebel Alliance", "Contact Specialist"], [], 5),
        ("settle", "Rebel Homeworld", ["Rebel Alliance", "Rebel Pact", "Replicant Robots"], [], 1),
        ("settle", "Rebel Miners", ["Rebel Pact"], [], None),
        ("settle", "New Earth", ["Rebel Pact", "Rebel Cantina"], [], 5),
        ("settle", "Lost Alien Warship", ["Alien Research Team"], [], 4),
        ("settle", "Lost Alien Warship", ["Alien Research Team", "Colony Ship"], [], 4),
        ("settle", "Alien Booby Trap", ["Alien Research Team"], [], None),
        ("settle", "Uplift Revolt World", ["Ravaged Uplift World"], [], 4),
        ("settle", "Hive World", ["Ravaged Uplift World"], [], None),
        ("settle", "Hive World", ["Pan-Galactic Mediator"], [], None),
        ("settle", "New Earth", [CLOAKING, "Drop Ships"], [], 0),
        ("settle", "New Earth", [CLOAKING, "Space Marines"], [], 5),
        ("settle", "New Earth", [CLOAKING, "Space Marines", "Replicant Robots"], [], 3),
        ("settle", "New Earth", [CLOAKING, "Space Marines", "Alpha Centauri"], [], 0),
        ("settle", "Hive World", [CLOAKING, "Expedition Force"], [], None),
        ("settle", "New Earth", [FLEET, "Space Marines"], [], 0),
        ("settle", "New Earth", [FLEET, "Expedition Force"], [], 5),
        ("settle", "Hive World", ["Space Mercenaries"], [], 2),
        ("settle", "Malevolent Lifeforms", ["Space Mercenaries"], [], None),
        ("settle", "Rebel Base", ["Mercenary Fleet", "Rebel Troops"], [], 3),
        ("settle", "Rebel Miners", ["Primitive Rebel World", "Rebel Convict Mines"], [], 2),
        ("settle", "Rebel Miners", ["Rebel Fuel Refinery", "Comet Zone"], ["Comet Zone"], 0),
        ("settle", "Rebel Fuel Cache", ["Rebel Fuel Refinery"], [], None),
    ],
)
def test_what_a_card_takes_to_place(phase, card, tableau, goods, cards):
    assert fewest_cards(phase, card, *tableau, goods=goods) == cards


@pytest.mark.parametrize("power", ["Terraforming Robots", "Imperium Fuel Depot"])
def test_cards_drawn_after_placing_cannot_pay_for_the_placement(power):
    assert fewest_cards("settle", "New Earth", power) == 5
    assert fewest_cards("settle", "Hive World", power, "Space Mercenaries") == 2


def test_a_windfall_good_cannot_pay_for_its_own_world():
    assert fewest_cards("settle", "Pre-Sentient Race", "Lifeforms, Inc") == 2


def test_every_source_of_temporary_military_adds_up():
    sources = [
        "New Military Tactics",
        "Alien Booby Trap",
        "Rebel Fuel Refinery",
        "Rebel Convict Mines",
    ]
    means = {"prestige": 1, "goods": ["Rebel Fuel Refinery"], "hand": ["Alien Guardian", *spare(1)]}
    player = finish(responding("settle", *sources, **means), "place:Alien Guardian").players[0]
    assert (player.tableau[-1], player.hand_size, player.prestige) == ("Alien Guardian", 0, 1)
    for missing in sources:
        tableau = [card for card in sources if card != missing] + ["Comet Zone"]
        state = responding("settle", *tableau, **{**means, "goods": ["Comet Zone"]})
        assert offered(state, "place") == set()


@pytest.mark.parametrize(
    ("tableau", "military"),
    [
        (["Hidden Fortress", "Hive World", "Rebel Base", "Gem World"], 3),
        (["Uplift Mercenary Force", "Avian Uplift Race", "Uplift Gene Breeders"], 2),
        (["Uplift Mercenary Force", "Uplift Revolt World"], 4),
        (["Rebel Freedom Fighters"], 1),
        (["Rebel Freedom Fighters", "Imperium Lords", "Imperium Capital", "Space Marines"], 1),
    ],
)
def test_military_that_depends_on_the_tableau(tableau, military):
    for defense, world in enumerate(BY_DEFENSE, start=1):
        state = responding("settle", *tableau, hand=[world])
        assert (world in offered(state, "place")) == (defense <= military)


def test_a_player_who_could_conquer_may_pay_for_the_mediators_prestige():
    tableau = ["Pan-Galactic Mediator", "Rebel Cantina", "Drop Ships"]
    for method, prestige, cards in (("conquer", 0, 2), ("use:Rebel Cantina", 1, 0)):
        state = responding("settle", *tableau, hand=["Rebel Miners", *spare(2)])
        player = finish(state, "place:Rebel Miners", method).players[0]
        assert (player.prestige, player.hand_size) == (prestige, cards)


@pytest.mark.parametrize(
    ("phase", "card", "power"),
    [
        ("develop", "Space Marines", "R&D Crash Program"),
        ("settle", "Gem World", CLOAKING),
        ("settle", "Gem World", FLEET),
    ],
)
def test_a_power_that_discards_its_card_is_optional(phase, card, power):
    for pick, cards in (("buy", 0), (f"use:{power}", 2)):
        state = responding(phase, "Old Earth", power, hand=[card, *spare(2)])
        player = finish(state, f"place:{card}", pick).players[0]
        assert (player.hand_size, power in player.tableau) == (cards, pick == "buy")


def test_temporary_military_may_be_used_when_it_is_not_needed():
    state = responding("settle", "Old Earth", "New Military Tactics")
    assert finish(state, "use:New Military Tactics").players[0].tableau == ("Old Earth",)


def test_a_second_world_follows_a_first_and_earns_no_second_bonus():
    hand = ["Pilgrimage World", "Refugee World", "Dying Colony"]
    player = seat("settle", LOGISTICS, "Terraforming Robots", hand=hand, draws=spare(3))
    assert options(play(arc(player), "pass")) == []
    state = play(arc(player), "place:Pilgrimage World", f"use:{LOGISTICS}", "place:Refugee World")
    assert options(state) == []
    assert state.players[0].hand_size == 1 + 1 + 2


def test_the_settle_bonus_card_can_be_the_second_world():
    state = arc(seat("settle", LOGISTICS, hand=["Pilgrimage World"], draws=["Refugee World"]))
    finish(state, "place:Pilgrimage World", f"use:{LOGISTICS}")
    assert state.players[0].tableau[-1] == "Refugee World"


@pytest.mark.parametrize(
    ("first", "first_cost", "second", "second_cost"),
    [
        ("Doomed World", 1, "Plague World", 3),
        ("Alpha Centauri", 2, "Mining World", 3),
        ("Terraforming Colonists", 2, "Gem World", 2),
        ("Lifeforms, Inc", 3, "Gem World", 2),
    ],
)
def test_the_first_worlds_powers_do_not_serve_the_second(first, first_cost, second, second_cost):
    hand = [*spare(first_cost + second_cost + 1), first, second]
    state = responding("settle", LOGISTICS, "Hive World", hand=hand, goods=["Hive World"])
    play(pay(play(state, f"place:{first}")), f"use:{LOGISTICS}")
    assert state.decision().kind == "pay"
    assert finish(state).players[0].tableau[-2:] == (first, second)
    assert state.players[0].hand_size == 1


@pytest.mark.parametrize(
    ("army", "first", "second"),
    [
        ("New Sparta", "Former Penal Colony", "Hive World"),
        ("Hidden Fortress", "Star Nomad Lair", "Rebel Miners"),
        ("New Sparta", "Alien Booby Trap", "Hive World"),
    ],
)
def test_the_first_world_adds_no_military_for_the_second(army, first, second):
    state = responding("settle", army, LOGISTICS, SNEAK, hand=[first, second])
    assert options(play(state, f"place:{first}")) == []


@pytest.mark.parametrize(
    ("power", "first", "second"),
    [
        ("New Military Tactics", "Hive World", "Pirate World"),
        (FLEET, "Mining World", "Pirate World"),
        ("Alien Booby Trap", "Pan-Galactic Security Council", "Pirate World"),
        ("Lifeforms, Inc", "Empath World", "Mining World"),
    ],
    ids=[
        "temporary Military lasts",
        "a discarded card's Military lasts",
        "new prestige",
        "new good",
    ],
)
def test_what_carries_over_to_the_second_world(power, first, second):
    state = responding("settle", power, LOGISTICS, hand=[*spare(1), first, second])
    finish(pay(play(state, f"place:{first}")), f"use:{LOGISTICS}")
    assert state.players[0].tableau[-2:] == (first, second)


def test_a_spent_genes_good_is_a_discount_on_one_world():
    goods = ["Lifeforms, Inc", "Hive World"]
    state = responding(
        "settle", *goods, LOGISTICS, goods=goods, hand=["Mining World", "Comet Zone"]
    )
    assert options(play(state, "place:Mining World", "spend:Hive World")) == []


def test_sneak_attack_only_conquers_and_only_after_a_world():
    hand = ["Pilgrimage World", "Rebel Miners", "Rebel Fuel Cache", "Hive World", "Refugee World"]
    player = seat("settle", "New Sparta", SNEAK, "Rebel Cantina", hand=hand, draws=spare(1))
    assert options(play(arc(player), "pass")) == []
    state = play(arc(player), "place:Pilgrimage World", f"use:{SNEAK}")
    assert options(state) == ["place:Rebel Miners", "place:Rebel Fuel Cache"]
    assert options(play(state, "place:Rebel Miners")) == []
    assert SNEAK not in state.players[0].tableau
    assert state.players[0].hand_size == 3 + 1


def test_sneak_attack_follows_improved_logistics_and_may_use_cloaking():
    hand = ["Rebel Miners", "Rebel Fuel Cache", "Tourist World"]
    state = responding("settle", "New Sparta", LOGISTICS, SNEAK, CLOAKING, hand=hand)
    play(state, "place:Rebel Miners", f"use:{LOGISTICS}", "place:Rebel Fuel Cache", f"use:{SNEAK}")
    assert state.players[0].tableau == ("New Sparta", LOGISTICS, *hand)


def test_the_fuel_depot_draws_two_and_discards_one_of_any():
    state = responding("settle", "Imperium Fuel Depot", hand=["Pilgrimage World", "New Earth"])
    assert play(state, "place:Pilgrimage World").players[0].hand_size == 3
    assert finish(state, "discard:New Earth").players[0].hand_size == 2


@pytest.mark.parametrize(
    ("world", "goods"), [("Gem World", 1), ("Asteroid Belt", 1), ("Doomed World", 0)]
)
def test_golden_age_puts_a_good_on_a_new_production_world(world, goods):
    state = responding("settle", GOLDEN_AGE, hand=[world, *spare(2)])
    assert len(finish(state, f"place:{world}").players[0].goods) == goods


@pytest.mark.parametrize(("phase", "card"), [("develop", "Space Marines"), ("settle", "Gem World")])
def test_scavengers_saves_one_card_of_a_payment(phase, card):
    state = responding(phase, SCAVENGERS, hand=[card, "New Earth", *spare(2)])
    finish(state, f"place:{card}", "save:New Earth")
    assert (saved(state), state.players[0].hand_size, state.discard_size) == (["New Earth"], 1, 1)


@pytest.mark.parametrize(
    ("power", "world"), [("Replicant Robots", "Gem World"), ("Space Mercenaries", "Rebel Miners")]
)
def test_scavengers_saves_nothing_without_a_payment(power, world):
    state = responding("settle", SCAVENGERS, power, hand=[world, *spare(2)])
    assert saved(finish(state, f"place:{world}")) == []


@pytest.mark.parametrize(
    ("old", "allowed"),
    [
        ("Gem World", {"Spice World", "Galactic Studios"}),
        ("Artist Colony", {"Secluded World", "Spice World"}),
        ("Doomed World", {"Tourist World"}),
        ("Old Earth", {"Tourist World", "Terraformed World"}),
        ("New Survivalists", set()),
    ],
)
def test_a_replacement_is_non_military_of_one_kind_and_up_to_three_dearer(old, allowed):
    hand = ["Secluded World", "Spice World", "Galactic Studios", "Pirate World", "Comet Zone"]
    hand += ["Tourist World", "Terraformed World", "Rebel Underground"]
    state = play(responding("settle", ENGINEERS, old, hand=hand), "pass")
    assert offered(state, "use") == ({ENGINEERS} if allowed else set())
    if allowed:
        play(state, f"use:{ENGINEERS}")
        assert (offered(state, "place") or {state.players[0].tableau[-1]}) == allowed


def test_a_replacement_gives_its_windfall_and_prestige_and_nothing_else():
    new, others = "Alien Tourist Attraction", ["Terraforming Robots", LOGISTICS]
    keys = {"goods": [SCAVENGERS], "saved": {SCAVENGERS: ["New Earth"]}}
    state = arc(seat("settle", ENGINEERS, SCAVENGERS, *others, hand=[new, "Dying Colony"], **keys))
    player = play(state, "pass", f"use:{ENGINEERS}").players[0]
    assert options(state) == []
    assert (player.tableau, player.goods) == ((ENGINEERS, *others, new), (new,))
    assert (player.prestige, player.hand_size, state.discard_size) == (2, 1, 3)


def test_a_replacement_is_in_addition_to_settling_but_not_of_the_new_world():
    hand = ["Secluded World", "Spice World"]
    assert options(play(responding("settle", ENGINEERS, hand=hand), "place:Secluded World")) == []
    state = responding("settle", ENGINEERS, "Gem World", GOLDEN_AGE, hand=hand)
    player = play(state, "place:Secluded World", f"use:{ENGINEERS}").players[0]
    assert (player.tableau[-2:], player.goods) == (tuple(hand), ("Secluded World",))


def test_a_crash_program_cannot_make_way_for_its_own_copy():
    assert fewest_cards("develop", "R&D Crash Program", "R&D Crash Program") is None
