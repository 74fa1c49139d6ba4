"""Resuming, refusing, and leaving the run alone."""

import json
import shutil
from pathlib import Path

import polars as pl
import pytest
from click.testing import CliRunner

import simkit
from simkit.cli import main
from simkit.lab import annotate as module
from simkit.runs.storage.lock import locked
from tests.lab.annotate.support import annotated
from tests.runs.support import SHORT, contents, play, rewrite

OTHER_WEIGHTS = Path(__file__).parents[2] / "stored" / "weights_2.npz"


def both(run):
    return [getattr(run, name).collect().rows() for name in ("events", "situations")]


def covered(run, table):
    return run.sql(f"SELECT DISTINCT game_id FROM {table} ORDER BY 1")["game_id"].to_list()


def test_any_split_of_the_work_gives_the_same_rows(tmp_path, small_shards, monkeypatch, capsys):
    whole = annotated(play(tmp_path / "whole", SHORT, games=12))
    run = play(tmp_path / "parts", SHORT, games=9)
    before = contents(run.path)
    annotated(run, games=3)
    assert covered(run, "situations") == [0, 1, 2]
    assert "situations covers 3 of the 9 games" in capsys.readouterr().err
    assert before.items() <= contents(run.path).items()
    run, kept = play(run.path, SHORT, games=12), []

    def keep_two(*arguments):
        if len(kept) == 2:
            raise KeyboardInterrupt
        kept.append(write_shard(*arguments))

    write_shard = module.write_shard
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(module, "write_shard", keep_two)
        annotated(run)
    assert 3 < len(covered(run, "events")) < 12
    (run.path / "annotations/events/.simkit-unfinished/left-by-a-kill").mkdir(parents=True)
    assert both(annotated(run, jobs=2)) == both(whole)
    assert not list(run.path.rglob(".simkit-unfinished"))


def test_the_command_says_first_how_large_and_who_judges(tmp_path):
    play(tmp_path, SHORT)
    said = CliRunner().invoke(main, ["annotate", str(tmp_path), "--jobs", "1"]).stderr.splitlines()
    about = json.loads((tmp_path / "annotations/situations/about.json").read_text())
    assert said[0].startswith("Adding events for 8 games") and " kB, in " in said[0]
    assert f"judged by {about['weights']}: about" in said[1] and "expert.npz (" in said[1]
    assert "annotated already" in CliRunner().invoke(main, ["annotate", str(tmp_path)]).stderr


def test_too_small_a_disk(tmp_path, monkeypatch):
    run = play(tmp_path, SHORT)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: shutil._ntuple_diskusage(9, 9, 0))
    with pytest.raises(simkit.InputError, match=r"needs about .* give fewer --games"):
        annotated(run)


def test_two_judges_are_never_mixed(tmp_path):
    run = annotated(play(tmp_path, SHORT), games=2)
    before = contents(tmp_path)
    with pytest.raises(
        simkit.InputError, match=r"judged by expert\.npz .* not by weights_2.*--afresh"
    ):
        annotated(run, weights=OTHER_WEIGHTS)
    assert contents(tmp_path) == before
    annotated(run, weights=OTHER_WEIGHTS, afresh=True)
    # Those weights are all 0.
    assert run.sql("SELECT DISTINCT win_chance FROM situations").item() == 0.5


def test_a_damaged_annotation_spoils_only_its_table_and_is_mended(tmp_path):
    run = annotated(play(tmp_path, SHORT))
    sound = both(run)
    next(tmp_path.glob("annotations/events/shards/*/events.parquet")).write_bytes(b"half")
    with pytest.raises(simkit.InputError, match=r"events\.parquet(.|\n)*simkit annotate"):
        run.sql("FROM events")
    assert len(simkit.open(tmp_path).sql("FROM games JOIN situations USING (game_id)")) > 8
    assert both(annotated(run)) == sound


def test_annotations_of_games_since_played_again_are_not_shown(tmp_path):
    annotated(play(tmp_path, SHORT), events_only=True)
    rewrite(tmp_path, "games", pl.col("rounds") + 1)
    with pytest.raises(simkit.InputError, match="needs `simkit annotate"):
        simkit.open(tmp_path).sql("FROM events")
    assert covered(annotated(tmp_path, events_only=True), "events") == list(range(8))


def test_games_that_no_longer_fit_are_left_out_with_a_warning(tmp_path, capsys):
    play(tmp_path, SHORT)
    rewrite(tmp_path, "players", pl.col("score") + (pl.col("game_id") == 2))
    illegal = pl.when(game_id=5).then(pl.lit(b"\xff")).otherwise("picks").alias("picks")
    rewrite(tmp_path, "games", illegal)
    run = annotated(tmp_path)
    assert "for 2 games whose picks no longer fit the rules" in capsys.readouterr().err
    assert covered(run, "events") == covered(run, "situations") == [0, 1, 3, 4, 6, 7]


def test_slices_and_several_runs(tmp_path):
    for number in (1, 2):
        play(tmp_path / "sliced" / str(number), SHORT, shard=f"{number}/2")
    play(tmp_path / "several" / "a", SHORT)
    play(tmp_path / "several" / "b", SHORT, seed=1)
    several = annotated(tmp_path / "several", games=6)
    assert both(annotated(tmp_path / "sliced", games=6)) == both(simkit.open(several.path / "a"))
    assert covered(simkit.open(tmp_path / "sliced" / "2"), "events") == [4, 5]
    assert several.sql("SELECT count(DISTINCT (run, game_id)) FROM events").item() == 12


def test_one_at_a_time(tmp_path):
    run = annotated(play(tmp_path, SHORT), events_only=True)
    with locked(tmp_path / "annotations"), pytest.raises(simkit.InputError, match="being annot"):
        annotated(run)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"games": 0}, "games: should be a whole number"),
        ({"jobs": 0}, "jobs: should be a whole number"),
        ({"weights": "absent.npz"}, "absent.npz: No such file"),
        ({"weights": __file__}, "not a weights file"),
        ({"weights": OTHER_WEIGHTS, "events_only": True}, "--events-only leaves out"),
    ],
)
def test_bad_input_writes_nothing(options, message, tmp_path):
    run = play(tmp_path, SHORT, games=1)
    with pytest.raises(simkit.InputError, match=message):
        annotated(run, **options)
    assert not (tmp_path / "annotations").exists()
