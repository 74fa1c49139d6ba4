"""The draft variant and its private decks."""

import json
from collections import Counter

import pytest

from simkit.core.errors import InputError
from simkit.rftg import new_game
from tests.rftg.kernel.arc1.helpers import arc, declare, finish, play_until, seat, war
from tests.rftg.table import play

DRAFT = {"draft": True}


def drafted(name, players, edition):
    """Play the draft. Gives the state after it, and the size of each pack dealt to a seat."""
    state = new_game(set=name, players=players, edition=edition, draft=True)
    packs, last_size = [], 0
    while state.decision().kind == "draft":
        if state.decision().seat == 0:
            size = len(state.observation().explored)
            packs += [size] * (size >= last_size)
            last_size = size
        state.apply(state.decision().options[0])
    return state, packs


def private_cards(state):
    """Each seat's cards outside its tableau."""
    return [
        Counter(
            label.split(" #")[0]
            for place in (
                player.get("supply", []),
                player.get("discards", []),
                player.get("hand", []),
                player.get("goods", {}).values(),
                *player.get("saved", {}).values(),
            )
            for label in place
        )
        for player in json.loads(state.to_json())["players"]
    ]


@pytest.mark.parametrize(
    ("name", "players", "drafts", "deck"),
    [
        ("gathering_storm", 2, 13, 70),
        ("gathering_storm", 3, 9, 46),
        ("gathering_storm", 4, 6, 34),
        ("rebel_vs_imperium", 2, 18, 92),
        ("rebel_vs_imperium", 3, 12, 61),
        ("rebel_vs_imperium", 4, 8, 45),
        ("rebel_vs_imperium", 5, 7, 36),
        ("brink_of_war", 2, 23, 116),
        ("brink_of_war", 3, 15, 77),
        ("brink_of_war", 4, 11, 57),
        ("brink_of_war", 5, 8, 45),
        ("brink_of_war", 6, 7, 38),
    ],
)
def test_the_draft_table(name, players, drafts, deck):
    """A deck includes the start world that its owner discards."""
    state, packs = drafted(name, players, edition=2)
    assert packs.count(5) == drafts
    assert [len(hand) for hand in state.hands] == [6] * players
    play_until(state, lambda state: state.round == 1)
    assert [cards.total() for cards in private_cards(state)] == [deck] * players


@pytest.mark.parametrize(
    ("players", "schedule"),
    [
        (2, [5] * 22 + [2]),
        (3, [5] * 14 + [4]),
        (4, [7] * 7 + [6]),
        (5, [9] * 4 + [7]),
        (6, [9] * 4),
    ],
)
def test_the_first_edition_schedule(players, schedule):
    state, packs = drafted("brink_of_war", players, edition=1)
    assert packs == schedule
    assert [cards.total() for cards in private_cards(state)] == [sum(schedule)] * players


@pytest.mark.parametrize(("name", "players"), [("gathering_storm", 5), ("rebel_vs_imperium", 6)])
def test_too_many_players_for_a_draft(name, players):
    with pytest.raises(InputError, match=f"up to {players - 1} players"):
        new_game(set=name, players=players, draft=True)


def test_packs_go_left_then_right_and_start_worlds_are_seen_first():
    state = new_game(set="brink_of_war", players=3, draft=True)
    assert len(state.observation().start_worlds) == 2
    for neighbour in (1, 2, 1):
        play_until(state, lambda s: s.decision().seat == 0 and len(s.observation().explored) == 5)
        pack = state.observation().explored
        play(state, f"draft:{pack[0]}")
        play_until(state, lambda state: len(state.observation().explored) == 4)
        play_until(state, lambda state, to=neighbour: state.decision().seat == to)
        assert state.observation().explored == pack[1:]


def test_cards_stay_with_the_player_who_drafted_them():
    def owned(state):
        tableaus = (Counter(player.tableau) for player in state.players)
        return [a + b for a, b in zip(private_cards(state), tableaus, strict=True)]

    state, _ = drafted("gathering_storm", 4, edition=2)
    at_start = owned(play_until(state, lambda state: state.round == 1))
    assert owned(play_until(state, lambda state: state.round == 15)) == at_start


def test_each_player_draws_from_their_own_deck():
    state = arc(
        seat("produce", "Industrial Robots", supply=["Gem World"]),
        seat(None, "Rebel Underground", supply=["Spice World"]),
        scenario=DRAFT,
    )
    assert state.hands == (("Gem World",), ("Spice World",))


def test_retrofit_and_salvage_draws_instead_of_taking_discards():
    state = arc(
        seat(None, "Retrofit & Salvage, Inc", supply=["Gem World", "Spice World", "New Earth"]),
        seat(None, "Old Earth", hand=12),
        scenario=DRAFT,
        phase="round_end",
    )
    assert finish(state).hands[0] == ("Gem World", "Spice World")
    assert state.discard_size == 2


def test_a_destroyed_world_and_its_good_go_to_the_former_owners_discards():
    state = war(
        seat("settle", "Old Earth", "Imperium Planet Buster"),
        seat(None, "Former Penal Colony", "Gem World", goods={"Former Penal Colony": "New Earth"}),
        scenario=DRAFT,
    )
    finish(declare(state, "Imperium Planet Buster", "Former Penal Colony"))
    attacker, defender = json.loads(state.to_json())["players"]
    assert set(defender["discards"]) == {"Former Penal Colony", "New Earth"}
    assert "discards" not in attacker
