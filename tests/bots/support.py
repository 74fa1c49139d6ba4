"""Asking a bot for a pick, and playing a few games without a run's folder."""

from pathlib import Path

import polars as pl

from simkit.core.bot import Seat
from simkit.core.game import Batch
from simkit.core.kernel.batch import Level
from simkit.rftg.game import RaceForTheGalaxy
from simkit.runs.bots.seating import find_bot, seat_bots
from simkit.runs.scenario import load_scenario

ARC = {"set": "brink_of_war", "goals": True, "takeovers": True}
DUEL = {"players": 2, "advanced": True}


def pick(bot, state, key=0):
    """The text of the option that a bot picks."""
    _, entrant = find_bot(bot, RaceForTheGalaxy(state._ruleset), Path())
    return str(state.decision().options[Seat(entrant, 0).pick(state, key)])


def tables(bots, games, settings=DUEL, level=Level.DECISIONS, folder=Path()):
    """The tables of some games, with the bots rotated."""
    game = load_scenario(settings).game
    seating = seat_bots(bots, game, folder)
    played = game.play(Batch(5, 0, games, seating.entrants, seating.rotations, level))
    return {name: pl.DataFrame(table) for name, table in played.items()}


def win_rate(bot, field, games, settings=DUEL):
    bots = [bot, *[field] * (settings["players"] - 1)]
    return tables(bots, games, settings, Level.GAMES)["players"].filter(bot=bot)["win"].mean()


def picks(bots, games, settings=DUEL):
    return tables(bots, games, settings, Level.GAMES)["games"]["picks"].to_list()
