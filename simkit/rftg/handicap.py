"""What a bot can be barred from."""

import functools
from typing import Any

from simkit.core.compiling.native import PickFunction, copy_into
from simkit.core.handicap import Handicapped
from simkit.core.kernel.offers import Offer
from simkit.core.names import name_key
from simkit.rftg.cards.card_groups import cards_meant
from simkit.rftg.catalog import ACTIONS
from simkit.rftg.kernel.handicap import Handicap, hide_barred, pick_with_handicap
from simkit.rftg.kernel.table import Action
from simkit.rftg.ruleset import Ruleset

_ACTIONS = ACTIONS | {
    "explore": Action.EXPLORE_5 | Action.EXPLORE_1_1,
    "consume": Action.CONSUME_TRADE | Action.CONSUME_2X,
}
_SWITCHES = ("prestige_actions", "takeovers")


@functools.lru_cache(maxsize=16)
def _read_bars(ruleset: Ruleset, bars: tuple[str, ...]) -> Handicap:
    handicap = Handicap()
    for text in bars:
        word = name_key(text).replace(" ", "_")
        if word in _ACTIONS:
            handicap.actions |= _ACTIONS[word]
        elif word in _SWITCHES:
            setattr(handicap, word, True)
        else:
            spaced = text if ruleset.catalog.find(text) else text.replace("_", " ")
            for card in cards_meant(ruleset, spaced, (*_ACTIONS, *_SWITCHES)):
                handicap.cards[card] = True
    return handicap


class WeakenedBot(Handicapped):
    """In the card game."""

    def pick_function(self, variant: Ruleset) -> PickFunction:
        return pick_with_handicap

    def read_bars(self, variant: Ruleset) -> Handicap:
        handicap = Handicap()
        copy_into(handicap, _read_bars(variant, self.bars))
        return handicap

    def hide_barred(self, table: Any, handicap: Handicap, offer: Offer, key: int) -> int:
        return hide_barred(table, handicap, offer, key)
