"""What a slice records of its bots' play, so that slices can be matched without running code."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from simkit.core.base.state import BaseState
from simkit.core.bot import Seat
from simkit.core.errors import BotError
from simkit.core.game import Batch, Game
from simkit.core.kernel.keys import below, derive
from simkit.core.play.watchdog import watched
from simkit.runs.bots.odd_one_out import differ
from simkit.runs.bots.seating import Seating
from simkit.runs.bots.spot_check import for_seconds
from simkit.runs.storage.store import Manifest, Signature

SECONDS = 2.0
FIRST_GAMES = 32
RANDOM_GAMES = 6

T = TypeVar("T")


def _in_time(make: Callable[[int], T], most: int) -> list[T]:
    """For the first games: at least one, unless a bot fails in it."""
    made: list[T] = []
    with suppress(BotError):
        for number in for_seconds(range(most), SECONDS):
            made.append(make(number))
    return made


def signature_of(game: Game, manifest: Manifest, seating: Seating) -> Signature | None:
    """None for simkit's own bots, which their hashes describe in full."""
    if seating.has_person or seating.built_in:
        return None

    def checksum(game_id: int) -> int:
        batch = Batch(manifest.seed, game_id, 1, seating.entrants, manifest.rotations)
        return zlib.crc32(game.play(batch)["games"]["picks"][0].as_py())

    def answers(deal: int) -> str:
        seats, picks = [Seat(bot, deal) for bot in seating.entrants], bytearray()
        state = game.new_state(manifest.seed, deal)
        assert isinstance(state, BaseState)
        while options := state._table.option_count:
            picks.append(seats[state._table.seat].pick(state, state._bot_key()))
            state._take(below(derive(state._bot_key(), 1), options))
        return picks.hex()

    def twice(deal: int) -> list[str]:
        return watched(lambda: [answers(deal), answers(deal)])

    sums = _in_time(checksum, FIRST_GAMES)
    repeats = sums == _in_time(checksum, len(sums))
    return Signature(first_games=sums * repeats, answers=_in_time(twice, RANDOM_GAMES))


def same_bots(one: Signature | None, other: Signature | None) -> bool:
    """Games that have a signature never join games that have none."""
    if one is None or other is None or one == other:
        return one == other
    if one.first_games and other.first_games:
        return all(a == b for a, b in zip(one.first_games, other.first_games, strict=False))
    games = zip(one.answers, other.answers, strict=False)
    return not differ(zip(*map(bytes.fromhex, [a[0], *b]), strict=False) for a, b in games)
