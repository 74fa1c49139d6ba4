"""What both environments know of an agent: its spaces, its seed, its seat's bots and its errors."""

import secrets
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
from gymnasium import spaces

from simkit.core.base.delegation import checked_kinds, link_delegate
from simkit.core.base.encoding import Encoding
from simkit.core.base.ruleset import BaseRuleset
from simkit.core.bot import Bot, Entrant, link_bot
from simkit.core.decision import Decision
from simkit.core.errors import InputError
from simkit.core.game import Game
from simkit.core.kernel.batch import Policies, Policy
from simkit.runs.arguments import checked_seed
from simkit.runs.bots.seating import find_delegate

BOUND = float(2**31)
"""The kernels count in 32 bits."""
MOST_LISTED = 12


def array_space(encoding: Encoding) -> spaces.Box:
    """That of one observation array."""
    return spaces.Box(-BOUND, BOUND, (len(encoding.labels),), np.float32)


def seed_from(seed: object) -> int:
    """The one given, or else one at random."""
    return secrets.randbits(63) if seed is None else checked_seed(seed)


def illegal(action: object, decision: Decision, encoding: Encoding) -> InputError:
    """The error for an action that the mask does not allow."""
    names = encoding.actions
    action = action.item() if isinstance(action, np.generic) else action
    what = f"{action!r:.60}"
    if type(action) is int and 0 <= action < len(names):
        what += f" ({names[action]})"
    legal = [f"{names.index(str(option))} ({option})" for option in decision.options]
    more = f" and {len(legal) - MOST_LISTED} more" * (len(legal) > MOST_LISTED)
    return InputError(
        f"action {what} is not legal for {decision}, so no move was made; the action mask allows"
        f" {', '.join(legal[:MOST_LISTED])}{more}"
    )


class Company:
    """The bots that play with an agent: its opponents, and its delegate."""

    def __init__(self, game: Game, decides: object, delegate: object) -> None:
        self.variant: BaseRuleset = game.variant
        if self.variant.plan.record is not None:
            raise InputError(
                "seats: an environment cannot force an agent's picks; leave out actions and"
                " random_start"
            )
        every = frozenset(self.variant.encoding_class.decisions)
        self.kept = every if decides is None else checked_kinds(decides, self.variant)
        """The kinds of decision that the agent makes."""
        self.delegate = find_delegate(delegate, game, Path())[1]
        self._bots: dict[Entrant, Bot] = {}
        self._records: list[Any] = []

    def __reduce__(self) -> NoReturn:
        """Kernel records hold addresses, which a copy would share."""
        raise TypeError("this environment cannot be copied or pickled: make another in its place")

    def _bot(self, entrant: Entrant) -> Bot:
        if entrant not in self._bots:
            self._bots[entrant] = entrant.make()
        return self._bots[entrant]

    def _link_agent(self, policy: Policy) -> None:
        delegate = self._bot(self.delegate)
        self._records.append(link_delegate(policy, delegate, self.kept, self.variant))

    def seat(self, policies: Policies, opponents: Sequence[Entrant | None]) -> list[Entrant]:
        """Link each seat's bot, where None is an agent. Returns whom Python asks for each seat."""
        for policy, entrant in zip(policies.seats, opponents, strict=False):
            if entrant is None:
                self._link_agent(policy)
            else:
                link_bot(policy, self._bot(entrant), self.variant)
        return [entrant or self.delegate for entrant in opponents]
