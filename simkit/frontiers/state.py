"""A game in progress, and one seat's view of it."""

import random
from collections.abc import Mapping, Sequence
from typing import Any, Self

from simkit.core.base.state import BaseObservation, BaseState, copy_of
from simkit.frontiers.kernel.hidden import deal_unseen
from simkit.frontiers.kernel.scoring import score_of
from simkit.frontiers.kernel.table import Phase, Step
from simkit.frontiers.lexicon import LEXICON
from simkit.frontiers.positions.writer import write_position
from simkit.frontiers.terminal.guide import remark_on
from simkit.frontiers.views import TableView


class State(TableView, BaseState):
    """A whole game, face-down goals included."""

    @property
    def _stuck(self) -> bool:
        return self._table.phase != Phase.OVER

    def _position(self) -> dict[str, Any]:
        return write_position(self._ruleset, self._table)

    def _with_unseen_redealt(self, key: int) -> Self:
        state = self.copy()
        deal_unseen(state._table, key)
        return state

    def observation(self) -> "Observation":
        return Observation(self._ruleset, self._observed_table())

    @property
    def scores(self) -> tuple[int, ...]:
        table = self._table
        players = table.players[: self._ruleset.rules.players]
        return tuple(score_of(table, player, table.goals.in_play) for player in players)


class Observation(TableView, BaseObservation):
    """What the seat to move knows. The rest has been dealt again, so it cannot leak."""

    _lexicon = LEXICON

    @property
    def hand(self) -> tuple[str, ...]:
        """The seat's explored worlds, which all can see."""
        return self.players[self.seat].explored

    @property
    def own_goal(self) -> str | None:
        """The goal that the seat holds face down."""
        goals, last = self._table.goals, self._table.goals.in_play - 1
        own = goals.face_down and goals.keepers[last] == self.seat
        return self._ruleset.goals[goals.order[last]].name if own else None

    def _glossary(self) -> Mapping[str, str]:
        return {goal.name: goal.text for goal in self._ruleset.goals}

    def _remark_on(self, code: int) -> str:
        return remark_on(self._table, code)

    def _is_private(self) -> bool:
        return bool(self.own_goal) or self._table.step in (Step.GOAL, Step.GOAL_ORDER)

    def _table_lines(self, names: Sequence[str]) -> list[str]:
        head, *lines = self._headline(self.seat).split("\n")
        seats = (f"{names[e.seat]}: {str(e).partition(': ')[2]}" for e in self.players)
        costs = sorted((self.cards[name].cost, name) for name in self.developments)
        mats = f"On the mats: {', '.join(f'{name} ${cost}' for cost, name in costs)}"
        return [f"{head} (* is a good)", *lines, *seats, *[mats] * (self.phase == "select")]

    def sample(self, rng: random.Random) -> State:
        return State(self._ruleset, copy_of(self._ruleset, self._table, rng.getrandbits(64)))
