"""Spaces the robot's ten numbered levels in data/robot.toml, and writes data/robot_win_rates.toml.

    python -m benchmarks.ladder

Each level takes 10 points off the player's win rate. It is the set-up of counters and economy that
needs the smallest handicap to get there. Then `expert` plays every level at every skill, and a
smooth curve through those games gives the win rates.
"""

import itertools
import re
from pathlib import Path

import click
import numpy as np
from scipy.optimize import least_squares
from scipy.special import ndtr

from benchmarks.support.solitaire import play_robot, win_rates_after
from simkit.analysis.stats.wilson import Floats
from simkit.core.bot import BEST_SKILL
from simkit.rftg.robot.settings import bundled
from simkit.runs import defaults
from simkit.runs.bots.styles import expert_at
from simkit.runs.scenario import Scenario, load_scenario

DATA = Path(__file__).parents[1] / "data"
HEADING = """\
# For each numbered level of the robot: how often `expert` wins, at each skill from 0 to 10.
# `python -m benchmarks.ladder` writes this file.
"""
WIN_RATES = np.linspace(0.95, 0.05, 10)
NEAR_ENOUGH = 0.012
COUNTERS = [(0, 6), (1, 6), (2, 6), (1, 9), (2, 9), (3, 9)]
EXTRA_ECONOMY = range(4)
HANDICAPS = np.arange(-40, 41)

Level = dict[str, int]


def _on(level: Level) -> Scenario:
    return load_scenario({"set": "brink_of_war", "players": 1, "robot": level})


def _nearest(rates: Floats, wanted: float, now: int) -> tuple[float, int, float, int]:
    """The best of `HANDICAPS` added to `now`, after what ranks it."""
    misses = abs(rates - wanted)
    return min(
        (max(NEAR_ENOUGH, miss), abs(int(points)), miss, int(points))
        for miss, points in zip(misses, now + HANDICAPS, strict=True)
    )


def _space(bot: str, games: int, seed: int) -> list[Level]:
    """A handicap changes how the bot plays, so each level's is corrected by playing it."""
    set_ups = [
        {"counters": counters, "counter_vp": points, "extra_economy": economy}
        for (counters, points), economy in itertools.product(COUNTERS, EXTRA_ECONOMY)
    ]
    rates = [win_rates_after(play_robot(_on(one), bot, games, seed), HANDICAPS) for one in set_ups]
    levels = []
    for wanted in WIN_RATES:
        (*_, points), place = min((_nearest(own, wanted, 0), n) for n, own in enumerate(rates))
        played = play_robot(_on(set_ups[place] | {"handicap": points}), bot, 3 * games, seed + 1)
        *_, points = _nearest(win_rates_after(played, HANDICAPS), wanted, points)
        levels.append(set_ups[place] | {"handicap": points})
    return levels


def _write_levels(levels: list[Level]) -> None:
    text = (DATA / "robot.toml").read_text("utf-8")
    for number, level in enumerate(levels, start=1):
        keys = ", ".join(f"{key} = {v}" for key, v in level.items() if v or key == "counters")
        text = re.sub(rf"(?m)^{number} = .*", line := f"{number} = {{ {keys} }}", text)
        click.echo(line)
    (DATA / "robot.toml").write_text(text, "utf-8")


def _rates_by_skill(levels: list[Level], games: int, seed: int) -> Floats:
    """A probit with a term for each level, one for each skill, and one for their product."""
    skills, seeds = range(BEST_SKILL + 1), itertools.count(seed + 2)
    wins = np.array(
        [
            [play_robot(scenario, expert_at(n), games, next(seeds))["win"].mean() for n in skills]
            for scenario in map(_on, levels)
        ]
    )

    def curve(terms: Floats) -> Floats:
        by_level, steps = terms[: len(levels), None], terms[len(levels) : -1]
        by_skill = np.cumsum([0, *steps])
        rates: Floats = ndtr(by_level + by_skill * (1 + terms[-1] * by_level))
        return rates

    start = np.concatenate([np.zeros(len(levels)), np.full(BEST_SKILL, 0.1), [0]])
    least = np.concatenate([np.full(len(levels), -9), np.zeros(BEST_SKILL), [-0.2]])
    # The arcsine gives every rate the same sampling error.
    angles = np.arcsin(np.sqrt(wins))
    fit = least_squares(
        lambda terms: (np.arcsin(np.sqrt(curve(terms))) - angles).ravel(), start, bounds=(least, 9)
    )
    click.echo(f"The curve is {100 * (curve(fit.x) - wins).std():.1f} points from the games")
    return curve(fit.x)


@click.command(help=__doc__)
@click.option("--bots", default=defaults.TUNING_BOT, show_default=True)
@click.option("--games", default=1500, show_default=True, help="For each set-up.")
@click.option("--skill-games", default=300, show_default=True, help="For each level and skill.")
@click.option("--seed", default=10, show_default=True)
@click.option("--keep-levels", is_flag=True, help="Only measure them again.")
def main(bots: str, games: int, skill_games: int, seed: int, keep_levels: bool) -> None:
    levels = [level for name, level in bundled()["levels"].items() if name.isdigit()]
    if not keep_levels:
        _write_levels(levels := _space(bots, games, seed))
    rates = _rates_by_skill(levels, skill_games, seed).round(3).tolist()
    lines = "".join(f"{number} = {row}\n" for number, row in enumerate(rates, start=1))
    (DATA / "robot_win_rates.toml").write_text(HEADING + lines, "utf-8")
    click.echo(lines)


if __name__ == "__main__":
    main()
