"""Whether the bots at hand are those that played a run, judged by what they pick.

No hash of a bot's code can see all that it reads: a data file, a variable of the environment.
"""

import functools
import itertools
import math
import time
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TypeVar

import pyarrow as pa
import pyarrow.parquet as pq

from simkit.core.base.state import BaseState
from simkit.core.bot import Seat
from simkit.core.errors import BotError
from simkit.core.game import Game
from simkit.core.play.watchdog import watched
from simkit.runs.bots.odd_one_out import differ
from simkit.runs.bots.seating import Seating
from simkit.runs.storage.store import Manifest, Shard, table_path

BUILT_IN_SECONDS = 0.25
"""For simkit's own bots, which their hashes already describe in full."""
SECONDS = 2.0
"""For users' bots. They play at least one whole game, however long it takes."""
FEWEST_RETRIES, MOST_RETRIES = 3, 5000
"""Replays of a game that differs, to tell a changed bot from one with randomness of its own."""
RETRY_SECONDS = 1.0
T = TypeVar("T")
_GOLDEN = (math.sqrt(5) - 1) / 2


@dataclass(frozen=True)
class _Stored:
    game_id: int
    picks: bytes


def _low_discrepancy_order(count: int) -> Iterator[int]:
    """Every number below `count`, with the ends first, and any first few spread evenly."""
    stride = next(n for n in range(round(count * _GOLDEN), count + 1) if math.gcd(n, count) == 1)
    yield count - 1
    yield from (n * stride % count for n in range(count) if n * stride % count != count - 1)


def for_seconds(items: Iterable[T], seconds: float) -> Iterator[T]:
    """The first, and more until the time is up."""
    deadline = time.perf_counter() + seconds
    for item in items:
        yield item
        if time.perf_counter() > deadline:
            return


def _stored_games(folder: Path, shards: Sequence[Shard]) -> Iterator[_Stored]:
    @functools.lru_cache(maxsize=16)
    def picks_in(shard: Shard) -> pa.ChunkedArray:
        with pq.ParquetFile(table_path(folder, shard, "games")) as file:
            return file.read(["picks"], use_threads=False)["picks"]

    for place in _low_discrepancy_order(sum(shard.games for shard in shards)):
        for shard in shards:
            if place < shard.games:
                yield _Stored(shard.first + place, picks_in(shard)[place].as_py())
                break
            place -= shard.games


class _Answer(NamedTuple):
    bot: str
    stored: int
    now: int


class _Check:
    def __init__(self, game: Game, manifest: Manifest, seating: Seating, seconds: float) -> None:
        self.game, self.manifest, self.seating, self.seconds = game, manifest, seating, seconds
        self.bots = game.held_to_plan(seating.entrants)
        self.people = {bot for bot in set(self.bots) if bot.make()._asks_a_person}

    def _answers(self, stored: _Stored) -> Iterator[_Answer]:
        """Follow a stored game, and ask the bot to move at each step."""
        bots, rotations = self.bots, self.manifest.rotations
        deal, turn = divmod(stored.game_id, rotations)
        seats = [Seat(bots[(n + turn) % len(bots)], stored.game_id) for n in range(len(bots))]
        state = self.game.new_state(self.manifest.seed, deal)
        assert isinstance(state, BaseState)
        for pick in stored.picks:
            if (seat := seats[state._table.seat]).entrant not in self.people:
                yield _Answer(seat.entrant.name, pick, seat.pick(state, state._bot_key()))
            state._take(pick)

    def _repeats(self, stored: _Stored, answers: Sequence[_Answer]) -> bool:
        """Whether the bot of the last of these answers gives them again, time after time."""
        own = [answer for answer in answers if answer.bot == answers[-1].bot]
        retries = for_seconds(range(MOST_RETRIES), RETRY_SECONDS)
        for _ in itertools.chain(range(FEWEST_RETRIES), retries):
            again = itertools.islice(self._answers(stored), len(answers))
            if [answer for answer in again if answer.bot == answers[-1].bot] != own:
                return False
        return True

    def _changed_beyond_chance(self, games: Iterator[_Stored], bots: Collection[str]) -> str | None:
        """Which of some bots with randomness of their own picks otherwise than it did, if any."""
        asked = [
            list(zip(self._answers(stored), self._answers(stored), strict=True))
            for stored in for_seconds(games, self.seconds)
        ]
        for bot in sorted(bots):
            if differ(
                [(a.stored, a.now, b.now) for a, b in game if a.bot == bot] for game in asked
            ):
                return (
                    f"bot {bot!r} now picks differently, by more than its own randomness explains"
                )
        return None

    def difference(self, folder: Path, shards: Sequence[Shard]) -> str | None:
        erratic: set[str] = set()
        for stored in for_seconds(_stored_games(folder, shards), self.seconds):
            answers, asking = [], self._answers(stored)
            for answer in for_seconds(asking, self.seconds) if self.seating.built_in else asking:
                answers.append(answer)
                if answer.now != answer.stored and answer.bot not in erratic:
                    if self._repeats(stored, answers):
                        return f"bot {answer.bot!r} now picks differently in game {stored.game_id}"
                    erratic.add(answer.bot)
        return (
            self._changed_beyond_chance(_stored_games(folder, shards), erratic) if erratic else None
        )


@dataclass(frozen=True)
class SpotCheck:
    """For one run's folder, and the bots that are to go on with it."""

    folder: Path
    game: Game
    manifest: Manifest
    seating: Seating

    def difference(self, shards: Sequence[Shard]) -> str | None:
        """Ask the bots for their picks in a sample of the stored games, and say if any differs."""
        specs = self.seating.specs
        if all(self.folder in spec.own_runs for spec in specs):
            return None
        seconds = BUILT_IN_SECONDS if self.seating.built_in else SECONDS
        # An experiment has many runs of the same bots, and each that they pass says more.
        seconds /= 1 + min(len(spec.own_runs) for spec in specs)
        check = _Check(self.game, self.manifest, self.seating, seconds)
        try:
            return watched(lambda: check.difference(self.folder, shards))
        except BotError as error:
            return f"bot {error.bot!r} now fails in game {error.game_id}, {error.problem}"

    def remember_passed(self) -> None:
        """Skip this folder's check from now on, for as long as these bots stay loaded."""
        for spec in self.seating.specs:
            spec.own_runs.add(self.folder)
