"""The `key=value` parts of a bot's name, checked against its constructor."""

import hashlib
import inspect
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from simkit.core.bot import Bot
from simkit.core.errors import InputError, unknown
from simkit.core.game import Game

HANDICAPS = ("error", "bar")
"""Parameters that any bot takes, unless it has its own of that name."""
_SWITCHES = {"true": True, "false": False}
_EXPECTED = {"bool": "true or false", "int": "a whole number", "float": "a number"}


@dataclass
class Parameters:
    """The constructor's arguments, and the handicaps."""

    own: dict[str, Any] = field(default_factory=dict)
    error: float = 0
    bars: list[str] = field(default_factory=list)

    def make(self, kind: type[Bot], game: Game) -> Bot:
        """A new bot."""
        bot = kind(**self.own)
        return game.handicap(bot, self.error, self.bars) if self.error or self.bars else bot

    def file_hashes(self) -> list[bytes]:
        """One for each file that a parameter names, so that a run can tell when it has changed."""
        hashes = []
        for path in self.own.values():
            if isinstance(path, Path) and path.is_file():
                with path.open("rb") as file:
                    hashes.append(hashlib.file_digest(file, "sha256").digest())
        return hashes


def _guess(text: str) -> Any:
    for number in (int, float):
        try:
            return number(text)
        except ValueError:
            continue
    return _SWITCHES.get(text.lower(), text)


def _type_name(parameter: inspect.Parameter) -> str:
    """An unannotated `weight=1` takes any number."""
    annotation = parameter.annotation
    if annotation is parameter.empty:
        name = type(parameter.default).__name__
        return "float" if name == "int" else name
    name = annotation.__name__ if isinstance(annotation, type) else str(annotation)
    return name.removesuffix(" | None")


def _value(key: str, text: str, parameter: inspect.Parameter | None, folder: Path) -> Any:
    """For `str | Path`, a value with a suffix is a file."""
    wanted = "" if parameter is None else _type_name(parameter)
    wanted = re.sub(r"[\w.]*\.Path\b", "Path", wanted)
    if wanted == "Path" or (wanted == "str | Path" and Path(text).suffix):
        return (folder / os.path.expanduser(text)).absolute()
    if wanted in ("str", "str | Path"):
        return text
    value = _guess(text)
    found = type(value).__name__
    if wanted in _EXPECTED and found != wanted and (found, wanted) != ("int", "float"):
        raise InputError(f"{key} should be {_EXPECTED[wanted]}, not {text!r}")
    return value


def _handicap(key: str, text: str, parameters: Parameters) -> None:
    if key == "bar":
        parameters.bars.append(text)
        return
    chance = _guess(text)
    if isinstance(chance, str | bool) or not 0 <= chance <= 1:
        raise InputError(f"error should be a chance from 0 to 1, such as 0.05, not {text!r}")
    parameters.error = chance


def read_parameters(text: str, kind: type, folder: Path) -> Parameters:
    """From `a=1:b=2`. A value may hold a colon, as a Windows path does."""
    declared = inspect.signature(kind).parameters.values()
    named = {p.name: p for p in declared if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)}
    takes_any = any(p.kind == p.VAR_KEYWORD for p in declared)
    parameters, given = Parameters(), set()
    for part in re.split(r":(?=\s*[\w-]+\s*=)", text) if text else []:
        key, equals, value = (piece.strip() for piece in part.partition("="))
        if not equals:
            raise InputError(f"a parameter reads key=value, not {part!r}")
        if key in given and (key != "bar" or key in named):
            raise InputError(f"{key} is given twice")
        given.add(key)
        if key in HANDICAPS and key not in named:
            _handicap(key, value, parameters)
        elif key in named or takes_any:
            parameters.own[key] = _value(key, value, named.get(key), folder)
        else:
            raise unknown("parameter", key, [*named, *HANDICAPS])
    for key, parameter in named.items():
        if parameter.default is parameter.empty and key not in parameters.own:
            raise InputError(f"needs a value for {key}, as in :{key}=...")
    return parameters
