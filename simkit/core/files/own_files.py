"""Writing files among a user's own, without ever replacing or removing one of theirs.

A hidden record beside the files holds the checksum of each one that simkit wrote. A file is
simkit's only while it matches that record. A link is always the user's.
"""

import hashlib
import itertools
import json
import os
import secrets
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from simkit.core.errors import InputError
from simkit.core.files.held_files import move, remove

Record = dict[str, list[str]]
"""Each file's checksums. It has two only while it is being replaced."""


class WriteError(InputError):
    """A file could not be written. The message names it and the cause."""


@contextmanager
def writing(path: Path, what: str) -> Iterator[None]:
    """A full disk's own error names no file."""
    try:
        yield
    except OSError as error:
        raise WriteError(f"{path}: cannot write the {what}: {error.strerror or error}") from None


@contextmanager
def _draft(path: Path) -> Iterator[Path]:
    draft = path.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def scratch_file(path: Path, what: str) -> Iterator[Path]:
    """A free name beside `path`, whose file is removed afterwards. An error names `path`."""
    with writing(path, what), _draft(path) as draft:
        yield draft


def replace_all(folder: Path, files: Iterable[tuple[str, bytes]], what: str) -> None:
    """Replace files in order. All are on the disk first, so a full disk changes none of them."""
    with ExitStack() as stack:
        drafts = []
        for name, data in files:
            draft = stack.enter_context(_draft(folder / name))
            with writing(folder / name, what), draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            drafts.append((draft, folder / name))
        for draft, path in drafts:
            with writing(path, what):
                move(draft, path)


def _checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _checksum_at(path: Path) -> str | None:
    """None for anything but a plain file that can be read."""
    with suppress(OSError):
        if path.is_file() and not path.is_symlink():
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
    return None


@dataclass(frozen=True)
class OwnFiles:
    """Some files of one folder that belong together, such as a page and its tables."""

    folder: Path
    label: str
    """Names their record, and tells them from any other group in the folder."""
    what: str
    """What they are, for an error."""

    @classmethod
    def matching(cls, folder: Path, pattern: str, what: str) -> list[Self]:
        """The groups in a folder whose labels fit a glob pattern."""
        records = sorted(folder.glob(f".simkit-{pattern}.json"))
        return [cls(folder, path.stem.removeprefix(".simkit-"), what) for path in records]

    @property
    def _record_name(self) -> str:
        return f".simkit-{self.label}.json"

    def _record(self) -> Record:
        """If it is missing or damaged, no file is simkit's."""
        try:
            stored = json.loads((self.folder / self._record_name).read_bytes())
            return {name: list(sums) for name, sums in stored.items() if name == Path(name).name}
        except (OSError, ValueError, TypeError, AttributeError):
            return {}

    def in_the_way(self, files: Mapping[str, bytes]) -> Path | None:
        """The first of the user's files that writing these would replace or remove."""
        record = self._record()
        for name in {**files, **record}:
            path = self.folder / name
            allowed = record.get(name, []) + ([_checksum(files[name])] if name in files else [])
            if os.path.lexists(path) and _checksum_at(path) not in allowed:
                return path
        return None

    def write(self, files: Mapping[str, bytes]) -> None:
        """Make the group these files and no others, or change nothing and raise `InputError`."""
        if theirs := self.in_the_way(files):
            raise InputError(f"{not_ours(theirs)}; move it away, or choose another --out")
        old, new = self._record(), {name: [_checksum(data)] for name, data in files.items()}
        changed = [name for name in files if [_checksum_at(self.folder / name)] != new[name]]
        if old == new and not changed:
            return
        with writing(self.folder, self.what):
            self.folder.mkdir(parents=True, exist_ok=True)
        # Until the last step the record holds both versions, so a stop at any point leaves every
        # file simkit's.
        both = {name: old.get(name, []) + new.get(name, []) for name in old | new}
        steps = [self._stored(both), *((name, files[name]) for name in changed)]
        replace_all(self.folder, steps, self.what)
        for name in old.keys() - new.keys():
            with writing(self.folder / name, self.what):
                remove(self.folder / name)
        replace_all(self.folder, [self._stored(new)], self.what)

    def remove(self) -> None:
        """Remove the record, and those of the files that are as simkit wrote them."""
        for name, sums in self._record().items():
            if _checksum_at(self.folder / name) in sums:
                remove(self.folder / name)
        remove(self.folder / self._record_name)

    def _stored(self, record: Record) -> tuple[str, bytes]:
        return self._record_name, json.dumps(record, indent=1).encode()


def not_ours(path: Path) -> str:
    """Why a file is left alone."""
    if path.is_symlink():
        return f"{path} is a link"
    return f"{path} has been edited, or simkit has no record of writing it"


def names_for(stem: str) -> Iterator[str]:
    """A name, and then those to try while the user's files are in the way."""
    yield from (stem, f"{stem}-new")
    yield from (f"{stem}-new-{number}" for number in itertools.count(2))


def written_beside(theirs: Path, usual: Path, used: Path) -> str:
    """The warning that a file of the user's made simkit write under another name."""
    return (
        f"Warning: {not_ours(theirs)}. So {usual} is left as it was, and the current one is {used}."
        f" To use the usual name again, move {usual if usual in theirs.parents else theirs} away."
    )


def write_aside(
    usual: Path, what: str, files_for: Callable[[Path], Mapping[str, bytes]]
) -> tuple[Path, str]:
    """Write a file, or if the user's is in the way, one beside it. Gives its path and any warning.

    `files_for` gives the file of a path, and any others that go with it.
    """
    paths, theirs = map(usual.with_stem, names_for(usual.stem)), None
    while True:
        path = next(paths)
        group, files = OwnFiles(path.parent, path.stem, what), files_for(path)
        if not (found := group.in_the_way(files)):
            group.write(files)
            return path, written_beside(theirs, usual, path) if theirs else ""
        theirs = theirs or found
