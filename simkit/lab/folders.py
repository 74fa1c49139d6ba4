"""The folder of an experiment, which the same command can resume and no other may overwrite."""

import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from simkit.core.errors import InputError
from simkit.runs.bots.seating import BotSpec
from simkit.runs.progress import Reporter
from simkit.runs.storage.folder import (
    differences,
    hashed_folder,
    in_own_folder,
    other_run,
    refuse_if_taken,
)
from simkit.runs.storage.lock import locked
from simkit.runs.storage.store import replace_file
from simkit.runs.version import engine_hash

LAB_FORMAT = 2
KINDS = ("tournament", "training", "comparison", "study", "difficulty", "openings", "review")

T = TypeVar("T")
Out = str | os.PathLike[str] | None


def holds_experiment(folder: Path) -> bool:
    """Whether the runs in a folder belong to an experiment, which has a page of its own."""
    return any((folder / f"{kind}.json").exists() for kind in KINDS)


def folder_for(out: Out, kind: str, name: str, identity: Mapping[str, Any]) -> Path:
    """`out`, or a folder under `runs` that only this experiment would be given."""
    if out is not None:
        return Path(os.path.expanduser(out))
    return hashed_folder(f"{kind}-{name}", identity)


def _upgraded(kind: str, stored: dict[str, Any], identity: Mapping[str, Any]) -> dict[str, Any]:
    """A training of format 1 knows its bots by simkit's version, so only their names can match.

    A study of format 1 had another default for its second opinion, whose games are kept apart.
    """
    if stored["format"] == 1 and kind == "study" and isinstance(stored.get("bots"), list):
        stored = stored | {"bots": stored["bots"][:2] + identity["bots"][2:]}
    if stored["format"] == 1 and kind == "training" and isinstance(stored.get("bots"), dict):
        stored = stored | {
            "bots": {name: identity["bots"].get(name, "") for name in stored["bots"]}
        }
    return stored | {"format": LAB_FORMAT}


def _check(folder: Path, kind: str, identity: Mapping[str, Any]) -> None:
    path = folder / f"{kind}.json"
    if not path.exists():
        refuse_if_taken(folder)
        return
    try:
        stored = json.loads(path.read_bytes())
        newer = stored["format"] > LAB_FORMAT
    except (ValueError, TypeError, KeyError):
        raise InputError(f"{path}: damaged") from None
    if newer:
        raise InputError(f"{path}: format {stored['format']} is newer than this simkit reads")
    if found := list(differences("", _upgraded(kind, stored, identity), identity)):
        raise other_run(folder, found, kind)


@contextmanager
def claim(folder: Path, kind: str, identity: Mapping[str, Any]) -> Iterator[None]:
    """Hold a folder for writing. `<kind>.json` in it says what the experiment is."""
    text = json.dumps({"format": LAB_FORMAT, **identity}, indent=1)
    _check(folder, kind, json.loads(text))
    folder.mkdir(parents=True, exist_ok=True)
    with locked(folder):
        _check(folder, kind, json.loads(text))
        replace_file(folder / f"{kind}.json", lambda draft: draft.write_text(text, "utf-8"))
        yield


@dataclass(frozen=True)
class Experiment:
    """One that keeps its games as runs, each of which checks that its bots are unchanged."""

    kind: str
    name: str
    identity: Mapping[str, Any]
    bots: Iterable[BotSpec]

    def carry_out(self, out: Out, play: Callable[[Path], T], reporter: Reporter) -> T:
        """Play in `out`, or else in a default folder that holds no other bots' games."""

        def play_in(folder: Path) -> T:
            with claim(folder, self.kind, self.identity):
                return play(folder)

        code = [engine_hash(), *(spec.code for spec in self.bots)]
        folder = folder_for(out, self.kind, self.name, {**self.identity, "code": code})
        return in_own_folder(folder, play_in, reporter) if out is None else play_in(folder)
