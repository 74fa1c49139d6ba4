"""Finds the compiled form of a kernel function, and says why when there is none.

`SIMKIT_ENGINE` selects the engine: `compiled` (the default), `python`, or `checked` for the build
with bounds checks.
"""

import functools
import hashlib
import importlib
import os
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])

ENGINE = os.environ.get("SIMKIT_ENGINE") or "compiled"
EXPORTS: dict[str, list[Callable[..., Any]]] = {}
"""Each kernel package's exported functions, uncompiled. The build starts from these."""

_problems: list[str] = []


def fingerprint(path: str | Path) -> str:
    """Identifies the text of a source file, whatever its line endings."""
    return hashlib.sha256(Path(path).read_bytes().replace(b"\r\n", b"\n")).hexdigest()[:16]


def _cure() -> str:
    if not (Path(__file__).parents[3] / "tools" / "translate.py").exists():
        return "install simkit again, with pip's --force-reinstall and --no-cache-dir"
    return (
        "in this checkout, run `make build` or `pip install --editable .`; or to use a simkit that"
        " is installed elsewhere, work from another folder"
    )


def _edited_sources(extension: ModuleType) -> list[str]:
    edited = []
    for module, built_from in extension.SOURCES.items():
        top, *rest = module.split(".")
        path = Path(sys.modules[top].__path__[0], *rest).with_suffix(".py")
        if not path.is_file() or fingerprint(path) != built_from:
            edited.append(path.name)
    return edited


@functools.cache
def _extension(package: str) -> ModuleType | None:
    if ENGINE == "python":
        _problems.append("SIMKIT_ENGINE is 'python'")
        return None
    if ENGINE not in ("compiled", "checked"):
        _problems.append(f"SIMKIT_ENGINE should be compiled, python or checked, not {ENGINE!r:.60}")
        return None
    try:
        extension = importlib.import_module(f"{package}._{ENGINE}")
    except ImportError as error:
        folder = sys.modules[package].__path__[0]
        missing = isinstance(error, ModuleNotFoundError)
        problem = f"holds no {ENGINE} build" if missing else f"holds a build that fails: {error}"
        _problems.append(f"{folder} {problem} ({_cure()})")
        return None
    if edited := _edited_sources(extension):
        _problems.append(f"{', '.join(edited)} changed after the last build ({_cure()})")
        return None
    return extension


def exported(function: F) -> F:
    """Marks a kernel function that Python calls, and swaps in its compiled form if it has one."""
    package = function.__module__.rpartition(".")[0]
    EXPORTS.setdefault(package, []).append(function)
    extension = _extension(package)
    if extension is not None and not hasattr(extension, function.__name__):
        _problems.append(f"{function.__name__} is newer than the last build ({_cure()})")
    fast: F = getattr(extension, function.__name__, function)
    return fast


def c_address(function: Callable[..., Any]) -> int:
    """The address of an exported function's C code, or 0 if it runs as Python."""
    addresses = getattr(sys.modules[function.__module__], "ADDRESSES", {})
    return int(addresses.get(function.__name__, 0))


def slow_reason() -> str | None:
    """Why some kernel code loaded so far runs as Python, or None if all of it is compiled."""
    return _problems[0] if _problems else None
