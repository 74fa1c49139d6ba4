"""Names and words as people type them."""

import functools
import hashlib
import unicodedata
from collections.abc import Mapping
from typing import Any

from simkit.core.errors import unknown

# A card's name. A quotation mark within it is doubled.
QUOTED = r'"(?:[^"]|"")+"'
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("\u2018\u2019\u02bc", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2010\u2011\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u200b\ufeff", "")
)


def plain(text: str) -> str:
    """Text without what word processors do to quotes, dashes and spaces."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.translate(_TYPOGRAPHY))
    return " ".join(text.split())


@functools.lru_cache(maxsize=4096)
def name_key(text: str) -> str:
    """What two spellings of one name have in common."""
    return unicodedata.normalize("NFKC", plain(text)).casefold()


def look_up(what: str, word: str, words: Mapping[str, Any]) -> str:
    """The proper spelling of one of `words`, given in any letter case."""
    key = name_key(word)
    for proper in words:
        if name_key(proper) == key:
            return proper
    raise unknown(what, word[:100], words)


def quote(name: str) -> str:
    """A card's name as a power gives it."""
    return '"' + name.replace('"', '""') + '"'


def unquote(text: str) -> str:
    """The name that `quote` was given."""
    return text[1:-1].replace('""', '"')


def identity(name: str, copy: int = 1) -> int:
    """The number by which a name is shuffled."""
    return int.from_bytes(hashlib.sha256(f"{name}\n{copy}".encode()).digest()[:8], "big")
