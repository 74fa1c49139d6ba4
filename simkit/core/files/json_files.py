"""Reading a position's JSON."""

import json
import re
from collections import Counter
from collections.abc import Callable, Mapping
from decimal import Decimal
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

from simkit.core.errors import InputError, mistakes_at, raise_all
from simkit.core.files.text_files import read_text
from simkit.core.state import State

T = TypeVar("T")
PositionSource = State | str | Path | Mapping[str, Any]
_BOM = "\ufeff"


def _table_of(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Left to itself, `json` would keep the last of two equal keys and say nothing."""
    counts = Counter(key for key, _ in pairs)
    raise_all(f"the key {key!r:.60} is given twice" for key in counts if counts[key] > 1)
    return dict(pairs)


def _number(text: str) -> float:
    """Some tools write 2 as `2.0`."""
    number = float(text)
    if not number.is_integer():
        return number
    # A float would round a key of 64 bits.
    return int(Decimal(text)) if number else 0


def _hint(error: json.JSONDecodeError) -> str:
    """The usual cause of a syntax error, where the text at fault shows one."""
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if not error.doc.strip():
        return "; there is nothing in it"
    if rest.startswith(("//", "/*", "#")):
        return "; JSON has no comments"
    if re.match(r",\s*[]}]", before[-1:] + rest):
        return "; remove the comma before the closing bracket"
    if rest.startswith(("'", "\u2018", "\u201c", "\u201e")):
        return "; use straight double quotes"
    return ""


def parse_json(text: str) -> Any:
    """JSON values, or an error that gives the line."""
    try:
        return json.loads(text, object_pairs_hook=_table_of, parse_float=_number)
    except InputError:
        raise
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"{place}: not valid JSON: {error.msg}{_hint(error)}") from None
    except (RecursionError, ValueError):
        raise InputError("not a position: nested too deeply, or a number is too long") from None


def read_position(source: PositionSource, read: Callable[[Any], T]) -> T:
    """What `read` makes of a path, JSON text, its values or a state. An error names the file."""
    if isinstance(source, State):
        source = source.to_json()
    if isinstance(source, Mapping):
        return read(dict(source))
    if isinstance(source, str) and source.removeprefix(_BOM).lstrip().startswith("{"):
        return read(parse_json(source.removeprefix(_BOM)))
    if not isinstance(source, str | PathLike):
        raise InputError(f"a position is a path, JSON text or a dict, not {source!r:.60}")
    text = read_text(Path(source))
    with mistakes_at(source):
        return read(parse_json(text))
