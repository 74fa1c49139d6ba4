"""Turns the cells of `kernel.log_rows` into Arrow tables, with names in place of codes."""

import numpy as np
import pyarrow as pa

from simkit.core.base.tables import BaseTables, action_lists, win_shares
from simkit.core.play.columns import table_of
from simkit.frontiers.catalog import ACTIONS
from simkit.frontiers.ruleset import Ruleset


class Tables(BaseTables):
    """The board game's own columns."""

    ruleset: Ruleset

    def _players(self) -> pa.Table:
        columns = self.columns("players", 14)
        home, first, second, printed, bonus, chips, goals, tie, size, military = columns[:10]
        colonies, credits, colonists, winners = columns[10:]
        return table_of(
            {
                **self._seating(),
                **self._start_worlds(home, first, second),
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
                "win": win_shares(winners),
                **self._forecasts(),
            }
        )

    def _goals(self) -> pa.Table:
        _, _, _, vp, _ = cells = self.columns("goals", 5)
        return table_of(self._goal_columns(cells, held=vp > 0))

    def _cards(self) -> pa.Table:
        _, _, tile, *_ = cells = self.columns("cards", 9)
        is_home = tile > self.ruleset.rules.last_development
        return table_of(self._card_columns(cells, in_opening_deal=is_home))

    def _rounds(self) -> pa.Table:
        columns = self.columns("rounds", 12)
        game, seat, number, actions = columns[:4]
        credits, colonists, priority = columns[9:]
        bits = {name: 1 << phase for name, phase in ACTIONS.items()}
        return table_of(
            {
                **self._round_keys(game, seat, number),
                "actions": action_lists(actions, bits),
                **self._standing(columns[4:9]),
                "credits": credits,
                "colonists": colonists.astype(np.int16),
                "priority": priority.astype(np.int8),
            }
        )
