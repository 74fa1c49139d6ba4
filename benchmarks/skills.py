"""Spaces the expert's skills evenly in rating, and writes data/skills.toml.

    python -m benchmarks.skills --games 3000

Each shipped net has a row. Each temperature of its policy plays the next, in a 2-player game; in
solitaire, each plays the robot on medium. The ends of the scale are `expert` and
`heuristic:error=0.1`. Between the policy and `expert`, the rating is taken to rise evenly with the
share of decisions that are searched.
"""

import math
import tomllib
from functools import cache, partial
from pathlib import Path
from typing import Any

import click
import numpy as np

from simkit.core.bot import BEST_SKILL, Bot, CompiledBot, Entrant
from simkit.core.game import Batch, Game
from simkit.lab.matches import play_match
from simkit.runs.bots.seating import find_bot
from simkit.runs.scenario import load_scenario
from simkit_bots.expert.bots import ExpertBot
from simkit_bots.expert.manners import net_name

FILE = Path(__file__).parents[1] / "data/skills.toml"
HEADING = """\
# For each net, and each skill from 0 to 9: the temperature of its policy, and the share of its
# decisions at which it does not look ahead.
# `python -m benchmarks.skills` spaces them, and writes this file.
"""
SCENARIOS: dict[str, Any] = {
    "cards": {"players": 2, "advanced": True},
    "solitaire": "solitaire",
    "frontiers": {"game": "frontiers", "players": 2, "goals": True},
}
TEMPERATURES = (0, 0.8, 1.5, 2.3, 3.2, 4.3, 5.6, 7.5)
WEAKEST = "heuristic:error=0.1"


def _policy_at(game: Game, temperature: float) -> Bot:
    bot: Bot = ExpertBot(depth=0)
    assert isinstance(bot, CompiledBot)
    bot.memory(game.variant).temperature = temperature
    return bot


def _elo(rate: float) -> float:
    return 400 * math.log10(rate / (1 - rate))


@cache
def _over_robot(game: Game, bot: Entrant, games: int) -> float:
    return _elo(game.play(Batch(2026, 0, games, [bot]))["players"]["win"].to_numpy()[::2].mean())


def _lead(game: Game, one: Entrant, other: Entrant, games: int) -> float:
    """In Elo points."""
    if game.opponent():
        return _over_robot(game, one, games) - _over_robot(game, other, games)
    return _elo(play_match(game, one.make(), other, games, 2026).rate)


def _space(game: Game, games: int) -> dict[str, list[float]]:
    best, weakest = (find_bot(name, game, Path())[1] for name in ("expert", WEAKEST))
    chain = [best, *(Entrant("policy", partial(_policy_at, game, each)) for each in TEMPERATURES)]
    ratings = np.cumsum([_lead(game, *pair, games) for pair in zip(chain[1:], chain, strict=False)])
    ratings = np.minimum.accumulate(ratings)
    guess = _lead(game, weakest, chain[1], games // 4) + ratings[0]
    nearest = int(np.abs(ratings - guess).argmin())
    lowest = ratings[nearest] + _lead(game, weakest, chain[1 + nearest], games)
    click.echo(f"{game}: {WEAKEST} is at {lowest:.0f}, and the policy at {ratings[0]:.0f}")
    aims = np.linspace(lowest, 0, BEST_SKILL + 1)[:-1]
    columns = {
        "temperature": np.interp(-aims, -ratings, TEMPERATURES),
        "hasty": np.minimum(1, aims / ratings[0]),
    }
    return {name: values.round(2).tolist() for name, values in columns.items()}


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(100), default=3000, show_default=True)
@click.option("--only", type=click.Choice(list(SCENARIOS)), help="Keep the other rows as they are.")
def main(games: int, only: str | None) -> None:
    rows = tomllib.loads(FILE.read_text("utf-8"))
    for name in [only] if only else SCENARIOS:
        game = load_scenario(SCENARIOS[name]).game
        rows[net_name(game.variant)] = _space(game, games)
    lines = [
        f"\n[{net}]\n" + "".join(f"{name} = {values}\n" for name, values in row.items())
        for net, row in rows.items()
    ]
    FILE.write_text(HEADING + "".join(lines), "utf-8")
    click.echo("".join(lines))


if __name__ == "__main__":
    main()
