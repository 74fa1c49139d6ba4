"""What can be asked of games, and the answer that comes back."""

import itertools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from simkit.analysis.dataset.sample import Sample
from simkit.analysis.scan.columns import FORECASTS, by_table
from simkit.analysis.scan.games import Games
from simkit.analysis.scan.group_keys import GroupKeys
from simkit.analysis.stats.blending import NetErrors, with_heavy_tails
from simkit.analysis.stats.censoring import BIAS_BOUND
from simkit.analysis.stats.rates import Mean, Moments, Tally, estimate_columns, numbers
from simkit.analysis.stats.verdicts import DECAY, FEWEST_DEALS
from simkit.analysis.stats.wilson import ALPHA, Floats
from simkit.core.lexicon import Lexicon
from simkit.runs.storage.store import TABLE_LEVELS


def _always(sample: Sample) -> bool:
    return True


def having(feature: str) -> Callable[[Sample], bool]:
    """For `Aggregate.in_play`: one of `Game.features`."""
    return lambda sample: feature in sample.features


@dataclass(frozen=True, kw_only=True)
class Aggregate:
    """A sum over games, and what a run needs for it."""

    table: str
    reads: tuple[str, ...] = ()
    """Such as `players.score`. Only these are read, and a game that lacks one is not asked."""
    in_play: Callable[[Sample], bool] = _always

    def applies(self, sample: Sample) -> bool:
        """Whether it is in play, and no logged table lacks a column that it reads."""
        needed = [column for column in self.reads if column not in FORECASTS]
        return self.in_play(sample) and all(
            sample.has_column(table, name)
            for table, names in by_table(needed, sample.lexicon).items()
            for name in names
            if sample.part.has(table)
        )

    @property
    def log_level(self) -> str:
        """The least `--log` that writes all that it reads."""
        tables = (column.split(".")[0] for column in self.reads)
        return max(["games", *tables], key=TABLE_LEVELS.__getitem__)

    def lacks(self, sample: Sample) -> str | None:
        """What a run would need for an answer, if anything."""
        if not sample.part.has(self.log_level):
            return f"--log {self.log_level} or higher, and this run has --log {sample.manifest.log}"
        return None

    def suits(self, sample: Sample) -> bool:
        """Whether it applies, and is logged."""
        return self.applies(sample) and self.lacks(sample) is None


@dataclass(frozen=True, kw_only=True)
class Question(Aggregate):
    """Some measures, each for the same groups."""

    title: str | Callable[[Lexicon], str]
    """A function, if it has a word that differs between games."""
    groups: Callable[[GroupKeys], Mapping[str, Sequence[Any]]]
    """Each key's values. There is a group for every combination, the last key changing fastest."""
    measures: tuple[Mean, ...]
    tally: Callable[[Games], Sequence[Tally]]
    """One for each measure."""
    by_log_keys: bool = False
    """Whether its groups are keys of the log, which a page puts in words, and not names."""
    net_errors: tuple[NetErrors, ...] = ()
    """If a tally is split by forecasts: one for each value of the first key, or one for all.

    The last key then names a card.
    """

    def title_in(self, lexicon: Lexicon) -> str:
        """In one game's words."""
        return self.title if isinstance(self.title, str) else self.title(lexicon)

    def keys(self, group_keys: GroupKeys) -> pl.DataFrame:
        """A row for each group."""
        groups = self.groups(group_keys)
        if not groups:
            return pl.DataFrame()
        return pl.DataFrame(list(itertools.product(*groups.values())), list(groups), orient="row")


@dataclass(frozen=True, kw_only=True)
class Count(Aggregate):
    """Any array that adds up across deals."""

    count: Callable[[Games], Floats]


@dataclass(frozen=True)
class Answer:
    """A question's sums over a sample."""

    question: Question
    keys: pl.DataFrame
    moments: dict[str, Moments]
    par: float
    bias_bound: dict[str, Floats]
    """For each measure and group: how far unfinished games could move it."""
    plain: dict[str, Moments]
    """What `moments` would be if they did not lean on a net's forecasts."""
    decay: dict[str, Floats]
    """For a measure that does lean on them: its `DECAY`."""

    def frame(self, judged: str | None = None, neutral: float = 0) -> pl.DataFrame:
        """The groups that have any rows, with each measure's estimate.

        The measure to be `judged` also gets `joint_low` and `joint_high`: intervals of its
        distance from `neutral` that hold for every row at once. It gets its `BIAS_BOUND` too,
        and any `DECAY`.
        """
        columns = self.keys.get_columns()
        for measure in self.question.measures:
            moments = self.moments[measure.name]
            interval = measure.interval(moments, self.par)
            columns += estimate_columns(measure.name, moments.mean, interval, moments.size)
            if measure.forecast:
                plain = self.plain[measure.name]
                ends = measure.interval(plain, self.par)
                columns += estimate_columns(f"plain_{measure.name}", plain.mean, ends, plain.size)
            if measure.name == judged:
                enough = moments.deals >= FEWEST_DEALS
                alpha = ALPHA / max(1, enough.sum())
                joint = measure.interval(moments, self.par, alpha)
                if judged in self.decay:
                    joint = with_heavy_tails(moments.mean, joint, self.decay[judged], alpha)
                    columns.append(numbers(DECAY, self.decay[judged]))
                for name, limit in zip(("joint_low", "joint_high"), joint, strict=True):
                    columns.append(numbers(name, np.where(enough, limit - neutral, np.nan)))
                columns.append(numbers(BIAS_BOUND, self.bias_bound[judged]))
        used = np.any([moments.size > 0 for moments in self.moments.values()], axis=0)
        return pl.DataFrame(columns).filter(used)
