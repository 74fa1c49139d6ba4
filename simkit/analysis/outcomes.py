"""How long games last, why they end, and what they score."""

from dataclasses import dataclass

import polars as pl

from simkit.analysis.rates import SUFFIXES, Mean, Rate, estimate, ranked
from simkit.analysis.sample import Sample, text_list

SCORE_PARTS = ("card_vp", "bonus_vp", "chip_vp", "goal_vp", "prestige_vp")


@dataclass(frozen=True)
class Counts:
    """The size of a sample."""

    games: int
    deals: int
    at_round_limit: int


def counts(sample: Sample) -> Counts:
    """How many games and deals there are, and how many games the round limit stopped."""
    query = """
        SELECT count(*), count(DISTINCT deal_id),
            count(*) FILTER (contains(end_reason, 'round_limit'))
        FROM games
    """
    return Counts(*sample.totals(query).row(0))


def averages(sample: Sample) -> pl.DataFrame:
    """One row: a game's `rounds`, its `winning_score`, and the `margin` over second place."""
    rows = """
        SELECT deal_id, rounds, max(score, 2) AS best
        FROM games JOIN (SELECT game_id, score FROM players) USING (game_id)
        GROUP BY game_id, deal_id, rounds
    """
    measures = [
        Mean("rounds", "rounds"),
        Mean("winning_score", "best[1]"),
        Mean("margin", "best[1] - best[2]"),
    ]
    return estimate(sample, rows, [], measures)


def lengths(sample: Sample) -> pl.DataFrame:
    """The number of games of each length."""
    return sample.totals("SELECT rounds, count(*) AS games FROM games GROUP BY rounds", ["rounds"])


def endings(sample: Sample) -> pl.DataFrame:
    """The share of games with each `end_reason`."""
    query = "SELECT end_reason, count(*) AS games FROM games GROUP BY end_reason"
    found = sample.totals(query, ["end_reason"])
    reasons = text_list(found["end_reason"])
    rows = f"SELECT deal_id, end_reason AS actual, unnest({reasons}) AS end_reason FROM games"
    shares = estimate(sample, rows, ["end_reason"], [Rate("share", "actual = end_reason")])
    return ranked(found.join(shares, on="end_reason").sort("end_reason"), "share")


def scores(sample: Sample) -> pl.DataFrame:
    """The number of winners, and of other seats, with each score."""
    query = """
        SELECT score, count(*) FILTER (win > 0) AS winners, count(*) FILTER (win = 0) AS others
        FROM players GROUP BY score
    """
    return sample.totals(query, ["score"])


def score_parts(sample: Sample) -> pl.DataFrame:
    """The mean score and each part that anybody scored: for all seats, winners and the others."""
    parts = ("score", *SCORE_PARTS)
    groups = {"all_seats": "true", "winners": "win > 0", "others": "win = 0"}
    measures = [
        Mean(f"{part}_{group}", f"if({condition}, {part}, NULL)")
        for part in parts
        for group, condition in groups.items()
    ]
    wide = estimate(sample, "FROM seats", [], measures)
    used = ", ".join(f"count(*) FILTER ({part} <> 0) AS {part}" for part in SCORE_PARTS)
    scorers = sample.totals(f"SELECT {used} FROM players").row(0, named=True)
    return pl.concat(
        wide.select(
            pl.lit(part).alias("part"),
            *(pl.col(f"{part}_{g}{end}").alias(g + end) for g in groups for end in SUFFIXES),
        )
        for part in parts
        if part == "score" or scorers[part]
    )
