"""What a worker with no shared disk needs: the games, the bots, and the files that those name."""

import functools
import os
import pickle
import re
import tempfile
import threading
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from simkit.core.bot import Entrant
from simkit.core.compiling.engine import slow_reason
from simkit.core.errors import InputError, SimkitError
from simkit.core.game import Game
from simkit.core.play.watchdog import VARIABLE, bot_seconds
from simkit.runs.bots.input_files import check_unchanged
from simkit.runs.bots.seating import BotSpec, package_code
from simkit.runs.games import game_class
from simkit.runs.version import installation

_loading = threading.RLock()
"""A worker's threads share its modules and `sys.path`."""


@dataclass(frozen=True)
class _WorkerBundle:
    games: list[tuple[str, dict[str, Any]]]
    bots: Sequence[BotSpec]
    packages: dict[str, str]
    """The hash of each installed bot."""
    files: dict[Path, bytes]
    bot_seconds: float


def _files_of(spec: BotSpec) -> dict[Path, bytes]:
    named = {path: path.read_bytes() for path in spec.parameters.files()}
    named |= _files_of(spec.delegate) if spec.delegate else {}
    check_unchanged(spec.files)
    if not isinstance(spec.origin, tuple):
        return named
    file = spec.origin[0]
    return named | {file.path.parent / path: text for path, text in file.modules.items()}


def pack(games: Sequence[Game], bots: Sequence[BotSpec]) -> bytes:
    """A bot's class goes by value if it is from a script or a notebook."""
    from simkit.runs.bots.pickling import pickled

    distinct = {spec.name: spec for spec in bots}.values()
    bundle = _WorkerBundle(
        [(game.name, game.resolved()) for game in games],
        bots,
        {spec.entry_name: package_code(spec.entry_name) for spec in distinct if spec.entry_name},
        {path: data for spec in distinct for path, data in _files_of(spec).items()},
        bot_seconds(),
    )
    try:
        return zlib.compress(pickled(bundle), 1)
    except (pickle.PicklingError, TypeError) as error:
        raise InputError(
            f"a bot's class cannot be sent to a worker ({error}); put it in a file"
        ) from None


class UnpackedBundle:
    """A bundle, unpacked in a worker."""

    def __init__(self, bundle: _WorkerBundle) -> None:
        for name, code in bundle.packages.items():
            if (found := package_code(name)) != code:
                raise SimkitError(
                    f"a worker has {'another version' if found else 'no copy'} of the bot"
                    f" {name!r}; install the same as on the client"
                )
        for path, data in bundle.files.items():
            self._here(path).parent.mkdir(parents=True, exist_ok=True)
            self._here(path).write_bytes(data)
        self.bot_seconds = bundle.bot_seconds
        self.games = [game_class(name).from_resolved(rules) for name, rules in bundle.games]
        self._bots = [self._moved(spec) for spec in bundle.bots]
        self.entrants = functools.lru_cache(maxsize=4)(self._load_bots)
        """The bots in the order given, for a game."""

    @functools.cached_property
    def _folder(self) -> tempfile.TemporaryDirectory[str]:
        """Made only if a bot has files, since a killed worker leaves it behind."""
        return tempfile.TemporaryDirectory(prefix="simkit-")

    def _here(self, path: Path) -> Path:
        """The first part is a root; or from Windows a drive, which tells two files apart."""
        root, *rest = path.parts
        parts = re.sub(r"\W", "_", root), *(part for part in rest if part != "..")
        return Path(self._folder.name, *parts)

    def _moved(self, spec: BotSpec) -> BotSpec:
        own = {
            k: self._here(v) if isinstance(v, Path) else v for k, v in spec.parameters.own.items()
        }
        origin = spec.origin
        if isinstance(origin, tuple):
            origin = replace(origin[0], path=self._here(origin[0].path)), origin[1]
        delegate, parameters = spec.delegate, replace(spec.parameters, own=own)
        moved = delegate and self._moved(delegate)
        return replace(spec, origin=origin, parameters=parameters, delegate=moved)

    def _load_bots(self, game: Game) -> tuple[Entrant, ...]:
        with _loading:
            distinct = {spec.name: spec for spec in self._bots}
            loaded = {name: spec.entrant(game) for name, spec in distinct.items()}
        return tuple(loaded[spec.name] for spec in self._bots)


@functools.lru_cache(maxsize=4)
def _unpack(bundle: bytes) -> UnpackedBundle:
    try:
        return UnpackedBundle(pickle.loads(zlib.decompress(bundle)))
    except (ImportError, AttributeError) as error:
        raise InputError(f"a worker cannot load a bot's class ({error}); name its file") from None


def work(clients: str, bundle: bytes, call: bytes, compiled: bool) -> Any:
    """A worker's task. It unpickles nothing until it knows that the client has its own code."""
    if installation() != clients:
        raise SimkitError(f"a worker has simkit {installation()}, and the client {clients}")
    with _loading:
        unpacked = _unpack(bundle)
    if compiled and (reason := slow_reason()):
        raise SimkitError(f"a worker's engine is not compiled: {reason}")
    os.environ[VARIABLE] = str(unpacked.bot_seconds)
    task, item = pickle.loads(call)
    return task(unpacked, item)
