"""Running a user's bot file, afresh each time, so that an edit always takes effect."""

import hashlib
import importlib
import sys
import traceback
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from simkit.core.errors import InputError

_neighbours: set[str] = set()
"""The modules that the last bot file imported from its own folder."""
_folders: list[str] = []
"""What bot files have added to `sys.path`, the latest first."""


def describe_failure(error: BaseException) -> str:
    """What a user's code raised, and on which line."""
    if isinstance(error, SyntaxError):
        return f"{type(error).__name__}: {error.msg} ({error.filename}, line {error.lineno})"
    frames = traceback.extract_tb(error.__traceback__)[1:]
    place = f" ({frames[-1].filename}, line {frames[-1].lineno})" if frames else ""
    return f"{type(error).__name__}: {error}{place}"


def _make_importable(folder: Path) -> None:
    """Bots' folders go last on the path, so that a user's `random.py` hides nothing."""
    others = [entry for entry in sys.path if entry not in _folders]
    if str(folder) not in others:
        _folders[:] = dict.fromkeys([str(folder), *_folders])
    sys.path[:] = others + _folders
    while _neighbours:
        sys.modules.pop(_neighbours.pop(), None)
    importlib.invalidate_caches()


def _file_in(folder: Path, name: str) -> Path | None:
    """A module's file, if it was found through `folder` and not in an environment below it."""
    file = getattr(sys.modules[name], "__file__", None)
    if not file or name.partition(".")[0] == "simkit":
        return None
    own = folder.joinpath(*name.split("."))
    return Path(file) if Path(file) in (own.with_suffix(".py"), own / "__init__.py") else None


@dataclass(frozen=True)
class BotFile:
    """A file as it was when the run began. Workers get this text, and never read the file."""

    path: Path
    source: bytes

    def neighbours(self) -> list[Path]:
        """The files of the modules beside it that it imports."""
        return self._load()[1]

    def execute(self) -> tuple[ModuleType, list[bytes]]:
        """The module, and its code with that of its neighbours."""
        module, files = self._load()
        texts = [self.source, *(file.read_bytes() for file in files)]
        return module, [text.replace(b"\r\n", b"\n") for text in texts]

    def _load(self) -> tuple[ModuleType, list[Path]]:
        name = "_simkit_bot_" + hashlib.sha256(bytes(self.path)).hexdigest()[:12]
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = str(self.path)
        _make_importable(self.path.parent)
        before = set(sys.modules)
        # Cached bytecode misses an edit that keeps a file's size within one second.
        caching, sys.dont_write_bytecode = sys.dont_write_bytecode, True
        try:
            exec(compile(self.source, str(self.path), "exec", dont_inherit=True), vars(module))
        except (Exception, SystemExit) as error:
            raise InputError(f"loading it raised {describe_failure(error)}") from error
        finally:
            sys.dont_write_bytecode = caching
            files = {new: _file_in(self.path.parent, new) for new in set(sys.modules) - before}
            _neighbours.update(new for new in files if files[new])
        return module, sorted(filter(None, files.values()))
