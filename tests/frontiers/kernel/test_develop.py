from tests.frontiers.table import development, options, play, position, seat


def test_the_selector_pays_one_fewer_and_each_seat_may_buy_one():
    """The rulebook's example."""
    state = position(*[seat(credits=5)] * 3)
    play(state, "action:develop", "develop:Space Marines", "develop:Space Marines")
    assert "develop:Space Marines" not in options(state)
    play(state, "pass")
    assert [empire.credits for empire in state.players] == [4, 3, 5]
    assert state.decision().kind == "action"


def test_discounts_add_up_and_a_cost_stops_at_zero():
    tiles = {"A": development(develop="cost -1"), "B": development(develop="cost -2")}
    tiles |= {"Five": development(5), "Four": development(4), "One": development(1)}
    state = play(position(seat(developments=["A", "B"]), tiles=tiles), "action:develop")
    assert "develop:Four" in options(state)
    assert "develop:Five" not in options(state)
    assert play(state, "develop:One").players[0].credits == 0


def test_nobody_buys_a_development_twice():
    state = position(seat(developments=["Space Marines"], credits=9), {}, {})
    assert state.developments["Space Marines"] == 1
    assert "develop:Space Marines" not in options(play(state, "action:develop"))


def test_a_power_does_not_work_in_the_action_in_which_its_tile_is_placed():
    tiles = {"A": development(3, develop="cost -1; after developing, gain 2 credits")}
    state = play(position(seat(credits=5), tiles=tiles), "action:develop", "develop:A")
    assert state.players[0].credits == 3


def test_a_reward_needs_its_trigger():
    state = play(position(seat("Deep Space Symbionts", credits=1)), "action:develop")
    assert play(state.copy(), "pass").players[0].credits == 1
    assert play(state, "develop:Space Marines").players[0].credits == 1 - 1 + 1


def test_an_explored_world_has_no_power_and_no_points():
    state = position(seat(explored=["Deep Space Symbionts"], credits=1))
    assert state.scores == (0, 0)
    assert play(state, "action:develop", "develop:Space Marines").players[0].credits == 0
