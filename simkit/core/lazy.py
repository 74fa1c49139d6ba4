"""Public names that are imported on first use, so that the command starts quickly."""

import importlib
from collections.abc import Callable, Mapping
from typing import Any


def lazy_attributes(package: str, sources: Mapping[str, str]) -> Callable[[str], Any]:
    """A module's `__getattr__`. Each source is `module:attribute`, or `module` alone."""

    def attribute(name: str) -> Any:
        if name not in sources:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        module, _, member = sources[name].partition(":")
        found = importlib.import_module(module)
        return getattr(found, member) if member else found

    return attribute
