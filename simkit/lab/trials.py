"""Playing a study's scenario with some edits, and measuring it. Each trial is an ordinary run."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from simkit.analysis.run import Run
from simkit.analysis.sample import Sample
from simkit.lab.study import Changes, Study
from simkit.lab.targets import Target, log_level, measured
from simkit.runs.bots import Bots, Seating, seat_bots
from simkit.runs.folder import hashed_folder
from simkit.runs.progress import Voice, counted
from simkit.runs.runner import play_seated
from simkit.runs.scenario import Scenario

UNCHANGED = "unchanged"


def _shown(value: Any) -> str:
    return "none" if value in (None, "") else json.dumps(value, ensure_ascii=False)


def describe_changes(study: Study, changes: Changes) -> str:
    """Such as `house.chip_pool 48 -> 40`. A card is named once for all of its changes."""
    parts, last = [], ""
    for path, value in changes.items():
        subject = study.subject_of(path)
        name = f"{subject}: " * (subject != last) + path[-1] if subject else ".".join(path)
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
class Field:
    """Who plays, and on which deals."""

    role: str
    """What its runs' folders are named for."""
    bots: Bots
    bot_folder: Path
    seed: int

    def seating(self, scenario: Scenario) -> Seating:
        """The bots around this scenario's table."""
        return seat_bots(self.bots, scenario.game, self.bot_folder)


@dataclass(frozen=True)
class Trial:
    """One candidate's games."""

    changes: Changes
    sample: Sample
    results: pl.DataFrame
    """The rows of `measured` for every target."""


@dataclass(frozen=True)
class Trials:
    """Plays in a study's folder, and finds there any games already played."""

    study: Study
    targets: Sequence[Target]
    folder: Path
    jobs: int | None
    voice: Voice

    def _sample(self, scenario: Scenario, field: Field, deals: int) -> Sample:
        seating, log = field.seating(scenario), log_level(self.targets)
        identity = {"rules": scenario.game.resolved(), "bots": seating.names}
        out = self.folder / hashed_folder(field.role, identity).name
        games = deals * seating.rotations
        play_seated(
            scenario,
            seating,
            games=games,
            seed=field.seed,
            jobs=self.jobs,
            out=out,
            log=log,
            quiet=True,
        )
        return Sample(Run(out)._only_part(), range(deals))

    def play(self, changes: Changes, field: Field, deals: int) -> Trial:
        """The same as `measure`, with a line of progress."""
        edit = describe_changes(self.study, changes)
        self.voice.say(f"{field.role}, {counted(deals, 'deal')}: {edit}")
        return self.measure(changes, field, deals)

    def measure(self, changes: Changes, field: Field, deals: int) -> Trial:
        """Play the first deals of the edited scenario, and of any that a target is `like`."""
        sample = self._sample(self.study.scenario.edited(changes), field, deals)
        results = [
            measured(
                target, sample, self._sample(target.like, field, deals) if target.like else None
            )
            for target in self.targets
        ]
        return Trial(changes, sample, pl.concat(results))
