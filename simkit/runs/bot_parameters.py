"""The `key=value` parts of a bot's name, checked against its constructor."""

import inspect
import re
from typing import Any

from simkit.core.errors import InputError, unknown

_SWITCHES = {"true": True, "false": False}
_EXPECTED = {"bool": "true or false", "int": "a whole number", "float": "a number"}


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
    return str(getattr(annotation, "__name__", annotation)).removesuffix(" | None")


def _value(key: str, text: str, parameter: inspect.Parameter | None) -> Any:
    wanted = "" if parameter is None else _type_name(parameter)
    if wanted == "str":
        return text
    value = _guess(text)
    found = type(value).__name__
    if wanted in _EXPECTED and found != wanted and (found, wanted) != ("int", "float"):
        raise InputError(f"{key} should be {_EXPECTED[wanted]}, not {text!r}")
    return value


def read_parameters(text: str, kind: type) -> dict[str, Any]:
    """Keyword arguments from `a=1:b=2`. A value may hold a colon, as a Windows path does."""
    declared = inspect.signature(kind).parameters.values()
    named = {p.name: p for p in declared if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)}
    takes_any = any(p.kind == p.VAR_KEYWORD for p in declared)
    values: dict[str, Any] = {}
    for part in re.split(r":(?=\s*[\w-]+\s*=)", text) if text else []:
        key, equals, value = (piece.strip() for piece in part.partition("="))
        if not equals:
            raise InputError(f"a parameter reads key=value, not {part!r}")
        if key in values:
            raise InputError(f"{key} is given twice")
        if key not in named and not takes_any:
            raise unknown("parameter", key, named) if named else InputError("takes no parameters")
        values[key] = _value(key, value, named.get(key))
    for key, parameter in named.items():
        if parameter.default is parameter.empty and key not in values:
            raise InputError(f"needs a value for {key}, as in :{key}=...")
    return values
