"""Cards at the limits, in positions that random play is unlikely to reach."""

import pytest

from tests.rftg.table import options, play, position


def empire(card, copies):
    """Seat 0's tableau is copies of one world, which has no points of its own."""
    cards = {"Mine": {"type": "world", "copies": copies} | card}
    scenario = {"set": "brink_of_war", "house": {"tableau_end": 24}, "cards": cards}
    return position({"tableau": ["Mine"] * copies}, scenario=scenario)


@pytest.mark.parametrize("amount", [20, -20])
def test_a_huge_military_does_not_wrap_round(amount):
    card = {"settle": [f"military {amount:+d} per card"] * 8, "bonus": "plus 1 for each military"}
    military = amount * 8 * 20 * 20
    assert empire(card, 20).scores[0] == 20 * military


@pytest.mark.parametrize(("military", "points"), [("+4", 1), ("-3", -1), ("-4", -2), ("+2", 0)])
def test_for_every_rounds_down_whatever_the_sign(military, points):
    card = {"settle": f"military {military}", "bonus": "plus 1 for every 3 military"}
    assert empire(card, 1).scores[0] == points


def test_a_huge_temporary_military_does_not_wrap_round():
    powers = ["may spend 1 prestige for military +20, up to 20 times"] * 7
    card = {"settle": [*powers, "gain 20 prestige after placing a world"]}
    cards = {
        "Mine": {"type": "world", "copies": 14} | card,
        "Port": {"type": "world", "settle": ["may place another world"] * 8},
        "Rock": {"type": "military world", "copies": 9},
    }
    player = {"tableau": ["Mine"] * 14 + ["Port"], "hand": ["Rock"] * 9, "actions": ["settle"]}
    scenario = {"set": "brink_of_war", "house": {"tableau_end": 24}, "cards": cards}
    state = play(position(player, scenario=scenario), "place:Rock")
    # Each Rock gives 280 prestige, and each prestige buys 20 Military.
    for _ in range(6):
        for _ in range(280):
            state.apply(next(text for text in options(state) if text.startswith("use:Mine")))
        state.apply(next(text for text in options(state) if text.startswith("use:Port")))
        if "place:Rock" in options(state):
            state.apply("place:Rock")
    assert state.players[0].tableau.count("Rock") == 7
