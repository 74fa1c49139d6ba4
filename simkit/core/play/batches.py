"""Drives a kernel's batch loop: asks bots written in Python, and empties the log tapes."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from simkit.core.base.state import BaseState
from simkit.core.bot import Bot, Entrant, Seat, all_compiled, link_bots, need_watching
from simkit.core.compiling.native import field_hints
from simkit.core.errors import EngineError
from simkit.core.game import Batch, Game
from simkit.core.kernel.batch import Halt, Schedule, Tapes
from simkit.core.kernel.offers import ASK
from simkit.core.play.columns import Cells, drain
from simkit.core.play.side_by_side import played_side_by_side, repeating
from simkit.core.play.watchdog import watched


class BatchPlayer:
    """Plays one batch. `state` is a view of the table on which the kernel plays."""

    def __init__(self, game: Game, batch: Batch, schedule: Schedule, state: BaseState) -> None:
        if len(batch.bots) != game.players or not 1 <= batch.rotations <= len(batch.bots):
            raise ValueError("a batch needs one bot for each seat, and at most as many rotations")
        if batch.picks is not None:
            batch = repeating(batch, batch.picks)
        elif any(entrant.batch_size for entrant in batch.bots):
            batch = played_side_by_side(game, batch)
        self.batch, self.schedule, self.state = batch, schedule, state
        schedule.seed, schedule.first_game = batch.seed, batch.first_game
        schedule.games, schedule.players = batch.games, game.players
        schedule.rotations, schedule.level = batch.rotations, batch.level
        schedule.checking = batch.checking
        self.seats: dict[int, Seat] = {}
        self.linked = link_bots(schedule.policies.seats, batch.bots, game.variant)
        self.watching = need_watching(self.linked, game.variant)
        self.compiled = all_compiled(self.linked, game.variant)
        self.variant = game.variant

    def _made_to_log(self, entrant: Entrant) -> Bot:
        bot = entrant.make()
        bot._log_forecasts(self.schedule, self.variant)
        return bot

    def _seat_to_move(self) -> Seat:
        game_id, seat = self.batch.first_game + self.schedule.finished, self.state._table.seat
        if seat not in self.seats or self.seats[seat].game_id != game_id:
            bots = self.batch.bots
            entrant = bots[(seat + game_id % self.batch.rotations) % len(bots)]
            logging = replace(entrant, make=partial(self._made_to_log, entrant))
            self.seats[seat] = Seat(logging, game_id)
        return self.seats[seat]

    def _raise(self, halt: int) -> None:
        seat = self._seat_to_move()
        if halt == Halt.ILLEGAL_PICK:
            raise seat.failure(self.state, f"picked option number {self.schedule.answer}")
        try:
            self.state.check()
        except EngineError as error:
            raise EngineError(f"seed {self.batch.seed}, game {seat.game_id}: {error}") from None

    def play(self, play_batch: Callable[[], int]) -> dict[str, Cells]:
        """All that was written on each tape. There are `forecasts` only if some bot makes them."""
        forecasting = [
            bot for bot in self.linked if bot._log_forecasts(self.schedule, self.variant)
        ]
        try:
            play = partial(self._play, play_batch)
            cells = watched(play) if self.watching else play()
        finally:
            # A bot may outlive the batch, as it does in a training.
            for bot in forecasting:
                bot._log_forecasts(None, self.variant)
        if not forecasting:
            del cells["forecasts"]
        return cells

    def _play(self, play_batch: Callable[[], int]) -> dict[str, Cells]:
        schedule = self.schedule
        chunks: dict[str, list[Cells]] = {name: [] for name in field_hints(Tapes)}
        while True:
            halt = play_batch()
            # A delegate's function gives `ASK` for the decisions that are not left to it.
            kept = halt == Halt.ILLEGAL_PICK and schedule.answer == ASK and not self.compiled
            if halt == Halt.ASK_BOT or kept:
                schedule.answer = self._seat_to_move().pick(self.state, self.state._bot_key())
                schedule.answered = True
                continue
            if halt not in (Halt.FINISHED, Halt.TAPE_FULL):
                self._raise(halt)
            for name, taken in chunks.items():
                taken.append(drain(getattr(schedule.tapes, name)))
            if halt == Halt.FINISHED:
                return {name: np.concatenate(taken) for name, taken in chunks.items()}
