"""Files that bots read as they play, and which must therefore stay as they were."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from simkit.core.errors import InputError


def _stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


@dataclass
class InputFile:
    """A file as it was when its bot was loaded."""

    path: Path
    stamp: tuple[int, int]
    digest: bytes
    is_output: bool | None = False
    """Whether the bot writes to it, as to a log. None until the bot's first games have shown."""

    @classmethod
    def of(cls, path: Path, may_be_output: bool = False) -> Self:
        """The file as it is now."""
        return cls(path, _stamp(path), _digest(path), None if may_be_output else False)

    def changed(self) -> bool:
        """Whether it now has other contents, or is gone."""
        try:
            return _stamp(self.path) != self.stamp and _digest(self.path) != self.digest
        except OSError:
            return True


def check_unchanged(files: Iterable[InputFile]) -> None:
    """Games are kept only if they were played with the files that their run began with."""
    for file in files:
        if file.is_output is None:
            file.is_output = file.changed()
        if not file.is_output and file.changed():
            raise InputError(
                f"{file.path}: changed while a bot was playing with it. The games from before the"
                " change are kept; to go on editing the file, give the bot a copy"
            )
