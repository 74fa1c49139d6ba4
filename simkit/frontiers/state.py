"""A game in progress, and one seat's view of it."""

import json
import random
from collections.abc import Callable, Mapping
from typing import Self

from simkit.core import state
from simkit.core.compiling.native import address_of
from simkit.core.decision import Decision
from simkit.core.errors import EngineError
from simkit.core.flat_state import FlatState
from simkit.core.kernel.batch import Policies
from simkit.frontiers.kernel.batch import bot_key, play_on
from simkit.frontiers.kernel.flow import apply, copy_table
from simkit.frontiers.kernel.hidden import deal_hidden, deal_unseen
from simkit.frontiers.kernel.invariants import Fault, first_fault
from simkit.frontiers.kernel.scoring import score_of, winners
from simkit.frontiers.kernel.table import Ending, Phase, Step, Table
from simkit.frontiers.lexicon import LEXICON
from simkit.frontiers.positions.writer import write_position
from simkit.frontiers.ruleset import Ruleset
from simkit.frontiers.views import TableView


def _copy(table: Table, deal: Callable[[Table, int], None] | None = None, key: int = 0) -> Table:
    copy = Table()
    copy_table(copy, table)
    if deal is not None:
        deal(copy, key)
    return copy


class State(TableView, FlatState):
    """A whole game, face-down goals included."""

    def decision(self) -> Decision | None:
        table = self._table
        if table.option_count == 0:
            if table.phase != Phase.OVER:
                self.check()
            return None
        options = tuple(map(self._ruleset.catalog.option, table.options[: table.option_count]))
        return Decision(table.seat, table.round, self.phase, Step(table.step).name.lower(), options)

    @property
    def _unfinished(self) -> bool:
        return bool(self._table.ending == Ending.ROUND_LIMIT)

    def _take(self, index: int) -> None:
        apply(self._table, index)

    def _bot_key(self) -> int:
        return bot_key(self._table)

    def _play_on(self, policies: Policies) -> None:
        play_on(self._table, policies)

    def _world(self, key: int, pick: Callable[[FlatState], None]) -> Self:
        return type(self)(self._ruleset, _copy(self._table, deal_hidden, key))

    def _future(self, key: int) -> Self:
        return type(self)(self._ruleset, _copy(self._table, deal_unseen, key))

    def observation(self) -> "Observation":
        self._decision()
        return Observation(self._ruleset, _copy(self._table, deal_hidden, self._bot_key()))

    def copy(self) -> Self:
        return type(self)(self._ruleset, _copy(self._table))

    @property
    def scores(self) -> tuple[int, ...]:
        table = self._table
        players = table.players[: self._ruleset.rules.players]
        return tuple(score_of(table, player, table.goals.in_play) for player in players)

    @property
    def winners(self) -> tuple[int, ...]:
        seats = winners(self._table)
        return tuple(seat for seat in range(self._ruleset.rules.players) if seats & (1 << seat))

    def to_json(self) -> str:
        return json.dumps(write_position(self._ruleset, self._table), indent=1, ensure_ascii=False)

    def check(self) -> None:
        if fault := first_fault(self._table):
            raise EngineError(f"{Fault(fault).name.lower().replace('_', ' ')} in:\n{self}")

    def __repr__(self) -> str:
        return self._text(None)

    def _repr_html_(self) -> str:
        return self._html(None)


class Observation(TableView, state.Observation):
    """What the seat to move knows. The rest has been dealt again, so it cannot leak."""

    _lexicon = LEXICON

    @property
    def seat(self) -> int:
        """The seat to move."""
        return self._table.seat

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

    def sample(self, rng: random.Random) -> State:
        return State(self._ruleset, _copy(self._table, deal_hidden, rng.getrandbits(64)))

    def _variant(self) -> Ruleset:
        return self._ruleset

    def _address(self) -> int:
        return address_of(self._table)

    def __repr__(self) -> str:
        return self._text(self.seat)

    def _repr_html_(self) -> str:
        return self._html(self.seat)
