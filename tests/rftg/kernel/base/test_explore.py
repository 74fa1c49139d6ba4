"""I: Explore."""

import pytest

from tests.rftg.kernel.base.helpers import MONEY, cards_offered, finish, phase
from tests.rftg.table import play, position


@pytest.mark.parametrize(
    ("tableau", "action", "seen", "kept"),
    [
        (["Old Earth"], None, 2, 1),
        (["Old Earth"], "explore_+5", 7, 1),
        (["Old Earth"], "explore_+1+1", 3, 2),
        (["Expedition Force"], None, 3, 1),
        (["Galactic Survey: SETI"], None, 4, 1),
        (["Research Labs"], "explore_+5", 7, 2),
        (["Galactic Renaissance"], None, 4, 2),
        (["Galactic Renaissance", "Research Labs", "Star Nomad Lair"], "explore_+1+1", 6, 4),
    ],
)
def test_cards_seen_and_kept(tableau, action, seen, kept):
    state = phase(action or "explore_+5", tableau, chosen=action is not None)
    assert len(state.observation().explored) == seen
    assert len(finish(state).hands[0]) == kept


def test_keeping_as_many_as_are_drawn_needs_no_pick():
    state = phase("explore_+5", ["Research Labs"], chosen=False)
    assert (state.decision().seat, len(state.hands[0])) == (1, 2)


def test_the_choice_is_among_the_cards_drawn_and_not_those_in_hand():
    state = phase("explore_+1+1", ["Old Earth"], hand=["Gem World"], draws=MONEY[:3])
    assert cards_offered(state, "keep") == set(MONEY[:3])
    play(state, f"keep:{MONEY[2]}", f"keep:{MONEY[0]}")
    assert state.hands[0] == ("Gem World", MONEY[2], MONEY[0])
    assert state.discard_size == 1


def test_all_cards_are_drawn_before_any_is_discarded():
    """Seven cards are left, and the first player's six discards do not reach the second."""
    state = position({"actions": ["explore_+5"], "hand": 111})
    finish(state)
    assert [len(hand) for hand in state.hands] == [112, 0]
    assert state.discard_size + state.supply_size == 6
