"""Telling whether a bot class has changed, even one from a notebook, which has no file."""

from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import Any


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _parts(value: Any, module: str, seen: set[int]) -> Iterator[object]:
    if isinstance(value, bool | int | float | str | bytes | None):
        yield value
        return
    if isinstance(value, set | frozenset):
        yield sorted(repr(list(_parts(item, module, seen))) for item in value)
        return
    if not isinstance(value, tuple):
        if id(value) in seen:
            return
        seen.add(id(value))
    for inner in _contents(value, module):
        yield from _parts(inner, module, seen)


def _contents(value: Any, module: str) -> list[Any]:
    if isinstance(value, list | tuple):
        return list(value)
    if isinstance(value, dict):
        return list(value.items())
    if isinstance(value, CodeType):
        return [value.co_code, value.co_names, value.co_consts]
    if isinstance(value, staticmethod | classmethod):
        return [value.__func__]
    if isinstance(value, property):
        return [value.fget]
    if isinstance(value, FunctionType) and value.__module__ == module:
        used = [value.__globals__.get(name) for name in _names(value.__code__)]
        cells = [cell.cell_contents for cell in value.__closure__ or ()]
        return [value.__code__, value.__defaults__, value.__kwdefaults__, *used, *cells]
    if isinstance(value, type) and value.__module__ == module:
        # Names such as `__firstlineno__` say where a class is, not what it does.
        members = vars(value).items()
        own = [(name, item) for name, item in members if callable(item) or name[:2] != "__"]
        return [*value.__bases__, *own]
    return []


def class_code(kind: type) -> list[bytes]:
    """A class's methods, with the plain values and the functions of its module that they use."""
    return [repr(part).encode() for part in _parts(kind, kind.__module__, set())]
