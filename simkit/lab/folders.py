"""The folder of an experiment, which the same command can resume and no other may overwrite."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from simkit.core.errors import InputError
from simkit.runs.folder import differences, hashed_folder, other_run, refuse_if_taken
from simkit.runs.lock import locked
from simkit.runs.store import replace_file

LAB_FORMAT = 1
KINDS = ("tournament", "training", "comparison", "study", "difficulty")

Out = str | os.PathLike[str] | None


def holds_experiment(folder: Path) -> bool:
    """Whether the runs in a folder belong to an experiment, which has a page of its own."""
    return any((folder / f"{kind}.json").exists() for kind in KINDS)


def folder_for(out: Out, kind: str, name: str, identity: Mapping[str, Any]) -> Path:
    """`out`, or a folder under `runs` that only this experiment would be given."""
    if out is not None:
        return Path(os.path.expanduser(out))
    return hashed_folder(f"{kind}-{name}", identity)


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
    if found := list(differences("", stored, identity)):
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
