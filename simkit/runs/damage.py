"""Finding the shards that are not as they were written."""

import json
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from simkit.core.errors import InputError
from simkit.runs.store import SEAL, Manifest, Shard, table_path

_PARQUET_MARK = b"PAR1"


def _unsealed_fault(path: Path) -> str | None:
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - len(_PARQUET_MARK)))
        return None if file.read() == _PARQUET_MARK else "cut short"


def _fault(path: Path, seal: Path, sums: list[int] | None, thorough: bool) -> str | None:
    if not path.is_file():
        return "missing"
    if sums is None:
        return _unsealed_fault(path)
    status = path.stat()
    if status.st_size != sums[0]:
        return f"{status.st_size:,} bytes, where {sums[0]:,} were written"
    touched = status.st_mtime_ns > seal.stat().st_mtime_ns
    changed = (thorough or touched) and zlib.crc32(path.read_bytes()) != sums[1]
    return "changed since it was written" if changed else None


def _shard_fault(paths: dict[str, Path], mark: str, thorough: bool) -> str | None:
    seal = paths["games"].with_name(SEAL)
    try:
        stored = json.loads(seal.read_bytes())
        sums = {table: list(map(int, stored["tables"].get(table, [0, 0]))) for table in paths}
        if stored["run"] != mark:
            raise InputError(f"{seal.parent}: is of another run than the manifest's; move it away")
    except FileNotFoundError:
        sums = {}
    except InputError:
        raise
    except (ValueError, TypeError, KeyError, AttributeError):
        return f"{seal}: cannot be read"
    for table, path in paths.items():
        if fault := _fault(path, seal, sums.get(table), thorough):
            return f"{path}: {fault}"
    return None


def damaged_shards(
    folder: Path, manifest: Manifest, shards: Iterable[Shard], thorough: bool = True
) -> Iterator[tuple[Shard, str]]:
    """Each with its first fault. Unless `thorough`, only a file newer than its seal is read."""
    mark, tables = manifest.mark(), manifest.tables
    for shard in shards:
        paths = {table: table_path(folder, shard, table) for table in tables}
        if fault := _shard_fault(paths, mark, thorough):
            yield shard, fault
