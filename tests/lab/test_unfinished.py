"""What a run knows reaches everything that is built on it."""

import json

import pytest

import simkit
from simkit.analysis.stats.verdicts import UNDECIDED
from tests.cli.test_commands import simkit_says
from tests.report.reading import Page

ENDLESS = {"players": 2, "round_limit": 8, "house": {"hand_limit": 0, "chip_pool": 100}}
HURRIED = {"players": 2, "round_limit": 15}
"""About one game in ten by `heuristic` is unfinished."""
ROBOT = {"players": 1, "round_limit": 3}
QUICK = {"jobs": 1, "quiet": True}
LIMIT = "hit the round limit"


def says_first(result, words, page=None):
    """In Python, on the page and in the CSV files."""
    first = result.summary[0] if hasattr(result, "summary") else result.notice.splitlines()[0]
    assert words in first
    assert words in result._repr_html_()
    page = Page(page or result.page)
    assert first in page.text.partition("Under each estimate")[0]
    assert page.csv("caveats")[0] == {"caveat": first}


def test_a_report_on_unfinished_games_gives_no_verdict(tmp_path):
    run = simkit.run(ENDLESS, games=1500, bots="heuristic", log="cards", out=tmp_path, **QUICK)
    report = simkit.balance(run, threshold=30)
    says_first(report, f"1,500 games {LIMIT} of 8", report.write())
    for name, table in report.tables.items():
        if "verdict" in table:
            assert set(table["verdict"]) <= {UNDECIDED}, name
            assert table["games_to_decide"].count() == 0, name
    assert LIMIT in run._repr_html_()


def test_a_few_unfinished_games_withhold_only_the_verdicts_that_they_could_overturn(tmp_path):
    run = simkit.run(HURRIED, games=3000, bots="heuristic", log="games", out=tmp_path, **QUICK)
    stopped = run.sql("SELECT avg((end_reason = 'round_limit')::INT) FROM games").item()
    assert 0.03 < stopped < 0.3
    for spare, verdict in ((0, UNDECIDED), (0.1, "balanced")):
        seats = simkit.balance(run, threshold=100 * (stopped + spare)).tables["seats"]
        assert seats["verdict"].to_list() == [verdict] * 2


def test_a_comparison_of_unfinished_games_gives_no_verdict_and_plays_no_more(no_figures, tmp_path):
    options = {"bots": "heuristic", "log": "games", "precision": 0.5, "games": 2000}
    result = simkit.compare({"players": 2}, ENDLESS, out=tmp_path, **options, **QUICK)
    says_first(result, "and all of those of B")
    assert set(result.differences.drop_nulls("difference")["verdict"]) == {UNDECIDED}
    assert "same 200 deals" in result.summary[-1]


def test_a_partial_run_is_called_partial_wherever_it_is_used(no_figures, tmp_path):
    options = {"games": 40, "bots": "heuristic", "log": "games", **QUICK}
    whole = simkit.run("base", out=tmp_path / "runs/whole", **options)
    half = simkit.run("base", out=tmp_path / "runs/half", shard="1/2", **options)
    says_first(simkit.compare(whole, half, out=tmp_path / "c"), "Run B (half) is partial")
    for folder in (half.path, tmp_path / "runs"):
        report = simkit.balance(folder)
        says_first(report, "it has 20 of the 40 games", report.write())


@pytest.mark.parametrize("players", [2, 3])
def test_a_tournament_of_unfinished_games_has_no_ratings_and_no_winner(players, tmp_path):
    scenario = ENDLESS | {"players": players}
    result = simkit.tournament(scenario, bots="heuristic,random", out=tmp_path, **QUICK)
    assert result.verdicts["stronger"].count() == result.ratings["rating"].count() == 0
    assert result.head_to_head["unfinished"].to_list() == [50 * players] * 2
    assert LIMIT in repr(result).splitlines()[0]


def test_the_tournament_command_says_so_first(tmp_path):
    (tmp_path / "s.toml").write_text("players = 2\nround_limit = 2")
    bots = "heuristic,random"
    said = simkit_says("tournament", tmp_path / "s.toml", "--bots", bots, "--out", tmp_path / "t")
    assert said.stdout.strip().startswith(f"Warning: 100 games {LIMIT} of 2")
    page = Page(tmp_path / "t/report/index.html")
    assert LIMIT in page.csv("caveats")[0]["caveat"]
    assert [row["stronger"] for row in page.csv("verdicts")] == ["not clear"]


@pytest.mark.parametrize(
    "study",
    [
        {"scenario": ENDLESS, "target": {"measure": "rounds", "value": 8}},
        {
            "scenario": {"players": 2},
            "target": {"measure": "margin", "like": ENDLESS, "within": 99},
        },
    ],
)
def test_unfinished_games_meet_no_target(study, tmp_path):
    study = study | {"vary": {"house.tableau_end": [11]}}
    result = simkit.tune(study, games=20, bots="heuristic", out=tmp_path, **QUICK)
    says_first(result, LIMIT)
    assert set(result.tables["confirmation"]["status"]) == {UNDECIDED}
    assert (result.reached, result.scenario, result.changes) == (False, None, {})
    assert result.warnings == result.summary[:1]
    assert not (tmp_path / "tuned.toml").exists()


@pytest.mark.parametrize("sweep", [False, True])
def test_an_edit_does_not_win_by_leaving_games_unfinished(sweep, no_figures, tmp_path):
    study = {
        "scenario": {"players": 2},
        "target": {"measure": "rounds", "value": 7, "within": 3},
        "vary": {"round_limit": [7, 100], "house.tableau_end": [6, 12]},
        "sweep": sweep,
    }
    result = simkit.tune(study, games=40, bots="heuristic", out=tmp_path, **QUICK)
    assert result.changes == {("house", "tableau_end"): 6}


def test_a_sweep_gives_no_result_for_unfinished_games(no_figures, tmp_path):
    study = {"scenario": {"players": 2}, "vary": {"round_limit": [3]}}
    result = simkit.tune(study, games=20, bots="heuristic", out=tmp_path, **QUICK)
    says_first(result, "all of those of [round limit 100")
    assert [text for text in result.summary if "[round limit 3]" in text] == [
        "Too few games finished to give a result for [round limit 3]."
    ]


def test_the_robot_is_neither_measured_nor_tuned_on_unfinished_games(tmp_path):
    options = {"bots": "heuristic", "games": 60, **QUICK}
    found = simkit.difficulty(ROBOT, levels=[1, 10], out=tmp_path / "d", **options)
    says_first(found, LIMIT)
    assert set(found.tables["level_order"]["order"]) == {"not clear"}
    assert "values are assumed" in found.summary[1]
    study = {"scenario": ROBOT, "target": {"value": 50, "of": "New Sparta", "within": 50}}
    tuned = simkit.tune(study | {"vary": {"robot.credit": [1]}}, out=tmp_path / "t", **options)
    says_first(tuned, LIMIT)
    assert (tuned.reached, tuned.card) == (False, None)


def test_assumed_values_reach_a_comparison_and_a_sweep(no_figures, tmp_path):
    options = {"bots": "heuristic", "games": 10, **QUICK}
    hard = {"players": 1, "robot": {"difficulty": "hard"}}
    change = simkit.compare("solitaire", hard, out=tmp_path / "c", log="games", **options)
    says_first(change, "values are assumed")
    study = {"scenario": "solitaire", "vary": {"robot.credit": [1]}}
    says_first(simkit.tune(study, out=tmp_path / "t", **options), "values are assumed")


def test_an_assumed_goal_is_named_until_it_is_set(tmp_path):
    scenario = {"game": "frontiers", "players": 2, "goals": True}
    for edits, named in (({}, True), ({"Tax on Trade": {"counts": [4, 8, 12]}}, False)):
        keys, out = scenario | {"goal_tiles": edits}, tmp_path / str(named)
        result = simkit.tournament(keys, bots="heuristic,random", games=2, out=out, **QUICK)
        assert ("Tax on Trade are assumed" in result.notice) == named


def test_no_option_is_clearly_behind_on_unfinished_games(tmp_path):
    run = simkit.run(ENDLESS | {"round_limit": 3}, games=1, bots="heuristic", out=tmp_path, **QUICK)
    explained = simkit.explain(run, 0, seat=0, games=30, bots="heuristic", **QUICK)
    assert "That is every game played" in explained.notice
    assert explained.options["gap_high"].min() >= 0
    position = json.dumps(
        {
            "players": [{"tableau": ["Old Earth"]}, {"tableau": ["New Sparta"]}],
            "scenario": {"round_limit": 2},
        }
    )
    assert LIMIT in simkit.analyze(position, games=5, bots="heuristic", **QUICK).notice


def test_a_learning_curve_counts_its_unfinished_games(tmp_path):
    result = simkit.train(ENDLESS | {"round_limit": 2}, games=4, out=tmp_path, **QUICK)
    assert result.curve["unfinished"].to_list() == result.curve["ratio_n"].to_list()
    assert LIMIT in result.notice
