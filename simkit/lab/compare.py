"""Two scenarios on the same deals."""

import functools
import math
import os
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl

from simkit.analysis.dataset.caveats import Caveats
from simkit.analysis.dataset.sample import Sample
from simkit.analysis.differences import differences
from simkit.analysis.measures.effects import ANY_STAGE
from simkit.analysis.measures.registry import QUESTIONS
from simkit.analysis.run import Run
from simkit.analysis.scan.group_keys import GroupKeys
from simkit.analysis.stats.censoring import BIAS_BOUND
from simkit.analysis.stats.verdicts import checked_points
from simkit.core.errors import InputError
from simkit.core.game import MAX_SEED
from simkit.lab.folders import Experiment, Out, claim, folder_for
from simkit.runs import defaults
from simkit.runs.arguments import checked_games, checked_jobs, checked_log, checked_seed
from simkit.runs.bots.seating import Bots
from simkit.runs.progress import Reporter, counted, designers_notes
from simkit.runs.runner import play_seated, seating_for
from simkit.runs.scenario import ScenarioSource, load_scenario
from simkit.runs.storage.store import MANIFEST

FIRST_LOOK_DEALS = 200
MOST_GROWTH = 8
OVERSHOOT = 1.1
"""Times the deals that a precision is forecast to need, so that one more look usually does."""

Side = ScenarioSource | Run


@dataclass(frozen=True)
class ComparisonPlan:
    """How two scenarios are to be played, as the user gave it."""

    games: int | None
    seed: int
    jobs: int | None
    bots: Bots | None
    log: str
    precision: float | None
    paired: bool
    quiet: bool
    allow_code: bool


@dataclass(frozen=True)
class Compared:
    """Two samples, and how they differ."""

    folder: Path
    a: Sample
    b: Sample
    group_keys: GroupKeys
    threshold: float
    differences: pl.DataFrame
    caveats: Caveats
    precision: float | None = None
    """The half-width asked for, in points."""

    @property
    def paired(self) -> bool:
        """Whether both played the same deals."""
        return self.a.manifest.seed == self.b.manifest.seed

    @property
    def changed_cards(self) -> list[str]:
        """Those that were edited, added or removed."""
        a, b = ({row[0]: row for row in side.card_info.rows()} for side in (self.a, self.b))
        return [name for name in a | b if a.get(name) != b.get(name)]

    @property
    def half_width(self) -> float:
        """What `precision` is held against, in points."""
        return widest(self.differences, self.changed_cards)


def widest(frame: pl.DataFrame, cards: Collection[str]) -> float:
    """Half the widest interval, in points, of start worlds' win rates and these cards' effects."""
    worlds = (pl.col("table") == "start_worlds") & (pl.col("measure") == "win_rate")
    effects = (pl.col("table") == "card_effects") & (pl.col("detail") == ANY_STAGE)
    rows = frame.filter(worlds | (effects & pl.col("subject").is_in(list(cards))))
    widths = (pl.col(f"{name}_high") - pl.col(f"{name}_low") for name in ("difference", "b", "a"))
    return float(50 * (rows.select(pl.coalesce(widths).max()).item() or 0))


def until_precise(look: Callable[[int], Compared], precision: float, most: int) -> Compared:
    """Look at ever more deals, until the intervals are narrow enough or `most` are played.

    When to stop depends on the intervals' widths and not on the differences, so it biases nothing.
    If most games are unfinished, more of them would decide nothing.
    """
    deals = min(most, FIRST_LOOK_DEALS)
    while (found := look(deals)).half_width > precision and deals < most:
        if found.caveats.mostly_unfinished:
            break
        growth = min(MOST_GROWTH, OVERSHOOT * (found.half_width / precision) ** 2)
        deals = min(most, math.ceil(deals * growth))
    return found


def compare_samples(
    folder: Path, a: Sample, b: Sample, threshold: float, precision: float | None = None
) -> Compared:
    """Every measure that both have."""
    group_keys = GroupKeys.of(a, b)
    frame = differences(a, b, group_keys, QUESTIONS.values(), threshold).drop(BIAS_BOUND)
    caveats = Caveats.gathered([a.caveats("of A"), b.caveats("of B")])
    return Compared(folder, a, b, group_keys, threshold, frame, caveats, precision)


def _check_same_game(a: str, b: str) -> None:
    if a != b:
        raise InputError(f"A is of the game {a!r} and B of {b!r}; they have no measures in common")


def _opened(side: Side) -> Side:
    if isinstance(side, str | os.PathLike) and Path(os.path.expanduser(side), MANIFEST).exists():
        return Run(side)
    return side


def _compare_runs(a: Run, b: Run, out: Out, threshold: float) -> Compared:
    parts = a._only_part(), b._only_part()
    _check_same_game(*(part.manifest.game for part in parts))
    deals = range(min(Sample(part).unbroken_deals for part in parts))
    if not deals:
        raise InputError(f"{a.path} and {b.path}: one lacks its first deal; resume it first")
    one, other = (Sample(part, deals) for part in parts)
    identity = {"runs": [str(part.folder) for part in parts]}
    folder = folder_for(out, "comparison", f"{parts[0].name}-{parts[1].name}", identity)
    with claim(folder, "comparison", identity):
        found = compare_samples(folder, one, other, threshold)
    partial = (
        Caveats.if_partial(part, f"Run {side} ({part.name})")
        for side, part in zip("AB", parts, strict=True)
    )
    return replace(found, caveats=Caveats.gathered([found.caveats, *partial]))


def _compare_scenarios(
    a: ScenarioSource, b: ScenarioSource, plan: ComparisonPlan, out: Out, threshold: float
) -> Compared:
    precision = plan.precision
    if precision is not None:
        precision = checked_points("precision", precision, zero=False)
    most = defaults.GAMES if precision is None else defaults.MOST_COMPARED_GAMES
    most = checked_games(most if plan.games is None else plan.games)
    seed, jobs, log = checked_seed(plan.seed), checked_jobs(plan.jobs), checked_log(plan.log)
    scenarios = load_scenario(a, plan.allow_code), load_scenario(b, plan.allow_code)
    _check_same_game(*(scenario.game.name for scenario in scenarios))
    seatings = [seating_for(scenario, plan.bots) for scenario in scenarios]
    seeds = seed, seed if plan.paired else (seed + 1) % (MAX_SEED + 1)
    identity = {
        side: {"rules": scenario.game.resolved(), "bots": seating.names, "seed": number, "log": log}
        for side, scenario, seating, number in zip("ab", scenarios, seatings, seeds, strict=True)
    }
    reporter = Reporter(plan.quiet)
    for letter, scenario in zip("AB", scenarios, strict=True):
        for line in designers_notes(scenario.game):
            reporter.say(f"In {letter}: {line}")

    def play(folder: Path, side: int, deals: int) -> Sample:
        seating, place = seatings[side], folder / "ab"[side]
        games = deals * seating.rotations
        play_seated(
            scenarios[side],
            seating,
            games=games,
            seed=seeds[side],
            jobs=jobs,
            out=place,
            log=log,
            quiet=plan.quiet,
        )
        return Sample(Run(place)._only_part(), range(deals))

    def look(folder: Path, deals: int) -> Compared:
        one, other = (play(folder, side, deals) for side in (0, 1))
        found = compare_samples(folder, one, other, threshold, precision)
        if precision is not None:
            reporter.say(f"After {counted(deals, 'deal')}: within {found.half_width:.2f} points.")
        return found

    def compare_in(folder: Path) -> Compared:
        deals = math.ceil(most / max(seating.rotations for seating in seatings))
        if precision is None:
            return look(folder, deals)
        return until_precise(functools.partial(look, folder), precision, deals)

    name = "-".join(scenario.name for scenario in scenarios)
    specs = [spec for seating in seatings for spec in seating.specs]
    return Experiment("comparison", name, identity, specs).carry_out(out, compare_in, reporter)


def compare(a: Side, b: Side, plan: ComparisonPlan, out: Out, threshold: float) -> Compared:
    """Play two scenarios, or take two runs as they are."""
    threshold = checked_points("threshold", threshold)
    first, second = _opened(a), _opened(b)
    if not isinstance(first, Run) and not isinstance(second, Run):
        return _compare_scenarios(first, second, plan, out, threshold)
    if not isinstance(first, Run) or not isinstance(second, Run):
        raise InputError("give two scenarios or two runs, not one of each")
    if (plan.games, plan.precision, plan.bots) != (None, None, None):
        raise InputError("two runs are compared as they are, with no games, precision or bots")
    return _compare_runs(first, second, out, threshold)
