"""The errors that users see."""

import difflib
from collections.abc import Iterable


class SimkitError(Exception):
    """Something went wrong that the message explains in full."""


class InputError(SimkitError, ValueError):
    """Bad input. The message names the place and the cause, one line for each mistake."""

    def at(self, place: object) -> "InputError":
        """The same error with a file or a key before each mistake."""
        return InputError("\n".join(f"{place}: {line}" for line in str(self).splitlines()))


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


def nearest(word: str, choices: Iterable[str]) -> str | None:
    """The choice most like `word`, ignoring letter case."""
    by_folded = {choice.casefold(): choice for choice in choices}
    matches = difflib.get_close_matches(word.casefold()[:200], by_folded, n=1, cutoff=0)
    return by_folded[matches[0]] if matches else None


def unknown(what: str, word: object, choices: Iterable[str]) -> InputError:
    """An error for a name that does not exist, with the nearest that does."""
    hint = nearest(str(word), choices)
    return InputError(f"unknown {what} {word!r}" + (f"; the nearest is {hint!r}" if hint else ""))


def raise_all(problems: Iterable[object]) -> None:
    """Raise one error that lists every mistake, if there are any."""
    if lines := [str(problem) for problem in problems]:
        raise InputError("\n".join(lines))
