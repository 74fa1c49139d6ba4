"""Tunes the heuristic's weights by self-play: `python -m benchmarks.tune_heuristic STEPS FILE`.

Each step nudges every weight up or down at random, plays that bot against the opposite nudge on the
same deals, and moves towards the winner (simultaneous perturbation). It starts from the shipped
weights and writes FILE in the format of `data/heuristic.toml` as it goes.
"""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

import click
import numpy as np
from numpy.typing import NDArray

from simkit.core.bot import Entrant
from simkit.core.game import Batch, Game
from simkit.runs.scenario import load_scenario
from simkit_bots.heuristic import HeuristicBot
from simkit_bots.knowledge import knowledge_of
from simkit_bots.styles import Style, load_style

ARC = {"set": "brink_of_war", "goals": True, "takeovers": True}
CARD_GAMES: list[dict[str, Any]] = [
    {"players": 4},
    {"players": 2, "advanced": True},
    {"players": 4, **ARC},
    {"players": 4},
    {"players": 2},
    {"players": 2, "advanced": True, **ARC},
]
SETUPS = {
    "rftg": CARD_GAMES,
    "frontiers": [
        {"players": 4, "goals": True},
        {"players": 2},
        {"players": 4},
        {"players": 2, "goals": True},
    ],
}
GAMES_PER_STEP = 100
POINTS_PER_WIN = 12
HEADER = "# The heuristic bot's weights, tuned by benchmarks/tune_heuristic.py.\n"


def _weighted(values: Mapping[str, int]) -> Any:
    bot = HeuristicBot()
    vars(bot)["style_for"] = lambda variant: Style(values, {}, "tuning")
    return bot


def _rounded(names: list[str], values: NDArray[np.float64]) -> dict[str, int]:
    return dict(zip(names, np.rint(values).astype(int).tolist(), strict=True))


def margin(game: Game, seed: int, first: Mapping[str, int], second: Mapping[str, int]) -> float:
    """By how many points the first weights beat the second, a win counting for some more."""
    pair = [
        Entrant("first", partial(_weighted, first)),
        Entrant("second", partial(_weighted, second)),
    ]
    seats = game.play(Batch(seed, 0, GAMES_PER_STEP, pair * (game.players // 2), 2))["players"]
    sign = np.where(np.array(seats["bot"].to_pylist()) == "first", 2, -2)
    return float(
        np.mean(sign * (seats["score"].to_numpy() + POINTS_PER_WIN * seats["win"].to_numpy()))
    )


@click.command()
@click.argument("steps", type=click.IntRange(1))
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--game", "name", type=click.Choice(list(SETUPS)), default="rftg")
@click.option("--seed", default=0)
@click.option("--rate", default=0.02, help="The first step's size; it falls to a tenth.")
def main(steps: int, file: Path, name: str, seed: int, rate: float) -> None:
    """Tune for STEPS steps of 100 games."""
    games = [load_scenario({**keys, "game": name, "round_limit": 40}).game for keys in SETUPS[name]]
    shipped = load_style("balanced", knowledge_of(name).prefix).weights
    names, values = list(shipped), np.array(list(shipped.values()), float)
    signed = np.array([name.endswith("_bias") for name in names])
    floor = np.where(signed, -1000, 0)
    rng = np.random.default_rng(seed)
    # A nudge that shrank with its weight would trap the weight at zero.
    size = np.where(signed, 12, np.maximum(2, 0.2 * values))
    for step in range(steps):
        nudge = size * rng.choice([-1, 1], len(names))
        first, second = (_rounded(names, np.maximum(floor, values + n)) for n in (nudge, -nudge))
        gain = margin(games[step % len(games)], int(rng.integers(2**62)), first, second)
        values = np.clip(values + rate * (1 - 0.9 * step / steps) * gain * nudge, floor, 1000)
        if step % 200 == 0 or step == steps - 1:
            lines = [f"{name} = {value}\n" for name, value in _rounded(names, values).items()]
            file.write_text(HEADER + "".join(lines))


if __name__ == "__main__":
    main()
