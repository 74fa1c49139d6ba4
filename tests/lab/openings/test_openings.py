"""`simkit openings`, from the command to its files."""

import polars as pl
import pytest
from click.testing import CliRunner

import simkit
from simkit.cli import main
from tests.report.reading import Page

QUICK = {"bots": "heuristic", "jobs": 1, "quiet": True}


def test_a_planted_call_is_found_and_the_command_resumes(tmp_path):
    # The first Produce wins the game at once, and no bot calls it unless it is forced.
    (tmp_path / "rich.toml").write_text(
        'players = 2\nhouse.chip_pool = 10\ncards."Old Earth".produce = "gain 10 VP"\n'
        'seats.0.start_world = "Old Earth"\n'
    )
    words = ["openings", str(tmp_path / "rich.toml"), "--out", str(tmp_path / "out"), "--jobs", "1"]
    words += ["--bots", "random:bar=produce", "--games"]
    first, again = (CliRunner().invoke(main, [*words, games]) for games in ("40", "150"))
    assert "Playing 320 games with 1 job: about" in first.stderr
    assert "already holds 320 games; resuming.\nPlaying 880 games" in again.stderr
    assert "Old Earth: call produce, which wins 100.0%.\n  Clearly worse: " in again.stdout
    assert "so it misjudges this call" in " ".join(again.stdout.split())
    table = pl.read_csv(tmp_path / "out/report/openings.csv")
    assert table.columns[:5] == [
        "start_world",
        "action",
        "win_rate",
        "win_rate_low",
        "win_rate_high",
    ]
    assert table["verdict"].to_list() == ["best", *["worse"] * 6]
    assert table["win_rate_n"].to_list() == [150] * 7


def test_a_tile_that_a_rival_took_counts_only_where_it_was_free(tmp_path):
    keys = {"game": "frontiers", "players": 3, "first_game": True}
    found = simkit.openings(
        keys,
        seat=2,
        actions="Explore,retreat",
        games=60,
        out=tmp_path,
        **QUICK | {"bots": "random"},
    )
    run = simkit.open(tmp_path / "own_choice")
    taken = "SELECT count(*) FROM rounds WHERE round = 1 AND seat < 2 AND 'explore' IN actions"
    free = 60 - run.sql(taken).item()
    (row,) = found.tables["all_deals"].filter(action="explore").to_dicts()
    assert (row["win_rate_n"], row["possible"]) == (free, free / 60)
    assert free < 60
    assert found.tables["openings"].filter(action="explore")["win_rate_n"].sum() == free


def test_a_prestige_action_is_told_from_the_plain_one(tmp_path):
    keys = {"set": "brink_of_war", "players": 1, "round_limit": 2}
    actions = ["settle", "prestige settle"]
    found = simkit.openings(keys, round=2, actions=actions, games=60, out=tmp_path, **QUICK)
    rows = {row["action"]: row for row in found.tables["all_deals"].to_dicts()}
    made = "SELECT count(*) FROM rounds WHERE seat = 0 AND round = 2 AND prestige_action = 'settle'"
    assert 0 < rows["prestige_settle"]["win_rate_n"] < rows["settle"]["win_rate_n"] == 60
    assert (
        simkit.open(tmp_path / "prestige_settle").sql(made).item()
        == rows["prestige_settle"]["win_rate_n"]
    )
    assert rows["settle"]["usually_with"] is not None
    text = Page(found.page).text
    assert "Prestige Settle" in text and "prestige_settle" not in text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"round": 0}, "round: should be a whole number from 1 to 100"),
        ({"seat": 4}, "seat: should be a whole number from 0 to 3"),
        ({"actions": "develop,setle"}, "^actions: unknown action 'setle'"),
        ({"actions": "develop,search"}, "^actions: 'search' needs The Brink of War"),
        ({"actions": "develop,Develop"}, "at least two"),
        ({"actions": 3}, "should be a list of names"),
        ({"bots": "human"}, "a person cannot play"),
        ({"scenario": {"seats": {0: {"actions": {1: "settle"}}}}}, "already forces seat 0's"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(tmp_path, options, message):
    with pytest.raises(simkit.InputError, match=message):
        simkit.openings(out=tmp_path / "out", **QUICK | options)
    assert not (tmp_path / "out").exists()


def test_a_round_that_no_game_reaches_is_refused(tmp_path):
    with pytest.raises(simkit.InputError, match="no game reached round 90"):
        simkit.openings(round=90, games=4, out=tmp_path, **QUICK)
    assert [path.name for path in tmp_path.glob("*/manifest.json")] == ["manifest.json"]
