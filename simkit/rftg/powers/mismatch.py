"""What every part of the grammar shares: giving up on a reading, and splitting a text."""

import re

from simkit.core.errors import InputError
from simkit.core.names import QUOTED


class MismatchError(InputError):
    """The text is not this part of a power. It may yet be read another way."""


def find_outside_names(pattern: str, text: str) -> list[re.Match[str]]:
    """Each match that is not within quotation marks. Group 1 is the whole of it."""
    matches = re.finditer(f"{QUOTED}|({pattern})", text, re.IGNORECASE)
    return [match for match in matches if match[1] is not None]


def split_outside_names(pattern: str, text: str) -> list[str]:
    """The stretches between those matches."""
    cuts = [0, *(end for match in find_outside_names(pattern, text) for end in match.span())]
    return [text[start:end] for start, end in zip(cuts[::2], [*cuts[1::2], len(text)], strict=True)]
