"""The errors that users see."""

import difflib
import functools
import heapq
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice

MAX_MISTAKES = 500
_SHORTLIST = 12


class SimkitError(Exception):
    """Something went wrong that the message explains in full."""


class InputError(SimkitError, ValueError):
    """Bad input. The message names the place and the cause, one line for each mistake."""

    def at(self, place: object) -> "InputError":
        """The same error with a file or a key before each mistake."""
        return InputError("\n".join(f"{place}: {line}" for line in str(self).splitlines()))


@contextmanager
def mistakes_at(place: object) -> Iterator[None]:
    """Put a file or a key before each mistake of an `InputError` that the block raises."""
    try:
        yield
    except InputError as error:
        raise error.at(place) from None


class BotError(SimkitError):
    """A bot raised an error or picked an illegal option."""

    def __init__(self, bot: str, game_id: int, problem: str, position: str) -> None:
        super().__init__(bot, game_id, problem, position)
        self.bot = bot
        self.game_id = game_id
        self.problem = problem
        self.position = position
        """The position as JSON."""

    def __str__(self) -> str:
        return f"bot {self.bot!r} in game {self.game_id}, {self.problem}"


class EngineError(SimkitError):
    """The engine reached a position that the rules do not allow. This is a bug in simkit."""


@functools.lru_cache(maxsize=8192)
def _letter_pairs(text: str) -> frozenset[str]:
    padded = f" {text} "
    return frozenset(padded[start : start + 2] for start in range(len(padded) - 1))


def nearest(word: str, choices: Iterable[str]) -> str | None:
    """The choice most like `word`, ignoring letter case."""
    by_folded = {choice.casefold(): choice for choice in choices}
    word = word.casefold()[:200]
    pairs = _letter_pairs(word)

    def overlap(choice: str) -> float:
        others = _letter_pairs(choice)
        return len(pairs & others) / (len(pairs) + len(others))

    # difflib is slow, so it judges only those that share the most pairs of letters.
    shortlist = heapq.nlargest(_SHORTLIST, by_folded, key=overlap)
    matches = difflib.get_close_matches(word, shortlist, n=1, cutoff=0)
    return by_folded[matches[0]] if matches else None


def unknown(what: str, word: object, choices: Iterable[str]) -> InputError:
    """An error for a name that does not exist, with the nearest that does."""
    hint = nearest(str(word), choices)
    return InputError(f"unknown {what} {word!r}" + (f"; the nearest is {hint!r}" if hint else ""))


def mistakes(problems: Iterable[object]) -> InputError:
    """One error that lists mistakes. A flood of them is cut short."""
    every_line = (line for problem in problems for line in str(problem).split("\n"))
    lines = list(islice(every_line, MAX_MISTAKES + 2))
    if len(lines) > MAX_MISTAKES + 1:
        lines[MAX_MISTAKES:] = [f"there are more mistakes than these {MAX_MISTAKES}"]
    return InputError("\n".join(lines))


def raise_all(problems: Iterable[object]) -> None:
    """Raise one error that lists the mistakes, if there are any."""
    if str(error := mistakes(problems)):
        raise error
