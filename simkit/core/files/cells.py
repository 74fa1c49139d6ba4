"""Reading the cells of a sheet of cards or tiles."""

import re
from collections.abc import Mapping
from typing import Any

from simkit.core.errors import InputError, raise_all
from simkit.core.names import look_up, name_key, plain

MAX_NAME_LENGTH = 80
SAME = "same"
"""In place of a value: leave it as it is."""
NONE = "none"
"""In place of a value: take it away."""
_JOINER = "\u200d"  # Part of some emoji, and of words in some scripts.


def read_name(noun: str, text: str) -> str:
    """The name of a card or a tile."""
    name = plain(text)
    if not name:
        raise InputError(f"a {noun} needs a name")
    if len(name) > MAX_NAME_LENGTH:
        raise InputError(f"a name is at most {MAX_NAME_LENGTH} characters, not {len(name)}")
    if not name.replace(_JOINER, "").isprintable():
        raise InputError(f"{name!r} has a character that cannot be printed")
    if re.search(r":copy \d+$", name):
        raise InputError(f"{name!r} would read as a copy of another {noun} in the log")
    return name


def read_number(least: int, most: int, blank: int | None, text: str) -> int | None:
    """A whole number, which a spreadsheet may have saved as `2.0` or `2,00`."""
    text = plain(text)
    if not text:
        return blank
    digits = name_key(text)
    if re.fullmatch(r"[+-]?[0-9](?:[.,][0-9]+)?e[+-]?[0-9]{1,2}", digits):
        digits = f"{float(digits.replace(',', '.')):.15g}"
    # Three zeros after the mark could mean a thousand.
    whole = re.fullmatch(r"([+-]?[0-9]{1,9})(?:[.,]0{1,2}|\.0{4,})?", digits)
    if not whole or not least <= int(whole[1]) <= most:
        raise InputError(f"should be a whole number from {least} to {most}, not {text!r:.60}")
    return int(whole[1])


def read_word(what: str, words: Mapping[str, Any], text: str) -> str | None:
    """One of some words, or None for a blank."""
    return look_up(what, text, words) if plain(text) else None


def read_keywords(keywords: Mapping[str, Any], text: str) -> tuple[str, ...]:
    """Any number of some words, in their proper order."""
    words = list({name_key(word): word for word in re.findall(r"[^;, ]+", plain(text))}.values())
    found, problems = set(), []
    for word in words[: 2 * len(keywords)]:
        try:
            found.add(look_up("keyword", word, keywords))
        except InputError as error:
            problems.append(error)
    raise_all(problems)
    return tuple(keyword for keyword in keywords if keyword in found)


def cell_text(value: Any) -> str:
    """A scenario's value as a sheet would hold it."""
    if isinstance(value, list | tuple):
        return "; ".join(map(str, value))
    return "" if value is None else str(value)


def says(value: Any, word: str) -> bool:
    """Whether a cell holds just this word."""
    return name_key(cell_text(value)) == word


def read_type(noun: str, types: Mapping[str, Any], text: str) -> str:
    """It cannot be blank."""
    if not plain(text):
        raise InputError(f"a {noun} needs a type: {', '.join(types)}")
    return look_up("type", text, types)


def read_kind(kinds: Mapping[str, Any], text: str) -> str | None:
    """A power says `Alien-tech` for the kind, to tell it from the keyword; a cell may too."""
    return read_word("kind", kinds, re.sub(r"(?i)^alien-tech$", "Alien", plain(text)))
