"""An observation tells a seat all that it knows and nothing more, over random games."""

import copy
import json
import random
from collections import Counter

import pytest

from simkit.rftg import new_game
from simkit.rftg.kernel.table import Zone
from simkit.rftg.positions.loading import read_state
from simkit.rftg.positions.progress import seal

BRINK = {"set": "brink_of_war"}
OPTION_SETS = {
    "base": {"players": 4},
    "choice": {"players": 3, "start_world_choice": True},
    "advanced": {"players": 2, "advanced": True},
    "preset": {"players": 3, "preset_hands": True},
    "takeovers": {**BRINK, "players": 4, "takeovers": True, "goals": True},
    "advanced takeovers": {**BRINK, "players": 2, "takeovers": True, "advanced": True},
    "draft": {"set": "gathering_storm", "players": 3, "draft": True},
    "draft takeovers": {**BRINK, "players": 5, "draft": True, "takeovers": True},
}
FACE_DOWN = {"keep", "discard", "pay", "action", "prestige_action", "place", "draft", "start"}
each_option_set = pytest.mark.parametrize("settings", OPTION_SETS.values(), ids=OPTION_SETS)


def decisions(settings, games, share):
    """The state at a share of the decisions of some random games."""
    for deal in range(games):
        state, rng = new_game(deal=deal, **settings), random.Random(deal)
        while decision := state.decision():
            if rng.random() < share:
                yield state
            state.apply(rng.choice(decision.options))


def sampled(state, seed=0):
    return state.observation().sample(random.Random(seed))


def view(observation):
    names = [name for name in dir(observation) if not name.startswith("_")]
    seen = {
        name: getattr(observation, name) for name in set(names) - {"sample", "cards", "encoding"}
    }
    return seen | {name: seen[name]().tobytes() for name in ("array", "action_mask")}


def outlook(state):
    """All that a bot can get from its observation."""
    return view(state.observation()), json.loads(sampled(state).to_json())


@each_option_set
def test_a_sample_agrees_with_what_the_seat_sees(settings):
    for state in decisions(settings, games=3, share=0.15):
        seat, sample = state.decision().seat, sampled(state)
        sample.check()
        assert sample.decision() == state.decision()
        assert (sample.players, sample.hands[seat]) == (state.players, state.hands[seat])
        assert (sample.supply_size, sample.discard_size) == (state.supply_size, state.discard_size)
        assert view(sample.observation()) == view(state.observation())


@each_option_set
def test_a_sample_plays_on_to_the_end(settings):
    rng = random.Random(1)
    for state in decisions(settings, games=2, share=0.015):
        sample = sampled(state)
        while decision := sample.decision():
            sample.apply(rng.choice(decision.options))
            sample.check()
        assert sample.phase == "over"


@each_option_set
@pytest.mark.mostly_python
def test_a_state_and_its_sample_look_the_same(settings):
    for state in decisions(settings, games=2, share=0.04):
        assert outlook(sampled(state, seed=5)) == outlook(state)


def with_face_down_cards_swapped(state, rng):
    """Another state, with new future shuffles and the supply and goods in another order."""
    position = json.loads(state.to_json())
    places = [(position["supply"], index) for index in range(len(position["supply"]))]
    places += [(p["goods"], world) for p in position["players"] for world in p.get("goods", ())]
    cards = [holder[key] for holder, key in places]
    rng.shuffle(cards)
    for (holder, key), card in zip(places, cards, strict=True):
        holder[key] = card
    position["key"] = f"{rng.getrandbits(64):x}"
    position["progress"]["seal"] = seal(position)
    return read_state(position)


@pytest.mark.parametrize("name", [name for name in OPTION_SETS if "draft" not in name])
def test_the_order_of_the_supply_the_goods_and_future_shuffles_are_hidden(name):
    rng = random.Random(2)
    for state in decisions(OPTION_SETS[name], games=2, share=0.03):
        assert outlook(with_face_down_cards_swapped(state, rng)) == outlook(state)


def in_sight(state, seat):
    """What a seat has before its eyes, down to which copy of a card it is."""
    table, decision = state._table, state.decision()
    everyone = (1 << len(state.players)) - 1
    seen = [
        (card, spot.zone, spot.holder)
        for card, spot in enumerate(table.spots[: table.rules.card_count + 1])
        if (spot.known == everyone and not spot.last_seen_with)
        or (spot.holder == seat and Zone.HAND <= spot.zone <= Zone.DRAFTED)
    ]
    if table.rules.draft_pack:
        seen += [card for card, spot in enumerate(table.spots) if spot.home == seat]
    turn = decision if decision.seat == seat else (decision.seat, decision.kind, decision.phase)
    return seen, turn, state.players, state.supply_size, state.discard_size, state.takeovers


def parallel_games(state, seat, rng):
    """Make one secret pick in two ways, then play alike while `seat` sees no difference."""
    pair = [copy.copy(state), copy.copy(state)]
    picks = rng.sample([o for o in state.decision().options if o.kind in FACE_DOWN], 2)
    for _ in range(60):
        for game, pick in zip(pair, picks, strict=True):
            game.apply(pick)
        if not all(game.decision() for game in pair):
            return
        if in_sight(pair[0], seat) != in_sight(pair[1], seat):
            return
        first, second = (game.decision() for game in pair)
        if first.seat == seat:
            yield pair
        shared = [option for option in first.options if option in second.options]
        if not shared:
            return
        picks = [rng.choice(shared)] * 2


@each_option_set
@pytest.mark.mostly_python
def test_another_seats_secret_pick_changes_nothing_until_it_shows(settings):
    rng, kinds = random.Random(3), set()
    for state in decisions(settings, games=2, share=0.08):
        decision = state.decision()
        secret = decision.kind not in ("search_match", "winnings", "extra_world", "replacement")
        if secret and sum(option.kind in FACE_DOWN for option in decision.options) > 1:
            seat = rng.choice([s for s in range(settings["players"]) if s != decision.seat])
            for first, second in first_and_last(parallel_games(state, seat, rng)):
                assert outlook(first) == outlook(second), decision
                kinds.add(decision.kind)
    assert len(kinds) >= 3


def first_and_last(pairs):
    """The first pair and the last, since a leak may come at once or only after a reshuffle."""
    copies = [[game.copy() for game in pair] for pair in pairs]
    return copies[:1] + copies[1:][-1:]


@pytest.mark.parametrize("name", ["base", "choice", "preset", "advanced"])
def test_a_seat_remembers_its_discards_until_the_reshuffle(name):
    state, rng = new_game(**OPTION_SETS[name]), random.Random(4)
    discarded, reshuffles = [Counter() for _ in state.players], 0
    while decision := state.decision():
        assert discarded[decision.seat] <= Counter(state.observation().known_discards)
        option, supply = rng.choice(decision.options), state.supply_size
        if option.kind in ("pay", "discard"):
            discarded[decision.seat][option.card] += 1
        state.apply(option)
        if state.supply_size > supply:
            discarded, reshuffles = [Counter() for _ in state.players], reshuffles + 1
    assert reshuffles > 0
