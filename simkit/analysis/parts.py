"""Finding the runs in a folder, and joining the slices of one."""

import itertools
from dataclasses import dataclass, replace
from pathlib import Path

from simkit.core.errors import InputError
from simkit.runs.damage import damaged_shards
from simkit.runs.schedule import missing
from simkit.runs.store import (
    LEVELS,
    MANIFEST,
    TABLE_LEVELS,
    Manifest,
    Shard,
    list_shards,
    read_manifest,
    table_path,
)

MOST_NAMED = 3
THOROUGH_GAMES = 200_000
"""A smaller run has every file's checksum tested each time that it is opened."""


@dataclass(frozen=True)
class Part:
    """One run's folder, as it stood when it was opened."""

    folder: Path
    manifest: Manifest
    shards: tuple[Shard, ...]

    @property
    def name(self) -> str:
        """What the `run` column holds."""
        return self.folder.name

    @property
    def games(self) -> int:
        """How many have been played."""
        return sum(shard.games for shard in self.shards)

    def has(self, table: str) -> bool:
        """Whether the run logged a table."""
        return TABLE_LEVELS[table] <= LEVELS[self.manifest.log]

    def shards_of(self, span: Shard) -> tuple[Shard, ...]:
        """The shards that hold any of some games. A shard may split a deal."""
        return tuple(s for s in self.shards if s.first < span.end and span.first < s.end)

    def files(self, table: str) -> list[Path]:
        """The files of a table."""
        if table == "card_info":
            return [self.folder / "card_info.parquet"]
        return [table_path(self.folder, shard, table) for shard in self.shards]

    def shortfall(self) -> str:
        """That it is partial, and which games it lacks; or ""."""
        gaps = [gap.span for gap in missing(self.shards, self.manifest.games)]
        more = f" and {len(gaps) - MOST_NAMED:,} more stretches" * (len(gaps) > MOST_NAMED)
        return bool(gaps) * (
            f"{self.folder} is partial: it has {self.games:,} of {self.manifest.games:,} games, and"
            f" lacks {', '.join(gaps[:MOST_NAMED])}{more}. The same command again finishes it."
        )


def _read_part(folder: Path) -> Part:
    part = Part(folder.resolve(), read_manifest(folder), tuple(list_shards(folder)))
    damage = damaged_shards(folder, part.manifest, part.shards, part.games < THOROUGH_GAMES)
    if faults := [fault for _, fault in itertools.islice(damage, MOST_NAMED)]:
        advice = "The command that made the run plays damaged shards again."
        raise InputError("\n".join([*(f"damaged: {fault}" for fault in faults), advice]))
    return part


def _joined(slices: list[Part]) -> list[Part]:
    """One part, unless they hold some games twice, as copies of one run do."""
    shards = sorted(replace(shard, home=part.folder) for part in slices for shard in part.shards)
    if len(slices) == 1 or any(b.first < a.end for a, b in itertools.pairwise(shards)):
        return slices
    longest = max(slices, key=lambda part: (bool(part.shards), part.manifest.games))
    return [replace(longest, shards=tuple(shards))]


def find_parts(path: Path) -> tuple[list[Part], bool]:
    """The runs in a folder, and whether its tables need a `run` column."""
    if not path.is_dir():
        problem = "is a file, not a run's folder" if path.exists() else "no such folder"
        raise InputError(f"{path}: {problem}")
    if (path / MANIFEST).exists():
        return [_read_part(path)], False
    runs: dict[object, list[Part]] = {}
    for file in sorted(path.glob(f"*/{MANIFEST}")):
        part = _read_part(file.parent)
        manifest = part.manifest
        key = manifest.mark(), manifest.simkit, *sorted(manifest.bot_code.items())
        runs.setdefault(key, []).append(part)
    if not runs:
        raise InputError(f"{path}: holds no run (there is no {MANIFEST} in it)")
    parts = sorted((p for run in runs.values() for p in _joined(run)), key=lambda p: p.name)
    return parts, len(parts) > 1 or not any(shard.home for shard in parts[0].shards)
