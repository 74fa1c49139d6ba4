"""What the developments with an end-game bonus score. They cost 6 in the card game."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from simkit.analysis.dataset.sample import Sample
from simkit.analysis.measures.seats import POINT_OF_SCORE
from simkit.analysis.scan.games import Games
from simkit.analysis.scan.one_pass import Scan
from simkit.analysis.scan.questions import Count, Question
from simkit.analysis.stats.rates import Mean, Tally, ranked
from simkit.analysis.stats.verdicts import EquivalenceTest
from simkit.analysis.stats.wilson import Floats
from simkit.core.play.columns import Cells

SCORES = range(-56, 200)
"""A card's points are counted within these."""
QUANTILES = {"p10": 0.1, "p25": 0.25, "median": 0.5, "p75": 0.75, "p90": 0.9}
_READS = (
    *("cards.card", "cards.in_tableau", "cards.vp"),
    *("card_info.type", "card_info.cost", "card_info.text"),
)


def _has_top_cost(sample: Sample) -> bool:
    return sample.lexicon.top_cost is not None


def _scoring_sixes(games: Games) -> tuple[Cells, Cells, Cells]:
    rows = np.flatnonzero(games.cards["in_tableau"])
    printed = games.printed
    dearest = printed["cost"] == games.group_keys.lexicon.top_cost
    has_bonus = np.strings.find(printed["text"], "Bonus: ") >= 0
    sixes = (printed["type"] == "development") & (dearest | has_bonus)
    rows = rows[sixes.take(games.cards["card"][rows])]
    return games.cards["seat"][rows], games.cards["card"][rows], games.cards["vp"][rows]


def _six_costs(games: Games) -> Sequence[Tally]:
    seat, card, vp = _scoring_sixes(games)
    return games.tally(games.seats["deal"][seat], card, len(games.group_keys.cards), vp)


def _six_cost_scores(games: Games) -> Floats:
    _, card, vp = _scoring_sixes(games)
    cell = card.astype(np.int64) * len(SCORES) + np.clip(vp, SCORES[0], SCORES[-1]) - SCORES[0]
    counts = np.bincount(cell, minlength=len(games.group_keys.cards) * len(SCORES))
    return counts.reshape(-1, len(SCORES)).astype(np.float64)


SIX_COSTS = Question(
    table="six_costs",
    title=lambda lexicon: f"{lexicon.top_cost}-cost developments",
    reads=_READS,
    in_play=_has_top_cost,
    groups=lambda group_keys: {"card": group_keys.cards},
    measures=(Mean("points", "Mean points", POINT_OF_SCORE),),
    tally=_six_costs,
)
SIX_COST_SCORES = Count(
    table="six_cost_scores", reads=_READS, in_play=_has_top_cost, count=_six_cost_scores
)
QUESTIONS = SIX_COSTS, SIX_COST_SCORES


def tables(found: Scan, test: EquivalenceTest) -> dict[str, pl.DataFrame]:
    """Each card's mean and quantiles, the highest first, and the counts behind them."""
    if "six_costs" not in found.answers:
        return {}
    counts = found.counts["six_cost_scores"]
    names, scores = pl.Series("card", found.group_keys.cards), np.array(SCORES)
    reached = counts.cumsum(axis=1) / np.maximum(1, counts.sum(axis=1, keepdims=True))
    marks = {name: scores[(reached >= share).argmax(axis=1)] for name, share in QUANTILES.items()}
    spread = pl.DataFrame({"card": names, **marks})
    means = found.answers["six_costs"].frame().join(spread, on="card", maintain_order="left")
    card, score = np.nonzero(counts)
    tableaus = counts[card, score].astype(np.int64)
    rows = {"card": names.gather(card), "points": scores[score], "tableaus": tableaus}
    return {"six_costs": ranked(means, "points"), "six_cost_scores": pl.DataFrame(rows)}
