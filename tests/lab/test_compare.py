import numpy as np
import polars as pl
import pytest
from scipy import stats

import simkit
from simkit.analysis.differences import Paired, paired_sums
from simkit.analysis.stats.rates import Tally
from tests.cli.test_commands import simkit_says
from tests.report.reading import Page
from tests.runs.support import contents, play

NAME = "<b>=1+1'; --"
A = {"players": 2}
B = {"players": 2, "cards": {"Old Earth": {"vp": 8}, NAME: {"type": "development", "vp": 3}}}
QUICK = {"bots": "heuristic", "jobs": 1, "quiet": True}

pytestmark = pytest.mark.usefixtures("no_figures")


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    return simkit.compare(A, B, games=3000, out=tmp_path_factory.mktemp("compare"), **QUICK)


def test_the_interval_is_students_paired_one():
    rng = np.random.default_rng(0)
    a = rng.normal(30, 9, (2000, 1))
    b = a + rng.normal(1, 3, a.shape)
    paired = Paired(paired_sums(Tally(a, np.ones_like(a)), Tally(b, np.ones_like(a))))
    expected = stats.ttest_rel(b[:, 0], a[:, 0]).confidence_interval()
    assert np.ravel(paired.interval(0.05)) == pytest.approx(tuple(expected), rel=1e-3)
    assert paired.gain[0] == pytest.approx((a.var() + b.var()) / (b - a).var())


def test_each_side_is_an_ordinary_run_and_the_difference_is_theirs(result):
    query = "SELECT run, avg(win) FROM players WHERE start_world = 'Old Earth' GROUP BY run"
    rates = dict(simkit.open(result.folder).sql(query).rows())
    row = result.differences.filter(table="start_worlds", measure="win_rate", subject="Old Earth")
    assert row.select("a", "b", "difference").row(0) == pytest.approx(
        (rates["a"], rates["b"], rates["b"] - rates["a"])
    )
    assert row["verdict"].item() == "higher"
    assert row["pairing_gain"].item() > 1
    assert "Old Earth" in result.flagged.head(3)["subject"]


def test_the_page_says_what_differs_and_keeps_names_as_text(result):
    page = Page(result.page)
    assert "Old Earth (VP 2 -> 8) is stronger in B" in page.text
    assert f"{NAME} is new in B" in page.text
    assert {"overview", "start_worlds", "card_effects", "actions", "flagged"} <= page.tables.keys()
    assert set(page.tables) == set(result.tables)
    assert {"edited", "game_changes", "flagged", "start_worlds"} <= set(result.figures)
    assert {r["verdict"] for r in page.csv("cards") if r["subject"] == NAME} == {"only in B"}
    assert "<b>=" not in result._repr_html_()


def test_a_balance_report_on_the_folder_leaves_its_page_alone(tmp_path):
    found = simkit.compare(A, B, games=4, log="games", out=tmp_path, **QUICK)
    before = found.page.read_bytes()
    assert simkit.write_report(tmp_path) == tmp_path / "report" / "balance" / "index.html"
    assert found.page.read_bytes() == before


def test_a_scenario_does_not_differ_from_itself(tmp_path):
    found = simkit.compare(A, A, games=60, log="games", out=tmp_path, **QUICK)
    assert (found.differences["difference"] == 0).all()
    assert found.flagged.is_empty()
    assert found.summary[0] == "A and B have the same rules and bots."


def test_play_stops_at_the_precision_and_resumes_to_the_same_result(tmp_path):
    options = {"log": "games", "out": tmp_path, **QUICK}
    first = simkit.compare(A, B, precision=5, **options)
    rows = first.differences.filter(table="start_worlds", measure="win_rate")
    assert 0.04 < (rows["difference_high"] - rows["difference"]).max() <= 0.05
    assert "The precision of 5 points was reached" in first.summary[-1]
    short = simkit.compare(A, B, precision=1, games=5000, **options)
    assert "was not reached" in short.summary[-1]
    played = contents(tmp_path / "a")
    assert simkit.compare(A, B, precision=5, **options).differences.equals(first.differences)
    assert contents(tmp_path / "a") == played


def test_other_player_counts_bots_and_seeds(tmp_path):
    two, three = A | {"bots": ["heuristic", "random"]}, {"players": 3, "bots": "random"}
    found = simkit.compare(
        two, three, games=80, paired=False, log="games", out=tmp_path, jobs=1, quiet=True
    )
    seats = found.differences.filter(table="seats", measure="win_rate")
    assert seats["verdict"][2] == "only in B"
    assert seats["b"].sum() == pytest.approx(1) == seats["a"].sum()
    assert "Each played its own 40 deals" in found.summary[-1]


def test_two_runs_are_compared_on_the_deals_that_both_have(tmp_path):
    one, other = play(tmp_path / "one", games=30), play(tmp_path / "other", B, games=50)
    said = simkit_says("compare", one.path, other.path, "--out", tmp_path / "out")
    assert "Both played the same 30 deals" in " ".join(said.stdout.split())
    rounds = pl.read_csv(tmp_path / "out/report/overview.csv").filter(measure="rounds")["b"].item()
    assert rounds == pytest.approx(
        other.sql("SELECT avg(rounds) FROM games WHERE game_id < 30").item()
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("base bse", "the nearest is 'base'"),
        ("base base --precision 0", "precision: should be percentage points above 0"),
        ("base base --threshold -1", "threshold: should be"),
        ("base base --games 0", "games: should be"),
        ("base run", "two scenarios or two runs"),
        ("run run --games 5", "compared as they are"),
        ("base base --games 4 --out run", "holds other files"),
    ],
)
def test_bad_input(arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    play(tmp_path / "run", games=2)
    assert message in simkit_says("compare", *arguments.split(), status=2).stderr
    assert [path.name for path in tmp_path.iterdir()] == ["run"]
