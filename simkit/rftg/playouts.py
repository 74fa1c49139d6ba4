"""Finishing a game many times from one position."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from simkit.core.bot import Entrant, Seat, link_bots
from simkit.core.kernel.batch import Halt
from simkit.rftg.kernel.batch import bot_key
from simkit.rftg.kernel.flow import apply, copy_table, resume_from
from simkit.rftg.kernel.hidden import Start, deal_hidden
from simkit.rftg.kernel.hidden_choices import Mover, is_back, take_back_choices
from simkit.rftg.kernel.playouts import Policies, let_bot_pick, play_on
from simkit.rftg.kernel.table import Table, Zone
from simkit.rftg.state import State


class Playouts:
    """One thread's work on one state."""

    def __init__(self, state: State, bots: Sequence[Entrant]) -> None:
        self.ruleset, self.source, self.bots = state._ruleset, state._table, bots
        self.policies = Policies()
        self.linked = link_bots(self.policies.seats, bots, self.ruleset)

    def _new_seats(self, number: int) -> list[Seat]:
        return [Seat(entrant, number) for entrant in self.bots]

    def _pick(self, table: Table, seats: list[Seat]) -> None:
        if let_bot_pick(table, self.policies) != Halt.FINISHED:
            apply(table, seats[table.seat].pick(State(self.ruleset, table), bot_key(table)))

    def _finish(self, table: Table, number: int) -> NDArray[np.float64]:
        seats = self._new_seats(number)
        play_on(table, self.policies)
        while table.option_count:
            self._pick(table, seats)
            play_on(table, self.policies)
        state = State(self.ruleset, table)
        if table.dead_end:
            state.check()
        shares = np.zeros(self.ruleset.rules.players)
        shares[list(state.winners)] = 1 / len(state.winners)
        return shares

    def of_options(self, keys: Sequence[int]) -> NDArray[np.float64]:
        """See `Game.try_options`. Bots make the other seats' face-down choices afresh."""
        world, branch, mover = Table(), Table(), Mover()
        wins = np.zeros((len(keys), self.source.option_count))
        for number, key in enumerate(keys):
            copy_table(world, self.source)
            deal_hidden(world, key)
            take_back_choices(world, mover)
            seats = self._new_seats(number)
            while not is_back(world, mover):
                self._pick(world, seats)
            for option in range(self.source.option_count):
                copy_table(branch, world)
                apply(branch, option)
                wins[number, option] = self._finish(branch, number)[mover.seat]
        return wins

    def of_seats(self, keys: Sequence[int]) -> NDArray[np.float64]:
        """See `Game.try_seats`."""
        start, table = Start(), Table()
        copy_table(start.table, self.source)
        for card, spot in enumerate(self.source.spots):
            stacked = spot.zone == Zone.HAND and self.source.players[spot.holder].robot
            start.loose[card] = stacked or (
                spot.zone in (Zone.SUPPLY, Zone.GOOD) and not spot.known
            )
        wins = np.zeros((len(keys), self.ruleset.rules.players))
        for number, key in enumerate(keys):
            resume_from(table, start, key)
            wins[number] = self._finish(table, number)
        return wins
