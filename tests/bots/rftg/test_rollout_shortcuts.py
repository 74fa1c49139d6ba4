"""The picks that a rollout makes without the net."""

import pytest

from simkit.core.compiling.native import address_of
from simkit_bots.expert.kernel.hooks import NO_OPTION, STAY, GameStatus
from simkit_bots.rftg.kernel.hooks import find_option, take_option
from tests.bots.support import ARC
from tests.rftg.table import options, play, position

GOODS = ["Gem World", "Comet Zone"]
HAND = ["Space Marines", "Drop Ships", "Mining Robots", "Public Works"]


def glance_at(state, root_seat=0, pick=None):
    status = GameStatus()
    status.root_seat, status.last_round = root_seat, 1
    index = STAY if pick is None else options(state).index(pick)
    take_option(address_of(state._table), address_of(status), index, 0)
    return status


def routine(state, root_seat=0):
    place = glance_at(state, root_seat).routine
    return None if place == NO_OPTION else options(state)[place]


def consumer(*cards, action="consume_2x", **keys):
    return position({"tableau": [*cards, *GOODS], "goods": GOODS, "actions": [action], **keys})


def builder(hand=HAND, other="develop"):
    return position({"hand": hand, "actions": ["develop"]}, {"actions": [other]})


def test_the_dearest_good_is_sold():
    assert routine(consumer(action="consume_trade")) == "sell:Comet Zone"


@pytest.mark.parametrize("cards", [["Old Earth", "Tourist World"], ["Tourist World", "Old Earth"]])
def test_goods_go_to_the_power_that_gives_most_for_each(cards):
    assert routine(consumer(*cards)).startswith("use:Tourist World")


def test_a_power_that_costs_cards_is_left_to_the_net():
    state = consumer("Deficit Spending", hand=HAND)
    assert len(options(state)) > 1
    assert routine(state) is None


def test_a_windfall_goes_to_the_dearest_world():
    worlds = ["Refugee World", "Deserted Alien Outpost", "Radioactive World"]
    state = position({"tableau": worlds, "actions": ["produce"]})
    assert routine(state) == "produce:Deserted Alien Outpost"


@pytest.mark.parametrize("root_seat", [0, 1])
def test_a_placement_is_left_to_the_net(root_seat):
    assert routine(builder(), root_seat) is None


@pytest.mark.parametrize(
    ("root_seat", "other", "skipped"),
    [(1, "develop", True), (1, "settle", False), (0, "develop", False)],
)
def test_a_rivals_payment_is_skipped_only_if_it_can_place_no_more(root_seat, other, skipped):
    state = play(builder(other=other), "place:Space Marines")
    assert (routine(state, root_seat) is not None) == skipped


def test_one_thought_serves_a_whole_payment_and_no_more():
    state = builder([*HAND, "Terraforming Robots"])
    picks = ["place:Terraforming Robots", "pay:Drop Ships", "pay:Public Works"]
    assert [glance_at(state, pick=pick).goes_on for pick in picks] == [False, True, False]


def test_a_rivals_situation_is_its_options():
    def situation(hand, root_seat=1):
        return glance_at(builder(hand), root_seat).situation

    assert situation(HAND) == situation(HAND) != 0
    assert situation(HAND) != situation([*HAND[:3], "Investment Credits"])
    assert situation(HAND, root_seat=0) == 0


def test_a_rivals_action_is_picked_once_for_all_the_movers_unless_it_has_seen_them():
    def situation(action, world):
        state = position({"tableau": ["Old Earth"]}, {"tableau": [world]}, scenario=ARC)
        return glance_at(state, pick=action).situation

    assert situation("action:settle", "Gem World") == situation("action:produce", "Gem World") != 0
    assert situation("action:settle", "Psi-Crystal World") == 0


def test_an_option_is_found_by_its_code_while_it_is_on_offer():
    state = play(builder([*HAND, "Terraforming Robots"]), "place:Terraforming Robots")
    table, place = address_of(state._table), options(state).index("pay:Drop Ships")
    code = state._table.options[place]
    assert find_option(table, 0, code, 0) == place
    play(state, "pay:Drop Ships")
    assert find_option(address_of(state._table), 0, code, 0) == NO_OPTION
