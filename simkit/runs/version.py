"""The installed version, and hashes of what is installed, since two checkouts can share one."""

import functools
import hashlib
import sys
import time
from collections.abc import Iterable
from importlib import metadata, util
from pathlib import Path

from simkit.runs.games import GAMES

DISTRIBUTION = "rftg-simkit"
__version__ = metadata.version(DISTRIBUTION)
_SOURCES = (".py", ".csv", ".toml", ".json", ".npz")
_PLAYING_CODE = ("simkit.core", *(f"simkit.{game}" for game in GAMES), "simkit_bots")
"""The packages on which a game's picks and its log depend."""
_TICK_SECONDS = 3
"""More than the coarsest file system's step between two times."""


def digest(parts: Iterable[bytes]) -> str:
    """A short hash of some contents, in order."""
    whole = hashlib.sha256()
    for part in parts:
        whole.update(hashlib.sha256(part).digest())
    return whole.hexdigest()[:16]


def source_files(package: str) -> list[Path]:
    """The code and data of an installed package or module."""
    spec = util.find_spec(package)
    if spec is None:
        return []
    if not (folders := spec.submodule_search_locations):
        return [Path(spec.origin)] if spec.origin and Path(spec.origin).is_file() else []
    files = (path for folder in folders for path in Path(folder).rglob("*"))
    return sorted(
        (path for path in files if path.suffix in _SOURCES and path.is_file()), key=Path.as_posix
    )


def _hash_of(*packages: str) -> str:
    files = (path for package in packages for path in source_files(package))
    return digest(path.read_bytes().replace(b"\r\n", b"\n") for path in files)


code_hash = functools.cache(_hash_of)
"""A process keeps the code that it first imported, so it keeps that code's hash too."""


def playing_code_hash() -> str:
    """Changes with the code of the rules or the bots."""
    return code_hash(*_PLAYING_CODE)


@functools.lru_cache(maxsize=1)
def _data_hash_at(stamps: object) -> str:
    return _hash_of("simkit_data")


def _data_hash() -> str:
    """The files are read again if one has changed, or so lately that its times may not show it."""
    files = {path: path.stat() for path in source_files("simkit_data")}
    if any(time.time() - max(f.st_mtime, f.st_ctime) < _TICK_SECONDS for f in files.values()):
        return _hash_of("simkit_data")
    stamps = ((f.st_ino, f.st_size, f.st_mtime_ns, f.st_ctime_ns) for f in files.values())
    return _data_hash_at((*files, *stamps))


def engine_hash() -> str:
    """Changes with the code of the rules or the bots, or with their data, which each run reads."""
    return digest([playing_code_hash().encode(), _data_hash().encode()])


def python_version() -> str:
    """Such as `3.12`. Pickled code runs only on the version that pickled it."""
    return "{}.{}".format(*sys.version_info)


@functools.cache
def installation() -> str:
    """simkit's version, code hash and Python, which a cluster's client and workers must share."""
    content = code_hash("simkit", "simkit_bots", "simkit_data")
    return f"{__version__} ({content[:8]}) on Python {python_version()}"
