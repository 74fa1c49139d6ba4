import pytest

from tests.frontiers.table import (
    development,
    farm,
    finish_action,
    fort,
    idle_round,
    many,
    options,
    play,
    position,
    seat,
    select,
    windfall,
    world,
)

UPGRADE = "Terraforming Engineers"


def settling(*colonies, tiles=None, **keys):
    """Seat 0 selects Settle, which gives it a colonist."""
    return play(
        position(
            seat(*colonies, **keys),
            seat(explored=["Devolved Uplift Race"], colonists=1),
            tiles=tiles,
        ),
        "action:settle",
    )


def placeable(state):
    return [
        o
        for o in options(state)
        if state.decision().seat == 0 and o.startswith(("settle", "conquer"))
    ]


def test_the_bonus_colonist_can_settle_at_once():
    state = play(settling(explored=["A"], credits=3, tiles={"A": world(2)}), "settle:A")
    empire = state.players[0]
    assert (empire.colonies, empire.credits, empire.colonists, empire.explored) == (
        ("A",),
        1,
        0,
        (),
    )


def test_a_seat_must_settle_or_gain_two_colonists():
    state = settling()
    assert state.players[0].colonists == 3
    assert options(state) == ["settle:Devolved Uplift Race", "colonists"]
    assert play(state, "colonists").players[1].colonists == 3


def test_a_world_needs_its_colonists_and_its_credits():
    tiles = {"Two": world(1, colonists=2), "Dear": world(3), "Fine": world(2)}
    assert placeable(settling(explored=list(tiles), credits=2, tiles=tiles)) == ["settle:Fine"]


def test_military_must_equal_the_defense_and_cannot_be_mixed_with_credits():
    tiles = {"Four": fort(4), "Five": fort(5), "Calm": world(30)}
    state = settling(
        "Garrison Prime",
        developments=["Space Marines"],
        explored=list(tiles),
        credits=29,
        tiles=tiles,
    )
    assert placeable(state) == ["conquer:Four"]
    assert play(state, "conquer:Four").players[0].credits == 29


def test_conquest_needs_colonists_too():
    tiles = {"A": fort(1, colonists=2)}
    assert placeable(settling("Garrison Prime", explored=["A"], tiles=tiles)) == []


def test_only_a_windfall_world_comes_with_a_good():
    for tile, goods in ((windfall("Genes"), {"A": "Genes"}), (farm("Genes"), {})):
        assert (
            play(settling(explored=["A"], tiles={"A": tile}), "settle:A").players[0].goods == goods
        )


@pytest.mark.parametrize(
    ("target", "cells"),
    [("Rebel", {"keywords": "Rebel"}), ("Rare", {"kind": "Rare", "goods": "windfall"})],
)
def test_specialized_military_counts_only_against_its_worlds(target, cells):
    tiles = {"D": development(settle=f"military +2 against a {target} world")}
    tiles |= {"Fits": fort(2, **cells), "Other": fort(1)}
    state = settling(developments=["D"], explored=["Fits", "Other"], tiles=tiles)
    assert placeable(state) == ["conquer:Fits"]


def test_temporary_military_takes_a_good_from_any_colony_and_serves_both_worlds():
    tiles = {"D": development(settle="may remove 1 Rare good for military +2")}
    tiles |= {"A": fort(2), "B": fort(2), "C": fort(2), "Mine": windfall("Rare")}
    keys = {
        "developments": ["D", "Improved Logistics"],
        "explored": ["A", "B", "C"],
        "colonists": 5,
    }
    state = settling("Mine", goods=["Mine"], tiles=tiles, **keys)
    assert placeable(state) == []
    play(state, "use:", "conquer:A", "conquer:B")
    assert (state.players[0].colonies, state.players[0].goods) == (("Mine", "A", "B"), {})
    assert placeable(play(idle_round(finish_action(state)), "action:settle")) == []


def test_the_first_worlds_powers_do_not_help_with_the_second():
    tiles = {
        "A": world(settle="military +3; cost -3"),
        "Fort": fort(1),
        "Dear": world(1),
        "Free": world(),
    }
    state = settling(
        developments=["Improved Logistics"], explored=list(tiles), colonists=3, tiles=tiles
    )
    assert options(play(state, "settle:A")) == ["settle:Free", "pass"]


def test_gaining_colonists_leaves_no_second_world():
    state = settling(developments=["Improved Logistics"], explored=["A"], tiles={"A": world()})
    assert play(state, "colonists").decision().seat == 1


def test_a_trigger_fires_for_each_of_two_worlds():
    tiles = {"A": world(), "B": world(), "Twice": development(settle="may settle another world")}
    keys = {"developments": ["Twice", "Terraforming Robots"], "colonists": 1}
    state = play(settling(explored=["A", "B"], tiles=tiles, **keys), "settle:A", "settle:B")
    assert len(state.players[0].explored) == 2


def test_a_draw_past_nine_worlds_is_given_up_when_the_action_ends():
    tiles = many(9, world())
    state = settling(developments=["Terraforming Robots"], explored=list(tiles), tiles=tiles)
    assert play(state, "settle:W0").decision().seat == 1
    assert (play(state, "colonists").decision().kind, len(options(state))) == ("world_limit", 9)


def test_contact_specialist_pays_one_less_with_discounts_but_not_for_alien_worlds():
    tiles = {"A": fort(5), "Alien Fort": fort(1, keywords="Alien")}
    tiles["D"] = development(settle="cost -1; cost -1 for a non-military world")
    keys = {"developments": ["Contact Specialist", "D"], "credits": 9}
    state = settling(explored=["A", "Alien Fort"], tiles=tiles, **keys)
    assert placeable(state) == ["settle:A"]
    assert play(state, "settle:A").players[0].credits == 9 - (5 - 1 - 2)


def test_a_seat_that_could_pay_or_conquer_chooses():
    keys = {"developments": ["Contact Specialist"], "explored": ["A"], "credits": 1}
    assert placeable(settling("Garrison Prime", tiles={"A": fort(2)}, **keys)) == [
        "conquer:A",
        "settle:A",
    ]


def test_a_discount_on_alien_worlds():
    keys = {"explored": ["Alien Relic Field", "Uplift Academy"], "credits": 3, "colonists": 1}
    assert placeable(settling("Alien Rosetta Stone World", **keys)) == ["settle:Alien Relic Field"]


@pytest.mark.parametrize(
    ("old", "new", "allowed"),
    [
        (farm("Rare", cost=2), farm("Rare", cost=2), True),
        (farm("Rare", cost=2), windfall("Rare", cost=5), True),
        (farm("Rare", cost=2), farm("Rare", cost=6), False),
        (farm("Rare", cost=2), farm("Rare", cost=1), False),
        (farm("Rare", cost=2), farm("Genes", cost=3), False),
        (world(2), world(3), True),
        (world(2), farm("Rare", cost=3), False),
        (fort(2), world(3), False),
        (world(2), fort(3), False),
        (world(2), world(3, colonists=2), True),
        (world(2), world(3, colonists=3), False),
    ],
)
def test_what_terraforming_engineers_can_replace(old, new, allowed):
    tiles = {"Old": old, "New": new, "D": development(settle="cost -1"), "Free": world()}
    state = settling("Old", developments=[UPGRADE, "D"], explored=["New", "Free"], tiles=tiles)
    assert any(option.startswith("use:") for option in options(state)) == allowed


def test_replacing_is_free_is_besides_the_action_and_sets_off_no_power():
    tiles = {
        "Old": farm("Rare", cost=1, colonists=2),
        "New": windfall("Rare", cost=4),
        "A": world(),
    }
    keys = {
        "developments": [UPGRADE, "Terraforming Robots"],
        "explored": ["New", "A"],
        "goods": ["Old"],
    }
    state = play(settling("Old", tiles=tiles, **keys), "use:")
    empire = state.players[0]
    assert (empire.colonies, empire.goods, empire.explored) == (("New",), {"New": "Rare"}, ("A",))
    assert (empire.credits, empire.colonists) == (0, 2)
    assert options(state) == ["settle:A", "colonists"]
    assert "Old" not in play(state, "colonists").bag
    assert "Old" in finish_action(state).bag


def test_a_colony_settled_in_this_action_cannot_be_replaced():
    tiles = {"A": world(0), "B": world(3)}
    state = play(settling(developments=[UPGRADE], explored=["A", "B"], tiles=tiles), "settle:A")
    assert state.decision().seat == 1


def test_the_doomed_colony_needs_the_extra_colonist_and_leaves_play():
    tiles = {"Big": world(7, colonists=2)}
    state = position({}, seat("Doomed Colony", explored=["Big"]), tiles=tiles)
    play(state, "action:settle")  # With no colonist to spare, it takes two and then may replace.
    finish_action(play(state, "use:"))
    assert (state.players[1].colonies, state.players[1].colonists) == (("Big",), 1)
    assert "Doomed Colony" not in state.bag


def test_late_seats_get_the_colonists_that_are_left():
    state = select(position(seat(colonists=32), {}, {}), "settle")
    assert [empire.colonists for empire in state.players] == [35, 1, 0]
