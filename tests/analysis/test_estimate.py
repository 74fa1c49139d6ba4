"""`run.estimate`, against sums worked by hand and against truths that are known."""

import numpy as np
import polars as pl
import pytest
from scipy import stats

import simkit
from benchmarks import calibration
from tests.analysis.played import only, tables
from tests.runs.support import play

DUEL = {"players": 2, "house": {"tableau_end": 6}}
COLUMNS = ["value", "value_low", "value_high", "value_n"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("runs")


@pytest.fixture(scope="module")
def plain(folder):
    return play(folder / "plain", DUEL, games=20_000)


@pytest.fixture(scope="module")
def rotated(folder):
    return play(folder / "rotated", DUEL, games=40_000, bots="random,random:error=0.5")


def of_values(run, values):
    """The estimate of one value for each of the first games."""
    rows = ", ".join(f"({game}, {value})" for game, value in enumerate(values))
    return run.estimate(f"FROM (VALUES {rows}) AS given(game_id, value)").row(0)


def test_a_symmetric_mean_has_students_interval(plain):
    half_width = stats.t.ppf(0.975, 4) * np.sqrt(2.5 / 5)
    assert of_values(plain, [1, 2, 3, 4, 5]) == pytest.approx(
        (3, 3 - half_width, 3 + half_width, 5)
    )


@pytest.mark.parametrize("hits", [0, 1, 7, 20])
def test_a_condition_has_wilsons_interval(plain, hits):
    limits = stats.binomtest(hits, 20).proportion_ci(method="wilson")
    found = plain.estimate(f"SELECT game_id, game_id < {hits} AS value FROM games LIMIT 20")
    assert found.row(0) == pytest.approx((hits / 20, *limits, 20))


def test_copies_of_a_deal_add_rows_but_no_precision(plain, rotated):
    values = [3, 9, 4, 4, 12, 6]
    twice = of_values(rotated, np.repeat(values, 2))
    assert twice == pytest.approx((*of_values(plain, values)[:3], 12))


def test_a_long_tail_lengthens_its_side_and_an_offset_changes_nothing(plain):
    values = np.array([0, 0, 0, 2, 0, 0, 9, 0, 0, 3])
    mean, low, high, _ = of_values(plain, values)
    assert high - mean > 1.5 * (mean - low)
    moved = of_values(plain, 10**9 - values)
    assert [10**9 - limit for limit in moved[:3]] == pytest.approx([mean, high, low], abs=1e-4)


def test_groups_keep_their_names_and_nulls_are_left_out(plain):
    found = plain.estimate("""
        FROM (VALUES (0, 'b', 2, [1]), (1, 'b', NULL, [1]), (2, 'b', 6, [1]), (3, NULL, 5, [2]),
                     (4, 'a', NULL, [])) AS given(Game_ID, "it's ""key", VALUE, size)
    """)
    assert found.columns == ["it's \"key", "size", *COLUMNS]
    assert found.drop("value_low", "value_high").rows() == [
        ("a", [], None, 0),
        ("b", [1], 4, 2),
        (None, [2], 5, 1),
    ]
    assert found["value_low"].is_null().to_list() == [True, False, True]


def test_a_group_with_no_spread_is_not_taken_for_certain(plain):
    query = "SELECT game_id, game_id < 30 AS early, if(early, 0, 10) AS value FROM games LIMIT 60"
    unseen = stats.binomtest(0, 30).proportion_ci(method="wilson").high
    late, early = plain.estimate(query).select("value_low", "value_high").rows()
    assert (*late, *early) == pytest.approx((10 - 10 * unseen, 10, 0, 10 * unseen))
    assert of_values(plain, [4, 4, 4]) == (4, None, None, 3)


def test_no_rows_give_an_empty_table(plain):
    found = plain.estimate("SELECT game_id, bot, win AS value FROM players WHERE false;")
    assert (found.columns, len(found)) == (["bot", *COLUMNS], 0)


def test_win_rates_are_those_of_the_report(tmp_path):
    run = play(tmp_path, "frontiers", games=200, bots="random,heuristic")
    found = run.estimate("SELECT game_id, start_world, win AS value FROM players")
    report = tables(run)["start_worlds"].sort("start_world")
    assert only(run).manifest.rotations == 2
    assert found["value"].to_list() == pytest.approx(report["win_rate"].to_list())
    assert found["value_high"].to_list() == pytest.approx(report["win_rate_high"].to_list())


def test_each_run_of_a_folder_has_its_own_deals(folder, plain, rotated):
    query, both = "SELECT game_id, {} score AS value FROM players", simkit.open(folder)
    apart = pl.concat(run.estimate(query.format("")) for run in (plain, rotated))
    assert both.estimate(query.format("run,")).drop("run").to_numpy() == pytest.approx(
        apart.to_numpy()
    )
    with pytest.raises(simkit.InputError, match=r"needs a column 'run' .*several runs"):
        both.estimate(query.format(""))


@pytest.mark.parametrize("seats", ["plain", "rotated"])
def test_intervals_cover_the_truth(seats, request, monkeypatch):
    queries = {
        "wins": ("players", "start_world, win"),
        "score": ("players", "start_world, score"),
        "rare": ("players", "start_world, score > 12"),
        "skewed, with NULLs": ("players", "start_world, CASE WHEN win > 0 THEN card_vp ^ 2 END"),
    }
    monkeypatch.setattr(calibration, "QUERIES", queries)
    found = calibration.estimate_coverage(request.getfixturevalue(seats), 100, 200)
    assert found["intervals"].min() > 2000
    assert found["coverage"].is_between(0.93, 0.97).to_list() == [True] * 4, found


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("SELECT win AS value FROM players", "needs a column 'game_id' .* has only value"),
        ("SELECT game_id, win FROM players", "needs a column 'value' .* has only game_id, win"),
        ("SELECT avg(win) FROM players", "a column 'game_id' .* and a column 'value'"),
        ("SELECT game_id, bot AS value FROM players", "should be a number or a condition"),
        ("SELECT bot AS game_id, 1 AS value FROM players", "should be a game's number"),
        ("SELECT game_id, 1 AS value, 2 AS Value FROM games", "two columns named 'value'"),
        ("SELECT game_id, 1 AS value, 2 AS value_n FROM games", "needs the name 'value_n'"),
        ("SELECT 20000 AS game_id, 1 AS value", "is 20000, which is not a game"),
        ("SELECT NULL::INT AS game_id, 1 AS value", "is NULL, which is not a game"),
        ("SELECT 7 AS game_id, 'inf'::DOUBLE AS value", "infinite, NaN .* game 7"),
        ("SELECT 7 AS game_id, 'nan'::DOUBLE AS value", "infinite, NaN .* game 7"),
        ("CREATE TABLE mine AS FROM games", "gives no rows|needs a column"),
        ("SELECT game_id, hand AS value FROM rounds", "needs a run with --log rounds"),
        ("SELEC 1", "SQL: .*syntax error"),
        (" ", "the query is empty"),
        (pl.DataFrame(), "should be SQL text, not a DataFrame"),
    ],
)
def test_a_mistake_gets_one_message(plain, query, message):
    with pytest.raises(simkit.InputError, match=message):
        plain.estimate(query)
