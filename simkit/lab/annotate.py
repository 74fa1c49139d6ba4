"""`simkit annotate`: adding `events` and `situations` to a run, from its stored picks."""

import errno
import os
import shutil
import time
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pyarrow as pa

from simkit.analysis.dataset.parts import Part
from simkit.analysis.dataset.replay import stored_game, stored_games
from simkit.analysis.run import Run
from simkit.core.errors import InputError
from simkit.core.files.held_files import discard
from simkit.core.game import Game
from simkit.core.judging import Judge, expert_judge
from simkit.core.shell import short_path
from simkit.runs.arguments import checked_games, thread_count
from simkit.runs.progress import Reporter, check_engine, counted, duration, size
from simkit.runs.schedule import Cost, cut, missing, probe
from simkit.runs.storage.annotations import ANNOTATIONS, About, Annotations, annotations_of
from simkit.runs.storage.lock import locked
from simkit.runs.storage.parquet import parquet_files
from simkit.runs.storage.store import UNFINISHED, Shard, write_shard
from simkit.runs.version import __version__, playing_code_hash
from simkit.runs.worker import Played


class _Writer:
    """Makes one table's shards in one run's folder."""

    def __init__(self, stored: Annotations, seed: int, game: Game, judge: Judge | None) -> None:
        self.stored, self.folder = stored, stored.folder
        self.seed, self.game, self.judge = seed, game, judge
        weights = judge.weights if judge else ""
        self.about = About(simkit=__version__, code=playing_code_hash(), weights=weights)
        self.misfits: set[int] = set()
        self.end = 0
        """The games before this one are wanted."""

    def check(self) -> None:
        """A table holds the work of one version and one judge."""
        old, new = self.stored.about(), self.about
        if old == new or not self.stored.survey()[0]:
            return
        if old is None:
            problem = "nothing says what made it"
        elif old.weights != new.weights:
            problem = f"it was judged by {old.weights}, not by {new.weights}"
        else:
            problem = f"simkit {old.simkit} made it, with other code for its rules or bots"
        raise InputError(f"{self.folder}: {problem}; add --afresh to replace it")

    def begin(self, afresh: bool) -> None:
        """Clear away what is unfinished, damaged or out of date."""
        discard(self.folder / UNFINISHED)
        sound, others = self.stored.survey()
        for shard, fault in others.items():
            if fault:
                Reporter(False).say(f"Warning: {fault}. Dropped games {shard.span}.")
        for shard in [*others, *sound * afresh]:
            self.stored.drop(shard)
        if self.stored.about() != self.about:
            self.stored.begin(self.about)

    def gaps(self) -> list[Shard]:
        """The games still to do, each stretch within one of the run's shards."""
        done: dict[Shard | None, list[Shard]] = {}
        for shard in self.stored.survey()[0]:
            done.setdefault(self.stored.source(shard), []).append(shard)
        return [
            gap
            for played in self.stored.played
            for gap in missing(done.get(played, []), min(played.end, self.end), played.first)
        ]

    def tables(self, shard: Shard) -> dict[str, pa.Table]:
        """Replay a shard's games."""
        source = self.stored.source(shard)
        assert source is not None
        games = stored_games(self.stored.run, source, shard)
        annotation = self.game.annotate(self.seed, games, self.judge)
        self.misfits.update(annotation.misfits)
        return {self.stored.table: annotation.table}

    def keep(self, shard: Shard, files: Mapping[str, bytes]) -> None:
        """Write a shard."""
        write_shard(self.folder, shard, files, self.stored.mark(shard) or "")

    def play(self, shard: Shard) -> Played:
        """Both."""
        start = time.perf_counter()
        self.keep(shard, parquet_files(self.tables(shard)))
        return Played(shard.games, time.perf_counter() - start)


def _games(shards: Sequence[Shard]) -> int:
    return sum(shard.games for shard in shards)


def _end_of_first(games: int | None, shards: Sequence[Shard]) -> int:
    """The game after the first so many. A slice, or a run that was cut off, has gaps."""
    for shard in shards:
        if games is not None and games <= shard.games:
            return shard.first + games
        games = games and games - shard.games
    return shards[-1].end


def _writers(part: Part, games: int | None, judged: bool, weights: Path | None) -> list[_Writer]:
    game = stored_game(part.folder, part.manifest)
    judges: dict[str, Judge | None] = {"events": None}
    if judged:
        judges["situations"] = expert_judge()(game.variant, weights)
    writers = [
        _Writer(stored, part.manifest.seed, game, judge)
        for table, judge in judges.items()
        for stored in annotations_of(part.folder, part.shards, table)
    ]
    for writer in writers:
        writer.end = _end_of_first(games, part.shards)
    return writers


@contextmanager
def _claimed(writers: Sequence[_Writer], afresh: bool) -> Iterator[None]:
    """The run's own files are only read, so it may go on playing meanwhile."""
    with ExitStack() as stack:
        for folder in dict.fromkeys(writer.stored.run / ANNOTATIONS for writer in writers):
            folder.mkdir(exist_ok=True)
            try:
                stack.enter_context(locked(folder))
            except InputError:
                raise InputError(f"{folder.parent}: is being annotated; wait for that") from None
        for writer in writers if not afresh else ():
            writer.check()
        for writer in writers:
            stack.callback(discard, writer.folder / UNFINISHED)
            writer.begin(afresh)
        yield


def _forecast(
    work: Mapping[_Writer, tuple[int, Cost]], path: Path, jobs: int, reporter: Reporter
) -> None:
    """Say what each table will take, and stop if the disk is too small."""
    cores = min(jobs, thread_count(None))
    for writer, (games, cost) in work.items():
        judge = f", judged by {writer.about.weights}" * bool(writer.judge)
        reporter.say(
            f"Adding {writer.stored.table} for {counted(games, 'game')} with {counted(jobs, 'job')}"
            f"{judge}: about {duration(games * cost.seconds / cores)} and"
            f" {size(cost.bytes_for(games))}, in {short_path(writer.folder)}"
        )
    needed = sum(cost.bytes_for(games) for games, cost in work.values())
    if needed > (free := shutil.disk_usage(path).free):
        raise InputError(
            f"{path}: that needs about {size(needed)}, and the disk has {size(free)} free;"
            " give fewer --games"
        )


def _fill(writer: _Writer, games: int, cost: Cost, jobs: int, reporter: Reporter) -> None:
    if not (gaps := writer.gaps()):
        return
    # Replaying, judging and writing all let other threads run.
    pool = ThreadPoolExecutor(jobs)
    try:
        with reporter.bar(games - _games(gaps), games) as advance:
            for played in pool.map(writer.play, cut(gaps, cost, jobs)):
                advance(played.games)
    finally:
        pool.shutdown(cancel_futures=True)


def _warn_of_misfits(writers: Sequence[_Writer]) -> None:
    misfits: dict[Path, set[int]] = {}
    for writer in writers:
        misfits.setdefault(writer.stored.run, set()).update(writer.misfits)
    for folder, ids in misfits.items():
        if ids:
            Reporter(False).say(
                f"Warning: {folder}: no rows were made for {counted(len(ids), 'game')} whose picks"
                f" no longer fit the rules, such as game {min(ids)}. `simkit replay` shows why."
            )


def _annotate(writers: Sequence[_Writer], path: Path, jobs: int, reporter: Reporter) -> None:
    gaps = {writer: found for writer in writers if (found := writer.gaps())}
    if not gaps:
        reporter.say(f"{path}: those games are annotated already.")
    check_engine()
    work = {
        writer: (_games(found), probe(writer, max(found, key=lambda gap: gap.games)))
        for writer, found in gaps.items()
    }
    _forecast(work, path, jobs, reporter)
    for writer, (games, cost) in work.items():
        _fill(writer, games, cost, jobs, reporter)


def annotate(
    run: Run | str | os.PathLike[str],
    *,
    games: int | None = None,
    jobs: int | None = None,
    events_only: bool = False,
    weights: str | os.PathLike[str] | None = None,
    afresh: bool = False,
    quiet: bool = False,
) -> Run:
    """Add the tables `events` and `situations` to a run, and return it. The same call resumes.

    `games` limits them to the run's first games. `events_only` leaves out `situations`, which takes
    nearly all of the time. `weights` is a file for the expert that judges each pick. `afresh`
    replaces what was annotated before.
    """
    games, threads = None if games is None else checked_games(games), thread_count(jobs)
    if events_only and weights is not None:
        raise InputError("--weights judge situations, which --events-only leaves out")
    # A run's folder may hold more games than when it was opened.
    opened, reporter = Run(run.path if isinstance(run, Run) else run), Reporter(quiet)
    file = None if weights is None else Path(os.path.expanduser(weights))
    writers = [w for part in opened._parts for w in _writers(part, games, not events_only, file)]
    with _claimed(writers, afresh):
        try:
            _annotate(writers, opened.path, threads, reporter)
        except KeyboardInterrupt:
            reporter.say("Stopped. What is finished is kept; run the same command again to resume.")
            raise
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT):
                raise
            problem = "the disk is full. Make room, and run the same command again"
            raise OSError(error.errno, problem, str(opened.path)) from None
        finally:
            _warn_of_misfits(writers)
    return opened
