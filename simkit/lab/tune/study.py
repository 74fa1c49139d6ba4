"""Reading a study: a scenario, what may change in it, and what to aim at."""

import functools
import itertools
import math
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from simkit.analysis.measures.solitaire import ROBOT_WORLDS
from simkit.core.errors import InputError, mistakes_at, raise_all, unknown
from simkit.core.files.toml_files import read_toml
from simkit.core.files.validation import Model, validate
from simkit.core.game import SCENARIO_KEYS
from simkit.core.tunables import KeyPath, Tunable
from simkit.lab.tune.targets import Target, TargetKeys, read_target
from simkit.runs.scenario import Scenario, build_scenario, bundled_name, load_scenario

MAX_VALUES = 200
MAX_VARIED = 100
MAX_SWEPT = 500

StudySource = str | os.PathLike[str] | Mapping[str, Any]
Changes = Mapping[KeyPath, Any]


def _listed(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


class StudyKeys(Model):
    """A study's file."""

    description: str = ""
    scenario: str | dict[str, Any] = "base"
    bots: Any = None
    second_bots: Any = None
    history: Annotated[list[Any], BeforeValidator(_listed)] = []
    robot: dict[str, Any] = {}
    games: int | None = None
    target: Annotated[list[TargetKeys], BeforeValidator(_listed), Field(max_length=20)] = []
    vary: dict[str, Any] = {}
    keep: Annotated[list[str], BeforeValidator(_listed)] = []
    sweep: bool = False
    candidates: Annotated[int, Field(ge=1, le=1000)] = 40
    shortlist: Annotated[int, Field(ge=1, le=10)] = 3


class _Span(Model):
    first: int = Field(alias="from")
    to: int
    step: Annotated[int, Field(ge=1)] = 1


@dataclass(frozen=True)
class Study:
    """A study whose every value has been checked."""

    name: str
    place: str
    folder: Path
    keys: StudyKeys
    scenario: Scenario
    targets: list[Target]
    varied: dict[KeyPath, list[Any]]
    may_run_code: bool
    """As that of a `Scenario`, for the bots that the study itself names."""
    _subjects: dict[KeyPath, str] = field(default_factory=dict)

    @property
    def sweeps(self) -> bool:
        """Whether every combination is played, and none searched for."""
        return self.keys.sweep or not self.targets

    @property
    def tunes_opponent(self) -> bool:
        """Whether it looks for a solitaire opponent's set-up, start world by start world."""
        return not self.sweeps and self.targets[0].question is ROBOT_WORLDS

    def subjects_of(self, measure: str) -> list[str]:
        """Those of the targets with this measure."""
        return [s for t in self.targets if t.measure.name == measure for s in t.subjects]

    @functools.cached_property
    def kept_played(self) -> list[str]:
        """The cards that no edit may leave dead, unless the study itself sets their play rate.

        A start world is in play however seldom it is placed.
        """
        game = self.scenario.game
        varied = [
            self.subject_of(path)
            for path in self.varied
            if path[0] == "cards" and game.value_at((*path[:2], "start_world")) is None
        ]
        cards = dict.fromkeys(filter(None, [*self.subjects_of("effect"), *varied]))
        return [card for card in cards if card not in self.subjects_of("placed_when_seen")]

    def not_kept(self, tunables: Iterable[Tunable]) -> list[Tunable]:
        """Those whose fields may change."""
        kept = [name.strip().lower() for name in self.keys.keep]
        return [tunable for tunable in tunables if tunable.path[-1] not in kept]

    def combinations(self) -> list[Changes]:
        """Of the varied values, each without those that the scenario has already."""
        now = {path: self.scenario.game.value_at(path) for path in self.varied}
        return [
            {path: value for path, value in zip(now, values, strict=True) if value != now[path]}
            for values in itertools.product(*self.varied.values())
        ]

    def subject_of(self, path: KeyPath) -> str:
        """The card that a key belongs to, or ""."""
        if len(path) > 2 and path[:2] not in self._subjects:
            self._subjects[path[:2]] = str(self.scenario.game.value_at((*path[:2], "name")) or "")
        return self._subjects[path[:2]] if len(path) > 2 else ""

    def tunable(self, path: KeyPath, values: list[Any], now: Any) -> Tunable:
        """A varied key, whose value is `now` to begin with."""
        ways = [[value] for value in values if value != now]
        if all(type(value) is int for value in (now, *values)):
            ways = [
                sorted(v for v in values if v < now)[::-1],
                sorted(v for v in values if v > now),
            ]
        return Tunable(path, now, tuple(tuple(way) for way in ways if way), self.subject_of(path))

    def tunables(self) -> list[Tunable]:
        """Those of `vary`; or else the game's for the targets' subjects, less those to `keep`."""
        if self.varied:
            now = self.scenario.game.value_at
            return [self.tunable(path, values, now(path)) for path, values in self.varied.items()]
        subjects = dict.fromkeys(
            "" if target.is_contest else name for target in self.targets for name in target.subjects
        )
        found = (tunable for name in subjects for tunable in self.scenario.game.tunables(name))
        return self.not_kept(dict.fromkeys(found))


def _values(given: Any) -> list[Any]:
    if isinstance(given, dict):
        span = validate(_Span, given)
        given = range(min(span.first, span.to), max(span.first, span.to) + 1, span.step)
    if not isinstance(given, list | tuple | range) or not given:
        raise InputError(
            f"should be a list of values, or {{ from = 1, to = 3 }}, not {given!r:.60}"
        )
    if given[MAX_VALUES:]:
        raise InputError(f"takes at most {MAX_VALUES} values")
    return [value for place, value in enumerate(given) if value not in given[:place]]


def _leaves(table: Mapping[str, Any], above: KeyPath = ()) -> Iterator[tuple[KeyPath, Any]]:
    for key, value in table.items():
        # In quotes, "house.chip_pool" is one key to TOML.
        path = (*above, str(key)) if above else tuple(key.split("."))
        if isinstance(value, dict) and value and not {"from", "to"} & value.keys():
            yield from _leaves(value, path)
        else:
            yield path, value


def _varied(table: Mapping[str, Any], scenario: Scenario) -> dict[KeyPath, list[Any]]:
    varied, problems = {}, []
    leaves = list(itertools.islice(_leaves(table), MAX_VARIED + 1))
    if len(leaves) > MAX_VARIED:
        raise InputError(f"vary: takes at most {MAX_VARIED} keys")
    for path, given in leaves:
        try:
            if path[0] in SCENARIO_KEYS:
                raise InputError("cannot be varied; `simkit tournament` compares bots")
            varied[path] = _values(given)
        except InputError as error:
            problems.append(error.at(".".join(("vary", *path))))
    raise_all(problems)
    return varied


def _scenario(
    source: str | Mapping[str, Any],
    folder: Path,
    place: str,
    allow_code: bool = False,
    in_python: bool = False,
) -> Scenario:
    try:
        if isinstance(source, str):
            file = folder / os.path.expanduser(source)
            named = source if bundled_name(source) or folder == Path() else file
            return load_scenario(named, allow_code)
    except InputError as error:
        raise error.at(place) from None
    return build_scenario("scenario", source, folder, place, allow_code or in_python)


def _edited(scenario: Scenario, changes: Changes) -> Scenario:
    """Its mistakes are the study's, so they do not name the scenario."""
    try:
        return scenario.edited(changes)
    except InputError as error:
        lines = (line.removeprefix(f"{scenario.place}: ") for line in str(error).splitlines())
        raise InputError("\n".join(lines)) from None


def _with_robot(scenario: Scenario, values: Mapping[str, Any]) -> Scenario:
    if scenario.game.opponent() is None:
        raise InputError("robot: is only for a solitaire scenario")
    return _edited(scenario, dict(_leaves(values, ("robot",))))


def _targets(keys: StudyKeys, scenario: Scenario, folder: Path) -> list[Target]:
    targets = []
    for number, target in enumerate(keys.target):
        place = "target" + f"[{number}]" * (len(keys.target) > 1)
        like = None if target.like is None else _scenario(target.like, folder, f"{place}.like")
        try:
            targets.append(read_target(target, scenario.game, like))
        except InputError as error:
            raise InputError(f"{place}.{error}") from None
    return targets


def _check_edits(study: Study) -> None:
    """Every scenario of a sweep, and each single edit of a search, must be playable."""
    if study.sweeps and (count := math.prod(map(len, study.varied.values()))) > MAX_SWEPT:
        raise InputError(f"vary: a sweep has at most {MAX_SWEPT} combinations, not {count:,}")
    singles = [{path: value} for path, values in study.varied.items() for value in values]
    for changes in study.combinations() if study.sweeps else singles:
        with mistakes_at("vary"):
            _edited(study.scenario, changes)


def _check_tunables(study: Study) -> None:
    keys, game = study.keys, study.scenario.game
    if not study.varied and study.sweeps:
        raise InputError("needs a [target] to reach, or a [vary] table of values to sweep")
    if keys.keep and study.varied:
        raise InputError("keep: is for a study without [vary], which changes only what it lists")
    fields = [*game.listing("cards")[0], *(tunable.path[-1] for tunable in game.tunables(""))]
    by_world = [target.question is ROBOT_WORLDS for target in study.targets]
    if not study.sweeps and any(by_world) and len(by_world) > 1:
        raise InputError("target: the robot is tuned to one win rate, with no other target")
    if opponent := game.opponent():
        fields += [path[-1] for path in opponent.set_up(opponent.worlds[0])]
        for path in study.varied if study.tunes_opponent else ():
            try:
                opponent.own_path(opponent.worlds[0], path)
            except InputError as error:
                raise error.at(".".join(("vary", *path))) from None
    raise_all(
        unknown("field", f, fields).at("keep") for f in keys.keep if f.strip().lower() not in fields
    )
    if not (study.sweeps or study.tunes_opponent) and not any(
        tunable.ways for tunable in study.tunables()
    ):
        raise InputError("leaves nothing to change; list some values under [vary]")


def load_study(source: StudySource, allow_code: bool = False) -> Study:
    """A TOML file, or a dict of the same keys."""
    if isinstance(source, Mapping):
        name, place, folder, data = "study", "study", Path(), dict(source)
    elif isinstance(source, str | os.PathLike):
        path = Path(os.path.expanduser(source))
        name, place, folder = path.stem, os.fspath(source), path.parent
        data = read_toml(path, "vary.players = [2, 3, 4]")
    else:
        raise InputError(f"a study is a TOML file or a dict, not {source!r:.60}")
    try:
        keys = validate(StudyKeys, data)
        in_python = isinstance(source, Mapping)
        scenario = _scenario(keys.scenario, folder, "scenario", allow_code, in_python)
        if keys.robot:
            scenario = _with_robot(scenario, keys.robot)
        targets, varied = _targets(keys, scenario, folder), _varied(keys.vary, scenario)
        study = Study(name, place, folder, keys, scenario, targets, varied, allow_code or in_python)
        _check_edits(study)
        _check_tunables(study)
    except InputError as error:
        raise error.at(place) from None
    return study
