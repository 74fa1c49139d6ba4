"""Commands and paths, written as the user would type them on this machine."""

import os
import re
import shlex
import sys
from pathlib import Path


def quoted(word: str | Path) -> str:
    """One argument. Both of Windows' shells take double quotes, but only one takes single."""
    if sys.platform != "win32":
        return shlex.quote(str(word))
    return str(word) if re.fullmatch(r"[\w+:./\\-]+", str(word)) else f'"{word}"'


def short_path(path: Path) -> str:
    """From the current folder; or whole, if it is on another drive."""
    try:
        return os.path.relpath(path)
    except ValueError:
        return str(path)
