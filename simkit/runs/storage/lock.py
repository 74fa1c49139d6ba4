"""One writer for each run folder."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from simkit.core.errors import InputError

LOCK = ".simkit.lock"

if sys.platform == "win32":
    import msvcrt

    def _take(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _take(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The system frees the lock when its process ends, however it ends. The empty file stays."""
    with (folder / LOCK).open("ab") as file:
        try:
            _take(file.fileno())
        except (BlockingIOError, PermissionError):
            raise InputError(
                f"{folder}: another run is writing here; wait for it, or choose another --out"
            ) from None
        except OSError:
            # Some network and cluster file systems have no locks, and each says so in its own way.
            pass
        yield
