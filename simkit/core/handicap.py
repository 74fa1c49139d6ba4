"""Any bot, weakened by `error` and `bar`."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from simkit.core.bot import Bot, CompiledBot, link_bot
from simkit.core.compiling.engine import c_address
from simkit.core.decision import Decision, Option
from simkit.core.kernel.offers import ASK, Offer


class Handicapped(CompiledBot):
    """It is compiled if the bot within is. That bot sees only the options left to it."""

    def __init__(self, bot: Bot, error: float, bars: Sequence[str]) -> None:
        self.bot, self.error, self.bars = bot, error, tuple(bars)
        self._asks_a_person = bot._asks_a_person

    @abstractmethod
    def read_bars(self, variant: Any) -> Any:
        """A new record of what is barred, with a `weakness` to fill in."""

    @abstractmethod
    def hide_barred(self, table: Any, handicap: Any, offer: Offer, key: int) -> int:
        """Take the barred options off a table. Returns the pick among the rest, or `ASK`."""

    def compiled_address(self, variant: Any) -> int:
        inner = isinstance(self.bot, CompiledBot) and self.bot.compiled_address(variant)
        return c_address(self.pick_function(variant)) if inner else 0

    def make_memory(self, variant: Any) -> Any:
        handicap = self.read_bars(variant)
        handicap.weakness.error = self.error
        link_bot(handicap.weakness.bot, self.bot, variant)
        return handicap

    def choose(self, observation: Any, decision: Decision) -> Option | str:
        offer, key = Offer(), self.rng.next_key()
        pick = self.hide_barred(observation._table, self.memory(observation._variant()), offer, key)
        left = tuple(decision.options[place] for place in offer.places[: offer.left])
        if pick != ASK:
            return left[pick]
        self.bot.rng.seed(key)
        return self.bot.choose(observation, replace(decision, options=left))
