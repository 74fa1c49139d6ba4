import pytest

from tests.frontiers.table import (
    development,
    ending,
    finish_action,
    idle_round,
    many,
    options,
    play,
    position,
    seat,
    select,
    world,
)


def _buyers(state):
    order = []
    while state.decision().kind == "develop":
        order.append(state.decision().seat)
        play(state, "pass")
    return order


def test_an_action_goes_round_the_track_from_the_selecting_disk():
    """The rulebook's picture: the third disk selects, and the order wraps."""
    state = select(position(*[seat(credits=3)] * 4, track=[3, 1, 0, 2]), "retreat", "produce")
    assert _buyers(play(state, "action:develop")) == [0, 2, 3, 1]


def test_a_tile_is_selected_once_a_round_and_the_order_stays():
    state = select(position({}, {}, {}), "retreat")
    assert "action:retreat" not in options(state)
    select(state, "develop", "produce")
    assert (state.round, state.track, len(options(state))) == (2, (0, 1, 2), 7)


def test_two_players_select_twice_but_do_each_action_once():
    state, selectors = position(seat(credits=3), seat(credits=3)), []
    assert _buyers(play(state.copy(), "action:develop")) == [0, 1]
    for action in ("develop", "produce", "retreat", "consume"):
        selectors.append((state.round, state.decision().seat))
        select(state, action)
    assert selectors == [(1, 0), (1, 1), (1, 0), (1, 1)]
    assert state.round == 2


def test_retreat_gives_two_credits_to_its_selector_alone():
    assert [empire.credits for empire in select(position(), "retreat").players] == [2, 0]


def test_envoys_give_a_chip_and_first_place_at_once():
    state = select(position(*[seat(credits=3)] * 4), "retreat", "produce", "envoys")
    assert state.track == (2, 0, 1, 3)
    assert [empire.chips for empire in state.players] == [0, 0, 1, 0]
    assert _buyers(play(state, "action:develop")) == [3, 2, 0, 1]
    assert state.decision().seat == 2


def test_envoys_can_give_one_of_two_players_two_selections_in_a_row():
    state = select(position(), "retreat", "produce", "envoys", "develop")
    assert state.track == (0, 0, 1, 1)
    assert [state.decision().seat, select(state, "retreat").decision().seat] == [0, 0]


def test_produce_gathers_a_credit_for_each_round_in_which_it_is_passed_over():
    state = position({}, {}, {})
    for _ in range(2):
        select(state, "develop", "consume", "retreat")
    assert state.produce_credits == 2
    select(state, "produce", "develop", "consume")
    assert (state.players[0].credits, state.produce_credits) == (2, 0)


@pytest.mark.parametrize(("held", "end"), [(9, None), (10, "developments")])
def test_more_than_ten_spaces_end_the_game_after_the_round(held, end):
    tiles = many(held, development()) | {"Last": development()}
    state = position(seat(developments=list(tiles)[:-1]), tiles=tiles)
    finish_action(play(state, "action:develop", "develop:Last"))
    assert state.decision().seat == 1
    assert ending(idle_round(state)) == end


def test_a_large_development_covers_two_spaces():
    tiles = many(9, development())
    state = position(seat(developments=list(tiles), credits=8), tiles=tiles)
    finish_action(play(state, "action:develop", "develop:New Galactic Order"))
    assert state.players[0].spaces == 11
    assert ending(idle_round(state)) == "developments"


@pytest.mark.parametrize(("held", "end"), [(5, None), (6, "colonies")])
def test_more_than_seven_colonies_end_the_game_and_the_home_counts(held, end):
    tiles = many(held, world())
    state = position(seat("Old Earth", *tiles, explored=["Last"]), tiles=tiles | {"Last": world()})
    finish_action(play(state, "action:settle", "settle:Last"))
    assert ending(idle_round(state)) == end


@pytest.mark.parametrize(("held", "end"), [(14, None), (15, "colonists")])
def test_four_or_fewer_colonists_after_settle_end_the_game(held, end):
    state = select(position(seat(colonists=held)), "settle")
    assert state.colonist_pool == 24 - held - 5
    assert ending(idle_round(state)) == end


def test_colonists_running_low_in_another_action_end_nothing():
    state = select(position(seat("Homesteading Pioneers", colonists=18)), "explore")
    assert state.colonist_pool == 4
    assert ending(idle_round(state)) is None


@pytest.mark.parametrize(
    ("action", "held", "end"),
    [("settle", 19, None), ("settle", 20, "colonists"), ("develop", 20, None)],
)
def test_a_position_after_a_settle_that_left_four_colonists_is_in_its_last_round(action, held, end):
    state = position(seat(colonists=held, actions=[action]))
    assert state.colonist_pool == 24 - held
    assert ending(idle_round(state)) == end


@pytest.mark.parametrize(("ran_low", "end"), [(False, None), (True, "colonists")])
def test_a_position_says_whether_it_was_settle_or_a_power_that_left_four_colonists(ran_low, end):
    pioneers = seat("Homesteading Pioneers", colonists=19, actions=["explore"])
    state = position(seat(actions=["settle"]), pioneers, colonists_ran_low=ran_low)
    assert state.colonist_pool == 4
    assert ending(idle_round(state)) == end


@pytest.mark.parametrize(("held", "end"), [(22, None), (23, "chips")])
def test_envoys_that_empty_the_pool_end_the_game(held, end):
    assert ending(idle_round(select(position({}, seat(chips=held)), "envoys"))) == end


def test_chips_are_still_given_when_the_pool_is_empty():
    goods = ["Artist Settlement", "Scrap Belt"]
    state = select(position(seat(chips=23), seat("Old Earth", *goods, goods=goods)), "consume")
    assert [empire.chips for empire in state.players] == [24, 3]
    assert ending(idle_round(state)) == "chips"


def test_the_round_limit_is_its_own_ending():
    assert ending(idle_round(position(scenario={"round_limit": 1}))) == "round_limit"
