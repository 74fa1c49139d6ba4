"""Any bot, weakened by `error` and `bar`."""

import functools
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from simkit.core.bot import Bot, CompiledBot, link_bot
from simkit.core.compiled import c_address
from simkit.core.decision import Decision, Option
from simkit.core.native import PickFunction, copy_into
from simkit.rftg.card_groups import cards_meant
from simkit.rftg.catalog import ACTIONS
from simkit.rftg.kernel.handicap import ASK, Handicap, Offer, hide_barred, pick_with_handicap
from simkit.rftg.kernel.table import Action
from simkit.rftg.phrases import name_key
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


class Handicapped(CompiledBot):
    """It is compiled if the bot within is. That bot sees only the options left to it."""

    def __init__(self, bot: Bot, error: float, bars: Sequence[str]) -> None:
        self.bot, self.error, self.bars = bot, error, tuple(bars)
        self._asks_a_person = bot._asks_a_person

    def pick_function(self) -> PickFunction:
        return pick_with_handicap

    def compiled_address(self) -> int:
        inner = isinstance(self.bot, CompiledBot) and self.bot.compiled_address()
        return c_address(pick_with_handicap) if inner else 0

    def work_out(self, variant: Ruleset) -> Handicap:
        handicap = Handicap()
        copy_into(handicap, _read_bars(variant, self.bars))
        handicap.error = self.error
        link_bot(handicap.bot, self.bot, variant)
        return handicap

    def choose(self, observation: Any, decision: Decision) -> Option | str:
        table, offer, key = observation._table, Offer(), self.rng.next_key()
        pick = hide_barred(table, self.memory(observation._variant()), offer, key)
        left = tuple(decision.options[place] for place in offer.places[: table.option_count])
        if pick != ASK:
            return left[pick]
        self.bot.rng.seed(key)
        return self.bot.choose(observation, replace(decision, options=left))
