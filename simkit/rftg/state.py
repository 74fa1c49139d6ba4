"""A game in progress, and one seat's view of it."""

import json
import random
from collections.abc import Callable
from typing import Self

from simkit.core import state
from simkit.core.compiling.native import address_of, copy_into
from simkit.core.decision import Decision
from simkit.core.errors import EngineError
from simkit.core.flat_state import FlatState
from simkit.core.kernel.batch import Policies
from simkit.rftg.catalog import action_names
from simkit.rftg.kernel.batch import bot_key, play_on
from simkit.rftg.kernel.flow import apply, copy_table, resume_from
from simkit.rftg.kernel.hidden import Start, deal_hidden
from simkit.rftg.kernel.hidden_choices import Mover, is_back, take_back_choices
from simkit.rftg.kernel.invariants import Fault, first_fault
from simkit.rftg.kernel.journal import Journal
from simkit.rftg.kernel.scoring import score_of, winners
from simkit.rftg.kernel.table import Ending, Step, Table, Zone
from simkit.rftg.lexicon import LEXICON
from simkit.rftg.positions.writer import write_position
from simkit.rftg.ruleset import Ruleset
from simkit.rftg.views import TableView


def _copy(table: Table) -> Table:
    copy = Table()
    copy_table(copy, table)
    return copy


class State(TableView, FlatState):
    """A whole game, hidden cards included."""

    def __init__(self, ruleset: Ruleset, table: Table, journal: Journal | None = None) -> None:
        super().__init__(ruleset, table)
        self._journal = journal

    def decision(self) -> Decision | None:
        table = self._table
        if table.option_count == 0:
            if table.dead_end:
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
        world, mover = type(self)(self._ruleset, _copy(self._table)), Mover()
        deal_hidden(world._table, key)
        take_back_choices(world._table, mover)
        while not is_back(world._table, mover):
            pick(world)
        return world

    def _future(self, key: int) -> Self:
        start, table = Start(), Table()
        copy_table(start.table, self._table)
        for card, spot in enumerate(self._table.spots[: self._ruleset.catalog.size + 1]):
            stacked = spot.zone == Zone.HAND and self._table.players[spot.holder].robot
            unseen = spot.zone in (Zone.SUPPLY, Zone.GOOD) and not spot.known
            start.loose[card] = stacked or unseen
        resume_from(table, start, key)
        return type(self)(self._ruleset, table)

    def observation(self) -> "Observation":
        self._decision()
        table = _copy(self._table)
        deal_hidden(table, bot_key(table))
        return Observation(self._ruleset, table)

    def copy(self) -> Self:
        table, journal = _copy(self._table), None
        if self._journal is not None:
            table.journal = journal = Journal()
            copy_into(journal, self._journal)
        return type(self)(self._ruleset, table, journal)

    @property
    def hands(self) -> tuple[tuple[str, ...], ...]:
        """Each seat's hand."""
        return tuple(map(self._hand, range(self._ruleset.rules.players)))

    @property
    def scores(self) -> tuple[int, ...]:
        players = self._table.players[: self._ruleset.rules.players]
        return tuple(score_of(self._table, player) for player in players)

    @property
    def winners(self) -> tuple[int, ...]:
        seats = winners(self._table)
        return tuple(seat for seat in range(self._ruleset.rules.players) if seats & (1 << seat))

    def to_json(self) -> str:
        position = write_position(self._ruleset, self._table, self._journal)
        return json.dumps(position, indent=1, ensure_ascii=False)

    def check(self) -> None:
        if fault := first_fault(self._table):
            raise EngineError(f"{Fault(fault).name.lower().replace('_', ' ')} in:\n{self}")

    def __repr__(self) -> str:
        return self._text(range(self._ruleset.rules.players))

    def _repr_html_(self) -> str:
        return self._html(range(self._ruleset.rules.players))


class Observation(TableView, state.Observation):
    """What the seat to move knows. The rest has been dealt again, so it cannot leak."""

    _lexicon = LEXICON

    @property
    def seat(self) -> int:
        """The seat to move."""
        return self._table.seat

    @property
    def hand(self) -> tuple[str, ...]:
        """The seat's hand."""
        return self._hand(self.seat)

    @property
    def explored(self) -> tuple[str, ...]:
        """The cards that the seat is exploring, or its draft pack."""
        pile = self._table.players[self.seat].explored
        return self._ruleset.catalog.named(pile.cards[: pile.size])

    @property
    def start_worlds(self) -> tuple[str, ...]:
        """The start worlds that the seat was dealt; once it has picked, that one alone."""
        player = self._table.players[self.seat]
        worlds = [player.start_world] if player.start_world else filter(None, player.offered)
        return self._ruleset.catalog.named(worlds)

    @property
    def chosen_actions(self) -> tuple[str, ...]:
        """The actions that the seat has picked this round, revealed or not."""
        return tuple(action_names(self._table.players[self.seat].actions))

    @property
    def known_discards(self) -> tuple[str, ...]:
        """The cards that the seat knows to be in a discard pile."""
        return self._known(Zone.DISCARDS)

    @property
    def drafted(self) -> tuple[str, ...]:
        """The seat's picks so far, during a draft."""
        return self._known(Zone.DRAFTED)

    def _known(self, zone: Zone) -> tuple[str, ...]:
        spots = enumerate(self._table.spots[: self._ruleset.catalog.size + 1])
        return self._ruleset.catalog.named(
            card
            for card, spot in spots
            if spot.zone == zone
            and spot.known & (1 << self.seat)
            and spot.last_seen_with in (0, self.seat + 1)
        )

    def sample(self, rng: random.Random) -> State:
        table = _copy(self._table)
        deal_hidden(table, rng.getrandbits(64))
        return State(self._ruleset, table)

    def _variant(self) -> Ruleset:
        return self._ruleset

    def _address(self) -> int:
        return address_of(self._table)

    def __repr__(self) -> str:
        return self._text(range(self.seat, self.seat + 1))

    def _repr_html_(self) -> str:
        return self._html(range(self.seat, self.seat + 1))
