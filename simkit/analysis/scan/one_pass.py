"""One pass over a run that answers every question, in memory that does not grow with the run."""

import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
from threadpoolctl import threadpool_limits

from simkit.analysis.dataset.sample import Sample
from simkit.analysis.scan.blended import blended, split_sums
from simkit.analysis.scan.columns import ALWAYS_READ, FORECASTS, by_table
from simkit.analysis.scan.games import Games, printed_cards
from simkit.analysis.scan.group_keys import GroupKeys
from simkit.analysis.scan.questions import Answer, Count, Question
from simkit.analysis.scan.shards import ShardReader
from simkit.analysis.stats.blending import as_moments
from simkit.analysis.stats.censoring import bias_bound, unfinished_sums
from simkit.analysis.stats.rates import Moments
from simkit.analysis.stats.wilson import Floats

SLICE_GAMES = 1000
SLICES_PER_TASK = 24
MOST_THREADS = 4

Sums = dict[str, Floats]


def _add(parts: Iterable[Sums]) -> Sums:
    sums: Sums = {}
    for part in parts:
        sums = {name: sums.get(name, 0) + values for name, values in part.items()}
    return sums


def _slices(samples: Sequence[Sample]) -> list[range]:
    """Stretches of deals, counted from each sample's first, in which all have played a game."""
    step = max(1, SLICE_GAMES // max(sample.manifest.rotations for sample in samples))
    deals = min(len(sample.deals) for sample in samples)
    starts = set(range(0, deals, step))
    for sample in samples:
        games, first = step * sample.manifest.rotations, sample.span.first
        starts &= {
            step * number
            for shard in sample.shards
            for number in range((shard.first - first) // games, -((first - shard.end) // games))
        }
    return [range(start, min(deals, start + step)) for start in sorted(starts)]


def add_up(
    samples: Sequence[Sample],
    group_keys: GroupKeys,
    reads: Iterable[str],
    count: Callable[..., Sums],
) -> Sums:
    """The sum over slices of `count`, which takes the `Games` of each sample.

    `reads` are the columns that it needs. Forecasts are read only if every sample has them.
    """
    if not all(sample.has_column(*FORECASTS[0].split(".")) for sample in samples):
        reads = [column for column in reads if column not in FORECASTS]
    wanted = by_table([*ALWAYS_READ, *reads], group_keys.lexicon)
    of_cards = wanted.pop("card_info", [])
    printed = [printed_cards(sample, group_keys, of_cards) for sample in samples]

    def work(stretch: Sequence[range]) -> Sums:
        readers = [ShardReader(sample, group_keys, wanted) for sample in samples]

        def games(number: int, places: range) -> Games:
            sample = samples[number]
            deals = sample.deals[places.start : places.stop]
            rows = readers[number].read(sample.games_of(deals))
            return Games(sample, group_keys, printed[number], deals, rows)

        return _add(count(*(games(n, places) for n in range(len(samples)))) for places in stretch)

    slices = _slices(samples)
    tasks = [slices[at : at + SLICES_PER_TASK] for at in range(0, len(slices), SLICES_PER_TASK)]
    if len(tasks) <= 1:
        return work(slices)
    pool = ThreadPoolExecutor(min(MOST_THREADS, os.cpu_count() or 1))
    try:
        with threadpool_limits(1):
            return _add(pool.map(work, tasks))
    finally:
        pool.shutdown(cancel_futures=True)


@dataclass(frozen=True)
class Scan:
    """What came of the questions that suited a sample, by table."""

    sample: Sample
    group_keys: GroupKeys
    answers: dict[str, Answer]
    counts: Sums


def question_sums(question: Question, games: Games) -> Floats:
    """For each measure: `Moments.sums`, its two rows of `unfinished_sums`, and its `split_sums`."""
    tallies = question.tally(games)
    moments = np.array([Moments.sums(tally) for tally in tallies])
    return np.hstack([moments, unfinished_sums(games, tallies), split_sums(tallies)])


def answer_from(question: Question, group_keys: GroupKeys, sums: Floats, sample: Sample) -> Answer:
    """`sums` are those of `question_sums`."""
    keys, moments, plain, bias, decay = question.keys(group_keys), {}, {}, {}, {}
    for measure, rows in zip(question.measures, sums, strict=True):
        name, (own, stopped, parts) = measure.name, np.split(rows, [6, 8])
        moments[name] = plain[name] = Moments(*own)
        bias[name] = bias_bound(sample, measure, plain[name], stopped)
        if parts.any():
            found = blended(question, keys, sample, plain[name], parts)
            moments[name], decay[name] = as_moments(plain[name], *found[:2]), found.decay
    return Answer(question, keys, moments, sample.par, bias, plain, decay)


def scan(sample: Sample, group_keys: GroupKeys, aggregates: Iterable[Question | Count]) -> Scan:
    """Ask whatever suits the sample."""
    suited = [aggregate for aggregate in aggregates if aggregate.suits(sample)]

    def count(games: Games) -> Sums:
        return {
            aggregate.table: aggregate.count(games)
            if isinstance(aggregate, Count)
            else question_sums(aggregate, games)
            for aggregate in suited
        }

    reads = (column for aggregate in suited for column in aggregate.reads)
    sums = add_up([sample], group_keys, reads, count)
    answers = {
        aggregate.table: answer_from(aggregate, group_keys, sums.pop(aggregate.table), sample)
        for aggregate in suited
        if isinstance(aggregate, Question)
    }
    return Scan(sample, group_keys, answers, sums)
