"""Reading a TOML file that a person has typed or pasted."""

import re
import tomllib
from pathlib import Path
from typing import Any

from simkit.core.errors import InputError
from simkit.core.files.text_files import read_text

_CURLY_QUOTES = re.compile("[\u2018\u2019\u201c\u201d\u201e]")
# What comes along when a file is copied from a web page or a chat.
_PASTED_SPACES = str.maketrans("\u00a0\u202f", "  ", "\u200b\ufeff")


def read_toml(path: Path, shortest: str) -> dict[str, Any]:
    """A file's keys, or an error that gives the line. `shortest` is a file that would do."""
    text = read_text(path).translate(_PASTED_SPACES)
    try:
        keys = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: not valid TOML: {error}{_hint(text, str(error))}") from None
    except (RecursionError, ValueError):
        raise InputError(f"{path}: nested too deeply, or a number is too long") from None
    if not keys:
        raise InputError(f"{path}: holds no keys; the shortest such file is {shortest}")
    return keys


def _hint(text: str, problem: str) -> str:
    """The usual cause of a syntax error, where its line shows one."""
    number = re.search(r"at line (\d+)", problem)
    line = text.split("\n")[int(number[1]) - 1] if number else text.rpartition("\n")[2]
    if _CURLY_QUOTES.search(line):
        return "; use straight quotes, not curly ones"
    if re.search(r"=\s*(true|false|yes|no|on|off)\b", line, re.IGNORECASE):
        return "; a switch is set once, to true or false in small letters"
    if "\\" in line:
        return "; write a path with / or inside single quotes"
    if re.search(r"=\s*\[?\s*[A-Za-z]", line):
        return "; text goes inside quotes"
    return ""
