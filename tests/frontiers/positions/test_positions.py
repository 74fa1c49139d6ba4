import json
import random

import pytest

import simkit
from simkit.frontiers import load_position, new_game
from tests.frontiers.table import (
    options,
    position,
    seat,
)


@pytest.mark.parametrize(
    ("first", "keys", "message"),
    [
        (
            seat("Old Eart"),
            {},
            r"players\[0\].colonies: unknown tile 'Old Eart'; the nearest is 'Old Earth'",
        ),
        (seat("Space Marines"), {}, "is not a world"),
        (seat("Scrap Belt", explored=["Scrap Belt"]), {}, "is in two places"),
        (seat(explored=["Old Earth"]), {}, "is a home colony"),
        (seat("Old Earth", goods=["Old Earth"]), {}, "cannot hold that good"),
        (seat(goods=["Scrap Belt"]), {}, "is not one of its colonies"),
        (
            seat("Alien Oort Cloud Factory", goods=["Alien Oort Cloud Factory"]),
            {},
            "say which kind",
        ),
        (seat(developments=["Drop Ships", "Galactic Salon"]), {}, "two sides of one tile"),
        (seat(developments=["Space Marines"] * 2), {}, "no copy of 'Space Marines' is left"),
        (seat(colonists=25), {}, "only 24 colonists"),
        (seat(credits=-1), {}, r"players\[0\].credits"),
        (seat(actions=["chart"]), {}, "not in play without goals"),
        (seat(actions=["develop", "settle"]), {}, "disks select in the track's order"),
        ({}, {"track": [0, 0, 0, 1]}, "track: give the seat of each disk"),
        ({}, {"goals": [{"name": "Conscription"}] * 2}, "a goal is named twice"),
        ({}, {"format": 2}, "upgrade"),
        (
            {},
            {"progress": {"action": "settle", "step": "settle", "seat": 0}},
            "no seat has 'settle'",
        ),
    ],
)
def test_a_bad_position_gets_its_place_and_cause(first, keys, message):
    with pytest.raises(simkit.InputError, match=message):
        position(first, **keys)


def test_a_position_can_start_in_the_middle_of_a_round():
    state = position(seat(actions=["develop"]), {}, {}, round=4)
    assert (state.round, state.decision().seat, len(options(state))) == (4, 1, 6)


def _spoil(value, others, rng):
    """Replace one value, somewhere within, by that of another position or by a number."""
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    alike = [o[key] for o in others if key in (o if isinstance(o, dict) else range(len(o)))]
    if isinstance(value[key], dict | list) and value[key] and rng.random() < 0.8:
        _spoil(value[key], [o for o in alike if type(o) is type(value[key])], rng)
    else:
        value[key] = rng.choice([*alike, rng.randrange(6)])


def test_a_spoiled_position_is_refused_or_plays_to_its_end():
    rng, saved, loaded = random.Random(1), [], 0
    for deal in range(6):
        state = new_game(deal=deal, players=2 + deal % 2, goals=True)
        while decision := state.decision():
            saved.append(state.to_json())
            state.apply(rng.choice(decision.options))
    for _ in range(1200):
        data, *others = (json.loads(text) for text in rng.sample(saved, 4))
        part = "progress" if "progress" in data and rng.random() < 0.5 else "players"
        _spoil(data[part], [other[part] for other in others if part in other], rng)
        try:
            state = load_position(data)
        except simkit.InputError:
            continue
        loaded += 1
        for _ in range(12):
            if decision := state.decision():
                state.apply(rng.choice(decision.options))
                state.check()
    assert 200 < loaded < 1100
