"""Running a user's bot file, afresh each time, so that an edit always takes effect."""

import hashlib
import importlib
import sys
import traceback
from dataclasses import dataclass, replace
from pathlib import Path
from types import ModuleType
from typing import Self

from simkit.core.errors import InputError
from simkit.core.files.text_files import read_bytes
from simkit.runs.bots.imports import Imports, make_importable, modules_beside

_IMPORTS_FILE = Path(__file__).with_name("imports.py")


def describe_failure(error: BaseException) -> str:
    """What a user's code raised, and on which line."""
    if isinstance(error, SyntaxError):
        return f"{type(error).__name__}: {error.msg} ({error.filename}, line {error.lineno})"
    frames = traceback.extract_tb(error.__traceback__)[1:]
    frames = [frame for frame in frames if Path(frame.filename) != _IMPORTS_FILE]
    place = f" ({frames[-1].filename}, line {frames[-1].lineno})" if frames else ""
    return f"{type(error).__name__}: {error}{place}"


@dataclass(frozen=True)
class BotFile:
    """A file as it was when the run began. Every process runs this text, whatever is edited."""

    path: Path
    source: bytes
    modules: dict[Path, bytes]
    """Those beside it that it imports, by their paths from its folder."""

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
        if modules.keys() <= file.modules.keys():
            return file, module
        file = replace(file, modules=modules)
        return file, file.execute()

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
