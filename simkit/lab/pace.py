"""How long an experiment's games will take."""

import os
import time

from simkit.core.game import Batch, Game
from simkit.runs.arguments import thread_count
from simkit.runs.bots.seating import Seating
from simkit.runs.cluster.connection import current_cluster
from simkit.runs.storage.parquet import parquet_files
from simkit.runs.storage.store import LEVELS

TIMING_SECONDS = 0.1


def game_cost(game: Game, seating: Seating, seed: int, most: int, log: str) -> tuple[float, float]:
    """The seconds and bytes of one game, from ever larger batches that are not kept."""
    games = 1
    while True:
        start = time.perf_counter()
        batch = Batch(seed, 0, games, seating.entrants, seating.rotations, LEVELS[log])
        files = parquet_files(game.play(batch))
        seconds = time.perf_counter() - start
        # The first game also pays for whatever is loaded on first use.
        if games == most or seconds > TIMING_SECONDS * (1 if games > 1 else 8):
            return seconds / games, sum(map(len, files.values())) / games
        games = min(most, 4 * games)


def cores_for(jobs: int | None) -> int:
    """How many games will be played at once."""
    cluster = current_cluster()
    return cluster.threads(jobs) if cluster else min(thread_count(jobs), os.cpu_count() or 1)
