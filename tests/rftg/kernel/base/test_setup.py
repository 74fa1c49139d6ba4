"""Setting up, and choosing actions."""

from collections import Counter

import pytest

from simkit.rftg import new_game
from tests.rftg.kernel.base.helpers import cards_offered, finish
from tests.rftg.table import options, play, position

PRESET_HANDS = {
    "Epsilon Eridani": {"Colony Ship", "Gem World", "Public Works", "Rebel Fuel Cache"},
    "Alpha Centauri": {"Comet Zone", "Expedition Force", "Mining Robots", "Rebel Miners"},
    "New Sparta": {
        "Export Duties",
        "Former Penal Colony",
        "Malevolent Lifeforms",
        "New Military Tactics",
    },
    "Earth's Lost Colony": {
        "Avian Uplift Race",
        "Contact Specialist",
        "Space Marines",
        "Spice World",
    },
}
ACTIONS = ["explore_+5", "explore_+1+1", "develop", "settle", "consume_trade", "consume_2x"]
ACTIONS = [f"action:{action}" for action in [*ACTIONS, "produce"]]


def set_up(state):
    while state.round == 0:
        play(state, options(state)[0])
    return state


@pytest.mark.parametrize(("edition", "deck"), [(1, 114), (2, 120)])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_each_player_has_a_start_world_and_keeps_four_of_six_cards(players, edition, deck):
    state = new_game(players=players, edition=edition)
    assert state.chip_pool == 12 * players
    assert [len(hand) for hand in state.hands] == [6] * players
    assert all(state.cards[world].start_world is not None for (world,) in tableaus(state))
    assert cards_offered(state, "discard") == set(state.hands[state.decision().seat])
    set_up(state)
    goods = sum(len(empire.goods) for empire in state.players)
    assert [len(hand) for hand in state.hands] == [4] * players
    assert (state.discard_size, state.supply_size) == (2 * players, deck - 7 * players - goods)


def tableaus(state):
    return [empire.tableau for empire in state.players]


@pytest.mark.parametrize(("edition", "numbers"), [(1, range(5)), (2, range(-6, 5))])
def test_any_start_world_can_be_dealt_and_the_unused_ones_join_the_deck(edition, numbers):
    games = [new_game(players=4, edition=edition, deal=deal) for deal in range(60)]
    cards = games[0].cards
    assert {cards[game.players[0].tableau[0]].start_world for game in games} == set(numbers)
    in_hand = {cards[card].start_world for game in games for hand in game.hands for card in hand}
    assert len(in_hand - {None}) > len(numbers) / 2


@pytest.mark.parametrize(
    ("world", "goods"),
    [("Alpha Centauri", 1), ("Gateway Station", 1), ("Earth's Lost Colony", 0), ("Old Earth", 0)],
)
def test_only_a_windfall_start_world_begins_with_a_good(world, goods):
    state = set_up(new_game(players=2, seats={"0": {"start_world": world}}))
    assert state.players[0].goods == (world,) * goods


@pytest.mark.parametrize("players", [2, 3, 4])
def test_preset_hands_go_with_the_first_start_worlds_and_nothing_is_discarded(players):
    state = new_game(players=players, preset_hands=True)
    dealt = {empire.tableau[0]: set(state.hands[empire.seat]) for empire in state.players}
    assert dealt == dict(list(PRESET_HANDS.items())[:players])
    assert (state.round, state.discard_size) == (1, 0)
    assert state.supply_size == 120 - 5 * players - 1


@pytest.mark.parametrize("deal", range(8))
def test_start_world_choice_is_between_a_red_and_a_blue_with_six_cards_in_view(deal):
    state, chosen = new_game(players=4, start_world_choice=True, deal=deal), {}
    while state.round == 0:
        assert tableaus(state) == [()] * 4
        decision = state.decision()
        if decision.kind == "start_world":
            worlds = [state.cards[option.card].start_world for option in decision.options]
            assert Counter(number % 2 for number in worlds) == {0: 1, 1: 1}
            assert len(state.observation().hand) == 6
            chosen[decision.seat] = (decision.options[deal % 2].card,)
        state.apply(decision.options[deal % 2])
    assert tableaus(state) == [chosen[seat] for seat in range(4)]
    assert [len(hand) for hand in state.hands] == [4] * 4
    assert state.discard_size == 4 * 3


def test_a_player_picks_one_of_seven_actions():
    state = position({})
    assert options(state) == ACTIONS
    assert play(state, "action:produce").decision().seat == 1


def phases_played(state):
    phases, this_round = [], state.round
    while state.round == this_round:
        phases.append(state.phase)
        play(state, options(state)[-1])
    return list(dict.fromkeys(phases))


@pytest.mark.parametrize(
    ("first", "second", "phases"),
    [
        ("settle", "explore_+5", ["explore", "settle"]),
        ("produce", "consume_2x", ["consume", "produce"]),
        ("settle", "develop", ["develop", "settle"]),
        ("develop", "develop", ["develop"]),
    ],
)
def test_only_the_chosen_phases_are_played_and_in_order(first, second, phases):
    busy = {
        "tableau": ["Deficit Spending", "Galactic Engineers", "Asteroid Belt", "Empath World"],
        "hand": ["Public Works", "Secluded World"],
    }
    state = play(position(busy, pause=False), f"action:{first}", f"action:{second}")
    assert phases_played(state) == phases


def test_a_phase_chosen_twice_is_played_once_with_a_bonus_for_each():
    seller = {"actions": ["consume_trade"]}
    state = position(
        seller | {"tableau": ["Gem World", "Spice World"], "goods": ["Gem World"]},
        seller | {"tableau": ["Comet Zone"], "goods": ["Comet Zone"]},
    )
    assert [len(hand) for hand in finish(state).hands] == [2 + 2, 3]
