"""Verdicts among peers whose figures are given."""

import random
from dataclasses import replace

import pytest

from simkit.lab.review.readings import Reading
from simkit.lab.review.verdicts import Standard
from tests.lab.review.support import reading, standard

PEERS = standard()


def test_the_limits_come_from_the_peers():
    assert PEERS.top.value == pytest.approx(0.075, abs=1e-4)
    assert PEERS.bottom.value == pytest.approx(-0.015, abs=1e-4)
    assert PEERS.least_use == pytest.approx(0.05)
    assert PEERS.percentile(0.0305) == pytest.approx(100 * 51 / 101)


@pytest.mark.parametrize(
    ("found", "verdict"),
    [
        (reading(9), "too strong"),
        (reading(8, doubt=1), "unclear"),
        (reading(7.4, doubt=0.5), "in range"),
        (reading(7.4, doubt=2), "unclear"),
        (reading(7.6, doubt=0.2), "unclear"),
        (reading(-5), "in range"),
        (reading(0, use=0.04), "dead"),
        (reading(0, use=0.048), "unclear"),
        (reading(0, use=0.06, use_doubt=0.03), "unclear"),
        (reading(9, use=0.01), "too strong"),
        (Reading(), "unclear"),
    ],
)
def test_a_verdict_needs_its_whole_interval(found, verdict):
    assert PEERS.verdict(found) == verdict


def test_a_card_that_any_style_plays_is_not_dead():
    idle = reading(0, use=0.01)
    assert PEERS.verdict(idle, [idle, idle]) == "dead"
    assert PEERS.verdict(idle, [idle, reading(0, use=0.1)]) == "in range"
    assert PEERS.verdict(idle, [idle, Reading()]) == "unclear"


def test_a_world_that_is_dealt_is_dead_below_the_weakest():
    worlds = standard(use=None)
    found = [worlds.verdict(reading(points, use=None)) for points in (-3, -1, 9)]
    assert found == ["dead", "in range", "too strong"]


def test_a_few_peers_set_no_standard():
    assert Standard.of({name: reading(0) for name in "abc"} | {"d": Reading()}) is None


def test_a_style_counts_only_for_what_it_would_not_place_without_powers():
    idle, some = reading(0, use=0.01), reading(0, use=0.12)
    assert PEERS.verdict(idle, [replace(some, earned=0.5)]) == "in range"
    assert PEERS.verdict(idle, [replace(some, earned=0.3)]) == "dead"


def test_peers_too_noisy_to_rank_set_no_tight_limit():
    luck = random.Random(1)
    noisy = Standard.of({str(n): reading(luck.gauss(0, 1), doubt=1.96) for n in range(100)})
    assert noisy.verdict(reading(1)) == "unclear"


def test_a_style_that_places_every_card_of_a_type_has_a_higher_bar():
    idle, some = reading(0, use=0.01), reading(0, use=0.07)
    assert PEERS.verdict(idle, [replace(some, usual_use=0.2)]) == "in range"
    assert PEERS.verdict(idle, [replace(some, usual_use=0.5)]) == "dead"
