"""Prints checksums of what every kernel computes. Each build on each machine must print the same.

    python tools/checksums.py

It checks the simkit that is installed, and needs the `rl` extra. The last line is a checksum of
the others. If `SIMKIT_CHECKSUM` is set to anything else, it fails.
"""

import os
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

import simkit
from simkit.core.learning import LearningBot, TrainingPlan, TrainingSettings
from simkit.runs.bench import bench_checksum
from simkit.runs.runner import seating_for
from simkit.runs.scenario import load_scenario
from simkit.runs.version import digest

RUNS = {
    "brink_of_war": "expert,expert:depth=0,heuristic,random",
    "xeno_invasion": "mcts:iterations=8,expert:depth=0,heuristic,expert:depth=0:skill=5",
    "solitaire": "expert",
    "frontiers": "expert,expert:depth=0,heuristic,random",
}
TABLES = ("players", "cards", "rounds", "decisions", "events", "situations")
GAMES = ("base", "frontiers")


def _logs(folder: str) -> Iterator[bytes]:
    """They hold the net's forecasts, to the last bit."""
    for name, bots in RUNS.items():
        out = Path(folder, name)
        simkit.run(name, games=2, bots=bots, log="decisions", out=out, jobs=1, quiet=True)
        run = simkit.annotate(out, jobs=1, quiet=True)
        for table in TABLES:
            yield repr(sorted(map(repr, getattr(run, table).collect().rows()))).encode()


def _observations() -> Iterator[bytes]:
    for name in GAMES:
        envs = simkit.vector_env(name, envs=4)
        arrays, info = envs.reset(seed=1)
        for step in range(100):
            legal = map(np.flatnonzero, info["action_mask"])
            arrays, *_, info = envs.step(np.array([ids[step % len(ids)] for ids in legal]))
            yield arrays.tobytes()


def _gradients(name: str) -> list[bytes]:
    """Only a first step's, since the optimiser's linear algebra is NumPy's, which does differ."""
    scenario = load_scenario(name)
    plan, found = TrainingPlan([scenario.game], [], 1, 100), list[bytes]()
    settings = TrainingSettings(
        scenario=name, bots=["expert"], seed=1, games=100, afresh=False, recipe={}
    )

    def spread(task: Callable[[TrainingPlan, Any], Any], items: Sequence[Any]) -> list[Any]:
        results = [task(plan, item) for item in items]
        found.extend(matrix.tobytes() for layers, _ in results for matrix in layers.values())
        return results

    pupil = seating_for(scenario, "expert").entrants[0].make()
    assert isinstance(pupil, LearningBot)
    next(pupil.learner(plan, settings, resume=False).learn(1, spread))
    return found


def checksums() -> Iterator[tuple[str, str]]:
    """Each with its name."""
    yield "simkit bench", bench_checksum()
    yield "simkit bench --bots expert", bench_checksum("expert")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        yield "logs and annotations", digest(_logs(folder))
    yield "observations", digest(_observations())
    yield "gradients", digest(part for name in GAMES for part in _gradients(name))


if __name__ == "__main__":
    parts = []
    for label, checksum in checksums():
        print(checksum, label, flush=True)
        parts.append(checksum.encode())
    print(found := digest(parts))
    if (wanted := os.environ.get("SIMKIT_CHECKSUM", found)) != found:
        sys.exit(f"This build's checksum should be {wanted!r}.")
