"""Partial and damaged runs, full disks, and bots that never return."""

import errno
import json
import os
import shutil
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest

import simkit
from simkit.core.play.watchdog import VARIABLE
from tests.paths import ROOT
from tests.runs.support import SHORT, assert_same_tables, command, contents, play, write_bot


def _flip_a_bit(path):
    """As a failing disk would, with no trace in the file's size or time."""
    data, before = bytearray(path.read_bytes()), path.stat()
    data[len(data) // 3] ^= 1
    path.write_bytes(data)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


LOST_OR_BROKEN = Path.unlink, _flip_a_bit, lambda path: path.write_bytes(b"")
DAMAGE = {
    "missing": Path.unlink,
    "0 bytes, where": lambda path: path.write_bytes(b""),
    "changed since it was written": _flip_a_bit,
    "cannot be read": lambda path: path.with_name("seal.json").write_text("{"),
    "bytes, where": lambda path: path.write_bytes(path.read_bytes()[:-9]),
    "json: missing": lambda path: path.with_name("seal.json").unlink(),
    "is that of the shard": lambda path: shutil.copytree(
        sorted(path.parents[1].iterdir())[1], path.parent, dirs_exist_ok=True
    ),
}


@pytest.mark.parametrize("fault", DAMAGE)
def test_a_damaged_shard_is_named_and_played_again(fault, tmp_path, small_shards, capsys):
    whole = play(tmp_path / "whole", games=20)
    play(tmp_path / "run", games=20)
    path = sorted(tmp_path.glob("run/shards/*/players.parquet"))[2]
    DAMAGE[fault](path)
    with pytest.raises(simkit.InputError, match=f"{path.parent.name}.*{fault}"):
        simkit.open(tmp_path / "run")
    assert_same_tables(play(tmp_path / "run", games=20), whole)
    assert "Games 7 to 11 will be played again" in capsys.readouterr().err


def test_a_missing_shard_leaves_a_partial_run_that_says_so(tmp_path, small_shards, capsys):
    assert not play(tmp_path, games=20).partial
    shutil.rmtree(sorted(tmp_path.glob("shards/*"))[2])
    run = simkit.open(tmp_path)
    assert "it has 15 of 20 games, and lacks 7 to 11" in capsys.readouterr().err
    assert run.partial and "15 games, partial" in repr(run) and "lacks 7" in run._repr_html_()
    said = subprocess.run(command("sql", tmp_path, "SELECT 1"), capture_output=True, text=True)
    assert "is partial" in said.stderr


def test_a_flipped_bit_is_found_in_a_large_run_too(tmp_path):
    play(tmp_path, {"players": 2, "round_limit": 1}, games=200_000)
    path = sorted(tmp_path.glob("shards/*/players.parquet"))[-1]
    _flip_a_bit(path)
    with pytest.raises(simkit.InputError, match=f"{path.parent.name}.players.parquet: changed"):
        simkit.open(tmp_path)


def _edit_rotations(path):
    path.write_text(json.dumps(json.loads(path.read_text()) | {"rotations": 2}))


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        *((name, how) for name in ("manifest.json", "card_info.parquet") for how in LOST_OR_BROKEN),
        ("manifest.json", _edit_rotations),
    ],
)
def test_a_runs_other_files_are_named_and_written_again(name, damage, tmp_path):
    before = contents(play(tmp_path / "run").path)
    damage(tmp_path / "run" / name)
    for folder in (tmp_path / "run", tmp_path):
        with pytest.raises(simkit.InputError, match=f"damaged: .*{name}"):
            simkit.open(folder)
    assert contents(play(tmp_path / "run").path) == before


@pytest.mark.parametrize("stored", [None, "run_2_sealed"])
def test_the_cards_of_another_run_are_named(stored, tmp_path):
    if stored:
        shutil.copytree(ROOT / "tests" / "stored" / stored, tmp_path / "run")
    else:
        play(tmp_path / "run")
    other = play(tmp_path / "other", {"cards": {"Old Earth": {"vp": 3}}}).path
    shutil.copy(other / "card_info.parquet", tmp_path / "run")
    with pytest.raises(simkit.InputError, match=r"damaged: .*card_info\.parquet"):
        simkit.open(tmp_path / "run")


def test_the_manifest_is_on_the_disk_before_it_takes_its_name(tmp_path, monkeypatch):
    synced, named = set(), {}
    sync, replace = os.fsync, os.replace

    def renaming(draft, path):
        if os.path.isfile(draft):
            named[Path(path).name] = os.stat(draft).st_ino in synced
        replace(draft, path)

    monkeypatch.setattr(os, "fsync", lambda file: (synced.add(os.fstat(file).st_ino), sync(file)))
    monkeypatch.setattr(os, "replace", renaming)
    play(tmp_path)
    assert named == {"card_info.parquet": True, "manifest.json": True}


def test_a_shard_of_another_run_is_refused_and_kept(tmp_path):
    play(tmp_path / "one", games=20, shard="1/2")
    play(tmp_path / "other", games=20, shard="2/2", seed=1)
    shutil.copytree(tmp_path / "other" / "shards", tmp_path / "one" / "shards", dirs_exist_ok=True)
    before = contents(tmp_path)
    for use in (simkit.open, lambda folder: play(folder, games=20)):
        with pytest.raises(simkit.InputError, match="is of another run"):
            use(tmp_path / "one")
    assert contents(tmp_path) == before


def test_a_run_that_will_not_fit_stops_before_it_starts(tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=10**6))
    with pytest.raises(simkit.InputError, match=r"need about [\d.]+ GB, and the disk has 1.0 MB"):
        play(tmp_path, games=10**7)


def test_a_full_disk_says_what_is_kept_and_the_run_resumes(tmp_path, small_shards, monkeypatch):
    write = Path.write_bytes

    def filling(path, data):
        if "0000000012-" in str(path) and path.stem == "players":
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(path, data)

    with monkeypatch.context() as patch, pytest.raises(OSError, match="full; 12 of 20 games are"):
        patch.setattr(Path, "write_bytes", filling)
        play(tmp_path / "run", games=20)
    assert_same_tables(play(tmp_path / "run", games=20), play(tmp_path / "whole", games=20))


STUCK = {
    "spinning": "while True: pass",
    "asleep": "time.sleep(9999)",
    "deaf": "while True:\n        try: time.sleep(0.1)\n        except BaseException: pass",
}


@pytest.mark.parametrize(("how", "jobs"), [("spinning", 2), ("asleep", 1), ("deaf", 1)])
def test_a_bot_that_never_returns_is_stopped_and_named(how, jobs, tmp_path):
    (tmp_path / "s.toml").write_text("players = 2\nround_limit = 2")
    hand = simkit.rftg.new_game(deal=290, players=2).hands[0]
    body = f"if observation.hand == {hand}:\n    {STUCK[how]}\nreturn decision.options[0]"
    bot = write_bot(tmp_path / "b.py", body, "import time")
    arguments = command(
        "run", "s.toml", "--games", 300, "--jobs", jobs, "--bots", bot, "--out", "out"
    )
    options = {"cwd": tmp_path, "env": os.environ | {VARIABLE: "1.5"}, "timeout": 120}
    said = subprocess.run(arguments, capture_output=True, text=True, **options)
    assert said.returncode == 2
    assert "b.py:Mine' in game 290" in said.stderr and "did not answer in 1.5 s" in said.stderr
    assert (tmp_path / "out" / "failed-game-290.json").exists()


def test_the_limit_is_for_one_decision_and_must_be_a_number(tmp_path, monkeypatch):
    bot = write_bot(tmp_path / "b.py", "time.sleep(0.1); return decision.options[0]", "import time")
    monkeypatch.setenv(VARIABLE, "0.9")
    assert not play(tmp_path / "slow", SHORT, games=2, bots=bot).partial
    monkeypatch.setenv(VARIABLE, "soon")
    with pytest.raises(simkit.InputError, match="should be a number of seconds"):
        play(tmp_path / "other")


def test_opening_a_strangers_run_runs_none_of_their_code(tmp_path, monkeypatch):
    trace = tmp_path / "ran"
    monkeypatch.chdir(tmp_path)
    write_bot(tmp_path / "b.py", top=f"open({str(trace)!r}, 'w').close()")
    play(tmp_path / "run", SHORT, bots="b.py:Mine", log="decisions")
    shutil.copy(tmp_path / "b.py", tmp_path / "run")
    trace.unlink()
    run = simkit.open(tmp_path / "run")
    assert "b.py:Mine" in run.replay(0) and run.sql("FROM players").height
    assert simkit.write_report(run).exists()
    assert len(simkit.explain(run, 0, games=2, jobs=1, quiet=True).chances)
    assert not trace.exists()
