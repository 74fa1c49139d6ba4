"""Reading a scenario: a bundled name, a TOML file or a dict."""

import os
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from importlib import resources
from pathlib import Path
from typing import Any

from simkit.core.errors import InputError, unknown
from simkit.core.game import SCENARIO_KEYS, Game
from simkit.core.text_files import read_text
from simkit.runs.games import game_class

DEFAULT_GAME = "rftg"
DEFAULT_BOT = "heuristic"
_CURLY_QUOTES = re.compile("[\u2018\u2019\u201c\u201d\u201e]")
# What comes along when a scenario is copied from a web page or a chat.
_PASTED_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)
_PASTED_SPACES = str.maketrans("\u00a0\u202f", "  ", "\u200b\ufeff")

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


def read_toml(path: Path) -> dict[str, Any]:
    """A file's keys, or an error that gives the line."""
    text = _PASTED_FENCE.sub("", read_text(path)).translate(_PASTED_SPACES)
    try:
        keys = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: not valid TOML: {error}{_hint(text, str(error))}") from None
    except (RecursionError, ValueError):
        raise InputError(f"{path}: nested too deeply, or a number is too long") from None
    if not keys:
        raise InputError(f'{path}: holds no keys; the shortest scenario is set = "base"')
    return keys


def _hint(text: str, problem: str) -> str:
    """The usual cause of a syntax error, where its line shows one."""
    number = re.search(r"at line (\d+)", problem)
    line = text.split("\n")[int(number[1]) - 1] if number else text.rpartition("\n")[2]
    if _CURLY_QUOTES.search(line):
        return "; use straight quotes, not curly ones"
    if re.search(r"=\s*(true|false|yes|no|on|off)\b", line, re.IGNORECASE):
        return "; a switch is set once, to true or false in small letters"
    if "\\" in line:
        return "; write a path with / or inside single quotes"
    if re.search(r"=\s*\[?\s*[A-Za-z]", line):
        return "; text goes inside quotes"
    return ""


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
    return _build(path.stem, read_toml(path), path.parent, os.fspath(source))
