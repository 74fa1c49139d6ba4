"""Saving, resuming and taking back, and what follows a game."""

import itertools
import json
import re
import shlex
import signal
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import simkit
from simkit.cli import main
from simkit.lab.player_skill import judge_games
from simkit.runs.sitting import sitting
from tests.runs.support import command

pytestmark = pytest.mark.mostly_python
SOLITAIRE = ["run", "solitaire", "--bots", "human", "--games", "1", "--seed", "7"]


class Terminal:
    """The command in a pseudo-terminal."""

    def __init__(self, folder):
        import pexpect

        program, *arguments = command(*SOLITAIRE)
        self.child = pexpect.spawn(program, arguments, cwd=folder, encoding="utf-8", timeout=300)
        self.child.delaybeforesend = None
        self.prompts = [r"\n(\x1b\[[?\d]+h)*> $", r"q to stop\. $", pexpect.EOF]
        self.read()

    def read(self):
        self.ended = self.child.expect(self.prompts) == 2
        self.screen = " ".join(re.sub(r"\x1b\[[?\d;]*\w", "", self.child.before).split())
        return self.screen

    def type(self, line):
        self.child.sendline(line)
        return self.read()

    def table(self):
        return self.screen.rpartition("-----")[2]


@pytest.mark.skipif(sys.platform == "win32", reason="it has no pseudo-terminals")
def test_a_whole_game_at_a_terminal_with_a_quit_a_kill_and_an_undo(tmp_path):
    person = Terminal(tmp_path)
    opening = person.table()
    assert "nothing to take back" in person.type("undo")
    assert "Round 1" in person.type("1 2")
    assert "Taken back" in person.type("undo") and person.table() == opening
    person.type(re.search(r"type ([\d ]+)", person.type("hint"))[1])
    assert "The robot rolls" in person.type("explore +5, produce")
    assert "cannot be taken back" in person.type("undo")
    while "Round 2" not in person.type("1"):
        pass
    left_at = person.table()
    assert "Stopped" in person.type("q") and person.child.wait() == 130

    person = Terminal(tmp_path)
    assert "Resuming" in person.screen and person.table() == left_at
    while "Round 3" not in person.type("1"):
        pass
    left_at = person.table()
    person.child.kill(signal.SIGKILL)
    person.child.wait()

    person = Terminal(tmp_path)
    assert person.table() == left_at
    while not person.ended:
        person.type("1")
    assert person.child.wait() == 0
    for words in ("Won by", "Your costliest decisions", "Better:", "at skill", "Try level"):
        assert words in person.screen
    (folder,) = (tmp_path / "runs").iterdir()
    run, (judged,) = simkit.open(folder), judge_games(folder)
    assert f"You: {judged.scores[0]} VP" in person.screen and "Won by" in run.replay(0)
    assert not run.partial and judged.helped == 2
    level = re.search(r"simkit run (\S+level_(\d+)\.toml) --bots human", person.screen)
    assert f"difficulty = {level[2]}" in (tmp_path / level[1]).read_text()


@pytest.fixture
def sit(tmp_path, monkeypatch):
    """Runs a command on a short game. The input ends in q, or else goes on with `then`."""
    monkeypatch.chdir(tmp_path)
    Path("short.toml").write_text("players = 2\nadvanced = true\nround_limit = 2")

    def run(*typed, bots="human,heuristic", then="q", more=(), terminal=False):
        answers = itertools.chain(typed, itertools.repeat(then, 500))

        def answer(prompt):
            print(prompt)
            return "" if "Press Enter" in prompt and then != "q" else next(answers)

        monkeypatch.setattr("builtins.input", answer)
        monkeypatch.setattr(sitting, "_at_a_terminal", lambda: terminal)
        monkeypatch.setattr(sitting, "CLEAR", "<clear>")
        arguments = ["run", "short.toml", "--bots", bots, "--games", "1", *more]
        said = CliRunner().invoke(main, arguments, catch_exceptions=False).output
        return " ".join(said.split())

    return run


def saved():
    (path,) = Path("runs").glob("*/saved/game-0.json")
    return path


def test_the_rivals_play_as_in_any_run_and_a_pick_taken_back_leaves_no_trace(sit):
    class First(simkit.Bot):
        def choose(self, observation, decision):
            return decision.options[0]

    sit("2 3", "undo", bots="human,expert", then="1")
    alike = simkit.run("short.toml", bots=[First, "expert"], games=1, out="alike", quiet=True)
    own = simkit.open(saved().parents[1])
    assert own.games.collect().equals(alike.games.collect())
    assert own.decisions.collect().equals(alike.decisions.collect())


def test_a_hint_is_not_forgotten_with_the_picks_that_are_taken_back(sit):
    sit("1", "hint", "undo", "1 2")
    assert json.loads(saved().read_text())["helped"] == [0]


def test_after_a_finished_game_the_same_command_offers_another(sit):
    sit(then="1")
    assert "To play on, give --games 2" in sit()
    assert "the deal of game 0 again, from another seat" in sit("", "1 2", terminal=True)
    assert not simkit.open(saved().parents[1]).partial
    assert "Resuming" in sit(then="1")
    run = simkit.open(saved().parents[1])
    assert not run.partial
    assert run.sql("SELECT list(seat ORDER BY game_id) FROM players WHERE bot = 'human'").row(
        0
    ) == ([0, 1],)


def test_the_next_game_against_bots_is_with_the_expert_at_that_skill(sit):
    Path("short.toml").write_text("players = 3")
    said = sit(bots="human,heuristic,heuristic", then="1")
    skill = re.search(r"like the expert at skill (\d+)", said)[1]
    rivals = f"expert:skill={skill}"
    assert shlex.split(said.rpartition("next: ")[2]) == [
        *("simkit", "run", "short.toml", "--bots", f"human,{rivals},{rivals}"),
        *("--games", "1", "--seed", "1"),
    ]


def test_a_forced_action_is_made_for_the_person_and_not_judged_as_theirs(sit):
    Path("short.toml").write_text('players = 2\nround_limit = 2\nseats.0.actions = {1 = "produce"}')
    said = sit(then="1")
    assert "You choose Produce" in said and said.count("Choose an action") == 1
    assert judge_games(saved().parents[1])[0].helped == 1


def test_a_game_is_left_where_it_is_when_the_scenario_has_changed(sit):
    sit("1 2")
    before, rules = saved().read_bytes(), Path("short.toml").read_text()
    path = saved()
    Path("short.toml").write_text(rules.replace("limit = 2", "limit = 3"))
    said = sit()
    assert f"unfinished is in {path.parents[1]}" in said and "round_limit is 2 there" in said
    Path("short.toml").write_text(rules)
    assert "Resuming" in sit() and path.read_bytes() == before


def test_a_game_goes_on_against_a_rival_that_has_been_edited(sit):
    code = "import simkit\nclass B(simkit.Bot):\n def choose(s, o, d): return d.options[{}]"
    Path("b.py").write_text(code.format(0))
    sit("1 2", bots="human,b.py:B")
    picks = json.loads(saved().read_text())["picks"]
    Path("b.py").write_text(code.format(-1))
    said = sit(bots="human,b.py:B")
    assert "Resuming" in said and "a rival has changed since" in said
    assert json.loads(saved().read_text())["picks"] == picks


@pytest.mark.parametrize(
    "spoil", [lambda text: text[:20], lambda text: text.replace('"picks":[0', '"picks":[1')]
)
def test_a_saved_game_that_cannot_go_on_is_kept_aside(sit, spoil):
    sit("1 2")
    saved().write_text(spoilt := spoil(saved().read_text()))
    assert "The saved game cannot go on" in sit()
    assert saved().with_name("unusable-1-game-0.json").read_text() == spoilt


def test_a_saved_game_of_a_later_version_is_refused_and_kept(sit):
    sit()
    saved().write_text('{"format": 2}')
    assert "newer than this simkit reads" in sit()
    assert saved().read_text() == '{"format": 2}'


def test_two_people_never_share_a_screen_nor_take_back_each_others_picks(sit):
    said = sit("1 2", "1 2", "undo", bots="human", then="1", terminal=True)
    pages = said.split("<clear>")
    assert len(pages) > 4 and "another player has chosen since" in said
    assert all(len(set(re.findall(r"You \(seat (\d)\)", page))) == 1 for page in pages)
