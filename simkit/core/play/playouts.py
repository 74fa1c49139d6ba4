"""Finishing a game many times from one position."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from simkit.core.base.state import BaseState
from simkit.core.bot import Entrant, Seat, link_bots
from simkit.core.compiling.native import address_of
from simkit.core.game import Game
from simkit.core.kernel.batch import Policies, ask_policy
from simkit.core.state import State


class Playouts:
    """One thread's work on one state."""

    def __init__(self, game: Game, state: State, bots: Sequence[Entrant]) -> None:
        assert isinstance(state, BaseState)
        self.game, self.source, self.bots = game, state, bots
        self.policies = Policies()
        self.linked = link_bots(self.policies.seats, bots, game.variant)
        self.unfinished: list[bool] = []
        """For each game played, in order: whether the round limit stopped it."""

    def _new_seats(self, number: int) -> list[Seat]:
        return [Seat(entrant, number) for entrant in self.bots]

    def _pick(self, seats: list[Seat], state: BaseState) -> None:
        table, key = state._table, state._bot_key()
        index = ask_policy(self.policies, address_of(table), table.seat, table.option_count, key)
        state._take(seats[table.seat].pick(state, key) if index < 0 else index)

    def _finish(self, state: BaseState, number: int) -> NDArray[np.float64]:
        seats = self._new_seats(number)
        state._play_on(self.policies)
        while state.decision():
            self._pick(seats, state)
            state._play_on(self.policies)
        self.unfinished.append(state._unfinished)
        shares = np.zeros(self.game.seats)
        shares[list(state.winners)] = 1 / len(state.winners)
        return shares

    def of_options(self, keys: Sequence[int]) -> NDArray[np.float64]:
        """The mover's share of the win, for each key and option.

        Each key deals again all that the mover does not know, the same for every option.
        """
        seat, options = self.source._table.seat, self.source._table.option_count
        wins = np.zeros((len(keys), options))
        for number, key in enumerate(keys):
            world = self.source._determinization(key, partial(self._pick, self._new_seats(number)))
            for option in range(options):
                branch = world.copy()
                branch._take(option)
                wins[number, option] = self._finish(branch, number)[seat]
        return wins

    def of_seats(self, keys: Sequence[int]) -> NDArray[np.float64]:
        """Each seat's share of the win, for each key. A key deals only what nobody has seen."""
        return np.array(
            [self._finish(self.source._with_unseen_redealt(key), n) for n, key in enumerate(keys)]
        )
