"""Telling whether a bot class has changed, even one from a notebook, which has no file."""

import functools
import hashlib
import pickle
import sys
import weakref
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum
from numbers import Number
from pathlib import PurePath
from types import CodeType, FunctionType, ModuleType, SimpleNamespace
from typing import Any

import numpy as np

from simkit.runs.version import digest

_PLAIN = Number | str | bytes | bytearray | range | PurePath | np.generic | None


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def is_library(path: str) -> bool:
    """Whether a file or a folder belongs to Python or to an installed package."""
    libraries = (sys.prefix, sys.base_prefix)
    return "-packages" in path or any(map(PurePath(path).is_relative_to, libraries))


def _is_users(module: str | None) -> bool:
    file = getattr(sys.modules.get(module or ""), "__file__", None)
    return bool(file) and not str(module).startswith("simkit") and not is_library(str(file))


class _Walk:
    """Through all that a class reaches in its author's own modules."""

    def __init__(self, module: str) -> None:
        self.module = module
        self.seen: dict[int, object] = {}
        """The values are held so that no other takes their ids."""
        self.modules: set[str] = set()
        """The author's, of those that it has met."""

    def is_own(self, module: str | None) -> bool:
        if module and _is_users(module):
            self.modules.add(module)
        return module == self.module or module in self.modules

    def parts(self, first: Any) -> Iterator[object]:
        waiting = [first]
        while waiting:
            value = waiting.pop()
            if isinstance(value, Enum):
                value = value.name, value.value
            if isinstance(value, _PLAIN):
                yield value
            elif isinstance(value, set | frozenset):
                yield sorted(repr(list(self.parts(item))) for item in value)
            elif isinstance(value, tuple) or id(value) not in self.seen:
                self.seen[id(value)] = value
                waiting += reversed(self.contents(value))

    def used_by(self, function: FunctionType) -> list[Any]:
        names = list(_names(function.__code__))
        used = [function.__globals__.get(name) for name in names]
        for cell in function.__closure__ or ():
            with suppress(ValueError):  # Its variable has no value yet.
                used.append(cell.cell_contents)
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


def _present_hash(kind: type) -> str:
    return digest(repr(part).encode() for part in _Walk(kind.__module__).parts(kind))


_hashes = weakref.WeakKeyDictionary[type, tuple[str, str]]()
"""For each class: the hash that it goes by, and what it hashed to when it last played."""


def class_hash(kind: type) -> str:
    """Of a class's methods, with the values, arrays, objects and functions that they use."""
    now = _present_hash(kind)
    if kind not in _hashes or _hashes[kind][1] != now:
        _hashes[kind] = now, now
    return _hashes[kind][0]


def note_played(kind: type) -> None:
    """What a bot changes as it plays, such as a cache or a counter, is no edit."""
    _hashes[kind] = _hashes[kind][0], _present_hash(kind)


def pickled_class(kind: type) -> bytes:
    """With its author's modules as they are in this process, which their files may not be."""
    import cloudpickle

    from simkit.runs.bots.pickling import pickled

    walk = _Walk(kind.__module__)
    deque(walk.parts(kind), maxlen=0)
    names = walk.modules - cloudpickle.list_registry_pickle_by_value()
    modules = [sys.modules[name] for name in names]
    try:
        for module in modules:
            cloudpickle.register_pickle_by_value(module)
        # A module that holds something like a lock can only be imported again.
        with suppress(pickle.PicklingError, TypeError):
            return pickled(kind)
    finally:
        for module in modules:
            cloudpickle.unregister_pickle_by_value(module)
    return pickled(kind)
