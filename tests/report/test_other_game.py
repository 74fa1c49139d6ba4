"""Reports on a game that has its own words, and none of the two games' special columns."""

import re

import pytest

import simkit
from simkit.core.lexicon import Lexicon, Noun
from simkit.report.balance.page import write_report
from simkit.rftg.game import RaceForTheGalaxy
from tests.report.reading import Page
from tests.runs.support import play
from tests.test_contract import COLUMNS

LEXICON = Lexicon(
    card=Noun("spell", "spells"),
    start_world=Noun("guild", "guilds"),
    tableau=Noun("grimoire", "grimoires"),
    actions=RaceForTheGalaxy.lexicon.actions,
    endings={"tableau": "out of pages", "chips": "out of mana", "prestige": "fame"},
    score_parts={"card_vp": "Printed VP"},
)


@pytest.fixture(autouse=True)
def plain_game(monkeypatch):
    """The card game's rules, logging only what the contract asks of any game."""
    full_play, full_info = RaceForTheGalaxy.play, RaceForTheGalaxy.card_info
    more = {"players": ["card_vp"], "cards": ["rounds_drawn"]}

    def narrowed(name, table):
        return table.select([*COLUMNS[name].split(), *more.get(name, [])])

    def plain_play(game, batch):
        return {name: narrowed(name, table) for name, table in full_play(game, batch).items()}

    monkeypatch.setattr(RaceForTheGalaxy, "lexicon", LEXICON)
    monkeypatch.setattr(RaceForTheGalaxy, "play", plain_play)
    monkeypatch.setattr(
        RaceForTheGalaxy, "card_info", lambda game: narrowed("card_info", full_info(game))
    )
    monkeypatch.setattr("simkit.report.parts.sections.Picture.image", ("", 1))


def test_it_gets_every_general_table_in_its_own_words(tmp_path):
    run = play(tmp_path / "run", games=60, log="rounds")
    page = Page(write_report(run))
    assert set(page.tables) - {"dead_cards", "pairs", "partners"} == {
        *("start_worlds", "head_to_head", "card_effects", "cards", "actions", "comebacks"),
        *("endings", "lengths", "score_parts", "scores", "seats"),
    }
    assert "Every spell" in page.text and "Guilds head to head" in page.text
    assert re.findall(r"(?i)\b(?:start world|card|tableau)s?\b(?!\.csv)", page.text) == []
    assert "section needs" not in page.text


def test_a_log_level_keeps_its_name_whatever_a_game_calls_cards(tmp_path):
    text = Page(write_report(play(tmp_path / "run", log="games"))).text
    assert "Spells This section needs --log cards or higher" in text


def test_its_opponent_is_measured_without_the_sources_of_its_points(tmp_path):
    found = simkit.difficulty(bots="random", games=20, jobs=1, out=tmp_path / "out", quiet=True)
    assert set(found.tables) == {"against_robot", "robot_worlds", "level_order", "matchups"}
