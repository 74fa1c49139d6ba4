"""Games a second, beside those of another install of simkit.

    python -m benchmarks.speed OTHER/.venv/bin/python random heuristic
    python -m benchmarks.speed OTHER/.venv/bin/python expert:depth=0 expert --weights FILE
    python -m benchmarks.speed OTHER/.venv/bin/python expert:depth=0 --against expert --seconds 1

The games are those of `simkit bench --bots`, played in memory. Each turn has a fixed cost, so two
bots of very different speeds need long turns.
"""

import os
import sys
import tomllib
from pathlib import Path

import click

from benchmarks.support.timers import TURN_SECONDS, Timer, race

CASES = tomllib.loads((Path(__file__).parents[1] / "data/bench.toml").read_text("utf-8"))


@click.command(help=__doc__)
@click.argument("other", type=click.Path(exists=True, dir_okay=False))
@click.argument("bots", nargs=-1, required=True)
@click.option("--weights", type=click.Path(exists=True, path_type=Path), help="For this install.")
@click.option("--turns", type=click.IntRange(4), default=40, show_default=True)
@click.option("--against", help="The other install's bot, if it is not the same.")
@click.option("--seconds", default=TURN_SECONDS, show_default=True, help="Of the other's turn.")
def main(
    other: str,
    bots: tuple[str, ...],
    weights: Path | None,
    turns: int,
    against: str | None,
    seconds: float,
) -> None:
    with Timer(os.path.abspath(other)) as theirs, Timer(sys.executable) as ours:
        for bot in bots:
            own = f"{bot}:weights={weights.resolve()}" if weights else bot
            for case in CASES["bot_cases"]:
                sides = (theirs, against or bot), (ours, own)
                found = race(case["scenario"], *sides, turns, seconds)
                click.echo(
                    f"{bot}, {case['name']}: {found.first:,.0f} there, {found.second:,.0f} here,"
                    f" {found.ratio:.2f} times as fast (± {found.margin:.2f})"
                )


if __name__ == "__main__":
    main()
