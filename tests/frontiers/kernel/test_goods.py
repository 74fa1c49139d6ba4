"""Produce, Trade and Consume, and the world of any kind."""

import pytest

from tests.frontiers.table import (
    farm,
    finish_action,
    fort,
    many,
    options,
    play,
    position,
    seat,
    select,
    windfall,
    world,
)

OORT = "Alien Oort Cloud Factory"
FOUR = {kind: farm(kind) for kind in ("Novelty", "Rare", "Genes", "Alien")}


def stocked(tiles, *colonies, **keys):
    """Seat 1 has a good on each of these tiles that can hold one; seat 0 selects Consume."""
    worlds = [name for name, cells in tiles.items() if cells["type"] == "world"]
    state = position({}, seat(*worlds, *colonies, goods=worlds, **keys), tiles=tiles)
    return play(state, "action:consume")


def test_every_empty_production_colony_produces_and_the_selector_fills_one_windfall():
    tiles = FOUR | {
        "A": windfall("Rare"),
        "B": windfall("Genes"),
        "C": windfall("Rare"),
        "Gray": world(),
    }
    state = position(
        seat("Novelty", "Rare", "Gray", "A", "B", goods=["Rare"]),
        seat("Genes", "Alien", "C"),
        tiles=tiles,
    )
    assert options(play(state, "action:produce")) == ["produce:A", "produce:B"]
    play(state, "produce:B")
    assert [list(empire.goods) for empire in state.players] == [
        ["Novelty", "Rare", "B"],
        ["Genes", "Alien"],
    ]


@pytest.mark.parametrize(("goods", "credits"), [([], 1), (["Comet Zone"], 0)])
def test_comet_zone_pays_only_for_a_new_good(goods, credits):
    assert (
        select(position(seat("Comet Zone", goods=goods)), "produce").players[0].credits == credits
    )


@pytest.mark.parametrize(
    ("own", "theirs", "credits"),
    [([], ["W2", "W3"], 2), ([], ["W2"], 2), (["W0"], ["W2"], 0), ([], [], 0)],
)
def test_mining_industries_compares_only_goods_produced_now(own, theirs, credits):
    miner = seat("W0", "W1", developments=["Mining Industries"], goods=own)
    state = position(miner, seat("W2", "W3", goods=theirs), tiles=many(4, farm("Rare")))
    assert select(state, "produce").players[0].credits == credits


def test_imperium_lords_pay_for_each_rebel_military_colony():
    tiles = {
        "A": fort(1, keywords="Rebel"),
        "B": fort(1, keywords="Rebel"),
        "C": fort(1),
        "D": world(keywords="Rebel"),
    }
    state = position(seat(*tiles, developments=["Imperium Lords"]), tiles=tiles)
    assert select(state, "produce").players[0].credits == 2


def test_in_a_shortage_seats_produce_in_order_and_the_one_caught_short_chooses():
    hoard = seat("W0", stockpile={"goods": ["Alien"] * 9})
    state = position(
        seat("W1", "W2"), hoard, seat("W3"), track=[1, 0, 2], tiles=many(4, farm("Alien"))
    )
    assert options(play(state, "action:produce")) == ["produce:W1", "produce:W2"]
    assert [list(empire.goods) for empire in play(state, "produce:W2").players] == [
        ["W2"],
        ["W0"],
        [],
    ]


@pytest.mark.parametrize(
    ("kind", "price"), [("Novelty", 1), ("Rare", 2), ("Genes", 3), ("Alien", 4)]
)
def test_any_seat_may_sell_one_good_and_the_selector_gains_a_chip(kind, price):
    state = play(stocked(FOUR), f"sell:{kind}")
    assert (state.players[1].credits, len(state.players[1].goods)) == (price, 3)
    assert [empire.chips for empire in state.players] == [1, 0]
    assert state.decision().kind == "action"


@pytest.mark.parametrize(
    ("pick", "credits"), [("sell:Novelty", 1 + 2 + 1), ("sell:Rare", 2 + 1), ("pass", 0)]
)
def test_trade_powers_add_up_but_only_for_a_sale_of_their_kind(pick, credits):
    state = stocked(FOUR, "Spice World", developments=["Export Duties"])
    assert play(state, pick).players[1].credits == credits


def test_a_consume_power_must_be_used_and_only_once():
    state = play(stocked(FOUR, "New Vinland"), "pass")
    assert "pass" not in options(state)
    empire = play(state, "spend:Rare").players[1]
    assert (empire.credits, len(empire.goods)) == (2, 3)


def test_a_power_for_one_kind_takes_no_other():
    state = play(stocked({"Rare": farm("Rare")}, "Galactic News Hub"), "pass")
    assert (state.players[1].chips, list(state.players[1].goods)) == (0, ["Rare"])


@pytest.mark.parametrize(("goods", "taken"), [(2, 2), (3, 3), (4, 3)])
def test_an_up_to_power_is_used_in_full(goods, taken):
    state = finish_action(stocked(many(goods, farm("Novelty")), developments=["Consumer Markets"]))
    empire = state.players[1]
    assert (empire.chips, empire.credits, len(empire.goods)) == (taken, taken, goods - taken)


def test_powers_go_in_any_order_even_one_that_leaves_goods():
    state = play(stocked(many(2, farm("Rare")), "Old Earth", "New Vinland"), "pass")
    assert play(state.copy(), "use:Old Earth:").players[1].chips == 3
    empire = play(state, "use:New Vinland:", "spend:W0").players[1]
    assert (empire.chips, empire.credits, list(empire.goods)) == (0, 2, ["W1"])


def test_different_goods_must_differ():
    tiles = many(2, farm("Rare")) | {"A": farm("Genes"), "B": farm("Alien")}
    state = play(stocked(tiles, developments=["Diversified Economy"]), "pass", "spend:W0")
    assert (state.players[1].chips, list(state.players[1].goods)) == (5, ["W1"])


def test_trade_leagues_sale_is_optional_and_gets_trade_powers():
    state = play(stocked(FOUR, developments=["Trade League"]), "sell:Alien")
    assert len(play(state.copy(), "pass").players[1].goods) == 3
    assert play(state, "use:", "spend:Genes").players[1].credits == (4 + 1) + (3 + 1)


def test_the_prosperous_economy_example():
    keys = {"developments": ["Prosperous Economy", "Galactic Salon"]}
    state = finish_action(stocked(many(3, farm("Rare")), "New Vinland", "Old Earth", **keys))
    assert (state.players[1].credits, state.players[1].chips) == (2, 8)


def test_prosperous_economy_neither_consumes_nor_counts_the_trade():
    state = play(stocked(FOUR, developments=["Prosperous Economy"]), "sell:Rare")
    assert (state.players[1].chips, len(state.players[1].goods)) == (0, 3)


def test_the_oort_clouds_kind_is_set_for_an_action_and_its_good_keeps_its_own():
    state = play(
        position(seat(OORT, "Galactic News Hub", goods=["Galactic News Hub"])), "action:produce"
    )
    assert options(state) == ["kind:Novelty", "kind:Rare", "kind:Genes", "kind:Alien"]
    assert play(state, "kind:Genes").players[0].goods[OORT] == "Genes"
    assert options(play(state, "action:consume")) == ["sell:Galactic News Hub", "pass"]
    assert play(state, "sell:Galactic News Hub").players[0].goods == {OORT: "Genes"}


def test_its_good_can_be_consumed_but_not_sold_by_a_power():
    for development_, left in (("Civic Works", {}), ("Trade League", {OORT: "Rare"})):
        state = position(seat(OORT, goods={OORT: "Rare"}, developments=[development_]))
        assert play(state, "action:consume").players[0].goods == left
        assert state.decision().kind == "action"


@pytest.mark.parametrize(("kind", "credits"), [("Rare", 4), ("Genes", 3)])
def test_its_kind_affects_its_own_placement(kind, credits):
    state = position(seat("Scrap Belt", explored=[OORT], credits=5, colonists=1))
    assert (
        play(state, "action:settle", f"kind:{kind}", f"settle:{OORT}").players[0].credits == credits
    )


@pytest.mark.parametrize("kind", list(FOUR))
def test_it_cannot_be_gray_for_terraforming_engineers(kind):
    tiles = {"Gray": world(3), "Mine": farm("Rare", cost=3)}
    state = position(
        seat(OORT, developments=["Terraforming Engineers"], explored=list(tiles)), tiles=tiles
    )
    play(state, "action:settle", f"kind:{kind}")
    if kind == "Rare":
        play(state, "use:")
    assert state.players[0].colonies == (("Mine",) if kind == "Rare" else (OORT,))
    assert state.decision().kind == "action"
