"""Kills runs at random moments, resumes them, and compares them with an unbroken run.

    python -m benchmarks.kills --runs 50

It takes turns at Ctrl-C, SIGKILL of the parent, and SIGKILL of a worker. Linux only.
"""

import os
import random
import signal
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import click

import simkit
from benchmarks.support.processes import members, start, workers
from simkit.runs.storage.store import TABLE_LEVELS

WAYS = ("Ctrl-C", "the parent", "a worker")
LINGER_SECONDS = 10


def _start(folder: Path, games: int) -> subprocess.Popen[bytes]:
    arguments = f"run base --bots heuristic --jobs 2 --log rounds --games {games} --out".split()
    return start(*arguments, folder)


def _kill(process: subprocess.Popen[bytes], way: str) -> bool:
    """Whether there was still something to kill."""
    while process.poll() is None:
        playing = workers(process.pid)
        with suppress(ProcessLookupError):
            if way == "Ctrl-C":
                os.killpg(process.pid, signal.SIGINT)
            elif way == "the parent" or playing:
                os.kill(process.pid if way == "the parent" else playing[0], signal.SIGKILL)
            else:
                time.sleep(0.01)
                continue
            return True
    return False


def _digest(folder: Path) -> list[object]:
    run, tables = simkit.open(folder), [name for name in TABLE_LEVELS if name != "decisions"]
    return [run.sql(f"SELECT count(*), bit_xor(hash(t)) FROM {name} t").row(0) for name in tables]


@click.command(help=__doc__)
@click.option("--runs", default=50, show_default=True)
@click.option("--games", default=6000, show_default=True)
@click.option("--seed", default=0, show_default=True)
def main(runs: int, games: int, seed: int) -> None:
    rng, killed, faults = random.Random(seed), 0, []
    with tempfile.TemporaryDirectory() as scratch:
        began = time.monotonic()
        _start(Path(scratch, "whole"), games).wait()
        seconds, whole = time.monotonic() - began, _digest(Path(scratch, "whole"))
        while killed < runs:
            way, folder = WAYS[killed % len(WAYS)], Path(tempfile.mkdtemp(dir=scratch))
            process = _start(folder, games)
            time.sleep(rng.uniform(0, seconds))
            killed += _kill(process, way)
            process.wait()
            deadline = time.monotonic() + LINGER_SECONDS
            while members(process.pid) and time.monotonic() < deadline:
                time.sleep(0.05)
            if left := members(process.pid):
                faults.append(f"killing {way} left {list(left.values())}")
                os.killpg(process.pid, signal.SIGKILL)
            if _start(folder, games).wait() or _digest(folder) != whole:
                faults.append(f"killing {way} spoiled the run")
    click.echo(f"{killed} runs killed, {len(faults)} faults.")
    if faults:
        raise click.ClickException("; ".join(faults))


if __name__ == "__main__":
    main()
