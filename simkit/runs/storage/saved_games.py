"""A game that a person plays, saved in its run's folder after each pick.

The file stays when the game is over, since it alone says where hints were given.
"""

import itertools
import json
from pathlib import Path
from typing import Annotated

from pydantic import Field

from simkit.core.errors import InputError
from simkit.core.files.validation import Model, validate
from simkit.runs.storage.store import DamagedError, list_shards, replace_file

SAVED = "saved"
SAVED_FORMAT = 1


class SavedGame(Model):
    """With the run's rules and seed, it gives the position."""

    format: int = SAVED_FORMAT
    run: str
    """`Manifest.fingerprint`, when the last pick was made."""
    picks: list[Annotated[int, Field(ge=0, le=255)]] = []
    """Every seat's, as in the `games` table."""
    options: int = 0
    """A CRC-32 of the text of the options picked, which other rules would not give."""
    helped: list[int] = []
    """The steps at which a person had a hint, or a handicap or the scenario picked for them."""


def saved_path(folder: Path, game_id: int) -> Path:
    """In a run's folder."""
    return folder / SAVED / f"game-{game_id}.json"


def saved_ids(folder: Path) -> list[int]:
    """The games that have a file, finished or not."""
    numbers = (path.stem.removeprefix("game-") for path in (folder / SAVED).glob("game-*.json"))
    return sorted(int(number) for number in numbers if number.isdecimal())


def read_saved(folder: Path, game_id: int) -> SavedGame | None:
    """None if the game was never begun."""
    path = saved_path(folder, game_id)
    try:
        data = json.loads(path.read_bytes())
    except FileNotFoundError:
        return None
    except (ValueError, RecursionError) as error:
        raise DamagedError(f"damaged: {path}: {error}") from None
    stored = data.get("format") if isinstance(data, dict) else None
    if isinstance(stored, int) and stored > SAVED_FORMAT:
        raise InputError(f"{path}: format {stored} is newer than this simkit reads; upgrade it")
    try:
        return validate(SavedGame, data)
    except InputError as error:
        raise DamagedError(str(error.at(f"damaged: {path}"))) from None


def write_saved(folder: Path, game_id: int, saved: SavedGame) -> None:
    """A kill at any moment leaves the old file or the new."""
    path = saved_path(folder, game_id)
    path.parent.mkdir(exist_ok=True)
    replace_file(path, lambda draft: draft.write_text(saved.model_dump_json() + "\n", "utf-8"))


def unfinished_ids(folder: Path) -> list[int]:
    """The games that were begun, and are in no shard."""
    shards = list_shards(folder)
    return [n for n in saved_ids(folder) if not any(s.first <= n < s.end for s in shards)]


def set_saved_aside(folder: Path, game_id: int) -> Path:
    """Keep the file under a name that nothing reads, and return that."""
    path = saved_path(folder, game_id)
    names = (path.with_name(f"unusable-{n}-{path.name}") for n in itertools.count(1))
    return path.rename(next(name for name in names if not name.exists()))
