"""The games that a scenario can name."""

import importlib

from simkit.core.game import Game
from simkit.core.names import look_up

DEFAULT_GAME = "rftg"
GAMES = {
    "rftg": ("simkit.rftg.game", "RaceForTheGalaxy"),
    "frontiers": ("simkit.frontiers.game", "NewFrontiers"),
}


def game_class(name: str) -> type[Game]:
    """The class behind a scenario's `game` key."""
    module, member = GAMES[look_up("game", name, GAMES)]
    found: type[Game] = getattr(importlib.import_module(module), member)
    return found
