import shutil

import pytest

import simkit
from tests.runs.support import KEYS, assert_same_tables, column, play

RUN = {"games": 23, "bots": "random,heuristic", "log": "decisions"}


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    return play(tmp_path_factory.mktemp("whole"), **RUN)


@pytest.mark.parametrize("first", [0, 1])
def test_slices_side_by_side_or_copied_together_are_the_whole_run(first, whole, tmp_path):
    for number in range(first, first + 3):
        piece = play(tmp_path / "slices" / str(number), shard=f"{number}/3", **RUN)
        assert piece.partial
        assert column(piece.games, "game_id")[0] % 2 == 0, "a slice has whole deals"
        shutil.copytree(piece.path, tmp_path / "merged", dirs_exist_ok=True)
    for folder in ("slices", "merged"):
        run = simkit.open(tmp_path / folder)
        assert not run.partial
        assert_same_tables(run, whole, KEYS)
        assert run.replay(22) == whole.replay(22)
    assert simkit.balance(tmp_path / "slices").summary == simkit.balance(whole).summary


def test_a_lost_slice_is_named_and_the_plain_command_fills_it_in(whole, tmp_path, capsys):
    for number in (1, 3):
        play(tmp_path, shard=f"{number}/3", **RUN)
    simkit.open(tmp_path)
    assert "lacks 8 to 15" in capsys.readouterr().err
    assert_same_tables(play(tmp_path, **RUN), whole, KEYS)


def test_by_default_each_slice_has_a_folder_of_its_own_in_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    one, other = (play(None, shard=f"{number}/2").path for number in (1, 2))
    assert one != other
    assert column(simkit.open(one.parent).games, "game_id") == list(range(8))


def test_two_copies_of_a_run_stay_two_runs(tmp_path):
    for name in "ab":
        play(tmp_path / name)
    assert set(column(simkit.open(tmp_path).games, "run")) == {"a", "b"}


@pytest.mark.parametrize("shard", ["3", "4/3", "0/0", "-1/2", "a/b", 3, "1/9"])
def test_a_bad_slice_is_refused(shard, tmp_path):
    with pytest.raises(simkit.InputError, match=r"^shard: "):
        play(tmp_path / "run", shard=shard)
    assert not (tmp_path / "run").exists()
