"""Whether the bots at hand are those that played a run, judged by what they pick.

No hash of a bot's code can see all that it reads: a data file, a variable of the environment.
"""

import functools
import math
import time
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from simkit.core.base.state import BaseState
from simkit.core.bot import Seat
from simkit.core.errors import BotError
from simkit.core.game import Batch, Game
from simkit.core.play.watchdog import watched
from simkit.runs.bots.seating import Seating
from simkit.runs.storage.store import Manifest, Shard, table_path

BUILT_IN_SECONDS = 0.25
"""For simkit's own bots, which their hashes already describe in full."""
SECONDS = 2.0
LEAST_PICKS = 30
"""The fewest picks to check, even if that overruns the time allowed."""
RETRIES = 3
"""Replays of a game that differs, to tell a changed bot from one with randomness of its own."""
CRITICAL_Z = 4.5
"""Standard deviations beyond which such a bot counts as changed."""
FIRST_GAMES = 32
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


class _Check:
    def __init__(self, game: Game, manifest: Manifest, seating: Seating, seconds: float) -> None:
        self.game, self.manifest, self.seating = game, manifest, seating
        self.people = {bot for bot in set(seating.entrants) if bot.make()._asks_a_person}
        self.seconds, self.asked = seconds, 0
        self.deadline = time.perf_counter() + seconds

    def _has_time(self) -> bool:
        return self.asked < LEAST_PICKS or time.perf_counter() < self.deadline

    def _answers(self, stored: _Stored) -> Iterator[tuple[Seat, int, int]]:
        """Follow a stored game. Gives each seat to move, its stored pick and its present one."""
        bots, rotations = self.seating.entrants, self.manifest.rotations
        deal, turn = divmod(stored.game_id, rotations)
        seats = [Seat(bots[(n + turn) % len(bots)], stored.game_id) for n in range(len(bots))]
        state = self.game.new_state(self.manifest.seed, deal)
        assert isinstance(state, BaseState)
        for pick in stored.picks:
            if (seat := seats[state._table.seat]).entrant not in self.people:
                yield seat, pick, seat.pick(state, state._bot_key())
            state._take(pick)

    def _first_difference(self, stored: _Stored, timed: bool) -> tuple[int, Seat, int] | None:
        """The first step at which a bot picks another option, its seat, and that option."""
        for step, (seat, before, now) in enumerate(self._answers(stored)):
            if now != before:
                return step, seat, now
            self.asked += 1
            if timed and not self._has_time():
                break
        return None

    def _differs_beyond_chance(self, games: Iterator[_Stored]) -> bool:
        """For bots with randomness of their own, which differ even from themselves.

        Each decision has a stored pick and two new ones. Where two agree and one does not, an
        unchanged bot's stored pick is the odd one a third of the time.
        """
        odd, self.asked = Counter[bool](), 0
        self.deadline = time.perf_counter() + self.seconds
        for stored in games:
            twice = zip(self._answers(stored), self._answers(stored), strict=True)
            for (_, before, one), (_, _, other) in twice:
                if len({before, one, other}) == 2:
                    odd[one == other] += 1
                self.asked += 1
                if not self._has_time():
                    break
            if not self._has_time():
                break
        cases = odd.total()
        return abs(odd[True] - cases / 3) > CRITICAL_Z * math.sqrt(2 * cases / 9)

    def difference(self, folder: Path, shards: Sequence[Shard]) -> str | None:
        for stored in _stored_games(folder, shards):
            if found := self._first_difference(stored, timed=True):
                step, seat, now = found
                again = (self._first_difference(stored, False) for _ in range(RETRIES))
                steady = all(other and other[::2] == (step, now) for other in again)
                if steady or self._differs_beyond_chance(_stored_games(folder, shards)):
                    name = seat.entrant.name
                    return f"bot {name!r} now picks differently in game {stored.game_id}"
                return None
            if not self._has_time():
                break
        return None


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
        seconds = BUILT_IN_SECONDS if all(spec.built_in for spec in specs) else SECONDS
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


def first_games(game: Game, manifest: Manifest, seating: Seating) -> list[int]:
    """What a slice records of its bots' play, so that slices can be matched without running code.

    It is a checksum of the picks in each of the run's first games, or nothing for bots that do not
    repeat themselves.
    """
    if seating.has_person or all(spec.built_in for spec in seating.specs):
        return []

    def checksum(game_id: int) -> int:
        batch = Batch(manifest.seed, game_id, 1, seating.entrants, manifest.rotations)
        return zlib.crc32(game.play(batch)["games"]["picks"][0].as_py())

    sums: list[int] = []
    deadline = time.perf_counter() + SECONDS
    try:
        while len(sums) < FIRST_GAMES and (not sums or time.perf_counter() < deadline):
            sums.append(checksum(len(sums)))
        return sums if sums == list(map(checksum, range(len(sums)))) else []
    except BotError:
        return []
