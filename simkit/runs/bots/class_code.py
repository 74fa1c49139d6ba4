"""Telling whether a bot class has changed, even one from a notebook, which has no file."""

import functools
import hashlib
import sys
from collections import deque
from collections.abc import Iterator
from enum import Enum
from numbers import Number
from pathlib import PurePath
from types import CodeType, FunctionType, ModuleType, SimpleNamespace
from typing import Any

import numpy as np

_PLAIN = Number | str | bytes | bytearray | range | PurePath | np.generic | None


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


class _Walk:
    """Through all that a class reaches in its author's own modules."""

    def __init__(self, module: str) -> None:
        self.module = module
        self.seen: dict[int, object] = {}
        """The values are held so that no other takes their ids."""

    def is_own(self, module: str | None) -> bool:
        if module == self.module:
            return True
        if not module or module.startswith("simkit"):
            return False
        file = getattr(sys.modules.get(module), "__file__", None) or sys.prefix
        libraries = (sys.prefix, sys.base_prefix)
        return "-packages" not in file and not any(map(PurePath(file).is_relative_to, libraries))

    def parts(self, value: Any) -> Iterator[object]:
        if isinstance(value, Enum):
            value = value.name, value.value
        if isinstance(value, _PLAIN):
            yield value
        elif isinstance(value, set | frozenset):
            yield sorted(repr(list(self.parts(item))) for item in value)
        elif isinstance(value, tuple) or id(value) not in self.seen:
            self.seen[id(value)] = value
            for inner in self.contents(value):
                yield from self.parts(inner)

    def used_by(self, function: FunctionType) -> list[Any]:
        names = list(_names(function.__code__))
        used = [function.__globals__.get(name) for name in names]
        used += [cell.cell_contents for cell in function.__closure__ or ()]
        modules = [one for one in used if isinstance(one, ModuleType) and self.is_own(one.__name__)]
        return used + [vars(module).get(name) for module in modules for name in names]

    def contents(self, value: Any) -> list[Any]:
        if isinstance(value, list | tuple | deque):
            return list(value)
        if isinstance(value, dict):
            return list(value.items())
        if isinstance(value, np.ndarray):
            cells = (
                value.tolist()
                if value.dtype.hasobject
                else hashlib.sha256(value.tobytes()).digest()
            )
            return [value.shape, str(value.dtype), cells]
        if isinstance(value, CodeType):
            return [value.co_code, value.co_names, value.co_consts]
        if isinstance(value, staticmethod | classmethod):
            return [value.__func__]
        if isinstance(value, property):
            return [value.fget]
        if isinstance(value, functools.partial):
            return [value.func, value.args, value.keywords]
        if isinstance(value, FunctionType) and self.is_own(value.__module__):
            return [value.__code__, value.__defaults__, value.__kwdefaults__, *self.used_by(value)]
        if isinstance(value, type) and self.is_own(value.__module__):
            # Names such as `__firstlineno__` say where a class is, not what it does.
            members = vars(value).items()
            own = [(name, item) for name, item in members if callable(item) or name[:2] != "__"]
            return [*value.__bases__, *own]
        if isinstance(value, SimpleNamespace) or self.is_own(type(value).__module__):
            return [type(value), getattr(value, "__dict__", None)]
        return [vars(value).get("__wrapped__")] if hasattr(value, "cache_info") else []


def class_code(kind: type) -> list[bytes]:
    """A class's methods, with the values, arrays, objects and functions that they use."""
    return [repr(part).encode() for part in _Walk(kind.__module__).parts(kind)]
