"""A person's games, one after another, each kept as an ordinary shard when it ends."""

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from simkit.core.base.state import BaseState
from simkit.core.game import Batch
from simkit.core.terminal import say
from simkit.runs.bots.seating import Seating
from simkit.runs.progress import counted
from simkit.runs.sitting.elsewhere import bring_unfinished
from simkit.runs.sitting.ending import result_lines, review_lines
from simkit.runs.sitting.hosted_game import HostedGame
from simkit.runs.storage.parquet import parquet_bytes, parquet_files
from simkit.runs.storage.saved_games import read_saved, set_saved_aside, unfinished_ids
from simkit.runs.storage.store import (
    LEVELS,
    DamagedError,
    Shard,
    list_shards,
    read_manifest,
    write_manifest,
)
from simkit.runs.worker import ShardPlayer

AfterGame = Callable[[Path, int], None]
"""Takes the run's folder and the id of a game that has just been kept there."""
CLEAR = "\x1b[H\x1b[2J\x1b[3J"
"""The screen, and what has scrolled off it."""


def _at_a_terminal() -> bool:
    """Picks that come from a file or a pipe are never held up by another question."""
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


def _agrees(question: str) -> bool:
    while True:
        try:
            typed = input(f"{question} Press Enter, or q to stop. ").strip().casefold()
        except EOFError:
            return False
        except UnicodeDecodeError:
            continue
        if typed in ("", "y", "yes", "q", "quit", "n", "no"):
            return typed in ("", "y", "yes")


class _HandOver:
    """Keeps one person's secrets from the next, at the same terminal."""

    def __init__(self) -> None:
        self.seat: int | None = None
        self.private = False

    def __call__(self, state: BaseState) -> None:
        seat, private = state._table.seat, state.observation()._is_private()
        if seat != self.seat and (private or self.private):
            print(CLEAR * self.private, end="")
            if not _agrees(f"It is seat {seat}'s turn{', for their eyes only' * private}."):
                raise KeyboardInterrupt
            self.private = False
        self.seat, self.private = seat, self.private or private


@dataclass(frozen=True)
class Sitting:
    """One command's play, in a folder that it has claimed."""

    folder: Path
    """As the user would name it."""
    player: ShardPlayer
    seating: Seating
    after_game: AfterGame | None

    def _resume(self, hosted: HostedGame) -> None:
        try:
            saved = read_saved(self.folder, hosted.game_id)
            if saved and not hosted.resume(saved):
                raise DamagedError("its picks no longer fit the rules")
        except DamagedError as error:
            kept = set_saved_aside(self.folder, hosted.game_id)
            say(f"The saved game cannot go on ({error}). It is kept as {kept}, and starts anew.")
            return
        if saved and saved.picks:
            say(f"Resuming where you left off, in round {hosted.state.round}.")
            if saved.run != hosted.fingerprint:
                say("simkit or a rival has changed since, so the rivals may now play differently.")

    def _keep(self, hosted: HostedGame) -> None:
        player, shard = self.player, Shard(hosted.game_id, hosted.game_id + 1)
        if (stored := read_manifest(self.folder)).games < shard.end:
            longer = stored.model_copy(update={"games": shard.end})
            write_manifest(self.folder, longer, parquet_bytes(player.game.card_info()))
        run, picks = player.manifest, bytes(hosted.picks)
        batch = Batch(
            run.seed, shard.first, 1, player.bots, run.rotations, LEVELS[run.log], picks=picks
        )
        player.keep(shard, parquet_files(player.game.play(batch)))

    def _play(self, game_id: int) -> None:
        hosted = HostedGame(self.folder, self.player, self.seating, game_id)
        first = hosted.deal * self.player.manifest.rotations
        again = f": the deal of game {first} again, from another seat. Another --seed deals anew."
        say("", f"Game {game_id}" + again * (first != game_id))
        self._resume(hosted)
        shared = len(hosted.people) > 1 and _at_a_terminal()
        hosted.play(_HandOver() if shared else lambda state: None)
        self._keep(hosted)
        if len(hosted.people) == 1:
            say("", *hosted.news_for(hosted.people[0]))
        say("", *result_lines(hosted))
        say(*review_lines(hosted))
        if self.after_game:
            self.after_game(self.folder, game_id)

    def _wanted(self, gaps: Sequence[Shard], whole_run: bool) -> Iterator[int]:
        """Those begun come first. With none left to play, the person may add one."""
        begun = unfinished_ids(self.folder)
        yield from begun
        yield from (n for gap in gaps for n in range(gap.first, gap.end) if n not in begun)
        if whole_run and not begun and not gaps:
            extra = list_shards(self.folder)[-1].end
            say(f"{self.folder} already holds {counted(extra, 'finished game')}.")
            if _at_a_terminal() and _agrees("Play one more?"):
                yield extra
            else:
                say(f"To play on, give --games {extra + 1}, or another --seed for a new run.")

    def play(self, gaps: Sequence[Shard], whole_run: bool) -> None:
        """Play the games that the folder lacks. `whole_run` is false in a slice."""
        for note in bring_unfinished(self.folder, self.player.manifest):
            say(note)
        for played, game_id in enumerate(self._wanted(gaps, whole_run)):
            if played and _at_a_terminal() and not _agrees(f"\nGame {game_id} is next."):
                raise KeyboardInterrupt
            self._play(game_id)
