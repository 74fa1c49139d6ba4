"""Which folder a run goes in, and whether it may write there."""

import hashlib
import json
import os
import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from simkit.core.errors import BotError, InputError
from simkit.runs.damage import damaged_shards
from simkit.runs.lock import LOCK, locked
from simkit.runs.progress import Voice
from simkit.runs.store import (
    MANIFEST,
    UNFINISHED,
    Manifest,
    list_shards,
    read_manifest,
    table_path,
)

_IDENTITY = ("game", "rules", "bots", "seed", "log", "simkit", "format")
_LABELS = {"log": "log level", "simkit": "simkit version"}
_CLUTTER = (".DS_Store", "Thumbs.db", "desktop.ini", ".gitkeep", ".gitignore", "lost+found")
_FAILURES = "failed-game-*.json"
_MOST_SHOWN = 5


def hashed_folder(name: str, identity: Mapping[str, Any]) -> Path:
    """A folder under `runs` that nothing of another identity is given."""
    digest = hashlib.sha256(json.dumps(identity, sort_keys=True).encode()).hexdigest()[:8]
    return Path("runs", re.sub(r"[^\w.-]+", "_", name)[:60] + f"-{digest}")


def default_folder(manifest: Manifest) -> Path:
    """The hash covers all that `claim` compares, so a default folder is never refused."""
    return hashed_folder(manifest.name, manifest.model_dump(include={*_IDENTITY, "bot_code"}))


def _by_name(value: Any) -> Any:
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
    old, new = _by_name(old), _by_name(new)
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


def changed_bots(old: Manifest, new: Manifest) -> list[str]:
    """Those with the same name and other code."""
    return [name for name, code in new.bot_code.items() if old.bot_code.get(name, code) != code]


def _check_same_run(folder: Path, old: Manifest, new: Manifest) -> None:
    """A bot may change only to be mended: after it has stopped the run, or before any game."""
    found: list[str] = []
    for key in _IDENTITY:
        place = "" if key == "rules" else _LABELS.get(key, key)
        found += differences(place, getattr(old, key), getattr(new, key))
    if list_shards(folder) and not any(folder.glob(_FAILURES)):
        found += [f"the code of bot {name!r} has changed" for name in changed_bots(old, new)]
    if found:
        more = [f"and {len(found) - _MOST_SHOWN} more"] * (len(found) > _MOST_SHOWN)
        shown = "; ".join([text.removeprefix("settings.") for text in found[:_MOST_SHOWN]] + more)
        raise InputError(f"{folder}: holds another run ({shown}); choose another --out")


def _drop_damaged(folder: Path, manifest: Manifest) -> None:
    """Their games are then among those still to play. It is said even in a quiet run."""
    for shard, fault in list(damaged_shards(folder, manifest, list_shards(folder))):
        Voice(False).say(f"Warning: {fault}. Games {shard.span} will be played again.")
        scrap = folder / UNFINISHED / shard.name
        scrap.parent.mkdir(exist_ok=True)
        table_path(folder, shard, "games").parent.rename(scrap)


def refuse_if_taken(folder: Path) -> None:
    """Refuse a folder that holds anything of the user's, or a file in its place."""
    if not folder.exists():
        return
    if not folder.is_dir():
        raise InputError(f"{folder}: is a file, not a folder; choose another --out")
    names = sorted(path.name for path in folder.iterdir())
    # A run that was stopped before it wrote its manifest leaves these.
    own = (LOCK, UNFINISHED, "card_info.parquet") if LOCK in names else ()
    if others := [name for name in names if name not in own + _CLUTTER]:
        raise InputError(
            f"{folder}: holds other files, such as {others[0]!r}; choose a new or empty --out"
        )


def _inspect(folder: Path, wanted: Manifest) -> Manifest | None:
    """The run that the folder holds, if it is the one wanted; None if the folder is free."""
    if not os.path.lexists(folder / MANIFEST):
        refuse_if_taken(folder)
        return None
    old = read_manifest(folder)
    _check_same_run(folder, old, wanted)
    return old


@contextmanager
def claim(folder: Path, wanted: Manifest) -> Iterator[Manifest | None]:
    """Hold a folder for writing. Gives the manifest of the run to resume, if there is one."""
    # The first look keeps even the lock's file out of a folder that is refused.
    _inspect(folder, wanted)
    folder.mkdir(parents=True, exist_ok=True)
    with locked(folder):
        old = _inspect(folder, wanted)
        shutil.rmtree(folder / UNFINISHED, ignore_errors=True)
        if old is not None:
            _drop_damaged(folder, old)
        try:
            yield old
        finally:
            shutil.rmtree(folder / UNFINISHED, ignore_errors=True)


def save_failure(folder: Path, error: BotError) -> Path:
    """Write the position at which a bot failed."""
    path = folder / _FAILURES.replace("*", str(error.game_id))
    path.write_text(error.position, encoding="utf-8")
    return path


def clear_failures(folder: Path) -> None:
    """Remove the positions of failures, once the run has got past them."""
    for path in folder.glob(_FAILURES):
        path.unlink()
