"""What seats did with the cards that they saw. These are associations, not effects."""

import polars as pl

from simkit.analysis.rates import Mean, Rate, estimate, ranked
from simkit.analysis.sample import Sample

# A start world on offer was never in hand, and nobody chose to place what began in a tableau.
_SIGHTINGS = """
    SELECT deal_id, card, round_placed, win
    FROM cards JOIN (
        SELECT game_id, seat, deal_id, win, start_world,
            start_worlds_offered[1] AS first_offer, start_worlds_offered[2] AS second_offer
        FROM seats
    ) USING (game_id, seat)
    WHERE round_placed IS DISTINCT FROM 0 AND card IS DISTINCT FROM start_world
        AND card IS DISTINCT FROM first_offer AND card IS DISTINCT FROM second_offer
"""


def cards(sample: Sample) -> pl.DataFrame:
    """For each card that a seat saw: how often it was placed, when, and how those seats fared."""
    measures = [
        Rate("placed_when_seen", "round_placed IS NOT NULL"),
        Rate("win_rate_when_placed", "if(round_placed IS NULL, NULL, win)"),
        Mean("round_placed", "round_placed"),
    ]
    printed = sample.card_info().select("card", "type", "cost", "vp")
    frame = estimate(sample, _SIGHTINGS, ["card"], measures, detail="cards")
    return ranked(printed.join(frame, on="card").sort("card"), "placed_when_seen")


def usual_win_rate(frame: pl.DataFrame) -> float | None:
    """The win rate over every placement in `cards`. Winners place more, so it is not par."""
    placements = frame["win_rate_when_placed_n"]
    wins = (frame["win_rate_when_placed"] * placements).sum()
    return float(wins) / float(placements.sum()) if placements.sum() else None
