"""The actions that a scenario forces on its seats, checked and put in the kernel's form."""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BeforeValidator

from simkit.core.base.bindings import Table
from simkit.core.errors import InputError, raise_all, unknown
from simkit.core.files.validation import Model
from simkit.core.kernel.plans import Call, Plan
from simkit.core.names import name_key

PLAN_KEYS = frozenset(["actions", "random_start", "skip_forbidden"])
"""The keys of a seat that bind its bot, and leave the rules and the deal as they are."""
_ROUND = re.compile(r"(?:round[ _]?)?([0-9]{1,9})")


def keys_as_text(table: Any) -> Any:
    """A TOML key is always text, but in Python `seats={0: ...}` is natural."""
    if not isinstance(table, dict):
        return table
    if len(written := {str(key): value for key, value in table.items()}) < len(table):
        raise ValueError("gives the same number twice, once as text")
    return written


def _by_round(actions: Any) -> Any:
    if not isinstance(actions, dict):
        raise ValueError('should give each action under its round, as in { 1 = "develop" }')
    return {
        number: names.split(",") if isinstance(names, str) else names
        for number, names in keys_as_text(actions).items()
    }


class BaseSeatSettings(Model):
    """What a scenario can fix for one seat, in any game."""

    start_world: str | None = None
    random_start: bool = False
    actions: Annotated[dict[str, list[str]], BeforeValidator(_by_round)] = {}
    skip_forbidden: bool = False

    @property
    def fixes_cards(self) -> bool:
        """Whether it changes the deal."""
        return fixes_cards(self.model_dump())


def seat_conflicts(seats: Mapping[str, BaseSeatSettings], players: int) -> Iterator[str]:
    """Seats that are not at the table, and keys that exclude each other."""
    for seat, fixed in seats.items():
        if seat not in map(str, range(players)):
            yield f"seats.{seat}: the players' seats are 0 to {players - 1}"
        if fixed.random_start and fixed.start_world is not None:
            yield f"seats.{seat}: give either 'start_world' or 'random_start', not both"


def _letters(name: str) -> str:
    """What `Explore +5`, `explore_+5` and the log's `action:explore_+5` have in common."""
    return re.sub(r"action:|[\s_+:()-]", "", name_key(name)).replace("\u00d7", "x")


def action_named(text: str, names: Collection[str], aliases: Mapping[str, str]) -> str:
    """The proper spelling of an action. `aliases` are its other names."""
    spellings = {_letters(other): name for other, name in aliases.items()}
    spellings |= {_letters(name): name for name in names}
    if _letters(text) not in spellings:
        raise unknown("action", text[:100], names)
    return spellings[_letters(text)]


@dataclass(frozen=True)
class ForcedAction:
    """An action as the scenario names it, and as the kernel knows it."""

    name: str
    bit: int
    option: int
    once: bool = False
    """Whether a seat can make only one such call in a game."""


class BasePlan(ABC):
    """A game adds what its actions are, and which of them its rules allow together."""

    def __init__(self, seats: Mapping[str, BaseSeatSettings], most: int, round_limit: int) -> None:
        """A seat chooses `most` actions in a round."""
        self.seats, self._most, self._round_limit = seats, most, round_limit
        self.calls: dict[tuple[int, int], list[ForcedAction]] = {}
        """By seat and round."""
        problems = []
        for seat in sorted(seats):
            for key, names in seats[seat].actions.items():
                try:
                    self._add(int(seat), key, names)
                except InputError as error:
                    problems.append(error.at(f"seats.{seat}.actions.{key[:60]}"))
        raise_all(problems)
        self.calls = {place: calls for place, calls in sorted(self.calls.items()) if calls}
        self.record = self._record()

    @property
    @abstractmethod
    def actions(self) -> list[str]:
        """The plain actions that a seat can choose from as a round begins."""

    @abstractmethod
    def _read(self, names: Sequence[str]) -> list[ForcedAction]:
        """A seat's calls of one round, in an order in which it can make them."""

    @abstractmethod
    def _conflict(self, seat: int, number: int, action: ForcedAction) -> str:
        """Why the `calls` so far rule out this one, or ""."""

    @abstractmethod
    def _obstacle(self, table: Table, action: ForcedAction) -> str:
        """Why the seat to move is not offered an action."""

    def _add(self, seat: int, key: str, names: Sequence[str]) -> None:
        match = _ROUND.fullmatch(name_key(key))
        if not match or not 1 <= (number := int(match[1])) <= self._round_limit:
            raise InputError(f"a round is a number from 1 to the round_limit, {self._round_limit}")
        if (seat, number) in self.calls:
            raise InputError(f"round {number} is given twice")
        if len(names) > self._most:
            most = f"{self._most} action{'s' * (self._most > 1)}"
            raise InputError(f"in this game a seat chooses {most} in a round, not {len(names)}")
        calls = self.calls[seat, number] = []
        for action in self._read(names):
            if any(action.bit == earlier.bit for earlier in calls):
                raise InputError(f"{action.name!r} cannot be chosen twice in a round")
            if conflict := self._conflict(seat, number, action):
                raise InputError(conflict)
            calls.append(action)

    def _record(self) -> Plan | None:
        """None if every bot is left to itself."""
        if not self.calls and not any(fixed.random_start for fixed in self.seats.values()):
            return None
        plan = Plan()
        for key, fixed in self.seats.items():
            plan.seats[int(key)].random_start = fixed.random_start
            plan.seats[int(key)].skip_forbidden = fixed.skip_forbidden
        for (seat, number), actions in self.calls.items():
            for action in actions:
                call: Call = plan.calls[plan.size]
                call.seat, call.round, call.action = seat, number, action.bit
                call.option = action.option
                plan.size += 1
                if action.once:
                    plan.seats[seat].reserved_until = number
        return plan

    def keys(self, seat: str) -> dict[str, Any]:
        """Those of `PLAN_KEYS` that a seat uses, with one spelling for each name."""
        keys = self.seats[seat].model_dump(include=set(PLAN_KEYS), exclude_defaults=True)
        keys["actions"] = {
            str(number): [action.name for action in actions]
            for (owner, number), actions in self.calls.items()
            if owner == int(seat)
        }
        return {key: value for key, value in keys.items() if value}

    def check_from(self, first_rounds: Sequence[int]) -> None:
        """Refuse calls before the first round in which each seat has yet to choose."""
        raise_all(
            f"seats.{seat}.actions.{number}: the games start after that call;"
            f" the seat's first is in round {first_rounds[seat]}"
            for seat, number in self.calls
            if number < first_rounds[seat]
        )

    def refusal(self, table: Table, game_id: int) -> InputError:
        """Which call stops a game, at a table where the kernel has found one forbidden."""
        offered, chosen = table.options[: table.option_count], table.players[table.seat].actions
        calls = self.calls[table.seat, table.round]
        action = next(a for a in calls if not a.bit & chosen and a.option not in offered)
        return InputError(
            f"seats.{table.seat}.actions.{table.round}: the rules forbid {action.name!r} in game"
            f" {game_id}, since {self._obstacle(table, action)}. To let the bot choose in such"
            f" games, add 'skip_forbidden = true' to seats.{table.seat}"
        )


def without_plans(keys: Mapping[str, Any]) -> dict[str, Any]:
    """A scenario's keys as a position has them. A seat can be shown one, so it tells no plan."""
    seats = {
        seat: {key: value for key, value in fixed.items() if key not in PLAN_KEYS}
        for seat, fixed in keys.get("seats", {}).items()
    }
    dealt = {seat: fixed for seat, fixed in seats.items() if fixes_cards(fixed)}
    return {key: v for key, v in {**keys, "seats": dealt}.items() if dealt or key != "seats"}


def fixes_cards(keys: Mapping[str, Any]) -> bool:
    """Whether a seat's stored keys change the deal. An empty `exact_hand` does."""
    return keys.get("exact_hand") == [] or any(keys[key] for key in keys.keys() - PLAN_KEYS)
