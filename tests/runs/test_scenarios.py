import codecs

import pytest

import simkit
from simkit.runs.scenario import bundled_scenarios, load_scenario
from tests.runs.support import assert_same_tables, column, play

BUNDLED = {
    "base": "the base game, 2nd edition, 4 players",
    "gathering_storm": "The Gathering Storm, 2nd edition, 4 players, goals",
    "rebel_vs_imperium": "Rebel vs Imperium, 2nd edition, 4 players, goals",
    "brink_of_war": "The Brink of War, 2nd edition, 4 players, goals",
    "alien_artifacts": "Alien Artifacts without the orb, 2nd edition, 4 players,"
    " start world choice",
    "xeno_invasion": "Xeno Invasion without the invasion, 2nd edition, 4 players,"
    " start world choice",
    "two_player_advanced": "the base game, 2nd edition, 2 players, two actions each",
    "first_game": "the base game, 2nd edition, 4 players, preset hands",
    "start_world_choice": "the base game, 2nd edition, 4 players, start world choice",
    "first_edition": "the base game, 1st edition, 4 players",
    "takeovers": "Rebel vs Imperium, 2nd edition, 4 players, goals, takeovers, start world choice",
    "takeover_scenario": (
        "Rebel vs Imperium, 2nd edition, 2 players, takeovers, start world choice, fixed openings"
    ),
    "draft": "The Gathering Storm, 2nd edition, 3 players, goals, draft",
    "rebel_vs_imperium_alone": (
        "Rebel vs Imperium without The Gathering Storm, 2nd edition, 4 players"
    ),
}


@pytest.mark.parametrize("name", BUNDLED)
def test_a_bundled_scenario_is_the_variant_of_its_name(name):
    assert load_scenario(name).game.describe() == f"Race for the Galaxy: {BUNDLED[name]}"


@pytest.mark.parametrize("name", bundled_scenarios())
def test_a_bundled_scenario_plays_and_replays(name, tmp_path):
    run = play(tmp_path, name, games=4, bots=None)
    assert column(run.games, "game_id") == [0, 1, 2, 3]
    assert "Won by seat" in run.replay(3)


def test_the_takeover_scenario_gives_each_side_its_world_and_its_fifth_card(tmp_path):
    run = play(tmp_path, "takeover_scenario", log="cards")
    worlds = run.sql("SELECT DISTINCT seat, start_world FROM players ORDER BY seat")
    assert worlds.rows() == [(0, "Rebel Cantina"), (1, "Imperium Warlord")]
    held = run.sql("""
        SELECT seat, card, count(*) FROM cards
        WHERE in_opening_deal AND kept AND card IN ('Rebel Alliance', 'Imperium Seat')
        GROUP BY ALL ORDER BY seat""")
    assert held.rows() == [(0, "Rebel Alliance", 8), (1, "Imperium Seat", 8)]


def test_a_file_and_a_dict_with_the_same_keys_give_the_same_games(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text('players = 3\nbots = ["random"]\n[cards."New Sparta"]\nvp = 0\n')
    keys = {"players": 3, "bots": ["random"], "cards": {"New Sparta": {"vp": 0}}}
    run = play(tmp_path / "a", file, bots=None)
    assert_same_tables(run, play(tmp_path / "b", keys, bots=None))
    assert run.sql("SELECT vp FROM card_info WHERE card = 'New Sparta'").item() == 0


@pytest.mark.parametrize(
    "data",
    [
        codecs.BOM_UTF8 + b"players = 3\r\n",
        "players = 3\r\n".encode("utf-16"),
        'description = "café"\rplayers = 3'.encode("cp1252"),
        "```toml\nplayers =\u00a03\u200b\n```\n".encode(),
    ],
)
def test_a_file_reads_however_an_editor_saved_it(data, tmp_path):
    (tmp_path / "s.toml").write_bytes(data)
    assert load_scenario(tmp_path / "s.toml").game.players == 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("playrs = 3", "unknown key 'playrs'; the nearest is 'players'"),
        ("bot = 'random'", "unknown key 'bot'; the nearest is 'bots'"),
        ("players = 5", "players: the base game takes 2 to 4 players, or 1 alone, not 5"),
        ("players = 'three'", "players: should be a valid integer"),
        ("goals = true", "goals: needs The Gathering Storm"),
        ("game = 'rftgg'", "unknown game 'rftgg'; the nearest is 'rftg'"),
        ("game = 1", "game: should be text"),
        ("description = []", "description: should be text"),
        ("bots = ['heuristik']", "bots: unknown bot 'heuristik'; the nearest is 'heuristic'"),
        ("bots = []", "bots: a bot's name is missing"),
        ("bots = [1]", "bots: a bot is a name"),
        ("[cards.'New Spatra']\nvp = 0", "the nearest is 'New Sparta'"),
        ("\nset = base", r"line 2.*text goes inside quotes"),
        ("set = \u201cbase\u201d", "use straight quotes"),
        ("goals = True", "true or false in small letters"),
        ("", "holds no keys"),
        ('card_file = "C:\\Users\\cards.csv"', "write a path with /"),
        ("players = 2\nplayers = 3", "line 2|end of document"),
        pytest.param("a = " + "[" * 5000, "nested too deeply", id="deep"),
        pytest.param("players = " + "9" * 5000, "a number is too long", id="long"),
    ],
)
def test_a_mistake_names_the_file_and_the_cause_and_writes_nothing(text, message, tmp_path):
    file = tmp_path / "s.toml"
    file.write_text(text, encoding="utf-8")
    with pytest.raises(simkit.InputError, match=message) as caught:
        play(tmp_path / "out", file, bots=None)
    assert str(caught.value).startswith(f"{file}: ")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("brink_of_wa", "unknown scenario 'brink_of_wa'; the nearest is 'brink_of_war'"),
        ("mien.toml", "unknown scenario file 'mien.toml'; the nearest is 'mine.toml'"),
        ("mine", "the nearest is 'mine.toml'"),
        ("nowhere/mine.toml", "No such file"),
        (3, "a bundled name, a TOML file or a dict"),
    ],
)
def test_a_scenario_that_is_not_there(source, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.toml").touch()
    with pytest.raises(simkit.InputError, match=message):
        load_scenario(source)


def test_a_bundled_name_may_be_typed_loosely_and_wins_over_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "draft").mkdir()
    assert load_scenario("Brink-of-War").name == "brink_of_war"
    assert load_scenario("draft").game.players == 3
