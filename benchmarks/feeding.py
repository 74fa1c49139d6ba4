"""How many workers one client can feed, from its CPU time for each shard.

    python -m benchmarks.feeding

It plays on a scheduler with two workers, on this machine.
"""

import functools
import tempfile
import time
from pathlib import Path

import click

import simkit
from benchmarks.support.local_cluster import LocalCluster
from simkit.runs.runner import play_run
from simkit.runs.storage.store import list_shards, shard_bytes


def _worker_seconds(cluster: LocalCluster) -> float:
    """Linux only."""
    fields = (Path(f"/proc/{worker.pid}/stat").read_text().split() for worker in cluster.workers)
    return sum(int(stat[13]) + int(stat[14]) for stat in fields) / 100


@click.command(help=__doc__)
@click.option("--games", default=80_000, show_default=True)
@click.option("--bots", default="heuristic", show_default=True)
def main(games: int, bots: str) -> None:
    with tempfile.TemporaryDirectory() as scratch, LocalCluster(Path(scratch)) as cluster:
        cluster.add_workers(2)
        with simkit.cluster(cluster.address):
            for log in ("games", "cards", "decisions"):
                out = Path(scratch, log)
                play = functools.partial(
                    play_run, "base", bots=bots, seed=0, jobs=None, out=out, log=log, quiet=True
                )
                play(games=2000, out=Path(scratch, f"warm-up-{log}"))
                before = len(list_shards(out))
                client, workers = time.process_time(), _worker_seconds(cluster)
                play(games=games)
                client, workers = time.process_time() - client, _worker_seconds(cluster) - workers
                shards = list_shards(out)[before:]
                size = sum(shard_bytes(out, shard) for shard in shards)
                click.echo(
                    f"--log {log}: a shard takes a worker {workers / len(shards):.2f} s and the"
                    f" client {1000 * client / len(shards):.0f} ms, so it feeds"
                    f" {workers / client:.0f} workers; each sends {size / workers / 1e6:.1f} MB/s"
                )


if __name__ == "__main__":
    main()
