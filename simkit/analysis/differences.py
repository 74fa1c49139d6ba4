"""How every measure differs between two samples, deal by deal."""

from collections.abc import Iterable, Sequence

import numpy as np
import polars as pl
from scipy.special import stdtrit

from simkit.analysis.dataset.sample import Sample
from simkit.analysis.scan.blended import blended_pair, paired_split_sums
from simkit.analysis.scan.games import Games
from simkit.analysis.scan.group_keys import GroupKeys
from simkit.analysis.scan.one_pass import Sums, add_up
from simkit.analysis.scan.questions import Question
from simkit.analysis.stats.blending import as_moments, with_heavy_tails
from simkit.analysis.stats.censoring import BIAS_BOUND, bias_bound, unfinished_sums
from simkit.analysis.stats.rates import (
    Mean,
    Moments,
    Tally,
    column_products,
    estimate_columns,
    numbers,
)
from simkit.analysis.stats.verdicts import DECAY, FEWEST_DEALS, EquivalenceTest
from simkit.analysis.stats.wilson import ALPHA, Floats, critical
from simkit.core.play.columns import Cells

WORDS = ("higher", "lower", "same")
_SUBJECT_KEYS = ("card", "goal", "start_world", "action")


def paired_sums(a: Tally, b: Tally) -> Floats:
    """Each side's `Moments.sums`, then the four products of one side with the other."""
    crossed = [column_products(first, second) for first in a for second in b]
    return np.concatenate([Moments.sums(a), Moments.sums(b), crossed])


class Paired:
    """One measure on two samples of the same deals."""

    def __init__(self, sums: Floats) -> None:
        a, b = self.a, self.b = Moments(*sums[:6]), Moments(*sums[6:12])
        totals, total_size, size_total, sizes = sums[12:16]
        shared = totals - b.mean * total_size - a.mean * size_total + a.mean * b.mean * sizes
        size_a, size_b = np.maximum(a.size, 1), np.maximum(b.size, 1)
        self.deals = np.minimum(a.deals, b.deals)
        self.difference = b.mean - a.mean
        self.unpaired = a.residual_squares / size_a**2 + b.residual_squares / size_b**2
        self.variance = np.maximum(0, self.unpaired - 2 * shared / (size_a * size_b))
        self.squared_leverage = (a.size_squares / size_a**2) ** 2 + (
            b.size_squares / size_b**2
        ) ** 2
        """The square of how far one deal can move a rate."""
        self.decay = np.ones(len(self.deals))
        self.plain, self._splits = (a, b), sums[16:]

    def lean_on_forecasts(
        self, question: Question, group_keys: GroupKeys, samples: Sequence[Sample]
    ) -> "Paired":
        """Itself, with blended estimates in place of the plain ones if the measure has them."""
        if self._splits.any():
            keys = question.keys(group_keys)
            *sides, difference = blended_pair(question, keys, samples, self.plain, self._splits)
            self.a, self.b = (
                as_moments(plain, side.mean, side.variance)
                for plain, side in zip(self.plain, sides, strict=True)
            )
            self.difference = self.b.mean - self.a.mean
            _, self.variance, self.decay = difference
            self.unpaired = np.maximum(sides[0].variance + sides[1].variance, self.variance)
        return self

    def interval(self, alpha: float) -> tuple[Floats, Floats]:
        """Student's, with Wilson's allowance for events too rare to have shown their variance."""
        freedom = np.where(self.deals > 1, self.deals - 1, np.nan)
        variance = self.variance + critical(alpha) ** 2 / 4 * self.squared_leverage
        half_width = stdtrit(freedom, 1 - alpha / 2) * np.sqrt(variance)
        ends = self.difference - half_width, self.difference + half_width
        return with_heavy_tails(self.difference, ends, self.decay, alpha)

    @property
    def gain(self) -> Floats:
        """How many times as many games independent runs would need for this precision."""
        varies = self.variance > 1e-9 * self.unpaired
        gain: Floats = self.unpaired / np.where(varies, self.variance, np.nan)
        return gain


def _sums(question: Question, one: Games, other: Games) -> Floats:
    """For each measure: `paired_sums`, `paired_split_sums`, and each side's `unfinished_sums`."""
    first, second = question.tally(one), question.tally(other)
    paired = np.array(list(map(paired_sums, first, second)))
    stopped = unfinished_sums(one, first), unfinished_sums(other, second)
    return np.hstack([paired, paired_split_sums(first, second), *stopped])


def labels(keys: pl.DataFrame) -> list[pl.Series]:
    """A group's `subject`, which is a name if it has one, and the rest of its keys as `detail`."""
    ordered = sorted(keys.columns, key=lambda key: (*_SUBJECT_KEYS, key).index(key))
    texts = [
        keys[key] if keys[key].dtype == pl.String else f"{key} " + keys[key].cast(pl.String)
        for key in ordered
    ]
    blank = pl.Series([""] * max(1, len(keys)))
    subject, detail = [*texts, blank, blank][:2]
    return [subject.alias("subject"), detail.alias("detail")]


def _rows(
    keys: pl.DataFrame, measure: Mean, paired: Paired, pars: Sequence[float], alpha: float
) -> pl.DataFrame:
    columns = labels(keys)
    for name, moments, par in zip("ab", (paired.a, paired.b), pars, strict=True):
        columns += estimate_columns(
            name, moments.mean, measure.interval(moments, par), moments.size
        )
    most = 1 if measure.unit == "rate" else np.inf
    joint, single = (np.clip(paired.interval(level), -most, most) for level in (alpha, ALPHA))
    low, high = np.where(paired.deals >= FEWEST_DEALS, joint, np.nan)
    columns += estimate_columns("difference", paired.difference, tuple(single), paired.deals)
    columns += [numbers("joint_low", low), numbers("joint_high", high)]
    columns += [numbers("pairing_gain", paired.gain), numbers(DECAY, paired.decay)]
    plain = paired.plain[1].mean - paired.plain[0].mean
    return pl.DataFrame([*columns, numbers("plain_difference", plain)])


def _came_up(question: Question, paired: Paired) -> Cells:
    """A card that is never placed is a finding; an action that these rules lack is not."""
    a, b = paired.a, paired.b
    named = question.table in ("cards", "goals", "start_worlds")
    return np.asarray(a.size + b.size > 0 if named else a.total_squares + b.total_squares > 0)


def differences(
    a: Sample, b: Sample, group_keys: GroupKeys, questions: Iterable[Question], threshold: float
) -> pl.DataFrame:
    """A row for each `table`, `measure`, `subject` and `detail`: `b` less `a`, with a verdict.

    The joint intervals hold for all rows at once, and are widened by each row's `BIAS_BOUND`.
    """
    asked = [question for question in questions if question.suits(a) and question.suits(b)]

    def count(one: Games, other: Games) -> Sums:
        return {question.table: _sums(question, one, other) for question in asked}

    reads = (column for question in asked for column in question.reads)
    sums = add_up([a, b], group_keys, reads, count)
    measured = [
        (
            question,
            measure,
            Paired(rows[:-4]).lean_on_forecasts(question, group_keys, (a, b)),
            rows[-4:],
        )
        for question in asked
        for measure, rows in zip(question.measures, sums[question.table], strict=True)
    ]
    tests = sum(int((p.deals[_came_up(q, p)] >= FEWEST_DEALS).sum()) for q, _, p, _ in measured)
    test, frames = EquivalenceTest(threshold, min(a.games, b.games)), []
    for question, measure, paired, stopped in measured:
        rows = _rows(
            question.keys(group_keys), measure, paired, (a.par, b.par), ALPHA / max(1, tests)
        )
        bias = bias_bound(a, measure, paired.a, stopped[:2]) + bias_bound(
            b, measure, paired.b, stopped[2:]
        )
        rows = rows.with_columns(numbers(BIAS_BOUND, bias)).filter(_came_up(question, paired))
        judged = test.verdicts(rows, "difference", words=WORDS, point=measure.point)
        rows = judged.with_columns(rows[BIAS_BOUND])
        names = {"table": question.table, "measure": measure.name, "unit": measure.unit}
        frames.append(
            rows.select(
                *(pl.lit(text).alias(name) for name, text in names.items()),
                pl.all(),
                shrunk_points=pl.col("shrunk") / measure.point,
            )
        )
    verdict = (
        pl.when(pl.col("a_n") == 0)
        .then(pl.lit("only in B"))
        .when(pl.col("b_n") == 0)
        .then(pl.lit("only in A"))
        .otherwise("verdict")
    )
    return pl.concat(frames).with_columns(verdict=verdict)
