"""Running a user's bot file, afresh each time, so that an edit always takes effect."""

import hashlib
import importlib.util
import inspect
import sys
import traceback
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from types import ModuleType
from typing import Self

from simkit.core.errors import InputError
from simkit.core.files.text_files import read_bytes
from simkit.runs.bots.imports import Imports, make_importable, modules_beside, modules_elsewhere
from simkit.runs.bots.input_files import InputFile


def describe_failure(error: BaseException) -> str:
    """What a user's code raised, and on which line."""
    if isinstance(error, SyntaxError):
        return f"{type(error).__name__}: {error.msg} ({error.filename}, line {error.lineno})"
    frames = traceback.extract_tb(error.__traceback__)[1:]
    frames = [frame for frame in frames if frame.filename != inspect.getfile(Imports)]
    place = f" ({frames[-1].filename}, line {frames[-1].lineno})" if frames else ""
    return f"{type(error).__name__}: {error}{place}"


_loaded: dict[Path, bytes] = {}
"""The hash of each module elsewhere, when a bot that imports it was last loaded."""


def _forget_if_edited(modules: Mapping[str, InputFile]) -> bool:
    """After an edit to any of them, make Python import them all again."""
    edited = any(_loaded.get(file.path, file.digest) != file.digest for file in modules.values())
    for name, file in modules.items():
        _loaded[file.path] = file.digest
        if edited:
            sys.modules.pop(name, None)
            # Cached bytecode can miss an edit that is made within a second.
            Path(importlib.util.cache_from_source(str(file.path))).unlink(missing_ok=True)
    return edited


@dataclass(frozen=True)
class BotFile:
    """A file as it was when the run began. Every process runs this text, whatever is edited."""

    path: Path
    source: bytes
    modules: dict[Path, bytes]
    """Those beside it that it imports, by their paths from its folder."""
    elsewhere: tuple[InputFile, ...] = ()
    """The user's other modules that it imports, which Python loads in the usual way."""

    @classmethod
    def load(cls, path: Path) -> tuple[Self, ModuleType]:
        """Read a file and run it."""
        source, path = read_bytes(path), path.resolve()
        make_importable(path.parent)
        importlib.invalidate_caches()
        file, before = cls(path, source, modules_beside(path.parent, source)), set(sys.modules)
        module = file.execute()
        # Only running it shows the modules whose names it works out.
        modules = modules_beside(path.parent, source, also=sorted(set(sys.modules) - before))
        found = modules_elsewhere(path.parent, [source, *modules.values()])
        elsewhere = {name: InputFile.of(place) for name, place in found.items()}
        again = _forget_if_edited(elsewhere) or not modules.keys() <= file.modules.keys()
        file = replace(file, modules=file.modules | modules, elsewhere=tuple(elsewhere.values()))
        return file, file.execute() if again else module

    def texts(self) -> list[bytes]:
        """Its code and that of its modules."""
        return [text.replace(b"\r\n", b"\n") for text in (self.source, *self.modules.values())]

    def execute(self) -> ModuleType:
        """Run it as a new module."""
        name = "_simkit_bot_" + hashlib.sha256(bytes(self.path)).hexdigest()[:12]
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = str(self.path)
        imports = Imports(self.path.parent, self.modules)
        imports.adopt(module)
        try:
            with imports.in_force():
                exec(compile(self.source, str(self.path), "exec", dont_inherit=True), vars(module))
        except (Exception, SystemExit) as error:
            raise InputError(f"loading it raised {describe_failure(error)}") from error
        return module
