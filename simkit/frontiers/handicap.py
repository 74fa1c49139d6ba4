"""What a bot can be barred from."""

from typing import Any

from simkit.core.compiling.native import PickFunction
from simkit.core.handicap import Handicapped
from simkit.core.kernel.offers import Offer
from simkit.core.names import name_key
from simkit.frontiers.catalog import ACTIONS
from simkit.frontiers.kernel.handicap import Handicap, hide_barred, pick_with_handicap
from simkit.frontiers.ruleset import Ruleset


class WeakenedBot(Handicapped):
    """In the board game."""

    def pick_function(self, variant: Ruleset) -> PickFunction:
        return pick_with_handicap

    def read_bars(self, variant: Ruleset) -> Handicap:
        handicap = Handicap()
        for text in self.bars:
            if name_key(text) in ACTIONS:
                handicap.actions |= 1 << ACTIONS[name_key(text)]
                continue
            spaced = text if variant.catalog.find(text) else text.replace("_", " ")
            for tile in variant.tiles_meant(spaced, tuple(ACTIONS)):
                handicap.tiles[tile] = True
        return handicap

    def hide_barred(self, table: Any, handicap: Handicap, offer: Offer, key: int) -> int:
        return hide_barred(table, handicap, offer, key)
