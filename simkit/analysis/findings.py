"""Every table that a report has on one run."""

from dataclasses import dataclass

import polars as pl

from simkit.analysis.dataset.sample import Sample
from simkit.analysis.measures.registry import AGGREGATES, TOPICS
from simkit.analysis.scan.group_keys import GroupKeys
from simkit.analysis.scan.one_pass import scan
from simkit.analysis.stats.verdicts import EquivalenceTest
from simkit.core.lexicon import Lexicon


@dataclass(frozen=True)
class Findings:
    """A table is present if its subject was in play and logged, and it has a row."""

    sample: Sample
    group_keys: GroupKeys
    threshold: float
    tables: dict[str, pl.DataFrame]

    @property
    def lexicon(self) -> Lexicon:
        """The game's own words."""
        return self.sample.lexicon


def find(sample: Sample, threshold: float, group_keys: GroupKeys | None = None) -> Findings:
    """Ask every question. `threshold` is the size that matters, in points of win rate."""
    found = scan(sample, group_keys or GroupKeys.of(sample), AGGREGATES)
    frames: dict[str, pl.DataFrame] = {}
    for topic in TOPICS:
        if hasattr(topic, "tables"):
            frames |= topic.tables(found, EquivalenceTest(threshold, sample.games))
    frames |= {name: answer.frame() for name, answer in found.answers.items() if name not in frames}
    filled = {name: frame for name, frame in frames.items() if not frame.is_empty()}
    return Findings(sample, found.group_keys, threshold, filled)
