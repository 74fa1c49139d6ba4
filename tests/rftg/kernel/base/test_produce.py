"""V: Produce."""

import pytest

from tests.rftg.kernel.base.helpers import MONEY, cards_offered, finish, phase
from tests.rftg.table import options, play, position


def produce(tableau, *picks, chosen=False, **player):
    return phase("produce", tableau, *picks, chosen=chosen, **player)


def test_each_empty_production_world_takes_one_card_from_the_supply():
    state = produce(["Artist Colony", "New Earth", "Asteroid Belt"], goods=["New Earth"])
    assert state.players[0].goods == ("Artist Colony", "New Earth")
    assert state.supply_size == 120 - 4 - 2


def test_the_bonus_must_fill_one_empty_windfall_world_of_the_players_choice():
    worlds = ["Asteroid Belt", "Empath World", "Refugee World"]
    state = produce(worlds, chosen=True, goods=worlds[:1])
    assert options(state) == ["produce:Empath World", "produce:Refugee World"]
    play(state, "produce:Refugee World")
    assert (options(state), state.players[0].goods) == ([], ("Asteroid Belt", "Refugee World"))


@pytest.mark.parametrize(
    ("card", "filled"),
    [
        ("Expanding Colony", "Refugee World"),
        ("Free Trade Association", "Refugee World"),
        ("Mining Robots", "Asteroid Belt"),
        ("Mining League", "Asteroid Belt"),
        ("Genetics Lab", "Empath World"),
        ("Alien Rosetta Stone World", "Alien Robot Sentry"),
    ],
)
def test_a_power_for_one_kind_of_windfall_world(card, filled):
    state = produce([card, "Refugee World", "Asteroid Belt", "Empath World", "Alien Robot Sentry"])
    assert (options(state), state.players[0].goods) == ([], (filled,))


@pytest.mark.parametrize(("first", "goods"), [("Asteroid Belt", 1), ("Empath World", 2)])
def test_the_order_of_windfall_powers_is_free(first, goods):
    tableau = ["Mining Robots", "Galactic Engineers", "Asteroid Belt", "Empath World"]
    state = produce(tableau, "use:Galactic Engineers", f"produce:{first}")
    assert (options(state), len(state.players[0].goods)) == ([], goods)


@pytest.mark.parametrize(
    ("tableau", "goods", "drawn"),
    [
        (["Rebel Underground"], [], 1),
        (["Merchant Guild"], [], 2),
        (["Gem World"], [], 1),
        (["Lost Species Ark World", "Comet Zone"], [], 3),
        (["Lost Species Ark World", "Gem World"], ["Lost Species Ark World", "Gem World"], 0),
        (["Runaway Robots"], [], 0),
        (["Runaway Robots", "Mining Robots"], [], 1),
        (["Consumer Markets", "Artist Colony", "Spice World", "New Earth"], [], 2),
        (["Consumer Markets", "Artist Colony", "Spice World"], ["Spice World"], 1),
        (["Research Labs", "Alien Robotic Factory", "Plague World"], [], 1),
        (["Diversified Economy", "Artist Colony", "Spice World", "New Earth"], [], 2),
        (["Diversified Economy", "Artist Colony"], ["Artist Colony"], 0),
        (["Pan-Galactic League", "Plague World", "Empath World", "New Earth"], ["Plague World"], 2),
    ],
)
def test_cards_drawn(tableau, goods, drawn):
    state = produce(tableau, goods=goods)
    assert (options(state), len(state.hands[0])) == ([], drawn)


@pytest.mark.parametrize(
    ("counter", "producer", "worlds", "drawn"),
    [
        ("Consumer Markets", "Expanding Colony", ["Refugee World"], 1),
        ("Diversified Economy", "Genetics Lab", ["Artist Colony", "Empath World"], 2),
    ],
)
def test_a_windfall_good_counts_only_if_it_is_produced_first(counter, producer, worlds, drawn):
    for first, cards in ((producer, drawn), (counter, drawn - 1)):
        state = produce([counter, producer, *worlds], f"use:{first}")
        assert (options(state), len(state.hands[0])) == ([], cards)
        assert state.players[0].goods == tuple(worlds)


@pytest.mark.parametrize(
    ("own", "rival", "drawn"),
    [
        (["New Earth"], ["Gem World"], 2),
        (["New Earth"], ["Rebel Miners"], 0),
        (["New Earth"], ["Asteroid Belt"], 0),
        (["New Earth", "Space Port", "Rebel Miners"], ["Mining World"], 2),
        (["Artist Colony"], ["Gem World"], 0),
    ],
)
def test_the_most_rare_goods_means_more_than_any_other_player(own, rival, drawn):
    state = position(
        {"tableau": ["Mining Conglomerate", *own]}, {}, {"tableau": rival, "actions": ["produce"]}
    )
    assert len(finish(state).hands[0]) == drawn


def test_a_card_may_be_discarded_to_produce_on_a_windfall_world():
    state = produce(["Terraforming Colonists", "Asteroid Belt", "Empath World"], hand=MONEY[:2])
    assert play(state.copy(), "pass").players[0].goods == ()
    play(state, "use:Terraforming", f"discard:{MONEY[0]}", "produce:Empath World")
    assert (state.players[0].goods, state.hands[0]) == (("Empath World",), (MONEY[1],))
    assert options(state) == []


@pytest.mark.parametrize(
    "player", [{"hand": []}, {"hand": MONEY, "goods": ["Asteroid Belt"]}], ids=["no card", "full"]
)
def test_that_needs_a_card_and_an_empty_world(player):
    assert options(produce(["Terraforming Colonists", "Asteroid Belt"], **player)) == []


@pytest.mark.parametrize(
    ("source", "picks"),
    [(["Gem World"], []), (["Consumer Markets", "Artist Colony"], ["use:Consumer Markets"])],
)
def test_the_discard_can_be_a_card_drawn_in_this_phase(source, picks):
    state = produce(["Terraforming Colonists", "Asteroid Belt", *source], *picks)
    assert cards_offered(state, "use") == {"Terraforming Colonists"}
    assert "Asteroid Belt" in play(state, "use:").players[0].goods
    assert finish(state).hands[0] == ()
