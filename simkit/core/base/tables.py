"""The log as Arrow tables, from the integers that a kernel wrote on its tapes."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum

import numpy as np
import pyarrow as pa

from simkit.core.base.ruleset import BaseRuleset
from simkit.core.game import Batch
from simkit.core.kernel.batch import MARGIN_STEPS, NULL_CELL, WIN_STEPS, Level
from simkit.core.pieces.piece import Piece
from simkit.core.play.columns import (
    Cells,
    column_of,
    listed,
    lists_of,
    named,
    optional,
    row_numbers,
    table_of,
)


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
    return table_of(
        {
            column: listed([getattr(card, field) for card in cards], kind)
            for column, (field, kind) in columns.items()
        }
    )


def win_shares(winners: Cells) -> Cells:
    """The `win` column, from how many seats share the win, or 0 for a seat that lost."""
    shares: Cells = (winners > 0) / np.maximum(winners, 1)
    return shares


def action_lists(actions: Cells, bits: Mapping[str, int]) -> pa.Array:
    """The `actions` column, from sets of bits and the bit of each name."""
    chosen = actions[:, None] & np.array(list(bits.values())) > 0
    return lists_of(named(np.nonzero(chosen)[1], list(bits)), chosen.sum(axis=1))


def option_columns(
    ruleset: BaseRuleset, steps: Cells, options: Cells, counts: Cells, chosen: Cells
) -> dict[str, pa.Array]:
    """What some decisions asked, offered and got. Their `options` lie end to end."""
    used = np.zeros(options.max(initial=0) + 1, np.bool_)
    used[options] = True
    codes = np.flatnonzero(used)
    texts = [str(ruleset.catalog.option(code)) for code in codes.tolist()]
    return {
        "kind": named(steps, [each.name.lower() for each in ruleset.kernel.steps]),
        "options": lists_of(named(options, texts, codes=codes), counts),
        "chosen": named(chosen, texts, codes=codes),
    }


class BaseTables(ABC):
    """The tables of one finished batch. A game puts four of them together from its own cells."""

    def __init__(self, ruleset: BaseRuleset, batch: Batch, cells: Mapping[str, Cells]) -> None:
        self.ruleset, self.batch, self.cells = ruleset, batch, cells
        self.seats: int = ruleset.rules.players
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

    def _forecasts(self) -> dict[str, object]:
        """The last columns of `players`, if a bot makes forecasts: the first of each round."""
        if "forecasts" not in self.cells:
            return {}
        game, seat, number, win, margin = self.columns("forecasts", 5)
        row, lengths = game * self.seats + seat, np.zeros(self.batch.games * self.seats, np.int32)
        np.maximum.at(lengths, row, number)
        places, first = np.unique((lengths.cumsum() - lengths)[row] + number - 1, return_index=True)

        def lists(values: Cells) -> pa.Array:
            items = np.full(lengths.sum(), np.nan)
            items[places] = values[first]
            return lists_of(column_of(items, np.isnan(items)), lengths)

        return {
            "win_forecasts": lists(win / WIN_STEPS),
            "margin_forecasts": lists(margin / MARGIN_STEPS),
        }

    def _start_worlds(self, kept: Cells, *offers: Cells) -> dict[str, object]:
        """Two columns of `players`. An offer of 0 is none."""
        names, offered = self.ruleset.catalog.names, np.stack(offers, axis=1)
        lists = lists_of(named(offered[offered > 0], names), (offered > 0).sum(axis=1))
        return {"start_world": named(kept, names), "start_worlds_offered": lists}

    def _goal_columns(self, cells: Sequence[Cells], held: Cells) -> dict[str, object]:
        """Those of `goals`."""
        game, goal, seat, vp, first_round = cells
        return {
            "game_id": self.game_ids[game],
            "goal": named(goal, [tile.name for tile in self.ruleset.goals]),
            "seat": seat.astype(np.int8),
            "vp": vp.astype(np.int16),
            "first_round": optional(first_round, first_round == NULL_CELL),
            "held_at_end": held,
        }

    def _card_columns(self, cells: Sequence[Cells], in_opening_deal: Cells) -> dict[str, object]:
        """Those that every game has in `cards`."""
        game, seat, card, seen, kept, placed, held, vp, draws = cells
        return {
            "game_id": self.game_ids[game],
            "seat": seat.astype(np.int8),
            "card": named(card, self.ruleset.catalog.names),
            "in_opening_deal": in_opening_deal,
            "round_seen": seen.astype(np.int16),
            "kept": kept > 0,
            "round_placed": optional(placed, placed == NULL_CELL),
            "in_tableau": held > 0,
            "vp": vp,
            "rounds_drawn": lists_of(column_of(self.cells["draws"].astype(np.int16)), draws),
        }

    def _round_keys(self, game: Cells, seat: Cells, number: Cells) -> dict[str, object]:
        """The first columns of `rounds`."""
        return {
            "game_id": self.game_ids[game],
            "seat": seat.astype(np.int8),
            "round": number.astype(np.int16),
        }

    def _standing(self, cells: Sequence[Cells]) -> dict[str, object]:
        """The columns of `rounds` that measure a seat."""
        score, hand, tableau, goods, military = cells
        return {
            "score": score,
            "hand": hand.astype(np.int16),
            "tableau": tableau.astype(np.int16),
            "goods": goods.astype(np.int16),
            "military": military,
        }

    def _games(self) -> pa.Table:
        offsets = np.concatenate([[0], np.cumsum(self.pick_counts)]).astype(np.int32)
        buffers = [None, pa.py_buffer(offsets), pa.py_buffer(self.cells["picks"].astype(np.uint8))]
        reasons = self.ruleset.kernel.endings
        endings = [ending_name(reasons, bits) for bits in range(sum(reasons) + 1)]
        return table_of(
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
        return table_of(
            {
                "game_id": np.repeat(self.game_ids, self.pick_counts),
                "step": row_numbers(self.pick_counts),
                "seat": seat.astype(np.int8),
                "round": number.astype(np.int16),
                "phase": named(phase, [each.name.lower() for each in self.ruleset.kernel.phases]),
                **option_columns(self.ruleset, step, self.cells["options"], counts, chosen),
            }
        )
