import polars as pl
import pytest

import simkit
from tests.runs.support import SHORT, column, play, rewrite, shorten_games, write_bot


def test_every_game_replays_to_its_stored_result(tmp_path, small_shards):
    run = play(tmp_path, games=13, seed=3, bots="heuristic,random,random")
    for game_id, rounds in enumerate(column(run.games, "rounds")):
        story = run.replay(game_id)
        assert story.count("\nRound ") == rounds
        seats = run.sql(f"SELECT seat, bot, score FROM players WHERE game_id = {game_id}")
        for seat, bot, score in seats.rows():
            assert f"Seat {seat}: {bot}\n" in story
            assert f"Seat {seat}: {score} VP" in story


def test_replay_needs_neither_the_bot_nor_the_scenario_file(tmp_path):
    scenario = tmp_path / "s.toml"
    scenario.write_text("players = 2\nround_limit = 2\n[cards.'Old Earth']\nvp = 9")
    play(tmp_path / "out", scenario, bots=write_bot(tmp_path / "b.py"))
    scenario.unlink()
    (tmp_path / "b.py").write_text("raise SystemExit")
    assert "round_limit" in simkit.open(tmp_path / "out").replay(7)


def test_picks_that_no_longer_fit(tmp_path):
    play(tmp_path)
    shorten_games(tmp_path)
    with pytest.raises(simkit.InputError, match=r"game 0 cannot be replayed: .* no longer fit"):
        simkit.open(tmp_path).replay(0)


def test_a_score_that_has_changed(tmp_path):
    play(tmp_path)
    rewrite(tmp_path, "players", pl.col("score") + 1)
    with pytest.raises(simkit.InputError, match="not the stored"):
        simkit.open(tmp_path).replay(0)


@pytest.mark.parametrize("game_id", [-1, 8, 2**70])
def test_a_game_that_is_not_there(game_id, tmp_path):
    with pytest.raises(simkit.InputError, match="its games are 0 to 7"):
        play(tmp_path).replay(game_id)


def test_a_damaged_file_is_named(tmp_path):
    run = play(tmp_path, games=1)
    next(tmp_path.glob("shards/*/games.parquet")).write_bytes(b"half a file")
    for use in (lambda: run.replay(0), lambda: run.sql("FROM games")):
        with pytest.raises(simkit.InputError, match=r"games\.parquet"):
            use()


def test_a_folder_of_runs_must_be_narrowed_to_one(tmp_path):
    for name in "ab":
        play(tmp_path / name, SHORT)
    with pytest.raises(simkit.InputError, match="holds several runs"):
        simkit.open(tmp_path).replay(0)
