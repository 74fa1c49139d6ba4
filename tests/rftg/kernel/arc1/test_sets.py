"""What each set adds: cards, seats, chips and start powers."""

import random
from collections import Counter

import pytest

from simkit.core.errors import InputError
from simkit.rftg import new_game
from tests.rftg.kernel.arc1.helpers import arc, finish, offered, play_until, seat, spare
from tests.rftg.table import options, play, position

WITHOUT_STORM = ["base", "rebel_vs_imperium"]


def deck(**scenario):
    return new_game(players=2, **scenario).cards


def distribution(cards, card_type, costs):
    counts = Counter()
    for card in cards.values():
        counts[card.type, card.cost] += card.copies
    return [counts[card_type, cost] for cost in range(costs)]


@pytest.mark.parametrize(("edition", "more"), [(1, 0), (2, 6)])
@pytest.mark.parametrize(
    ("name", "size"),
    [("base", 114), ("gathering_storm", 136), ("rebel_vs_imperium", 180), ("brink_of_war", 228)],
)
def test_deck_size(name, size, edition, more):
    assert sum(card.copies for card in deck(set=name, edition=edition).values()) == size + more


@pytest.mark.parametrize(
    ("name", "highest"), [("gathering_storm", 8), ("rebel_vs_imperium", 11), ("brink_of_war", 15)]
)
@pytest.mark.parametrize(("edition", "lowest"), [(1, 0), (2, -6)])
def test_start_world_numbers(name, highest, edition, lowest):
    numbers = [card.start_world for card in deck(set=name, edition=edition).values()]
    assert sorted(n for n in numbers if n is not None) == list(range(lowest, highest + 1))


def test_distribution_table_of_the_base_game():
    cards = deck(set="base", edition=2)
    assert distribution(cards, "development", 8) == [0, 12, 12, 4, 8, 2, 12, 0]
    assert distribution(cards, "world", 8) == [2, 6, 17, 9, 4, 5, 2, 0]
    assert distribution(cards, "military world", 8) == [0, 6, 9, 3, 2, 2, 2, 1]


def test_distribution_table_of_rebel_vs_imperium():
    cards = deck(set="rebel_vs_imperium", edition=1)
    assert distribution(cards, "development", 10) == [0, 23, 12, 10, 11, 2, 22, 0, 0, 0]
    assert distribution(cards, "world", 10) == [3, 11, 17, 15, 5, 6, 4, 1, 0, 0]
    assert distribution(cards, "military world", 10) == [0, 11, 9, 6, 3, 4, 2, 1, 1, 1]


@pytest.mark.parametrize(
    ("scenario", "specialists", "labs", "gambling"),
    [
        ({"set": "gathering_storm"}, 3, 2, "name a number"),
        ({"set": "rebel_vs_imperium"}, 3, 3, "ante"),
        ({"sets": WITHOUT_STORM}, 2, 3, "ante"),
    ],
)
def test_third_copies_and_the_revised_gambling_world(scenario, specialists, labs, gambling):
    cards = deck(**scenario)
    assert cards["Contact Specialist"].copies == specialists
    assert cards["Research Labs"].copies == labs
    assert cards["Gambling World"].copies == 1
    assert gambling in cards["Gambling World"].text


@pytest.mark.parametrize(
    ("name", "players", "chips"),
    [
        ("gathering_storm", 5, 60),
        ("rebel_vs_imperium", 6, 72),
        ("brink_of_war", 3, 41),
        ("brink_of_war", 6, 77),
    ],
)
def test_a_whole_game_with_twelve_chips_each_and_five_more_for_prestige(name, players, chips):
    state, rng = new_game(set=name, players=players, goals=True), random.Random(1)
    assert state.chip_pool == chips
    play_until(state, lambda state: state.round == 1)
    assert len({player.tableau for player in state.players}) == players
    while state.decision():
        state.apply(rng.choice(state.decision().options))
    state.check()
    assert state.chip_pool + sum(player.chips for player in state.players) == chips
    assert state.chip_pool <= 0 or any(
        len(player.tableau) >= 12 or player.prestige >= 15 for player in state.players
    )


@pytest.mark.parametrize(
    ("scenario", "reason"),
    [
        ({"set": "gathering_storm", "players": 6}, "2 to 5 players"),
        ({"set": "brink_of_war", "players": 7}, "2 to 6 players"),
        ({"set": "rebel_vs_imperium", "players": 6, "preset_hands": True}, "no preset hand 6"),
        ({"set": "gathering_storm", "takeovers": True}, "needs Rebel vs Imperium"),
        ({"set": "brink_of_war", "takeovers": True, "start_world_choice": False}, "always has"),
        ({"set": "rebel_vs_imperium", "edition": 1, "start_world_choice": False}, "always has"),
        ({"sets": [*WITHOUT_STORM, "brink_of_war"]}, "both earlier expansions"),
        ({"sets": WITHOUT_STORM, "players": 6}, "2 to 5 players"),
        ({"sets": WITHOUT_STORM, "goals": True}, "needs The Gathering Storm"),
        ({"sets": WITHOUT_STORM, "draft": True}, "needs The Gathering Storm"),
        ({"sets": WITHOUT_STORM, "start_world_choice": True}, "start_world_choice"),
    ],
)
def test_what_the_sets_do_not_allow(scenario, reason):
    with pytest.raises(InputError, match=reason):
        new_game(**scenario)


@pytest.mark.parametrize(
    ("scenario", "choice"),
    [
        ({"set": "gathering_storm", "edition": 1}, False),
        ({"set": "rebel_vs_imperium", "edition": 1}, True),
        ({"set": "rebel_vs_imperium", "edition": 2}, False),
        ({"set": "rebel_vs_imperium", "takeovers": True}, True),
        ({"sets": WITHOUT_STORM, "edition": 1, "takeovers": True}, False),
    ],
)
def test_when_start_worlds_are_chosen(scenario, choice):
    state = new_game(**scenario)
    colours = sorted(state.cards[world].start_world % 2 for world in offered(state, "start"))
    assert colours == ([0, 1] if choice else [])


def test_rebel_vs_imperium_alone_adds_44_cards_and_takeovers():
    cards = deck(sets=WITHOUT_STORM, edition=1)
    assert sum(card.copies for card in cards.values()) == 114 + 44
    assert "Improved Logistics" not in cards
    state = position(
        seat("settle", "New Sparta", "Imperium Seat"),
        seat(None, "Rebel Miners"),
        scenario={"sets": WITHOUT_STORM, "takeovers": True},
    )
    assert "Rebel Miners" in finish(state, "use:Imperium Seat").players[0].tableau


def test_the_fifth_preset_hand():
    state = new_game(set="gathering_storm", players=5, preset_hands=True)
    hands = {player.tableau[0]: set(state.hands[player.seat]) for player in state.players}
    assert sorted(state.cards[world].start_world for world in hands) == [1, 2, 3, 4, 5]
    assert hands["Separatist Colony"] == {
        "Space Mercenaries",
        "Hive World",
        "Deserted Alien World",
        "Alien Toy Shop",
    }


def opened(**first_seat):
    seats = {"0": first_seat, "1": {"start_world": "Old Earth"}}
    state = new_game(set="brink_of_war", players=2, seats=seats)
    return play_until(state, lambda state: state.round == 1)


def test_ancient_race_starts_with_three_cards():
    assert [player.hand_size for player in opened(start_world="Ancient Race").players] == [3, 4]


def test_galactic_scavengers_saves_one_of_its_four_cards_until_produce():
    state = opened(start_world="Galactic Scavengers")
    assert state.players[0].hand_size == 3
    assert play(state, "action:produce", "action:produce").players[0].hand_size == 4


@pytest.mark.parametrize("world", ["Ancient Race", "Galactic Scavengers"])
def test_a_start_power_needs_a_start_world(world):
    assert opened(start_world="New Sparta", tableau=[world]).players[0].hand_size == 4
    state = arc(seat("settle", "Old Earth", hand=[world, *spare(5)]))
    assert finish(state, f"place:{world}").players[0].hand_size == 5 - 2 + 1


def test_prestige_and_search_wait_for_the_brink_of_war():
    scenario = {"set": "rebel_vs_imperium"}
    assert "action:search" not in options(arc(seat(None, "Old Earth"), scenario=scenario))
    player = seat("develop", "Old Earth", hand=["Uplift Code", *spare(5)])
    assert finish(arc(player, scenario=scenario), "place:Uplift Code").players[0].prestige == 0


def test_the_two_player_takeover_scenario():
    seats = {
        "0": {"start_world": "Rebel Cantina", "extra_cards": ["Rebel Alliance"]},
        "1": {"start_world": "Imperium Warlord", "extra_cards": ["Imperium Seat"]},
    }
    for deal in range(20):
        state = new_game(set="rebel_vs_imperium", players=2, takeovers=True, seats=seats, deal=deal)
        assert state.decision().kind == "discard"
        assert [len(hand) for hand in state.hands] == [6, 6]
        assert not {"Rebel Alliance", "Imperium Seat"} & {*state.hands[0], *state.hands[1]}
        play_until(state, lambda state: state.round == 1)
        assert [p.tableau for p in state.players] == [("Rebel Cantina",), ("Imperium Warlord",)]
        assert [len(hand) for hand in state.hands] == [5, 5]
        assert "Rebel Alliance" in state.hands[0]
        assert "Imperium Seat" in state.hands[1]
