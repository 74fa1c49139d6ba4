"""The ways in which a study may set the opponent up, and each as a point for the model."""

import itertools
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from simkit.analysis.stats.wilson import Floats
from simkit.core.opponent import Opponent
from simkit.core.tunables import KeyPath, Tunable
from simkit.lab.difficulty import opponent_of
from simkit.lab.tune.study import Changes, Study

MAX_CANDIDATES = 3000
"""From one level, for one world. Where there are more, so many are drawn by lot."""
HANDICAP_SPAN = 55
"""A handicap moves the margin one for one. This much of it also changes how the game is played."""
USUAL_HANDICAP = 35

SetUp = tuple[Any, ...]
"""A value for each of `SetUps.keys`."""
Card = Mapping[str, SetUp]
"""A set-up for each of some worlds."""


class Candidate(NamedTuple):
    """A set-up, with the printed level that is fewest steps from it."""

    set_up: SetUp
    level: str
    steps: int


def _frozen(value: Any) -> Any:
    """A robot's value as a `SetUp` holds it."""
    return tuple(value) if isinstance(value, list) else value


def _stepped(tunable: Tunable) -> list[tuple[Any, int]]:
    moved = [(_frozen(v), steps) for way in tunable.ways for steps, v in enumerate(way, start=1)]
    return [(_frozen(tunable.now), 0), *moved]


def _combinations(choices: Sequence[list[tuple[Any, int]]]) -> Iterable[Sequence[tuple[Any, int]]]:
    """All of them; or else every single change, and a sample in which small changes are common."""
    if math.prod(map(len, choices)) <= MAX_CANDIDATES:
        return itertools.product(*choices)
    lots, sizes = np.random.default_rng(0), [len(each) for each in choices]
    changed = lots.random((MAX_CANDIDATES, len(sizes))) < lots.random((MAX_CANDIDATES, 1))
    singles = [
        np.eye(len(sizes), dtype=int)[key] * place
        for key, size in enumerate(sizes)
        for place in range(size)
    ]
    drawn = lots.integers(sizes, size=changed.shape) * changed
    return ([each[n] for each, n in zip(choices, row, strict=True)] for row in (*singles, *drawn))


class SetUps:
    """Those of one study. Its scenario's own level and start world play no part."""

    def __init__(self, study: Study) -> None:
        self._study = study
        self.scenario = study.scenario.edited({opponent_of(study.scenario).world_path: None})
        self.opponent = opponent_of(self.scenario)
        self.worlds = self.opponent.worlds
        self._varied = {path[-1]: list(map(_frozen, each)) for path, each in study.varied.items()}
        self.keys = list(dict.fromkeys([*self.opponent.set_up_titles, *self._varied]))
        self._levels: dict[str, Opponent] = {}
        self._candidates: dict[str, list[Candidate]] = {}
        handicap = self.opponent.handicap(self.worlds[0])
        self._handicap = self.keys.index(handicap.path[-1])
        self.may_handicap = not study.varied and bool(study.not_kept([handicap]))
        self.values = self._values()
        """By key, those that a study or a printed level can give it."""

    def _values(self) -> dict[str, list[Any]]:
        values = {key: list(self._varied.get(key, ())) for key in self.keys}
        for tunable in self.opponent.tunables(self.worlds[0]):
            values[tunable.path[-1]] += [value for value, _ in _stepped(tunable)]
        for level, world in itertools.product(self.opponent.printed_levels, self.worlds):
            for key, value in zip(self.keys, self.at_level(level, world), strict=True):
                values[key].append(value)
        return {key: list(dict.fromkeys(each)) for key, each in values.items()}

    def _on(self, level: str) -> Opponent:
        if level not in self._levels:
            edited = self.scenario.edited({self.opponent.level_path: level})
            self._levels[level] = opponent_of(edited)
        return self._levels[level]

    def at_level(self, level: str, world: str) -> SetUp:
        """As a level has it."""
        values = self._on(level).values(world)
        return tuple(_frozen(values[key]) for key in self.keys)

    def changed(self, set_up: SetUp, values: Mapping[str, Any]) -> SetUp:
        """With other values for some keys."""
        return tuple(values.get(key, own) for key, own in zip(self.keys, set_up, strict=True))

    def changes(self, card: Card) -> Changes:
        """What makes a scenario's robot follow a card."""
        changes: dict[KeyPath, Any] = {}
        for world, set_up in card.items():
            changes |= self.opponent.set_up(world)
            for key, value in zip(self.keys, set_up, strict=True):
                path = self.opponent.own_path(world, (self.opponent.level_path[0], key))
                changes[path] = list(value) if isinstance(value, tuple) else value
        return changes

    def _tunables(self, level: str, world: str, set_up: SetUp) -> dict[str, Tunable]:
        now = dict(zip(self.keys, set_up, strict=True))
        tunables = [
            self._study.tunable(path, self._varied[path[-1]], now[path[-1]])
            for path in self._study.varied
        ] or self._study.not_kept(self._on(level).tunables(world))
        return {tunable.path[-1]: tunable for tunable in tunables}

    def candidates(self, world: str) -> list[Candidate]:
        """Those that the study allows, short of a handicap. The printed levels are first."""
        if world not in self._candidates:
            found: dict[SetUp, Candidate] = {}
            for level in self.opponent.printed_levels:
                printed = self.at_level(level, world)
                tunables = self._tunables(level, world, printed)
                choices = [
                    _stepped(tunables[key]) if key in tunables else [(value, 0)]
                    for key, value in zip(self.keys, printed, strict=True)
                ]
                for combination in _combinations(choices):
                    set_up, steps = zip(*combination, strict=True)
                    if set_up not in found or sum(steps) < found[set_up].steps:
                        found[set_up] = Candidate(set_up, level, sum(steps))
            self._candidates[world] = sorted(found.values(), key=lambda each: each.steps)
        return self._candidates[world]

    def handicapped(self, candidate: Candidate, world: str) -> list[Candidate]:
        """The same with each other handicap, which is one step more."""
        key, (set_up, level, steps) = self.keys[self._handicap], candidate
        return [
            Candidate(self.changed(set_up, {key: points}), level, steps + 1)
            for points, _ in _stepped(self.opponent.handicap(world))
            if points != set_up[self._handicap]
        ]

    def handicaps(self, set_ups: Sequence[SetUp]) -> Floats:
        """The points that each adds to the opponent's score."""
        return np.array([set_up[self._handicap] for set_up in set_ups], float)

    def at_random(self, world: str, lots: np.random.Generator) -> SetUp:
        """Any that a person may have played or be given. Printed values are likelier."""
        printed = self.at_level(str(lots.choice(self.opponent.printed_levels)), world)
        drawn = {
            key: values[lots.integers(len(values))]
            for key, values in self.values.items()
            if lots.random() < 0.6
        }
        if lots.random() < 0.25:
            points = int(lots.integers(-USUAL_HANDICAP, USUAL_HANDICAP + 1))
            drawn[self.keys[self._handicap]] = points
        return self.changed(printed, drawn)

    def coordinates(self, set_ups: Sequence[SetUp]) -> Floats:
        """A row for each, with the handicap last. A number's range is 1, and words are 1 apart."""
        columns: list[Any] = []
        for (key, values), own in zip(self.values.items(), zip(*set_ups, strict=True), strict=True):
            if key == self.keys[self._handicap]:
                continue
            if all(type(value) is int for value in values):
                columns.append((np.array(own) - np.mean(values)) / max(1, np.ptp(values)))
            else:
                columns += [[(one == value) / math.sqrt(2) for one in own] for value in values]
        return np.array([*columns, self.handicaps(set_ups) / HANDICAP_SPAN], float).T
