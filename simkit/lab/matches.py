"""One seat of a bot against a field of another, with the bot in each seat of every deal."""

from dataclasses import dataclass

import polars as pl

from simkit.analysis.dataset.caveats import ROUND_LIMIT
from simkit.analysis.stats.wilson import Floats, clustered_wilson
from simkit.core.bot import Bot, Entrant
from simkit.core.game import Batch, Game
from simkit.core.kernel.batch import Level

CHALLENGER = ""
"""Its name in the tables, which no other bot can have."""


@dataclass(frozen=True)
class Match:
    """The bot's win rate, with its 95% interval, and the log."""

    rate: float
    low: float
    high: float
    games: int
    unfinished: int
    tables: dict[str, pl.DataFrame]


def rotated_rate(wins: Floats, seats: int) -> tuple[float, float, float]:
    """A win rate and its 95% interval, from each deal's wins with the bot in every seat."""
    deals = len(wins)
    rate, size = wins.mean() / seats, deals * seats
    low, high = clustered_wilson(rate, deals, size, size * seats, wins.var() * deals)
    return float(rate), float(low), float(high)


def play_match(
    game: Game, bot: Bot, field: Entrant, games: int, seed: int, level: Level = Level.GAMES
) -> Match:
    """At least so many games, on this thread and in memory."""
    seats, deals = game.players, games // game.players + 2
    bots = [Entrant(CHALLENGER, lambda: bot), *[field] * (seats - 1)]
    played = game.play(Batch(seed, 0, deals * seats, bots, seats, level))
    tables = {name: pl.DataFrame(table) for name, table in played.items()}
    own = tables["players"].filter(pl.col("bot") == CHALLENGER)
    wins = own["win"].to_numpy().reshape(deals, seats).sum(axis=1)
    unfinished = tables["games"]["end_reason"].to_list().count(ROUND_LIMIT)
    return Match(*rotated_rate(wins, seats), deals * seats, unfinished, tables)
