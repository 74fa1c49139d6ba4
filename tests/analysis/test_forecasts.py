"""Forecasts cut the noise where the net is right, and do not mislead where it is wrong."""

import numpy as np
import polars as pl
import pytest

import simkit
from simkit.analysis.differences import differences
from simkit.analysis.measures.effects import EFFECTS, NET_ERRORS
from simkit.analysis.measures.seats import START_WORLDS
from simkit.analysis.scan.group_keys import GroupKeys
from simkit.analysis.scan.one_pass import scan
from simkit.analysis.stats.blending import Split, blend, part_sums, split_of
from tests.analysis.played import only, play

NET = "expert:depth=0"
CARDS = 100
ROWS = np.array([0.13, 0.17, 0.29, 0.08, 0.21])
"""Each part's deviation in one draw."""
CORRELATIONS = np.eye(5)
CORRELATIONS[4, 1:3] = CORRELATIONS[1:3, 4] = 0.4, 0.6
WINDFALL = '[cards.Windfall]\ntype = "development"\ncost = 1\nvp = 14\ncopies = 3'


def made_up(draws, unseen, seed=0, edited=()):
    """Cards' true effects, and their blend. The net misses `unseen` of each, and a little more."""
    rng, net = np.random.default_rng(seed), NET_ERRORS[0]
    noise = CORRELATIONS * np.outer(ROWS, ROWS) / draws
    means = np.zeros((CARDS, 5))
    means[:, 0] = rng.normal(0, 0.013, CARDS)
    means[:, 1:] = rng.multivariate_normal([0] * 4, net.shape, CARDS) * net.size * ROWS[1:]
    means += np.outer(unseen, [0, 0.4, 0.6, 0, 1])
    seen = means + rng.multivariate_normal([0] * 5, noise, CARDS)
    sizes, split = np.full(CARDS, draws), Split(seen, np.tile(noise, (CARDS, 1, 1)))
    found = blend(split, sizes, sizes, ROWS, net, np.isin(np.arange(CARDS), edited))
    return means[:, :3].sum(axis=1), seen[:, :3].sum(axis=1), found


def held(truth, found):
    return abs(found.mean - truth) < 1.96 * np.sqrt(found.variance)


def test_a_net_of_the_usual_kind_saves_most_of_the_games():
    truth, plain, found = made_up(1500, np.zeros(CARDS))
    assert np.mean((found.mean - truth) ** 2) < np.mean((plain - truth) ** 2) / 3
    assert held(truth, found).mean() >= 0.9


def test_a_net_that_misses_much_of_every_effect_is_not_trusted():
    unseen = np.random.default_rng(1).normal(0, 0.02, CARDS)
    truth, _, found = made_up(1500, unseen)
    assert held(truth, found).mean() >= 0.88


def test_errors_in_the_later_steps_alone_are_not_hidden_by_a_sound_first_one():
    """The two forecasts agree as well as ever, and both miss the same."""
    unseen = np.random.default_rng(1).normal(0, 0.006, (10, CARDS))
    trials = [made_up(1500, each, seed) for seed, each in enumerate(unseen)]
    assert np.mean([held(truth, found) for truth, _, found in trials]) >= 0.93


def test_one_new_card_that_the_net_misjudges_is_found_out():
    trials = [made_up(1500, np.eye(CARDS)[0] * 0.08, seed, [0]) for seed in range(20)]
    assert sum(held(truth, found)[0] for truth, _, found in trials) >= 17


def test_with_enough_games_it_is_the_plain_mean():
    _, plain, found = made_up(10**9, np.zeros(CARDS))
    assert found.mean == pytest.approx(plain, abs=1e-5)


def test_the_parts_noise_is_clustered_on_deals():
    parts = np.zeros((6, 2, 1))
    parts[:3, :, 0] = [[2, 2], [3, 1], [0, 4]]
    means, noise = split_of(part_sums(parts))
    # Both means are 1, so the two deals are off by +1 and -1, and by -2 and +2.
    assert means[0, :2].tolist() == [1, 1]
    assert (16 * noise[0, :2, :2]).tolist() == [[2, -4], [-4, 8]]


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    return play(tmp_path_factory.mktemp("net") / "run", 400, "players = 2\n" + WINDFALL, NET)


def answers(run):
    sample = only(run)
    found = scan(sample, GroupKeys.of(sample), [EFFECTS, START_WORLDS]).answers
    return found["card_effects"].frame().filter(stage="any"), found["start_worlds"].frame()


def width(name):
    return pl.col(f"{name}_high") - pl.col(f"{name}_low")


def check_plain_win_rates(run, worlds):
    query = "SELECT start_world, avg(win) AS win FROM players WHERE bot != 'robot' GROUP BY ALL"
    rows = worlds.join(run.sql(query), on="start_world")
    assert rows["plain_win_rate"].to_list() == pytest.approx(rows["win"].to_list())


def test_a_run_by_the_net_has_narrower_intervals_beside_the_plain_ones(played):
    effects, worlds = answers(played)
    assert only(played).part.edited_cards == {"Windfall"}
    assert effects.select(width("effect") / width("plain_effect")).to_series().median() < 0.7
    assert worlds.select(width("win_rate") / width("plain_win_rate")).to_series().median() < 0.9
    assert effects.sort("effect")["card"][-1] == "Windfall"
    check_plain_win_rates(played, worlds)


def test_a_report_says_why_its_win_rates_are_not_those_that_the_run_printed(played, tmp_path):
    assert "differ from the plain counts" in simkit.balance(played).summary[-1]
    plain = play(tmp_path / "run", 200, "players = 2", "heuristic")
    assert "plain counts" not in simkit.balance(plain).summary[-1]


def test_a_run_differs_from_itself_by_nothing_and_with_no_doubt(played):
    sample = only(played)
    rows = differences(sample, sample, GroupKeys.of(sample), [EFFECTS], 2).filter(detail="any")
    assert rows["difference"].abs().max() < 1e-9
    assert (rows["pairing_gain"].fill_null(np.inf) > 1000).all()


def test_seats_with_no_forecasts_count_in_full(played, tmp_path):
    setting = "players = 2\n" + WINDFALL
    mixed = play(tmp_path / "mixed", 300, setting, f"{NET}:error=0.3,heuristic")
    effects, worlds = answers(mixed)
    windfall = effects.filter(card="Windfall").row(0, named=True)
    assert 0 < windfall["plain_effect_low"] < windfall["effect"] < windfall["plain_effect_high"]
    check_plain_win_rates(mixed, worlds)
    plain = play(tmp_path / "plain", 300, setting, "heuristic")
    assert answers(plain)[0]["effect"].equals(answers(plain)[0]["plain_effect"])
    a, b = only(plain), only(played)
    rows = differences(a, b, GroupKeys.of(a, b), [EFFECTS], 2)
    assert rows["difference"].equals(rows["plain_difference"])


@pytest.mark.parametrize("setting", ["players = 1", 'game = "frontiers"\nplayers = 2'])
def test_solitaire_and_the_board_game_use_them_too(setting, tmp_path):
    run = play(tmp_path / "run", 200, setting, NET)
    effects, worlds = answers(run)
    assert effects.select(width("effect") / width("plain_effect")).to_series().median() < 0.8
    check_plain_win_rates(run, worlds)


def test_a_seat_logs_one_forecast_for_each_round(played):
    rows = played.players.join(played.games, on="game_id").collect()
    for name in ("win_forecasts", "margin_forecasts"):
        assert rows[name].list.len().to_list() == rows["rounds"].to_list()
    assert rows["win_forecasts"].explode().is_between(0, 1).all()
    assert np.corrcoef(rows["win_forecasts"].list.last(), rows["win"])[0, 1] > 0.5


def test_a_forced_action_leaves_no_forecast(tmp_path):
    run = play(tmp_path / "run", 4, 'players = 2\n[seats.0.actions]\n1 = "develop"', NET)
    firsts = run.players.select(pl.col("win_forecasts").list.first()).collect().to_series()
    assert firsts.is_null().to_list() == [True, False] * 4
