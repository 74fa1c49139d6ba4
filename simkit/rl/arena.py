"""Many games for one agent, stepped together by a kernel."""

import ctypes
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.core.base.delegation import mark_steps
from simkit.core.base.encoding import Array, Encoding, Mask
from simkit.core.base.game import BaseGame
from simkit.core.base.state import BaseState
from simkit.core.bot import Entrant
from simkit.core.compiling.native import address_of
from simkit.core.errors import EngineError, InputError
from simkit.core.kernel.arena import Slot, Status
from simkit.core.play.panel import LiveGame, Panel
from simkit.rl.agent import Company

MOST_EMPTY_GAMES = 1000
"""In a row, in which the agent has no decision to make."""
_SLOT: Any = np.dtype(Slot)


class AgentArena:
    """Slot `i` plays games `i`, `i + count` and so on, of a run whose first bot is the agent.

    `arrays` and `masks` have a row for each slot. They are new after each `play`.
    """

    def __init__(
        self,
        game: BaseGame[Any, Any],
        count: int,
        opponents: Sequence[Entrant],
        company: Company,
        seat: int | None,
    ) -> None:
        ruleset = game.variant
        self.encoding: Encoding = ruleset.encoding
        self._kept_alive = company, game
        self._games, self._step_games = game.new_games(), ruleset.kernel.step_games
        self._arena = arena = self._games.arena
        arena.layout, arena.count = self.encoding._layout, count
        arena.rotations = game.players if seat is None else 1
        mark_steps(arena.kept, company.kept, ruleset)
        bots = [None, *opponents]
        self._entrants = [
            company.seat(arena.seatings[own], bots[len(bots) - own :] + bots[: len(bots) - own])
            for own in range(game.players)
        ]
        # One NumPy array, for which it asks the system for large pages.
        kind: Any = ruleset.kernel.new_table
        memory = np.zeros((count, ctypes.sizeof(kind)), np.uint8)
        self.states: list[BaseState] = [
            game.state_class(ruleset, kind.from_buffer(row)) for row in memory
        ]
        self.slots = np.frombuffer(arena.slots, _SLOT, count)
        self.slots["seat"] = seat or 0
        self.slots["table"] = [address_of(state._table) for state in self.states]
        self._panel, self._live = Panel(), dict[int, LiveGame]()
        self.over = np.zeros(count, np.bool_)
        """The slots whose games have ended."""
        self._new_arrays()

    def _new_arrays(self) -> None:
        """The agent may keep the last ones."""
        count, layout = len(self.slots), self.encoding._layout
        self.arrays: Array = np.empty((count, layout.size), np.float32)
        self.masks: Mask = np.zeros((count, layout.action_count), np.bool_)
        self._arena.arrays, self._arena.masks = self.arrays.ctypes.data, self.masks.ctypes.data

    def _live_game(self, index: int) -> LiveGame:
        game_id, seat = int(self.slots["game"][index]), self.slots["seat"][index]
        if index not in self._live or self._live[index].game_id != game_id:
            self._live[index] = LiveGame(game_id, self.states[index], self._entrants[seat])
        return self._live[index]

    def _run(self) -> None:
        """Until each game is over or needs the agent."""
        status = self.slots["status"]
        while True:
            self._step_games(self._games)
            if self.slots["stuck"].any():
                self._raise(int(self.slots["stuck"].argmax()))
            if not (waiting := (status == Status.ASK_BOT.value).nonzero()[0].tolist()):
                self.over = status == Status.OVER.value
                return
            games = [self._live_game(index) for index in waiting]
            for live, pick in zip(games, self._panel.picks(games), strict=True):
                live.state._take(pick)
            status[waiting] = Status.ANSWERED

    def _raise(self, index: int) -> None:
        state = self.states[index]
        try:
            state.check()
            self.encoding._view(state._table, state._table.seat)
            raise EngineError("the game cannot go on")
        except EngineError as error:
            game_id = self.slots["game"][index]
            raise EngineError(f"seed {self._arena.seed}, game {game_id}: {error}") from None

    def _begin(self, which: NDArray[np.bool_]) -> None:
        """Run, with new games in some slots. One in which the agent has no decision is skipped."""
        slots = self.slots
        for _ in range(MOST_EMPTY_GAMES):
            slots["status"][which] = Status.NEW.value
            self._run()
            if not (which := which & self.over).any():
                return
        raise InputError(f"the agent had no decision in {MOST_EMPTY_GAMES:,} games in a row")

    def reset(self, seed: int | None) -> None:
        """Begin the first games of a seed; or with none, each slot's next game."""
        self._new_arrays()
        self._live.clear()
        if seed is not None:
            self._arena.seed, self.slots["next_game"] = seed, np.arange(len(self.slots))
        self._begin(np.ones(len(self.slots), np.bool_))

    def play(self, actions: NDArray[Any]) -> None:
        """Take legal actions. A slot whose game is over begins its next instead."""
        self._new_arrays()
        self.slots["action"], self.slots["status"] = actions, Status.ACTED.value
        self._begin(self.over)

    def replace_ended(self) -> None:
        """Begin the next game wherever one is over, and leave the other rows as they are."""
        self._begin(self.over)
