"""Turns the cells of `kernel.log_rows` into Arrow tables, with names in place of codes."""

from collections.abc import Mapping, Sequence

import numpy as np
import pyarrow as pa

from simkit.core.columns import Cells, lists_of, named, optional, row_numbers
from simkit.core.game import Batch
from simkit.core.kernel.batch import NULL_CELL, Level
from simkit.rftg.catalog import ACTIONS, SEARCHES, Catalog
from simkit.rftg.kernel.options import ARGUMENT_BITS, Move
from simkit.rftg.kernel.table import Ending, Phase, Step
from simkit.rftg.robot_settings import FACE_NAMES, ROBOT
from simkit.rftg.ruleset import Ruleset

_PHASES = [phase.name.lower() for phase in Phase]
_STEPS = [step.name.lower() for step in Step]


def ending_name(ending: int) -> str:
    """Such as `tableau`, or `tableau+chips` when both ended the game."""
    return "+".join(reason.name.lower() for reason in Ending if ending & reason)


def card_info(catalog: Catalog) -> pa.Table:
    """One row for each different card."""
    cards = list(catalog.cards.values())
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


def _columns(cells: Cells, width: int) -> Sequence[Cells]:
    return list(cells.reshape(-1, width).T)


class Tables:
    """The tables of one finished batch."""

    def __init__(self, ruleset: Ruleset, batch: Batch, cells: Mapping[str, Cells]) -> None:
        self.ruleset, self.batch, self.cells = ruleset, batch, cells
        self.game_ids = np.arange(batch.first_game, batch.first_game + batch.games, dtype=np.int64)
        self.rounds, self.endings, self.pick_counts = _columns(cells["games"], 3)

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

    def _card_names(self, cards: Cells) -> pa.Array:
        return named(cards, self.ruleset.catalog.names)

    def _games(self) -> pa.Table:
        offsets = np.concatenate([[0], np.cumsum(self.pick_counts)]).astype(np.int32)
        buffers = [None, pa.py_buffer(offsets), pa.py_buffer(self.cells["picks"].astype(np.uint8))]
        return pa.table(
            {
                "game_id": self.game_ids,
                "deal_id": self.game_ids // self.batch.rotations,
                "players": np.full(self.batch.games, self.ruleset.rules.players, np.int8),
                "rounds": self.rounds.astype(np.int16),
                "end_reason": named(
                    self.endings, [ending_name(bits) for bits in range(sum(Ending) + 1)]
                ),
                "picks": pa.Array.from_buffers(pa.binary(), self.batch.games, buffers),
            }
        )

    def _players(self) -> pa.Table:
        columns = _columns(self.cells["players"], 13)
        start, red, blue, printed, bonus, chips, goals, prestige, tie, size = columns[:10]
        counters, military, winners = columns[10:]
        players = self.ruleset.rules.players
        game_ids = np.repeat(self.game_ids, players)
        seats = np.tile(np.arange(players, dtype=np.int8), self.batch.games)
        offered = np.stack([red, blue], axis=1)
        bots = [entrant.name for entrant in self.batch.bots] + [ROBOT]
        return pa.table(
            {
                "game_id": game_ids,
                "seat": seats,
                "bot": named((seats + game_ids % self.batch.rotations) % players, bots),
                "start_world": self._card_names(start),
                "start_worlds_offered": lists_of(
                    self._card_names(offered[offered > 0]), (offered > 0).sum(axis=1)
                ),
                "score": printed + bonus + chips + goals + prestige,
                "card_vp": printed,
                "bonus_vp": bonus,
                "chip_vp": chips,
                "goal_vp": goals,
                "prestige_vp": prestige,
                "tie_break": tie.astype(np.int16),
                "tableau": size.astype(np.int16),
                "military": military,
                "counters": optional(counters, seats < self.ruleset.rules.choosers),
                "win": (winners > 0) / np.maximum(winners, 1),
            }
        )

    def _goals(self) -> pa.Table:
        game, goal, seat, vp, first_round, held = _columns(self.cells["goals"], 6)
        return pa.table(
            {
                "game_id": self.game_ids[game],
                "goal": named(goal, [tile.name for tile in self.ruleset.goals]),
                "seat": seat.astype(np.int8),
                "vp": vp.astype(np.int16),
                "first_round": optional(first_round, first_round == NULL_CELL),
                "held_at_end": held > 0,
            }
        )

    def _cards(self) -> pa.Table:
        game, seat, card, seen, kept, placed, held, vp, pick, draws = _columns(
            self.cells["cards"], 10
        )
        return pa.table(
            {
                "game_id": self.game_ids[game],
                "seat": seat.astype(np.int8),
                "card": self._card_names(card),
                "in_opening_deal": seen == 0,
                "round_seen": seen.astype(np.int16),
                "kept": kept > 0,
                "round_placed": optional(placed, placed == NULL_CELL),
                "in_tableau": held > 0,
                "vp": vp,
                "rounds_drawn": lists_of(pa.array(self.cells["draws"].astype(np.int16)), draws),
                "draft_pick": optional(pick, pick == 0),
            }
        )

    def _rounds(self) -> pa.Table:
        columns = _columns(self.cells["rounds"], 18)
        game, seat, number, actions, prestige, score, hand, tableau, goods, military = columns[:10]
        search, declared, won, lost, credit, economy = columns[10:16]
        dice, person = np.stack(columns[16:], axis=1), seat < self.ruleset.rules.choosers
        bits = np.array(list(ACTIONS.values()))
        chosen = actions[:, None] & bits > 0
        return pa.table(
            {
                "game_id": self.game_ids[game],
                "seat": seat.astype(np.int8),
                "round": number.astype(np.int16),
                "actions": lists_of(
                    named(np.nonzero(chosen)[1], list(ACTIONS)), chosen.sum(axis=1)
                ),
                "prestige_action": named(
                    np.searchsorted(bits, prestige), list(ACTIONS), prestige == 0
                ),
                "score": score,
                "hand": hand.astype(np.int16),
                "tableau": tableau.astype(np.int16),
                "goods": goods.astype(np.int16),
                "military": military,
                "search": named(np.maximum(search - 1, 0), SEARCHES, search == 0),
                "takeovers_declared": declared.astype(np.int8),
                "takeovers_won": won.astype(np.int8),
                "worlds_lost": lost.astype(np.int8),
                "dice": lists_of(named(dice[dice > 0], FACE_NAMES), (dice > 0).sum(axis=1)),
                "credit": optional(credit, person),
                "economy": optional(economy, person),
            }
        )

    def _decisions(self) -> pa.Table:
        seat, number, phase, step, counts, chosen = _columns(self.cells["decisions"], 6)
        used = np.zeros(len(Move) << ARGUMENT_BITS, np.bool_)
        used[self.cells["options"]] = True
        codes = np.flatnonzero(used)
        texts = [str(self.ruleset.catalog.option(code)) for code in codes.tolist()]
        return pa.table(
            {
                "game_id": np.repeat(self.game_ids, self.pick_counts),
                "step": row_numbers(self.pick_counts),
                "seat": seat.astype(np.int8),
                "round": number.astype(np.int16),
                "phase": named(phase, _PHASES),
                "kind": named(step, _STEPS),
                "options": lists_of(named(self.cells["options"], texts, codes=codes), counts),
                "chosen": named(chosen, texts, codes=codes),
            }
        )
