"""Telling a stored game again from its picks."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from simkit.core.errors import InputError
from simkit.core.game import Game, StoredGame
from simkit.core.state import State
from simkit.runs.arguments import whole
from simkit.runs.games import game_class
from simkit.runs.storage.store import MANIFEST, Manifest, Shard, table_path
from simkit.runs.version import __version__


@dataclass(frozen=True)
class Replay:
    """A game's story, as far as it can be told."""

    text: str
    problem: str | None
    """Why the story is not that of the stored game, if it is not."""
    game: Game
    seed: int
    deal: int
    picks: bytes

    def state(self, step: object) -> State:
        """The position before a decision; after the last, the end of the game."""
        if self.problem:
            raise InputError(self.problem)
        state = self.game.new_state(self.seed, self.deal)
        for pick in self.picks[: whole("step", step, 0, len(self.picks))]:
            decision = state.decision()
            assert decision is not None
            state.apply(decision.options[pick])
        return state


def _table(path: Path, games: Shard, columns: list[str]) -> pa.Table:
    try:
        with pq.ParquetFile(path) as file:
            table = file.read(["game_id", *columns], use_threads=False)
    except (OSError, pa.ArrowException) as error:
        raise InputError(f"{path}: damaged: {error}") from None
    ids = table["game_id"].to_numpy()
    table = table.filter((games.first <= ids) & (ids < games.end))
    if not len(table):
        raise InputError(f"{path}: damaged: game {games.first} is not in it")
    return table


def _rows(path: Path, game_id: int, columns: list[str]) -> list[dict[str, Any]]:
    rows: list[dict[str, Any]] = _table(path, Shard(game_id, game_id + 1), columns).to_pylist()
    return rows


def stored_games(folder: Path, shard: Shard, games: Shard) -> list[StoredGame]:
    """Some of a shard's games. Its rows are in the order of the games and their seats."""
    rows = _table(table_path(folder, shard, "games"), games, ["deal_id", "picks"]).to_pydict()
    seats = _table(table_path(folder, shard, "players"), games, ["score"])
    scores = seats["score"].to_numpy().reshape(games.games, -1).tolist()
    return list(map(StoredGame, rows["game_id"], rows["deal_id"], rows["picks"], scores))


def stored_game(folder: Path, manifest: Manifest) -> Game:
    """The rules that a run was played by."""
    try:
        return game_class(manifest.game).from_resolved(manifest.rules)
    except InputError as error:
        raise error.at(folder / MANIFEST) from None
    except (KeyError, TypeError) as error:
        raise InputError(f"{folder / MANIFEST}: its rules are damaged: {error!r}") from None


def replay_game(folder: Path, manifest: Manifest, shards: Sequence[Shard], game_id: int) -> Replay:
    """Apply a game's picks under today's rules, and compare the scores with those stored."""
    shard = next((shard for shard in shards if game_id in range(shard.first, shard.end)), None)
    if shard is None:
        unbroken = sum(shard.games for shard in shards) == shards[-1].end
        raise InputError(
            f"{folder}: has no game {game_id!r}; its games are 0 to {shards[-1].end - 1}"
            + ", with gaps where the run was stopped" * (not unbroken)
        )
    game = _rows(table_path(folder, shard, "games"), game_id, ["deal_id", "picks"])[0]
    seats = _rows(table_path(folder, shard, "players"), game_id, ["seat", "bot", "score"])
    seats.sort(key=lambda row: row["seat"])
    stored = tuple(row["score"] for row in seats)
    bots = [row["bot"] for row in seats]
    rules, source = stored_game(folder, manifest), (manifest.seed, game["deal_id"], game["picks"])
    story = rules.tell(*source, bots)
    text = f"Game {game_id} of seed {manifest.seed}. {manifest.description}\n{story.text}"
    if story.scores == stored:
        return Replay(text, None, rules, *source)
    fault = (
        "its picks no longer fit the rules"
        if story.scores is None
        else f"its picks now give the scores {story.scores}, not the stored {stored}"
    )
    return Replay(
        text,
        f"{folder}: game {game_id} cannot be replayed: {fault}. A rule or the run's files have "
        f"changed since simkit {manifest.simkit} played it; this is simkit {__version__}",
        rules,
        *source,
    )
