"""Renaming and removing files on Windows, which refuses while another program has one open.

An antivirus, a search index or a sync client opens each new file for a moment.
"""

import shutil
import sys
import time
from collections.abc import Callable
from pathlib import Path

_HELD = (5, 32, 33)
"""Windows' codes for access denied, a sharing violation and a lock violation."""
PAUSES = (0.01, 0.03, 0.1, 0.2, 0.4, 0.8, 1.5, 3.0, 4.0)
"""Seconds between tries."""


def _when_free(path: Path, change: Callable[[], object]) -> None:
    pauses = iter(PAUSES)
    while True:
        try:
            change()
            return
        except PermissionError as error:
            if getattr(error, "winerror", None) not in _HELD:
                raise
            if (pause := next(pauses, None)) is None:
                problem = "it is read-only, or another program has it open; close it and try again"
                raise PermissionError(error.errno, problem, str(path)) from None
        time.sleep(pause)


def move(source: Path, target: Path) -> None:
    """Rename a file or a folder. A file replaces any that is there."""
    _when_free(target if target.is_file() else source, lambda: source.replace(target))


def remove(path: Path) -> None:
    """Remove a file, if it is there."""
    _when_free(path, lambda: path.unlink(missing_ok=True))


def discard(folder: Path) -> None:
    """Remove a scratch folder, or as much of it as can be."""
    shutil.rmtree(folder, ignore_errors=True)
    for pause in PAUSES if sys.platform == "win32" else ():
        if folder.exists():
            time.sleep(pause)
            shutil.rmtree(folder, ignore_errors=True)
