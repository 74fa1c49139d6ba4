"""Checking the arguments that every command that plays takes."""

import numbers

from simkit.core.errors import InputError, unknown
from simkit.core.game import MAX_SEED
from simkit.runs.storage.store import LEVELS

MAX_GAMES = 10**9
MAX_JOBS = 512


def whole(name: str, value: object, least: int, most: int) -> int:
    """`1e6` and NumPy's integers are whole numbers too."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    whole = isinstance(value, numbers.Integral) and not isinstance(value, bool)
    if not whole or not least <= int(str(value)) <= most:
        raise InputError(
            f"{name}: should be a whole number from {least} to {most:,}, not {value!r:.60}"
        )
    return int(str(value))


def checked_games(games: object, most: int = MAX_GAMES) -> int:
    """A number of games."""
    return whole("games", games, 1, most)


def checked_seed(seed: object) -> int:
    """A seed."""
    return whole("seed", seed, 0, MAX_SEED)


def checked_log(log: object) -> str:
    """A log level."""
    if not isinstance(log, str) or log.lower() not in LEVELS:
        raise unknown("log level", log, LEVELS)
    return log.lower()


def checked_jobs(jobs: object) -> int | None:
    """None, or joblib's -1, leaves the number of jobs open."""
    return None if jobs in (None, -1) else whole("jobs", jobs, 1, MAX_JOBS)


def thread_count(jobs: object) -> int:
    """The jobs asked for, or one for each core."""
    from joblib import cpu_count

    return checked_jobs(jobs) or int(cpu_count())
