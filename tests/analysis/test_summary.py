import polars as pl
import pytest
from scipy.stats import binomtest

import simkit
from simkit.analysis.summary import standings, summary
from tests.runs.support import SHORT, play, rewrite, write_bot


def test_with_one_seat_to_a_deal_the_interval_is_wilsons(tmp_path):
    run = play(tmp_path, {**SHORT, "seats": {"0": {"start_world": "Old Earth"}}}, games=40)
    seat_0_wins = pl.col("game_id") < 10
    rewrite(tmp_path, "players", (seat_0_wins == (pl.col("seat") == 0)).cast(float).alias("win"))
    row = next(row for row in standings(run, "start_world") if row.name == "Old Earth")
    assert (row.seats, row.rate) == (40, 0.25)
    assert row.interval() == pytest.approx(binomtest(10, 40).proportion_ci(method="wilson"))


def test_rotations_that_repeat_a_game_add_no_precision(tmp_path):
    one, twin = (write_bot(tmp_path / f"{name}.py") for name in "ab")
    once = play(tmp_path / "once", SHORT, games=30, bots=one)
    twice = play(tmp_path / "twice", SHORT, games=60, bots=[one, twin])
    for single, double in zip(*(standings(r, "start_world") for r in (once, twice)), strict=True):
        assert double.seats == 2 * single.seats
        assert double.interval() == pytest.approx(single.interval())


@pytest.mark.parametrize("by", ["bot", "start_world"])
@pytest.mark.parametrize("stretch", [3, 1000])
def test_the_intervals_are_the_reports(by, stretch, tmp_path, monkeypatch):
    monkeypatch.setattr("simkit.analysis.summary.STRETCH_DEALS", stretch)
    run = play(tmp_path, games=60, bots="heuristic,random,random")
    table = simkit.balance(run).tables[f"{by}s"].select(by, "^win_rate(|_low|_high|_n)$")
    expected = {row[0]: row[1:] for row in table.rows()}
    for row in standings(run, by):
        assert (row.rate, *row.interval(), row.seats) == pytest.approx(expected[row.name])


def test_games_cut_by_the_round_limit_are_counted(tmp_path):
    text = summary(play(tmp_path, SHORT, games=6))
    assert "6 games, 2.0 rounds on average, 6 cut short by the round limit" in text
    assert text.startswith("Warning: 6 games hit the round limit of 2.")


def test_a_run_speaks_on_standard_error_unless_it_is_quiet(tmp_path, capsys):
    play(tmp_path / "quiet")
    assert capsys.readouterr().out == ""
    simkit.run("base", games=9, out=tmp_path / "loud", bots="heuristic,random")
    said = capsys.readouterr()
    assert said.out == ""
    for words in ("Playing 9 games with 1 job: about", "the last in only 1", "95% interval"):
        assert words in said.err
