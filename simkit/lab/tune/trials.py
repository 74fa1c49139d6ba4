"""Playing a study's scenario with some edits, and measuring it. Each trial is an ordinary run."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from simkit.analysis.dataset.caveats import Caveats
from simkit.analysis.dataset.sample import Sample
from simkit.analysis.measures.cards import play_rates
from simkit.analysis.run import Run
from simkit.analysis.stats.censoring import BIAS_BOUND
from simkit.analysis.stats.wilson import critical
from simkit.core.tunables import KeyPath, value_in_words
from simkit.lab.tune.contests import contest_rows, contests
from simkit.lab.tune.edit_model import Reading
from simkit.lab.tune.lineups import Lineup
from simkit.lab.tune.progress import StudyProgress
from simkit.lab.tune.shortfalls import shortfalls
from simkit.lab.tune.study import Changes, Study
from simkit.lab.tune.targets import Target, measured
from simkit.runs.runner import play_seated
from simkit.runs.scenario import Scenario
from simkit.runs.storage.folder import hashed_folder

UNCHANGED = "unchanged"
UNMEASURED = 10.0
"""The miss of a target that a candidate's games never show, or mostly leave unfinished."""

InWords = Callable[[str], str]
"""Gives the words for a scenario's dotted key."""
OnGames = Callable[[int], None]


def describe_changes(study: Study, changes: Changes, edited: Scenario, in_words: InWords) -> str:
    """Such as `VP chip pool 48 -> 40`. A card is named once for all of its changes."""
    game = study.scenario.game
    cards = edited.game.cards_changed_from(game) if any(map(study.subject_of, changes)) else {}
    parts = []
    for path, value in changes.items():
        if (card := study.subject_of(path)) in cards:
            parts.append(f"{card}: {cards[card]}")
        else:
            values = map(value_in_words, (game.value_at(path), value))
            parts.append(f"{in_words('.'.join(path))} {' -> '.join(values)}")
    return ", ".join(dict.fromkeys(parts)) or UNCHANGED


def label_changes(study: Study, changes: Changes, in_words: InWords) -> str:
    """Short enough for a figure: only the new values, and no name if the study is of one card."""
    named = len({study.subject_of(path) for path in [*study.varied, *changes]} - {""}) > 1

    def label(path: KeyPath, value: Any) -> str:
        subject = study.subject_of(path)
        key = path[-1] if subject else ".".join(path)
        colon = ":" * isinstance(value, str)
        return f"{subject * named} {in_words(key)}{colon} {value_in_words(value)}".strip()

    return ", ".join(label(*change) for change in changes.items()) or UNCHANGED


@dataclass(frozen=True)
class Trial:
    """One candidate's games."""

    changes: Changes
    edit: str
    label: str
    """The changes in words, and in fewer."""
    deals: int
    bots: str
    sample: Sample
    """Its ordinary games, or if only contests are played, the first of those."""
    results: pl.DataFrame
    """The rows of `measured` for every target."""
    play_rates: pl.DataFrame | None
    """Of any cards that are to stay played."""

    @property
    def dead_cards(self) -> list[str]:
        """Those that are not."""
        return [] if self.play_rates is None else self.play_rates.filter("dead")["card"].to_list()


def reading(trial: Trial, with_play_rates: bool = False) -> Reading:
    """Its misses, as the search takes them: at the worst that unfinished games allow."""
    miss, bias = pl.col("miss"), pl.col(BIAS_BOUND)
    worst = pl.when(bias.is_finite()).then(miss + pl.when(miss < 0).then(-bias).otherwise(bias))
    rows = trial.results.select(
        miss=(worst / pl.col("within")).fill_null(UNMEASURED),
        error=((pl.col("miss_high") - pl.col("miss_low")) / pl.col("within")).fill_null(UNMEASURED),
    )
    misses, errors = rows["miss"].to_numpy(), rows["error"].to_numpy() / (2 * critical())
    if with_play_rates and trial.play_rates is not None:
        misses, errors = np.hstack([(misses, errors), shortfalls(trial.play_rates)])
    return Reading(trial.deals, misses, np.maximum(0.01, errors))


def worst_miss(trial: Trial) -> float:
    """Where 1 is as far as a target allows."""
    return float(abs(reading(trial).misses).max())


@dataclass(frozen=True)
class Trials:
    """Plays in a study's folder, and finds there any games already played."""

    study: Study
    targets: Sequence[Target]
    kept_played: Sequence[str]
    folder: Path
    jobs: int | None
    progress: StudyProgress
    in_words: InWords
    caveats: dict[Path, Caveats]
    """Of each run that it has played so far."""
    name: str = ""
    """Stands for the words of any edit, where the study's scenario is itself the candidate."""
    _samples: dict[tuple[Path, int], Sample] = field(default_factory=dict)

    def sample(
        self, scenario: Scenario, lineup: Lineup, deals: int, name: str, on_games: OnGames
    ) -> Sample:
        """The first deals of any scenario. `name` tells them from the study's other games."""
        seating = lineup.seating(scenario)
        identity = {"rules": scenario.game.resolved(), "bots": seating.names}
        out = self.folder / hashed_folder(lineup.role, identity).name
        if (out, deals) in self._samples:
            return self._samples[out, deals]
        of_cards = self.study.kept_played or any(
            target.question.log_level == "cards" for target in self.targets
        )
        play_seated(
            scenario,
            seating,
            games=deals * seating.rotations,
            seed=lineup.seed,
            jobs=self.jobs,
            out=out,
            log="cards" if of_cards else "games",
            quiet=True,
            on_games=on_games,
        )
        sample = self._samples[out, deals] = Sample(Run(out)._only_part(), range(deals))
        if out not in self.caveats or self.caveats[out].played[0].games < sample.games:
            self.caveats[out] = sample.caveats(f"of {name}, by {sample.bots}")
        return sample

    def play(self, changes: Changes, lineup: Lineup, deals: int) -> Trial:
        """Play the first deals of the edited scenario, and of any that a target is `like`.

        Each contest plays as many games as the ordinary table.
        """
        scenario, like_name = self.study.scenario.edited(changes), "the target's scenario"
        edit = self.name or describe_changes(self.study, changes, scenario, self.in_words)
        label = self.name or label_changes(self.study, changes, self.in_words)
        seating = lineup.seating(scenario)
        ordinary = bool(self.kept_played) or not all(t.is_contest for t in self.targets)
        tables = ordinary + sum(len(contests(t, "")) for t in self.targets if t.is_contest)
        key = lineup.role, *seating.names, edit
        with self.progress.trial(key, deals * seating.rotations, tables) as advance:

            def contest(target: Target, rules: Scenario, name: str) -> dict[str, Sample]:
                fewer = math.ceil(deals / self.study.scenario.game.players)
                return {
                    subject: self.sample(rules, table, fewer, name, advance)
                    for subject, table in lineup.contests(target, rules).items()
                }

            samples, results = [], []
            if ordinary:
                samples.append(self.sample(scenario, lineup, deals, f"[{edit}]", advance))
            for target in self.targets:
                if target.is_contest:
                    own = contest(target, scenario, f"[{edit}]")
                    likes = contest(target, target.like, like_name) if target.like else {}
                    results.append(contest_rows(target, own, likes))
                    samples += own.values()
                else:
                    like = None
                    if target.like:
                        like = self.sample(target.like, lineup, deals, like_name, advance)
                    results.append(measured(target, samples[0], like))
            rates = play_rates(samples[0], self.kept_played) if self.kept_played else None
        bots = ", ".join(dict.fromkeys(seating.names))
        return Trial(changes, edit, label, deals, bots, samples[0], pl.concat(results), rates)
