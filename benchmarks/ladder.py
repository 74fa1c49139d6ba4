"""Finds the robot's ten numbered levels, and prints them as lines for `data/robot.toml`.

    python -m benchmarks.ladder

Each takes 10 points off the player's win rate. It is the set-up of counters and economy that needs
the smallest handicap to get there.
"""

import itertools
import tempfile
from pathlib import Path
from typing import Any

import click
import numpy as np

import simkit
from simkit.lab.tune.opponent_tuning import MARGINS, win_rates_after
from simkit.runs import defaults

WIN_RATES = np.linspace(0.95, 0.05, 10)
NEAR_ENOUGH = 0.012
COUNTERS = [(0, 6), (1, 6), (2, 6), (1, 9), (2, 9), (3, 9)]
EXTRA_ECONOMY = range(4)
HANDICAPS = np.arange(-40, 41)


@click.command(help=__doc__)
@click.option("--bots", default=defaults.TUNING_BOT, show_default=True)
@click.option("--games", default=4000, show_default=True, help="For each set-up.")
@click.option("--seed", default=10, show_default=True)
@click.option("--jobs", type=int)
def main(**options: Any) -> None:
    candidates = []
    for (counters, points), economy in itertools.product(COUNTERS, EXTRA_ECONOMY):
        level = {"counters": counters, "counter_vp": points, "extra_economy": economy}
        scenario = {"set": "brink_of_war", "players": 1, "robot": level}
        with tempfile.TemporaryDirectory() as scratch:
            run = simkit.run(scenario, out=Path(scratch), log="games", quiet=True, **options)
            rates = win_rates_after(run.sql(MARGINS), HANDICAPS)
        candidates += [
            (rate, level | {"handicap": int(handicap)})
            for rate, handicap in zip(rates, HANDICAPS, strict=True)
        ]
    for number, wanted in enumerate(WIN_RATES, start=1):
        ranks = [
            (max(NEAR_ENOUGH, abs(rate - wanted)), abs(level["handicap"]), abs(rate - wanted))
            for rate, level in candidates
        ]
        rate, level = candidates[ranks.index(min(ranks))]
        keys = ", ".join(f"{key} = {v}" for key, v in level.items() if v or key == "counters")
        click.echo(f"{number} = {{ {keys} }}  # {rate:.1%}")


if __name__ == "__main__":
    main()
