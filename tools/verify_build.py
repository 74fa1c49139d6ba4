"""Exits with the reason if any kernel would run uncompiled."""

import importlib
import sys

from simkit.core.compiling.engine import slow_reason
from simkit.runs.games import GAMES, game_class

if __name__ == "__main__":
    for game in GAMES:
        game_class(game)
        importlib.import_module(f"simkit.{game}.annotator.replay")
        importlib.import_module(f"simkit_bots.{game}.knowledge")
    importlib.import_module("simkit_bots.expert.learner")
    importlib.import_module("simkit_bots.expert.judge")
    importlib.import_module("simkit_bots.random_bot")
    sys.exit(slow_reason())
