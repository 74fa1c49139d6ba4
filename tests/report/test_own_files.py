"""Only simkit's own files are replaced or deleted, and not those that have been edited since."""

import errno
import os
import shutil

import numpy as np
import pytest

import simkit
from simkit.lab import training
from tests.cli.test_commands import simkit_says
from tests.runs.support import contents

QUICK = {"jobs": 1, "quiet": True}
DUEL = {"players": 2}
MINE = b"my own notes"


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr("simkit.report.parts.sections.Picture.image", ("", 1))
    monkeypatch.setattr(training, "CURVE_POINTS", 1)


def play(out, log="games"):
    return simkit.run(DUEL, games=4, bots="heuristic", log=log, out=out, **QUICK)


def forget(folder):
    """Leave a folder as a simkit that kept no records would have."""
    for record in folder.rglob(".simkit-*.json"):
        record.unlink()


def test_a_users_page_and_table_are_untouched(tmp_path):
    play(tmp_path / "run1")
    (tmp_path / "report").mkdir()
    for name in ("index.html", "cards.csv"):
        (tmp_path / "report" / name).write_bytes(MINE)
    before = contents(tmp_path / "report")
    for _ in range(2):
        said = simkit_says("report", tmp_path)
        assert said.stdout.strip() == str(tmp_path / "report-new/index.html")
        assert f"{tmp_path / 'report/index.html'} has been edited, or" in said.stderr
    assert contents(tmp_path / "report") == before


@pytest.mark.parametrize("name", ["index.html", "seats.csv", "cards.csv"])
def test_an_edited_file_is_neither_replaced_nor_deleted(name, tmp_path):
    play(tmp_path / "run", "cards")
    folder = simkit.write_report(tmp_path).parent
    (folder / name).write_bytes(MINE)
    before = contents(folder)
    shutil.rmtree(tmp_path / "run")
    play(tmp_path / "run")
    assert simkit.write_report(tmp_path) == tmp_path / "report-new/index.html"
    assert contents(folder) == before


def test_a_report_replaces_its_own_files_and_removes_its_own_stale_tables(tmp_path):
    page = simkit.write_report(play(tmp_path / "a", "cards"), out=tmp_path / "out")
    page.with_name("notes.csv").write_bytes(MINE)
    old = page.read_bytes()
    assert simkit.write_report(play(tmp_path / "b"), out=tmp_path / "out") == page
    assert page.read_bytes() != old
    assert not page.with_name("cards.csv").exists()
    assert page.with_name("notes.csv").read_bytes() == MINE


def test_a_report_with_no_record_is_taken_over_only_if_it_is_the_same(tmp_path):
    page = simkit.write_report(play(tmp_path))
    forget(tmp_path)
    assert simkit.write_report(tmp_path, threshold=5) == tmp_path / "report-new/index.html"
    assert simkit.write_report(tmp_path) == page
    assert simkit.write_report(tmp_path, threshold=5) == page


def test_a_link_is_not_written_through(tmp_path):
    page = simkit.write_report(play(tmp_path / "run"))
    page.rename(tmp_path / "kept.html")
    page.symlink_to(tmp_path / "kept.html")
    assert simkit.write_report(tmp_path / "run", threshold=5) != page
    assert page.is_symlink()


def test_out_leaves_the_run_alone_and_refuses_to_replace_a_users_file(tmp_path):
    play(tmp_path / "run")
    before, page = contents(tmp_path / "run"), tmp_path / "out/index.html"
    assert str(page) in simkit_says("report", tmp_path / "run", "--out", page.parent).stdout
    assert contents(tmp_path / "run") == before
    page.write_bytes(MINE)
    with pytest.raises(simkit.InputError, match=r"index\.html has been edited.*another --out"):
        simkit.write_report(tmp_path / "run", out=page.parent)
    assert page.read_bytes() == MINE


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("tournament base --bots heuristic,random --games 4", "report/ratings.csv"),
        (
            "compare base two_player_advanced --bots random --games 2 --log games",
            "report/index.html",
        ),
        ("difficulty --bots heuristic --levels easy --games 4", "report/against_robot.csv"),
        ("tune rounds.toml", "tuned.toml"),
        ("tune rounds.toml", "tuned-card-file.csv"),
        ("tune robot.toml", "report/set_up.html"),
        ("train two_player_advanced --games 2", "weights.npz"),
        ("analyze p.json --games 2 --bots heuristic", "options.csv"),
    ],
)
def test_every_command_keeps_an_output_that_was_edited(command, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    study = 'games = 2\nbots = "heuristic"\nsecond_bots = "random"\ntarget.within = 99\n'
    files = {
        "rounds.toml": study + 'scenario.card_file = "c.csv"\nvary.players = [2]\n'
        'target.measure = "rounds"\ntarget.value = 9',
        "robot.toml": study + 'scenario = "solitaire"\nvary.robot.credit = [1]\n'
        'target.of = "New Sparta"',
        "c.csv": "name,vp\nGem World,2\n",
        "p.json": '{"players": [{"tableau": ["Old Earth"]}, {"tableau": ["New Sparta"]}]}',
    }
    for file, text in files.items():
        (tmp_path / file).write_text(text)
    words, edited = [*command.split(), "--jobs", 1, "--out", "out"], tmp_path / "out" / name
    simkit_says(*words)
    assert edited.is_file()
    edited.write_bytes(MINE)
    said = simkit_says(*words)
    assert edited.read_bytes() == MINE
    assert said.stderr.count(f"{edited.relative_to(tmp_path)} has been edited") == 1
    current = said.stderr.partition("the current one is ")[2].partition(". To use")[0]
    assert (tmp_path / current).exists()
    assert current in said.stdout


def test_a_training_with_no_record_or_count_goes_on_in_its_own_files(tmp_path):
    first = simkit.train(DUEL, games=2, afresh=True, out=tmp_path, **QUICK)
    old, arrays = first.weights.read_bytes(), dict(np.load(tmp_path / "checkpoint.npz"))
    np.savez(tmp_path / "checkpoint.npz", **arrays | {"curve": arrays["curve"][:, :5]})
    forget(tmp_path)
    more = simkit.train(
        DUEL, games=first.curve["games"][-1] + 100, afresh=True, out=tmp_path, **QUICK
    )
    assert more.weights == first.weights
    assert more.weights.read_bytes() != old
    assert more.curve["ratio"][:2].equals(first.curve["ratio"])


@pytest.mark.parametrize(
    ("writer", "name"),
    [
        ("pathlib.Path.write_text", ""),
        ("numpy.savez_compressed", "weights.npz"),
        ("os.fsync", "(checkpoint.npz)?"),
    ],
)
def test_a_full_disk_in_training_names_the_path(writer, name, tmp_path, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(writer, full)
    with pytest.raises(simkit.InputError, match=f"{tmp_path}/?{name}: cannot .*No space left"):
        simkit.train(DUEL, games=2, out=tmp_path, **QUICK)
    assert not list(tmp_path.glob(".*.tmp"))
