"""II: Develop."""

import pytest

from tests.rftg.kernel.base.helpers import MONEY, cards_offered, finish, phase, price
from tests.rftg.table import options, play, position


@pytest.mark.parametrize(
    ("tableau", "card", "chosen", "cost"),
    [
        (["Old Earth"], "Drop Ships", False, 4),
        (["Old Earth"], "Drop Ships", True, 3),
        (["Investment Credits"], "Drop Ships", False, 3),
        (["Galactic Federation"], "Drop Ships", False, 2),
        (["Galactic Federation", "Investment Credits"], "New Economy", True, 2),
        (["Old Earth"], "Galactic Federation", False, 6),
        (["Old Earth"], "Investment Credits", False, 1),
        (["Replicant Robots", "Colony Ship"], "Drop Ships", False, 4),
    ],
)
def test_cost(tableau, card, chosen, cost):
    assert price("develop", tableau, card, chosen=chosen) == cost


def test_a_cost_below_zero_gives_no_refund():
    state = phase("develop", ["Galactic Federation"], "place:", hand=["Export Duties"])
    assert (state.players[0].tableau[-1], state.hands[0]) == ("Export Duties", ())


def test_only_developments_that_the_other_cards_can_pay_for_are_offered():
    hand = ["Consumer Markets", "Drop Ships", "Public Works", "Refugee World"]
    state = phase("develop", ["Old Earth"], hand=hand)
    assert options(state) == ["place:Drop Ships", "place:Public Works", "pass"]


def test_a_second_copy_cannot_be_built_but_another_player_may_build_it():
    hand = ["Public Works", "Export Duties"]
    assert cards_offered(phase("develop", ["Public Works"], hand=hand), "place") == {hand[1]}
    state = position({"actions": ["develop"], "hand": hand}, {"tableau": ["Public Works"]})
    assert cards_offered(state, "place") == set(hand)


def test_the_player_picks_the_payment_and_builds_only_one():
    hand = ["Space Marines", "Export Duties", *MONEY[:2]]
    state = phase("develop", ["Old Earth"], "place:Space Marines", hand=hand)
    assert options(state) == [f"pay:{card}" for card in hand[1:]]
    play(state, f"pay:{MONEY[1]}")
    assert (options(state), state.hands[0]) == ([], ("Export Duties", MONEY[0]))


def test_a_player_may_build_nothing():
    state = phase("develop", ["Public Works"], "pass", hand=["Export Duties"])
    assert (state.players[0].tableau, state.hands[0]) == (("Public Works",), ("Export Duties",))


def test_the_card_drawn_at_the_start_can_be_built():
    state = phase("develop", ["Interstellar Bank"], draws=["Export Duties"])
    assert options(state) == ["place:Export Duties", "pass"]


@pytest.mark.parametrize(
    ("tableau", "card", "drawn"),
    [
        (["Old Earth"], "Public Works", 0),
        (["Public Works"], "Export Duties", 1),
        (["Public Works", "Industrial Robots"], "Export Duties", 2),
        (["Terraforming Robots"], "Export Duties", 0),
        (["Investment Credits"], "Interstellar Bank", 0),
    ],
)
def test_cards_drawn_after_building(tableau, card, drawn):
    state = finish(phase("develop", tableau, f"place:{card}", hand=[card]))
    assert len(state.hands[0]) == drawn


def test_the_card_drawn_afterwards_cannot_pay():
    assert options(phase("develop", ["Public Works"], hand=["Space Marines"])) == []
