"""Reading and printing powers."""

import functools
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from simkit.core.errors import InputError, nearest, raise_all
from simkit.rftg.kernel.rules import ANY_KIND, Effect, Timing
from simkit.rftg.phrases import GAPS, Filling, plain
from simkit.rftg.wordings import WORDINGS, Wording

MAX_POWER_LENGTH = 400
_GAP = re.compile(r"\{(\w+)\}")
_TOKEN = re.compile(r"(\{\w+\}|\[|\]|\(s\)|\ba\b)")
_SYNTAX = {"[": "(?:", "]": ")?", "(s)": "s?", "a": "an?"}


@dataclass(frozen=True)
class Power:
    """One power. `str(power)` is its proper spelling, which reads back as the same power."""

    timing: Timing
    text: str
    effect: Effect = field(repr=False)
    fields: Mapping[str, Any] = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self.text


@functools.cache
def _pattern(template: str) -> re.Pattern[str]:
    parts = []
    for token in _TOKEN.split(template):
        if gap := _GAP.fullmatch(token):
            parts.append(f"(?P<{gap[1]}>{GAPS[gap[1]].pattern})")
        else:
            parts.append(_SYNTAX.get(token) or re.escape(token))
    return re.compile("".join(parts), re.IGNORECASE | re.ASCII)


def _spell(template: str, fillings: Mapping[str, Filling]) -> str:
    def optional(part: re.Match[str]) -> str:
        return part[1] if all(gap in fillings for gap in _GAP.findall(part[1])) else ""

    def fill(gap: re.Match[str]) -> str:
        text = fillings[gap[2]].text
        vowel = text[0] in "AEIOU"
        return (("an " if vowel else "a ") if gap[1] else "") + text

    text = re.sub(r"\[(.*?)\]", optional, template)
    text = text.replace("(s)", "" if "n" in fillings and fillings["n"].text == "1" else "s")
    return re.sub(r"(\ba )?\{(\w+)\}", fill, text)


def _build(timing: Timing, wording: Wording, match: re.Match[str]) -> Power:
    fillings = {gap: GAPS[gap].read(text) for gap, text in match.groupdict().items() if text}
    fields: dict[str, Any] = {"times": 1, "kinds": ANY_KIND, "flags": 0, **wording.fixed}
    for filling in fillings.values():
        fields |= {**filling.fields, "flags": fields["flags"] | filling.fields.get("flags", 0)}
    return Power(timing, _spell(wording.template, fillings), wording.effect, fields)


def _matches(timing: Timing, text: str) -> list[tuple[Wording, re.Match[str]]]:
    return [
        (wording, match)
        for wording in WORDINGS
        if timing in wording.timings and (match := _pattern(wording.template).fullmatch(text))
    ]


@functools.lru_cache(maxsize=4096)
def parse_power(timing: Timing, text: str) -> Power:
    """Read one power."""
    if len(text) > MAX_POWER_LENGTH:
        raise InputError(f"a power is at most {MAX_POWER_LENGTH} characters, not {len(text)}")
    problem = None
    for wording, match in _matches(timing, text):
        try:
            return _build(timing, wording, match)
        except InputError as error:
            problem = problem or error.at(repr(text))
    if problem:
        raise problem
    for other in Timing:
        if _matches(other, text):
            raise InputError(f"{text!r} belongs under {other.name.lower()!r}")
    hint = nearest(text, [wording.example for wording in WORDINGS if timing in wording.timings])
    raise InputError(f"unknown power {text!r}; the nearest wording is {hint!r}")


def parse_powers(timing: Timing, text: str) -> tuple[Power, ...]:
    """Read powers separated by semicolons or line breaks, and report every mistake."""
    powers, problems = [], []
    quoted = "\n".join(plain(line) for line in text.splitlines())
    for part in re.findall(r'(?:"[^"\n]*"|[^;\n])+', quoted):
        if part.strip():
            try:
                powers.append(parse_power(timing, part.strip().removesuffix(".")))
            except InputError as error:
                problems.append(error)
    raise_all(problems)
    return tuple(powers)


def describe_language() -> list[dict[str, Any]]:
    """One row for each wording."""
    return [
        {
            "column": ", ".join(timing.name.lower() for timing in wording.timings),
            "wording": _GAP.sub(lambda gap: _label(gap[1]), wording.template),
            "example": wording.example,
            "meaning": wording.meaning,
        }
        for wording in WORDINGS
    ]


def _label(gap: str) -> str:
    label = GAPS[gap].label
    return f"({label})" if "|" in label else label
