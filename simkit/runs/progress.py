"""What a run says on standard error while it plays."""

import functools
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from simkit.core.compiling.engine import ENGINE, slow_reason
from simkit.core.errors import SimkitError
from simkit.core.game import Game

LINE_SECONDS = 10
"""Between lines of progress, where there is no terminal to redraw."""

Show = Callable[[float, str, bool], None]
"""Takes the share that is done, a line of text, and whether that is news which cannot wait."""


def counted(number: int, noun: str) -> str:
    """Such as `1 game` or `10,000 games`."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def duration(seconds: float) -> str:
    """A time in the largest unit that suits it."""
    for unit, length in (("days", 86400), ("h", 3600), ("min", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:,.0f} {unit}"
    return f"{max(1, seconds):.0f} s"


def size(count: float) -> str:
    """Bytes in the largest unit that suits them."""
    for unit, scale in (("TB", 1e12), ("GB", 1e9), ("MB", 1e6)):
        if count >= scale:
            return f"{count / scale:,.{int(count < 10 * scale)}f} {unit}"
    return f"{max(1, count / 1e3):.0f} kB"


@functools.cache
def _warn_slow(reason: str) -> None:
    print(f"Warning: the engine is not compiled, so it is very slow: {reason}", file=sys.stderr)


def check_engine() -> None:
    """Refuse to play many games in plain Python. If the user asked for it, only say so, once."""
    if (reason := slow_reason()) and ENGINE != "python":
        raise SimkitError(
            f"the engine is not compiled: {reason}. To play in plain Python all the same, a"
            " thousand times slower, set the environment variable SIMKIT_ENGINE to python"
        )
    if reason:
        _warn_slow(reason)


def designers_notes(game: Game) -> list[str]:
    """What to say before any game: what is assumed, what looks amiss, and each edited card."""
    return list(filter(None, [game.notice(game.resolved()), *game.remarks(), *game.changes()]))


class Reporter:
    """Notes and a progress bar, or silence."""

    def __init__(
        self,
        quiet: bool,
        on_games: Callable[[int], None] | None = None,
        after_game: Callable[[Path, int], None] | None = None,
    ) -> None:
        self.quiet, self.on_games, self.after_game = quiet, on_games, after_game

    def say(self, text: str) -> None:
        """One note, as plain text."""
        if not self.quiet:
            print(text, file=sys.stderr, flush=True)

    @contextmanager
    def meter(self, share: float, text: str) -> Iterator[Show]:
        """A bar with a line of text; or where none can be redrawn, a line now and then."""
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TextColumn

        # In a notebook, a live bar would need ipywidgets.
        console = Console(stderr=True, force_jupyter=False)
        live = console.is_interactive and not self.quiet
        columns = BarColumn(bar_width=24), TextColumn("{task.description}", markup=False)
        progress = Progress(*columns, console=console, redirect_stdout=False, refresh_per_second=4)
        task = progress.add_task(text, total=1)
        progress.update(task, completed=share)
        last_line = time.perf_counter()

        def show(share: float, text: str, news: bool) -> None:
            nonlocal last_line
            progress.update(task, completed=share, description=text)
            if not live and (news or time.perf_counter() - last_line >= LINE_SECONDS):
                last_line = time.perf_counter()
                self.say(text)

        with progress if live else nullcontext():
            yield show

    @contextmanager
    def bar(self, done: int, total: int) -> Iterator[Callable[[int], None]]:
        """Gives the function to call with each number of games finished."""
        start, played = time.perf_counter(), 0

        def advance(games: int) -> None:
            nonlocal played
            played += games
            now, left = time.perf_counter(), total - done - played
            rate = played / (now - start)
            clock = f"{duration(left / rate)} left" if left else f"took {duration(now - start)}"
            pace = f"{rate:,.0f}" if rate >= 10 else f"{rate:.2g}"
            text = f"{done + played:,}/{total:,} games, {pace} games/s, {clock}"
            show((done + played) / max(1, total), text, not left)
            if self.on_games:
                self.on_games(games)

        with self.meter(done / max(1, total), f"{done:,}/{total:,} games") as show:
            yield advance
