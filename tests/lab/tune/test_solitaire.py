"""Reports, difficulty and tuning against the robot."""

import re

import numpy as np
import polars as pl
import pytest
from click.testing import CliRunner

import simkit
from simkit.cli import main
from simkit.runs.scenario import load_scenario
from tests.cli.test_commands import simkit_says
from tests.report.reading import Page
from tests.runs.support import play

BASE = {"players": 1}
QUICK = {"jobs": 1, "quiet": True}


def win_rate(run):
    return run.sql("SELECT avg(win) FROM players WHERE seat = 0").item()


def test_the_report_is_of_the_player_and_the_robots_points_add_up(tmp_path):
    keys = {"set": "brink_of_war", "robot": {"handicap": -3}}
    run = play(tmp_path, keys, games=300, bots="heuristic", log="rounds")
    report = simkit.balance(run)
    assert set(run.players.filter(seat=1).collect()["bot"]) == {"robot"}
    assert report.tables["against_robot"]["win_rate"].item() == pytest.approx(win_rate(run))
    assert report.tables["start_worlds"]["win_rate_n"].sum() == 300
    assert report.tables["actions"].filter(round=1)["chosen"].sum() == pytest.approx(2)
    points = report.tables["robot_points"].sort("robot_world")
    total = points.select(
        pl.sum_horizontal("printed", "sixes", "counters", "chips", "prestige", "handicap")
    )
    expected = run.sql(
        "SELECT avg(score), 6 * avg(counters) FROM players WHERE seat = 1"
        " GROUP BY start_world ORDER BY start_world"
    )
    assert total.to_series().to_list() == pytest.approx(expected[:, 0].to_list())
    assert points["counters"].to_list() == pytest.approx(expected[:, 1].to_list())
    page = Page(report.write())
    assert "values are assumed" in page.text and "seats" not in page.tables
    assert set(page.tables) <= set(report.figures)


@pytest.mark.parametrize("bot", ["heuristic", "expert", "mcts:iterations=4"])
def test_each_bot_beats_random_play(bot, tmp_path):
    own, chance = (play(tmp_path / name[:4], BASE, games=30, bots=name) for name in (bot, "random"))
    margin = "SELECT 2 * avg(if(seat = 0, score, -score)) FROM players"
    assert own.sql(margin).item() > chance.sql(margin).item() + 10


def test_a_game_can_be_explained(tmp_path):
    story = simkit.explain(play(tmp_path, BASE), 0, games=10, bots="heuristic", **QUICK)
    assert story.chances.group_by("round").agg(pl.col("win_rate").sum())["win_rate"].round(
        6
    ).unique().to_list() == [1]


def test_a_person_can_play_the_robot(tmp_path):
    arguments = ["run", "solitaire", "--bots", "human", "--games", "1", "--out", str(tmp_path)]
    said = CliRunner().invoke(main, arguments, input="1\n" * 2000, catch_exceptions=False)
    assert "The robot: " in said.stdout and ", rolled " in said.stdout and "Won by" in said.stdout


def test_difficulty_finds_a_planted_inversion(tmp_path):
    keys = {"robot": {"levels": {"hard": {"handicap": -25}}}}
    found = simkit.difficulty(keys, bots="heuristic,random", games=500, out=tmp_path, **QUICK)
    steps = found.tables["level_order"].filter(bot="heuristic")
    assert set(steps.filter(level="hard")["order"]) == {"inverted"}
    assert "inverted" not in steps.filter(level="medium")["order"]
    assert "the robot's handicap change by -25.0" in " ".join(found.summary)
    assert len(found.tables["robot_worlds"]) == 5 * 3 * 2
    assert set(Page(found.page).tables) == set(found.tables) <= set(found.figures)


def tuned(tmp_path, value, worlds, games=2400, **keys):
    study = {"scenario": BASE, "target": {"value": value, "of": worlds, "within": 5}, **keys}
    return simkit.tune(
        study, games=games, bots="heuristic", second_bots="random", out=tmp_path / "t", **QUICK
    )


def test_tuning_gives_one_scenario_that_is_right_for_each_world(tmp_path):
    found = tuned(tmp_path, 50, ["New Sparta", "Alpha Centauri"])
    run = play(tmp_path / "check", found.scenario, games=12_000, seed=9, bots="heuristic")
    rates = dict(
        run.sql("SELECT start_world, 1 - avg(win) FROM players WHERE seat = 1 GROUP BY 1").rows()
    )
    set_ups = found.tables["set_ups"]
    assert found.reached and (set_ups["handicap"] == 0).all()
    assert set_ups["counters"].max() <= 3 and set(set_ups["counter_vp"]) <= {6, 9}
    for world in set_ups["subject"]:
        assert rates[world] == pytest.approx(0.5, abs=0.05)
        assert world in found.card and world in Page(found.page.with_name("set_up.html")).text
    assert "the bots disagree" in found.warnings[0]
    assert 'href="set_up.html"' in found.page.read_text("utf-8")


def test_a_handicap_is_the_last_resort_and_can_be_kept_out(tmp_path, no_figures):
    fixed = ["counters", "counter_vp", "credit", "economy", "cards"]
    found = tuned(tmp_path / "a", 90, "Old Earth", keep=fixed)
    assert found.reached and found.tables["set_ups"]["handicap"].item() < -5
    found = tuned(tmp_path / "b", 90, "Old Earth", 300, keep=[*fixed, "handicap"])
    assert not found.reached and "These did not get there: Old Earth at" in found.summary[2]
    assert "% (missed)" in found.card


def test_a_study_may_name_what_varies_and_the_card_has_every_change(tmp_path, no_figures):
    vary = {
        "robot": {"trade_vp": [1, 20], "settle_draw": [[5, 4], [6, 5]], "economy": [0, 1, 2, 3]}
    }
    found = tuned(tmp_path, 5, "New Sparta", 600, vary=vary, robot={"double_vp": 3})
    assert {path[:3] for path in found.changes} == {("robot", "worlds", "New Sparta")}
    assert found.tables["set_ups"]["value"].item() < 0.15
    values = {path[-1]: value for path, value in found.changes.items()}
    header, _, row, *_ = (re.split(r"\s{2,}", line) for line in found.card.splitlines())
    card = dict(zip(header, row, strict=True))
    assert card["Trade VP per economy"] == str(values["trade_vp"])
    assert card["Settle draws"] == "{} + {}".format(*values["settle_draw"])
    assert card["Economy"] == str(values["economy"])
    assert "x2 VP per economy: 3" in Page(found.page.with_name("set_up.html")).text


def test_the_card_names_the_assumed_values_that_decide_it_until_they_are_entered(
    tmp_path, no_figures
):
    study = 'scenario = "solitaire"\n[target]\nof = "Epsilon Eridani"\n'

    def card(text):
        (tmp_path / "me.toml").write_text(text)
        options = {"games": 40, "bots": "heuristic", "second_bots": "random", **QUICK}
        return simkit.tune(tmp_path / "me.toml", out=tmp_path / str(len(text)), **options).card

    first = card(study)
    assert (
        "Epsilon Eridani *" in first
        and "Lost Colony" not in first
        and "in me.toml" in " ".join(first.split())
    )
    face, die = (re.search(rf"(?m)^ +({key}.*)", first)[1] for key in ("worlds", r"dice\.a"))
    second = card(f"{study}[robot]\n{face.replace('x2', 'trade')}\n{die}")
    assert "Robot face: trade" in second and "*" not in second and "dice.a" not in second


def test_a_higher_level_is_harder_and_a_higher_skill_wins_more():
    opponent = load_scenario(BASE).game.opponent()
    rates = np.array([list(opponent.win_rates(skill).values()) for skill in (0, 4, 4.5, 5, 10)])
    assert list(opponent.win_rates(0)) == [str(level) for level in range(1, 11)]
    assert (np.diff(rates, axis=1) <= 0).all() and (rates[-1] > rates[0]).all()
    assert rates[2] == pytest.approx((rates[1] + rates[3]) / 2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["difficulty", "base"], "is not a solitaire game"),
        (["difficulty", "--levels", "easy,hrad"], "levels: unknown level 'hrad'"),
        (["tournament", "solitaire", "--bots", "random,heuristic"], "has one player"),
        (["run", "solitaire", "--bots", "random,heuristic"], "cannot sit in 1 seat"),
        (["tune", "me.toml", "--bots", "won 30 of 20 on easy"], "no more wins than games"),
        (["tune", "me.toml", "--bots", "won a few"], "a record reads like"),
        (["tune", "me.toml", "--bots", "games.csv"], "give a history with --history"),
        (["tune", "me.toml", "--history", "games.csv"], "history: games.csv: No such file"),
        (["tune", "me.toml", "--history", "."], "history: "),
        (["tune", "me.toml", "--history", "won on easy", "--bots", "random"], "one or the other"),
        (["tune", "pool.toml"], "vary.house.chip_pool: cannot differ"),
    ],
)
def test_bad_input(arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "me.toml").write_text('scenario = "solitaire"\n[target]')
    (tmp_path / "pool.toml").write_text(
        'scenario = "solitaire"\nvary.house.chip_pool = [20]\n[target]'
    )
    assert message in simkit_says(*arguments, status=2).stderr
    assert not (tmp_path / "runs").exists()
