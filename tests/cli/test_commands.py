import csv
import errno
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import simkit
from simkit.cli import main
from simkit.runs.storage import store
from tests.runs.support import command, play, shorten_games, write_bot


def simkit_says(*arguments, status=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return play(tmp_path_factory.mktemp("run"), games=20, log="decisions").path


def test_run_prints_results_and_keeps_progress_apart(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    said = simkit_says("run", "base", "--games", 12, "--bots", "heuristic,random", "--report")
    (out,) = (tmp_path / "runs").iterdir()
    assert "Playing 12 games" in said.stderr
    assert "Playing" not in said.stdout
    for words in ("\nheuristic ", "\nstart world ", "12 games", f"runs{os.sep}{out.name}"):
        assert words in said.stdout
    assert (out / "report" / "index.html").is_file()
    assert store.read_manifest(out).log == "decisions"
    simkit_says("run", "base", "--games", 14, "--bots", "heuristic,random")
    assert simkit.open(out).games.collect().height == 14


def test_a_terminal_gets_a_bar_with_rate_and_time_left(tmp_path, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("simkit.runs.schedule.PROBE_SECONDS", 0)
    said = simkit_says("run", "base", "--games", 6, "--bots=random", "--out", tmp_path).stderr
    assert "━" in said
    assert "6/6 games" in said
    assert "games/s" in said


def test_report_prints_where_the_page_is(folder):
    page = simkit_says("report", folder).stdout.strip()
    assert os.path.samefile(page, folder / "report" / "index.html")


def test_replay(folder):
    assert simkit_says("replay", folder, 3).stdout == simkit.open(folder).replay(3) + "\n"


def test_replay_tells_a_game_as_far_as_its_picks_fit(tmp_path):
    play(tmp_path)
    shorten_games(tmp_path)
    said = simkit_says("replay", tmp_path, 0, status=2)
    assert "Round 2" in said.stdout
    assert "no longer fit the rules" in said.stderr


def test_a_table_shows_every_row_and_cell_in_full(folder):
    run = simkit.open(folder)
    lines = simkit_says("sql", folder, "FROM decisions").stdout.splitlines()
    decisions = run.decisions.collect()
    assert lines[0].split() == decisions.columns
    for line, options in zip(lines[2:], decisions["options"], strict=True):
        assert f"[{', '.join(options)}]" in line
    text = simkit_says("sql", folder, "SELECT picks FROM games").stdout
    assert text.split()[2:] == [picks.hex() for picks in run.games.collect()["picks"]]


def test_a_query_may_begin_with_a_comment(folder):
    query = "-- how many?\nSELECT count(*) AS n FROM games"
    assert simkit_says("sql", folder, query, "--format", "csv").stdout == "n\n20\n"


def test_text_stays_text(folder):
    query = "SELECT '[bold]x[/]' AS a, '=1+1' AS b, -2 AS c, NULL AS d, 'p' || chr(10) || 'q' AS e"
    table = simkit_says("sql", folder, query).stdout.splitlines()
    assert table[2].split() == ["[bold]x[/]", "=1+1", "-2", "NULL", r"p\nq"]
    rows = list(csv.reader(io.StringIO(simkit_says("sql", folder, query, "--format=csv").stdout)))
    assert rows == [list("abcde"), ["[bold]x[/]", "'=1+1", "-2", "", "p\nq"]]


def test_json_holds_every_type(folder):
    query = """SELECT 1 AS a, 2 AS a, sum(players) AS n, 1.5 AS d, 'nan'::DOUBLE AS f,
        'A'::BLOB AS b, [{'k': NULL}] AS l, DATE '2020-01-02' AS day, true AS t FROM games"""
    assert json.loads(simkit_says("sql", folder, query, "--format", "json").stdout) == [
        {"a": 1, "a_1": 2, "n": 80, "d": 1.5, "f": None, "b": "41"}
        | {"l": [{"k": None}], "day": "2020-01-02", "t": True}
    ]


@pytest.mark.parametrize("rows", [0, 4500])
def test_csv_and_json_of_any_length(rows, folder):
    query = f"SELECT range AS n FROM range({rows})"
    as_csv, as_json = (simkit_says("sql", folder, query, "--format", f) for f in ("csv", "json"))
    assert as_csv.stdout.split() == ["n", *map(str, range(rows))]
    assert json.loads(as_json.stdout) == [{"n": n} for n in range(rows)]


@pytest.mark.parametrize("topic", ["scenarios", "bots", "cards", "goals", "powers"])
def test_list_in_each_format(topic):
    rows = simkit.listing(topic)
    assert json.loads(simkit_says("list", topic, "--format", "json").stdout) == rows
    as_csv = csv.DictReader(io.StringIO(simkit_says("list", topic, "--format", "csv").stdout))
    assert [list(row) for row in as_csv] == [list(row) for row in rows]
    assert len(simkit_says("list", topic).stdout.splitlines()) == len(rows) + 2


def test_at_a_terminal_the_powers_are_listed_as_paragraphs(monkeypatch):
    monkeypatch.setattr("click.testing._NamedTextIOWrapper.isatty", lambda _: True)
    lines = simkit_says("list", "powers").stdout.splitlines()
    assert lines[0] == "effect: see (N more|N fewer)"
    assert max(len(line) for line in lines if line.startswith(" ")) <= 100


def test_listed_cards_read_back_as_the_same_deck(tmp_path):
    listed = simkit_says("list", "cards", "brink_of_war", "--format", "csv")
    (tmp_path / "c.csv").write_bytes(listed.stdout_bytes)
    keys = {"set": "brink_of_war", "card_file": str(tmp_path / "c.csv"), "card_file_only": True}
    assert simkit.listing("cards", keys) == simkit.listing("cards", "brink_of_war")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("rnu", "the nearest is 'run'"),
        ("run bsae", "the nearest is 'base'"),
        ("run base --bots heuristik", "the nearest is 'heuristic'"),
        ("run base --games 0", "games: should be a whole number from 1"),
        ("run base --games many", "'many' is not a valid integer"),
        ("run base --log all", "unknown log level 'all'"),
        ("run base --out {run}", "holds another run"),
        ("run base --out {run}/manifest.json", "is a file"),
        ("run base --out {run}/manifest.json/below", "Not a directory"),
        ("sql nowhere SELECT", "nowhere: no such folder"),
        ("sql . SELECT", "holds no run"),
        ("sql {run} SELEC", "SQL: "),
        ("sql {run} FROM\tplayer", "players"),
        ("sql {run} ", "the query is empty"),
        ("replay {run} 20", "its games are 0 to 19"),
        ("replay {run} -1", "has no game -1"),
        ("report nowhere", "no such folder"),
        ("list crads", "the nearest is 'cards'"),
        ("list bots base", "takes no scenario"),
    ],
)
def test_bad_input_gets_one_message_and_status_2(arguments, message, folder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    said = simkit_says(*(word.format(run=folder) for word in arguments.split(" ")), status=2)
    assert message in said.stderr
    assert sum(line.startswith("Error: ") for line in said.stderr.splitlines()) == 1
    assert said.stdout == ""
    assert not list(tmp_path.iterdir())


def test_a_failing_bot_gets_one_message_and_status_2(tmp_path):
    bot = write_bot(tmp_path / "b.py", "raise KeyError('[red]')")
    said = simkit_says("run", "base", "--bots", bot, "--out", tmp_path / "out", status=2).stderr
    for words in (bot, "in game 0, seat 0, round 0", "KeyError: '[red]'", "failed-game-0.json"):
        assert words in said


def test_a_full_disk_keeps_the_finished_shards(tmp_path, monkeypatch):
    play(tmp_path, log="decisions")

    write = Path.write_bytes

    def fail(path, data):
        if path.stem == "players":
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(path, data)

    monkeypatch.setattr(Path, "write_bytes", fail)
    said = simkit_says("run", "base", "--bots=random", "--games=9", "--out", tmp_path, status=2)
    assert f"Error: {tmp_path}: the disk is full; 8 of 9 games are kept" in said.stderr
    assert simkit.open(tmp_path).players.collect().height == 32


def test_a_closed_pipe_is_quiet(folder):
    arguments = command("sql", folder, "FROM decisions", "--format", "csv")
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"game_id,")
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 0


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_output_to_a_full_disk_gets_one_message():
    with open("/dev/full", "w") as full:
        done = subprocess.run(command("list", "scenarios"), stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (2, b"Error: No space left on device\n")


def test_the_uncompiled_engine_warns_once(tmp_path):
    arguments = command("run", "base", "--games=2", "--bots=random", "--out", tmp_path)
    environment = os.environ | {"SIMKIT_ENGINE": "python"}
    done = subprocess.run(arguments, env=environment, capture_output=True, text=True, check=True)
    assert done.stderr.count("very slow: SIMKIT_ENGINE is 'python'") == 1


def test_version():
    assert simkit_says("--version").stdout == f"simkit {simkit.__version__}\n"
