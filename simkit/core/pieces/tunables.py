"""The small edits that a designer might try on a card or a tile."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from simkit.core.errors import InputError
from simkit.core.pieces.piece import Form, Piece
from simkit.core.tunables import Tunable, numeric_ways

MOST_STEPS = 3
MOST_VP_STEPS = 6
# The first branch passes over a name.
_NUMBER = re.compile(r'"(?:[^"]|"")*"|(?<!\d)(\d+)(?![\d-])')
_NOTHING = re.compile(r" \+ 0 \w+|(?<!\d)0 \w+ \+ ")
_IDLE = re.compile(r"^(plus |-)?0\b|\bmilitary [+-]0\b")


def rewordings(text: str, steps: int = MOST_STEPS, least: int = 0) -> Iterator[list[str]]:
    """Each number of a power, lowered and raised. A power lowered past 1 is gone."""
    for match in _NUMBER.finditer(text):
        if match[1]:
            before, now, after = text[: match.start()], int(match[1]), text[match.end() :]
            for way in numeric_ways(now, range(least, max(21, now + 1)), steps):
                texts = (_NOTHING.sub("", f"{before}{number}{after}") for number in way)
                yield [text for text in texts if not _IDLE.search(text)]


def _total(text: str) -> int:
    """Of the numbers that say how much it does, which come before any count or condition."""
    effect = re.split(r" (?:per|for every|with|if|costing|worth) ", text)[0]
    return sum(int(number) for number in _NUMBER.findall(effect) if number)


def _shape(text: str) -> str:
    return re.sub(r"[+-]?\d+|s\b", "", text)


class PieceTunables:
    """Only edits that leave the piece legal are offered."""

    def __init__(self, form: Form[Any], piece: Piece) -> None:
        self.form, self.piece, self.row = form, piece, piece.row()

    def number(self, column: str, allowed: range, steps: int = MOST_STEPS) -> Tunable:
        """One of its numbers."""
        name, now = self.piece.name, self.row[column]
        return Tunable(("cards", name, column), now, numeric_ways(now, allowed, steps), name)

    def points(self, most: int) -> Tunable:
        """They go below 0 only if they are there already."""
        return self.number("vp", range(min(0, self.row["vp"]), most + 1), MOST_VP_STEPS)

    def _spelled(self, column: str, others: list[str], text: str) -> str | None:
        """A power's proper spelling, or None if the piece cannot have it beside the others."""
        language = self.form.language
        try:
            self.form.read(self.row | {column: [*others, text]})
            return "".join(map(str, language.parse_powers(language.columns[column], text)))
        except InputError:
            return None

    def _legal_ways(
        self, column: str, others: list[str], ways: Iterable[list[str]]
    ) -> tuple[tuple[str, ...], ...]:
        spelled = ([self._spelled(column, others, text) for text in way] for way in ways)
        legal = (tuple(dict.fromkeys(text for text in way if text is not None)) for way in spelled)
        return tuple(filter(None, legal))

    def _column(self, column: str, new_forms: Sequence[str]) -> Iterator[Tunable]:
        name, timing = self.piece.name, self.form.language.columns[column]
        path = "cards", name, column
        texts = [str(power) for power in self.piece.powers if power.timing == timing]
        for place, text in enumerate(texts):
            others = texts[:place] + texts[place + 1 :]
            ways = self._legal_ways(column, others, rewordings(text))
            if self._spelled(column, others, "") is not None:
                # Removing a power is the step after the lowest value of a number.
                lower = [way for way in ways if _total(way[0]) < _total(text)]
                last = min(lower, key=len, default=())
                ways = (*(way for way in ways if way != last), (*last, ""))
            yield Tunable(path, text, ways, name, shares_key=True)
        added = ([form.format(n + 1) for n in range(MOST_STEPS)] for form in new_forms)
        ways = self._legal_ways(column, texts, added)
        if ways and _shape(ways[0][0]) not in map(_shape, texts):
            yield Tunable(path, "", ways, name, shares_key=True)

    def powers(self, new_forms: Mapping[str, Sequence[str]]) -> list[Tunable]:
        """Each power. `new_forms` has, by column, those that it may gain; `{}` is a number."""
        columns = self.form.language.columns
        return [
            tunable for name in columns for tunable in self._column(name, new_forms.get(name, ()))
        ]
