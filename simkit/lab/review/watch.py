"""Doing something again whenever a scenario, or a file that it names, is saved."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from simkit.core.errors import InputError, SimkitError
from simkit.core.files.toml_files import read_toml
from simkit.runs.games import DEFAULT_GAME, game_class
from simkit.runs.progress import Reporter
from simkit.runs.scenario import scenario_path

POLL_SECONDS = 0.25

Stamps = dict[Path, tuple[int, int] | None]


class _SavedAgainError(Exception):
    """Ends work that is out of date."""


def _named_files(scenario: Path) -> list[Path]:
    """None while the scenario cannot be read. Mending it is then a save of its own."""
    with suppress(InputError):
        keys = read_toml(scenario, "")
        names = (keys.get(key) for key in game_class(str(keys.get("game", DEFAULT_GAME))).file_keys)
        return [scenario.parent / name for name in names if isinstance(name, str)]
    return []


def _stamp(path: Path) -> tuple[int, int] | None:
    with suppress(OSError, ValueError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size
    return None


def _stamps(scenarios: Sequence[Path]) -> Stamps:
    return {path: _stamp(path) for one in scenarios for path in (one, *_named_files(one))}


def _next_save(scenarios: Sequence[Path], seen: Stamps) -> Stamps:
    """A spreadsheet saves in several steps, so this waits until the files are still."""
    last = seen
    while (now := _stamps(scenarios)) == seen or now != last:
        last = now
        time.sleep(POLL_SECONDS)
    return now


def watch(
    sources: Sequence[str], work: Callable[[Callable[[], None]], None], reporter: Reporter
) -> NoReturn:
    """Only an interrupt ends it. `work` gets a function that raises if there has been a save."""
    scenarios = [scenario_path(source) for source in sources]
    for path in scenarios:
        path.stat()
    seen = _stamps(scenarios)

    def check() -> None:
        if _stamps(scenarios) != seen:
            raise _SavedAgainError

    while True:
        try:
            work(check)
        except _SavedAgainError:
            pass
        except (SimkitError, OSError) as error:
            reporter.say(f"Error: {error}")
        if _stamps(scenarios) == seen:
            reporter.say(f"\nWatching {', '.join(map(str, seen))}. Ctrl-C ends it.")
        before, seen = seen, _next_save(scenarios, seen)
        saved = ", ".join(path.name for path in seen if seen[path] != before.get(path))
        reporter.say(f"\n{saved} changed at {time.strftime('%H:%M:%S')}.")
