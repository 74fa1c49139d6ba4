"""Timing the path that a run takes, from the deal to Parquet on disk."""

import hashlib
import tempfile
import time
import tomllib
from dataclasses import dataclass, replace
from importlib import resources
from pathlib import Path
from typing import Any

from simkit.core.compiling.engine import slow_reason
from simkit.core.errors import InputError
from simkit.core.game import Batch
from simkit.runs.bots.seating import Bots, as_list
from simkit.runs.progress import Reporter
from simkit.runs.runner import seating_for
from simkit.runs.scenario import load_scenario
from simkit.runs.storage.parquet import parquet_files
from simkit.runs.storage.store import LEVELS, Shard, shard_bytes, write_shard

CHECKSUM_GAMES = 200
BOT_CHECKSUM_GAMES = 3
FEWEST_GAMES = 12
SHARD_SECONDS = 0.5
MAX_REPEATS = 100


@dataclass(frozen=True)
class Timing:
    """One case, at its best repeat. Rates are per second of CPU time on one core."""

    name: str
    bot: str
    log: str
    games_per_second: float
    rounds_per_second: float
    bytes_per_game: float


@dataclass(frozen=True)
class Bench:
    """What `simkit bench` measured."""

    timings: tuple[Timing, ...]
    checksum: str
    """Of seeded games' picks and scores. A change that only affects speed leaves it alone."""


class _Case:
    def __init__(self, keys: dict[str, Any], bot: Bots | None = None) -> None:
        scenario = load_scenario(keys["scenario"])
        seating = seating_for(scenario, bot)
        if seating.has_person:
            raise InputError("bots: a person cannot be timed")
        games = CHECKSUM_GAMES if bot is None else BOT_CHECKSUM_GAMES
        self.keys, self.game, self.log = keys, scenario.game, keys.get("log", "games")
        self.batch = Batch(1, 0, games, seating.entrants, level=LEVELS[self.log])

    def warm_up(self) -> bytes:
        """Play the checksum's games, and size the batch by their pace."""
        self.game.play(replace(self.batch, games=1))
        start = time.perf_counter()
        tables = self.game.play(self.batch)
        pace = self.batch.games / (time.perf_counter() - start)
        self.batch = replace(self.batch, games=max(FEWEST_GAMES, int(pace * SHARD_SECONDS)))
        scores = ",".join(map(str, tables["players"]["score"].to_pylist()))
        return b"".join(tables["games"]["picks"].to_pylist()) + scores.encode()

    def time(self) -> Timing:
        shard = Shard(0, self.batch.games)
        with tempfile.TemporaryDirectory() as folder:
            start = time.process_time()
            tables = self.game.play(self.batch)
            write_shard(Path(folder), shard, parquet_files(tables), "")
            seconds = time.process_time() - start
            size = shard_bytes(Path(folder), shard)
        return Timing(
            name=self.keys["name"],
            bot=self.batch.bots[0].name,
            log=self.log,
            games_per_second=shard.games / seconds,
            rounds_per_second=sum(tables["games"]["rounds"].to_pylist()) / seconds,
            bytes_per_game=size / shard.games,
        )


def _cases(bots: Bots | None) -> list[_Case]:
    plan = tomllib.loads(resources.files("simkit_data").joinpath("bench.toml").read_text("utf-8"))
    if bots is None:
        return [_Case(keys) for keys in plan["cases"]]
    return [_Case(keys, [bot]) for bot in as_list(bots) for keys in plan["bot_cases"]]


def _warm_up(cases: list[_Case]) -> str:
    if reason := slow_reason():
        raise InputError(f"bench measures the compiled engine, but {reason}")
    return hashlib.sha256(b"".join(case.warm_up() for case in cases)).hexdigest()[:16]


def bench_checksum(bots: Bots | None = None) -> str:
    """`Bench.checksum`, without the timing."""
    return _warm_up(_cases(bots))


def bench(repeats: int = 5, quiet: bool = False, *, bots: Bots | None = None) -> Bench:
    """Measure the engine's speed, or that of each of `bots`.

    The cases take turns, so that a busy spell slows them alike.
    """
    if not 1 <= repeats <= MAX_REPEATS:
        raise InputError(f"repeats: should be from 1 to {MAX_REPEATS}, not {repeats}")
    cases = _cases(bots)
    checksum = _warm_up(cases)
    rounds = []
    for repeat in range(1, repeats + 1):
        Reporter(quiet).say(f"Repeat {repeat} of {repeats}")
        rounds.append([case.time() for case in cases])
    best = (max(timings, key=lambda t: t.games_per_second) for timings in zip(*rounds, strict=True))
    return Bench(tuple(best), checksum)
