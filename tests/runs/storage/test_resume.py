import errno
import os
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest

import simkit
from simkit.runs.schedule import SHARD_MEMORY, Cost, cut, missing
from simkit.runs.storage.lock import LOCK, locked
from simkit.runs.storage.store import Shard, list_shards, read_manifest
from tests.runs.support import KEYS, assert_same_tables, column, contents, play


def test_one_worker_and_two_give_the_same_tables(tmp_path, small_shards):
    options = {"games": 31, "seed": 5, "bots": "heuristic,random", "log": "decisions"}
    scenario = {"set": "brink_of_war", "goals": True, "cards": {"Old Earth": {"vp": 7}}}
    one, two = (play(tmp_path / str(jobs), scenario, jobs=jobs, **options) for jobs in (1, 2))
    assert_same_tables(one, two, KEYS)


def test_another_seed_gives_other_games(tmp_path):
    one, other = (play(tmp_path / str(seed), seed=seed) for seed in (0, 1))
    assert not set(column(one.games, "picks")) & set(column(other.games, "picks"))


def test_a_finished_run_is_left_as_it_is(tmp_path, capsys):
    play(tmp_path)
    before = contents(tmp_path)
    play(tmp_path, quiet=False)
    assert contents(tmp_path) == before
    assert "already holds 8 games; there is nothing to play" in capsys.readouterr().err


def test_more_games_extend_a_run_and_fewer_lose_nothing(tmp_path):
    options = {"bots": "heuristic,random", "log": "decisions"}
    out = tmp_path / "out"
    play(out, games=5, **options)
    first = contents(out / "shards")
    extended = play(out, games=12, **options)
    assert first.items() < contents(out / "shards").items()
    assert_same_tables(extended, play(tmp_path / "whole", games=12, **options), KEYS)
    assert len(column(play(out, games=3, **options).games, "game_id")) == 12
    assert read_manifest(out).games == 12


def test_gaps_are_filled_and_drafts_are_cleared(tmp_path, small_shards):
    out = tmp_path / "out"
    play(out, games=30)
    for shard in list_shards(out)[::2]:
        shutil.rmtree(out / "shards" / shard.name)
    (out / ".simkit-unfinished" / "half").mkdir(parents=True)
    assert_same_tables(play(out, games=30), play(tmp_path / "whole", games=30))
    assert not (out / ".simkit-unfinished").exists()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"seed": 1}, "seed is 0 there and 1 here"),
        ({"log": "cards"}, 'log level is "games" there and "cards" here'),
        ({"bots": "heuristic"}, r'bots is \["random".* there and \["heuristic"'),
        ({"scenario": {"players": 3}}, r"\(players is 4 there and 3 here"),
        (
            {"scenario": {"cards": {"New Sparta": {"vp": 0}}}},
            r"\(cards.New Sparta.vp is 1 there and 0 here\)",
        ),
        ({"scenario": "brink_of_war"}, r"and \d+ more"),
    ],
)
def test_a_folder_with_another_run_is_refused_with_what_differs(change, message, tmp_path):
    play(tmp_path)
    before = contents(tmp_path)
    with pytest.raises(simkit.InputError, match=message):
        play(tmp_path, games=20, **change)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("notes.txt", "mine", "holds other files, such as 'notes.txt'"),
        ("card_info.parquet", "mine", "holds other files"),
        ("manifest.json", '{"name": "an app"}', "not the manifest of a simkit run"),
        ("manifest.json", '{"simkit": ', "damaged"),
        ("manifest.json", '{"simkit": "9", "format": 99}', "newer than this simkit"),
    ],
)
def test_a_folder_with_other_files_is_not_touched(name, text, message, tmp_path):
    (tmp_path / name).write_text(text)
    with pytest.raises(simkit.InputError, match=message):
        play(tmp_path)
    assert contents(tmp_path) == {tmp_path / name: text.encode()}


def test_a_run_that_died_before_its_manifest_starts_again(tmp_path):
    for name in (LOCK, "card_info.parquet", ".DS_Store"):
        (tmp_path / name).touch()
    assert play(tmp_path).card_info.collect().height > 0


def test_shards_that_overlap_are_never_counted_twice(tmp_path):
    play(tmp_path)
    shutil.copytree(next(tmp_path.glob("shards/*")), tmp_path / "shards" / Shard(1, 3).name)
    with pytest.raises(simkit.InputError, match="hold the same games"):
        simkit.open(tmp_path)


def test_a_folder_has_one_writer_at_a_time(tmp_path):
    play(tmp_path)
    with locked(tmp_path), pytest.raises(simkit.InputError, match="another run is writing"):
        play(tmp_path, games=10)
    assert len(column(play(tmp_path, games=10).games, "game_id")) == 10


@pytest.mark.parametrize("code", [524, errno.ENOTSUP, errno.ENOLCK, errno.EINVAL])
@pytest.mark.skipif(sys.platform == "win32", reason="replaces flock")
def test_a_file_system_without_locks_takes_a_run(code, tmp_path, monkeypatch):
    def refuse(*arguments):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr("fcntl.flock", refuse)
    assert not play(tmp_path).partial


def test_the_default_folder_follows_all_that_defines_a_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = play(None).path
    assert (path.parent, path.name[:5]) == (Path("runs"), "base-")
    assert play(None, games=9, jobs=None).path == path
    changes = [{"seed": 1}, {"log": "cards"}, {"bots": "heuristic"}]
    assert len({path, *(play(None, **change).path for change in changes)}) == 4
    assert simkit.open("runs").sql("SELECT count(DISTINCT run) FROM games").item() == 4


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ({"games": 0}, "games: should be a whole number from 1 to 1,000,000,000, not 0"),
        ({"games": 10**10}, "games: "),
        ({"games": 2.5}, "games: "),
        ({"games": True}, "games: "),
        ({"games": "8"}, "games: "),
        ({"seed": -1}, "seed: "),
        ({"seed": 2**63}, "seed: "),
        ({"jobs": 0}, "jobs: "),
        ({"jobs": 100_000}, "jobs: "),
        ({"log": "decision"}, "the nearest is 'decisions'"),
    ],
)
def test_a_bad_option_is_refused_at_once(option, message, tmp_path):
    with pytest.raises(simkit.InputError, match=message):
        play(tmp_path / "out", **option)
    assert not (tmp_path / "out").exists()


def test_whole_numbers_of_other_types_and_the_largest_seed(tmp_path):
    run = play(tmp_path, games=1e1, seed=np.int64(2**63 - 1), jobs=-1)
    assert "Won by" in run.replay(9)


def test_missing_games():
    done = [Shard(2, 4), Shard(4, 5), Shard(8, 12)]
    assert missing(done, 14) == [Shard(0, 2), Shard(5, 8), Shard(12, 14)]
    assert missing(done, 6) == [Shard(0, 2), Shard(5, 6)]
    assert missing([], 3) == [Shard(0, 3)]


@pytest.mark.parametrize("rate", [0.1, 50, 4000, 13_000])
@pytest.mark.parametrize("memory", [300, 30_000])
def test_shards_cover_the_gaps_and_are_bounded_in_time_and_memory(rate, memory):
    games = int(100 * rate)
    gaps = [Shard(0, 3), Shard(7, games)]
    shards = list(cut(gaps, Cost(1 / rate, memory, 0, 0), jobs=4))
    assert missing(shards, games) == [Shard(3, 7)]
    assert sum(shard.games for shard in shards) == games - 4
    assert max(shard.games for shard in shards) <= max(1, min(2 * rate, SHARD_MEMORY / memory))
    assert shards[-1].games <= max(1, rate / 5)
