import pytest
from scipy.stats import binomtest

import simkit
from simkit.analysis.rates import Rate, intervals, moments_query
from simkit.analysis.summary import standings, summary
from tests.runs.support import SHORT, play, write_bot


def test_with_one_seat_to_a_deal_the_interval_is_wilsons(tmp_path):
    scenario = {
        "players": 2,
        "seats": {"0": {"start_world": "Old Earth", "tableau": ["Gem World"]}},
    }
    run = play(tmp_path, scenario, games=40)
    assert run.sql("FROM players WHERE win NOT IN (0, 1)").is_empty()
    row = next(row for row in standings(run, "start_world") if row.name == "Old Earth")
    wins = int(run.sql("SELECT sum(win) FROM players WHERE seat = 0").item())
    assert row.interval() == pytest.approx(binomtest(wins, 40).proportion_ci(method="wilson"))


def test_rotations_that_repeat_a_game_add_no_precision(tmp_path):
    one, twin = (write_bot(tmp_path / f"{name}.py") for name in "ab")
    once = play(tmp_path / "once", SHORT, games=30, bots=one)
    twice = play(tmp_path / "twice", SHORT, games=60, bots=[one, twin])
    for single, double in zip(*(standings(r, "start_world") for r in (once, twice)), strict=True):
        assert double.seats == 2 * single.seats
        assert double.interval() == pytest.approx(single.interval())


@pytest.mark.parametrize("by", ["bot", "start_world"])
def test_the_intervals_are_the_reports(by, tmp_path):
    run = play(tmp_path, games=60, bots="heuristic,random,random")
    rate = [Rate("wins", "win")]
    sums = run.sql(moments_query("FROM players JOIN games USING (game_id)", [by], rate))
    expected = {row[0]: row[1:] for row in intervals(sums, [by], rate).rows()}
    for row in standings(run, by):
        assert (row.rate, *row.interval(), row.seats) == pytest.approx(expected[row.name])


def test_games_cut_by_the_round_limit_are_counted(tmp_path):
    text = summary(play(tmp_path, SHORT, games=6))
    assert "6 games, 2.0 rounds on average, 6 cut short by the round limit" in text
    assert text.startswith("start world")


def test_a_run_speaks_on_standard_error_unless_it_is_quiet(tmp_path, capsys):
    play(tmp_path / "quiet")
    assert capsys.readouterr().out == ""
    simkit.run("base", games=9, out=tmp_path / "loud", bots="heuristic,random")
    said = capsys.readouterr()
    assert said.out == ""
    for words in ("Playing 9 games with 1 job: about", "the last in only 1", "95% interval"):
        assert words in said.err
