"""What a bot can be barred from."""

import functools

from simkit.core.compiling.native import copy_into
from simkit.core.names import name_key
from simkit.rftg.cards.card_groups import cards_meant
from simkit.rftg.catalog import ACTIONS
from simkit.rftg.kernel.handicap import Handicap
from simkit.rftg.kernel.table import Action
from simkit.rftg.ruleset import Ruleset

_ACTIONS = ACTIONS | {
    "explore": Action.EXPLORE_5 | Action.EXPLORE_1_1,
    "consume": Action.CONSUME_TRADE | Action.CONSUME_2X,
}
_SWITCHES = ("prestige_actions", "takeovers")


@functools.lru_cache(maxsize=16)
def _cached_bars(ruleset: Ruleset, bars: tuple[str, ...]) -> Handicap:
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


def read_bars(ruleset: Ruleset, bars: tuple[str, ...]) -> Handicap:
    """A bar names an action, a card, a kind of card, `prestige_actions` or `takeovers`."""
    handicap = Handicap()
    copy_into(handicap, _cached_bars(ruleset, bars))
    return handicap
