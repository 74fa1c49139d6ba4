"""How often goals are claimed, when, and how their holders fare."""

from collections.abc import Sequence

import polars as pl

from simkit.analysis.rates import SUFFIXES, Mean, Rate, estimate, ranked
from simkit.analysis.sample import Sample

_CLAIMS = """
    SELECT deal_id, goal, min(first_round) AS first_claim
    FROM goals JOIN games USING (game_id) GROUP BY deal_id, game_id, goal
"""
_HOLDINGS = "SELECT deal_id, goal, held_at_end, win FROM goals JOIN seats USING (game_id, seat)"


def goals(sample: Sample) -> pl.DataFrame:
    """One row for each goal that was in play."""
    claims = [Rate("claimed", "first_claim IS NOT NULL"), Mean("round_claimed", "first_claim")]
    holders = [Rate("holder_win_rate", "if(held_at_end, win, NULL)")]
    frame = estimate(sample, _CLAIMS, ["goal"], claims).join(
        estimate(sample, _HOLDINGS, ["goal"], holders), on="goal"
    )
    return ranked(frame.sort("goal"), "claimed")


def claims_by_round(sample: Sample, rounds: Sequence[int]) -> pl.DataFrame:
    """Of the games with a goal in play, the share in which it was claimed by each round's end."""
    measures = {n: Rate(f"by_{n}", f"coalesce(first_claim <= {n}, false)") for n in rounds}
    wide = estimate(sample, _CLAIMS, ["goal"], list(measures.values()))
    return pl.concat(
        wide.select(
            "goal",
            pl.lit(number).alias("round"),
            *(pl.col(measure.name + suffix).alias("claimed" + suffix) for suffix in SUFFIXES),
        )
        for number, measure in measures.items()
    ).sort("goal", "round")
