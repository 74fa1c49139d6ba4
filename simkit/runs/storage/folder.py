"""Which folder a run goes in, and whether it may write there."""

import hashlib
import itertools
import json
import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from simkit.core.errors import InputError
from simkit.core.files.held_files import discard, move
from simkit.runs.progress import Reporter
from simkit.runs.storage.damage import Inspection
from simkit.runs.storage.failures import set_aside, was_stopped_by_a_bot
from simkit.runs.storage.lock import LOCK, locked
from simkit.runs.storage.store import (
    CARD_INFO,
    MANIFEST,
    UNFINISHED,
    DamagedError,
    Manifest,
    Shard,
    first_seal,
    list_shards,
    read_manifest,
    table_path,
)

T = TypeVar("T")
PlayCheck = Callable[[Sequence[Shard]], str | None]
"""Says how the bots at hand pick differently from those that played some shards, if they do."""

_IDENTITY = ("game", "rules", "bots", "seed", "log")
_CLUTTER = (".DS_Store", "Thumbs.db", "desktop.ini", ".gitkeep", ".gitignore", "lost+found")
_MOST_SHOWN = 5


class OtherRunError(InputError):
    """A folder holds games that the bots and rules at hand would not have played."""


def hashed_folder(name: str, identity: Mapping[str, Any]) -> Path:
    """A folder under `runs` that nothing of another identity is given."""
    digest = hashlib.sha256(json.dumps(identity, sort_keys=True).encode()).hexdigest()[:8]
    return Path("runs", re.sub(r"[^\w.-]+", "_", name)[:60] + f"-{digest}")


def default_folder(manifest: Manifest) -> Path:
    """The hash covers all that a manifest can tell of a run."""
    return hashed_folder(manifest.name, {"mark": manifest.fingerprint(), "format": manifest.format})


def in_own_folder(first: Path, play: Callable[[Path], T], reporter: Reporter) -> T:
    """Play in a default folder; or, where its games are another bot's, in `-2`, `-3` and so on."""
    for number in itertools.count(1):
        folder = first.with_name(first.name + f"-{number}" * (number > 1))
        try:
            return play(folder)
        except OtherRunError as error:
            reporter.say(f"{str(error).removesuffix(_ADVICE)}; it is left as it is.")
    raise AssertionError


_ADVICE = "; choose another --out"


def other_run(folder: Path, found: Sequence[str], kind: str = "run") -> OtherRunError:
    """The refusal of a folder, with how its contents differ from what is asked for."""
    more = [f"and {len(found) - _MOST_SHOWN} more"] * (len(found) > _MOST_SHOWN)
    shown = "; ".join([text.removeprefix("settings.") for text in found[:_MOST_SHOWN]] + more)
    return OtherRunError(f"{folder}: holds another {kind} ({shown}){_ADVICE}")


def rows_by_name(value: Any) -> Any:
    """Rows such as cards are compared by name, so that one new row does not shift the rest."""
    if isinstance(value, list) and value and all(isinstance(row, dict) for row in value):
        return {row.get("name", number): row for number, row in enumerate(value)}
    return value


def differences(
    place: str, old: Any, new: Any, sides: tuple[str, str] = ("there", "here")
) -> Iterator[str]:
    """How what a folder holds differs from what is asked for, each in a few words."""
    if old == new:
        return
    old, new = rows_by_name(old), rows_by_name(new)
    if isinstance(old, dict) and isinstance(new, dict):
        if old == new:
            yield f"the order of {place}"
        for key in old | new:
            yield from differences(f"{place}.{key}".lstrip("."), old.get(key), new.get(key), sides)
    elif isinstance(old, dict) or isinstance(new, dict):
        yield f"{place} is only {sides[not old]}"
    else:
        there, here = (f"{json.dumps(value, ensure_ascii=False):.100}" for value in (old, new))
        yield f"{place} is {there} {sides[0]} and {here} {sides[1]}"


def _edited_bots(old: Manifest, new: Manifest) -> list[str]:
    return [f"the code of bot {name!r} has changed" for name in new.edited_bots(old)]


def _check_same_run(folder: Path, old: Manifest, new: Manifest) -> None:
    """A bot may change only to be mended: after it has stopped the run, or before any game."""
    found: list[str] = []
    for key in _IDENTITY:
        place = {"rules": "", "log": "log level"}.get(key, key)
        found += differences(place, getattr(old, key), getattr(new, key))
    if list_shards(folder):
        if old.engine != new.engine:
            was = f"simkit {old.simkit}" if old.simkit != new.simkit else "this simkit"
            found.append(f"{was} played it with other code or data for its rules or bots")
        elif not was_stopped_by_a_bot(folder):
            found += _edited_bots(old, new)
    if found:
        raise other_run(folder, found)


def _drop_damaged(folder: Path, manifest: Manifest) -> None:
    """Their games are then among those still to play. It is said even in a quiet run."""
    for shard, fault in list(Inspection(folder, manifest).damaged(list_shards(folder))):
        Reporter(False).say(f"Warning: {fault}. Games {shard.span} will be played again.")
        scrap = folder / UNFINISHED / shard.name
        scrap.parent.mkdir(exist_ok=True)
        move(table_path(folder, shard, "games").parent, scrap)


def refuse_if_taken(folder: Path) -> None:
    """Refuse a folder that holds anything of the user's, or a file in its place."""
    if not folder.exists():
        return
    if not folder.is_dir():
        raise InputError(f"{folder}: is a file, not a folder; choose another --out")
    names = sorted(path.name for path in folder.iterdir())
    # A run that was stopped before it wrote its manifest leaves these.
    own = (LOCK, UNFINISHED, CARD_INFO) if LOCK in names else ()
    if others := [name for name in names if name not in own + _CLUTTER]:
        raise InputError(
            f"{folder}: holds other files, such as {others[0]!r}; choose a new or empty --out"
        )


def _inspect(folder: Path, wanted: Manifest) -> Manifest | None:
    """The run that the folder holds, if it is the one wanted; None if the folder is free."""
    try:
        old = read_manifest(folder) if folder.is_dir() else None
    except DamagedError:
        if (seal := first_seal(folder)) and seal.run == wanted.fingerprint():
            return wanted
        if os.path.lexists(folder / MANIFEST):
            raise
        old = None
    if old is None:
        refuse_if_taken(folder)
    else:
        _check_same_run(folder, old, wanted)
    return old


def _resumable(folder: Path, old: Manifest, wanted: Manifest, check: PlayCheck) -> bool:
    """Whether the folder has games to go on from. Those of a bot since mended are set aside."""
    _drop_damaged(folder, old)
    if not (shards := list_shards(folder)):
        return False
    if not (found := _edited_bots(old, wanted) or list(filter(None, [check(shards)]))):
        return True
    if not was_stopped_by_a_bot(folder):
        raise other_run(folder, found)
    Reporter(False).say(
        f"Since the run was stopped, {found[0]}. It starts again; the earlier games are in"
        f" {set_aside(folder)}"
    )
    return False


@contextmanager
def claim(folder: Path, wanted: Manifest, check: PlayCheck) -> Iterator[Manifest | None]:
    """Hold a folder for writing. Gives the manifest of the run to resume, if there is one."""
    # The first look keeps even the lock's file out of a folder that is refused.
    _inspect(folder, wanted)
    folder.mkdir(parents=True, exist_ok=True)
    with locked(folder):
        old = _inspect(folder, wanted)
        discard(folder / UNFINISHED)
        try:
            yield old if old and _resumable(folder, old, wanted, check) else None
        finally:
            discard(folder / UNFINISHED)
