"""Reading a scenario: a bundled name, a TOML file or a dict."""

import copy
import os
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from importlib import resources
from pathlib import Path
from typing import Any

from simkit.core.errors import InputError, unknown
from simkit.core.files.toml_files import read_toml
from simkit.core.game import SCENARIO_KEYS, Game
from simkit.core.tunables import KeyPath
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
    keys: Mapping[str, Any]
    """As written."""
    may_run_code: bool
    """Whether the user gave its bots in Python, or has allowed those that its file names."""

    def allowed_bots(self) -> Any:
        """Its bots, unless one is code that the user has not agreed to run."""
        from simkit.runs.bots.seating import refuse_code

        if not self.may_run_code:
            refuse_code(self.bots)
        return self.bots

    def edited(self, changes: Mapping[KeyPath, Any]) -> "Scenario":
        """The same with other values for some keys."""
        keys = copy.deepcopy(dict(self.keys))
        for (*tables, key), value in changes.items():
            table = keys
            for name in tables:
                # Moved last, since of two tables on one card the later wins.
                inner = table.pop(name, None)
                table = table.setdefault(name, inner if isinstance(inner, dict) else {})
            table[key] = value
        return build_scenario(self.name, keys, self.folder, self.place, self.may_run_code)


def bundled_scenarios() -> dict[str, Path]:
    """Each ready-made scenario's file, by name."""
    folder = Path(str(resources.files("simkit_scenarios")))
    return {path.stem: path for path in sorted(folder.glob("*.toml"))}


def bundled_name(text: str) -> str | None:
    """The bundled scenario that a text names, whatever its case and spacing."""
    name = re.sub("[- ]", "_", text.lower())
    return name if name in bundled_scenarios() else None


def scenario_path(source: str | os.PathLike[str]) -> Path:
    """The file that a name or a path means."""
    bundled = bundled_scenarios()
    path = Path(os.path.expanduser(source))
    if isinstance(source, str):
        if (name := bundled_name(source)) and (name == source or not path.is_file()):
            return bundled[name]
        if path.name == source and not path.is_file():
            files = sorted(file.name for file in Path().glob("*.toml"))
            what = "scenario file" if path.suffix else "scenario"
            raise unknown(what, source, [*bundled, *files])
    return path


def build_scenario(
    name: str, keys: Mapping[str, Any], folder: Path, place: str, may_run_code: bool
) -> Scenario:
    """The scenario with these keys, whose files are in `folder`."""
    try:
        for key in ("game", "description"):
            if not isinstance(keys.get(key, ""), str):
                raise InputError(f"{key}: should be text, not {keys[key]!r:.60}")
        settings = {key: value for key, value in keys.items() if key not in SCENARIO_KEYS}
        game = game_class(keys.get("game", DEFAULT_GAME)).from_settings(settings, folder)
    except InputError as error:
        raise error.at(place) from None
    return Scenario(name, game, keys.get("bots", DEFAULT_BOT), folder, place, keys, may_run_code)


def load_scenario(source: ScenarioSource, allow_code: bool = False) -> Scenario:
    """A bundled name wins over a file of exactly that name; `./base` means the file."""
    if isinstance(source, Mapping):
        return build_scenario("scenario", source, Path(), "scenario", may_run_code=True)
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"a scenario is a bundled name, a TOML file or a dict, not {source!r:.60}")
    path = scenario_path(source)
    bundled = path in bundled_scenarios().values()
    keys = tomllib.loads(path.read_text("utf-8")) if bundled else read_toml(path, 'set = "base"')
    return build_scenario(path.stem, keys, path.parent, os.fspath(source), allow_code)
