"""How far a study has got, and how long the rest will take."""

import time
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager

from simkit.runs.progress import Show, duration

OVERRUN = 0.2
"""A stage that outlasts its forecast is taken to have this part of its games still to play."""
ROUNDING = 1.02
"""Playing whole deals can add this much, which is no overrun."""


class StudyProgress:
    """Work is counted in one candidate's games. A search's are a forecast, and may be passed."""

    def __init__(self, show: Show, clock: Callable[[], float] = time.perf_counter) -> None:
        self._show, self._clock = show, clock
        self._stages: dict[str, float] = {"Starting": 0}
        """The games expected of this stage, and of each after it."""
        self._known: dict[Hashable, int] = {}
        self._done = self._in_stage = 0
        self._start = clock()
        self._timed_games, self._timed_seconds = 0.0, 0.0

    def expect(self, stages: Mapping[str, float]) -> None:
        """Begin the first of the stages that remain."""
        self._stages, self._in_stage = dict(stages), 0
        self._update(0, 0, 0, news=True)

    def begin(self, stage: str) -> None:
        """Go on to a stage that is expected, past any before it."""
        names = list(self._stages)
        self.expect({name: self._stages[name] for name in names[names.index(stage) :]})

    def finish(self) -> None:
        """Whatever was still expected."""
        self._show(1, f"The study took {duration(self._clock() - self._start)}.", True)

    def _update(self, played: float, planned: int, seconds: float, news: bool = False) -> None:
        (stage, expected), *later = self._stages.items()
        ahead = self._in_stage + planned
        whole = max(expected, ahead) if ahead <= ROUNDING * expected else (1 + OVERRUN) * ahead
        left = whole - self._in_stage - played + sum(games for _, games in later)
        games, seconds = self._timed_games + played, self._timed_seconds + seconds
        done = self._done + played
        share = done / max(1, done + left)
        clock = f", about {duration(left * seconds / games)} left" if games and left else ""
        self._show(share, f"{stage}: {share:.0%} of the study done{clock}", news)

    @contextmanager
    def trial(self, key: Hashable, games: int, tables: int) -> Iterator[Callable[[int], None]]:
        """Some games at each of some tables. Gives the function to call as they are played.

        Games that a folder already holds count as done, but say nothing of the pace.
        """
        planned = max(0, games - self._known.get(key, 0))
        start, played = self._clock(), 0.0

        def advance(count: int) -> None:
            nonlocal played
            played = min(planned, played + count / tables)
            self._update(played, planned, self._clock() - start)

        yield advance
        if played:
            self._timed_games += planned if played > planned / 2 else played
            self._timed_seconds += self._clock() - start
        self._known[key] = max(games, self._known.get(key, 0))
        self._done += planned
        self._in_stage += planned
        self._update(0, 0, 0)
