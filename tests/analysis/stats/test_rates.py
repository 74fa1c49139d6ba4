"""Intervals against known answers, and their coverage over simulated runs."""

import numpy as np
import polars as pl
import pytest
from scipy import stats

from simkit.analysis.stats.rates import Mean, Moments, Rate, Tally, WinEffect, estimate_columns

REPEATS = 2000


def estimated(measure, values):
    """`values[repeat, deal, row]`, with NaN for a row that does not count."""
    values = np.asarray(values, float)
    tally = Tally(np.nansum(values, axis=2).T, np.isfinite(values).sum(axis=2).T.astype(float))
    moments = Moments(*Moments.sums(tally))
    limits = measure("x", "X", 1).interval(moments, 0.25)
    return pl.DataFrame(estimate_columns("x", moments.mean, limits, moments.size))


def interval(measure, deals):
    return estimated(measure, [deals]).select("x_low", "x_high").row(0)


def coverage(measure, values, truth):
    found = estimated(measure, values).drop_nulls()
    return ((found["x_low"] <= truth) & (truth <= found["x_high"])).mean()


def wilson(successes, trials):
    return pytest.approx(tuple(stats.binomtest(successes, trials).proportion_ci(method="wilson")))


def flips(successes, trials, copies=1):
    return [[deal < successes] * copies for deal in range(trials)]


@pytest.mark.parametrize("copies", [1, 4])
@pytest.mark.parametrize(
    ("successes", "trials"), [(0, 1), (1, 1), (0, 20), (20, 20), (1, 2), (7, 20), (250, 1000)]
)
def test_a_rate_has_wilsons_interval_and_copies_of_a_deal_add_nothing(successes, trials, copies):
    assert interval(Rate, flips(successes, trials, copies)) == wilson(successes, trials)


@pytest.mark.parametrize("copies", [1, 4])
def test_a_mean_has_students_interval_and_copies_of_a_deal_add_nothing(copies):
    scores = [31, 40, 22, 35, 57]
    expected = stats.ttest_1samp(scores, 0).confidence_interval()
    assert interval(Mean, [[score] * copies for score in scores]) == pytest.approx(tuple(expected))


def test_one_deal_gives_a_mean_no_interval():
    assert interval(Mean, [[3, 5, 9]]) == (None, None)


def test_a_few_deals_that_agree_do_not_make_a_rate_certain():
    low, high = interval(Rate, [[0, 1]] * 3)
    assert low < 0.25 and high > 0.75


@pytest.mark.parametrize("measure", [Rate, Mean])
def test_no_rows_give_no_estimate(measure):
    assert estimated(measure, [[[np.nan]]]).row(0) == (None, None, None, 0)


def test_the_sample_size_counts_rows_that_are_not_null():
    found = estimated(Rate, [[[1, np.nan], [0, 0.5], [np.nan, np.nan]]])
    assert found.select("x", "x_n").row(0) == (0.5, 3)


def lucky_deals(rng, deals, rate):
    """Rotations of a deal tend to agree, and deals differ in how many rows they have."""
    luck = rng.beta(2 * rate, 2 * (1 - rate), (REPEATS, deals, 1))
    values = (rng.random((REPEATS, deals, 6)) < luck).astype(float)
    values[rng.random(values.shape) < 0.4] = np.nan
    return values


@pytest.mark.parametrize(("deals", "rate"), [(30, 0.25), (100, 0.05), (100, 0.5), (100, 0.9)])
def test_rates_cover_when_rotations_share_a_deals_luck(deals, rate):
    values = lucky_deals(np.random.default_rng(1), deals, rate)
    assert 0.93 <= coverage(Rate, values, rate) <= 0.97


def test_the_same_rows_taken_as_independent_would_not_cover():
    values = lucky_deals(np.random.default_rng(1), 30, 0.25)
    assert coverage(Rate, values.reshape(REPEATS, -1, 1), 0.25) < 0.9


@pytest.mark.parametrize(("deals", "rate"), [(2, 0.5), (3, 0.25), (5, 0.5), (10, 0.25), (10, 0.02)])
def test_rates_stay_honest_on_a_handful_of_deals(deals, rate):
    assert coverage(Rate, lucky_deals(np.random.default_rng(2), deals, rate), rate) >= 0.92


def test_rates_are_not_too_wide_when_seats_share_one_win():
    """Three seats of four: taken as independent, their interval would always cover."""
    winner = np.random.default_rng(3).integers(4, size=(REPEATS, 150, 1))
    assert 0.93 <= coverage(Rate, winner == np.arange(3), 0.25) <= 0.97


@pytest.mark.parametrize("deals", [10, 100])
def test_means_cover_when_a_long_game_raises_every_score(deals):
    rng = np.random.default_rng(4)
    scores = rng.gamma(16, 2, (REPEATS, deals, 1)) + rng.normal(0, 6, (REPEATS, deals, 4))
    assert 0.93 <= coverage(Mean, scores, 32) <= 0.97


def effect_intervals(wins, forecasts, par, alpha=0.05):
    """`wins[deal, repeat]`, with one seat to a deal."""
    moments = Moments(*Moments.sums(Tally(wins - forecasts, np.ones(wins.shape))))
    return WinEffect("x", "X").interval(moments, par, alpha)


@pytest.mark.parametrize("nudge", [-1e-4, 0, 1e-4])
@pytest.mark.parametrize(("par", "wins"), [(0.86, 30), (0.17, 0)])
def test_an_effect_is_no_surer_than_a_rate_when_every_seat_fares_alike(par, wins, nudge):
    low, high = effect_intervals(np.full((30, 1), wins / 30), par + nudge, par)
    expected = stats.binomtest(wins, 30).proportion_ci(method="wilson")
    assert (par + low[0], par + high[0]) == pytest.approx(tuple(expected), abs=0.002)


@pytest.mark.parametrize("par", [0.1, 0.25, 0.86])
@pytest.mark.parametrize("spread", [0.001, 0.05])
def test_a_card_with_no_effect_is_seldom_flagged_on_few_deals(par, spread):
    rng = np.random.default_rng(5)
    forecasts = par + rng.uniform(-spread, spread, (25, 10 * REPEATS))
    low, high = effect_intervals(rng.random(forecasts.shape) < forecasts, forecasts, par, 0.001)
    assert ((low > 0.02) | (high < -0.02)).mean() <= 0.003
