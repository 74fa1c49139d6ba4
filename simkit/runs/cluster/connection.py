"""Playing on a Dask cluster."""

import functools
import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from simkit.core.errors import InputError
from simkit.runs.bots.seating import BotSpec
from simkit.runs.cluster.worker_bundle import UnpackedBundle, pack
from simkit.runs.storage.parquet import parquet_files
from simkit.runs.storage.store import Manifest, Shard
from simkit.runs.version import DISTRIBUTION
from simkit.runs.worker import Played, ShardPlayer

T = TypeVar("T")
R = TypeVar("R")
TASKS_PER_THREAD = 2
"""A second task keeps a thread busy while the first one's result is sent back."""


def _backend() -> ModuleType:
    try:
        from simkit.runs.cluster import dask_backend
    except ImportError:
        raise InputError(f"scheduler: needs Dask; install '{DISTRIBUTION}[dask]'") from None
    return dask_backend


def _numbered(
    task: Callable[[UnpackedBundle, T], R], unpacked: UnpackedBundle, entry: tuple[int, T]
) -> tuple[int, R]:
    return entry[0], task(unpacked, entry[1])


def _play(
    manifest: Manifest, unpacked: UnpackedBundle, shard: Shard
) -> tuple[Shard, dict[str, bytes], float]:
    start, game = time.perf_counter(), unpacked.games[0]
    files = parquet_files(
        ShardPlayer(Path(), manifest, game, unpacked.entrants(game)).tables(shard)
    )
    return shard, files, time.perf_counter() - start


class Cluster:
    """It connects when it is first needed."""

    def __init__(self, address: str) -> None:
        self.address = address

    @functools.cached_property
    def _client(self) -> Any:
        return _backend().connect(self.address)

    def threads(self, jobs: int | None = None) -> int:
        """The jobs asked for, or those of all its workers."""
        client = self._client
        return jobs or max(1, sum(client.nthreads().values()))

    def map(
        self,
        bundle: bytes,
        task: Callable[[UnpackedBundle, T], R],
        items: Sequence[T],
        threads: int,
        each: Callable[[R], object] = id,
    ) -> list[R]:
        """A task's result for each item. `each` is told of one as soon as it comes."""
        calls = ((functools.partial(_numbered, task), entry) for entry in enumerate(items))
        results = {}
        for number, result in self._spread(bundle, calls, threads, lambda entry: entry):
            results[number] = result
            each(result)
        return [results[number] for number in range(len(items))]

    def _spread(
        self, bundle: bytes, calls: Iterable[Any], threads: int, keep: Callable[[Any], R]
    ) -> Iterator[R]:
        results: Iterator[R] = _backend().spread(
            self._client, bundle, calls, TASKS_PER_THREAD * threads, keep
        )
        return results

    def play(
        self, player: ShardPlayer, bots: Sequence[BotSpec], shards: Iterable[Shard], threads: int
    ) -> Generator[Played]:
        """The workers send each shard's files back, and only this process writes."""

        def keep(result: tuple[Shard, dict[str, bytes], float]) -> Played:
            shard, files, seconds = result
            player.keep(shard, files)
            return Played(shard.games, seconds)

        task = functools.partial(_play, player.manifest.model_copy(update={"rules": {}}))
        bundle = pack([player.game], bots)
        yield from self._spread(bundle, ((task, shard) for shard in shards), threads, keep)

    def close(self) -> None:
        """Its unfinished tasks are dropped."""
        if "_client" in vars(self):
            self._client.close()


_CURRENT: ContextVar[Cluster | None] = ContextVar("cluster", default=None)


def current_cluster() -> Cluster | None:
    """The cluster of the enclosing `with cluster(...)` block, if any."""
    return _CURRENT.get()


@contextmanager
def cluster(scheduler: str) -> Iterator[None]:
    """Within the block, games are played by the workers of the Dask scheduler at this address."""
    if not isinstance(scheduler, str) or not scheduler.strip():
        raise InputError(f"scheduler: should be an address, not {scheduler!r:.60}")
    opened = Cluster(scheduler.strip())
    token = _CURRENT.set(opened)
    try:
        yield
    finally:
        _CURRENT.reset(token)
        opened.close()
