"""A scenario's options, their defaults, and which combinations the rules allow."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Discriminator, Field, Tag

from simkit.core.base.plan import BaseSeatSettings, keys_as_text, seat_conflicts
from simkit.core.errors import InputError, mistakes_at, raise_all
from simkit.core.files.toml_files import read_toml
from simkit.core.files.validation import Model, validate
from simkit.core.game import SCENARIO_KEYS
from simkit.core.names import look_up
from simkit.rftg.kernel.rules import MAX_ROUNDS, OPENING_CARDS
from simkit.rftg.kernel.setup import CARDS_DEALT
from simkit.rftg.robot.settings import RobotSettings, overlay

FIRST_ARC = {
    "base": "the base game",
    "gathering_storm": "The Gathering Storm",
    "rebel_vs_imperium": "Rebel vs Imperium",
    "brink_of_war": "The Brink of War",
}
"""Each builds on those before it."""
LATER_ARCS = {"alien_artifacts": "Alien Artifacts", "xeno_invasion": "Xeno Invasion"}
"""Each joins the base game alone."""
SETS = FIRST_ARC | LATER_ARCS
_LEFT_OUT = {"alien_artifacts": " without the orb", "xeno_invasion": " without the invasion"}
CHIPS_PER_PLAYER = 12
PRESTIGE_EXTRA_CHIPS = 5
MAX_GOAL_VP = 50


BY_SHAPE = Discriminator(lambda value: "a list" if isinstance(value, list) else "not a list")
"""Picks one side of a union by its tag, so that an error speaks of the side that was meant."""


class SeatSettings(BaseSeatSettings):
    """What is fixed for one seat."""

    exact_hand: Annotated[list[str], Field(max_length=OPENING_CARDS)] | None = None
    hand: Annotated[list[str], Field(max_length=CARDS_DEALT)] = []
    extra_cards: Annotated[list[str], Field(max_length=OPENING_CARDS)] = []
    tableau: Annotated[list[str], Field(max_length=OPENING_CARDS)] = []


class House(Model):
    """Numbers that the printed rules fix."""

    chip_pool: Annotated[int, Field(ge=1, le=1000)] | None = None
    tableau_end: Annotated[int, Field(ge=2, le=24)] = 12
    hand_limit: Annotated[int, Field(ge=0, le=50)] = 10
    first_goal_vp: Annotated[int, Field(ge=0, le=MAX_GOAL_VP)] = 3
    most_goal_vp: Annotated[int, Field(ge=0, le=MAX_GOAL_VP)] = 5
    tied_goal_vp: Annotated[int, Field(ge=0, le=MAX_GOAL_VP)] = 3


class Settings(Model):
    """The keys of a scenario. After `read_settings`, `sets` and `start_world_choice` are set."""

    set: str | None = None
    sets: list[str] = []
    edition: Annotated[int, Field(ge=1, le=2)] = 2
    players: int = 4
    advanced: bool = False
    goals: Annotated[
        Annotated[list[str], Tag("a list")] | Annotated[bool, Tag("not a list")], BY_SHAPE
    ] = False
    takeovers: bool = False
    start_world_choice: bool | None = None
    preset_hands: bool = False
    draft: bool = False
    round_limit: Annotated[int, Field(ge=1, le=MAX_ROUNDS)] = 100
    house: House = House()
    seats: Annotated[dict[str, SeatSettings], BeforeValidator(keys_as_text)] = {}
    position: str | None = None
    card_file: str | None = None
    card_file_only: bool = False
    cards: dict[str, dict[str, Any]] = {}
    goal_file: str | None = None
    goal_file_only: bool = False
    goal_tiles: dict[str, dict[str, Any]] = {}
    robot: RobotSettings | None = None
    robot_file: str | None = None

    @property
    def seat_count(self) -> int:
        """The players, and the robot."""
        return self.players + (self.robot is not None)

    @property
    def prestige(self) -> bool:
        """Whether prestige and search are in play."""
        return "brink_of_war" in self.sets

    @property
    def later_arc(self) -> bool:
        """Whether Alien Artifacts or Xeno Invasion is in play."""
        return any(name in LATER_ARCS for name in self.sets)

    @property
    def mixes_explored(self) -> bool:
        """Whether everyone mixes the cards explored with their hand."""
        return "xeno_invasion" in self.sets

    @property
    def fixes_cards(self) -> bool:
        """Whether any seat is given cards, and not only a plan."""
        return any(fixed.fixes_cards for fixed in self.seats.values())

    @property
    def edits_goals(self) -> bool:
        """Whether the designer gives any goals, or changes to them."""
        return bool(self.goal_tiles or self.goal_file)

    @property
    def chip_pool(self) -> int:
        """The VP chips set out."""
        printed = CHIPS_PER_PLAYER * self.seat_count + PRESTIGE_EXTRA_CHIPS * self.prestige
        return self.house.chip_pool or printed

    @property
    def draft_pack(self) -> int:
        """Cards in a draft pack. The first edition of The Brink of War has larger packs."""
        if not self.draft:
            return 0
        return {4: 7, 5: 9, 6: 9}.get(self.players, 5) if self.edition == 1 and self.prestige else 5

    def rules_only(self) -> dict[str, Any]:
        """The settings that remain once the cards, goals and position have been read."""
        cards = {"cards", "card_file", "card_file_only"}
        goals = {"goal_tiles", "goal_file", "goal_file_only"}
        keys = self.model_dump(exclude={"set", "position", "robot", "robot_file", *cards, *goals})
        return keys if self.robot is None else keys | {"robot": self.robot.given()}


def sets_with(name: str) -> list[str]:
    """A set, after those that it builds on."""
    chain = list(FIRST_ARC)
    return ["base", name] if name in LATER_ARCS else chain[: chain.index(name) + 1]


def _sets(settings: Settings) -> list[str]:
    if settings.set is not None and settings.sets:
        raise InputError("set: give either 'set' or 'sets', not both")
    with mistakes_at("sets" if settings.sets else "set"):
        if not settings.sets:
            return sets_with("base" if settings.set is None else look_up("set", settings.set, SETS))
        chosen = {look_up("set", name, SETS) for name in settings.sets}
    if "base" not in chosen:
        raise InputError("sets: every game needs 'base'")
    names = [name for name in SETS if name in chosen]
    if names[-1] in LATER_ARCS and len(names) > 2:
        others = " or ".join(SETS[name] for name in names[1:-1])
        raise InputError(f"sets: {SETS[names[-1]]} joins the base game alone, not with {others}")
    if "brink_of_war" in chosen and names != list(FIRST_ARC):
        raise InputError("sets: The Brink of War needs both earlier expansions")
    return names


def _title(settings: Settings) -> str:
    if settings.sets == ["base", "rebel_vs_imperium"]:
        return "Rebel vs Imperium without The Gathering Storm"
    return SETS[settings.sets[-1]]


def _choice_needed_by(settings: Settings) -> str | None:
    if "gathering_storm" not in settings.sets or settings.robot:
        return None
    if settings.draft:
        return "the draft"
    if settings.takeovers:
        return "a game with takeovers"
    if settings.edition == 1 and "rebel_vs_imperium" in settings.sets and not settings.preset_hands:
        return "the first edition, from Rebel vs Imperium on,"
    return None


def _count_conflicts(settings: Settings) -> list[str]:
    players, title, problems = settings.players, _title(settings), []
    most = 3 + min(3, len(settings.sets))
    if not 2 <= settings.seat_count <= most:
        if settings.later_arc:
            return [f"players: {title} takes 2 to {most} players, not {players}"]
        more = "; each of the first two expansions adds one" * (players > most and most < 6)
        return [f"players: {title} takes 2 to {most} players, or 1 alone, not {players}{more}"]
    if settings.advanced and settings.seat_count != 2:
        problems.append(f"advanced: the game with two actions each is for 2 players, not {players}")
    drafters = 2 + len(settings.sets)
    if settings.draft and "gathering_storm" in settings.sets and players > drafters:
        problems.append(f"draft: with {title} it takes up to {drafters} players, not {players}")
    return [*problems, *seat_conflicts(settings.seats, players)]


def _set_conflicts(settings: Settings) -> list[str]:
    """Options that need another set."""

    def needs(name: str) -> str:
        return f"not part of {_title(settings)}" if settings.later_arc else f"needs {SETS[name]}"

    problems = []
    has_goals = "gathering_storm" in settings.sets or settings.edits_goals
    if settings.goals is True and not has_goals:
        problems.append(
            f"goals: {needs('gathering_storm')}; "
            "with this set, list goals by name, or add some in 'goal_tiles'"
        )
    for key, name in {"draft": "gathering_storm", "takeovers": "rebel_vs_imperium"}.items():
        if getattr(settings, key) and name not in settings.sets:
            problems.append(f"{key}: {needs(name)}")
    return problems


def _option_conflicts(settings: Settings) -> list[str]:
    problems = _set_conflicts(settings)
    if settings.start_world_choice and settings.sets == ["base", "rebel_vs_imperium"]:
        problems.append(f"start_world_choice: not part of {_title(settings)}")
    needed_by = _choice_needed_by(settings)
    if needed_by and not settings.start_world_choice:
        problems.append(f"start_world_choice: {needed_by} always has it")
    if settings.preset_hands and settings.start_world_choice:
        cause = f", which {needed_by} has" if needed_by else ""
        problems.append(f"preset_hands: they fix the start worlds, so there is no choice{cause}")
    for seat, fixed in settings.seats.items():
        if fixed.hand and fixed.exact_hand is not None:
            problems.append(f"seats.{seat}: give either 'hand' or 'exact_hand', not both")
    if settings.fixes_cards and (settings.preset_hands or settings.position):
        other = "preset_hands" if settings.preset_hands else "position"
        problems.append(f"seats: cannot be combined with {other!r}, except to force actions")
    if settings.card_file_only and not settings.card_file:
        problems.append("card_file_only: needs a 'card_file'")
    if settings.goal_file_only and not settings.goal_file:
        problems.append("goal_file_only: needs a 'goal_file'")
    return problems


def _for_solitaire(settings: Settings) -> Settings:
    """One player means the robot, and the robot means one player with two actions."""
    stated = settings.model_fields_set
    if settings.players != 1 and settings.robot is None and settings.robot_file is None:
        return settings
    if "players" in stated and settings.players != 1:
        raise InputError(f"players: the robot plays against 1, not {settings.players}")
    goals = ["goals"] if "goals" in stated else ["goal_tiles", "goal_file"]
    barred = (*goals, "takeovers", "draft", "preset_hands", "start_world_choice")
    problems = [
        f"{key}: not part of the solitaire game" for key in barred if getattr(settings, key)
    ]
    if "advanced" in stated and not settings.advanced:
        problems.append("advanced: the solitaire game always has two actions a round")
    if settings.sets == ["base", "rebel_vs_imperium"] or settings.later_arc:
        problems.append(f"players: {_title(settings)} has no solitaire game")
    raise_all(problems)
    robot = settings.robot or RobotSettings()
    return settings.model_copy(update={"players": 1, "advanced": True, "robot": robot})


def read_settings(data: Mapping[str, Any]) -> Settings:
    """Check a scenario's keys, and fill in what follows from them."""
    settings = validate(Settings, dict(data), SCENARIO_KEYS)
    settings = settings.model_copy(update={"set": None, "sets": _sets(settings)})
    settings = _for_solitaire(settings)
    if settings.edits_goals and "goals" not in settings.model_fields_set:
        settings = settings.model_copy(update={"goals": True})
    if settings.start_world_choice is None:
        standard = settings.later_arc and not settings.preset_hands
        choice = standard or _choice_needed_by(settings) is not None
        settings = settings.model_copy(update={"start_world_choice": choice})
    raise_all(_count_conflicts(settings) + _option_conflicts(settings))
    return settings


def with_robot_file(settings: Settings, folder: Path) -> Settings:
    """The same with the robot's file read, under what the scenario itself gives."""
    if settings.robot is None or settings.robot_file is None:
        return settings
    path = folder / settings.robot_file
    keys = read_toml(path, "max_credit = 4")
    with mistakes_at(path):
        filed = validate(RobotSettings, keys)
    robot = validate(RobotSettings, overlay(filed.given(), settings.robot.given()))
    return settings.model_copy(update={"robot": robot})


def _who_plays(settings: Settings) -> str:
    if settings.robot is None:
        return f"{settings.players} players"
    given = settings.robot.given()
    level, world = given.pop("difficulty", "medium").lower(), given.pop("start_world", None)
    return (
        f"solitaire on {level}"
        + f" against {world}" * bool(world)
        + ", robot changed" * bool(given)
    )


def describe(settings: Settings) -> str:
    """The options in one line."""
    options = {
        "two actions each": settings.advanced and not settings.robot,
        "goals": settings.goals,
        "takeovers": settings.takeovers,
        "draft": settings.draft,
        "start world choice": settings.start_world_choice and not settings.draft,
        "preset hands": settings.preset_hands,
        "house rules": settings.house != House(),
        "fixed openings": settings.fixes_cards,
        "forced actions": any(fixed.actions for fixed in settings.seats.values()),
    }
    edition = ("1st", "2nd")[settings.edition - 1]
    left_out = "".join(_LEFT_OUT.get(name, "") for name in settings.sets)
    parts = [_title(settings) + left_out, f"{edition} edition", _who_plays(settings)]
    return "Race for the Galaxy: " + ", ".join(parts + [name for name in options if options[name]])
