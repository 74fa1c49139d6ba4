"""How long games last, why they end, and what they score."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from simkit.analysis.dataset.sample import Sample
from simkit.analysis.measures.cards import POINT_OF_ROUNDS
from simkit.analysis.measures.seats import POINT_OF_SCORE
from simkit.analysis.scan.columns import SCORE_PARTS
from simkit.analysis.scan.games import Games
from simkit.analysis.scan.group_keys import GroupKeys
from simkit.analysis.scan.one_pass import Scan
from simkit.analysis.scan.questions import Question
from simkit.analysis.stats.rates import Mean, Rate, Tally, ranked
from simkit.analysis.stats.verdicts import EquivalenceTest

_SCORES = """
    SELECT score, count(*) FILTER (win > 0) AS winners, count(*) FILTER (win = 0) AS others
    FROM players WHERE seat < {players} GROUP BY score ORDER BY score
"""


def _parts(group_keys: GroupKeys) -> tuple[str, ...]:
    return "score", *group_keys.lexicon.score_parts


def _averages(games: Games) -> Sequence[Tally]:
    *_, second, best = np.sort(games.by_game(games.seats["score"]), axis=1).T
    return games.tally(games.games["deal"], 0, 1, games.games["rounds"], best, best - second)


def _endings(games: Games) -> Sequence[Tally]:
    counts = games.sizes(
        games.games["deal"], games.games["end_reason"], len(games.group_keys.endings)
    )
    return [Tally(counts, np.broadcast_to(counts.sum(axis=1, keepdims=True), counts.shape))]


def _score_parts(games: Games) -> Sequence[Tally]:
    tallies = []
    for seats in (games.chooses, games.chooses & (games.win > 0), games.chooses & (games.win == 0)):
        points = (games.seats[part][seats] for part in _parts(games.group_keys))
        totals, sizes = zip(*games.tally(games.seats["deal"][seats], 0, 1, *points), strict=True)
        tallies.append(Tally(np.hstack(totals), np.hstack(sizes)))
    return tallies


AVERAGES = Question(
    table="overview",
    title="Whole games",
    reads=("games.rounds", "players.score"),
    groups=lambda group_keys: {},
    measures=(
        Mean("rounds", "Mean rounds", POINT_OF_ROUNDS),
        Mean("winning_score", "Mean winning score", POINT_OF_SCORE),
        Mean("margin", "Mean lead over second", POINT_OF_SCORE),
    ),
    tally=_averages,
)
ENDINGS = Question(
    table="endings",
    title="Endings",
    groups=lambda group_keys: {"end_reason": group_keys.endings},
    measures=(Rate("share", "Share of games"),),
    tally=_endings,
)
SCORE_SOURCES = Question(
    table="score_parts",
    title="Parts of the score",
    reads=("players.score", SCORE_PARTS),
    groups=lambda group_keys: {"part": _parts(group_keys)},
    measures=(
        Mean("all_seats", "All seats", POINT_OF_SCORE),
        Mean("winners", "Winners", POINT_OF_SCORE),
        Mean("others", "Other seats", POINT_OF_SCORE),
    ),
    tally=_score_parts,
    by_log_keys=True,
)
QUESTIONS = AVERAGES, ENDINGS, SCORE_SOURCES


def _games_by(sample: Sample, column: str) -> pl.DataFrame:
    return sample.outcomes.group_by(column).agg(pl.col("games").sum()).sort(column)


def tables(found: Scan, test: EquivalenceTest) -> dict[str, pl.DataFrame]:
    """Of the parts of the score, only those that anybody scored."""
    sample, parts = found.sample, found.answers["score_parts"]
    endings = _games_by(sample, "end_reason").join(found.answers["endings"].frame(), "end_reason")
    scored = (parts.moments["all_seats"].total_squares > 0) | (
        parts.keys["part"] == "score"
    ).to_numpy()
    facts = {
        "description": sample.manifest.description,
        "bots": sample.bots,
        "seed": sample.manifest.seed,
        "games": sample.games,
        "games_asked_for": sample.manifest.games,
        "deals": int(found.answers["overview"].moments["rounds"].deals[0]),
        "games_at_round_limit": sample.unfinished,
        "players": len(sample.manifest.bots),
        "par": sample.par,
    }
    return {
        "overview": pl.DataFrame([facts]).hstack(found.answers["overview"].frame()),
        "endings": ranked(endings.sort("end_reason"), "share"),
        "lengths": _games_by(sample, "rounds"),
        "score_parts": parts.frame().filter(scored),
        "scores": sample.query("players", _SCORES.format(players=len(sample.manifest.bots))),
    }
