"""Any bot, weakened by `error` and `bar`, or held to a scenario's plan."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from simkit.core.base.ruleset import BaseRuleset
from simkit.core.bot import Bot, CompiledBot, choose_at, link_bot
from simkit.core.compiling.engine import c_address
from simkit.core.compiling.native import PickFunction, address_of
from simkit.core.decision import Decision, Option
from simkit.core.errors import InputError
from simkit.core.hosting import Host
from simkit.core.kernel.batch import Policy, Schedule
from simkit.core.kernel.offers import ASK, Offer
from simkit.core.kernel.plans import FORBIDDEN

ReadBars = Callable[[Any, tuple[str, ...]], Any]
"""Makes a new kernel record of what some `bar` words forbid in a ruleset.

The record has a `weakness`, which is filled in here, and a link to a `plan`.
"""


class Handicapped(CompiledBot):
    """It is compiled if the bot within is. That bot sees only the options left to it."""

    def __init__(self, bot: Bot, error: float, bars: Sequence[str], read_bars: ReadBars) -> None:
        self.bot, self.error, self.bars, self.read_bars = bot, error, tuple(bars), read_bars
        self._asks_a_person = bot._asks_a_person

    def pick_function(self, variant: BaseRuleset) -> PickFunction:
        return variant.kernel.pick_with_handicap

    def compiled_address(self, variant: BaseRuleset) -> int:
        inner = isinstance(self.bot, CompiledBot) and self.bot.compiled_address(variant)
        return c_address(self.pick_function(variant)) if inner else 0

    def make_memory(self, variant: BaseRuleset) -> Any:
        handicap = self.read_bars(variant, self.bars)
        handicap.weakness.error = self.error
        link_bot(handicap.weakness.bot, self.bot, variant)
        return handicap

    def _link(self, policy: Policy, variant: BaseRuleset) -> None:
        handicap = self.memory(variant)
        if handicap.weakness.bot.function:
            policy.function = c_address(self.pick_function(variant))
            policy.memory = address_of(handicap)

    def _sit(self, host: Host) -> None:
        self.bot._sit(host)

    def _log_forecasts(self, schedule: Schedule | None, variant: BaseRuleset) -> bool:
        return self.bot._log_forecasts(schedule, variant)

    def _narrowed(self, observation: Any, decision: Decision, key: int) -> Option | Decision:
        """The pick, if the handicap makes it; or else the decision that is left to the bot."""
        variant: BaseRuleset = observation._variant()
        offer = Offer()
        pick = variant.kernel.hide_barred(observation._table, self.memory(variant), offer, key)
        if pick == FORBIDDEN:
            raise InputError("the rules forbid the action that the scenario forces")
        left = tuple(decision.options[place] for place in offer.places[: offer.left])
        return replace(decision, options=left) if pick == ASK else left[pick]

    def choose(self, observation: Any, decision: Decision) -> Option | str:
        key = self.rng.next_key()
        if isinstance(left := self._narrowed(observation, decision, key), Option):
            return left
        self.bot.rng.seed(key)
        return self.bot.choose(observation, left)

    def _choose_for_keys(
        self, observations: Sequence[Any], decisions: Sequence[Decision], keys: Sequence[int]
    ) -> list[Any]:
        left = list(map(self._narrowed, observations, decisions, keys))
        asked = [place for place, each in enumerate(left) if isinstance(each, Decision)]
        chosen = choose_at(self.bot, asked, observations, left, keys)
        return [chosen.get(place, each) for place, each in enumerate(left)]
