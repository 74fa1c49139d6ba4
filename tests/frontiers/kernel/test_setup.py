from collections import Counter

import pytest

import simkit
from simkit.frontiers import new_game
from tests.frontiers.table import (
    options,
    position,
)


@pytest.mark.parametrize(
    ("players", "copies", "pool", "credits"),
    [
        (2, 1, 24, [3, 4]),
        (3, 2, 36, [3, 3, 4]),
        (4, 2, 48, [3, 3, 4, 4]),
        (5, 3, 60, [3, 3, 3, 4, 4]),
    ],
)
def test_the_set_up_table(players, copies, pool, credits):
    plain = {"Alien Dig Site": {"other": ""}}  # It starts with other credits.
    state = new_game(players=players, first_game=True, cards=plain)
    stacks = Counter((state.cards[name].size, n) for name, n in state.developments.items())
    assert stacks == {("small", copies): 16, ("large", 1): 8}
    assert (state.chip_pool, state.colonist_pool) == (pool, pool - players)
    assert [empire.credits for empire in state.players] == credits
    assert [(len(empire.colonies), empire.colonists) for empire in state.players] == [
        (1, 0)
    ] * players
    assert len(state.bag) == 60


def test_a_home_colony_can_change_the_starting_credits():
    home = new_game(players=2, first_game=True).players[1].colonies[0]
    state = new_game(players=2, first_game=True, cards={home: {"other": "starting credits -2"}})
    assert [empire.credits for empire in state.players] == [3, 4 - 2]


def test_a_first_game_uses_the_marked_sides_and_has_no_choice_of_home():
    for deal in range(10):
        state = new_game(deal=deal, first_game=True)
        shown = [*state.developments, *(empire.colonies[0] for empire in state.players)]
        assert {state.cards[name].side for name in shown} == {None, 1}
        assert options(state) == [
            f"action:{name}"
            for name in ("explore", "develop", "settle", "produce", "consume", "envoys", "retreat")
        ]


def test_a_later_game_flips_a_coin_for_each_two_sided_stack():
    flips = Counter()
    for deal in range(400):
        state = new_game(deal=deal)
        tiles = [state.cards[name] for name in state.developments]
        assert sorted(tile.pair or 0 for tile in tiles) == [0] * 8 + list(range(1, 17))
        flips.update(tile.pair for tile in tiles if tile.side == 2)
    assert len(flips) == 16
    assert all(160 < count < 240 for count in flips.values())


def test_in_a_later_game_each_seat_in_order_chooses_a_side_of_its_own_mat():
    state, mats = new_game(players=5), []
    for number in range(5):
        decision = state.decision()
        homes = [state.cards[option.card] for option in decision.options]
        assert (decision.seat, decision.kind) == (number, "home")
        assert [home.side for home in homes] == [1, 2]
        mats += {home.home for home in homes}
        state.apply(decision.options[1])
        assert state.players[number].colonies == (homes[1].name,)
    assert len(mats) == len(set(mats)) == 5


def test_only_a_home_colony_with_a_halo_starts_with_a_good():
    seen = set()
    for deal in range(20):
        state = new_game(deal=deal, first_game=True)
        for empire in state.players:
            home = state.cards[empire.colonies[0]]
            assert empire.goods == ({home.name: home.kind} if home.goods == "windfall" else {})
            seen.add(home.goods)
    assert seen == {None, "windfall", "production"}


def test_two_players_have_two_disks_each_in_the_same_order():
    assert new_game(players=2).track == (0, 1, 0, 1)
    assert new_game(players=3).track == (0, 1, 2)


def test_goals_turn_retreat_into_chart():
    actions = options(position(goals=[]))
    assert "action:chart" in actions
    assert "action:retreat" not in actions


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"players": 1}, "players: New Frontiers takes 2 to 5 players, not 1"),
        ({"players": 6}, "not 6"),
        ({"first_game": True, "goals": True}, "goals: not part of the first game"),
        ({"takeovers": True}, "unknown key 'takeovers'"),
        ({"goal_tiles": {"Conscription": {}}}, "needs 'goals = true'"),
        ({"goals": True, "goal_tiles": {"Conscripton": {}}}, "the nearest is 'Conscription'"),
        ({"goals": True, "goal_tiles": {"Conscription": {"counts": [3, 2, 1]}}}, "must rise"),
        ({"goals": True, "goal_tiles": {"Conscription": {"counts": [3]}}}, "1 counts but 3 points"),
    ],
)
def test_an_impossible_option_gets_its_reason(keys, message):
    with pytest.raises(simkit.InputError, match=message):
        new_game(**keys)
