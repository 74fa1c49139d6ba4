"""Reading files as people save them."""

import re
from pathlib import Path

from simkit.core.errors import InputError, mistakes_at

MAX_FILE_BYTES = 5_000_000
# Unicode, and the code pages that spreadsheets and editors save in. A file has few letters outside
# ASCII, so each rarer candidate would more often be chosen wrongly than rightly.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874"),
    *("cp932", "cp949", "gb18030", "big5hkscs", "euc-jp", "koi8-r", "iso8859-2", "mac-roman"),
)
# What comes along when a file is copied from a web page or a chat.
_PASTED_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)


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


def _decode(data: bytes) -> str:
    # It is slow to load, and a bundled scenario does not need it.
    import chardet

    found = chardet.detect(
        data, max_bytes=MAX_FILE_BYTES, include_encodings=_ENCODINGS, no_match_encoding=None
    )
    if found["encoding"] is None:
        raise InputError("not a text file; save it as CSV or as plain text, in UTF-8")
    try:
        return data.decode(found["encoding"])
    except UnicodeDecodeError as error:
        raise InputError(f"byte {error.start + 1} is damaged; save the file again") from None


def file_text(data: bytes) -> str:
    """What a person wrote in a file, with lines that end in `\\n`."""
    # Some programs add a second mark at the start, and old ones a Ctrl-Z at the end.
    text = _decode(data).lstrip("\ufeff").rstrip("\x1a")
    return _PASTED_FENCE.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))


def read_text(path: Path) -> str:
    """A user's text file."""
    data = read_bytes(path)
    with mistakes_at(path):
        return file_text(data)
