"""What to tell a designer whose power cannot be read: the power put right, or the nearest to it."""

import functools
import re
from difflib import SequenceMatcher
from enum import IntEnum

from simkit.core.errors import InputError
from simkit.core.names import QUOTED, plain
from simkit.core.pieces.language import Power, respace
from simkit.rftg.kernel.parts import Timing
from simkit.rftg.powers.assembly import selections_of
from simkit.rftg.powers.beyond import idea_in
from simkit.rftg.powers.conditions import Condition, parse_goal_condition
from simkit.rftg.powers.descriptions import Selection
from simkit.rftg.powers.grammar import Grammar
from simkit.rftg.powers.keywords import near_miss
from simkit.rftg.powers.rewordings import rewordings

MAX_ADVISED_LENGTH = 200
"""Putting a longer text right would take more time than a flood of mistakes can be given."""
MAX_ADVISED_WORDS = 16
SIMILAR = 0.75
_WHERE = "'simkit list powers' shows every wording"
_WORD = re.compile(r"[A-Za-z]{2,}")
_FOR_EACH_RIVAL = re.compile(r"(?i)(gain|lose|discard) (.+) for each rival(.*)")


def _keeps_keywords(text: str, selections: list[Selection]) -> bool:
    """Whether each word that it takes for a keyword was written as one."""
    return all(word in text for selection in selections for word in selection.own_keywords)


@functools.lru_cache(maxsize=4096)
def _mended(word: str, vocabulary: frozenset[str]) -> str:
    known = word.lower() in vocabulary or len(word) < 3
    return word if known else near_miss(word, sorted(vocabulary)) or word


class Adviser(Grammar):
    """The grammar, with advice for what it cannot read."""

    def _slips_mended(self, text: str) -> str:
        return _WORD.sub(lambda word: _mended(word[0], self.vocabulary), text)

    def _guessed(self, text: str) -> str:
        """A capital may mark the designer's own keyword, which is left alone."""
        return _WORD.sub(
            lambda word: (
                word[0] if word[0].istitle() and word.start() else self.closest_word(word[0])
            ),
            text,
        )

    def _candidates(self, text: str, column: str) -> list[str]:
        """The likeliest first. Names in quotation marks are hidden from the rewording."""
        if len(text) > MAX_ADVISED_LENGTH:
            return []
        names = re.findall(QUOTED, text)
        numbers = iter(range(len(names)))
        masked = re.sub(QUOTED, lambda _: f'"#{next(numbers)}"', text)
        spelled = [masked, self._slips_mended(masked)]
        texts = [each for start in spelled for each in [start, *rewordings(start, column)]]
        texts += [self._guessed(masked), self._guessed(texts[-1])]
        return [
            re.sub(r'"#(\d+)"', lambda number: names[int(number[1])], respace(each))
            for each in dict.fromkeys(texts)
        ]

    def _first_readable(self, timing: IntEnum, texts: list[str], typed: str) -> Power | None:
        for text in texts:
            power = self.read(timing, text)
            if isinstance(power, Power) and _keeps_keywords(typed, selections_of(power)):
                return power
        return None

    def reworded(self, timing: IntEnum, text: str) -> Power | None:
        return self._first_readable(timing, self._candidates(text, timing.name.lower()), text)

    def _put_right(self, timing: IntEnum, text: str) -> str | None:
        """The whole power in the language's words, with its column if that is another."""
        if power := self.reworded(timing, text):
            return repr(power.text)
        furthest = self._candidates(text, timing.name.lower())[-3:]
        for column in Timing:
            if power := self._first_readable(column, furthest, text):
                return f"{power.text!r}, under {column.name.lower()!r}"
        return None

    def _readable_start(self, timing: IntEnum, text: str) -> tuple[str, str] | None:
        """As much of a power as can be read, and the words that follow, as they were typed."""
        words = text.split() if len(text) <= MAX_ADVISED_LENGTH else []
        for size in range(min(len(words) - 1, MAX_ADVISED_WORDS), 1, -1):
            start = " ".join(words[:size]).rstrip(",")
            reworded = [start, *rewordings(start, timing.name.lower())[-1:]]
            if power := self._first_readable(timing, reworded, text):
                return power.text, " ".join(words[size:])
        return None

    def read_goal_condition(self, text: str, most: bool) -> Condition:
        """A goal's condition. One that is merely off is refused with its proper wording."""
        try:
            return parse_goal_condition(text, most)
        except InputError as error:
            problem = error
        typed = re.sub(
            r"(?i)^(?:be )?(?:the )?(?:first to |most )?(?:have |get |reach )?", "", plain(text)
        )
        for each in self._candidates(typed, "goal"):
            for guess in (each, f"3+ {each}") if most else (each,):
                try:
                    condition = parse_goal_condition(guess, most)
                except InputError:
                    continue
                if _keeps_keywords(text, condition.selections()):
                    raise InputError(f"{problem}; the nearest wording is {str(condition)!r}")
        raise problem

    def explain(self, timing: IntEnum, typed: str, text: str, found: InputError | None) -> str:
        if both := _FOR_EACH_RIVAL.fullmatch(text):
            verb, things, rest = both[1].lower(), both[2], both[3]
            return (
                f"{typed!r} can be read in two ways: write "
                f"'each rival {verb}s {things}{rest}', or '{verb} {things} per rival{rest}'"
            )
        if found:
            power = self.reworded(timing, text)
            return f"{found.at(repr(typed))}" + (f", so write {power.text!r}" if power else "")
        whole = self._put_right(timing, text)
        if not whole and (idea := idea_in(re.sub(QUOTED, "it", text))):
            return (
                f"{typed!r}: {idea.name} cannot be said in the power language; "
                f"the nearest that can is {idea.nearest!r}, under {idea.column!r}"
            )
        if not whole and (start := self._readable_start(timing, text)):
            return (
                f"unknown power {typed!r}: it reads as far as {start[0]!r}, but {start[1]!r} is "
                f"no count, trigger or condition; {_WHERE}"
            )
        example = self.nearest_example(timing, text) or ""
        if whole or SequenceMatcher(None, text.lower(), example.lower()).ratio() >= SIMILAR:
            return f"unknown power {typed!r}; the nearest wording is {whole or repr(example)}"
        return (
            f"unknown power {typed!r}: it cannot be said like that, and nothing is very near. "
            f"A power in this column reads like {example!r}; {_WHERE}"
        )
