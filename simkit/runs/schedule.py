"""Which games are still to be played, what they cost, and how they are cut into shards."""

import math
import re
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import pyarrow as pa

from simkit.core.errors import InputError
from simkit.runs.storage.parquet import parquet_files
from simkit.runs.storage.store import Shard, shard_bytes
from simkit.runs.worker import Played

PROBE_SECONDS = 0.05
SHARD_SECONDS = 1.5
LONGEST_SHARD_SECONDS = 20.0
SHORTEST_SHARD_SECONDS = 0.1
MANY_SHARDS = 2000
SHARD_MEMORY = 24_000_000
"""Bytes of Arrow tables. Building them takes a few times as much."""


def missing(finished: Sequence[Shard], games: int, start: int = 0) -> list[Shard]:
    """The stretches from `start` up to `games` that no finished shard holds."""
    starts = [start, *(max(start, shard.end) for shard in finished)]
    ends = [*(min(shard.first, games) for shard in finished), games]
    return [Shard(first, end) for first, end in zip(starts, ends, strict=True) if first < end]


def read_slice(text: object) -> tuple[int, int]:
    """From `I/N`: the slice's number from 1, and how many there are. 0 stands for the last."""
    match = re.fullmatch(r"\s*(\d{1,9})\s*/\s*(\d{1,9})\s*", text if isinstance(text, str) else "")
    if not match or not int(match[1]) <= int(match[2]) > 0:
        raise InputError(f"shard: should be I/N with I at most N, such as 3/8, not {text!r:.60}")
    return int(match[1]) or int(match[2]), int(match[2])


def slice_of(games: int, rotations: int, number: int, count: int) -> Shard:
    """One of `count` even stretches of whole deals."""
    deals = math.ceil(games / rotations)
    if count > deals:
        raise InputError(f"shard: {count:,} slices need as many deals, and the run has {deals:,}")
    first, end = (min(games, rotations * (deals * n // count)) for n in (number - 1, number))
    return Shard(first, end)


@dataclass
class Cost:
    """What one game takes, as measured."""

    seconds: float
    memory: float
    disk: float
    shard_disk: float
    """What each shard adds, however few games it has."""
    fewest: int = 1
    """Games in a shard, to fill the calls of a bot that chooses for many at once."""

    def learn(self, played: Played) -> None:
        """Follow the pace of real shards, which the probe can only guess."""
        self.seconds = (self.seconds + played.seconds / played.games) / 2

    def shard_games(self, total: int) -> int:
        """The games in a full shard. A run of hours has longer shards, to keep its files few."""
        seconds = min(max(SHARD_SECONDS, total * self.seconds / MANY_SHARDS), LONGEST_SHARD_SECONDS)
        return max(self.fewest, int(min(seconds / self.seconds, SHARD_MEMORY / self.memory)))

    def bytes_for(self, games: int) -> float:
        """The room that so many games take on disk."""
        return games * self.disk + math.ceil(games / self.shard_games(games)) * self.shard_disk


class ShardMaker(Protocol):
    """What plays a run's games, or replays them."""

    @property
    def folder(self) -> Path: ...

    def tables(self, shard: Shard) -> dict[str, pa.Table]: ...

    def keep(self, shard: Shard, files: Mapping[str, bytes]) -> None: ...


def _joined(batches: Sequence[Mapping[str, pa.Table]]) -> dict[str, pa.Table]:
    """Parquet would write a column plainly from the point where its dictionary changes."""
    return {
        name: pa.concat_tables(batch[name] for batch in batches).unify_dictionaries()
        for name in batches[0]
    }


def probe(player: ShardMaker, gap: Shard, fewest: int = 1) -> Cost:
    """Time ever larger batches from the start of a gap, and keep them all as one shard."""
    batches: list[dict[str, pa.Table]] = []
    batch = Shard(gap.first, min(gap.end, gap.first + fewest))
    while True:
        start = time.perf_counter()
        batches.append(player.tables(batch))
        seconds = time.perf_counter() - start
        memory = sum(table.nbytes for table in batches[-1].values())
        shard = Shard(gap.first, batch.end)
        # The first game also pays for whatever is loaded on first use.
        enough = seconds >= (PROBE_SECONDS if shard.games > 1 else SHARD_SECONDS)
        if enough or batch.end == gap.end or memory > SHARD_MEMORY / 4:
            break
        growth = min(16, max(2, int(2 * PROBE_SECONDS / seconds)))
        batch = Shard(batch.end, min(gap.end, gap.first + shard.games * growth))
    start = time.perf_counter()
    files = parquet_files(_joined(batches))
    player.keep(shard, files)
    seconds = seconds / batch.games + (time.perf_counter() - start) / shard.games
    first = parquet_files(batches[0]) if fewest == 1 < shard.games else {}
    added = sum(map(len, files.values())) - sum(map(len, first.values()))
    disk = max(0, added) / (shard.games - bool(first))
    size = shard_bytes(player.folder, shard)
    return Cost(seconds, memory / batch.games, disk, size - disk * shard.games, fewest)


def cut(gaps: Sequence[Shard], cost: Cost, jobs: int) -> Iterator[Shard]:
    """Shards shrink towards the end of a run, so that its workers finish together."""
    total = left = sum(gap.games for gap in gaps)
    for gap in gaps:
        first = gap.first
        while first < gap.end:
            games = cost.shard_games(total)
            if jobs > 1:
                shortest = math.ceil(SHORTEST_SHARD_SECONDS / cost.seconds)
                games = min(games, max(shortest, cost.fewest, left // (2 * jobs)))
            shard = Shard(first, min(gap.end, first + games))
            first, left = shard.end, left - shard.games
            yield shard
