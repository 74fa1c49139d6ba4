import subprocess

import pytest

import simkit
from tests.runs.support import command

pytestmark = pytest.mark.mostly_python


def session(tmp_path, typed, bots="human,heuristic"):
    (tmp_path / "s.toml").write_text("players = 2\nround_limit = 2")
    arguments = command("run", "s.toml", "--bots", bots, "--games", 2, "--jobs", 2, "--out", "out")
    return subprocess.run(arguments, input=typed, cwd=tmp_path, capture_output=True, text=True)


def test_a_person_plays_whole_games_which_are_kept(tmp_path):
    done = session(tmp_path, "99\n?gem wrld\n?\n" + "1\n" * 200)
    assert done.returncode == 0, done.stderr
    for words in (
        "Your hand:",
        "Choose an action",
        "Gem World (Novelty",
        "Your tableau:",
        "Won by",
    ):
        assert words in done.stdout
    own = """SELECT DISTINCT chosen = options[1] FROM decisions JOIN players USING (game_id, seat)
        WHERE bot = 'human'"""
    assert simkit.open(tmp_path / "out").sql(own).to_series().to_list() == [True]


def test_a_person_sees_no_other_hand(tmp_path):
    shown = session(tmp_path, "q\n").stdout
    hands = simkit.rftg.new_game(players=2, round_limit=2).hands
    assert all(card in shown for card in hands[0])
    assert not any(card in shown for card in set(hands[1]) - set(hands[0]))


def test_the_end_of_input_stops_the_run_as_ctrl_c_does(tmp_path):
    done = session(tmp_path, "1\n", "human:bar=settle,random")
    assert done.returncode == 130
    assert "Stopped" in done.stderr
    assert "Traceback" not in done.stderr
