"""Effects are causes: planted ones are found, and things that only go with winning are not."""

import numpy as np
import polars as pl
import pytest

from benchmarks import calibration, precision
from simkit.analysis.across import agreement
from simkit.analysis.findings import find
from simkit.analysis.stats.grades import graded
from simkit.analysis.stats.verdicts import EquivalenceTest, shrink
from tests.analysis.played import only, play, tables

PLANTED = """
players = 2
[cards."Old Earth"]
vp = 12
[cards.Windfall]
type = "development"
cost = 1
vp = 14
[cards.Millstone]
type = "development"
cost = 30
[cards."Six Millstones"]
type = "development"
cost = 30
copies = 6
"""
PAIR = """
players = 2
house.tableau_end = 5
[cards.Lock]
type = "development"
cost = 0
vp = 1
copies = 4
bonus = '20 per "Key"'
[cards.Key]
type = "development"
cost = 0
vp = 1
copies = 4
"""


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    return play(tmp_path_factory.mktemp("planted") / "run", 12_000, PLANTED, "heuristic")


def row(frame, **keys):
    return frame.filter(**keys).row(0, named=True)


def test_what_was_planted_heads_each_list(planted):
    found = tables(planted)
    assert found["start_worlds"].select("start_world", "verdict").row(0) == ("Old Earth", "strong")
    assert found["cards"].select("card", "verdict").row(0) == ("Windfall", "strong")
    assert set(found["dead_cards"].head(2)["card"]) == {"Millstone", "Six Millstones"}
    assert found["dead_cards"]["verdict"][0] == "dead"


def test_a_card_has_one_verdict_in_every_table(planted):
    found = tables(planted)
    verdicts = dict(found["cards"].select("card", "verdict").rows())
    overall = found["card_effects"].filter(stage="any")
    assert dict(overall.select("card", "verdict").rows()).items() <= verdicts.items()
    dead = {card for card, verdict in verdicts.items() if verdict == "dead"}
    assert dead == set(found["dead_cards"].filter(verdict="dead")["card"])
    assert set(verdicts.values()) <= {"strong", "dead", "balanced", "undecided"}
    assert list(verdicts.values()).count("undecided") < len(verdicts) / 2
    assert found["cards"]["grade"][0] == found["start_worlds"]["grade"][0] == "A+"


def grades(values, error):
    frame = pl.DataFrame({"shrunk": values}, {"shrunk": pl.Float64})
    ends = {"x_low": pl.col("shrunk") - 1.96 * error, "x_high": pl.col("shrunk") + 1.96 * error}
    return graded(frame.with_columns(**ends), "x")


def test_a_letter_is_one_standard_deviation():
    found = grades([1, -1, None], 0.1)
    assert found.select("grade", "percentile").rows() == [("B", 75), ("D", 25), (None, None)]


def test_neither_a_broken_card_nor_luck_stretches_the_grades():
    assert grades([1000, *[1, -1] * 50], 0.1)["grade"][:3].to_list() == ["A+", "B", "D"]
    assert set(grades([1, -1], 10)["grade"]) == {"C"}


def test_a_planted_pair_heads_its_list(tmp_path):
    best = tables(play(tmp_path / "run", 6000, PAIR, "heuristic"))["pairs"].row(0, named=True)
    assert (best["card"], best["other_card"], best["verdict"]) == ("Key", "Lock", "synergy")


def test_winning_when_placed_does_not_make_a_card_strong(planted):
    cards = tables(planted)["cards"]
    flattered = cards.filter(pl.col("win_rate_when_placed_low") > 0.5, pl.col("effect_high") < 0.02)
    assert len(flattered) and "strong" not in flattered["verdict"]


@pytest.mark.parametrize("stage", ["early", "middle", "late"])
def test_a_blank_card_gains_nothing_from_coming_to_those_who_draw_most(planted, stage):
    effects = tables(planted)["card_effects"].filter(stage=stage)
    one, six = row(effects, card="Millstone"), row(effects, card="Six Millstones")
    assert six["effect_low"] < 0.002
    assert abs(one["effect"] - six["effect"]) < one["joint_high"] - one["effect"]


def test_the_opening_effect_is_what_dealing_the_card_on_purpose_does(planted, tmp_path):
    dealt = play(tmp_path / "run", 4000, PLANTED + '[seats.0]\nhand = ["Windfall"]', "heuristic")
    forced = row(tables(dealt)["seats"], seat=0)
    found = row(tables(planted)["card_effects"], card="Windfall", stage="opening")
    half_width = np.hypot(
        found["effect_high"] - found["effect"], forced["win_rate_high"] - forced["win_rate"]
    )
    assert found["effect"] == pytest.approx(forced["win_rate"] - 0.5, abs=1.5 * half_width)
    assert "Windfall" not in tables(dealt)["card_effects"].filter(stage="opening")["card"]


def test_intervals_cover_in_small_runs(planted):
    found = calibration.coverage(only(planted), 200, 60)
    assert len(found) == 6
    large = found.filter(pl.col("intervals") > 1000)
    assert large["with_20_rows"].is_between(0.93, 0.97).all(), large


def test_comparing_like_with_like_flags_nothing(planted):
    found = calibration.false_alarms(only(planted), 600, 10, 25)
    assert found["flag anything"] == 0
    assert found["stopped early"] > 0.5
    assert 0.93 <= found["coverage of differences"] <= 0.975


def judged(value, half_width, threshold=2, games=1000):
    ends = {"x_low": value - half_width / 2, "x_high": value + half_width / 2}
    frame = pl.DataFrame(
        {"x": value, **ends, "joint_low": value - half_width, "joint_high": value + half_width}
    )
    return EquivalenceTest(threshold, games).verdicts(frame, "x").row(0, named=True)


@pytest.mark.parametrize(
    ("value", "half_width", "verdict"),
    [
        (0.05, 0.02, "strong"),
        (-0.05, 0.02, "weak"),
        (0.05, 0.04, "undecided"),
        (0.01, 0.0001, "balanced"),
        (0.0, 0.03, "undecided"),
    ],
)
def test_a_verdict_needs_the_whole_interval(value, half_width, verdict):
    found = judged(value, half_width)
    assert found["verdict"] == verdict
    assert (found["games_to_decide"] is None) == (verdict != "undecided")


def test_the_threshold_can_be_set():
    assert judged(0.01, 0.0001, threshold=0.5)["verdict"] == "strong"


def test_the_games_to_decide_leave_room_for_the_luck_of_those_games():
    # At 5.5 times the games the half-width is 1.7 points, and the estimate has moved by a deviation
    # of 0.4. So it is as likely as not to lie within the 0.3 that are left.
    assert judged(0.0, 0.04)["games_to_decide"] == pytest.approx(5500, rel=0.05)


def test_the_games_said_to_decide_half_of_the_cards_do_so(planted):
    assert 0.4 <= precision.decided(only(planted), 600, 4)["cards"] <= 0.75


def test_a_lucky_rare_card_ranks_below_a_sure_one():
    rng = np.random.default_rng(1)
    values = np.array([0.10, 0.04, *rng.normal(0, 0.01, 100)])
    errors = np.array([0.08, 0.004, *[0.005] * 100])
    lucky, sure, *_ = shrink(values, errors)
    assert 0 < lucky < 0.02 and 0.035 < sure < 0.04


def test_findings_across_runs(planted, tmp_path):
    same = play(tmp_path / "same", 2000, PLANTED, "heuristic:style=develop")
    plain = play(tmp_path / "plain", 4000, 'players = 2\n[cards."Old Earth"]\nvp = -5', "heuristic")

    def holds(*runs):
        frame = agreement([find(only(run), 2) for run in runs])
        return {(r["topic"], r["subject"], r["detail"]): r["holds"] for r in frame.to_dicts()}

    alike, unlike = holds(planted, same), holds(planted, plain)
    earth, windfall = ("start world", "Old Earth", ""), ("card", "Windfall", "any stage")
    assert alike[earth] == alike[windfall] == "holds in all"
    assert alike["placed when seen", "Millstone", ""] == "holds in all"
    assert (unlike[earth], unlike[windfall]) == ("differs", "in one run only")
