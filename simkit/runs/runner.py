"""A run from start to finish: check the request, claim the folder, play what is missing."""

import errno
import os
import shutil
import uuid
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from simkit.core.errors import BotError, InputError
from simkit.core.play.watchdog import bot_seconds
from simkit.runs.arguments import checked_games, checked_jobs, checked_log, checked_seed
from simkit.runs.bots.class_code import note_played
from simkit.runs.bots.seating import Bots, Seating, input_files, seat_bots
from simkit.runs.bots.signatures import same_bots, signature_of
from simkit.runs.bots.spot_check import SpotCheck
from simkit.runs.cluster.connection import current_cluster
from simkit.runs.crew import WORKER_START_SECONDS, crew_for
from simkit.runs.progress import Reporter, check_engine, counted, designers_notes, duration, size
from simkit.runs.scenario import Scenario, ScenarioSource, load_scenario
from simkit.runs.schedule import Cost, cut, missing, probe, read_slice, slice_of
from simkit.runs.storage.damage import card_info_fault
from simkit.runs.storage.failures import clear_failures, save_failure
from simkit.runs.storage.folder import claim, default_folder, in_own_folder, other_run
from simkit.runs.storage.parquet import parquet_bytes
from simkit.runs.storage.store import (
    SLICES,
    Manifest,
    Shard,
    Signature,
    first_seal,
    list_shards,
    write_manifest,
)
from simkit.runs.version import __version__, engine_hash
from simkit.runs.worker import Job, Played, ShardPlayer


def seating_for(scenario: Scenario, bots: Bots | None) -> Seating:
    """The bots named, or else the scenario's."""
    try:
        if bots is None:
            return seat_bots(scenario.allowed_bots(), scenario.game, scenario.folder)
        return seat_bots(bots, scenario.game, Path())
    except InputError as error:
        raise error.at("bots" if bots is not None else f"{scenario.place}: bots") from None


def unattended_seating(scenario: Scenario, bots: Bots | None, usual: str) -> Seating:
    """For an experiment: the bots named, or the scenario's, or else the `usual` one. No person."""
    seating = seating_for(scenario, usual if bots is None and "bots" not in scenario.keys else bots)
    if seating.has_person:
        raise InputError("bots: a person cannot play so many games; name another bot")
    return seating


def _manifest(scenario: Scenario, seating: Seating, games: int, seed: int, log: str) -> Manifest:
    """Passed through JSON, so that it compares equal to its own copy on disk."""
    manifest = Manifest(
        simkit=__version__,
        engine=engine_hash(),
        name=scenario.name.encode(errors="replace").decode(),
        game=scenario.game.name,
        description=scenario.game.describe(),
        rules=scenario.game.resolved(),
        bots=seating.names,
        bot_code={spec.name: spec.code for spec in seating.specs},
        automata=list(scenario.game.automata),
        rotations=seating.rotations,
        seed=checked_seed(seed),
        log=checked_log(log),
        games=checked_games(games),
    )
    return Manifest.model_validate_json(manifest.model_dump_json())


def _count(shards: list[Shard]) -> int:
    return sum(shard.games for shard in shards)


class _Runner:
    """One command's work on a run, new or resumed, in a folder that it has claimed."""

    def __init__(
        self, folder: Path, player: ShardPlayer, seating: Seating, reporter: Reporter, span: Shard
    ) -> None:
        self.folder, self.player, self.seating, self.reporter = folder, player, seating, reporter
        self.manifest, self.span = player.manifest, span

    def gaps(self) -> list[Shard]:
        return missing(list_shards(self.player.folder), self.span.end, self.span.first)

    def begin(self, old: Manifest | None, notes: Sequence[str]) -> None:
        """Record what is asked for, and say what is there already."""
        new, say = self.manifest, self.reporter.say
        say(f"{new.description}; {', '.join(dict.fromkeys(new.bots))}; seed {new.seed}")
        for line in notes:
            say(line)
        shards = list_shards(self.folder)
        games = max([new.games, *(shard.end for shard in shards)])
        stored = (old or new).model_copy(update={"games": games})
        # A manifest that was lost has no sums, and is written again too.
        if stored != old or not stored.card_info or card_info_fault(self.folder, stored):
            write_manifest(self.folder, stored, parquet_bytes(self.player.game.card_info()))
        if self.span.games < new.games:
            say(f"This slice is games {self.span.span}, of {new.games:,}.")
        if shards and not self.seating.has_person:
            plan = "resuming" if self.gaps() else "there is nothing to play"
            say(f"{self.folder} already holds {counted(_count(shards), 'game')}; {plan}.")
        if games % new.rotations and not self.seating.has_person:
            say(
                f"Each deal is played in {new.rotations} seatings, and the last in only "
                f"{games % new.rotations}: a multiple of {new.rotations} games is exactly fair."
            )

    def _forecast(self, games: int, left: int, cost: Cost, jobs: int, cores: int) -> None:
        needed, free = cost.bytes_for(games), shutil.disk_usage(self.player.folder).free
        if left and cost.bytes_for(left) > free:
            raise InputError(
                f"{self.folder}: {counted(games, 'game')} need about {size(needed)}, and the disk"
                f" has {size(free)} free; give a lower --log, fewer --games or another --out"
            )
        seconds = left * cost.seconds / min(jobs, cores) + WORKER_START_SECONDS * (jobs > 1)
        self.reporter.say(
            f"Playing {counted(games, 'game')} with {counted(jobs, 'job')}: about "
            f"{duration(seconds)} and {size(needed)}, in {self.folder}"
        )

    def play(self, asked_jobs: int | None) -> None:
        """Play the games that the folder lacks."""
        if self.seating.has_person:
            from simkit.runs.sitting.sitting import Sitting

            sitting = Sitting(self.folder, self.player, self.seating, self.reporter.after_game)
            sitting.play(self.gaps(), self.span.games == self.manifest.games)
            return
        if not (before := self.gaps()):
            return
        fewest = max(1, *(bot.batch_size for bot in self.player.bots))
        cost = probe(self.player, max(before, key=lambda gap: gap.games), fewest)
        gaps = self.gaps()
        left = _count(gaps)
        cluster, crew = current_cluster(), crew_for(self.seating.specs, self.manifest.engine)
        jobs = cluster.threads(asked_jobs) if cluster else crew.jobs_for(asked_jobs, left, cost)
        self._forecast(_count(before), left, cost, jobs, jobs if cluster else os.cpu_count() or 1)
        with self.reporter.bar(self.span.games - left, self.span.games) as advance:

            def finished(played: Played) -> None:
                cost.learn(played)
                advance(played.games)

            if cluster:
                results = cluster.play(self.player, self.seating.specs, cut(gaps, cost, jobs), jobs)
                with closing(results):
                    for played in results:
                        finished(played)
            elif jobs == 1:
                for shard in cut(gaps, cost, jobs):
                    finished(self.player.play(shard))
            else:
                from simkit.runs.pool import play_in_workers

                folder, specs = self.player.folder, self.seating.specs
                job = Job(uuid.uuid4().hex, folder, self.manifest, specs, self.player.signature)
                play_in_workers(crew, job, cut(gaps, cost, jobs), jobs, finished)
        clear_failures(self.player.folder)

    def kept(self) -> str:
        """What a run that stops early leaves."""
        if self.seating.has_person:
            return f"your play so far is saved in {self.folder}"
        done = self.span.games - _count(self.gaps())
        return f"{done:,} of {counted(self.span.games, 'game')} are kept in {self.folder}"


def _claim_and_play(runner: _Runner, jobs: int | None, notes: Sequence[str]) -> Path:
    """Claim a run's folder and play there."""
    folder, player = runner.folder, runner.player
    check = SpotCheck(player.folder, player.game, runner.manifest, runner.seating)
    with claim(folder, runner.manifest, check.difference) as old:
        # The spot check has passed, so new games go with those that are there.
        runner.player = replace(player, signature=_signature_in(folder, player.signature))
        try:
            runner.begin(old, notes)
            runner.play(jobs)
            check.remember_passed()
        except BotError as error:
            path = folder / save_failure(player.folder, error).name
            problem = f"{error.problem}\nThe position is in {path}; {runner.kept()}."
            raise BotError(error.bot, error.game_id, problem, error.position) from error.__cause__
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT):
                raise
            problem = (
                f"the disk is full; {runner.kept()}. Make room, and run the same command again"
            )
            raise OSError(error.errno, problem, str(folder)) from None
        except KeyboardInterrupt:
            runner.reporter.say(f"Stopped: {runner.kept()}. Run the same command again to resume.")
            raise
        finally:
            for spec in runner.seating.specs:
                if isinstance(spec.origin, type):
                    note_played(spec.origin)
    return folder


def _signature_in(folder: Path, otherwise: Signature | None) -> Signature | None:
    """That of the games in a folder, if it has any."""
    seal = first_seal(folder)
    return seal.signature if seal else otherwise


def _check_other_slices(home: Path, own: Signature | None) -> None:
    """A slice joins only those whose bots play as its own do."""
    for folder in sorted(home.glob("*-of-*")):
        if not same_bots(_signature_in(folder, own), own):
            raise other_run(home, [f"the bots of slice {folder.name} picked differently"])


def play_run(
    source: ScenarioSource, *, bots: Bots | None, allow_code: bool = False, **options: Any
) -> Path:
    """Read a scenario and its bots, and go on as `play_seated`."""
    scenario = load_scenario(source, allow_code)
    seating, notes = seating_for(scenario, bots), designers_notes(scenario.game)
    return play_seated(scenario, seating, notes=notes, **options)


def play_seated(
    scenario: Scenario,
    seating: Seating,
    *,
    games: int,
    seed: int,
    jobs: int | None,
    out: str | os.PathLike[str] | None,
    log: str,
    quiet: bool = False,
    shard: str | None = None,
    notes: Sequence[str] = (),
    on_games: Callable[[int], None] | None = None,
    after_game: Callable[[Path, int], None] | None = None,
) -> Path:
    """Play or resume a run, and return its folder. Nothing is written until all input is valid.

    `on_games` is told of each number of games that finish, and `after_game` of the folder and the
    id of each that a person has played.
    """
    jobs, reporter = checked_jobs(jobs), Reporter(quiet, on_games, after_game)
    manifest = _manifest(scenario, seating, games, seed, log)
    number, slices = (1, 1) if shard is None else read_slice(shard)
    span = slice_of(manifest.games, manifest.rotations, number, slices)
    bot_seconds()
    check_engine()
    if cluster := current_cluster():
        cluster.threads()
    files = input_files(seating.specs)
    signature = signature_of(scenario.game, manifest, seating) if slices > 1 else None

    def play_in(folder: Path) -> Path:
        if out is None and slices > 1:
            home = folder.with_name(folder.name + SLICES)
            _check_other_slices(home, signature)
            folder = home / f"{number}-of-{slices}"
        player = ShardPlayer(
            folder.absolute(), manifest, scenario.game, seating.entrants, files, signature
        )
        return _claim_and_play(_Runner(folder, player, seating, reporter, span), jobs, notes)

    if out is None:
        return in_own_folder(default_folder(manifest), play_in, reporter)
    return play_in(Path(os.path.expanduser(out)))
