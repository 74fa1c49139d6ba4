"""A run's folder.

    manifest.json
    card_info.parquet
    shards/<first game>-<last game + 1>/<table>.parquet
    shards/<first game>-<last game + 1>/seal.json

A shard is written under another name and then renamed, so it is there whole or not at all.
"""

import hashlib
import itertools
import json
import os
import re
import shutil
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pyarrow as pa

from simkit.core.errors import InputError, unknown
from simkit.core.kernel.batch import Level
from simkit.core.validation import Model, validate
from simkit.runs.parquet import parquet_bytes

RUN_FORMAT = 2
"""Format 1 lacks some columns of `cards` and `rounds`."""
MANIFEST = "manifest.json"
UNFINISHED = "unfinished"
SEAL = "seal.json"
"""Which run a shard is of, and each file's size and CRC-32. Older shards have none."""
LEVELS = {level.name.lower(): level for level in Level}
TABLE_LEVELS = {
    "card_info": Level.GAMES,
    "games": Level.GAMES,
    "players": Level.GAMES,
    "goals": Level.GAMES,
    "cards": Level.CARDS,
    "rounds": Level.ROUNDS,
    "decisions": Level.DECISIONS,
}


class Manifest(Model):
    """What a run is. With it and the picks, any game can be replayed."""

    format: int = RUN_FORMAT
    simkit: str
    """The version that began the run."""
    name: str
    game: str
    description: str
    """`Game.describe`."""
    rules: dict[str, Any]
    """`Game.resolved`."""
    bots: list[str]
    """One for each seat, before rotation."""
    bot_code: dict[str, str] = {}
    """`BotSpec.code` by name, to tell when a bot has been edited."""
    automata: list[str] = []
    """`Game.automata`."""
    rotations: int
    seed: int
    log: str
    games: int
    """How many were asked for."""

    def mark(self) -> str:
        """The same for every slice and sitting of one run."""
        keys = self.model_dump(include={"game", "rules", "bots", "seed", "log"})
        return hashlib.sha256(json.dumps(keys, sort_keys=True).encode()).hexdigest()[:16]

    @property
    def tables(self) -> list[str]:
        """Those that each shard has."""
        level = LEVELS[self.log]
        return [
            name for name in TABLE_LEVELS if name != "card_info" and TABLE_LEVELS[name] <= level
        ]


@dataclass(frozen=True, order=True)
class Shard:
    """The games from `first` up to, but not including, `end`."""

    first: int
    end: int
    home: Path | None = field(default=None, compare=False)
    """The folder of the slice that holds it, where several slices open as one run."""

    @property
    def games(self) -> int:
        return self.end - self.first

    @property
    def span(self) -> str:
        """In words."""
        return f"{self.first:,} to {self.end - 1:,}"

    @property
    def name(self) -> str:
        return f"{self.first:010d}-{self.end:010d}"


def read_manifest(folder: Path) -> Manifest:
    """The manifest of the run in a folder."""
    path = folder / MANIFEST
    try:
        data = json.loads(path.read_bytes())
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except ValueError as error:
        raise InputError(f"{path}: damaged: {error}") from None
    if not isinstance(data, dict) or "simkit" not in data:
        raise InputError(f"{path}: not the manifest of a simkit run")
    stored = data.get("format")
    if isinstance(stored, int) and stored > RUN_FORMAT:
        raise InputError(f"{path}: format {stored} is newer than this simkit reads; upgrade it")
    try:
        manifest = validate(Manifest, data)
        if manifest.log not in LEVELS:
            raise unknown("log level", manifest.log, LEVELS)
        return manifest
    except InputError as error:
        raise error.at(path) from None


def replace_file(path: Path, write: Callable[[Path], object]) -> None:
    """Write a file under another name first, so that it is there whole or not at all."""
    draft = path.with_name(f".{os.getpid()}.tmp")
    try:
        write(draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_manifest(folder: Path, manifest: Manifest, card_info: pa.Table) -> None:
    """The manifest goes last, since it is what makes the folder a run."""
    draft = folder / UNFINISHED / f"{os.getpid()}.tmp"
    draft.parent.mkdir(exist_ok=True)
    draft.write_bytes(parquet_bytes(card_info))
    draft.replace(folder / "card_info.parquet")
    draft.write_text(manifest.model_dump_json(indent=1), encoding="utf-8")
    draft.replace(folder / MANIFEST)
    shutil.rmtree(draft.parent, ignore_errors=True)


def holds_card_info(folder: Path, card_info: pa.Table) -> bool:
    """Whether that file is there, and whole."""
    path = folder / "card_info.parquet"
    return path.is_file() and path.read_bytes() == parquet_bytes(card_info)


def list_shards(folder: Path) -> list[Shard]:
    """The finished shards, in order."""
    names = os.listdir(folder / "shards") if (folder / "shards").is_dir() else []
    matches = (re.fullmatch(r"(\d{10,})-(\d{10,})", name) for name in names)
    shards = sorted(Shard(int(match[1]), int(match[2])) for match in matches if match)
    for one, other in itertools.pairwise(shards):
        if other.first < one.end:
            raise InputError(
                f"{folder / 'shards'}: {one.name} and {other.name} hold the same games; delete one"
            )
    return shards


def table_path(folder: Path, shard: Shard, table: str) -> Path:
    """One shard's part of a table."""
    return (shard.home or folder) / "shards" / shard.name / f"{table}.parquet"


def shard_bytes(folder: Path, shard: Shard) -> int:
    """The size of a finished shard."""
    return sum(file.stat().st_size for file in (folder / "shards" / shard.name).iterdir())


def write_shard(folder: Path, shard: Shard, files: Mapping[str, bytes], mark: str) -> None:
    """Its draft is outside `shards`, where a reader's `shards/*` cannot meet it."""
    sums = {name: [len(data), zlib.crc32(data)] for name, data in files.items()}
    draft = folder / UNFINISHED / f"{shard.name}.{os.getpid()}"
    try:
        draft.mkdir(parents=True, exist_ok=True)
        for name, data in files.items():
            (draft / f"{name}.parquet").write_bytes(data)
        (draft / SEAL).write_text(json.dumps({"run": mark, "tables": sums}), encoding="utf-8")
        (folder / "shards").mkdir(exist_ok=True)
        draft.rename(folder / "shards" / shard.name)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(folder)) from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)
