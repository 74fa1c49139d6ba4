"""Turns the cells of `kernel.log_rows` into Arrow tables, with names in place of codes."""

from collections.abc import Mapping

import numpy as np
import pyarrow as pa

from simkit.core.game import Batch
from simkit.core.kernel.batch import NULL_CELL
from simkit.core.play.columns import Cells, lists_of, named, optional
from simkit.core.play.log_tables import LogTables
from simkit.frontiers.catalog import ACTIONS
from simkit.frontiers.kernel.table import Ending, Phase, Step
from simkit.frontiers.ruleset import Ruleset


class Tables(LogTables):
    """The board game's."""

    ENDINGS, PHASES, STEPS = list(Ending), list(Phase), list(Step)

    def __init__(self, ruleset: Ruleset, batch: Batch, cells: Mapping[str, Cells]) -> None:
        super().__init__(batch, cells, ruleset.rules.players, ruleset.catalog.option)
        self.ruleset, self.names = ruleset, ruleset.catalog.names

    def _players(self) -> pa.Table:
        columns = self.columns("players", 14)
        home, first, second, printed, bonus, chips, goals, tie, size, military = columns[:10]
        colonies, credits, colonists, winners = columns[10:]
        offered = np.stack([first, second], axis=1)
        return pa.table(
            {
                **self._seating(),
                "start_world": named(home, self.names),
                "start_worlds_offered": lists_of(
                    named(offered[offered > 0], self.names), (offered > 0).sum(axis=1)
                ),
                "score": printed + bonus + chips + goals,
                "card_vp": printed,
                "bonus_vp": bonus,
                "chip_vp": chips,
                "goal_vp": goals,
                "tie_break": tie,
                "tableau": size.astype(np.int16),
                "military": military,
                "colonies": colonies.astype(np.int16),
                "credits": credits,
                "colonists": colonists.astype(np.int16),
                "win": (winners > 0) / np.maximum(winners, 1),
            }
        )

    def _goals(self) -> pa.Table:
        game, goal, seat, vp, kept = self.columns("goals", 5)
        return pa.table(
            {
                "game_id": self.game_ids[game],
                "goal": named(goal, self.ruleset.catalog.goal_names),
                "seat": seat.astype(np.int8),
                "vp": vp.astype(np.int16),
                "first_round": optional(kept, kept == NULL_CELL),
                "held_at_end": vp > 0,
            }
        )

    def _cards(self) -> pa.Table:
        game, seat, tile, seen, kept, placed, held, vp, draws = self.columns("cards", 9)
        return pa.table(
            {
                "game_id": self.game_ids[game],
                "seat": seat.astype(np.int8),
                "card": named(tile, self.names),
                "in_opening_deal": tile > self.ruleset.rules.last_development,
                "round_seen": seen.astype(np.int16),
                "kept": kept > 0,
                "round_placed": optional(placed, placed == NULL_CELL),
                "in_tableau": held > 0,
                "vp": vp,
                "rounds_drawn": lists_of(pa.array(self.cells["draws"].astype(np.int16)), draws),
            }
        )

    def _rounds(self) -> pa.Table:
        columns = self.columns("rounds", 12)
        game, seat, number, actions, score, explored, tiles, goods, military = columns[:9]
        credits, colonists, priority = columns[9:]
        chosen = actions[:, None] >> np.array(list(ACTIONS.values())) & 1
        return pa.table(
            {
                "game_id": self.game_ids[game],
                "seat": seat.astype(np.int8),
                "round": number.astype(np.int16),
                "actions": lists_of(
                    named(np.nonzero(chosen)[1], list(ACTIONS)), chosen.sum(axis=1)
                ),
                "score": score,
                "hand": explored.astype(np.int16),
                "tableau": tiles.astype(np.int16),
                "goods": goods.astype(np.int16),
                "military": military,
                "credits": credits,
                "colonists": colonists.astype(np.int16),
                "priority": priority.astype(np.int8),
            }
        )
