"""What the expert's styles say of a report's dead cards."""

import polars as pl
import pytest

import simkit
from simkit.analysis.findings import find
from simkit.lab import second_opinion
from simkit.lab.second_opinion import RATE, TABLE, with_second_opinion
from simkit.runs.scenario import load_scenario
from tests.analysis.played import only, play, tables

PLANTED = """
players = 2

[cards."Barren Rock"]
type = "military world"
cost = 5
vp = 0
copies = 2

[cards."Far Fortress"]
type = "military world"
cost = 6
vp = 4
kind = "Alien"
goods = "windfall"
copies = 2

[cards."Millstone"]
type = "world"
cost = 15
vp = 0
"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return play(tmp_path_factory.mktemp("a") / "run", 2000, PLANTED, "expert:depth=0")


@pytest.fixture(scope="module")
def report(run):
    return simkit.balance(run)


def verdicts(frame):
    return dict(frame.select("card", "verdict").rows())


def test_a_card_that_a_style_places_for_its_points_is_niche_in_every_table(run, report):
    assert verdicts(tables(run)["cards"])["Far Fortress"] == "dead"
    effects = report.tables["card_effects"].filter(stage="any")
    for frame in (effects, *map(report.tables.get, ["cards", "dead_cards", TABLE])):
        assert verdicts(frame)["Far Fortress"] == "niche"
    (text,) = (text for text in report.summary if "Far Fortress" in text)
    assert "the military style has a use" in text
    assert "where plain play wins 50%" in text


def test_a_card_that_a_style_places_only_for_its_reward_is_dead(report):
    row = report.tables[TABLE].row(by_predicate=pl.col("card") == "Barren Rock", named=True)
    assert row[f"{RATE}_low"] > report.tables["dead_cards"]["limit"][0]
    assert row["verdict"] == verdicts(report.tables["cards"])["Millstone"] == "dead"
    (text,) = (text for text in report.summary if "Barren Rock" in text)
    assert text.endswith("None of the expert's styles found a use for them.")


@pytest.mark.parametrize("bot", ["heuristic", "expert:style=consume", "expert:bar=military_world"])
def test_only_the_plain_experts_dead_cards_get_one(run, bot):
    found = find(only(run), 2)
    found.sample.manifest = found.sample.manifest.model_copy(update={"bots": ["expert", bot]})
    assert with_second_opinion(found) is found


def test_against_the_robot_a_style_is_set_beside_plain_play(monkeypatch):
    monkeypatch.setattr(second_opinion, "PLACING_SEATS", 300)
    monkeypatch.setattr(second_opinion, "MATCH_GAMES", 300)
    game = load_scenario({"robot": {"difficulty": "medium"}}).game
    dead, plain = pl.DataFrame({"card": ["Public Works"], "limit": [0.02]}), "expert:depth=0"
    (row,) = second_opinion._ask(game, dead, 1, "plain", plain).to_dicts()
    assert second_opinion._par(game, 1) == row["win_rate"] != 1 / game.seats


def test_the_board_games_styles_play_with_a_tile_blank(monkeypatch):
    monkeypatch.setattr(second_opinion, "PLACING_SEATS", 100)
    monkeypatch.setattr(second_opinion, "MATCH_GAMES", 10)
    game = load_scenario({"game": "frontiers", "players": 2}).game
    worlds = pl.DataFrame(game.listing("cards")).filter(type="military world")
    dead = worlds.select(card="name", limit=0.02)
    rows = second_opinion._ask(game, dead, 1, "military", "expert:depth=0:style=military")
    assert rows[RATE].mean() > rows[second_opinion.BLANK].mean() > 0
