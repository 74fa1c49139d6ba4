"""What fills the placeholders in a wording of a power language."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from simkit.core.errors import InputError
from simkit.core.names import QUOTED, look_up
from simkit.core.pieces.selections import Description

MAX_NUMBER = 20


@dataclass(frozen=True)
class Argument:
    """The text in one placeholder, properly spelled, and the power's fields that it sets."""

    text: str
    fields: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Placeholder:
    """A kind of placeholder in a wording."""

    label: str
    pattern: str
    read: Callable[[str], Argument]


def number_in(text: str, least: int = 1) -> int:
    """The number that a placeholder's digits give."""
    if len(text) > 6 or not least <= int(text) <= MAX_NUMBER:
        raise InputError(f"{text} is out of range: use {least} to {MAX_NUMBER}")
    return int(text)


def count_placeholder(field_name: str, least: int = 1) -> Placeholder:
    """For a number."""

    def read(text: str) -> Argument:
        number = number_in(text, least)
        return Argument(str(number), {field_name: number})

    return Placeholder("N", r"[+-]?\d+", read)


def _signed(text: str) -> Argument:
    amount = number_in(text, -MAX_NUMBER)
    return Argument(f"{amount:+d}", {"amount": amount})


SIGNED_PLACEHOLDER = Placeholder("+N", r"[+-]\d+", _signed)


def reward_placeholder(units: Mapping[str, tuple[str, str]]) -> Placeholder:
    """For amounts joined by `+`. Each field has its unit's singular and plural."""
    words = "|".join(f"{one}s?" for one, _ in units.values()).lower()
    fields = {one.lower(): name for name, (one, _) in units.items()}

    def read(text: str) -> Argument:
        amounts: dict[str, int] = {}
        for number, unit in re.findall(rf"(\d+) ?({'|'.join(fields)})", text.lower()):
            if fields[unit] in amounts:
                raise InputError(f"{text!r} gives {fields[unit]} twice")
            amounts[fields[unit]] = number_in(number)
        parts = (f"{n} {units[name][n != 1]}" for name in units if (n := amounts.get(name)))
        return Argument(" + ".join(parts), amounts)

    one = rf"\d+ ?(?:{words})"
    return Placeholder("REWARD", rf"{one}(?: ?\+ ?{one})*", read)


def selection_placeholder(label: str, kind: type[Description], field_name: str) -> Placeholder:
    """For a description, or a name in quotation marks."""

    def read(text: str) -> Argument:
        selection = kind.parse(text)
        return Argument(str(selection), {field_name: selection})

    return Placeholder(label, QUOTED + r'|[^,"\s][^,"]*?', read)


def flag_placeholder(text: str, flag: int) -> Placeholder:
    """For words that are there or not."""
    return Placeholder(text, re.escape(text), lambda _: Argument(text, {"flags": flag}))


def read_kind_word(words: Mapping[str, int], text: str) -> Argument:
    """For a good, "Alien" can only mean the kind."""
    word = look_up("kind", "Alien-tech" if text.lower() == "alien" else text, words)
    return Argument(word, {"kinds": words[word]})


def kind_placeholder(words: Mapping[str, int]) -> Placeholder:
    """For a kind of good."""
    return Placeholder("KIND", r"(?!different\b)\S+", lambda text: read_kind_word(words, text))


def measure_placeholder(words: Mapping[str, int]) -> Placeholder:
    """For something that can be counted."""

    def read(text: str) -> Argument:
        word = look_up("measure", text, words)
        return Argument(word, {"measure": words[word]})

    return Placeholder("MEASURE", r"[a-z ]+", read)
