"""Styles for the heuristic bot: changes to its weights, and cards that it favours."""

import functools
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from importlib import resources
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from simkit.core.errors import InputError, raise_all, unknown
from simkit.core.files.toml_files import read_toml
from simkit.core.files.validation import Model, validate
from simkit.core.names import look_up

BUNDLED = ("balanced", "military", "consume", "develop")
MAX_WEIGHT = 1000
MAX_PRIORITY = 20
MAX_PRIORITIES = 1000
_SHORTEST = 'based_on = "military"'


@dataclass(frozen=True)
class Style:
    """All that the heuristic bot is told."""

    weights: Mapping[str, int]
    """A value for each field of the game's `Weights`."""
    priorities: Mapping[str, float]
    """VP added to the worth of each card that a name or a description fits."""
    place: str


class _File(Model):
    based_on: str = "balanced"
    weights: dict[str, Annotated[float, Field(ge=-MAX_WEIGHT, le=MAX_WEIGHT)]] = {}
    priorities: Annotated[
        dict[str, Annotated[float, Field(ge=-MAX_PRIORITY, le=MAX_PRIORITY)]],
        Field(max_length=MAX_PRIORITIES),
    ] = {}


@functools.cache
def _data(name: str) -> Path:
    return Path(str(resources.files("simkit_data") / name))


def _weights(base: Mapping[str, int], changes: Mapping[str, float]) -> dict[str, int]:
    weights, problems = dict(base), []
    for key, value in changes.items():
        name = key.lower()
        if name not in base:
            problems.append(unknown("weight", key, base).at("weights"))
        elif value != round(value):
            problems.append(InputError(f"weights.{key}: should be a whole number, not {value}"))
        elif value < 0 and not name.endswith("_bias"):
            problems.append(InputError(f"weights.{key}: only a bias can be below 0"))
        weights[name] = round(value)
    raise_all(problems)
    return weights


def _style_of(keys: dict[str, Any], path: Path, prefix: str) -> Style:
    try:
        file = validate(_File, keys)
        try:
            base = _bundled(file.based_on, prefix)
        except InputError as error:
            raise error.at("based_on") from None
        priorities = {**base.priorities, **file.priorities}
        return Style(_weights(base.weights, file.weights), priorities, str(path))
    except InputError as error:
        raise error.at(path) from None


@functools.lru_cache(maxsize=16)
def _read_bundled(name: str, prefix: str, *texts: str) -> Style:
    """`texts` are those of its files, so that an edit to one takes effect."""
    if name == "balanced":
        return Style(tomllib.loads(texts[0]), {}, name)
    return _style_of(tomllib.loads(texts[1]), _data(f"styles/{prefix}{name}.toml"), prefix)


def _bundled(name: str, prefix: str) -> Style:
    name = look_up("style", name, dict.fromkeys(BUNDLED))
    files = [f"{prefix}heuristic", *[f"styles/{prefix}{name}"] * (name != "balanced")]
    texts = (_data(f"{file}.toml").read_text("utf-8") for file in files)
    return _read_bundled(name, prefix, *texts)


def load_style(style: str | Path, prefix: str) -> Style:
    """A bundled style by its name, or a file's. `prefix` is that of a game's files in `data`."""
    if isinstance(style, Path):
        return _style_of(read_toml(style, _SHORTEST), style, prefix)
    return _bundled(style, prefix)
