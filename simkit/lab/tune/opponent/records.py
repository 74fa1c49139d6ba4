"""One row or line of a history, and the words in which people write it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from simkit.core.errors import MAX_MISTAKES, InputError, mistakes_at, raise_all
from simkit.core.files.cells import read_number
from simkit.core.names import look_up, name_key, plain
from simkit.core.tunables import value_in_words
from simkit.lab.difficulty import level_named
from simkit.lab.tune.opponent.set_ups import SetUp, SetUps

MAX_RECORD = 100_000
SCORES = -200, 500
LEAST_WINNING_SCORE = 15
"""In a line, two lower numbers are likelier to be wins and losses."""
RESULTS = {
    **dict.fromkeys(("won", "win", "w"), 1.0),
    **dict.fromkeys(("lost", "loss", "lose", "l"), 0.0),
    **dict.fromkeys(("tied", "tie", "drew", "draw"), 0.5),
}
UNKNOWN = ("", "?", "-", "unknown", "n/a")
_OPENING = r"(?:i )?(?:won|lost|tied|drew) "
_RESULT = re.compile(
    r"(?:i )?(?P<word>[a-z]+)? ?(?:(?P<some>\d{1,9}) ?(?:of|out of|/) ?(?P<all>\d{1,9})(?: games?)?"
    r"|(?:by )?(?P<one>-?\d{1,9}) ?(?:-|to|:) ?(?P<other>-?\d{1,9}))?"
)
_AGAINST = r",? (?:against|vs\.?|versus) "
_LINE = re.compile(
    rf"(?P<result>.+?)(?:{_AGAINST}(?P<first>.+?))?,? (?:on|at) (?P<level>.+?)"
    rf"(?:{_AGAINST}(?P<last>.+?))?\.?"
)
_EXAMPLES = '"won 6 of 20 on medium" or "lost 31-45 on hard against WORLD"'


@dataclass(frozen=True)
class Record:
    """Some games at one level or set-up."""

    wins: float
    games: int
    level: str
    values: Mapping[str, Any] = field(default_factory=dict)
    """Those that differ from the level's."""
    world: str | None = None
    scores: tuple[int, int] | None = None
    """Of a single game: the person's, and the opponent's with its handicap."""

    def set_up(self, set_ups: SetUps, world: str) -> SetUp:
        """If that was the opponent's world."""
        return set_ups.changed(set_ups.at_level(self.level, world), self.values)


def is_record(text: object) -> bool:
    """Whether it begins as a line of a history does, and so names no bot."""
    return isinstance(text, str) and bool(re.match(_OPENING, name_key(text[:100])))


def read_score(text: str) -> int:
    """A final score."""
    return read_number(*SCORES, None, text) or 0


def read_result(text: str) -> tuple[float, int, tuple[int, int] | None]:
    """The wins, the games and any scores of `won`, `lost 31-45` or `won 6 of 20`."""
    match = _RESULT.fullmatch(name_key(text).rstrip(".!"))
    # Without a word, 6/20 could be a date or the scores.
    word = match and (match["word"] or "won" * ("of" in match[0]))
    if not match or word not in RESULTS:
        raise InputError(
            f'should be won, lost, tied, or a record such as "won 6 of 20", not {text!r:.60}'
        )
    share = RESULTS[word]
    if match["all"]:
        some, games = int(match["some"]), int(match["all"])
        if share == 0.5 or not some <= games or not 1 <= games <= MAX_RECORD:
            raise InputError(f"a record has 1 to {MAX_RECORD:,} games, and no more wins than games")
        return some if share else games - some, games, None
    if not match["one"]:
        return share, 1, None
    low, high = sorted(read_score(match[name]) for name in ("one", "other"))
    if high < LEAST_WINNING_SCORE:
        raise InputError(f'{text!r:.60} is too low for scores; a record reads like "won 6 of 20"')
    if share == 0.5 and low != high:
        raise InputError(f"{text!r:.60} is no tie")
    return share, 1, (high, low) if share else (low, high)


def read_world(text: str, set_ups: SetUps) -> str | None:
    """None if it is not known."""
    if name_key(text) in UNKNOWN:
        return None
    return look_up("robot start world", text, dict.fromkeys(set_ups.worlds))


def read_value(key: str, text: str, set_ups: SetUps) -> Any:
    """One of a set-up's values, as the card prints it. It is one that the model knows."""
    values, handicap = set_ups.values[key], set_ups.opponent.handicap(set_ups.worlds[0])
    if key == handicap.path[-1]:
        values = [handicap.now, *(points for way in handicap.ways for points in way)]
    if all(type(value) is int for value in values):
        return read_number(min(values), max(values), None, text)
    words = {value_in_words(value): value for value in values}
    return words[look_up("value", text, words)]


def read_level(text: str, set_ups: SetUps) -> tuple[str, dict[str, Any]]:
    """A level; or the numbers in a row of a card, as a level and values to replace its own."""
    opponent, name = set_ups.opponent, name_key(text).removeprefix("level ")
    numbers = re.split(r"[ ,;/]+", name)
    if not numbers[1:] or not all(re.fullmatch(r"[+-]?\d+", number) for number in numbers):
        return level_named(opponent, re.sub(r"^(\d+)[.,]0{1,2}$", r"\1", name)), {}
    if len(numbers) != len(set_ups.keys):
        raise InputError(
            f"a set-up is the {len(set_ups.keys)} numbers in a row of the card"
            f" ({', '.join(set_ups.keys)}), not {text!r:.60}"
        )
    values = {}
    for key, number in zip(set_ups.keys, numbers, strict=True):
        with mistakes_at(key):
            values[key] = read_value(key, number, set_ups)
    return opponent.printed_levels[0], values


def _read_line(text: str, set_ups: SetUps) -> Record:
    match = _LINE.fullmatch(name_key(text)) if len(text) < 300 and is_record(text) else None
    if not match or not _RESULT.fullmatch(match["result"]):
        raise InputError(f"a record reads like {_EXAMPLES}, not {text!r:.60}")
    wins, games, scores = read_result(match["result"])
    world = read_world(match["first"] or match["last"] or "", set_ups)
    return Record(wins, games, *read_level(match["level"], set_ups), world, scores)


def read_lines(text: str, set_ups: SetUps, numbered: bool = False) -> list[Record]:
    """A record on each line, or several with commas between. `#` begins a remark."""
    records, problems, lines = [], list[InputError](), text.splitlines()
    for number, line in enumerate(lines, start=1):
        line = plain(line.partition("#")[0]).strip(",; ")
        for part in re.split(rf"(?i)(?:[,;.] ?(?:and )?| and )(?={_OPENING})", line) * bool(line):
            try:
                records.append(_read_line(part, set_ups))
            except InputError as error:
                problems.append(error.at(f"line {number}") if numbered or lines[1:] else error)
        if len(problems) > MAX_MISTAKES:
            break
    raise_all(problems)
    return records
