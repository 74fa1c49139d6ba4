"""Turns the cells of `kernel.log_rows` into Arrow tables, with names in place of codes."""

import numpy as np
import pyarrow as pa

from simkit.core.base.tables import BaseTables, action_lists, win_shares
from simkit.core.play.columns import lists_of, named, optional, table_of
from simkit.rftg.catalog import ACTIONS, SEARCHES
from simkit.rftg.robot.settings import FACE_NAMES, ROBOT
from simkit.rftg.ruleset import Ruleset


class Tables(BaseTables):
    """The card game's own columns."""

    ruleset: Ruleset

    def _players(self) -> pa.Table:
        columns = self.columns("players", 13)
        start, red, blue, printed, bonus, chips, goals, prestige, tie, size = columns[:10]
        counters, military, winners = columns[10:]
        seats = np.arange(len(start)) % self.seats
        return table_of(
            {
                **self._seating([ROBOT]),
                **self._start_worlds(start, red, blue),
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
                "win": win_shares(winners),
                **self._forecasts(),
            }
        )

    def _goals(self) -> pa.Table:
        *cells, held = self.columns("goals", 6)
        return table_of(self._goal_columns(cells, held > 0))

    def _cards(self) -> pa.Table:
        *cells, pick, draws = self.columns("cards", 10)
        _, _, _, seen, *_ = cells
        shared = self._card_columns([*cells, draws], in_opening_deal=seen == 0)
        return table_of(shared | {"draft_pick": optional(pick, pick == 0)})

    def _rounds(self) -> pa.Table:
        columns = self.columns("rounds", 18)
        game, seat, number, actions, prestige = columns[:5]
        search, declared, won, lost, credit, economy = columns[10:16]
        dice, person = np.stack(columns[16:], axis=1), seat < self.ruleset.rules.choosers
        bits = np.array(list(ACTIONS.values()))
        return table_of(
            {
                **self._round_keys(game, seat, number),
                "actions": action_lists(actions, ACTIONS),
                "prestige_action": named(
                    np.searchsorted(bits, prestige), list(ACTIONS), prestige == 0
                ),
                **self._standing(columns[5:10]),
                "search": named(np.maximum(search - 1, 0), SEARCHES, search == 0),
                "takeovers_declared": declared.astype(np.int8),
                "takeovers_won": won.astype(np.int8),
                "worlds_lost": lost.astype(np.int8),
                "dice": lists_of(named(dice[dice > 0], FACE_NAMES), (dice > 0).sum(axis=1)),
                "credit": optional(credit, person),
                "economy": optional(economy, person),
            }
        )
