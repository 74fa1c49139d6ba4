"""How far an edit leaves a card from being played. A card that nobody places is dead."""

import numpy as np
import polars as pl
from scipy.special import logit

from simkit.analysis.measures.cards import RATE
from simkit.analysis.stats.wilson import Floats

LOG_ODDS = 0.5
"""Of being placed: one unit of a shortfall."""
USUAL_STEP = 0.8 / LOG_ODDS
"""What one step of cost usually does to a shortfall."""


def shortfalls(rates: pl.DataFrame) -> tuple[Floats, Floats]:
    """For the search: each card's miss, which is 1 at the limit and more below it, and its error.

    Edits add up better in log odds than in a rate that is near 0 or 1.
    """
    seen = rates[f"{RATE}_n"].to_numpy()
    placed = rates[RATE].fill_null(0).to_numpy() * seen
    yes, no = placed + 0.5, seen - placed + 0.5
    limit = logit(np.maximum(rates["limit"].to_numpy(), 1e-4))
    return 1 + (limit - np.log(yes / no)) / LOG_ODDS, np.sqrt(1 / yes + 1 / no) / LOG_ODDS
