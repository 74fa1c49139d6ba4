"""Pairs of cards that do more together than their separate effects add up to."""

import numpy as np
import polars as pl

from simkit.analysis.measures.effects import EFFECTS
from simkit.analysis.scan.columns import DRAWS
from simkit.analysis.scan.games import Games
from simkit.analysis.scan.one_pass import Scan
from simkit.analysis.scan.questions import Count
from simkit.analysis.stats.censoring import BIAS_BOUND, unfinished_share
from simkit.analysis.stats.rates import estimate_columns, numbers
from simkit.analysis.stats.verdicts import FEWEST_DEALS
from simkit.analysis.stats.wilson import ALPHA, Floats, clustered_wilson
from simkit.core.play.columns import Cells


def _weighted_pairs(held: Cells, weights: Floats) -> Cells:
    rows = held.astype(np.float32)
    sums: Cells = (rows * weights[:, None].astype(np.float32)).T @ rows
    return sums


def _within_deal_products(games: Games, held: Cells) -> Cells:
    """What the seats of one deal that got the same pair add to its residual sum of squares."""
    deal, residual = games.seats["deal"], games.win - games.sample.par
    bits = np.packbits(held, axis=1)
    words = np.pad(bits, ((0, 0), (0, -bits.shape[1] % 8))).view(np.uint64)
    sums = np.zeros((held.shape[1],) * 2)
    for apart in range(1, games.players * games.sample.manifest.rotations):
        common = np.bitwise_count(words[apart:] & words[:-apart]).sum(axis=1)
        one = np.flatnonzero((common > 1) & (deal[apart:] == deal[:-apart]))
        other = one + apart
        sums += 2 * _weighted_pairs(held[one] & held[other], residual[one] * residual[other])
    return sums


def _count(games: Games) -> Floats:
    """For each two cards: the seats that got both early, their wins, `_within_deal_products`, and
    how many of them were in unfinished games."""
    draws, count = games.draws, len(games.group_keys.cards)
    early = draws["round"] <= games.group_keys.stage_ends[0]
    held = np.zeros((games.seat_count, count), np.bool_)
    held.ravel()[(draws["seat"] * count + draws["card"])[early]] = True
    rows, won = held.astype(np.float32), games.win > 0
    sums = (
        rows.T @ rows,
        _weighted_pairs(held[won], games.win[won]),
        _within_deal_products(games, held),
    )
    stopped = rows[games.unfinished.repeat(games.players)]
    return np.array([*sums, stopped.T @ stopped], np.float64)


PAIRS = Count(table="pairs", reads=DRAWS, in_play=EFFECTS.in_play, count=_count)


def interactions(found: Scan) -> pl.DataFrame:
    """Each pair's win rate, and its `synergy`: that less a sum of one term for each card."""
    holders = found.counts["pairs"][0].diagonal()
    seats, wins, shared, stopped = found.counts["pairs"] * (1 - np.eye(len(holders)))
    terms = np.linalg.lstsq(np.diag(seats.sum(axis=1)) + seats, wins.sum(axis=1))[0]
    one, other = np.nonzero(np.triu(seats) >= FEWEST_DEALS * found.sample.manifest.rotations)
    size, expected = seats[one, other], terms[one] + terms[other]
    rate = np.clip(wins[one, other] / size, 0, 1)
    alone = size * rate * (1 - rate)
    # A pair's seats are among each card's own, so the fit takes up part of their variance.
    left = (1 - size / (holders[one] + 1)) * (1 - size / (holders[other] + 1))
    sums = size, size, size, left * np.maximum(alone + shared[one, other], alone / 2)
    low, high = clustered_wilson(rate, *sums)
    joint = clustered_wilson(rate, *sums, ALPHA / max(1, len(size)))
    # The pair's own rate could move, and so could each card's term.
    of_card = unfinished_share(found.sample, found.counts["pairs"][3].diagonal(), holders)
    bias = unfinished_share(found.sample, stopped[one, other], size) + of_card[one] + of_card[other]
    names = pl.Series(found.group_keys.cards, dtype=pl.String)
    return pl.DataFrame(
        [
            names.gather(one).alias("card"),
            names.gather(other).alias("other_card"),
            *estimate_columns("synergy", rate - expected, (low - expected, high - expected), size),
            numbers("joint_low", joint[0] - expected),
            numbers("joint_high", joint[1] - expected),
            numbers(BIAS_BOUND, bias),
            *estimate_columns("win_rate", rate, (low, high), size),
        ]
    )
