"""Targets for how much skill and strategy matter: one seat that plays unlike all the others."""

from collections.abc import Mapping

import numpy as np
import polars as pl

from simkit.analysis.dataset.database import literal
from simkit.analysis.dataset.sample import Sample
from simkit.analysis.stats.censoring import BIAS_BOUND
from simkit.analysis.stats.rates import Mean, Moments, Tally, estimate_columns, numbers
from simkit.analysis.stats.wilson import Floats
from simkit.lab.tune.targets import SKILL, Target, for_every_subject
from simkit.runs.bots.styles import STYLES

_WINS = """
    SELECT avg(win) FROM players WHERE bot = {bot} GROUP BY game_id // {rotations}
    ORDER BY game_id // {rotations}
"""
_MISS = Mean("miss", "Miss", 0.01)


def contests(target: Target, bot: str) -> dict[str, tuple[str, str]]:
    """For each subject: the lone seat's bot, and that of all the others."""
    if target.measure is SKILL:
        return {"": (bot, f"{bot}:skill={target.against}")}
    styles = STYLES if target.even else target.subjects
    return {style: (f"{bot}:style={style}", bot) for style in styles}


def _wins(sample: Sample) -> Floats:
    """The lone seat's share of each deal's games."""
    bot, rotations = literal(sample.manifest.bots[0]), sample.manifest.rotations
    return (
        sample.query("players", _WINS.format(bot=bot, rotations=rotations)).to_series().to_numpy()
    )


def _estimate(name: str, measure: Mean, by_deal: Floats, games: int) -> list[pl.Series]:
    """`by_deal` has a column for each subject."""
    moments = Moments(*Moments.sums(Tally(games * by_deal, np.full(by_deal.shape, float(games)))))
    return estimate_columns(name, moments.mean, measure.interval(moments, 0), moments.size)


def _unfinished(sample: Sample) -> float:
    return np.inf if sample.caveats().mostly_unfinished else sample.unfinished / sample.games


def contest_rows(
    target: Target, samples: Mapping[str, Sample], likes: Mapping[str, Sample]
) -> pl.DataFrame:
    """As `measured`, from the games of each of `contests`. All are on the same deals."""
    first = next(iter(samples.values()))
    wins = np.column_stack([_wins(sample) for sample in samples.values()])
    bias = np.array([_unfinished(sample) for sample in samples.values()])
    value = _estimate("value", target.measure, wins, first.manifest.rotations)
    if likes:
        goals = np.column_stack([_wins(like) for like in likes.values()])
        bias = bias + [_unfinished(like) for like in likes.values()]
    elif target.even:
        goals, bias = (
            np.broadcast_to(wins.mean(axis=1, keepdims=True), wins.shape),
            bias + bias.mean(),
        )
    else:
        goals = np.full(wins.shape, first.par if target.value is None else target.value)
    rows = pl.DataFrame(
        [
            pl.Series("subject", list(samples)),
            *value,
            numbers("goal", goals.mean(axis=0)),
            *_estimate("miss", _MISS, wins - goals, first.manifest.rotations),
            numbers(BIAS_BOUND, bias),
        ]
    )
    return for_every_subject(target, rows, [*samples.values(), *likes.values()])
