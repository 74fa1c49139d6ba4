"""The solitaire robot, as a study sees it."""

import json
import tomllib
from collections.abc import Collection, Mapping
from importlib import resources
from typing import Any

import numpy as np

from simkit.core.errors import InputError
from simkit.core.opponent import Assumption, Opponent
from simkit.core.tunables import KeyPath, Tunable, numeric_ways, value_in
from simkit.rftg.robot.settings import (
    FACES,
    RobotSettings,
    TileSettings,
    bundled,
    complete,
    overlay,
)
from simkit.rftg.robot.wording import SET_UP_TITLES, TITLES, question, spoken
from simkit.rftg.ruleset import Ruleset

COUNTERS = range(4)
COUNTER_SIDES = (6, 9)
STACK = range(11)
MOST_HANDICAP = 100


def _measured(file: str) -> dict[str, Any]:
    return tomllib.loads(resources.files("simkit_data").joinpath(file).read_text("utf-8"))


def _values(robot: Mapping[str, Any], tile: Mapping[str, Any]) -> dict[str, Any]:
    """One world's, and those that all share. Any extra economy is added in."""
    economy = min(robot["max_economy"], tile["economy"] + tile["extra_economy"])
    shared = {key: robot[key] for key in ("max_credit", "max_economy", "first_explore")}
    dice = {f"dice.{die}": faces for die, faces in robot["dice"].items()}
    return {**tile, "economy": economy, "extra_economy": 0, **shared, **dice}


class RobotOpponent(Opponent):
    """One scenario's robot."""

    level_path = ("robot", "difficulty")
    world_path = ("robot", "start_world")
    printed_levels = ("easy", "medium", "hard")
    set_up_titles = SET_UP_TITLES
    set_up_legend = (
        "Set the robot up as the rules say for its start world, but with these counters, tracks and"
        " cards in its stack. Its 6-cost cards score the same as its counters. At the end, add the"
        " handicap to its score."
    )
    assumptions_legend = f"A face is one of: {', '.join(FACES)}."

    def __init__(self, ruleset: Ruleset, robot: RobotSettings) -> None:
        self._catalog, self._robot, self._values = ruleset.catalog, robot, complete(robot)
        found = ((self._catalog.find(name), tile) for name, tile in self._values["worlds"].items())
        self._tiles = {
            name: tile
            for name, tile in found
            if name and self._catalog.cards[name].start_world is not None
        }

    @property
    def levels(self) -> list[str]:
        return list(overlay(bundled(), self._robot.given())["levels"])

    @property
    def worlds(self) -> list[str]:
        fixed = self._robot.start_world
        return [name for name in self._tiles if fixed is None or name == self._catalog.find(fixed)]

    def win_rates(self, skill: float) -> dict[str, float]:
        return {
            level: float(np.interp(skill, range(len(rates)), rates))
            for level, rates in _measured("robot_win_rates.toml").items()
        }

    def _tunable(self, world: str, key: str, allowed: range) -> Tunable:
        now = self._tiles[world][key]
        return Tunable(
            ("robot", "worlds", world, key), now, numeric_ways(now, allowed, len(allowed)), world
        )

    def tunables(self, world: str) -> list[Tunable]:
        tile = self._tiles[world]
        sides = tuple((side,) for side in COUNTER_SIDES if side != tile["counter_vp"])
        economies = range(self._values["max_economy"] + 1 - tile["extra_economy"])
        return [
            self._tunable(world, "counters", COUNTERS),
            Tunable(("robot", "worlds", world, "counter_vp"), tile["counter_vp"], sides, world),
            self._tunable(world, "credit", range(self._values["max_credit"] + 1)),
            self._tunable(world, "economy", economies),
            self._tunable(world, "cards", STACK),
        ]

    def own_path(self, world: str, path: KeyPath) -> KeyPath:
        if (
            path[:-1] not in (("robot",), ("robot", "mat"))
            or path[-1] not in TileSettings.model_fields
        ):
            raise InputError("cannot differ from one start world to another; sweep it instead")
        return "robot", "worlds", world, path[-1]

    def handicap(self, world: str) -> Tunable:
        return self._tunable(world, "handicap", range(-MOST_HANDICAP, MOST_HANDICAP + 1))

    def set_up(self, world: str) -> dict[KeyPath, Any]:
        values = self.values(world)
        keys = [*self.set_up_titles, *["extra_economy"] * (self._tiles[world]["extra_economy"] > 0)]
        return {("robot", "worlds", world, key): values[key] for key in keys}

    def values(self, world: str) -> dict[str, Any]:
        return _values(self._values, self._tiles[world])

    def kind(self, world: str) -> str:
        return str(self._tiles[world]["face"])

    def title(self, key: str) -> str:
        return TITLES[key]

    def house_rules(self, worlds: Collection[str], shown: Collection[str]) -> list[str]:
        published, changed = complete(RobotSettings()), dict[str, list[str]]()
        for world in worlds:
            usual = _values(published, published["worlds"].get(world, bundled()["mat"]))
            for key, value in self.values(world).items():
                if key not in shown and value != usual.get(key):
                    changed.setdefault(f"{TITLES[key]}: {spoken(value)}", []).append(world)
        return [
            rule if len(some) == len(worlds) else f"{rule} (only {', '.join(some)})"
            for rule, some in changed.items()
        ]

    def assumptions(self) -> list[Assumption]:
        shifts, found = _measured("robot_assumptions.toml"), []
        for path in self._values["assumed"]:
            name, _, key = path.removeprefix("worlds.").rpartition(".")
            world = self._catalog.find(name) if path.startswith("worlds.") else None
            if world in self._tiles:
                value, place = self._tiles[world].get(key), f"worlds.{json.dumps(world)}.{key}"
            else:
                value, place = value_in(self._values, tuple(path.split("."))), path
                key = path
            if key in TITLES and value is not None:
                line = f"{place} = {json.dumps(value)}"
                found.append(
                    Assumption(world, question(world, key, value), line, shifts.get(path, 0))
                )
        return found
