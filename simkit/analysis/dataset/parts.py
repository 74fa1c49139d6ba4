"""Finding the runs in a folder, and joining the slices of one."""

import functools
import itertools
import os
from dataclasses import dataclass, replace
from pathlib import Path

from simkit.core.errors import InputError
from simkit.runs.bots.signatures import same_bots
from simkit.runs.games import game_class
from simkit.runs.schedule import missing
from simkit.runs.storage.annotations import annotations_of
from simkit.runs.storage.damage import Inspection, card_info_fault
from simkit.runs.storage.store import (
    CARD_INFO,
    FIRST_FORMAT,
    LEVELS,
    MANIFEST,
    SLICES,
    TABLE_LEVELS,
    DamagedError,
    Manifest,
    Shard,
    Signature,
    list_shards,
    read_manifest,
    table_path,
)

MOST_NAMED = 3


@dataclass(frozen=True)
class Part:
    """One run's folder, as it stood when it was opened."""

    folder: Path
    manifest: Manifest
    shards: tuple[Shard, ...]
    signature: Signature | None = None
    """What its seals say of how its bots pick."""
    label: str = ""
    """Its `name`, if that is not its folder's."""

    @property
    def name(self) -> str:
        """What the `run` column holds."""
        return self.label or self.folder.name

    @property
    def games(self) -> int:
        """How many have been played."""
        return sum(shard.games for shard in self.shards)

    @functools.cached_property
    def edited_cards(self) -> frozenset[str]:
        """Those that are new or changed, and so strange to the bundled nets."""
        return game_class(self.manifest.game).from_resolved(self.manifest.rules).edited_cards()

    def has(self, table: str) -> bool:
        """Whether the run logged a table."""
        return TABLE_LEVELS[table] <= LEVELS[self.manifest.log]

    def shards_of(self, span: Shard) -> tuple[Shard, ...]:
        """The shards that hold any of some games. A shard may split a deal."""
        return tuple(s for s in self.shards if s.first < span.end and span.first < s.end)

    def files(self, table: str) -> list[Path]:
        """The files of a table."""
        if table == "card_info":
            return [self.folder / CARD_INFO]
        return [table_path(self.folder, shard, table) for shard in self.shards]

    def annotated(self, table: str) -> dict[Path, Shard]:
        """The files of `events` or `situations`, as they stand now, and the games of each."""
        files: dict[Path, Shard] = {}
        for stored in annotations_of(self.folder, self.shards, table):
            sound, others = stored.survey()
            if fault := next(filter(None, others.values()), None):
                raise InputError(f"damaged: {fault}\n`simkit annotate` mends it.")
            files |= {stored.path(shard): shard for shard in sound}
        return files

    def shortfall(self) -> str:
        """That it is partial, and which games it lacks; or ""."""
        gaps = [gap.span for gap in missing(self.shards, self.manifest.games)]
        more = f" and {len(gaps) - MOST_NAMED:,} more stretches" * (len(gaps) > MOST_NAMED)
        return bool(gaps) * (
            f"{self.folder} is partial: it has {self.games:,} of {self.manifest.games:,} games, and"
            f" lacks {', '.join(gaps[:MOST_NAMED])}{more}. If it was stopped, the same command"
            " again finishes it. If it is one slice, open the folder that holds them all."
        )


def _read_part(folder: Path) -> Part:
    advice = "The command that made the run mends it."
    try:
        manifest = read_manifest(folder)
    except DamagedError as error:
        raise InputError(f"{error}\n{advice}") from None
    shards, inspection = tuple(list_shards(folder)), Inspection(folder, manifest)
    faults = [fault for _, fault in itertools.islice(inspection.damaged(shards), MOST_NAMED)]
    if faults := list(filter(None, [card_info_fault(folder, manifest), *faults])):
        if manifest.format == FIRST_FORMAT:
            advice = (
                f"simkit {manifest.simkit} can mend it; otherwise play it again in a new folder."
            )
        raise InputError("\n".join([*(f"damaged: {fault}" for fault in faults), advice]))
    return Part(folder.resolve(), manifest, shards, next(iter(inspection.signatures), None))


def _same_run(one: Part, other: Part) -> bool:
    """Whether the same bots played both under the same rules, as they do a run's slices."""
    a, b = one.manifest, other.manifest
    same_code = a.bot_code == b.bot_code and a.same_simkit(b)
    return same_code and (
        not (one.shards and other.shards) or same_bots(one.signature, other.signature)
    )


def _joined(slices: list[Part]) -> list[Part]:
    """One part, unless they hold some games twice, as copies of one run do."""
    shards = sorted(replace(shard, home=part.folder) for part in slices for shard in part.shards)
    if len(slices) == 1 or any(b.first < a.end for a, b in itertools.pairwise(shards)):
        return slices
    longest = max(slices, key=lambda part: (bool(part.shards), part.manifest.games))
    return [replace(longest, shards=tuple(shards))]


def _is_run(folder: Path) -> bool:
    return os.path.exists(folder / MANIFEST) or bool(list_shards(folder))


def _runs_in(path: Path) -> list[Part]:
    """Those that lie side by side in a folder, with the slices of each joined."""
    by_fingerprint: dict[str, list[list[Part]]] = {}
    for part in map(_read_part, filter(_is_run, sorted(path.iterdir()))):
        runs = by_fingerprint.setdefault(part.manifest.fingerprint(), [])
        if own := next((run for run in runs if all(_same_run(part, p) for p in run)), None):
            own.append(part)
        else:
            runs.append([part])
    return [part for runs in by_fingerprint.values() for run in runs for part in _joined(run)]


def find_parts(path: Path) -> tuple[list[Part], bool]:
    """The runs in a folder, and whether its tables need a `run` column."""
    if not path.is_dir():
        problem = "is a file, not a run's folder" if path.exists() else "no such folder"
        raise InputError(f"{path}: {problem}")
    if _is_run(path):
        return [_read_part(path)], False
    parts = _runs_in(path)
    for home in path.glob(f"*{SLICES}/"):
        sliced = _runs_in(home)
        names = (home.name + f"/{part.name}" * (len(sliced) > 1) for part in sliced)
        parts += (replace(part, label=name) for part, name in zip(sliced, names, strict=True))
    if not parts:
        raise InputError(f"{path}: holds no run (there is no {MANIFEST} in it)")
    parts.sort(key=lambda part: part.name)
    return parts, len(parts) > 1 or not any(shard.home for shard in parts[0].shards)
