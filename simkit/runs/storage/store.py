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
import zlib
from collections.abc import Callable, Mapping
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from simkit.core.errors import InputError, unknown
from simkit.core.files.held_files import discard, move
from simkit.core.files.validation import Model, validate
from simkit.core.kernel.batch import Level

FIRST_FORMAT = 2
RUN_FORMAT = 3
"""Format 2 has no `engine`, and no checksums of its manifest and its `card_info`."""
MANIFEST = "manifest.json"
CARD_INFO = "card_info.parquet"
UNFINISHED = ".simkit-unfinished"
SEAL = "seal.json"
SLICES = "-slices"
"""Ends the name of the default folder that holds a run's slices."""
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


class DamagedError(InputError):
    """A file is not as simkit wrote it."""


def _checksum(data: Mapping[str, Any]) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]


def _with_checksum(data: Mapping[str, Any], indent: int | None = None) -> str:
    return json.dumps({**data, "checksum": _checksum(data)}, indent=indent, ensure_ascii=False)


def file_sums(data: bytes) -> list[int]:
    """A file's size and CRC-32."""
    return [len(data), zlib.crc32(data)]


class Signature(Model):
    """How a slice's bots play."""

    first_games: list[int] = []
    """The CRC-32 of the picks in each of the run's first few games, if the bots repeat them."""
    answers: list[list[str]] = []
    """For a few games of random play: what the bots would pick, asked twice, in hexadecimal."""


class Seal(Model):
    """A shard's `seal.json`: which run it belongs to, and the checksums of its files."""

    run: str
    """`Manifest.fingerprint`."""
    shard: str = ""
    """`Shard.name`, from format 3."""
    tables: dict[str, list[int]]
    """The `file_sums` of each."""
    signature: Signature | None = None
    """In a slice that a user's bot played."""


class Manifest(Model):
    """What a run is. With it and the picks, any game can be replayed."""

    format: int = RUN_FORMAT
    simkit: str
    """The version that began the run."""
    engine: str = ""
    """`engine_hash` of the simkit that played it."""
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
    card_info: list[int] = []
    """The `file_sums` of that file."""

    def fingerprint(self) -> str:
        """A hash that identifies the run, however it is sliced, resumed or extended."""
        code = {"engine", "bot_code"} if self.format > FIRST_FORMAT else set()
        return _checksum(self.model_dump(include={"game", "rules", "bots", "seed", "log", *code}))

    def same_simkit(self, other: "Manifest") -> bool:
        """Whether the same rules, bots and data played both. Format 2 knows only a version."""
        return (self.engine or self.simkit) == (other.engine or other.simkit)

    def edited_bots(self, other: "Manifest") -> list[str]:
        """Those that are in both, with other code."""
        return [bot for bot, code in self.bot_code.items() if other.bot_code.get(bot, code) != code]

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


def rotations_of(bots: list[str]) -> int:
    """How many turns of the table bring the same seating back."""
    return next((n for n in range(1, len(bots) + 1) if bots[n:] + bots[:n] == bots), 0)


def read_manifest(folder: Path) -> Manifest:
    """The manifest of the run in a folder."""
    path = folder / MANIFEST
    try:
        data = json.loads(path.read_bytes())
    except FileNotFoundError:
        raise DamagedError(f"damaged: {path}: missing") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except ValueError as error:
        raise DamagedError(f"damaged: {path}: {error}") from None
    if not isinstance(data, dict) or not {"simkit", "checksum"} & data.keys():
        raise InputError(f"{path}: not the manifest of a simkit run")
    stored, checksum = data.get("format"), data.pop("checksum", None)
    if (checksum or stored == RUN_FORMAT) and checksum != _checksum(data):
        raise DamagedError(f"damaged: {path}: changed since it was written")
    if isinstance(stored, int) and stored > RUN_FORMAT:
        raise InputError(f"{path}: format {stored} is newer than this simkit reads; upgrade it")
    if isinstance(stored, int) and stored < FIRST_FORMAT:
        raise InputError(f"{path}: format {stored} is older than any release of simkit")
    try:
        manifest = validate(Manifest, data)
        if manifest.log not in LEVELS:
            raise unknown("log level", manifest.log, LEVELS)
        if manifest.rotations != rotations_of(manifest.bots):
            raise InputError(f"rotations: {manifest.rotations} does not fit its bots")
        return manifest
    except InputError as error:
        raise error.at(f"damaged: {path}") from None


def _sync(path: Path) -> None:
    """Wait until a file, or a folder's list of names, is on the disk."""
    # Windows cannot open a folder, and some network file systems cannot sync one.
    with suppress(OSError) if path.is_dir() else nullcontext():
        descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def replace_file(path: Path, write: Callable[[Path], object], drafts: Path | None = None) -> None:
    """Write a file under another name first, so that even a power cut leaves the old or the new."""
    draft = (drafts or path.parent) / f".{os.getpid()}.tmp"
    try:
        write(draft)
        _sync(draft)
        move(draft, path)
        _sync(path.parent)
    finally:
        with suppress(OSError):
            draft.unlink()


def write_manifest(folder: Path, manifest: Manifest, card_info: bytes) -> None:
    """The manifest goes last, since it is what makes the folder a run."""
    data = json.loads(manifest.model_dump_json()) | {"card_info": file_sums(card_info)}
    text = _with_checksum(data, indent=1)
    drafts = folder / UNFINISHED
    drafts.mkdir(exist_ok=True)
    replace_file(folder / CARD_INFO, lambda draft: draft.write_bytes(card_info), drafts)
    replace_file(folder / MANIFEST, lambda draft: draft.write_text(text, "utf-8"), drafts)
    discard(drafts)


def list_shards(folder: Path) -> list[Shard]:
    """The finished shards, in order."""
    names = os.listdir(folder / "shards") if os.path.isdir(folder / "shards") else []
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


def read_seal(folder: Path, shard: Shard) -> Seal:
    """The seal of one of a run's shards."""
    path = table_path(folder, shard, "games").with_name(SEAL)
    try:
        data = json.loads(path.read_bytes())
        checksum = data.pop("checksum", None)
        seal = validate(Seal, data)
    except FileNotFoundError:
        raise DamagedError(f"{path}: missing") from None
    except (ValueError, TypeError, AttributeError):
        raise DamagedError(f"{path}: cannot be read") from None
    if checksum is not None and checksum != _checksum(data):
        raise DamagedError(f"{path}: changed since it was written")
    return seal


def first_seal(folder: Path) -> Seal | None:
    """The first in a run's folder that is not damaged."""
    for shard in list_shards(folder):
        with suppress(DamagedError):
            return read_seal(folder, shard)
    return None


def shard_bytes(folder: Path, shard: Shard) -> int:
    """The size of a finished shard."""
    return sum(file.stat().st_size for file in (folder / "shards" / shard.name).iterdir())


def write_shard(
    folder: Path,
    shard: Shard,
    files: Mapping[str, bytes],
    fingerprint: str,
    signature: Signature | None = None,
) -> None:
    """Its draft is outside `shards`, where a reader's `shards/*` cannot meet it."""
    sums = {name: file_sums(data) for name, data in files.items()}
    seal = Seal(run=fingerprint, shard=shard.name, tables=sums, signature=signature)
    draft = folder / UNFINISHED / f"{shard.name}.{os.getpid()}"
    try:
        draft.mkdir(parents=True, exist_ok=True)
        for name, data in files.items():
            (draft / f"{name}.parquet").write_bytes(data)
        (draft / SEAL).write_text(_with_checksum(seal.model_dump(exclude_defaults=True)), "utf-8")
        (folder / "shards").mkdir(exist_ok=True)
        move(draft, folder / "shards" / shard.name)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(folder)) from error
    finally:
        discard(draft)
