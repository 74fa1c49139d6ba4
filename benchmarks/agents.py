"""How fast agents and bots in Python play, in CPU time on one core.

    python -m benchmarks.agents base frontiers

The agents pick at random among the legal actions, and that is not timed. The bots' games are
played as `simkit run` plays them, and written to Parquet. Each figure is the best of its repeats.
"""

import random
import tempfile
import time
from collections.abc import Sequence
from functools import partial
from typing import Any

import click
import numpy as np

import simkit
from simkit.core.decision import Decision, Option

RIVAL = "expert:depth=0"


class Caller(simkit.PartialBot):
    """Picks only its actions."""

    decides = ["action"]
    delegate = RIVAL

    def choose(self, observation: Any, decision: Decision) -> Option:
        return self.rng.choice(decision.options)


class Chooser(simkit.Bot):
    """Makes every decision, one at a time."""

    def choose(self, observation: Any, decision: Decision) -> Option:
        observation.array()
        return self.rng.choice(decision.options)


class BatchChooser(simkit.BatchBot):
    """Makes every decision, for many games at once."""

    def choose_many(
        self,
        observations: Sequence[Any],
        decisions: Sequence[Decision],
        rngs: Sequence[random.Random],
    ) -> list[Option]:
        np.stack([observation.array() for observation in observations])
        return [rng.choice(each.options) for each, rng in zip(decisions, rngs, strict=True)]


def _random_actions(masks: Any, rng: np.random.Generator) -> Any:
    counts = masks.sum(axis=1)
    return masks.nonzero()[1][np.cumsum(counts) - counts + rng.integers(counts)]


def vector_steps(scenario: str, envs: int, seconds: float) -> float:
    """The agent's decisions a second. No step is spent on a reset."""
    env = simkit.vector_env(scenario, envs, "heuristic", autoreset_mode="SameStep")
    (_, info), rng, steps, spent = env.reset(seed=1), np.random.default_rng(1), 0, 0.0
    while spent < seconds:
        actions, began = _random_actions(info["action_mask"], rng), time.process_time()
        info = env.step(actions)[-1]
        steps, spent = steps + envs, spent + time.process_time() - began
    return steps / spent


def turn_steps(scenario: str, seconds: float) -> float:
    """Decisions a second, with an agent in every seat."""
    env, rng, steps, spent = simkit.env(scenario), random.Random(1), 0, 0.0
    env.reset(seed=1)
    while spent < seconds:
        began = time.process_time()
        view, _, terminated, truncated, _ = env.last()
        if terminated or truncated:
            env.reset()
        else:
            paused = time.process_time()
            action = rng.choice(view["action_mask"].nonzero()[0].tolist())
            began += time.process_time() - paused
            env.step(action)
            steps += 1
        spent += time.process_time() - began
    return steps / spent


def games_played(scenario: str, bot: type[simkit.Bot], games: int) -> float:
    """Games a second, with the bot in one of four seats."""
    bots: list[Any] = [bot, RIVAL, RIVAL, RIVAL]
    with tempfile.TemporaryDirectory() as folder:
        simkit.run(scenario, games=4, bots=bots, jobs=1, out=f"{folder}/first", quiet=True)
        began = time.process_time()
        simkit.run(scenario, games=games, bots=bots, jobs=1, out=f"{folder}/timed", quiet=True)
        return games / (time.process_time() - began)


@click.command(help=__doc__)
@click.argument("scenarios", nargs=-1, required=True)
@click.option("--envs", type=click.IntRange(1), default=256, show_default=True)
@click.option("--seconds", type=click.FloatRange(0.1), default=1.0, show_default=True)
@click.option("--games", type=click.IntRange(4), default=500, show_default=True)
@click.option("--repeats", type=click.IntRange(1), default=5, show_default=True)
def main(scenarios: tuple[str, ...], envs: int, seconds: float, games: int, repeats: int) -> None:
    for scenario in scenarios:
        measures = {
            "vector_env, steps": partial(vector_steps, scenario, envs, seconds),
            "env, steps": partial(turn_steps, scenario, seconds),
        }
        for bot in (Caller, Chooser, BatchChooser):
            measures[f"{bot.__name__}, games"] = partial(games_played, scenario, bot, games)
        for name, measure in measures.items():
            best = max(measure() for _ in range(repeats))
            click.echo(f"{scenario}, {name} a second: {best:,.0f}")


if __name__ == "__main__":
    main()
