"""What Windows does otherwise, simulated."""

import errno
import functools
import io
import ntpath
import os
import pickle
import shutil
import subprocess
import sys
import zlib
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

import simkit
from simkit.cli import main
from simkit.core import shell
from simkit.core.files import held_files
from simkit.core.files.own_files import OwnFiles, WriteError
from simkit.runs.bots.class_code import pickled_class
from simkit.runs.bots.seating import seat_bots
from simkit.runs.cluster import worker_bundle
from tests.runs.support import assert_same_tables, command, game_for, play, write_bot


@pytest.fixture
def held(monkeypatch):
    """Makes each file refuse to be renamed or removed so many times. Gives the refusals."""
    monkeypatch.setattr(held_files, "PAUSES", (0, 0, 0))
    monkeypatch.setattr(held_files, "sys", SimpleNamespace(platform="win32"))
    refusals = []

    def refusing(change, times, code):
        def refuse(path, *others, **options):
            if not options and os.path.exists(path) and refusals.count(str(path)) < times:
                refusals.append(str(path))
                error = PermissionError(errno.EACCES, "Access is denied", str(path))
                error.winerror = code
                raise error
            return change(path, *others, **options)

        return refuse

    def hold(times, code=32):
        for name in ("rename", "replace", "unlink"):
            monkeypatch.setattr(os, name, refusing(getattr(os, name), times, code))
        return refusals

    return hold


def test_a_run_waits_for_an_antivirus(tmp_path, held):
    wanted, refusals = play(tmp_path / "free"), held(2)
    play(tmp_path / "held")
    next((tmp_path / "held").glob("shards/*/games.parquet")).write_bytes(b"damaged")
    assert_same_tables(play(tmp_path / "held"), wanted)
    assert any("shards" in path for path in refusals)


def test_a_scratch_folder_is_removed_once_it_is_free(tmp_path, monkeypatch):
    monkeypatch.setattr(held_files, "sys", SimpleNamespace(platform="win32"))
    tries = iter([lambda folder, ignore_errors: None, shutil.rmtree])
    monkeypatch.setattr(shutil, "rmtree", lambda *both, **options: next(tries)(*both, **options))
    (tmp_path / "scratch" / "shards").mkdir(parents=True)
    held_files.discard(tmp_path / "scratch")
    assert not any(tmp_path.iterdir())


def test_a_report_waits_for_an_antivirus(tmp_path, held):
    files = OwnFiles(tmp_path, "report", "report")
    files.write({"old.csv": b"1", "kept.csv": b"1"})
    held(3)
    files.write({"kept.csv": b"2"})
    assert {path.name: path.read_text() for path in tmp_path.glob("*.csv")} == {"kept.csv": "2"}


def test_a_table_that_a_spreadsheet_has_open_is_named_and_kept(tmp_path, held):
    table, draft = tmp_path / "cards.csv", tmp_path / "draft"
    table.write_text("old")
    draft.write_text("new")
    held(99)
    with pytest.raises(PermissionError, match=r"another program has it open.*cards\.csv"):
        held_files.move(draft, table)
    assert table.read_text() == "old"


def test_no_other_refusal_is_tried_again(tmp_path, held):
    refusals = held(1, code=None)
    with pytest.raises(WriteError, match="Access is denied"):
        OwnFiles(tmp_path, "report", "report").write({"cards.csv": b""})
    assert len(refusals) == len(set(refusals))


class OnAnotherSystem(pickle.Unpickler):
    def find_class(self, module, name):
        assert name not in ("PosixPath", "WindowsPath")
        return super().find_class(module, name)


def test_paths_reach_a_worker_on_another_system(tmp_path):
    game, book = game_for(2), tmp_path / "book.txt"

    class Reader(simkit.Bot):
        BOOK = book

    specs = seat_bots([write_bot(tmp_path / "b.py"), "heuristic"], game, tmp_path).specs
    bundle = OnAnotherSystem(io.BytesIO(zlib.decompress(worker_bundle.pack([game], specs)))).load()
    assert bundle.bots[0].origin[0].path == tmp_path / "b.py"
    assert book == OnAnotherSystem(io.BytesIO(pickled_class(Reader))).load().BOOK


def test_a_worker_keeps_the_files_of_two_drives_apart():
    names = (r"C:\bots\w.npz", r"D:\bots\w.npz", r"\\server\share\bots\w.npz")
    files = {Path(PureWindowsPath(name).as_posix()): name.encode() for name in names}
    unpacked = worker_bundle.UnpackedBundle(worker_bundle._WorkerBundle([], [], {}, files, 0))
    assert {path: unpacked._here(path).read_bytes() for path in files} == files


@pytest.mark.parametrize(
    ("platform", "word", "typed"),
    [
        ("win32", r"runs\base-1a", r"runs\base-1a"),
        ("win32", r"C:\My Cards\R&D", r'"C:\My Cards\R&D"'),
        ("darwin", "my cards/$1", "'my cards/$1'"),
    ],
)
def test_a_suggested_command_suits_the_shell(platform, word, typed, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        found = shell.quoted(word)
    assert found == typed


def test_a_folder_on_another_drive_is_named_whole(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(os.path, "relpath", functools.partial(ntpath.relpath, start="C:/cards"))
        found = [shell.short_path(PureWindowsPath(f"{drive}:/cards/runs")) for drive in "CD"]
    assert found == ["runs", r"D:\cards\runs"]


def test_pipes_get_utf_8_whatever_the_code_page(tmp_path):
    (tmp_path / "s.toml").write_text('[cards."Łódź 星"]\ntype = "world"\ncost = 1\nvp = 1', "utf-8")
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    listed, refused = (
        subprocess.run(command(*words), cwd=tmp_path, env=environment, capture_output=True)
        for words in (("list", "cards", "s.toml"), ("list", "cards", "Łódź 星.toml"))
    )
    assert "Łódź 星".encode() in listed.stdout
    assert "Łódź 星".encode() in refused.stderr


def test_a_closed_pipe_is_quiet_though_windows_calls_it_invalid(monkeypatch):
    def echo(*arguments, **options):
        raise OSError(errno.EINVAL, "Invalid argument")

    def read(*arguments, **options):
        raise OSError(errno.EINVAL, "Invalid argument")

    results = []
    for failing in (echo, read):
        monkeypatch.setattr("click.echo", failing)
        results.append(CliRunner().invoke(main, ["list", "scenarios"]))
    assert [result.exit_code for result in results] == [0, 2]
