"""What a seat knows, and how its samples are spread, in particular positions."""

import itertools
import json
import random
from collections import Counter

import pytest

from simkit.rftg import new_game
from tests.rftg.kernel.test_hidden import outlook
from tests.rftg.table import options, play, position

BRINK = {"set": "brink_of_war"}
DRAFT = {"set": "gathering_storm", "draft": True}


def samples(state, count=40):
    observation, rng = state.observation(), random.Random(0)
    return [observation.sample(rng) for _ in range(count)]


def written(states):
    return [json.loads(state.to_json()) for state in states]


def names(labels):
    return [label.partition(" #")[0] for label in labels]


def play_until(state, done):
    while not done(state.decision()):
        state.apply(state.decision().options[0])
    return state


def test_unseen_cards_are_equally_likely_in_another_hand():
    state = position({"hand": ["Gem World"]}, {"hand": 10})
    held = Counter(card for sample in samples(state, 2000) for card in sample.hands[1])
    unseen = {name: card.copies for name, card in state.cards.items()}
    for name in ("Gem World", "Rebel Base", "Rebel Homeworld"):
        assert held[name] == 0
        del unseen[name]
    expected = {name: 2000 * 10 * copies / 117 for name, copies in unseen.items()}
    chi_squared = sum((held[name] - mean) ** 2 / mean for name, mean in expected.items())
    assert 50 < chi_squared < 150  # 97 degrees of freedom


def test_a_good_is_hidden_from_its_owner():
    state = position({"tableau": ["Gem World"], "goods": {"Gem World": "New Earth"}})
    assert len({p["players"][0]["goods"]["Gem World"] for p in written(samples(state))}) > 20


def test_an_unrevealed_action_is_drawn_again_evenly():
    state = play(position({}), "action:produce")
    assert state.observation().players[0].actions == ()
    revealed = [play(sample, "action:explore_+5").players[0] for sample in samples(state, 700)]
    counts = Counter(empire.actions for empire in revealed)
    assert len(counts) == 7
    assert 65 < min(counts.values()) <= max(counts.values()) < 135


def test_it_is_hidden_whether_another_seat_is_placing_a_card():
    builder = {"actions": ["develop"], "hand": ["Export Duties", "Gem World"]}
    state = position(builder, {"hand": ["Public Works", "Spice World"]})
    assert outlook(play(state.copy(), "pass")) == outlook(play(state, "place:Export Duties"))


@pytest.mark.parametrize("settings", [{"start_world_choice": True}, DRAFT])
def test_another_seat_has_a_red_and_a_blue_start_world_that_were_not_dealt_to_this_one(settings):
    state = new_game(players=2, **settings)
    own = set(state.observation().start_worlds)
    offers = [p["progress"]["players"][1]["offered"] for p in written(samples(state))]
    assert {tuple(state.cards[w].start_world % 2 for w in offer) for offer in offers} == {(1, 0)}
    assert len({world for offer in offers for world in offer} - own) > 6
    assert all(own.isdisjoint(offer) for offer in offers)


def test_the_start_world_that_another_seat_turned_down_is_in_the_discards():
    state = play_until(new_game(players=2, start_world_choice=True), lambda d: d.round == 1)
    other = state.players[1 - state.decision().seat]
    colour = state.cards[other.tableau[0]].start_world % 2
    own = set(state.observation().known_discards)
    for sample in written(samples(state)):
        numbers = [state.cards[card].start_world for card in set(names(sample["discards"])) - own]
        assert 1 - colour in [number % 2 for number in numbers if number is not None]


def test_preset_hands_are_known_to_all():
    state = new_game(players=3, preset_hands=True)
    assert {sample.hands for sample in samples(state)} == {state.hands}


def gambler_wins(card, pause=False, **player):
    """Seat 0 is seen to take a card."""
    gambler = {"tableau": ["Gambling World"], "actions": ["consume_2x"]} | player
    state = position(gambler, {"actions": ["produce"]}, supply=[card], pause=pause, discards=5)
    return play(state, f"number:{state.cards[card].cost}")


def test_a_card_seen_going_into_a_hand_stays_there():
    state = play(gambler_wins("New Earth", hand=3), "action:settle")
    assert all("New Earth" in sample.hands[0] for sample in samples(state))


@pytest.mark.parametrize("discard", ["New Earth", "Gem World"])
def test_after_a_face_down_discard_it_is_in_that_hand_or_the_discards(discard):
    state = gambler_wins("New Earth", hand=["Gem World", *unplaceable(9)])
    play(state, f"discard:{discard}", "action:settle")
    assert state.observation().known_discards == ()
    places = {
        ("New Earth" in sample["players"][0]["hand"], "New Earth" in sample["discards"])
        for sample in written(samples(state, 60))
    }
    assert places == {(True, False), (False, True)}


def unplaceable(count):
    cards = new_game().cards.values()
    return [c.name for c in cards if c.type == "military world" and c.cost < 4][:count]


def test_a_known_cards_place_in_a_hand_does_not_tell_which_card_was_placed():
    def after_placing(held, drawn):
        tableau = ["Gambling World", "Rebel Underground"]
        gambler = {"tableau": tableau, "hand": [held], "actions": ["consume_2x"]}
        state = position(
            gambler, {"actions": ["produce"]}, supply=["New Earth", drawn], pause=False
        )
        return play(state, "number:5", "action:develop", "action:develop", "place:Export Duties")

    pair = [
        after_placing("Export Duties", "Gem World"),
        after_placing("Gem World", "Export Duties"),
    ]
    assert outlook(play(pair[0], "action:settle")) == outlook(play(pair[1], "action:settle"))


def test_saving_a_card_does_not_tell_which_card_was_discarded_before():
    def after_saving(discard):
        tableau = ["Gambling World", "Galactic Scavengers"]
        hand = ["Gem World", "Space Marines", *unplaceable(8)]
        state = position(
            {"tableau": tableau, "hand": hand, "actions": ["search"]},
            scenario=BRINK,
            supply=["Galactic Federation"],
            pause=False,
        )
        play(state, "search:six_cost", "keep:", f"discard:{discard}")
        play(state, "action:develop", "action:develop", "place:Space Marines", f"save:{hand[2]}")
        return play(state, "action:settle")

    assert outlook(after_saving("Galactic Federation")) == outlook(after_saving("Gem World"))


def test_no_more_seen_cards_leave_a_hand_than_were_discarded_from_it():
    state = new_game(players=2, preset_hands=True)
    payer = state.decision().seat
    known = set(state.hands[payer])
    play(state, "action:explore_+5", "action:explore_+5")
    play_until(state, lambda decision: decision.round == 2)
    play(state, "action:settle", "action:develop", "place:Public Works")
    while state.decision().kind != "pay":
        play(state, "pass")
    play(state, options(state)[0])
    play_until(state, lambda decision: decision.seat != payer)
    assert min(len(known & set(sample.hands[payer])) for sample in samples(state)) >= 4 - 2


def test_the_cards_passed_on_in_a_draft_are_with_the_next_seat():
    state = new_game(players=3, **DRAFT)
    pack = Counter(state.observation().explored)
    pick = state.decision().options[0]
    play(state, str(pick))
    play_until(state, lambda decision: decision.seat == 0)
    assert state.observation().drafted == (pick.card,)
    for sample in written(samples(state)):
        passed = [c for c, *place in sample["progress"]["elsewhere"] if place == ["pack", 1]]
        assert Counter(names(passed)) == pack - Counter([pick.card])


def deck(sample, seat):
    player = sample["players"][seat]
    piles = [player.get(key, []) for key in ("hand", "supply", "discards", "tableau")]
    return Counter(names(itertools.chain(*piles, player.get("goods", {}).values())))


def test_a_drafter_knows_its_own_deck_but_not_its_order_and_what_the_other_took():
    state = new_game(players=2, **DRAFT)
    first_pack = Counter(state.observation().explored)
    play_until(state, lambda decision: (decision.round, decision.seat) == (1, 0))
    (true,), dealt = written([state]), written(samples(state))
    taken = first_pack - deck(true, 0)
    assert taken.total() > 0
    assert all(deck(sample, 0) == deck(true, 0) and taken <= deck(sample, 1) for sample in dealt)
    assert len({sample["players"][0]["supply"][0] for sample in dealt}) > 15


def test_a_card_that_a_takeover_moved_to_another_private_deck_cannot_be_followed():
    """Seat 0 takes a world, consumes its good, and draws some of its reshuffled discards."""
    cards = new_game(**BRINK).cards.values()
    placed = ["New Sparta", "Imperium Seat", "Old Earth", "Merchant Guild", "Rebel Miners"]
    rest = [card.name for card in cards if card.name not in placed for _ in range(card.copies)]

    def after_reshuffle(key):
        state = position(
            {"tableau": placed[:4], "supply": rest[:2], "discards": rest[2:4]}
            | {"actions": ["settle", "produce"]},
            {"tableau": placed[4:], "goods": {placed[4]: rest[4]}, "supply": rest[5:]}
            | {"actions": ["consume_2x"]},
            scenario={**BRINK, "draft": True, "takeovers": True, "advanced": True},
            key=key,
            first_seat=1,
            pause=False,
        )
        play(state, "use:Imperium Seat")
        assert (state.round, state.decision().seat) == (2, 1)
        return state

    first, *others = (outlook(after_reshuffle(str(key))) for key in range(8))
    assert all(other == first for other in others)
