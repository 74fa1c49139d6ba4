"""The tables that `simkit annotate` adds, in a folder of their own inside a run's.

    annotations/<table>/about.json
    annotations/<table>/shards/<first game>-<last game + 1>/<table>.parquet, seal.json

Each shard lies within one of the run's, and its seal names that one and the checksum of its picks.
So if games are ever played again, their old annotations are no longer part of the run.
"""

import bisect
import functools
import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from simkit.core.files.held_files import discard, move
from simkit.core.files.validation import Model, validate
from simkit.runs.storage.damage import file_fault
from simkit.runs.storage.store import (
    UNFINISHED,
    DamagedError,
    Shard,
    list_shards,
    read_seal,
    replace_file,
    table_path,
)

ANNOTATIONS = "annotations"
ANNOTATED_TABLES = ("events", "situations")
ABOUT = "about.json"


class About(Model):
    """What made a table."""

    format: int = 1
    simkit: str
    code: str
    """A hash of the code of the rules and the bots."""
    weights: str = ""
    """`Judge.weights`."""


@functools.lru_cache(maxsize=1 << 16)
def _fault(path: Path, sums: tuple[int, ...], stamp: object) -> str | None:
    return file_fault(path, list(sums))


class Annotations:
    """One table of one run's folder. `played` are that folder's shards."""

    def __init__(self, run: Path, table: str, played: Sequence[Shard]) -> None:
        self.run, self.table, self.played = run, table, played
        self.folder = run / ANNOTATIONS / table

    def source(self, shard: Shard) -> Shard | None:
        """The run's shard that holds these games."""
        place = bisect.bisect_right(self.played, shard.first, key=lambda played: played.first)
        return self.played[place - 1] if place and shard.end <= self.played[place - 1].end else None

    def mark(self, shard: Shard) -> str | None:
        """What the seal of a shard must say of the picks that it was made from."""
        if (source := self.source(shard)) is None:
            return None
        return f"{source.name} {read_seal(self.run, source).tables['games']}"

    def path(self, shard: Shard) -> Path:
        """A shard's file."""
        return table_path(self.folder, shard, self.table)

    def survey(self) -> tuple[list[Shard], dict[Shard, str]]:
        """The sound shards; and the others, each with its damage, or "" if it is out of date."""
        sound, others = [], {}
        for shard in list_shards(self.folder):
            try:
                seal, path = read_seal(self.folder, shard), self.path(shard)
            except DamagedError as error:
                others[shard] = str(error)
                continue
            status = path.stat() if path.is_file() else None
            stamp = status and (status.st_mtime_ns, status.st_ctime_ns, status.st_size)
            if seal.run != self.mark(shard) or seal.shard != shard.name:
                others[shard] = ""
            elif fault := _fault(path, tuple(seal.tables.get(self.table, ())), stamp):
                others[shard] = fault
            else:
                sound.append(shard)
        return sound, others

    def drop(self, shard: Shard) -> None:
        """It goes whole or not at all."""
        scrap = self.folder / UNFINISHED / shard.name
        scrap.parent.mkdir(exist_ok=True)
        move(self.path(shard).parent, scrap)
        discard(scrap)

    def about(self) -> About | None:
        """None if that file is missing or damaged."""
        try:
            return validate(About, json.loads((self.folder / ABOUT).read_bytes()))
        except (OSError, ValueError):
            return None

    def begin(self, about: About) -> None:
        """Record what makes the table, before any shard is written."""
        self.folder.mkdir(parents=True, exist_ok=True)
        text = about.model_dump_json(indent=1)
        replace_file(self.folder / ABOUT, lambda draft: draft.write_text(text, "utf-8"))


def annotations_of(folder: Path, shards: Sequence[Shard], table: str) -> list[Annotations]:
    """For a run; or if it was played in slices, for each slice's folder."""
    homes: dict[Path, list[Shard]] = {}
    for shard in shards:
        homes.setdefault(shard.home or folder, []).append(replace(shard, home=None))
    return [Annotations(home, table, played) for home, played in homes.items()]
