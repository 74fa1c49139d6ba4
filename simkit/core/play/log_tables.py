"""The tables that every game logs alike, from the cells on its tapes."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import IntEnum
from typing import ClassVar

import numpy as np
import pyarrow as pa

from simkit.core.decision import Option
from simkit.core.game import Batch
from simkit.core.kernel.batch import Level
from simkit.core.pieces.piece import Piece
from simkit.core.play.columns import Cells, lists_of, named, row_numbers


def ending_name(reasons: Iterable[IntEnum], ending: int) -> str:
    """Such as `tableau`, or `tableau+chips` when both ended the game."""
    return "+".join(reason.name.lower() for reason in reasons if ending & reason)


def card_info(pieces: Iterable[Piece]) -> pa.Table:
    """One row for each different card or tile."""
    cards = list(pieces)
    text, small = pa.string(), pa.int16()
    columns = {
        "card": ("name", text),
        "type": ("type", text),
        "cost": ("cost", small),
        "vp": ("vp", small),
        "kind": ("kind", text),
        "goods": ("goods", text),
        "keywords": ("keywords", pa.list_(text)),
        "copies": ("copies", small),
        "start_world": ("start_world", small),
        "text": ("text", text),
    }
    return pa.table(
        {
            column: pa.array([getattr(card, field) for card in cards], kind)
            for column, (field, kind) in columns.items()
        }
    )


class LogTables(ABC):
    """The tables of one finished batch."""

    ENDINGS: ClassVar[Sequence[IntEnum]]
    PHASES: ClassVar[Sequence[IntEnum]]
    STEPS: ClassVar[Sequence[IntEnum]]

    def __init__(
        self, batch: Batch, cells: Mapping[str, Cells], seats: int, option: Callable[[int], Option]
    ) -> None:
        self.batch, self.cells, self.seats, self.option = batch, cells, seats, option
        self.game_ids = np.arange(batch.first_game, batch.first_game + batch.games, dtype=np.int64)
        self.rounds, self.endings, self.pick_counts = self.columns("games", 3)

    def columns(self, tape: str, width: int) -> Sequence[Cells]:
        """A tape of rows with so many cells."""
        return list(self.cells[tape].reshape(-1, width).T)

    def all(self) -> dict[str, pa.Table]:
        """Those of the batch's level."""
        makers = {
            "games": (Level.GAMES, self._games),
            "players": (Level.GAMES, self._players),
            "goals": (Level.GAMES, self._goals),
            "cards": (Level.CARDS, self._cards),
            "rounds": (Level.ROUNDS, self._rounds),
            "decisions": (Level.DECISIONS, self._decisions),
        }
        return {name: make() for name, (level, make) in makers.items() if level <= self.batch.level}

    @abstractmethod
    def _players(self) -> pa.Table: ...

    @abstractmethod
    def _goals(self) -> pa.Table: ...

    @abstractmethod
    def _cards(self) -> pa.Table: ...

    @abstractmethod
    def _rounds(self) -> pa.Table: ...

    def _seating(self, automata: Sequence[str] = ()) -> dict[str, object]:
        """The first columns of `players`."""
        game_ids = np.repeat(self.game_ids, self.seats)
        seats = np.tile(np.arange(self.seats, dtype=np.int8), self.batch.games)
        bots = [*(entrant.name for entrant in self.batch.bots), *automata]
        played_by = named((seats + game_ids % self.batch.rotations) % self.seats, bots)
        return {"game_id": game_ids, "seat": seats, "bot": played_by}

    def _games(self) -> pa.Table:
        offsets = np.concatenate([[0], np.cumsum(self.pick_counts)]).astype(np.int32)
        buffers = [None, pa.py_buffer(offsets), pa.py_buffer(self.cells["picks"].astype(np.uint8))]
        endings = [ending_name(self.ENDINGS, bits) for bits in range(sum(self.ENDINGS) + 1)]
        return pa.table(
            {
                "game_id": self.game_ids,
                "deal_id": self.game_ids // self.batch.rotations,
                "players": np.full(self.batch.games, self.seats, np.int8),
                "rounds": self.rounds.astype(np.int16),
                "end_reason": named(self.endings, endings),
                "picks": pa.Array.from_buffers(pa.binary(), self.batch.games, buffers),
            }
        )

    def _decisions(self) -> pa.Table:
        seat, number, phase, step, counts, chosen = self.columns("decisions", 6)
        used = np.zeros(self.cells["options"].max(initial=0) + 1, np.bool_)
        used[self.cells["options"]] = True
        codes = np.flatnonzero(used)
        texts = [str(self.option(code)) for code in codes.tolist()]
        return pa.table(
            {
                "game_id": np.repeat(self.game_ids, self.pick_counts),
                "step": row_numbers(self.pick_counts),
                "seat": seat.astype(np.int8),
                "round": number.astype(np.int16),
                "phase": named(phase, [each.name.lower() for each in self.PHASES]),
                "kind": named(step, [each.name.lower() for each in self.STEPS]),
                "options": lists_of(named(self.cells["options"], texts, codes=codes), counts),
                "chosen": named(chosen, texts, codes=codes),
            }
        )
