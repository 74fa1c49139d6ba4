"""Drives the kernel's batch loop: asks bots written in Python, and empties the log tapes."""

import numpy as np

from simkit.core.bot import Seat, link_bots
from simkit.core.columns import Cells, drain
from simkit.core.errors import EngineError
from simkit.core.game import Batch
from simkit.core.kernel.batch import Halt
from simkit.core.native import field_hints
from simkit.rftg.kernel import batch as kernel
from simkit.rftg.kernel.hidden import Start
from simkit.rftg.kernel.log_rows import Tapes
from simkit.rftg.ruleset import Ruleset
from simkit.rftg.state import State


class BatchPlayer:
    """Plays one batch."""

    def __init__(self, ruleset: Ruleset, start: Start | None, batch: Batch) -> None:
        self.ruleset, self.batch = ruleset, batch
        self.record = record = kernel.Batch()
        record.rules, record.start = ruleset.rules, start
        record.seed, record.first_game, record.games = batch.seed, batch.first_game, batch.games
        record.rotations, record.level, record.checking = (
            batch.rotations,
            batch.level,
            batch.checking,
        )
        self.state = State(ruleset, record.table)
        self.seats: dict[int, Seat] = {}
        if len(batch.bots) != ruleset.rules.choosers or not 1 <= batch.rotations <= len(batch.bots):
            raise ValueError("a batch needs one bot for each seat, and at most as many rotations")
        self.linked = link_bots(record.policies, batch.bots, ruleset)

    def _seat_to_move(self) -> Seat:
        game_id, seat = self.batch.first_game + self.record.finished, self.record.table.seat
        if seat not in self.seats or self.seats[seat].game_id != game_id:
            bots = self.batch.bots
            self.seats[seat] = Seat(
                bots[(seat + game_id % self.batch.rotations) % len(bots)], game_id
            )
        return self.seats[seat]

    def _raise(self, halt: int) -> None:
        seat = self._seat_to_move()
        if halt == Halt.ILLEGAL_PICK:
            raise seat.failure(self.state, f"picked option number {self.record.answer}")
        try:
            self.state.check()
        except EngineError as error:
            raise EngineError(f"seed {self.batch.seed}, game {seat.game_id}: {error}") from None

    def play(self) -> dict[str, Cells]:
        """All that the batch wrote on each tape."""
        record = self.record
        chunks: dict[str, list[Cells]] = {name: [] for name in field_hints(Tapes)}
        while True:
            halt = kernel.play_batch(record)
            if halt == Halt.ASK_BOT:
                record.answer = self._seat_to_move().pick(self.state, kernel.bot_key(record.table))
                record.answered = True
                continue
            if halt not in (Halt.FINISHED, Halt.TAPE_FULL):
                self._raise(halt)
            for name, taken in chunks.items():
                taken.append(drain(getattr(record.tapes, name)))
            if halt == Halt.FINISHED:
                return {name: np.concatenate(taken) for name, taken in chunks.items()}
