"""The games that a scenario can name."""

import importlib

from simkit.core.errors import unknown
from simkit.core.game import Game

DEFAULT_GAME = "rftg"
GAMES = {
    "rftg": ("simkit.rftg.game", "RaceForTheGalaxy"),
    "frontiers": ("simkit.frontiers.game", "NewFrontiers"),
}


def game_class(name: str) -> type[Game]:
    """The class behind a scenario's `game` key."""
    if name not in GAMES:
        raise unknown("game", name, GAMES)
    module, member = GAMES[name]
    found: type[Game] = getattr(importlib.import_module(module), member)
    return found
