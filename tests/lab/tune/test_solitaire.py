"""Reports, difficulty and tuning against the robot."""

import polars as pl
import pytest
from click.testing import CliRunner

import simkit
from simkit.cli import main
from simkit.lab.tune.skill import Record, match_skill, read_record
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


def tuned(tmp_path, value, worlds, **keys):
    study = {"scenario": BASE, "target": {"value": value, "of": worlds, "within": 5}, **keys}
    return simkit.tune(
        study, games=2400, bots="heuristic", second_bots="random", out=tmp_path / "t", **QUICK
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


def test_a_handicap_is_the_last_resort_and_can_be_kept_out(tmp_path, no_figures):
    fixed = ["counters", "counter_vp", "credit", "economy", "cards"]
    found = tuned(tmp_path / "a", 90, "Old Earth", keep=fixed)
    assert found.reached and found.tables["set_ups"]["handicap"].item() < -5
    found = tuned(tmp_path / "b", 90, "Old Earth", keep=[*fixed, "handicap"])
    assert not found.reached and "These did not get there: Old Earth at" in found.summary[2]


def test_a_study_may_name_what_varies(tmp_path, no_figures):
    found = tuned(
        tmp_path, 5, "New Sparta", vary={"robot": {"trade_vp": [1, 20], "economy": [0, 1, 2, 3]}}
    )
    assert {path[:3] for path in found.changes} == {("robot", "worlds", "New Sparta")}
    assert found.tables["set_ups"]["value"].item() < 0.15


@pytest.mark.parametrize(
    "text", ["won 6 of 20 on medium", "I won 6/20 at Medium.", "Won  6 out of 20 games on MEDIUM"]
)
def test_a_record_is_read(text):
    opponent = load_scenario(BASE).game.opponent()
    assert read_record(text, opponent) == Record(6, 20, "medium")
    assert read_record("heuristic", opponent) is None


def test_a_record_is_matched_with_its_uncertainty():
    """Wilson's interval for 6 of 20 is 14.5% to 51.9%."""

    def rate(bot):
        return max(0, 0.6 - 2 * float(bot.partition("error=")[2] or 0))

    skill = match_skill(Record(6, 20, "medium"), rate)
    assert [rate(bot) for bot in (skill.bot, skill.weaker, skill.stronger)] == pytest.approx(
        [0.3, 0.145, 0.519], abs=0.002
    )
    assert match_skill(Record(20, 20, "easy"), rate).bot == "expert:depth=0"


def test_a_record_stands_in_for_a_bot(tmp_path, monkeypatch, no_figures):
    monkeypatch.setattr("simkit.lab.tune.opponent_tuning.SKILL_GAMES", 150)
    (tmp_path / "me.toml").write_text(
        'scenario.players = 1\n[target]\nof = "New Sparta"\nwithin = 15'
    )
    options = "--games", 320, "--jobs", 1, "--out", tmp_path / "out"
    said = simkit_says("tune", tmp_path / "me.toml", "--bots", "won 6 of 20 on medium", *options)
    text = " ".join(said.stdout.split())
    assert "between 15% and 52%. expert:depth=0:error=0." in text
    assert "you may win anything from" in text and "Robot's start world" in text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["difficulty", "base"], "is not a solitaire game"),
        (["difficulty", "--levels", "easy,hrad"], "levels: unknown level 'hrad'"),
        (["tournament", "solitaire", "--bots", "random,heuristic"], "has one player"),
        (["run", "solitaire", "--bots", "random,heuristic"], "cannot sit in 1 seat"),
        (["tune", "me.toml", "--bots", "won 30 of 20 on easy"], "no more wins than games"),
        (["tune", "me.toml", "--bots", "won a few"], "a record reads like"),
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
