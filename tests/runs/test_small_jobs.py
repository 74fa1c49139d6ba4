"""What keeps small jobs quick, and that none of it gives a stale result."""

import os
from types import SimpleNamespace

import numpy as np
import pyarrow as pa
import pytest

import simkit
from simkit.core.play.columns import column_of, listed
from simkit.runs import crew, version
from simkit.runs.schedule import Cost
from tests.runs.support import SHORT, python, write_bot


def test_each_command_loads_only_the_libraries_that_it_needs(tmp_path):
    script = """
        import contextlib, io, shlex, sys
        from simkit.cli import main

        libraries = "numpy pydantic pyarrow duckdb polars scipy matplotlib jinja2"
        libraries += " chardet joblib openpyxl pandas pyarrow.compute"
        for line in (
            "list scenarios",
            "list cards",
            "run base --games 4 --bots heuristic --out run --log cards",
            "sql run 'FROM games'",
            "report run",
        ):
            before = set(sys.modules)
            with contextlib.redirect_stdout(io.StringIO()):
                main(shlex.split(line), standalone_mode=False)
            print(*(name for name in libraries.split() if name in sys.modules.keys() - before))
    """
    assert python(script, tmp_path).splitlines() == [
        "",
        "numpy pydantic pyarrow",
        "duckdb",
        "",
        "polars scipy matplotlib jinja2",
    ]


@pytest.mark.parametrize(("game", "name"), [("rftg", "New Sparta"), ("frontiers", "Drop Ships")])
def test_a_new_game_is_not_changed_by_what_was_done_to_the_last(game, name):
    new_game, edits = getattr(simkit, game).new_game, {name: {"vp": 7}}
    first = new_game(cards=edits)
    opening, blocks = first.to_json(), dict(first.observation().encoding.blocks)
    edits[name]["vp"] = 8
    assert new_game(cards=edits).cards[name].vp == 8

    first.cards[name].row().clear()
    first.cards.clear()
    first.observation().encoding.blocks.clear()
    first.apply(first.decision().options[0])
    again = new_game(cards={name: {"vp": 7}})
    assert again._ruleset is first._ruleset
    assert again.to_json() == opening
    assert again.cards[name].row()["vp"] == 7
    assert again.observation().encoding.blocks == blocks


def test_a_new_game_reads_its_file_again_and_checks_each_value(tmp_path):
    sheet = tmp_path / "cards.csv"
    for points in (3, 4):
        sheet.write_text(f"name,vp\nNew Sparta,{points}\n")
        assert simkit.rftg.new_game(card_file=str(sheet)).cards["New Sparta"].vp == points
    simkit.rftg.new_game(edition=1)
    for equal_or_odd in (1.0, True, lambda: 1):
        with pytest.raises(simkit.InputError, match="edition"):
            simkit.rftg.new_game(edition=equal_or_odd)


@pytest.mark.parametrize("seconds_later", [0, 60])
def test_the_engines_hash_follows_each_edit_of_its_data(seconds_later, tmp_path, monkeypatch):
    version.playing_code_hash()
    data, hashes = tmp_path / "cards.csv", []
    monkeypatch.setattr(version, "source_files", lambda package: [data])
    clock = SimpleNamespace(time=lambda: data.stat().st_ctime + seconds_later)
    monkeypatch.setattr(version, "time", clock)
    for number, text in enumerate("aba"):
        data.write_text(text)
        os.utime(data, (1e9, 1e9 + number * seconds_later))
        hashes.append(version.engine_hash())
    assert hashes[0] == hashes[2] != hashes[1]


def test_many_short_runs_come_to_use_every_core(monkeypatch):
    monkeypatch.setattr(crew, "thread_count", lambda jobs: 3)
    workers, cost = crew.Crew(None), Cost(0.001, 1, 1, 1)
    assert {workers.jobs_for(None, 100, cost) for _ in range(50)} == {1}
    # Each takes 0.5 s, and a worker takes 0.7 s to start.
    assert [workers.jobs_for(None, 500, cost) for _ in range(7)] == [1, 1, 2, 2, 3, 3, 3]
    assert (workers.jobs_for(None, 100, cost), workers.jobs_for(1, 500, cost)) == (1, 1)


def test_a_tournament_of_users_bots_starts_its_workers_once(tmp_path, small_shards):
    body = f"open({str(tmp_path)!r} + f'/{{os.getpid()}}.pid', 'w').close()\n"
    body += "return decision.options[0]"
    bots = [write_bot(tmp_path / name / "b.py", body, "import os") for name in "abc"]
    simkit.tournament(SHORT, bots=bots, games=12, jobs=2, out=tmp_path / "out", quiet=True)
    workers = {int(path.stem) for path in tmp_path.glob("*.pid")} - {os.getpid()}
    assert 1 <= len(workers) <= 2


def test_columns_are_those_that_arrow_would_make():
    numbers, missing = np.arange(22, dtype=np.int16)[::2], np.arange(11) % 3 == 0
    for values in (numbers, numbers / 4, numbers > 5):
        assert column_of(values, missing).equals(pa.array(values, mask=missing))
    for values, kind in [
        (["Éa", None, "", "銀河"], pa.string()),
        ([], pa.string()),
        ([3, None, 0, -1], pa.int16()),
        ([["a", "b"], [], ["c"]], pa.list_(pa.string())),
    ]:
        assert listed(values, kind).equals(pa.array(values, kind))
