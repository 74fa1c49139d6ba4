"""The 2-player game with two actions each."""

import pytest

from tests.rftg.kernel.base.helpers import MONEY, cards_offered, finish, gains, paid
from tests.rftg.table import options, play, position


def advanced(*players, **keys):
    return position(*players, scenario={"advanced": True}, **keys)


@pytest.mark.parametrize(
    ("first", "again"),
    [("develop", ["develop_2"]), ("settle", ["settle_2"]), ("produce", []), ("explore_+5", [])],
)
def test_only_develop_and_settle_can_be_chosen_twice(first, again):
    state = advanced({})
    before = set(options(state))
    assert len(before) == 7
    play(state, f"action:{first}")
    assert state.decision().seat == 0
    assert set(options(state)) == before - {f"action:{first}"} | {f"action:{a}" for a in again}


def test_both_explore_bonuses_draw_eight_and_keep_two():
    state = advanced({"actions": ["explore_+5", "explore_+1+1"]})
    assert len(state.observation().explored) == 8
    assert len(finish(state).hands[0]) == 2


def test_both_consume_bonuses_sell_one_good_and_double_the_rest():
    goods = ["Asteroid Belt", "Empath World"]
    tableau = ["Galactic Trendsetters", *goods]
    state = advanced(
        {"tableau": tableau, "goods": goods, "actions": ["consume_trade", "consume_2x"]}
    )
    assert gains(play(state, "sell:Empath World")) == (4, 4)


def place_all(state, cards):
    """Play the round, each seat placing the next of its cards and paying with `MONEY`."""
    while state.round == 1:
        decision = state.decision()
        if decision.kind in ("develop", "settle"):
            play(state, f"place:{cards[decision.seat].pop(0)}")
        else:
            state.apply(next(option for option in decision.options if option.card in MONEY))
    return state


@pytest.mark.parametrize(("chosen", "cost"), [(0, 2 + 2), (1, 1 + 2), (2, 1 + 1)])
def test_each_develop_card_gives_its_bonus_in_one_of_the_two_phases(chosen, cost):
    cards = ["Space Marines", "Genetics Lab"]
    state = advanced(
        {"hand": cards + MONEY, "actions": ["develop"] * chosen},
        {"actions": ["develop", "develop"]},
        pause=False,
    )
    assert paid(place_all(state, [cards])) == cost


def test_a_single_develop_card_gives_no_bonus_in_the_second_phase():
    state = advanced(
        {"hand": ["Export Duties"], "actions": ["develop"]},
        {"actions": ["develop", "develop"]},
        pause=False,
    )
    assert (play(state, "pass").round, state.hands[0]) == (2, ("Export Duties",))


@pytest.mark.parametrize("chosen", [0, 1, 2])
def test_each_settle_card_draws_one_card(chosen):
    worlds = ["Refugee World", "Pilgrimage World"]
    state = advanced(
        {"hand": worlds, "actions": ["settle"] * chosen},
        {"actions": ["settle", "settle"]},
        pause=False,
    )
    assert len(place_all(state, [worlds]).hands[0]) == chosen


def test_one_card_each_makes_only_one_phase():
    hand = ["Refugee World", "Pilgrimage World"]
    state = advanced({"hand": hand, "actions": ["settle"]}, {"actions": ["settle"]}, pause=False)
    assert play(state, "place:Refugee World").round == 2


def test_a_power_placed_in_the_first_phase_works_in_the_second():
    cards = ["Investment Credits", "Drop Ships"]
    state = advanced({"hand": cards + MONEY, "actions": ["develop", "develop"]}, pause=False)
    assert paid(place_all(state, [cards])) == 0 + 2


def test_a_draw_at_the_start_of_develop_comes_in_both_phases():
    banker = {"tableau": ["Interstellar Bank"], "draws": MONEY, "actions": ["develop", "develop"]}
    assert advanced(banker, pause=False).hands[0] == tuple(MONEY[:2])


def test_temporary_military_ends_with_the_first_settle_phase():
    hand = ["Former Penal Colony", "Outlaw World", "Rebel Miners"]
    state = advanced(
        {"tableau": ["New Military Tactics"], "hand": hand},
        {"actions": ["settle", "settle"]},
        pause=False,
    )
    play(state, "place:Former Penal Colony")
    assert (state.phase, cards_offered(state, "place")) == ("settle_2", {"Outlaw World"})
