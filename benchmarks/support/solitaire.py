"""Games against the robot, played in memory."""

from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import ArrayLike

from simkit.analysis.stats.wilson import Floats
from simkit.core.game import Batch
from simkit.runs.bots.seating import seat_bots
from simkit.runs.scenario import Scenario


def play_robot(scenario: Scenario, bot: str, games: int, seed: int) -> pl.DataFrame:
    """A row for each game: the robot's `world`, the player's `own` score, the `robot`'s, `win`."""
    seating = seat_bots(bot, scenario.game, Path())
    seats = pl.DataFrame(scenario.game.play(Batch(seed, 0, games, seating.entrants))["players"])
    player, robot = seats.filter(seat=0), seats.filter(seat=1)
    return pl.DataFrame(
        {
            "world": robot["start_world"].cast(pl.String),
            "own": player["score"].cast(pl.Int64),
            "robot": robot["score"].cast(pl.Int64),
            "win": player["win"].cast(pl.Float64),
        }
    )


def win_rates_after(played: pl.DataFrame, points: ArrayLike) -> Floats:
    """The player's win rate if the robot had so many more points."""
    margins = np.sort((played["own"] - played["robot"]).to_numpy())
    beaten = (margins.searchsorted(points) + margins.searchsorted(points, "right")) / 2
    rates: Floats = 1 - beaten / len(margins)
    return rates
