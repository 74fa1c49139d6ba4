"""The solitaire robot, as a study sees it."""

import tomllib
from importlib import resources
from typing import Any

import numpy as np

from simkit.core.errors import InputError
from simkit.core.opponent import Opponent
from simkit.core.tunables import KeyPath, Tunable, numeric_ways
from simkit.rftg.robot.settings import RobotSettings, TileSettings, bundled, complete, overlay
from simkit.rftg.ruleset import Ruleset

COUNTERS = range(4)
COUNTER_SIDES = (6, 9)
STACK = range(11)
MOST_HANDICAP = 100


def _measured(file: str) -> dict[str, Any]:
    return tomllib.loads(resources.files("simkit_data").joinpath(file).read_text("utf-8"))


class RobotOpponent(Opponent):
    """One scenario's robot."""

    level_path = ("robot", "difficulty")
    world_path = ("robot", "start_world")
    printed_levels = ("easy", "medium", "hard")
    set_up_titles = {
        "counters": "Counters",
        "counter_vp": "VP each",
        "credit": "Credit",
        "economy": "Economy",
        "cards": "Cards",
        "handicap": "Handicap",
    }
    set_up_legend = (
        "Set the robot up as the rules say for its start world, but with these counters, tracks and"
        " cards in its stack. Its 6-cost cards score the same as its counters. At the end, add the"
        " handicap to its score."
    )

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
        tile = self._tiles[world]
        economy = min(self._values["max_economy"], tile["economy"] + tile["extra_economy"])
        values = tile | {"economy": economy, "extra_economy": 0}
        keys = [*self.set_up_titles, *["extra_economy"] * (tile["extra_economy"] > 0)]
        return {("robot", "worlds", world, key): values[key] for key in keys}
