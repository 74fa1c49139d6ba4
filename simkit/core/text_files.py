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
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{path}: larger than the limit of {MAX_FILE_BYTES // 10**6} MB")
    return data


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 with its mark, or else Windows-1252; lines end in `\\n`."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    """A user's text file."""
    return decode(read_bytes(path))
