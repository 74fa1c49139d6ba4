"""The modules that lie beside a bot's file: finding those that it imports, and serving them."""

import ast
import builtins
import sys
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, ClassVar

from simkit.runs.bots.class_code import is_library

_IMPORT_FUNCTIONS = ("import_module", "__import__")
_added_folders: list[str] = []
"""What bot files have added to `sys.path`, the latest first."""


def make_importable(folder: Path) -> None:
    """Bots' folders go last on the path, so that a user's `random.py` hides nothing."""
    others = [entry for entry in sys.path if entry not in _added_folders]
    if str(folder) not in others:
        _added_folders[:] = dict.fromkeys([str(folder), *_added_folders])
    sys.path[:] = others + _added_folders


def _imported_names(source: bytes, package: Sequence[str]) -> Iterator[list[str]]:
    """Each name that a module may import, at its top or in a function, split at its dots."""
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):
        return
    for node in ast.walk(tree):
        match node:
            case ast.Import(names):
                yield from (alias.name.split(".") for alias in names)
            case ast.ImportFrom(module, names, level):
                above = package[: len(package) + 1 - level] if level else []
                base = [*above, *(module.split(".") if module else [])]
                yield from ([*base, alias.name] for alias in names)
            case ast.Call(function, [ast.Constant(str(name)), *_]):
                if getattr(function, "attr", getattr(function, "id", "")) in _IMPORT_FUNCTIONS:
                    yield name.split(".")


def _is_found_in(folder: Path, name: str) -> bool:
    """Whether Python takes this top-level module from the folder, and not from elsewhere."""
    if name.startswith("simkit") or name in sys.stdlib_module_names:
        return False
    spec = PathFinder.find_spec(name)
    places = [spec.origin, *(spec.submodule_search_locations or ())] if spec else []
    return any(place and Path(place).absolute().parent == folder for place in places)


def _file_of(folder: Path, parts: Sequence[str]) -> Path | None:
    files = Path(*parts, "__init__.py"), Path(*parts[:-1], f"{parts[-1]}.py")
    return next((file for file in files if (folder / file).is_file()), None)


def _module_name(file: Path) -> str:
    return ".".join(file.with_suffix("").parts).removesuffix(".__init__")


def modules_beside(folder: Path, source: bytes, also: Sequence[str] = ()) -> dict[Path, bytes]:
    """The text of each module in a folder that `source` reaches, by its path from there."""
    found: dict[Path, bytes] = {}
    wanted = [*_imported_names(source, []), *(name.split(".") for name in also)]
    while wanted:
        parts = wanted.pop()
        if not parts[0].isidentifier() or not _is_found_in(folder, parts[0]):
            continue
        for depth in range(1, len(parts) + 1):
            if (file := _file_of(folder, parts[:depth])) and file not in found:
                found[file] = (folder / file).read_bytes()
                wanted += _imported_names(found[file], file.parent.parts)
    return dict(sorted(found.items()))


def modules_elsewhere(home: Path, sources: Iterable[bytes]) -> dict[str, Path]:
    """By name, the user's modules that some sources reach through other folders of `sys.path`."""
    folders = {Path(entry).absolute() for entry in sys.path} - {home}
    folders = {folder for folder in folders if not is_library(str(folder))}
    found: dict[str, Path] = {}
    waiting = list(sources)
    while waiting:
        source = waiting.pop()
        for folder in folders:
            for file, text in modules_beside(folder, source).items():
                if _module_name(file) not in found:
                    found[_module_name(file)] = folder / file
                    waiting.append(text)
    return dict(sorted(found.items()))


class _Loader(SourceFileLoader):
    """It runs a kept text, and never cached bytecode, which can miss a quick edit."""

    def __init__(self, name: str, path: Path, source: bytes, imports: "Imports") -> None:
        super().__init__(name, str(path))
        self.source, self.imports = source, imports

    def get_code(self, fullname: str) -> CodeType:
        return compile(self.source, self.path, "exec", dont_inherit=True)

    def exec_module(self, module: ModuleType) -> None:
        self.imports.adopt(module)
        super().exec_module(module)


class Imports:
    """One bot file's own modules. Two bots can each have a `helper`, and import it at any time."""

    _current: ClassVar["Imports | None"] = None
    _lock: ClassVar = threading.RLock()

    def __init__(self, folder: Path, texts: Mapping[Path, bytes]) -> None:
        self.folder, self.texts = folder, texts
        self.files = {_module_name(file): file for file in texts}
        self.tops = {name.partition(".")[0] for name in self.files}
        self.names = self.tops | self.files.keys()
        self.put_away: dict[str, ModuleType] = {}

    def _take_out(self) -> dict[str, ModuleType]:
        return {name: sys.modules.pop(name) for name in self.names if name in sys.modules}

    @contextmanager
    def in_force(self) -> Iterator[None]:
        """Within the block, these names mean this bot's modules."""
        with self._lock:
            if (other := Imports._current) is not self:
                if other is not None:
                    other.put_away = other._take_out()
                self._take_out()
                sys.modules.update(self.put_away)
                make_importable(self.folder)
                Imports._current = self
            sys.meta_path.insert(0, self)
            try:
                yield
            finally:
                sys.meta_path.remove(self)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        """As an entry of `sys.meta_path`."""
        if (file := self.files.get(name)) is None:
            return None
        loader = _Loader(name, self.folder / file, self.texts[file], self)
        spec = ModuleSpec(name, loader, origin=loader.path)
        spec.has_location = True
        if file.name == "__init__.py":
            spec.submodule_search_locations = [str(self.folder / file.parent)]
        return spec

    def _import(self, name: str, *arguments: Any, **options: Any) -> ModuleType:
        if name and name.partition(".")[0] not in self.tops and Imports._current is self:
            return builtins.__import__(name, *arguments, **options)
        with self.in_force():
            return builtins.__import__(name, *arguments, **options)

    def adopt(self, module: ModuleType) -> None:
        """Make a module's `import` statements find this bot's own modules."""
        vars(module)["__builtins__"] = vars(builtins) | {"__import__": self._import}
