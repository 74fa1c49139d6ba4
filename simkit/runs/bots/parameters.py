"""The `key=value` parts of a bot's name, checked against its constructor."""

import inspect
import os
import pathlib
import re
import typing
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from types import NoneType, UnionType
from typing import Any

from simkit.core.base.delegation import Delegating
from simkit.core.bot import Bot, PartialBot
from simkit.core.errors import InputError, unknown
from simkit.core.game import Game

HANDICAPS = ("error", "bar")
"""Parameters that any bot takes, unless it has its own of that name."""
_SWITCHES = {"true": True, "false": False}
_EXPECTED: dict[object, str] = {bool: "true or false", int: "a whole number", float: "a number"}
_TYPE_NAMES = {**vars(typing), "typing": typing, "pathlib": pathlib, "os": os, "Path": Path}


@dataclass
class Parameters:
    """The constructor's arguments, and the handicaps."""

    own: dict[str, Any] = field(default_factory=dict)
    error: float = 0
    bars: list[str] = field(default_factory=list)

    def make(self, kind: type[Bot], game: Game, delegate: Callable[[], Bot] | None = None) -> Bot:
        """A new bot. `delegate` makes that of a `PartialBot`."""
        bot = kind(**self.own)
        if isinstance(bot, PartialBot) and delegate:
            bot = Delegating(bot, delegate, game.variant)
        return game.handicap(bot, self.error, self.bars) if self.error or self.bars else bot

    def files(self) -> list[Path]:
        """Those that parameters name."""
        return [path for path in self.own.values() if isinstance(path, Path) and path.is_file()]


def _guess(text: str) -> Any:
    for number in (int, float):
        try:
            return number(text)
        except ValueError:
            continue
    return _SWITCHES.get(text.lower(), text)


def _evaluated(annotation: object, namespace: Mapping[str, Any]) -> object:
    """An annotation may be text, with names that only a type checker imports."""
    if isinstance(annotation, typing.ForwardRef):
        annotation = annotation.__forward_arg__
    if not isinstance(annotation, str):
        return annotation
    try:
        return _evaluated(eval(annotation, {**_TYPE_NAMES, **namespace}), namespace)
    except Exception:
        return Any


def _members(annotation: object, namespace: Mapping[str, Any]) -> set[object]:
    """The types that an annotation allows, less None."""
    annotation = _evaluated(annotation, namespace)
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is typing.Annotated:
        return _members(arguments[0], namespace)
    if origin is typing.Literal:
        return {type(value) for value in arguments if value is not None}
    if origin in (typing.Union, UnionType):
        return {member for inner in arguments for member in _members(inner, namespace)}
    kind = origin or annotation
    if isinstance(kind, type) and issubclass(kind, os.PathLike):
        return {Path}
    return {kind} - {None, NoneType} if isinstance(kind, Hashable) else {Any}


def _types(parameter: inspect.Parameter, kind: type) -> set[object]:
    """An unannotated `weight=1` takes any number."""
    if parameter.annotation is parameter.empty:
        usual = type(parameter.default)
        return _members(float if usual is int else usual, {})
    constructor = inspect.getattr_static(kind, "__init__")
    return _members(parameter.annotation, getattr(constructor, "__globals__", {}))


def _inherited_types(key: str, kind: type) -> set[object]:
    """For a key that goes into `**kwargs`, and so perhaps on to a base class."""
    for base in kind.__mro__[1:]:
        if inspect.isfunction(vars(base).get("__init__")):
            parameters = inspect.signature(base).parameters
            if key in parameters:
                return _types(parameters[key], base)
    return set()


def _value(key: str, text: str, types: set[object], folder: Path) -> Any:
    """For `str | Path`, a value with a suffix is a file."""
    value = _guess(text)
    if type(value) is not str and (type(value) in types or (type(value) is int and float in types)):
        return value
    if Path in types and (str not in types or Path(text).suffix):
        return (folder / os.path.expanduser(text)).absolute()
    if str in types:
        return text
    if types and types <= _EXPECTED.keys():
        expected = " or ".join(words for kind, words in _EXPECTED.items() if kind in types)
        raise InputError(f"{key} should be {expected}, not {text!r}")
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
            types = _types(named[key], kind) if key in named else _inherited_types(key, kind)
            parameters.own[key] = _value(key, value, types, folder)
        else:
            raise unknown("parameter", key, [*named, *HANDICAPS])
    for key, parameter in named.items():
        if parameter.default is parameter.empty and key not in parameters.own:
            raise InputError(f"needs a value for {key}, as in :{key}=...")
    return parameters
