"""Reading files as people save them."""

import codecs
from pathlib import Path

from simkit.core.errors import InputError

MAX_FILE_BYTES = 5_000_000


def read_bytes(path: Path) -> bytes:
    """A user's file, refused at once if it is past the limit."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except ValueError:
        raise InputError(f"{str(path)!r} cannot be the name of a file") from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{path}: larger than the limit of {MAX_FILE_BYTES // 10**6} MB")
    return data


def decode(data: bytes) -> str:
    """UTF-8, UTF-16, or else Windows-1252; lines end in `\\n`."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    elif data[:4].count(0) == 2:
        text = data.decode("utf-16-le" if data[0] else "utf-16-be", errors="replace")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    # Some programs add a second mark at the start, and old ones a Ctrl-Z at the end.
    text = text.lstrip("\ufeff").rstrip("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    """A user's text file."""
    return decode(read_bytes(path))
