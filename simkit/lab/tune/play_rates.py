"""Whether an edit leaves a card played. A card that nobody places has no effect, and is dead."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from scipy.special import logit

from simkit.analysis.dataset.sample import Sample
from simkit.analysis.measures.cards import PLACING, dead_limit
from simkit.analysis.scan.group_keys import GroupKeys
from simkit.analysis.scan.one_pass import scan
from simkit.analysis.stats.wilson import Floats

RATE = "placed_when_seen"
LOG_ODDS = 0.5
"""Of being placed: one unit of a shortfall."""
USUAL_STEP = 0.8 / LOG_ODDS
"""What one step of cost usually does to a shortfall."""


def play_rates(sample: Sample, cards: Sequence[str]) -> pl.DataFrame:
    """For each `card`: how often it is placed, the `limit` below which it is `dead`, and if so."""
    every = scan(sample, GroupKeys.of(sample), [PLACING]).answers[PLACING.table].frame()
    limit = dead_limit(every)
    rows = pl.DataFrame({"card": cards}, {"card": pl.String}).join(
        every.select("card", f"^{RATE}.*$"), on="card", how="left", maintain_order="left"
    )
    return rows.with_columns(
        pl.col(f"{RATE}_n").fill_null(0),
        limit=pl.lit(limit, pl.Float64),
        dead=(pl.col(RATE) < limit).fill_null(False),
    )


def shortfalls(rates: pl.DataFrame) -> tuple[Floats, Floats]:
    """For the search: each card's miss, which is 1 at the limit and more below it, and its error.

    Edits add up better in log odds than in a rate that is near 0 or 1.
    """
    seen = rates[f"{RATE}_n"].to_numpy()
    placed = rates[RATE].fill_null(0).to_numpy() * seen
    yes, no = placed + 0.5, seen - placed + 0.5
    limit = logit(np.maximum(rates["limit"].to_numpy(), 1e-4))
    return 1 + (limit - np.log(yes / no)) / LOG_ODDS, np.sqrt(1 / yes + 1 / no) / LOG_ODDS
