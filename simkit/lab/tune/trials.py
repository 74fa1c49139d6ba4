"""Playing a study's scenario with some edits, and measuring it. Each trial is an ordinary run."""

import dataclasses
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from simkit.analysis.dataset.caveats import Caveats
from simkit.analysis.dataset.sample import Sample
from simkit.analysis.run import Run
from simkit.analysis.stats.censoring import BIAS_BOUND
from simkit.analysis.stats.wilson import critical
from simkit.lab.tune.edit_model import Reading
from simkit.lab.tune.study import Changes, Study
from simkit.lab.tune.targets import Target, log_level, measured
from simkit.runs.bots.seating import Bots, BotSpec, Seating, as_list, find_bots, reseat
from simkit.runs.progress import Reporter, counted
from simkit.runs.runner import play_seated
from simkit.runs.scenario import Scenario
from simkit.runs.storage.folder import hashed_folder

UNCHANGED = "unchanged"
UNMEASURED = 10.0
"""The miss of a target that a candidate's games never show, or mostly leave unfinished."""


def _shown(value: Any) -> str:
    return "none" if value in (None, "") else json.dumps(value, ensure_ascii=False)


def describe_changes(study: Study, changes: Changes) -> str:
    """Such as `house.chip_pool 48 -> 40`. A card is named once for all of its changes."""
    parts, last = [], ""
    for path, value in changes.items():
        subject = study.subject_of(path)
        name = (
            f"{subject}: " * (subject != last) + path[-1]
            if subject
            else ".".join(path[-1:] if len(path) > 3 else path)
        )
        parts.append(f"{name} {_shown(study.scenario.game.value_at(path))} -> {_shown(value)}")
        last = subject
    return ", ".join(parts) or UNCHANGED


def label_changes(study: Study, changes: Changes) -> str:
    """Short enough for a figure: only the new values, and no name if the study is of one card."""
    named = len({study.subject_of(path) for path in [*study.varied, *changes]} - {""}) > 1
    parts = (
        f"{study.subject_of(path) * named} {path[-1]} {_shown(value)}".strip()
        for path, value in changes.items()
    )
    return ", ".join(parts) or UNCHANGED


@dataclass(frozen=True)
class Lineup:
    """Who plays, and on which deals."""

    role: str
    """What its runs' folders are named for."""
    bots: Bots
    bot_folder: Path
    seed: int
    loaded: dict[object, list[BotSpec]] = dataclasses.field(default_factory=dict)
    """Bots are loaded once, so that an edit in the middle of a study cannot reach it."""

    def seating(self, scenario: Scenario) -> Seating:
        """The bots around this scenario's table."""
        listed = tuple(as_list(self.bots))
        if listed not in self.loaded:
            found = find_bots(listed, scenario.game, self.bot_folder)
            self.loaded[listed] = [spec for spec, _ in found]
        return reseat(self.loaded[listed], scenario.game)


@dataclass(frozen=True)
class Trial:
    """One candidate's games."""

    changes: Changes
    edit: str
    label: str
    """The changes in words, and in fewer."""
    sample: Sample
    results: pl.DataFrame
    """The rows of `measured` for every target."""


def reading(trial: Trial, deals: int) -> Reading:
    """Its misses, as the search takes them: at the worst that unfinished games allow."""
    miss, bias = pl.col("miss"), pl.col(BIAS_BOUND)
    worst = pl.when(bias.is_finite()).then(miss + pl.when(miss < 0).then(-bias).otherwise(bias))
    rows = trial.results.select(
        miss=(worst / pl.col("within")).fill_null(UNMEASURED),
        error=((pl.col("miss_high") - pl.col("miss_low")) / pl.col("within")).fill_null(UNMEASURED),
    )
    errors = np.maximum(0.01, rows["error"].to_numpy() / (2 * critical()))
    return Reading(deals, rows["miss"].to_numpy(), errors)


def worst_miss(trial: Trial) -> float:
    """Where 1 is as far as a target allows."""
    return float(abs(reading(trial, 0).misses).max())


@dataclass(frozen=True)
class Trials:
    """Plays in a study's folder, and finds there any games already played."""

    study: Study
    targets: Sequence[Target]
    folder: Path
    jobs: int | None
    reporter: Reporter
    caveats: dict[Path, Caveats]
    """Of each run that it has played so far."""
    context: str = ""
    """Goes before the words for an edit, where the study's scenario is one of several."""

    def sample(self, scenario: Scenario, lineup: Lineup, deals: int, name: str) -> Sample:
        """The first deals of any scenario. `name` tells them from the study's other games."""
        seating, log = lineup.seating(scenario), log_level(self.targets)
        identity = {"rules": scenario.game.resolved(), "bots": seating.names}
        out = self.folder / hashed_folder(lineup.role, identity).name
        games = deals * seating.rotations
        play_seated(
            scenario,
            seating,
            games=games,
            seed=lineup.seed,
            jobs=self.jobs,
            out=out,
            log=log,
            quiet=True,
        )
        sample = Sample(Run(out)._only_part(), range(deals))
        if out not in self.caveats or self.caveats[out].played[0].games < sample.games:
            self.caveats[out] = sample.caveats(f"of {name}, by {sample.bots}")
        return sample

    def play(self, changes: Changes, lineup: Lineup, deals: int) -> Trial:
        """The same as `measure`, with a line of progress."""
        edit = self.context + describe_changes(self.study, changes)
        self.reporter.say(f"{lineup.role}, {counted(deals, 'deal')}: {edit}")
        return self.measure(changes, lineup, deals)

    def measure(self, changes: Changes, lineup: Lineup, deals: int) -> Trial:
        """Play the first deals of the edited scenario, and of any that a target is `like`."""
        edit, label = (
            self.context + words(self.study, changes) for words in (describe_changes, label_changes)
        )
        sample = self.sample(self.study.scenario.edited(changes), lineup, deals, f"[{edit}]")
        results = []
        for target in self.targets:
            like = None
            if target.like:
                like = self.sample(target.like, lineup, deals, "the target's scenario")
            results.append(measured(target, sample, like))
        return Trial(changes, edit, label, sample, pl.concat(results))
