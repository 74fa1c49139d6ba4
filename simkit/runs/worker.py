"""Playing and writing one shard. A worker process imports this module and the game, no more."""

import functools
import os
import signal
import threading
import time
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa

from simkit.core.bot import Entrant
from simkit.core.errors import SimkitError
from simkit.core.game import Batch, Game
from simkit.runs.bots.input_files import InputFile, check_unchanged
from simkit.runs.bots.seating import BotSpec, input_files
from simkit.runs.games import game_class
from simkit.runs.storage.parquet import parquet_files
from simkit.runs.storage.store import LEVELS, Manifest, Shard, Signature, write_shard
from simkit.runs.version import engine_hash


@dataclass(frozen=True)
class Job:
    """All that a worker needs to join a run."""

    token: str
    """Different for every run."""
    folder: Path
    manifest: Manifest
    bots: tuple[BotSpec, ...]
    signature: Signature | None


@dataclass(frozen=True)
class Played:
    """All that comes back from a shard."""

    games: int
    seconds: float


@dataclass(frozen=True)
class ShardPlayer:
    """A run's game and bots, loaded into this process."""

    folder: Path
    manifest: Manifest
    game: Game
    bots: tuple[Entrant, ...]
    input_files: Collection[InputFile] = ()
    """Those that the bots read here."""
    signature: Signature | None = None
    """For each `Seal`."""

    def tables(self, shard: Shard) -> dict[str, pa.Table]:
        """Play a shard's games."""
        run = self.manifest
        tables = self.game.play(
            Batch(run.seed, shard.first, shard.games, self.bots, run.rotations, LEVELS[run.log])
        )
        check_unchanged(self.input_files)
        return tables

    @functools.cached_property
    def _fingerprint(self) -> str:
        return self.manifest.fingerprint()

    def keep(self, shard: Shard, files: Mapping[str, bytes]) -> None:
        """Write a shard."""
        _stop_if_orphaned()
        write_shard(self.folder, shard, files, self._fingerprint, self.signature)

    def play(self, shard: Shard) -> Played:
        """Play a shard's games and write them."""
        start = time.perf_counter()
        self.keep(shard, parquet_files(self.tables(shard)))
        return Played(shard.games, time.perf_counter() - start)


_lifeline: Any = None
"""In a worker: a pipe that closes when the process that started it ends."""
_players: dict[str, ShardPlayer] = {}


def _stop_if_orphaned(seconds: float | None = 0) -> None:
    """A killed run has lost its lock, so its workers must write no more. None waits for ever."""
    if _lifeline is not None:
        from multiprocessing.connection import wait

        # On Windows, `poll` raises at a closed pipe.
        if wait([_lifeline], seconds):
            os._exit(1)


def start_worker(lifeline: Any, crew: str) -> None:
    """Runs once in each worker. joblib starts new workers whenever `crew` changes."""
    global _lifeline
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    pa.set_cpu_count(1)
    pa.set_io_thread_count(1)
    _lifeline = lifeline
    threading.Thread(target=_stop_if_orphaned, args=[None], daemon=True).start()


def play_shard(job: Job, shard: Shard) -> Played:
    """A worker's task. It builds the game and loads the bots once for each run."""
    if job.token not in _players:
        _players.clear()
        if engine_hash() != job.manifest.engine:
            raise SimkitError("simkit's own files changed while it was running; start it again")
        game = game_class(job.manifest.game).from_resolved(job.manifest.rules)
        distinct = {spec.name: spec for spec in job.bots}
        loaded = {name: spec.entrant(game) for name, spec in distinct.items()}
        bots = tuple(loaded[spec.name] for spec in job.bots)
        _players[job.token] = ShardPlayer(
            job.folder, job.manifest, game, bots, input_files(job.bots), job.signature
        )
    return _players[job.token].play(shard)
