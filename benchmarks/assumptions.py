"""Measures what each assumed value of the robot does, and writes data/robot_assumptions.toml.

    python -m benchmarks.assumptions

The robot plays on medium, with the handicap that makes the game even. Each value is then replaced
by the others that it might be, on the same deals. The file has the median change in the win rate.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click
import numpy as np
import tomli_w

from benchmarks.support.solitaire import play_robot, win_rates_after
from simkit.core.tunables import KeyPath
from simkit.rftg.robot.settings import ACTION_FACES, bundled
from simkit.runs import defaults
from simkit.runs.scenario import load_scenario

FILE = Path(__file__).parents[1] / "data/robot_assumptions.toml"
HEADING = """\
# For each assumed value: how far another value typically moves an even game's win rate.
# `python -m benchmarks.assumptions` writes this file.
"""
OTHER_FACES = {
    "a": [{5: "trade"}, {5: "produce"}, {5: "match"}, {5: "explore"}],
    "b": [{4: "develop"}, {4: "explore"}, {5: "develop"}, {5: "robot"}],
}
"""For each die, the place of an assumed face and what else it might show."""
HANDICAPS = np.arange(-60, 61)


def _others(path: KeyPath, now: Any) -> list[Any]:
    if path[1] == "dice":
        return [[new.get(n, face) for n, face in enumerate(now)] for new in OTHER_FACES[path[2]]]
    if path[-1] == "face":
        return [face for face in ACTION_FACES if face != now]
    if path[-1] == "first_explore":
        return ["explore_+1+1"]
    return [bundled()["mat"][path[-1]]]


@click.command(help=__doc__)
@click.option("--bots", default=defaults.TUNING_BOT, show_default=True)
@click.option("--games", default=1000, show_default=True, help="For a world; 4 times it for all.")
@click.option("--seed", default=19, show_default=True)
def main(bots: str, games: int, seed: int) -> None:
    scenario, shifts, usual = load_scenario("solitaire"), {}, {}

    def rates(world: str | None, changes: Mapping[KeyPath, Any]) -> Any:
        edited = scenario.edited({("robot", "start_world"): world, **changes})
        played = play_robot(edited, bots, games if world else 4 * games, seed)
        return win_rates_after(played, HANDICAPS)

    for name in bundled()["assumed"]:
        path = ("robot", *name.split("."))
        world = path[2] if path[1] == "worlds" else None
        if world not in usual:
            usual[world] = rates(world, {})
        even = abs(usual[world] - 0.5).argmin()
        others = _others(path, scenario.game.value_at(path))
        moves = [(rates(world, {path: other}) - usual[world])[even] for other in others]
        shifts[name] = round(float(np.median(np.abs(moves))), 2)
        told = (f"{other} {100 * move:+.0f}" for other, move in zip(others, moves, strict=True))
        click.echo(f"{name}: {'; '.join(told)}")
    FILE.write_text(HEADING + tomli_w.dumps(shifts), "utf-8")


if __name__ == "__main__":
    main()
