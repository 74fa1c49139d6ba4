"""Turns the cells of `kernel.log_rows` into Arrow tables, with names in place of codes."""

from collections.abc import Mapping

import numpy as np
import pyarrow as pa

from simkit.core.game import Batch
from simkit.core.kernel.batch import NULL_CELL
from simkit.core.play.columns import Cells, lists_of, named, optional
from simkit.core.play.log_tables import LogTables
from simkit.rftg.catalog import ACTIONS, SEARCHES
from simkit.rftg.kernel.table import Ending, Phase, Step
from simkit.rftg.robot.settings import FACE_NAMES, ROBOT
from simkit.rftg.ruleset import Ruleset


class Tables(LogTables):
    """The card game's."""

    ENDINGS, PHASES, STEPS = list(Ending), list(Phase), list(Step)

    def __init__(self, ruleset: Ruleset, batch: Batch, cells: Mapping[str, Cells]) -> None:
        super().__init__(batch, cells, ruleset.rules.players, ruleset.catalog.option)
        self.ruleset = ruleset

    def _card_names(self, cards: Cells) -> pa.Array:
        return named(cards, self.ruleset.catalog.names)

    def _players(self) -> pa.Table:
        columns = self.columns("players", 13)
        start, red, blue, printed, bonus, chips, goals, prestige, tie, size = columns[:10]
        counters, military, winners = columns[10:]
        seats = np.arange(len(start)) % self.seats
        offered = np.stack([red, blue], axis=1)
        return pa.table(
            {
                **self._seating([ROBOT]),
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
        game, goal, seat, vp, first_round, held = self.columns("goals", 6)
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
        game, seat, card, seen, kept, placed, held, vp, pick, draws = self.columns("cards", 10)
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
        columns = self.columns("rounds", 18)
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
