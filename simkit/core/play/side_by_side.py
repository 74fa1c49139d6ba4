"""Playing a batch's games side by side, so that a `BatchBot` is asked about many at once.

A kernel logs one game at a time. So the games are first played with no log, and the batch loop
then makes their picks again.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from simkit.core.base.state import BaseState
from simkit.core.bot import CompiledBot, Entrant, link_bots
from simkit.core.compiling.engine import c_address
from simkit.core.compiling.native import PickFunction, address_of
from simkit.core.game import Batch, Game
from simkit.core.kernel.batch import Policies
from simkit.core.kernel.transcript import (
    Cursor,
    Recorder,
    Transcript,
    pick_and_record,
    pick_as_recorded,
)
from simkit.core.play.panel import LiveGame, Panel
from simkit.core.play.watchdog import watched


class _Replayer(CompiledBot):
    """Makes every seat's picks, game after game."""

    def __init__(self, picks: bytes) -> None:
        self.picks = np.frombuffer(picks, np.uint8).copy()

    def pick_function(self, variant: Any) -> PickFunction:
        return pick_as_recorded

    def make_memory(self, variant: Any) -> Cursor:
        cursor = Cursor()
        cursor.first = self.picks.ctypes.data
        cursor.end = cursor.first + len(self.picks)
        return cursor


class _Games:
    def __init__(self, game: Game, batch: Batch) -> None:
        self.game, self.batch = game, batch
        self.transcript, self.recorders = Transcript(), [Recorder() for _ in batch.bots]
        self.linked = link_bots([each.bot for each in self.recorders], batch.bots, game.variant)
        self.seatings = [self._seating(turn) for turn in range(batch.rotations)]
        self.picks = {batch.first_game + number: bytearray() for number in range(batch.games)}

    def _seating(self, turn: int) -> Policies:
        policies = Policies()
        for seat, recorder in enumerate(self.recorders[turn:] + self.recorders[:turn]):
            recorder.transcript = self.transcript
            if recorder.bot.function:
                policy = policies.seats[seat]
                policy.function, policy.memory = c_address(pick_and_record), address_of(recorder)
        return policies

    def _begin(self, game_id: int) -> LiveGame:
        deal, turn = divmod(game_id, self.batch.rotations)
        state, bots = self.game.new_state(self.batch.seed, deal), self.batch.bots
        assert isinstance(state, BaseState)
        return LiveGame(game_id, state, [*bots[turn:], *bots[:turn]])

    def _needs_python(self, live: LiveGame) -> bool:
        """Let the compiled bots play on."""
        live.state._play_on(self.seatings[live.game_id % self.batch.rotations])
        self.picks[live.game_id].extend(self.transcript.picks[: self.transcript.size])
        self.transcript.size = 0
        return bool(live.state._table.option_count)

    def play(self) -> bytes:
        """The picks of all the games, in order."""
        width, panel = max(entrant.batch_size for entrant in self.batch.bots), Panel()
        to_come = filter(self._needs_python, map(self._begin, self.picks))
        games: list[LiveGame] = []
        while True:
            games = list(filter(self._needs_python, games))
            games += (live for _, live in zip(range(width - len(games)), to_come, strict=False))
            if not games:
                return b"".join(self.picks.values())
            for live, pick in zip(games, panel.picks(games), strict=True):
                self.picks[live.game_id].append(pick)
                live.state._take(pick)


def repeating(batch: Batch, picks: bytes) -> Batch:
    """The same games, with stand-ins under the bots' names that make these picks."""
    replayer = _Replayer(picks)
    return replace(batch, bots=[Entrant(bot.name, lambda: replayer) for bot in batch.bots])


def played_side_by_side(game: Game, batch: Batch) -> Batch:
    """The same games, with stand-ins that repeat what the bots picked."""
    return repeating(batch, watched(_Games(game, batch).play))
