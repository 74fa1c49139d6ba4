from collections import Counter

from simkit.frontiers.tiles.tile_set import stand_in_tiles
from tests.frontiers.table import (
    development,
    finish_action,
    many,
    options,
    play,
    position,
    seat,
    select,
    world,
)

NO_BAG = {t.name: {"copies": 0} for t in stand_in_tiles() if t.type != "development" and not t.home}


def test_seven_are_drawn_each_seat_picks_one_and_the_selector_a_second():
    state, asked = play(position({}, {}, {}, track=[1, 2, 0]), "action:explore"), []
    while (decision := state.decision()).kind != "action":
        asked.append((decision.seat, len(decision.options)))
        state.apply(decision.options[0])
    assert asked == [(1, 7), (2, 6), (0, 5), (1, 4)]
    assert [len(empire.explored) for empire in state.players] == [1, 2, 1]
    assert (len(state.bag), state.center) == (56, ())


def test_every_world_is_as_likely_to_be_drawn():
    drawn = Counter(
        name for key in range(1200) for name in play(position(key=key), "action:explore").center
    )
    assert len(drawn) == 60
    assert all(95 < count < 185 for count in drawn.values())


def test_extra_draws_follow_a_seats_last_pick_and_come_before_the_rest_go_back():
    tiles = NO_BAG | many(8, world()) | {"Scout": development(explore="draw 1 world")}
    scouts = seat(developments=["Scout"])
    state = play(position(scouts, scouts, {}, tiles=tiles), "action:explore")
    (last,) = state.bag
    play(state, options(state)[0])
    assert len(state.players[0].explored) == 1
    play(state, options(state)[0])
    assert state.players[1].explored[1] == last
    finish_action(state)
    assert [len(empire.explored) for empire in state.players] == [2, 2, 1]


def test_the_limit_is_nine_with_the_home_and_any_explored_world_may_go():
    tiles = many(7, world())
    state = play(position(seat("Old Earth", explored=list(tiles)), tiles=tiles), "action:explore")
    for _ in range(3):
        play(state, options(state)[0])
    assert (state.decision().kind, len(options(state))) == ("world_limit", 9)
    play(state, "return:W3")
    assert (state.decision().kind, len(state.players[0].explored)) == ("action", 8)
    assert "W3" in state.bag


def test_late_seats_get_nothing_from_an_empty_bag():
    state = select(position({}, {}, {}, tiles=NO_BAG | many(2, world())), "explore")
    assert [len(empire.explored) for empire in state.players] == [1, 1, 0]


def test_the_known_explore_powers():
    state = select(position(seat("Homesteading Pioneers"), seat("Imperium Survey HQ")), "explore")
    assert (state.players[0].colonists, len(state.players[1].explored)) == (1, 2)
