"""What a bot can be barred from."""

from simkit.core.names import name_key
from simkit.frontiers.catalog import ACTIONS
from simkit.frontiers.kernel.handicap import Handicap
from simkit.frontiers.ruleset import Ruleset


def read_bars(ruleset: Ruleset, bars: tuple[str, ...]) -> Handicap:
    """A bar names an action, a tile or a kind of tile."""
    handicap = Handicap()
    for text in bars:
        if name_key(text) in ACTIONS:
            handicap.actions |= 1 << ACTIONS[name_key(text)]
            continue
        spaced = text if ruleset.catalog.find(text) else text.replace("_", " ")
        for tile in ruleset.tiles_meant(spaced, tuple(ACTIONS)):
            handicap.tiles[tile] = True
    return handicap
