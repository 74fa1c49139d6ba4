"""The observation array and the action space."""

import hashlib
import random
import re

import numpy as np
import pytest

import simkit
from simkit.runs.scenario import load_scenario
from tests.paths import ROOT
from tests.rl.support import SCENARIOS, invented_deck

CASES = SCENARIOS | {f"invented {seed}": invented_deck(seed) for seed in range(3)}
PINNED = {"brink_of_war": "8e4154b8b603", "solitaire": "d0c83ff5c52f", "frontiers": "b085fa0da339"}


@pytest.fixture(params=CASES, scope="module")
def game(request):
    return load_scenario(CASES[request.param]).game


def states(game, deals):
    for deal in deals:
        state, rng = game.new_state(1, deal), random.Random(deal)
        while decision := state.decision():
            yield state, decision
            state.apply(rng.choice(decision.options))


def numbers(view):
    array = view.array()
    return {view.encoding.labels[place]: array[place] for place in np.flatnonzero(array)}


def block(found, name):
    return {k.removeprefix(f"{name}:"): n for k, n in found.items() if k.startswith(f"{name}:")}


def test_a_card_game_position_reads_as_it_was_set_out():
    players = [
        {"tableau": ["Old Earth", "Spice World"], "goods": ["Spice World"], "chips": 3},
        {"tableau": ["New Sparta", "Space Marines"], "hand": ["Investment Credits"] * 2},
    ]
    players[0]["hand"] = ["Gem World"]
    state = simkit.rftg.load_position({"round": 5, "players": players})
    state.apply("action:settle")
    found = numbers(state.observation())
    # The second edition's 120 cards, less 4 placed, 3 held and a good.
    assert found.pop("supply_size") + found.pop("discard_size", 0) == 112
    assert found == {
        "round": 5,
        "phase:select": 1,
        "chip_pool": 21,
        "decision:action": 1,
        "hand:Investment Credits": 2,
        "start_worlds:New Sparta": 1,
        "score:own": 2,
        "score:rival_1": 6,
        "chips:rival_1": 3,
        "military:own": 4,
        "hand_size:own": 2,
        "hand_size:rival_1": 1,
        "tableau_size:own": 2,
        "tableau_size:rival_1": 2,
        "goods_by_kind:rival_1:Novelty": 1,
        "tableau:own:New Sparta": 1,
        "tableau:own:Space Marines": 1,
        "tableau:rival_1:Old Earth": 1,
        "tableau:rival_1:Spice World": 1,
        "goods:rival_1:Spice World": 1,
    }


def test_a_payment_shows_the_card_being_placed_and_how_many_are_left_to_pay():
    hand = ["Comet Zone", "Gem World", "Space Marines", "Public Works", "Drop Ships"]
    players = [{"tableau": ["Old Earth"], "hand": hand}, {"tableau": ["New Sparta"]}]
    state = simkit.rftg.load_position({"round": 2, "players": players})
    for option in ("action:settle", "action:settle", "place:Comet Zone", "pay:Gem World"):
        state.apply(option)
    found = numbers(state.observation())
    assert (found["decision:pay"], found["cards_left"]) == (1, 2)
    assert block(found, "placing") == {"own:Comet Zone": 1}
    assert block(found, "known_discards") == {"Gem World": 1}
    assert block(found, "actions") == {"own:settle": 1, "rival_1:settle": 1}


def test_only_its_keeper_is_shown_a_face_down_goal():
    state = simkit.frontiers.new_game(players=2, goals=True)
    while state.decision().kind != "action":
        state.apply(state.decision().options[0])
    state.apply("action:chart")
    kept, top, bottom = (option.detail for option in state.decision().options)
    state.apply(f"keep:{kept}")
    state.apply(f"bury:{bottom}")
    rivals = numbers(state.observation())
    assert block(rivals, "goal_face_down") == {"rival_1": 1}
    assert not any(block(rivals, name) for name in ("goals", "own_goal", "goal_stack"))
    while state.decision().seat != 0:
        state.apply(state.decision().options[0])
    own = numbers(state.observation())
    assert block(own, "own_goal") == {kept: 1}
    assert block(own, "goal_stack") == {top: 6, bottom: 7}


def test_the_array_agrees_with_the_observation_and_the_mask_with_the_options(game):
    encoding = game.variant.encoding
    for step, (state, decision) in enumerate(states(game, range(3))):
        array, mask = encoding._view(state._table, decision.seat)
        legal = [encoding.actions[action] for action in np.flatnonzero(mask)]
        assert sorted(legal) == sorted(map(str, decision.options))
        assert encoding.decisions[array[encoding.blocks["decision"]].argmax()] == decision.kind
        if step % 10:
            continue
        view = state.observation()
        found, empires = numbers(view), view.players[view.seat :] + view.players[: view.seat]
        assert block(found, "hand" if game.name == "rftg" else "explored:own") == counts(view.hand)
        for name, empire in zip(["own", "rival_1", "rival_2"], empires, strict=False):
            assert block(found, f"tableau:{name}") == counts(empire.tableau)
            assert block(found, f"goods:{name}") == counts(list(empire.goods))
            assert found.get(f"chips:{name}", 0) == empire.chips
            assert found.get(f"military:{name}", 0) == empire.military


def counts(names):
    return {name: names.count(name) for name in names}


def test_a_seat_is_shown_the_same_in_every_sample_of_what_it_cannot_see(game):
    """The true state is among them. A seat that is not to move is tested as if it were."""
    encoding, kernel, changed = game.variant.encoding, game.variant.kernel, 0
    for step, (state, decision) in enumerate(states(game, range(3, 5))):
        for seat in {decision.seat, step % game.players}:
            sample = state.copy()._table
            sample.seat = seat
            kernel.deal_hidden(sample, step)
            sample.seat = decision.seat
            true, sampled = (encoding._view(table, seat) for table in (state._table, sample))
            assert [encoding.labels[n] for n in np.flatnonzero(true[0] != sampled[0])] == []
            assert (true[1] == sampled[1]).all()
            assert true[1].any() == (seat == decision.seat)
            other = (seat + 1) % game.players
            changed += (
                encoding._view(state._table, other)[0] != encoding._view(sample, other)[0]
            ).any()
    has_secrets = game.players > 1 and (game.name == "rftg" or "own_goal" in encoding.blocks)
    assert bool(changed) == has_secrets


def test_changing_a_number_on_a_card_moves_nothing():
    plain, edited = (
        load_scenario({"cards": cards}).game.variant.encoding
        for cards in ({}, {"Spice World": {"cost": 0, "vp": 5}})
    )
    assert (plain.labels, plain.actions) == (edited.labels, edited.actions)


@pytest.mark.parametrize("name", PINNED)
def test_version_1_keeps_its_numbers_and_its_actions_in_place(name):
    """Users' agents were trained on these. If one has to change, raise `VERSION`."""
    game = load_scenario(name).game
    encoding = game.variant.encoding
    digest = hashlib.sha256("\n".join(encoding.labels + encoding.actions).encode())
    for state, _ in states(game, [0]):
        digest.update(state.observation().array().astype("<i4").tobytes())
    assert (encoding.version, digest.hexdigest()[:12]) == (1, PINNED[name])


def test_the_manual_describes_every_block(game):
    text = (ROOT / "docs" / "environments.md").read_text("utf-8")
    heading = "Race for the Galaxy" if game.name == "rftg" else "New Frontiers"
    section = text.partition(f"### {heading}")[2].partition("\n#")[0]
    listed = re.findall(r"`(\w+)`", " ".join(re.findall(r"^\| ([^|]*)", section, re.MULTILINE)))
    blocks = list(game.variant.encoding.blocks)
    assert [name for name in listed if name in blocks] == blocks
