"""Every table that a report has on one run."""

from dataclasses import dataclass

import polars as pl

from simkit.analysis import (
    cards,
    expansions,
    goals,
    outcomes,
    seats,
    solitaire,
    strategy,
    turn_order,
)
from simkit.analysis.outline import Outline
from simkit.analysis.questions import Count, Question
from simkit.analysis.sample import Sample
from simkit.analysis.survey import survey
from simkit.analysis.verdicts import Judge

_TOPICS = outcomes, solitaire, seats, cards, goals, strategy, expansions, turn_order
ASKINGS: tuple[Question | Count, ...] = tuple(ask for topic in _TOPICS for ask in topic.QUESTIONS)
QUESTIONS = {asking.table: asking for asking in ASKINGS if isinstance(asking, Question)}


@dataclass(frozen=True)
class Findings:
    """A table is present if its subject was in play and logged, and it has a row."""

    sample: Sample
    outline: Outline
    threshold: float
    tables: dict[str, pl.DataFrame]


def find(sample: Sample, threshold: float, outline: Outline | None = None) -> Findings:
    """Ask every question. `threshold` is the size that matters, in points of win rate."""
    found = survey(sample, outline or Outline.of(sample), ASKINGS)
    frames: dict[str, pl.DataFrame] = {}
    for topic in _TOPICS:
        frames |= topic.tables(found, Judge(threshold, sample.games))
    frames |= {name: answer.frame() for name, answer in found.answers.items() if name not in frames}
    filled = {name: frame for name, frame in frames.items() if not frame.is_empty()}
    return Findings(sample, found.outline, threshold, filled)
