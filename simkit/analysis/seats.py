"""How seats fare, by start world and by bot."""

import polars as pl

from simkit.analysis.rates import Mean, Rate, estimate, ranked
from simkit.analysis.sample import Sample

_OFFERS = """
    SELECT deal_id, start_world AS taken, unnest(start_worlds_offered) AS offer
    FROM seats WHERE len(start_worlds_offered) > 1
"""


def _results(sample: Sample, by: str) -> pl.DataFrame:
    measures = [Rate("win_rate", "win"), Mean("score", "score")]
    return estimate(sample, "FROM seats", [by], measures)


def start_worlds(sample: Sample) -> pl.DataFrame:
    """Win rate and score, and `chosen` when offered if any seat had a choice."""
    frame = _results(sample, "start_world")
    choices = estimate(sample, _OFFERS, ["offer"], [Rate("chosen", "taken = offer")])
    if not choices.is_empty():
        choices = choices.rename({"offer": "start_world"})
        frame = frame.join(choices, on="start_world", how="full", coalesce=True)
        frame = frame.sort("start_world").with_columns(pl.col("^.*_n$").fill_null(0))
    return ranked(frame, "win_rate").with_columns(par=pl.lit(sample.par))


def bots(sample: Sample) -> pl.DataFrame:
    """Win rate and score for each seat that a bot played."""
    return ranked(_results(sample, "bot"), "win_rate").with_columns(par=pl.lit(sample.par))
