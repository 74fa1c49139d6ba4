"""Reading and printing powers, in any game's own wordings."""

import difflib
import functools
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from simkit.core.errors import InputError, nearest, raise_all
from simkit.core.names import QUOTED, plain, quote, unquote
from simkit.core.pieces.placeholders import Argument, Placeholder

MAX_POWER_LENGTH = 400
_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_TOKEN = re.compile(r"(\{\w+\}|\[|\]|\(s\)|\ba (?=\{)|\ba\b)")
_WORD = re.compile(r"[A-Za-z]{2,}")
_SYNTAX = {"[": "(?:", "]": ")?", "(s)": "s?", "a": "an?", "a ": "(?:an? |an(?=other ))"}


@dataclass(frozen=True)
class Wording:
    """One form that a power can take.

    In the template, `{name}` is a placeholder, `[...]` may be left out, and `(s)` is a plural that
    agrees with the number before it.
    """

    timings: tuple[IntEnum, ...]
    effect: IntEnum
    template: str
    example: str
    meaning: str
    fixed: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Power:
    """One power. `str(power)` is its proper spelling, which reads back as the same power."""

    timing: IntEnum
    text: str
    effect: IntEnum = field(repr=False)
    fields: Mapping[str, Any] = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self.text


def with_article(text: str) -> str:
    """A description after "a" or "an"."""
    if text.startswith("other "):
        return f"an{text}"
    return f"an {text}" if re.match(r"[AEIOU8]|1[18]-", text) else f"a {text}"


def _spell(template: str, fillings: Mapping[str, Argument]) -> str:
    def optional(part: re.Match[str]) -> str:
        return (
            part[1]
            if all(placeholder in fillings for placeholder in _PLACEHOLDER.findall(part[1]))
            else ""
        )

    def plural(counted: re.Match[str]) -> str:
        return counted[1] + "s" * (fillings[counted[2]].text != "1")

    def fill(placeholder: re.Match[str]) -> str:
        text = fillings[placeholder[2]].text
        return with_article(text) if placeholder[1] else text

    text = re.sub(r"\[(.*?)\]", optional, template)
    text = re.sub(r"(\{(\w+)\}(?: \{kind\})?[ a-z]+)\(s\)", plural, text)
    return re.sub(r"(\ba )?\{(\w+)\}", fill, text)


def outside_names(text: str, change: Callable[[str], str]) -> str:
    """Change all of a text but the names in quotation marks."""
    parts = re.split(f"({QUOTED})", text)
    parts[::2] = map(change, parts[::2])
    return "".join(parts)


def respace(text: str) -> str:
    """The proper spaces around signs, slashes and commas."""
    text = re.sub(r"(?i)\b(military|cost|defense|limit) ?([+-]) ?(?=\d)", r"\1 \2", text)
    return re.sub(" ?/ ?", "/", re.sub(" ?, ?", ", ", text))


def joined(parts: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    """The fields of several parts. A later one's replace an earlier one's, but flags add up."""
    fields: dict[str, Any] = {"flags": 0}
    for part in parts:
        fields |= {**part, "flags": fields["flags"] | part.get("flags", 0)}
    return fields


def _check_length(text: str) -> None:
    if len(text) > MAX_POWER_LENGTH:
        raise InputError(f"a power is at most {MAX_POWER_LENGTH} characters, not {len(text)}")


def _split(text: str) -> list[str]:
    lines = "\n".join(plain(line) for line in text.splitlines())
    parts = (part.strip() for part in re.findall(r'(?:"[^"\n]*"|[^;\n])+', lines))
    return [part for part in parts if part]


class Language:
    """One game's powers. Each timing is a column of its sheet, and the last holds end bonuses."""

    def __init__(
        self,
        timings: Iterable[IntEnum],
        wordings: Sequence[Wording],
        placeholders: Mapping[str, Placeholder],
        *,
        defaults: Mapping[str, Any],
        words: Iterable[str],
        noun: str,
        most: int,
    ) -> None:
        """`words` are those that placeholders take. A cell has at most `most` powers."""
        self.columns = {timing.name.lower(): timing for timing in timings}
        self.wordings, self.placeholders, self.defaults = wordings, placeholders, defaults
        self.noun, self.most = noun, most
        texts = [
            f"{wording.example} {_PLACEHOLDER.sub('', wording.template)}" for wording in wordings
        ]
        self.vocabulary = frozenset(_WORD.findall(" ".join([*texts, *words, "power"]).lower()))
        self._pattern = functools.cache(self._compile)
        self.closest_word = functools.lru_cache(maxsize=4096)(self._find_closest_word)
        self.parse_power = functools.lru_cache(maxsize=4096)(self._parse_power)
        """Read one power."""

    def _compile(self, template: str) -> re.Pattern[str]:
        parts = []
        for token in _TOKEN.split(template):
            if placeholder := _PLACEHOLDER.fullmatch(token):
                parts.append(f"(?P<{placeholder[1]}>{self.placeholders[placeholder[1]].pattern})")
            else:
                parts.append(_SYNTAX.get(token) or re.escape(token))
        return re.compile("".join(parts), re.IGNORECASE | re.ASCII)

    def fill(self, template: str, text: str) -> Argument | None:
        """A text's proper spelling and its fields, or None if it does not fit a template."""
        if not (match := self._pattern(template).fullmatch(text)):
            return None
        fillings = {
            placeholder: self.placeholders[placeholder].read(text)
            for placeholder, text in match.groupdict().items()
            if text
        }
        return Argument(_spell(template, fillings), joined(f.fields for f in fillings.values()))

    def read(self, timing: IntEnum, text: str) -> Power | InputError | None:
        """The power, or what is wrong in a placeholder, or None if no wording fits."""
        problem = None
        for wording in self.wordings:
            try:
                if timing in wording.timings and (found := self.fill(wording.template, text)):
                    fields = joined([self.defaults, wording.fixed, found.fields])
                    return Power(timing, found.text, wording.effect, fields)
            except InputError as error:
                problem = problem or error
        return problem

    def _find_closest_word(self, word: str) -> str:
        return (*difflib.get_close_matches(word.lower(), self.vocabulary, n=1), word)[0]

    def _respell(self, text: str) -> str:
        return _WORD.sub(lambda word: self.closest_word(word[0]), text)

    def nearest_example(self, timing: IntEnum, text: str) -> str | None:
        """Of those for a column."""
        return nearest(text, [each.example for each in self.wordings if timing in each.timings])

    def reworded(self, timing: IntEnum, text: str) -> Power | None:
        """The power that a text is, once put right, if this column takes it."""
        power = self.read(timing, outside_names(text, self._respell))
        return power if isinstance(power, Power) else None

    def explain(self, timing: IntEnum, typed: str, text: str, found: InputError | None) -> str:
        """What is wrong with a power that no column takes. `text` is `typed`, tidied."""
        if found:
            return str(found.at(repr(typed)))
        power = self.reworded(timing, text)
        hint = power.text if power else self.nearest_example(timing, text)
        return f"unknown power {typed!r}; the nearest wording is {hint!r}"

    def _parse_power(self, timing: IntEnum, text: str) -> Power:
        _check_length(text)
        spaced = outside_names(text, respace)
        found = self.read(timing, spaced)
        if isinstance(found, Power):
            _check_length(found.text)
            return found
        homes = [c for c, at in self.columns.items() if isinstance(self.read(at, spaced), Power)]
        # If most columns take it, what this one has against it is more to the point.
        if homes and not (found and 2 * len(homes) > len(self.columns)):
            elsewhere = f"{text!r} belongs under {' or '.join(map(repr, homes))}"
            here = self.reworded(timing, spaced)
            raise InputError(elsewhere + (f"; or write {here.text!r} here" if here else ""))
        raise InputError(self.explain(timing, text, spaced, found))

    def parse_powers(self, timing: IntEnum, text: str) -> tuple[Power, ...]:
        """Read powers separated by semicolons or line breaks, and report every mistake."""
        parts = _split(text)
        if len(parts) > self.most:
            what = "bonus terms" if timing == max(self.columns.values()) else "powers"
            raise InputError(f"a {self.noun} has at most {self.most} {what}, not {len(parts)}")
        powers, problems = [], []
        for part in parts:
            try:
                powers.append(self.parse_power(timing, part.removesuffix(".")))
            except InputError as error:
                problems.append(error)
        raise_all(problems)
        return tuple(powers)

    def cells(self, powers: Sequence[Power]) -> dict[str, str]:
        """Each column's text."""
        return {
            column: "; ".join(str(power) for power in powers if power.timing == timing)
            for column, timing in self.columns.items()
        }

    def in_one_line(self, powers: Sequence[Power]) -> str:
        """Each column's text after its title."""
        cells = self.cells(powers)
        return ". ".join(f"{column.title()}: {text}" for column, text in cells.items() if text)

    def rename(self, text: str, spell: Callable[[str], str]) -> str:
        """A cell of powers with each name in it replaced by `spell(name)`."""
        parts = _split(text)
        if len(parts) > self.most or any(len(part) > MAX_POWER_LENGTH for part in parts):
            return text
        return "\n".join(
            re.sub(QUOTED, lambda name: quote(spell(unquote(name[0]))), part) for part in parts
        )

    def _label(self, placeholder: re.Match[str]) -> str:
        label = self.placeholders[placeholder[1]].label
        return f"({label})" if "|" in label else label

    def label(self, template: str) -> str:
        """A template as the manual shows it."""
        return _PLACEHOLDER.sub(self._label, template)

    def rows(self) -> list[dict[str, Any]]:
        """One for each wording."""
        return [
            {
                "column": ", ".join(timing.name.lower() for timing in wording.timings),
                "wording": self.label(wording.template),
                "example": wording.example,
                "meaning": wording.meaning,
            }
            for wording in self.wordings
        ]
