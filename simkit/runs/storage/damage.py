"""Finding the files of a run that are not as they were written."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from simkit.core.errors import InputError
from simkit.runs.bots.signatures import same_bots
from simkit.runs.games import game_class
from simkit.runs.storage.store import (
    CARD_INFO,
    SEAL,
    DamagedError,
    Manifest,
    Seal,
    Shard,
    Signature,
    file_sums,
    read_seal,
    table_path,
)

READERS = 4
"""Threads that checksum files. More would only wait for the disk."""


def file_fault(path: Path, sums: Sequence[int]) -> str | None:
    """How a file differs from its `file_sums`, if it does."""
    if not path.is_file():
        return f"{path}: missing"
    data, size = path.read_bytes(), sum(sums[:1])
    if len(data) != size:
        return f"{path}: {len(data):,} bytes, where {size:,} were written"
    return None if file_sums(data) == sums else f"{path}: changed since it was written"


def card_info_fault(folder: Path, manifest: Manifest) -> str | None:
    """A run of format 2 has no checksum of this file, so it is held against the run's rules."""
    path = folder / CARD_INFO
    if manifest.card_info or not path.is_file():
        return file_fault(path, manifest.card_info)
    try:
        cards = game_class(manifest.game).from_resolved(manifest.rules).card_info()
        stored = pq.read_table(pa.BufferReader(path.read_bytes()))
        if stored.to_pylist() == cards.to_pylist():
            return None
    except (pa.ArrowException, OSError, ValueError, KeyError, TypeError):
        pass
    return f"{path}: does not hold the cards of the run's manifest"


class Inspection:
    """A check of a run's shards."""

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self.folder, self.manifest, self.fingerprint = folder, manifest, manifest.fingerprint()
        self.signatures: list[Signature | None] = []
        """The different ones among the seals so far."""

    def _seal(self, shard: Shard) -> Seal:
        """A whole shard of some other run is not damage to be mended: it may be the only copy."""
        seal, place = read_seal(self.folder, shard), table_path(self.folder, shard, "games").parent
        if seal.run != self.fingerprint:
            raise InputError(
                f"{place}: is of another run than the manifest's, with other rules, bots or"
                " versions of them; move it away"
            )
        known = seal.signature in self.signatures
        if not known and not all(same_bots(seal.signature, one) for one in self.signatures[:1]):
            raise InputError(
                f"{place}: its bots have the same names as those of the shards before it, but are"
                " not known to pick alike; move it away"
            )
        if seal.shard not in ("", shard.name):
            raise DamagedError(f"{place / SEAL}: is that of the shard {seal.shard}")
        self.signatures += [] if known else [seal.signature]
        return seal

    def _files_fault(self, shard: Shard, seal: Seal | str) -> str | None:
        if isinstance(seal, str):
            return seal
        paths = {table: table_path(self.folder, shard, table) for table in self.manifest.tables}
        faults = (file_fault(path, seal.tables.get(table, [])) for table, path in paths.items())
        return next(filter(None, faults), None)

    def damaged(self, shards: Iterable[Shard]) -> Iterator[tuple[Shard, str]]:
        """Each with its first fault. Every byte of every file is read."""
        seals: dict[Shard, Seal | str] = {}
        for shard in shards:
            try:
                seals[shard] = self._seal(shard)
            except DamagedError as error:
                seals[shard] = str(error)
        pool = ThreadPoolExecutor(READERS)
        try:
            faults = pool.map(self._files_fault, seals, seals.values())
            yield from ((shard, fault) for shard, fault in zip(seals, faults, strict=True) if fault)
        finally:
            pool.shutdown(cancel_futures=True)
