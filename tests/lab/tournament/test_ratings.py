"""The tournament's statistics, on simulated results whose truth is known."""

import numpy as np
import pytest

from simkit.analysis.stats.wilson import ALPHA
from simkit.lab.tournament.ratings import (
    POINTS_PER_LOG_ODDS,
    anytime_half_width,
    fixed_half_width,
    ratings,
)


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


def rated(lone, bots, seats, unfinished=0.0):
    stopped = {pair: np.full(len(shares), unfinished) for pair, shares in lone.items()}
    return ratings(lone, stopped, bots, seats)[0]


def sweeps(winners, losers, deals=100):
    won = {(winner, loser): np.ones(deals) for winner in winners for loser in losers}
    return won | {pair[::-1]: np.zeros(deals) for pair in won}


def test_three_wins_in_four_is_191_points():
    rating, _, _ = rated({(0, 1): np.full(10_000, 0.75), (1, 0): np.full(10_000, 0.25)}, 2, 2)
    assert rating[0] - rating[1] == pytest.approx(191, abs=0.5)


@pytest.mark.parametrize("seats", [2, 4])
def test_the_intervals_cover_the_true_ratings(seats, monkeypatch):
    monkeypatch.setattr("simkit.lab.tournament.ratings.RESAMPLES", 40)
    rng, strengths = np.random.default_rng(0), np.array([0.5, 1, 2])
    truth, covered = POINTS_PER_LOG_ODDS * np.log(strengths), []
    for _ in range(60):
        _, low, high = rated(simulated(strengths, seats, 100, rng), 3, seats)
        covered += list((low <= truth) & (truth <= high))
    assert 0.89 <= np.mean(covered) < 1


def test_a_clean_sweep_gives_each_side_one_bound():
    rating, low, high = rated(sweeps([1], [0], 50), 2, 2)
    assert list(rating) == [low[0], high[1]] == [-np.inf, np.inf]
    chance = 1 / (1 + 10 ** ((high[0] - low[1]) / 400))
    assert (chance**50, high[0]) == (pytest.approx(0.025), -low[1])


@pytest.mark.parametrize("seats", [2, 4])
def test_bots_and_groups_that_sweep_or_are_swept_leave_the_others_as_they_were(seats, monkeypatch):
    monkeypatch.setattr("simkit.lab.tournament.ratings.RESAMPLES", 40)
    middle = simulated([0.5, 1, 2], seats, 100, np.random.default_rng(0))
    pair = {(4, 5): np.full(300, 0.2), (5, 4): np.full(300, 0.8)}
    lone = middle | pair | sweeps([0, 1, 2], [3]) | sweeps([4, 5], [0, 1, 2, 3])
    found, order = ratings(lone, {key: 0 * shares for key, shares in lone.items()}, 6, seats)
    _, low, high = found
    assert np.array_equal(found[:, :3], rated(middle, 3, seats))
    assert order == [5, 4, 2, 1, 0, 3]
    assert -np.inf == low[3] < high[3] < low[0]
    assert high[2] < low[4] < high[4] == high[5] == np.inf


def test_in_a_chain_of_sweeps_the_middle_bot_sets_the_scale():
    rating, low, high = rated(sweeps([0], [1, 2]) | sweeps([1], [2]), 3, 2)
    assert list(rating) == [np.inf, 0, -np.inf]
    assert high[2] < 0 < low[0]


def test_unfinished_games_widen_a_rating_by_as_much_as_they_could_move_it():
    lone = {(0, 1): np.full(10_000, 0.75), (1, 0): np.full(10_000, 0.25)}
    _, low, _ = rated(lone, 2, 2, unfinished=0.25)
    assert low[0] == pytest.approx(0, abs=0.5)


def test_looking_often_misleads_a_fixed_interval_but_not_an_anytime_one():
    rng, looks = np.random.default_rng(0), np.geomspace(50, 5000, 25).astype(int)
    wrong = {anytime_half_width: 0, fixed_half_width: 0}
    for _ in range(400):
        edges = rng.binomial(2, 0.5, looks[-1]) - 1.0
        for half_width in wrong:
            wrong[half_width] += any(
                abs(edges[:n].mean()) > half_width(edges[:n], ALPHA) for n in looks
            )
    assert wrong[anytime_half_width] / 400 <= ALPHA < 0.15 < wrong[fixed_half_width] / 400
