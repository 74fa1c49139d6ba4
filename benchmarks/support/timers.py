"""Timing two installs of simkit in turns, each too short for the machine's speed to drift."""

import json
import math
import subprocess
from collections.abc import Mapping
from typing import Any, NamedTuple

import click
import numpy as np

TURN_SECONDS = 0.03
FEWEST_GAMES = 4
_PROGRAM = """
import functools, json, os, sys, time
from simkit.core.game import Batch
from simkit.runs.runner import seating_for
from simkit.runs.scenario import load_scenario

# A virtual machine's cores differ in speed, so every timer takes the same one.
if hasattr(os, "sched_setaffinity"):
    os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])

@functools.cache
def seated(keys, bot):
    scenario = load_scenario(json.loads(keys))
    bots = seating_for(scenario, bot).entrants
    scenario.game.play(Batch(0, 0, 1, bots))
    return scenario.game, bots

for keys, bot, seed, games in map(json.loads, sys.stdin):
    game, bots = seated(keys, bot)
    start = time.process_time()
    game.play(Batch(seed, 0, games, bots))
    print(time.process_time() - start, flush=True)
"""


class Timer(subprocess.Popen[str]):
    """A Python that has simkit, and plays when asked."""

    def __init__(self, python: str, variables: Mapping[str, str] | None = None) -> None:
        pipe = subprocess.PIPE
        command = [python, "-P", "-c", _PROGRAM]
        super().__init__(command, env=variables, stdin=pipe, stdout=pipe, text=True)

    def seconds(self, scenario: Mapping[str, Any], bot: str, seed: int, games: int) -> float:
        """Of CPU time, with that bot in every seat."""
        assert self.stdin and self.stdout
        print(json.dumps([json.dumps(scenario), bot, seed, games]), file=self.stdin, flush=True)
        if not (line := self.stdout.readline()):
            raise click.ClickException("an install failed, with the error above")
        return float(line)


class Speeds(NamedTuple):
    """In games a second."""

    first: float
    second: float
    margin: float
    """Of the ratio's 95% interval."""

    @property
    def ratio(self) -> float:
        return self.second / self.first


def race(
    scenario: Mapping[str, Any],
    first: tuple[Timer, str],
    second: tuple[Timer, str],
    turns: int,
    seconds: float = TURN_SECONDS,
) -> Speeds:
    """Each is a timer and its bot. In each turn they play the same new deals."""
    pace = FEWEST_GAMES**2 / first[0].seconds(scenario, first[1], 0, FEWEST_GAMES**2)
    games = max(FEWEST_GAMES, round(pace * seconds))
    times = np.array(
        [
            [timer.seconds(scenario, bot, seed, games) for timer, bot in (first, second)]
            for seed in range(1, turns + 1)
        ]
    )
    one, other = games / times.mean(axis=0)
    error = np.std(times[:, 0] - other / one * times[:, 1], ddof=1) / times[:, 1].mean()
    return Speeds(*map(float, (one, other, 1.96 * error / math.sqrt(turns))))
