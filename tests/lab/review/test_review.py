"""Whole reviews, by `heuristic` and with few games, of cards whose verdicts are plain."""

import shutil

import polars as pl
import pytest
from click.testing import CliRunner

import simkit
from simkit.cli import main
from simkit.runs.scenario import load_scenario
from tests.report.reading import rendering

GIFT = "=Gift <b>'s"
SHEET = f"""name,type,cost,vp,kind,goods,produce
{GIFT},world,0,9,,,
Folly,world,12,3,,,
Pearl World,world,2,1,Rare,windfall,
"""
QUICK = {"bots": "heuristic", "jobs": 1, "quiet": True}


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("review")
    (folder / "cards.csv").write_text(SHEET)
    (folder / "mine.toml").write_text('card_file = "cards.csv"')
    return folder


def command(home):
    words = ["review", home / "mine.toml", "--games", 2400, "--bots", "heuristic", "--jobs", 1]
    result = CliRunner().invoke(
        main, [*map(str, words), "--out", str(home / "out")], catch_exceptions=False
    )
    assert result.exit_code == 0, result.output
    return result


def test_a_review_from_the_command_line(home, tmp_path):
    with rendering():
        said = command(home)
    table = pl.read_csv(home / "out" / "report" / "review.csv")
    gift, folly, pearl = table.to_dicts()
    assert table["verdict"].to_list() == ["too strong", "dead", "in range"]
    assert (gift["card"], gift["percentile"]) == (f"'{GIFT}", 100)
    assert gift["effect_low"] > gift["effect_limit"]
    assert gift["suggested_effect"] < gift["effect"] / 3
    assert folly["placed_when_seen"] < 0.02 < folly["suggested_placed_when_seen"]
    assert "lower its cost from 12" in folly["suggestion"]
    assert pearl["suggestion"] is None
    assert pearl["fair_cost_least"] <= 2 <= pearl["fair_cost_most"] < 5

    assert said.stderr.index("This takes about") < said.stderr.index("Folly is dead")
    assert "Of your 3 cards, 1 is too strong, 1 is dead and 1 is in range." in said.stdout
    page = (home / "out" / "report" / "index.html").read_text("utf-8")
    assert GIFT not in page
    assert all(
        text in page for text in ("Gift &lt;b&gt;", "What to change", "judged without", "Games are")
    )

    edits = pl.read_csv(home / "out" / "report" / "edits.csv").filter(
        card=gift["card"], kind="step"
    )
    changes = dict(edits.select("edit", "change_high").rows())
    assert changes["lower its VP from 9 to 8"] < 0

    shutil.copytree(home / "out", tmp_path / "moved")
    mended = {
        row["name"]: row
        for row in load_scenario(tmp_path / "moved" / "suggested.toml").game.listing("cards")
    }
    assert mended["Folly"]["cost"] < 12
    assert (mended[GIFT]["cost"], mended[GIFT]["vp"]) != (0, 9)
    assert mended["Pearl World"]["cost"] == 2

    played = {
        path: path.stat().st_mtime_ns
        for end in ("npy", "parquet")
        for path in (home / "out").rglob(f"*.{end}")
    }
    damaged = next(path for path in played if path.suffix == ".npy")
    damaged.write_bytes(b"?")
    assert command(home).stdout == said.stdout
    assert [path for path, stamp in played.items() if path.stat().st_mtime_ns != stamp] == [damaged]


def test_with_nothing_changed_it_points_to_the_report(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(main, ["review", "base"])
    assert result.exit_code == 0
    assert "simkit run base --report" in " ".join(result.output.split())
    assert simkit.review("frontiers").verdicts.is_empty()
    assert list(tmp_path.iterdir()) == []


def test_another_game_is_no_yardstick():
    with pytest.raises(simkit.InputError, match="against: is of the game 'frontiers'"):
        simkit.review("fan_set", against="frontiers")


def test_a_removed_card_has_only_an_effect_on_the_game(tmp_path):
    found = simkit.review({"cards": {"Gem World": {"copies": 0}}}, games=40, out=tmp_path, **QUICK)
    assert found.verdicts.is_empty()
    assert "no verdict" in found.summary[0]
    assert "rounds" in found.tables["game_changes"]["measure"]


def test_unfinished_games_give_no_verdict(tmp_path):
    keys = {"round_limit": 2, "cards": {"Gem World": {"vp": 20}}}
    found = simkit.review(keys, games=60, out=tmp_path, **QUICK)
    assert found.summary[0].startswith("Warning:")
    assert found.verdicts["verdict"].to_list() == ["unclear"]


def test_a_goal_that_nobody_meets_is_dead(tmp_path):
    goal = {"Hoarder": {"type": "first", "condition": "9+ Alien worlds", "vp": 1}}
    found = simkit.review({"players": 2, "goal_tiles": goal}, games=400, out=tmp_path, **QUICK)
    assert found.verdicts.select("card", "verdict", "role").rows() == [("Hoarder", "dead", "goal")]


def test_the_board_games_tiles_are_reviewed(tmp_path):
    tiles = {"Comet Zone": {"vp": 20}, "Space Marines": {"vp": 1}}
    found = simkit.review(
        {"game": "frontiers", "players": 2, "cards": tiles}, games=400, out=tmp_path, **QUICK
    )
    comet, marines = found.verdicts.to_dicts()
    assert (comet["card"], comet["verdict"], comet["role"]) == ("Comet Zone", "too strong", "drawn")
    assert marines["role"] == "chosen"
    assert marines["effect_low"] < marines["effect_high"] < comet["effect_low"]
    assert "Of your 2 tiles" in " ".join(found.summary)


def test_a_sheet_alone_is_the_base_game_with_its_cards(tmp_path):
    (tmp_path / "Cards.CSV").write_text("name,cost\nGem World,2\n")
    assert "Nothing is new" in simkit.review(tmp_path / "Cards.CSV").summary[0]
    (tmp_path / "Cards.CSV").write_text("name,cost\nGem World,lots\n")
    with pytest.raises(simkit.InputError, match="row 2, column cost"):
        simkit.review(tmp_path / "Cards.CSV")
