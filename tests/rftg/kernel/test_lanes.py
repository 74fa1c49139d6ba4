"""How a look-ahead's copy of the table draws its cards."""

import random
from collections import Counter

import pytest
from scipy.stats import chisquare

from simkit.rftg import new_game
from simkit.rftg.kernel.table import Zone
from tests.rftg.table import position


def in_lanes(state, key):
    state = state.copy()
    state._table.in_lanes, state._table.key = True, key
    return state


def seller():
    """Seat 0 may place a windfall world, which takes a card for its good. Seat 1 then sells."""
    return position(
        {"hand": ["Refugee World"], "actions": ["settle"]},
        {"tableau": ["Comet Zone"], "goods": ["Comet Zone"], "actions": ["consume_trade"]},
        pause=False,
    )


def after(state, pick):
    state = state.copy()
    state.apply(pick)
    while state.round == 1:
        state.apply(state.decision().options[0])
    return state


def test_another_seats_cards_do_not_shift_a_seats_draws():
    def same_hand(state):
        return after(state, "pass").hands[1] == after(state, "place:Refugee World").hands[1]

    state = seller()
    assert len(after(state, "pass").hands[1]) == 3
    assert not same_hand(state)
    # The two cards that seat 0 takes are among seat 1's three about one time in twenty.
    assert sum(same_hand(in_lanes(state, key)) for key in range(100)) >= 85


def test_each_card_of_the_supply_is_as_likely_to_be_drawn():
    state = seller()
    table, names = state._table, state._ruleset.catalog.names
    cards = range(1, table.rules.card_count + 1)
    supply = Counter(names[card] for card in cards if table.spots[card].zone == Zone.SUPPLY)
    drawn = Counter(
        card for k in range(1500) for card in after(in_lanes(state, k), "pass").hands[1]
    )
    assert set(drawn) == set(supply)
    expected = [drawn.total() * supply[name] / supply.total() for name in supply]
    assert chisquare([drawn[name] for name in supply], expected).pvalue > 0.001


@pytest.mark.parametrize(
    "keys",
    [
        {"players": 4},
        {"players": 3, "set": "brink_of_war", "takeovers": True},
        {"players": 2, "set": "gathering_storm", "draft": True},
    ],
)
def test_no_card_is_drawn_twice_or_lost_through_reshuffles(keys):
    rng, state = random.Random(1), in_lanes(new_game(seed=1, **keys), 1)
    table = state._table
    while decision := state.decision():
        state.apply(rng.choice(decision.options))
        spots = table.spots[1 : table.rules.card_count + 1]
        places = Counter((spot.zone, spot.holder) for spot in spots)
        for seat in range(keys["players"]):
            assert places[Zone.SUPPLY, seat] == table.decks[seat].supply
            assert places[Zone.HAND, seat] == table.players[seat].hand.size
    assert max(deck.shuffles for deck in table.decks) > 1
