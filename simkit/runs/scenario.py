"""Reading a scenario: a bundled name, a TOML file or a dict."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from importlib import resources
from pathlib import Path
from typing import Any

from simkit.core.errors import InputError, unknown
from simkit.core.game import SCENARIO_KEYS, Game
from simkit.core.toml_files import read_toml
from simkit.runs.games import DEFAULT_GAME, game_class

DEFAULT_BOT = "expert"

ScenarioSource = str | os.PathLike[str] | Mapping[str, Any]


@dataclass(frozen=True)
class Scenario:
    """A game with every option settled, and who plays it unless the run names others."""

    name: str
    game: Game
    bots: Any
    """As written. They are looked up only if they are to play."""
    folder: Path
    """Where the files that it names are."""
    place: str
    """What messages call it."""


def bundled_scenarios() -> dict[str, Path]:
    """Each ready-made scenario's file, by name."""
    folder = Path(str(resources.files("simkit_scenarios")))
    return {path.stem: path for path in sorted(folder.glob("*.toml"))}


def _find(source: str | os.PathLike[str]) -> Path:
    bundled = bundled_scenarios()
    path = Path(os.path.expanduser(source))
    if isinstance(source, str):
        name = re.sub("[- ]", "_", source.lower())
        if source in bundled or (name in bundled and not path.is_file()):
            return bundled[name]
        if path.name == source and not path.is_file():
            files = sorted(file.name for file in Path().glob("*.toml"))
            what = "scenario file" if path.suffix else "scenario"
            raise unknown(what, source, [*bundled, *files])
    return path


def _build(name: str, keys: Mapping[str, Any], folder: Path, place: str) -> Scenario:
    try:
        for key in ("game", "description"):
            if not isinstance(keys.get(key, ""), str):
                raise InputError(f"{key}: should be text, not {keys[key]!r:.60}")
        settings = {key: value for key, value in keys.items() if key not in SCENARIO_KEYS}
        game = game_class(keys.get("game", DEFAULT_GAME)).from_settings(settings, folder)
    except InputError as error:
        raise error.at(place) from None
    return Scenario(name, game, keys.get("bots", DEFAULT_BOT), folder, place)


def load_scenario(source: ScenarioSource) -> Scenario:
    """A bundled name wins over a file of exactly that name; `./base` means the file."""
    if isinstance(source, Mapping):
        return _build("scenario", source, Path(), "scenario")
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"a scenario is a bundled name, a TOML file or a dict, not {source!r:.60}")
    path = _find(source)
    return _build(path.stem, read_toml(path, 'set = "base"'), path.parent, os.fspath(source))
