"""Playing the same deals once for each forced action, and once with the call left to the bot."""

import math
from collections.abc import Generator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from simkit.analysis.dataset.caveats import ROUND_LIMIT, Caveats
from simkit.analysis.dataset.sample import Sample
from simkit.analysis.run import Run
from simkit.core.errors import BotError, InputError
from simkit.lab.folders import Experiment, Out
from simkit.lab.pace import cores_for, game_cost
from simkit.runs import defaults
from simkit.runs.arguments import checked_games, checked_jobs, checked_seed, whole
from simkit.runs.bots.seating import Bots, Seating
from simkit.runs.crew import WORKER_START_SECONDS
from simkit.runs.progress import Reporter, check_engine, counted, designers_notes, duration, size
from simkit.runs.runner import play_seated, unattended_seating
from simkit.runs.scenario import Scenario, ScenarioSource, load_scenario
from simkit.runs.schedule import missing
from simkit.runs.storage.store import list_shards

FREE = "own_choice"
"""In place of an action: the games in which the bot makes the call."""
LOG = "rounds"
"""The lowest level that shows which calls were made."""
MAX_GAMES = 1_000_000
NO_START_WORLD = "(none)"


@dataclass(frozen=True)
class Request:
    """What to force, and how to play it, as the user gave it."""

    round: int
    seat: int
    actions: str | Sequence[str] | None
    games: int
    seed: int
    jobs: int | None
    bots: Bots | None
    allow_code: bool


@dataclass(frozen=True)
class Played:
    """The games of every action."""

    folder: Path
    scenario: Scenario
    round: int
    seat: int
    sample: Sample
    """The run in which nothing is forced."""
    games: dict[str, pl.DataFrame]
    """For `FREE` and each action, the same games in the same order.

    Each has the seat's `start_world` and `win`, whether the game was `unfinished`, and the seat's
    `calls` in the round, which are null if the game ended before it.
    """
    caveats: Caveats


def _seats(scenario: Scenario) -> dict[str, Any]:
    """Its `seats`, with one spelling for each name."""
    return dict(scenario.game.resolved()["settings"].get("seats", {}))


def _forcing(scenario: Scenario, seat: int, number: int, action: str | None) -> Scenario:
    """The seat takes its start world at random, so that those that bots avoid are tried too."""
    seats = _seats(scenario)
    own = seats.get(str(seat), {})
    calls = own.get("actions", {}) | ({} if action is None else {str(number): [action]})
    keys = {"actions": calls, "skip_forbidden": True, "random_start": not own.get("start_world")}
    return scenario.edited({("seats",): seats | {str(seat): own | keys}})


def _variants(scenario: Scenario, seat: int, number: int, asked: object) -> dict[str, Scenario]:
    """By action. Unless asked for by name, one that the scenario's own plan rules out is left."""
    if str(number) in _seats(scenario).get(str(seat), {}).get("actions", {}):
        raise InputError(
            f"{scenario.place}: already forces seat {seat}'s action in round {number};"
            " remove that, or give another round or seat"
        )
    named = asked.split(",") if isinstance(asked, str) else asked
    if named is not None and not (
        isinstance(named, list | tuple) and all(isinstance(name, str) for name in named)
    ):
        raise InputError(f"actions: should be a list of names, not {asked!r:.60}")
    variants, refusals = {}, []
    for name in scenario.game.actions if named is None else named:
        try:
            variant = _forcing(scenario, seat, number, name)
        except InputError as error:
            refusals.append(str(error).partition(f"actions.{number}: ")[2] or str(error))
        else:
            (action,) = _seats(variant)[str(seat)]["actions"][str(number)]
            variants[action] = variant
    if refusals and (named is not None or not variants):
        raise InputError(refusals[0]).at("round" if named is None else "actions")
    if len(variants) < 2:
        raise InputError("actions: name at least two to compare")
    return {FREE: _forcing(scenario, seat, number, None), **variants}


def _forecast(cost: tuple[float, float], left: int, jobs: int | None) -> str:
    cores = cores_for(jobs)
    seconds = left * cost[0] / cores + WORKER_START_SECONDS
    return f"with {counted(cores, 'job')}: about {duration(seconds)} and {size(left * cost[1])}"


def _results(run: Run, sample: Sample, seat: int, number: int) -> pl.DataFrame:
    return run.sql(
        f"""
        SELECT
            coalesce(start_world, '{NO_START_WORLD}') AS start_world, win,
            end_reason = '{ROUND_LIMIT}' AS unfinished, calls
        FROM games JOIN players USING (game_id) LEFT JOIN (
            SELECT game_id, {sample.lexicon.calls} AS calls FROM rounds
            WHERE seat = {seat} AND round = {number}
        ) USING (game_id)
        WHERE seat = {seat} AND game_id < {sample.span.end}
        ORDER BY game_id
        """
    )


@dataclass(frozen=True)
class _Runs:
    """One for each variant, each in the folder of its name."""

    variants: dict[str, Scenario]
    seating: Seating
    games: int
    seed: int
    jobs: int | None

    def play(self, folder: Path, reporter: Reporter) -> Generator[str, None, None]:
        """Play what is missing, and name each variant as it is done.

        A finished run is still checked against the bots.
        """
        lacking = {
            action: sum(gap.games for gap in missing(list_shards(folder / action), self.games))
            for action in self.variants
        }
        total, left = self.games * len(lacking), sum(lacking.values())
        if left < total:
            plan = "resuming" if left else "there is nothing to play"
            reporter.say(f"{folder} already holds {counted(total - left, 'game')}; {plan}.")
        if left and not reporter.quiet:
            # A bot that fails is left to the run, which saves its position.
            with suppress(BotError):
                cost = game_cost(self.variants[FREE].game, self.seating, self.seed, self.games, LOG)
                forecast = _forecast(cost, left, self.jobs)
                reporter.say(f"Playing {counted(left, 'game')} {forecast}, in {folder}")
        try:
            with Reporter(reporter.quiet or not left).bar(total - left, total) as advance:
                for action, variant in self.variants.items():
                    play_seated(
                        variant,
                        self.seating,
                        games=self.games,
                        seed=self.seed,
                        jobs=self.jobs,
                        out=folder / action,
                        log=LOG,
                        quiet=True,
                    )
                    if lacking[action]:
                        advance(lacking[action])
                    yield action
        except KeyboardInterrupt:
            reporter.say(f"Stopped: the games are kept in {folder}. The same command resumes.")
            raise


def play_openings(source: ScenarioSource, request: Request, out: Out, reporter: Reporter) -> Played:
    """Nothing is written until all input is valid."""
    games, seed = checked_games(request.games, MAX_GAMES), checked_seed(request.seed)
    jobs, scenario = checked_jobs(request.jobs), load_scenario(source, request.allow_code)
    rules = scenario.game.resolved()
    number = whole("round", request.round, 1, rules["settings"][ROUND_LIMIT])
    seat = whole("seat", request.seat, 0, scenario.game.players - 1)
    variants = _variants(scenario, seat, number, request.actions)
    seating = unattended_seating(scenario, request.bots, defaults.OPENINGS_BOT)
    deals = math.ceil(games / seating.rotations)
    runs = _Runs(variants, seating, deals * seating.rotations, seed, jobs)
    bots = ", ".join(dict.fromkeys(seating.names))
    reporter.say(f"{scenario.game.describe()}; {bots}; seed {seed}")
    for line in designers_notes(scenario.game):
        reporter.say(line)
    reporter.say(
        f"Seat {seat} plays {counted(deals, 'deal')} with each of {len(variants) - 1} actions in"
        f" round {number}, and with its own choice."
    )
    check_engine()

    def play_in(folder: Path) -> Played:
        samples, results = {}, {}
        with closing(runs.play(folder, reporter)) as finished:
            for action in finished:
                run = Run(folder / action)
                samples[action] = Sample(run._only_part(), range(deals))
                results[action] = _results(run, samples[action], seat, number)
                if results[FREE]["calls"].is_null().all():
                    longest = f"the longest had {samples[FREE].outcomes['rounds'].max()!r}"
                    raise InputError(f"round: no game reached round {number}; {longest}")
        caveats = Caveats.gathered(
            sample.caveats(f"with {action}") for action, sample in samples.items()
        )
        return Played(folder, scenario, number, seat, samples[FREE], results, caveats)

    identity = {"rules": rules, "bots": seating.names, "seed": seed, "round": number, "seat": seat}
    experiment = Experiment("openings", scenario.name, identity, seating.specs)
    return experiment.carry_out(out, play_in, reporter)
