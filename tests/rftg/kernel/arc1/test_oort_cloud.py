"""Alien Oort Cloud Refinery, whose kind its owner can change at any time."""

import pytest

from tests.rftg.kernel.arc1.helpers import OORT, arc, declare, finish, offered, seat, war
from tests.rftg.table import options, play

KINDS = {"Novelty": 2, "Rare": 3, "Genes": 4, "Alien": 5}


def consuming(card, *goods):
    owner = seat(None, card, OORT, *goods, goods=[OORT, *goods])
    return arc(owner, {"actions": ["consume_2x"]})


def producing(*tableau, rival="Rebel Base"):
    return arc(seat(None, OORT, *tableau), seat("produce", rival))


def spend_all(state):
    while offered(state, "spend"):
        play(state, options(state)[0])
    return state


def test_it_comes_with_a_good_that_the_trade_bonus_cannot_sell():
    assert finish(arc(seat("settle", "Old Earth", hand=[OORT])), "place:").players[0].goods == (
        OORT,
    )
    player = arc(seat("consume_trade", OORT, goods=[OORT])).players[0]
    assert (player.goods, player.hand_size) == ((OORT,), 0)
    player = arc(seat("consume_trade", OORT, "Gem World", goods=[OORT, "Gem World"])).players[0]
    assert (player.goods, player.hand_size) == ((OORT,), 2)


@pytest.mark.parametrize("kind", KINDS)
def test_a_consume_power_sells_it_as_any_kind(kind):
    assert play(consuming("Trade League"), f"kind:{kind}").players[0].hand_size == KINDS[kind] + 1


@pytest.mark.parametrize(
    ("card", "goods", "chips"),
    [
        ("Diversified Economy", ["Gem World", "Comet Zone"], 3),
        ("Mining League", ["Comet Zone"], 3),
        ("Galactic Genome Project", ["Hive World"], 3),
        ("Research Labs", [], 1),
        ("Consumer Markets", [], 1),
    ],
)
def test_its_kind_allows_a_consume_power_but_never_forces_it(card, goods, chips):
    assert play(consuming(card, *goods), "pass").players[0].chips == 0
    assert spend_all(play(consuming(card, *goods), f"use:{card}")).players[0].chips == chips


@pytest.mark.parametrize("card", ["Old Earth", "Terraformed World", "Galactic Exchange"])
def test_a_power_for_any_kind_must_take_it(card):
    assert consuming(card).players[0].chips == 1


def test_an_up_to_power_may_leave_its_good_but_no_other_worlds():
    state = consuming("Consumer Markets", "Gem World")
    assert "pass" not in options(state)
    assert play(state.copy(), f"spend:{OORT}").players[0].chips == 2
    assert play(state, "spend:Gem World", "pass").players[0].goods == (OORT,)


def test_it_is_one_kind_at_a_time():
    assert options(consuming("Diversified Economy", "Gem World", "Spice World")) == []


@pytest.mark.parametrize(
    ("action", "power", "card"),
    [
        ("settle", "Lifeforms, Inc", "Mining World"),
        ("settle", "Rebel Fuel Refinery", "Rebel Miners"),
        ("develop", "Golden Age of Terraforming", "Galactic Advertisers"),
    ],
)
def test_its_good_pays_for_a_power_of_any_kind(action, power, card):
    state = arc(seat(action, OORT, power, goods=[OORT], hand=[card]))
    player = finish(state, f"place:{card}").players[0]
    assert (player.tableau[-1], OORT in player.goods) == (card, False)


def test_its_good_pays_only_once():
    tableau = [OORT, "Lifeforms, Inc", "Golden Age of Terraforming"]
    assert options(arc(seat("settle", *tableau, goods=[OORT], hand=["New Earth"]))) == []


def test_a_good_from_mining_robots_is_rare_and_the_world_then_counts_as_genes():
    state = producing(
        "Mining Robots", "Pan-Galactic League", "Mining Conglomerate", "Research Labs"
    )
    if offered(state, "use"):
        play(state, "use:Mining Robots")
    assert (state.players[0].goods, state.players[0].hand_size) == ((OORT,), 1 + 2)


def test_its_kind_never_forces_a_produce_power():
    state = producing("Mining Robots")
    assert "pass" in options(state)
    assert play(state, "pass").players[0].goods == ()


@pytest.mark.parametrize(("kind", "cards"), [("Novelty", 1), ("Rare", 2), ("Genes", 0)])
def test_the_kind_produced_is_the_owners_choice(kind, cards):
    state = arc(seat("produce", OORT, "Consumer Markets", "Mining Conglomerate"))
    assert play(state, "bonus:", f"kind:{kind}").players[0].hand_size == cards


def test_the_kind_produced_can_deny_a_rivals_lead():
    rival = seat(None, "Volcanic World", "Mining Conglomerate")
    for kind, cards in (("Rare", 0), ("Genes", 2)):
        assert play(arc(seat("produce", OORT), rival), f"kind:{kind}").players[1].hand_size == cards


@pytest.mark.parametrize(
    ("old", "new"), [(OORT, "Gem World"), (OORT, "Plague World"), ("Refugee World", OORT)]
)
def test_it_replaces_and_is_replaced_by_a_world_of_any_kind(old, new):
    state = arc(seat("settle", "Terraforming Engineers", old, hand=[new]))
    finish(state, *["pass"] * bool(offered(state, "place")), "use:Terraforming Engineers")
    assert state.players[0].tableau == ("Terraforming Engineers", new)


def test_it_is_never_gray():
    assert options(arc(seat("settle", "Terraforming Engineers", OORT, hand=["Old Earth"]))) == []


@pytest.mark.parametrize(("card", "taken"), [("Expedition Force", True), ("Drop Ships", False)])
def test_it_defends_as_the_kind_that_serves_its_owner(card, taken):
    attacker = ["Interstellar Casus Belli", "Imperium Invasion Fleet", "Alien Tech Institute"]
    state = war(
        seat("settle", *attacker, prestige=1), seat(None, OORT, card, "Alien Uplift Center")
    )
    finish(declare(state, "Interstellar Casus Belli", OORT))
    assert (OORT in state.players[0].tableau) == taken


def test_one_kind_serves_both_the_goals_and_the_bonuses_at_the_end():
    """As Novelty it ties for Largest Industry, for 3; as Genes it scores 2 for the Project."""
    goal = "Largest Industry"
    state = arc(
        seat(None, OORT, "Gem World", "Asteroid Belt", "Galactic Genome Project"),
        seat(None, "Spice World", "Artist Colony", "Radioactive World", goals=[goal]),
        scenario={"goals": [goal], "round_limit": 1},
        phase="round_end",
    )
    assert (state.phase, state.scores[0]) == ("over", 3 + 3)
