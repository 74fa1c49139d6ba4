"""A `PartialBot` together with its delegate."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any

from simkit.core.base.ruleset import BaseRuleset
from simkit.core.bot import Bot, PartialBot, choose_at, link_bot
from simkit.core.compiling.engine import c_address
from simkit.core.compiling.native import address_of
from simkit.core.decision import Decision, Option
from simkit.core.errors import InputError, unknown
from simkit.core.kernel.batch import Policy, Schedule
from simkit.core.kernel.delegation import Delegation


def checked_kinds(kinds: object, variant: BaseRuleset) -> frozenset[str]:
    """The kinds of decision that a user's `decides` names."""
    listed = [kinds] if isinstance(kinds, str) else kinds
    if not isinstance(listed, list | tuple | set | frozenset) or not listed:
        raise InputError(
            f"decides: should list kinds of decision, such as ['action'], not {kinds!r:.60}"
        )
    for kind in listed:
        if kind not in variant.encoding_class.decisions:
            raise unknown("kind of decision", kind, variant.encoding_class.decisions).at("decides")
    return frozenset(listed)


def mark_steps(flags: Any, kinds: Iterable[str], variant: BaseRuleset) -> None:
    """Set the flag of each of these kinds of decision, in a kernel's array by step."""
    for kind in kinds:
        flags[variant.kernel.steps[kind.upper()]] = True


def link_delegate(
    policy: Policy, delegate: Bot, kept: Iterable[str], variant: BaseRuleset
) -> Delegation:
    """Let kernel code call a bot for all but some kinds. The caller keeps the result alive too."""
    delegation = Delegation()
    mark_steps(delegation.kept, kept, variant)
    link_bot(delegation.bot, delegate, variant)
    if delegation.bot.function:
        policy.function = c_address(variant.kernel.pick_by_delegate)
        policy.memory = address_of(delegation)
    return delegation


class Delegating(Bot):
    """The delegate picks as it would alone, whether kernel code asks it or Python does."""

    def __init__(
        self, bot: PartialBot, make_delegate: Callable[[], Bot], variant: BaseRuleset
    ) -> None:
        self.bot, self.make_delegate = bot, make_delegate
        self.kept = checked_kinds(bot.decides, variant)
        self.records: list[Delegation] = []
        self.logged: tuple[Schedule | None, Any] = None, variant

    @cached_property
    def delegate(self) -> Bot:
        """Most games never need one of their own."""
        delegate = self.make_delegate()
        delegate._log_forecasts(*self.logged)
        return delegate

    def _link(self, policy: Policy, variant: Any) -> None:
        self.records.append(link_delegate(policy, self.delegate, self.kept, variant))

    def _log_forecasts(self, schedule: Schedule | None, variant: Any) -> bool:
        self.logged = schedule, variant
        # A seat's own copy makes its delegate only when it needs one.
        return "delegate" in vars(self) and self.delegate._log_forecasts(schedule, variant)

    def _left(self, observation: Any, decision: Decision, key: int) -> Option | str:
        self.delegate.rng.seed(key)
        return self.delegate.choose(observation, decision)

    def choose(self, observation: Any, decision: Decision) -> Option | str:
        key, chosen = self.rng.next_key(), None
        if decision.kind in self.kept:
            self.bot.rng.seed(key)
            chosen = self.bot.choose(observation, decision)
        return self._left(observation, decision, key) if chosen is None else chosen

    def _choose_for_keys(
        self, observations: Sequence[Any], decisions: Sequence[Decision], keys: Sequence[int]
    ) -> list[Any]:
        own = [place for place, decision in enumerate(decisions) if decision.kind in self.kept]
        chosen = choose_at(self.bot, own, observations, decisions, keys)
        return [
            self._left(*turn) if chosen.get(place) is None else chosen[place]
            for place, turn in enumerate(zip(observations, decisions, keys, strict=True))
        ]
