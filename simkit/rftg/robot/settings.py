"""A scenario's `[robot]` table, laid over the bundled values."""

import functools
import tomllib
from collections.abc import Iterator, Mapping
from importlib import resources
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from simkit.core.errors import InputError, mistakes_at
from simkit.core.files.validation import Model, validate
from simkit.core.names import look_up, name_key, plain
from simkit.rftg.kernel.rules import DIE_FACES, MAX_TILES, Face
from simkit.rftg.powers.descriptions import Selection

ROBOT = "robot"
"""The `bot` of its seat."""
FACES = {"x2" if face == Face.DOUBLE else face.name.lower(): face for face in Face if face}
FACE_NAMES = ["", *FACES]
MAX_HANDICAP = 200
ACTION_FACES = {name: face for name, face in FACES.items() if face < Face.MATCH}


def _one_of(what: str, words: Mapping[str, Any], blank: bool = False) -> AfterValidator:
    return AfterValidator(lambda text: "" if blank and not text else look_up(what, text, words))


_Count = Annotated[int, Field(ge=0, le=20)]
_Pair = Annotated[list[_Count], Field(min_length=2, max_length=2)]
_Cards = Annotated[
    str, Field(max_length=200), AfterValidator(lambda t: t and str(Selection.parse(plain(t))))
]
_CardsPair = Annotated[list[_Cards], Field(min_length=2, max_length=2)]
_Side = Annotated[str, _one_of("face", ACTION_FACES, blank=True)]
_Die = Annotated[
    list[Annotated[str, _one_of("face", FACES)]], Field(min_length=DIE_FACES, max_length=DIE_FACES)
]
_Level = Annotated[str, BeforeValidator(lambda level: str(level) if type(level) is int else level)]


class TileSettings(Model):
    """How the robot starts and plays. None leaves a value to what lies under it."""

    face: Annotated[str, _one_of("face", ACTION_FACES)] | None = None
    counters: _Count | None = None
    counter_vp: Annotated[int, Field(ge=0, le=50)] | None = None
    credit: _Count | None = None
    economy: _Count | None = None
    extra_economy: _Count | None = None
    cards: _Count | None = None
    handicap: Annotated[int, Field(ge=-MAX_HANDICAP, le=MAX_HANDICAP)] | None = None
    explore_draw: _Pair | None = None
    second_explore_draw: _Count | None = None
    explore_credit: _Pair | None = None
    counter_cost: _Pair | None = None
    develop_draw: _Pair | None = None
    develop_cost: _Pair | None = None
    six_cost: _Pair | None = None
    settle_draw: _Pair | None = None
    settle_cost: _Pair | None = None
    settles: _CardsPair | None = None
    also_settles: _CardsPair | None = None
    settle_draw_per: _Cards | None = None
    trade_credit: _Count | None = None
    trade_vp: _Count | None = None
    double_vp: _Count | None = None
    double_economy: _Count | None = None
    consume_response_vp: _Count | None = None
    produce_economy: _Pair | None = None
    produce_credit: _Pair | None = None
    after_trade: _Side | None = None
    after_produce: _Side | None = None
    never_places: _Cards | None = None
    prestige_for_placing: _Cards | None = None
    double_prestige_with: _Cards | None = None
    economy_with_prestige: _Count | None = None
    move_vp: _Count | None = None
    move_credit: _Count | None = None
    move_economy: _Count | None = None


class Dice(Model):
    """Each die's faces."""

    a: _Die | None = None
    b: _Die | None = None


class RobotSettings(TileSettings):
    """A value of `TileSettings` here holds for every start world."""

    difficulty: _Level | None = None
    start_world: str | None = None
    max_credit: _Count | None = None
    max_economy: _Count | None = None
    first_explore: (
        Annotated[str, _one_of("action", {"explore_+5": 0, "explore_+1+1": 1})] | None
    ) = None
    assumed: list[str] | None = None
    dice: Dice = Dice()
    levels: dict[str, TileSettings] = {}
    mat: TileSettings = TileSettings()
    worlds: Annotated[dict[str, TileSettings], Field(max_length=MAX_TILES)] = {}

    def given(self) -> dict[str, Any]:
        """The keys that are set."""
        return self.model_dump(exclude_defaults=True)


@functools.cache
def bundled() -> dict[str, Any]:
    """The published robot. Callers must not change it."""
    text = resources.files("simkit_data").joinpath("robot.toml").read_text("utf-8")
    return validate(RobotSettings, tomllib.loads(text)).given()


def _spelled(name: str, table: Mapping[str, Any]) -> str:
    return next((key for key in table if name_key(key) == name_key(name)), name)


def overlay(under: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    """Tables are merged, whatever the case of their names, and other values replaced."""
    merged = dict(under)
    for name, value in over.items():
        key = _spelled(name, merged)
        merged[key] = overlay(merged.get(key, {}), value) if isinstance(value, dict) else value
    return merged


def _paths(table: Mapping[str, Any], above: str = "") -> Iterator[str]:
    for key, value in table.items():
        yield from _paths(value, f"{above}{key}.") if isinstance(value, dict) else [above + key]


def complete(robot: RobotSettings) -> dict[str, Any]:
    """Every value in force, with each world's in full, as keys that give the same robot again.

    A world's value is its own in the scenario, or else the one for every world there, or else its
    published one, the difficulty's or the mat's.
    """
    own, published = robot.given(), bundled()
    merged = overlay(published, own)
    with mistakes_at("robot.difficulty"):
        difficulty = look_up("difficulty", own.get("difficulty", "medium"), merged["levels"])
    for_all = {key: value for key, value in own.items() if key in TileSettings.model_fields}
    common = merged["mat"] | merged["levels"][difficulty]
    tiles = {name: common | tile | for_all for name, tile in published["worlds"].items()}
    for name, tile in own.get("worlds", {}).items():
        key = _spelled(name, tiles)
        tiles[key] = tiles.get(key, common | for_all) | tile
    if len(tiles) > MAX_TILES:
        raise InputError(f"robot.worlds: at most {MAX_TILES}, not {len(tiles)}")
    settled = {name_key(path) for path in _paths(own)}
    assumed = [
        path
        for path in merged["assumed"]
        if "assumed" in own or not (name_key(path) in settled or path.split(".")[-1] in for_all)
    ]
    shared = {key: merged[key] for key in ("max_credit", "max_economy", "first_explore", "dice")}
    level = {"difficulty": difficulty, "levels": {difficulty: merged["levels"][difficulty]}}
    return shared | level | {"start_world": robot.start_world, "assumed": assumed, "worlds": tiles}
