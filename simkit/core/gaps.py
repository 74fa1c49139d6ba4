"""What fills the gaps in a wording of a power language."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from simkit.core.errors import InputError
from simkit.core.names import QUOTED, look_up
from simkit.core.selections import Description

MAX_NUMBER = 20


@dataclass(frozen=True)
class Filling:
    """What stood in one gap: its proper spelling, and the fields of the power that it sets."""

    text: str
    fields: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Gap:
    """A kind of gap in a wording."""

    label: str
    pattern: str
    read: Callable[[str], Filling]


def number_in(text: str, least: int = 1) -> int:
    """The number that a gap's digits give."""
    if len(text) > 6 or not least <= int(text) <= MAX_NUMBER:
        raise InputError(f"{text} is out of range: use {least} to {MAX_NUMBER}")
    return int(text)


def count_gap(field_name: str, least: int = 1) -> Gap:
    """For a number."""

    def read(text: str) -> Filling:
        number = number_in(text, least)
        return Filling(str(number), {field_name: number})

    return Gap("N", r"[+-]?\d+", read)


def _signed(text: str) -> Filling:
    amount = number_in(text, -MAX_NUMBER)
    return Filling(f"{amount:+d}", {"amount": amount})


SIGNED_GAP = Gap("+N", r"[+-]\d+", _signed)


def reward_gap(units: Mapping[str, tuple[str, str]]) -> Gap:
    """For amounts joined by `+`. Each field has its unit's singular and plural."""
    words = "|".join(f"{one}s?" for one, _ in units.values()).lower()
    fields = {one.lower(): name for name, (one, _) in units.items()}

    def read(text: str) -> Filling:
        amounts: dict[str, int] = {}
        for number, unit in re.findall(rf"(\d+) ?({'|'.join(fields)})", text.lower()):
            if fields[unit] in amounts:
                raise InputError(f"{text!r} gives {fields[unit]} twice")
            amounts[fields[unit]] = number_in(number)
        parts = (f"{n} {units[name][n != 1]}" for name in units if (n := amounts.get(name)))
        return Filling(" + ".join(parts), amounts)

    one = rf"\d+ ?(?:{words})"
    return Gap("REWARD", rf"{one}(?: ?\+ ?{one})*", read)


def selection_gap(label: str, kind: type[Description], field_name: str, flags: int = 0) -> Gap:
    """For a description, or a name in quotation marks."""

    def read(text: str) -> Filling:
        selection = kind.parse(text)
        return Filling(str(selection), {field_name: selection, "flags": flags})

    return Gap(label, QUOTED + r'|[^,"\s][^,"]*?', read)


def flag_gap(text: str, flag: int) -> Gap:
    """For words that are there or not."""
    return Gap(text, re.escape(text), lambda _: Filling(text, {"flags": flag}))


def read_kind_word(words: Mapping[str, int], text: str) -> Filling:
    """For a good, "Alien" can only mean the kind."""
    word = look_up("kind", "Alien-tech" if text.lower() == "alien" else text, words)
    return Filling(word, {"kinds": words[word]})


def kind_gap(words: Mapping[str, int]) -> Gap:
    """For a kind of good."""
    return Gap("KIND", r"(?!different\b)\S+", lambda text: read_kind_word(words, text))


def measure_gap(words: Mapping[str, int]) -> Gap:
    """For something that can be counted."""

    def read(text: str) -> Filling:
        word = look_up("measure", text, words)
        return Filling(word, {"measure": words[word]})

    return Gap("MEASURE", r"[a-z ]+", read)
