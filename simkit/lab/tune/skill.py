"""Matching a person's record in a solitaire game to a bot of the same skill."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from simkit.analysis.stats.wilson import clustered_wilson
from simkit.core.errors import InputError
from simkit.core.opponent import Opponent
from simkit.lab.difficulty import level_named
from simkit.runs import defaults

ERRORS = (0, 0.02, 0.05, 0.08, 0.12, 0.17, 0.23, 0.3, 0.4, 0.55, 1)
"""The chances of a random pick at which the bot is measured."""
MAX_RECORD = 100_000
_RECORD = re.compile(
    r"(?:i )?won (\d{1,9}) ?(?:of|out of|/) ?(\d{1,9})(?: games?)? (?:on|at) (?:level )?(.+?)\.?"
)


@dataclass(frozen=True)
class Record:
    """Such as "won 6 of 20 on medium"."""

    wins: int
    games: int
    level: str

    def __str__(self) -> str:
        return f"won {self.wins:,} of {self.games:,} on {self.level}"

    def rates(self) -> tuple[float, float, float]:
        """The win rate, and the ends of its 95% interval."""
        rate, games = self.wins / self.games, self.games
        low, high = clustered_wilson(rate, games, games, games, games * rate * (1 - rate))
        return rate, float(low), float(high)


def read_record(bots: object, opponent: Opponent) -> Record | None:
    """None if this is the name of a bot."""
    text = " ".join(bots.split()).lower() if isinstance(bots, str) else ""
    if not re.match(r"(i )?won ", text):
        return None
    if not (match := _RECORD.fullmatch(text)):
        raise InputError(f'a record reads like "won 6 of 20 on medium", not {bots!r:.60}')
    wins, games = int(match[1]), int(match[2])
    if not wins <= games or not 1 <= games <= MAX_RECORD:
        raise InputError(f"a record has 1 to {MAX_RECORD:,} games, and no more wins than games")
    return Record(wins, games, level_named(opponent, match[3]))


@dataclass(frozen=True)
class Skill:
    """The bots that play as well as a record, and as the ends of its interval."""

    record: Record
    bot: str
    weaker: str
    stronger: str
    best_rate: float
    """That of the bot with no errors, which a record may exceed."""


def _bot(error: float) -> str:
    return defaults.TUNING_BOT + f":error={error:.3f}" * (round(error, 3) > 0)


def match_skill(record: Record, win_rate: Callable[[str], float]) -> Skill:
    """`win_rate` plays a bot on the record's level."""
    rates = record.rates()
    measured: list[float] = []
    for error in ERRORS:
        measured.append(min([win_rate(_bot(error)), *measured]))
        if measured[-1] <= rates[1]:
            break
    errors = np.interp(rates, measured[::-1], ERRORS[: len(measured)][::-1])
    bot, weaker, stronger = (_bot(float(error)) for error in errors)
    return Skill(record, bot, weaker, stronger, measured[0])
