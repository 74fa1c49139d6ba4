"""Reading and printing powers."""

import difflib
import functools
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from simkit.core.errors import InputError, nearest, raise_all
from simkit.rftg.kernel.rules import ANY_KIND, MAX_BONUS_TERMS, MAX_CARD_POWERS, Effect, Timing
from simkit.rftg.phrases import (
    ADJECTIVES,
    GAPS,
    MEASURES,
    POWER_WORDS,
    QUOTED,
    Filling,
    plain,
    quote,
    unquote,
)
from simkit.rftg.wordings import WORDINGS, Wording

MAX_POWER_LENGTH = 400
_GAP = re.compile(r"\{(\w+)\}")
_TOKEN = re.compile(r"(\{\w+\}|\[|\]|\(s\)|\ba\b)")
_WORD = re.compile(r"[A-Za-z]{2,}")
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


def _read(timing: Timing, text: str) -> Power | InputError | None:
    """The power, or what is wrong in a gap, or None if no wording fits."""
    problem = None
    for wording, match in _matches(timing, text):
        try:
            return _build(timing, wording, match)
        except InputError as error:
            problem = problem or error
    return problem


def _outside_names(text: str, change: Callable[[str], str]) -> str:
    parts = re.split(f"({QUOTED})", text)
    parts[::2] = map(change, parts[::2])
    return "".join(parts)


def _respace(text: str) -> str:
    text = re.sub(r"(?i)\b(military|cost|defense|limit) ?([+-]) ?(?=\d)", r"\1 \2", text)
    return re.sub(" ?/ ?", "/", re.sub(" ?, ?", ", ", text))


@functools.cache
def _vocabulary() -> frozenset[str]:
    texts = [f"{wording.example} {_GAP.sub('', wording.template)}" for wording in WORDINGS]
    texts += [*ADJECTIVES, *MEASURES, *POWER_WORDS, "power"]
    return frozenset(_WORD.findall(" ".join(texts).lower()))


def _respell(text: str) -> str:
    def closest(word: re.Match[str]) -> str:
        return (*difflib.get_close_matches(word[0].lower(), _vocabulary(), n=1), word[0])[0]

    return _WORD.sub(closest, text)


def _hint(timing: Timing, text: str) -> str | None:
    """The designer's own power if only its spelling is wrong, or else the likeliest example."""
    if isinstance(power := _read(timing, _outside_names(text, _respell)), Power):
        return power.text
    return nearest(text, [wording.example for wording in WORDINGS if timing in wording.timings])


def _check_length(text: str) -> None:
    if len(text) > MAX_POWER_LENGTH:
        raise InputError(f"a power is at most {MAX_POWER_LENGTH} characters, not {len(text)}")


@functools.lru_cache(maxsize=4096)
def parse_power(timing: Timing, text: str) -> Power:
    """Read one power."""
    _check_length(text)
    spaced = _outside_names(text, _respace)
    found = _read(timing, spaced)
    if isinstance(found, Power):
        _check_length(found.text)
        return found
    homes = [other for other in Timing if isinstance(_read(other, spaced), Power)]
    if homes:
        columns = " or ".join(repr(home.name.lower()) for home in homes)
        raise InputError(f"{text!r} belongs under {columns}")
    if found:
        raise found.at(repr(text))
    raise InputError(f"unknown power {text!r}; the nearest wording is {_hint(timing, spaced)!r}")


def _split(text: str) -> list[str]:
    lines = "\n".join(plain(line) for line in text.splitlines())
    parts = (part.strip() for part in re.findall(r'(?:"[^"\n]*"|[^;\n])+', lines))
    return [part for part in parts if part]


def _most(timing: Timing) -> int:
    return MAX_BONUS_TERMS if timing == Timing.BONUS else MAX_CARD_POWERS


def parse_powers(timing: Timing, text: str) -> tuple[Power, ...]:
    """Read powers separated by semicolons or line breaks, and report every mistake."""
    parts = _split(text)
    if len(parts) > _most(timing):
        what = "bonus terms" if timing == Timing.BONUS else "powers"
        raise InputError(f"a card has at most {_most(timing)} {what}, not {len(parts)}")
    powers, problems = [], []
    for part in parts:
        try:
            powers.append(parse_power(timing, part.removesuffix(".")))
        except InputError as error:
            problems.append(error)
    raise_all(problems)
    return tuple(powers)


def rename(text: str, spell: Callable[[str], str]) -> str:
    """A cell of powers with each card's name replaced by `spell(name)`."""
    parts = _split(text)
    too_many = len(parts) > max(MAX_CARD_POWERS, MAX_BONUS_TERMS)
    if too_many or any(len(part) > MAX_POWER_LENGTH for part in parts):
        return text
    return "\n".join(
        re.sub(QUOTED, lambda name: quote(spell(unquote(name[0]))), part) for part in parts
    )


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
