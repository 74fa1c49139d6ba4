"""A game in progress, and one seat's view of it."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Self

from simkit.core.base.state import BaseObservation, BaseState, copy_of
from simkit.core.compiling.native import copy_into
from simkit.core.decision import Option
from simkit.rftg.catalog import ACTIONS, action_names
from simkit.rftg.kernel.flow import copy_table, resume_from
from simkit.rftg.kernel.hidden import Start
from simkit.rftg.kernel.hidden_choices import Mover, is_back, take_back_choices
from simkit.rftg.kernel.journal import Journal
from simkit.rftg.kernel.parts import Timing
from simkit.rftg.kernel.rules import NO_POWER
from simkit.rftg.kernel.scoring import score_of
from simkit.rftg.kernel.snapshot import stands_now
from simkit.rftg.kernel.table import Step, Table, Zone, scale_of
from simkit.rftg.lexicon import LEXICON
from simkit.rftg.positions.writer import write_position
from simkit.rftg.ruleset import Ruleset
from simkit.rftg.terminal.guide import actions_text, remark_on, tableau_text
from simkit.rftg.views import TableView

_PLACING = (Step.METHOD, Step.DISCOUNT, Step.SAVE, Step.PAY, Step.MILITARY)


class State(TableView, BaseState):
    """A whole game, hidden cards included."""

    def __init__(self, ruleset: Ruleset, table: Table, journal: Journal | None = None) -> None:
        super().__init__(ruleset, table)
        self._journal = journal

    @property
    def _stuck(self) -> bool:
        return self._table.dead_end

    def _position(self) -> dict[str, Any]:
        return write_position(self._ruleset, self._table, self._journal)

    def _determinization(self, key: int, pick: Callable[[BaseState], None]) -> Self:
        world, mover = super()._determinization(key, pick), Mover()
        take_back_choices(world._table, mover)
        while not is_back(world._table, mover):
            pick(world)
        return world

    def _with_unseen_redealt(self, key: int) -> Self:
        start, table = Start(), Table()
        copy_table(start.table, self._table)
        for card, spot in enumerate(self._table.spots[: self._ruleset.catalog.size + 1]):
            stacked = spot.zone == Zone.HAND and self._table.players[spot.holder].robot
            unseen = spot.zone in (Zone.SUPPLY, Zone.GOOD) and not spot.known
            start.loose[card] = stacked or unseen
        resume_from(table, start, key)
        return type(self)(self._ruleset, table)

    def observation(self) -> "Observation":
        return Observation(self._ruleset, self._observed_table())

    def copy(self) -> Self:
        table, journal = copy_of(self._ruleset, self._table), None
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


class Observation(TableView, BaseObservation):
    """What the seat to move knows. The rest has been dealt again, so it cannot leak."""

    _lexicon = LEXICON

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

    def _power_line(self, number: int) -> str:
        card, power = self._ruleset.catalog.powers[number]
        spot, name = self._table.spots[card], self._ruleset.catalog.names[card]
        rivals = spot.zone == Zone.TABLEAU and spot.holder != self.seat
        return f"seat {spot.holder}'s " * rivals + f"{name} ({power})"

    def _goal_texts(self) -> Mapping[str, str]:
        tiles = {tile.name: tile for tile in self._ruleset.goals}
        return {name: f"{tiles[name].type}: {tiles[name].condition}" for name in self.goals}

    def _in_force(self) -> list[str]:
        table, player = self._table, self._table.players[self.seat]
        slots = range(player.first_slot[Timing.BONUS])
        times = {s: scale_of(table, player, s) for s in slots if stands_now(table, player, s)}
        return [
            self._power_line(player.powers[slot]) + f", {count} times over" * (count > 1)
            for slot, count in times.items()
        ]

    def _cause(self) -> str | None:
        table = self._table
        if table.deed.power != NO_POWER:
            return self._power_line(table.deed.power)
        paying = table.step == Step.DISCARD and table.task.then == Step.CARRY_OUT
        if paying or table.step == Step.SPEND_GOOD:
            return self._power_line(table.players[self.seat].powers[table.task.slot])
        return self._empire(self.seat).placing if table.step in _PLACING else None

    def _remark_on(self, code: int) -> str:
        return remark_on(self._ruleset, self._table, code)

    def _copies(self, option: Option) -> int:
        if option.kind in ("pay", "discard", "keep"):
            pile = self.explored if self._table.step == Step.EXPLORE else self.hand
            return max(1, pile.count(option.card))
        if option.kind == "spend" and option.detail is None:
            return self._empire(self.seat).goods.count(option.card)
        return 1 + (self._repeated(option) != option)

    def _repeated(self, option: Option) -> Option:
        second = f"{option.detail}_2"
        return replace(option, detail=second) if second in ACTIONS else option

    def _table_lines(self, names: Sequence[str]) -> list[str]:
        table, title = self._table, f"Round {self.round}" if self.round else "Set-up"
        phase = self.phase.replace("_2", " again").replace("_", " ").capitalize()
        step = f", {phase}" * (self.phase not in ("setup", "select"))
        lines = [f"{title}{step}; {max(0, self.chip_pool)} VP chips left (* is a good)"]
        for empire, player in zip(self.players, table.players, strict=False):
            name = "The robot" if empire.robot else names[empire.seat]
            if chosen := actions_text(player.shown, player.prestige_action & player.shown):
                empire = replace(empire, actions=(chosen,))
            facts, cards = str(empire).partition(": ")[2].split("\n")
            lines += [f"{name}: {facts}", f"  {tableau_text(table, player)}: {cards.strip()}"]
        held = {goal for empire in self.players for goal in empire.goals}
        left = ", ".join(goal for goal in self.goals if goal not in held)
        return lines + [f"Goals not held: {left}"] * bool(left)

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
        return State(self._ruleset, copy_of(self._ruleset, self._table, rng.getrandbits(64)))
