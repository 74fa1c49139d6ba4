"""Composed powers give away no hidden card, and a game saved at any of their decisions plays on."""

import json
import random
from collections import Counter

import pytest

from simkit.rftg import load_position, new_game
from simkit.rftg.positions.loading import read_state
from simkit.rftg.positions.progress import seal
from simkit_bots.expert.bots import ExpertBot, MctsBot
from simkit_bots.heuristic import HeuristicBot
from tests.rftg.kernel import test_hidden, test_hidden_bots
from tests.rftg.kernel.test_hidden import outlook, sampled
from tests.rftg.powers.designs import ballast, development, farm, owning, world
from tests.rftg.table import play

CARDS = {
    "Raider": development(
        explore="may spend 1 chip to see 2 more; each rival sees 1 fewer per 6 cards in hand",
        develop="may place another development; cost -1 per 5 cards in rivals' hands",
        settle="may spend 1 Rare good + 1 good for military +3; each rival has cost -1",
        consume="each rival discards 1 card; each rival discards 1 good if you chose this phase",
    ),
    "Patron": development(
        develop="may discard 1 card for 1 VP; each player draws 2 and discards 1 at the end",
        settle="may discard 1 card for 1 VP after placing a world; military +1 per 3 cards in hand",
        produce="each player produces on a windfall world; each rival gains 1 card",
        other="may spend 1 chip for hand limit +2",
    ),
    "Trader": development(
        settle="may discard 1 card for 2 cards after a rival places a world",
        trade="may discard 1 card to draw 2 more",
        produce="may spend 1 good for 1 VP + 1 card after producing a Rare good",
        other="gain 1 VP + 1 card at the start; may spend 1 chip for 2 cards at the start",
        bonus="1 per 2 cards in rivals' hands",
    ),
    "Boom": world(
        copies=12,
        cost=1,
        settle="may discard 1 card for 2 VP per world after placing this card",
        other="each rival discards 1 card after placing this card",
    ),
    "Ore": world("Rare", copies=6),
    "Mine": farm("Rare") | {"copies": 6},
    "Shed": development(copies=8, other="draw 2 and discard 1 after placing this card"),
}
OPENINGS = [["Raider", "Tranship Point"], ["Patron"], ["Trader"]]
SETTINGS = {
    "set": "alien_artifacts",
    "players": 3,
    "cards": CARDS,
    "seats": {
        str(seat): {"tableau": [*cards, "Ore", "Ore", "Mine"]}
        for seat, cards in enumerate(OPENINGS)
    },
}
NEW_DECISIONS = {
    *("before_explore", "at_start", "triggered", "at_end", "gain_good", "lose_good", "spend_good"),
    *("develop_power", "extra_development"),
}


def each_kind_of_decision(each, games=6):
    """A few states for each phase and kind of decision, and each seat's last pick."""
    seen = Counter()
    for deal in range(games):
        state, rng, last = new_game(deal=deal, **SETTINGS), random.Random(deal), None
        while decision := state.decision():
            key = decision.phase, decision.kind, decision.kind == "discard" and last
            if seen[key] < each and rng.random() < 0.4:
                seen[key] += 1
                yield state.copy()
            option = rng.choice(decision.options)
            last = option.kind
            state.apply(option)
    assert {kind for _, kind, _ in seen} >= NEW_DECISIONS


def test_a_sample_agrees_with_what_the_seat_sees():
    test_hidden.test_a_sample_agrees_with_what_the_seat_sees(SETTINGS)


def test_a_sample_plays_on_to_the_end():
    test_hidden.test_a_sample_plays_on_to_the_end(SETTINGS)


def test_another_seats_secret_pick_changes_nothing_until_it_shows():
    test_hidden.test_another_seats_secret_pick_changes_nothing_until_it_shows(SETTINGS)


def with_unseen_cards_swapped(state, rng):
    """The supply, every good and the rivals' hands are dealt again among themselves."""
    position, seat = json.loads(state.to_json()), state.decision().seat
    progress = position["progress"]
    piles = [position["supply"]]
    for number, player in enumerate(position["players"]):
        goods = player.get("goods", {})
        goods |= {name: [good] for name, good in goods.items() if isinstance(good, str)}
        choosing = progress["players"][number].get("placing")
        piles += [*goods.values(), *[player.get("hand", [])] * (number != seat and not choosing)]
    groups = {card: group for group in progress["knowledge"] for card in group["cards"]}
    places = [
        (pile, index)
        for pile in piles
        for index, card in enumerate(pile)
        if not groups[card].get("known", 0) >> seat & 1
    ]
    cards = [pile[index] for pile, index in places]
    becomes = dict(zip(cards, rng.sample(cards, len(cards)), strict=True))
    for pile, index in places:
        pile[index] = becomes[pile[index]]
    for group in progress["knowledge"]:
        group["cards"] = [becomes.get(card, card) for card in group["cards"]]
    progress["seal"] = seal(position)
    return read_state(position)


def test_a_seat_cannot_tell_other_hands_goods_or_supplies_apart():
    rng, depots = random.Random(2), 0
    for state in each_kind_of_decision(1):
        other = with_unseen_cards_swapped(state, rng)
        assert other.to_json() != state.to_json()
        assert outlook(other) == outlook(state) == outlook(sampled(state, 5)), state.decision()
        depots += state.players[0].goods.count("Tranship Point") > 1
    assert depots > 3


def test_a_discard_that_a_rival_forces_is_face_down_and_a_gift_is_unseen():
    def seen_by_owner(discard, gift):
        rival = {"hand": ["Lab 1", "Lab 2"]}
        powers = "each rival discards 1 card; each rival gains 1 card"
        keys = {"supply": [gift, *ballast(9)], "pause": False}
        state = play(owning("consume_2x", [], rival, consume=powers, keys=keys), discard)
        assert gift in state.hands[1] and state.observation().known_discards == ()
        assert state.decision().seat == 0
        return outlook(state)

    assert seen_by_owner("discard:Lab 1", "Lab 3") == seen_by_owner("discard:Lab 2", "Lab 4")


@pytest.mark.parametrize(
    ("bot", "parameters", "games"),
    [
        (HeuristicBot, {}, 3),
        (ExpertBot, {"depth": 0}, 3),
        (ExpertBot, {}, 1),
        (MctsBot, {"iterations": 20}, 1),
    ],
)
def test_a_bot_picks_the_same_when_the_hidden_cards_are_dealt_again(bot, parameters, games):
    test_hidden_bots.test_a_bot_picks_the_same_when_the_hidden_cards_are_dealt_again(
        bot, parameters, games, SETTINGS
    )


def test_a_game_saved_at_any_kind_of_decision_plays_on_the_same():
    rng = random.Random(3)
    for state in each_kind_of_decision(2):
        loaded, last_round = load_position(state.to_json()), state.round + 1
        assert loaded.to_json() == state.to_json()
        while (decision := state.decision()) and state.round <= last_round:
            assert loaded.decision() == decision
            option = rng.choice(decision.options)
            state.apply(option)
            loaded.apply(option)
        assert loaded.to_json() == state.to_json()
