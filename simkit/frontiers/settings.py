"""A scenario's options."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from simkit.core.base.plan import BaseSeatSettings, keys_as_text, seat_conflicts
from simkit.core.errors import raise_all
from simkit.core.files.validation import Model, validate
from simkit.core.game import SCENARIO_KEYS
from simkit.frontiers.kernel.rules import GOAL_STEPS, MAX_PLAYERS, MAX_ROUNDS, OPENING_WORLDS

CHIPS_PER_PLAYER = 12
COLONISTS_PER_PLAYER = 12

_Steps = Annotated[list[Annotated[int, Field(ge=1, le=30)]], Field(max_length=GOAL_STEPS)]


class GoalSteps(Model):
    """In place of a goal's own."""

    counts: _Steps = []
    points: _Steps = []


class House(Model):
    """Numbers that the printed rules fix."""

    chip_pool: Annotated[int, Field(ge=1, le=1000)] | None = None
    colonist_pool: Annotated[int, Field(ge=MAX_PLAYERS, le=1000)] | None = None
    colonies_end: Annotated[int, Field(ge=1, le=12)] = 7
    spaces_end: Annotated[int, Field(ge=1, le=20)] = 10
    world_limit: Annotated[int, Field(ge=2, le=16)] = 9


class SeatSettings(BaseSeatSettings):
    """What is fixed for one seat. Its hand is its explored worlds."""

    exact_hand: Annotated[list[str], Field(max_length=OPENING_WORLDS)] = []

    @property
    def fixes_cards(self) -> bool:
        return bool(self.exact_hand) or self.start_world is not None


class Settings(Model):
    """The keys of a scenario."""

    players: int = 4
    first_game: bool = False
    goals: bool = False
    round_limit: Annotated[int, Field(ge=1, le=MAX_ROUNDS)] = 100
    house: House = House()
    seats: Annotated[dict[str, SeatSettings], BeforeValidator(keys_as_text)] = {}
    goal_tiles: dict[str, GoalSteps] = {}
    card_file: str | None = None
    card_file_only: bool = False
    cards: dict[str, dict[str, Any]] = {}

    @property
    def house_rules(self) -> dict[str, int]:
        """With the pools for so many players."""
        return self.house.model_dump() | {
            "chip_pool": self.house.chip_pool or CHIPS_PER_PLAYER * self.players,
            "colonist_pool": self.house.colonist_pool or COLONISTS_PER_PLAYER * self.players,
        }

    def rules_only(self) -> dict[str, Any]:
        """The settings that remain once the seats, the tiles and the goals have been read."""
        tiles = {"goal_tiles", "card_file", "card_file_only", "cards"}
        return self.model_dump(exclude={"seats", *tiles})

    def describe(self) -> str:
        """The options in one line."""
        options = {
            "first game": self.first_game,
            "goals": self.goals,
            "house rules": self.house != House(),
            "fixed openings": any(fixed.fixes_cards for fixed in self.seats.values()),
            "forced actions": any(fixed.actions for fixed in self.seats.values()),
        }
        chosen = (name for name in options if options[name])
        return "New Frontiers: " + ", ".join([f"{self.players} players", *chosen])


def read_settings(data: Mapping[str, Any]) -> Settings:
    """Check a scenario's keys."""
    settings = validate(Settings, dict(data), SCENARIO_KEYS)
    players = settings.players
    conflicts = {
        f"players: New Frontiers takes 2 to 5 players, not {players}": not 2 <= players <= 5,
        "goals: not part of the first game": settings.goals and settings.first_game,
        "goal_tiles: needs 'goals = true'": settings.goal_tiles and not settings.goals,
        "card_file_only: needs a 'card_file'": settings.card_file_only and not settings.card_file,
    }
    raise_all(problem for problem, applies in conflicts.items() if applies)
    raise_all(seat_conflicts(settings.seats, players))
    return settings
