"""The tournament's statistics, on simulated results whose truth is known."""

import numpy as np
import pytest

from simkit.analysis.wilson import ALPHA
from simkit.lab.ratings import POINTS_PER_LOG_ODDS, anytime_reach, fixed_reach, ratings


def simulated(strengths, seats, deals, rng):
    lone = {}
    for bot, own in enumerate(strengths):
        for field, other in enumerate(strengths):
            if seats == 2 and field < bot:
                lone[bot, field] = 1 - lone[field, bot]
            elif field != bot:
                lone[bot, field] = (
                    rng.binomial(seats, own / (own + (seats - 1) * other), deals) / seats
                )
    return lone


def test_three_wins_in_four_is_191_points():
    rating, _, _ = ratings({(0, 1): np.full(10_000, 0.75), (1, 0): np.full(10_000, 0.25)}, 2, 2)
    assert rating[0] - rating[1] == pytest.approx(191, abs=0.5)


@pytest.mark.parametrize("seats", [2, 4])
def test_the_intervals_cover_the_true_ratings(seats, monkeypatch):
    monkeypatch.setattr("simkit.lab.ratings.RESAMPLES", 40)
    rng, strengths = np.random.default_rng(0), np.array([0.5, 1, 2])
    truth, covered = POINTS_PER_LOG_ODDS * np.log(strengths), []
    for _ in range(60):
        _, low, high = ratings(simulated(strengths, seats, 100, rng), 3, seats)
        covered += list((low <= truth) & (truth <= high))
    assert 0.89 <= np.mean(covered) < 1


def test_a_clean_sweep_has_a_finite_rating_and_a_wide_interval():
    rating, low, high = ratings({(0, 1): np.ones(50), (1, 0): np.zeros(50)}, 2, 2)
    assert 0 < low[0] < rating[0] - 100 < high[0] < 1000


def test_looking_often_misleads_a_fixed_interval_but_not_an_anytime_one():
    rng, looks = np.random.default_rng(0), np.geomspace(50, 5000, 25).astype(int)
    wrong = {anytime_reach: 0, fixed_reach: 0}
    for _ in range(400):
        edges = rng.binomial(2, 0.5, looks[-1]) - 1.0
        for reach in wrong:
            wrong[reach] += any(abs(edges[:n].mean()) > reach(edges[:n], ALPHA) for n in looks)
    assert wrong[anytime_reach] / 400 <= ALPHA < 0.15 < wrong[fixed_reach] / 400
