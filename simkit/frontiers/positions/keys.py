"""The keys of a position's JSON, and the range of each value."""

from typing import Annotated, Any, Literal

from pydantic import Field

from simkit.core.files.validation import Model
from simkit.frontiers.kernel.rules import GOAL_COUNT, MAX_PLAYERS, MAX_ROUNDS, MAX_TILES
from simkit.frontiers.kernel.table import MAX_COLONIES, MAX_DEVELOPMENTS, MAX_EXPLORED, MAX_POWERS

FORMAT = 1

_Amount = Annotated[int, Field(ge=0, le=100_000_000)]
_Count = Annotated[int, Field(ge=0, le=9999)]
_Seat = Annotated[int, Field(ge=0, lt=MAX_PLAYERS)]
_Names = Annotated[list[str], Field(max_length=MAX_TILES)]
_GoalNames = Annotated[list[str], Field(max_length=GOAL_COUNT)]


class Stockpile(Model):
    """One seat's mat."""

    goods: _Names = []
    worlds: _Names = []
    credits: _Count = 0


class Seat(Model):
    """One empire."""

    colonies: Annotated[list[str], Field(max_length=MAX_COLONIES)] = []
    developments: Annotated[list[str], Field(max_length=MAX_DEVELOPMENTS)] = []
    explored: Annotated[list[str], Field(max_length=MAX_EXPLORED)] = []
    goods: _Names | dict[str, str] = []
    credits: _Amount = 0
    chips: _Amount = 0
    colonists: _Count = 0
    stockpile: Stockpile = Stockpile()
    home: str | None = None
    offered: Annotated[list[str], Field(max_length=2)] = []
    actions: _GoalNames = []
    picks: _Amount = 0
    # Within an action.
    kind: str | None = None
    placed: _Names = []
    replaced: Annotated[list[str], Field(max_length=MAX_COLONIES)] = []
    produced: _Names = []


class KeptGoal(Model):
    """A goal in play."""

    name: str
    seat: _Seat = 0
    round: Annotated[int, Field(ge=0, le=MAX_ROUNDS)] = 0
    face_down: bool = False


class Progress(Model):
    """A half-done action."""

    action: str
    step: str
    seat: _Seat
    center: Annotated[list[str], Field(max_length=7)] = []
    draws: _Count = 0
    military: Annotated[int, Field(ge=-9999, le=9999)] | None = None
    acted: bool = False
    settles_left: _Count = 0
    temporary: Annotated[int, Field(ge=-9999, le=9999)] = 0
    goods_left: _Count = 0
    consumed: _Count = 0
    sale: _Count = 0
    kinds_spent: _GoalNames = []
    old: str | None = None
    power: str | None = None
    used: Annotated[list[str], Field(max_length=MAX_POWERS)] = []


TURN_FIELDS = ("acted", "settles_left", "temporary", "goods_left", "consumed", "sale")
"""Those that `Progress` and the kernel's `Turn` hold alike."""


class Position(Model):
    """The whole file."""

    game: Literal["frontiers"] = "frontiers"
    format: int = FORMAT
    scenario: dict[str, Any] = {}
    key: Annotated[int, Field(ge=0, lt=2**64)] = 0
    round: Annotated[int, Field(ge=0, le=MAX_ROUNDS)] = 1
    over: bool = False
    track: Annotated[list[_Seat], Field(max_length=MAX_PLAYERS)] = []
    produce_credits: _Count = 0
    colonists_ran_low: bool = False
    sides: _Names = []
    goals: Annotated[list[KeptGoal], Field(max_length=GOAL_COUNT)] = []
    goal_stack: _GoalNames = []
    goal_beliefs: Annotated[list[list[_GoalNames]], Field(max_length=MAX_PLAYERS)] = []
    players: Annotated[list[Seat], Field(min_length=2, max_length=MAX_PLAYERS)]
    progress: Progress | None = None
