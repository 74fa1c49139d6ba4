"""The answers to a question whose tallies are split by forecasts, for one sample or for two."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from simkit.analysis.dataset.sample import Sample, changed_cards
from simkit.analysis.scan.forecasts import SplitTally
from simkit.analysis.scan.questions import Question
from simkit.analysis.stats.blending import (
    PARTS,
    SUMMED,
    Blend,
    NetErrors,
    Split,
    blend,
    covariance,
    cross_sums,
    part_sums,
    row_noise,
    split_of,
)
from simkit.analysis.stats.rates import Moments, Tally
from simkit.analysis.stats.verdicts import FEWEST_DEALS
from simkit.analysis.stats.wilson import Floats

PART_SUMS = (PARTS + 1) * (PARTS + 2)
"""The rows of `part_sums`."""
LEFT_IN_A_DIFFERENCE = 0.7
"""Of the net's usual error, most of which is the same in two variants of a game."""


def _stacked(sums: Sequence[Floats | None], groups: int) -> Floats:
    rows = max((len(each) for each in sums if each is not None), default=0)
    return np.array([np.zeros((rows, groups)) if each is None else each for each in sums])


def split_sums(tallies: Sequence[Tally]) -> Floats:
    """For each tally: its `part_sums`, or zeros. There are no rows if none is split."""
    sums = [part_sums(each.parts) if isinstance(each, SplitTally) else None for each in tallies]
    return _stacked(sums, tallies[0].size.shape[1])


def paired_split_sums(first: Sequence[Tally], second: Sequence[Tally]) -> Floats:
    """Each side's `split_sums`, and then their `cross_sums`."""
    crossed = [
        cross_sums(a.parts, b.parts)
        if isinstance(a, SplitTally) and isinstance(b, SplitTally)
        else None
        for a, b in zip(first, second, strict=True)
    ]
    groups = first[0].size.shape[1]
    return np.hstack([split_sums(first), split_sums(second), _stacked(crossed, groups)])


def _by_table(
    errors: Sequence[NetErrors], split: Split, side: Split, plain: Moments, edited: Floats
) -> Blend:
    """Blend each stretch of groups by itself. One with too few deals keeps its plain mean.

    `side` is one sample's, where `split` is a difference.
    """
    found = Blend(split.means @ SUMMED, SUMMED @ split.noise @ SUMMED, np.ones(len(edited)))
    for net, table in zip(errors, np.arange(len(edited)).reshape(len(errors), -1), strict=True):
        if len(groups := table[plain.deals[table] >= FEWEST_DEALS]):
            deals, size = plain.deals[groups], plain.size[groups]
            rows = np.sqrt(np.maximum(0, row_noise(side.noise[groups], size).diagonal()))
            some = Split(split.means[groups], split.noise[groups])
            blends = blend(some, deals, size, rows, net, edited[groups])
            for column, values in zip(found, blends, strict=True):
                column[groups] = values
    return found


def _among(keys: pl.DataFrame, cards: Collection[str]) -> Floats:
    return np.array([name in cards for name in keys.to_series(-1)])


def blended(
    question: Question, keys: pl.DataFrame, sample: Sample, plain: Moments, sums: Floats
) -> Blend:
    """One measure, from its `split_sums`."""
    split = split_of(sums)
    # A win rate's effect is its distance from that of all the groups.
    centre = plain.total.sum() / max(1, plain.size.sum())
    split.means[:, 0] -= centre
    found = _by_table(
        question.net_errors, split, split, plain, _among(keys, sample.part.edited_cards)
    )
    return found._replace(mean=found.mean + centre)


def blended_pair(
    question: Question,
    keys: pl.DataFrame,
    samples: Sequence[Sample],
    plain: Sequence[Moments],
    sums: Floats,
) -> tuple[Blend, Blend, Blend]:
    """Each side and their difference, from `paired_split_sums`.

    The difference is blended by itself, since most of the net's errors cancel in it. The sides
    then move to agree with it, the less certain one further.
    """
    *sides, crossed = np.split(sums, [PART_SUMS, 2 * PART_SUMS])
    a, b = (blended(question, keys, *each) for each in zip(samples, plain, sides, strict=True))
    one, other = map(split_of, sides)
    shared = covariance(crossed, *sides)
    noise = one.noise + other.noise - shared - shared.transpose(0, 2, 1)
    changed = _among(keys, changed_cards(*samples))
    both = replace(plain[0], deals=np.minimum(plain[0].deals, plain[1].deals))
    errors = [net._replace(size=LEFT_IN_A_DIFFERENCE * net.size) for net in question.net_errors]
    difference = _by_table(errors, Split(other.means - one.means, noise), one, both, changed)
    gap = np.where(both.deals > 0, difference.mean - (b.mean - a.mean), 0)
    share = (a.variance + 1e-18) / (a.variance + b.variance + 2e-18)
    moved = a._replace(mean=a.mean - share * gap), b._replace(mean=b.mean + (1 - share) * gap)
    return *moved, difference
