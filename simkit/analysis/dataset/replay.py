"""Telling a stored game again from its picks."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from simkit.core.errors import InputError
from simkit.core.game import Game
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


def _rows(path: Path, game_id: int, columns: list[str]) -> list[dict[str, Any]]:
    try:
        with pq.ParquetFile(path) as file:
            table = file.read(["game_id", *columns])
    except (OSError, pa.ArrowException) as error:
        raise InputError(f"{path}: damaged: {error}") from None
    rows: list[dict[str, Any]] = table.filter(table["game_id"].to_numpy() == game_id).to_pylist()
    if not rows:
        raise InputError(f"{path}: damaged: game {game_id} is not in it")
    return rows


def _game(folder: Path, manifest: Manifest) -> Game:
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
        whole = sum(shard.games for shard in shards) == shards[-1].end
        raise InputError(
            f"{folder}: has no game {game_id!r}; its games are 0 to {shards[-1].end - 1}"
            + ", with gaps where the run was stopped" * (not whole)
        )
    game = _rows(table_path(folder, shard, "games"), game_id, ["deal_id", "picks"])[0]
    seats = _rows(table_path(folder, shard, "players"), game_id, ["seat", "bot", "score"])
    seats.sort(key=lambda row: row["seat"])
    stored = tuple(row["score"] for row in seats)
    bots = [row["bot"] for row in seats]
    rules, source = _game(folder, manifest), (manifest.seed, game["deal_id"], game["picks"])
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
