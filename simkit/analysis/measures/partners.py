"""Each card's partners: those with which in its tableau a seat places the card more often.

Seats that first see a card in the same round, played by the same bot, are split by whether the
partner was already in their tableau. That is an association, since seats choose their tableaus.
It is far more precise than a synergy in win rate, because placing follows closely on the cause.
"""

import numpy as np
import polars as pl
from scipy.sparse import coo_array
from scipy.special import betainc

from simkit.analysis.measures.cards import PLACING, placeable
from simkit.analysis.scan.games import Games
from simkit.analysis.scan.one_pass import Scan
from simkit.analysis.scan.questions import Count
from simkit.analysis.stats.rates import estimate_columns
from simkit.analysis.stats.verdicts import EquivalenceTest
from simkit.analysis.stats.wilson import ALPHA, Floats, clustered_wilson
from simkit.core.play.columns import Cells

MOST_PARTNERS = 5
MOST_ROUNDS = 20
MOST_GAMES = 50_000
"""Only a run's first are counted. More would cost time, and change little."""


def _chances(games: Games) -> tuple[Cells, Cells]:
    """The rows of `cards` that were a chance to place a card, and the round of each.

    A card that is on offer to all from the start is taken as seen in the middle of the game, when
    a seat has a tableau, by those that have yet to place it.
    """
    cards, placed = games.cards, games.cards["round_placed"]
    on_offer = (cards["round_seen"] == 0) & ~cards["in_opening_deal"]
    middle = sum(games.group_keys.stage_ends) // 2 + 1
    seen = np.where(on_offer, middle, np.maximum(1, cards["round_seen"]))
    counted = cards["game_id"] < games.sample.shards[0].first + MOST_GAMES
    return placeable(games) & counted & ((placed < 0) | (placed >= seen)), seen


def _count(games: Games) -> Floats:
    """By round, bot, whether placed, card, and partner: the seats that had the chance.

    One more partner, the last, stands for all the seats.
    """
    if games.games["game_id"][0] >= games.sample.shards[0].first + MOST_GAMES:
        return np.zeros(1, np.float32)
    cards, count, bots = games.cards, len(games.group_keys.cards), len(games.group_keys.bots)
    (usable, seen), seat, card = _chances(games), cards["seat"], cards["card"]
    group = (2 * games.seats["bot"].astype(np.int64)[seat] + (cards["round_placed"] > 0)) * count
    tableaus = np.zeros((games.seat_count, count + 1), np.float32)
    tableaus[:, -1] = 1
    sums = []
    for number in games.group_keys.rounds[:MOST_ROUNDS]:
        new = np.flatnonzero(cards["round_placed"] == number - 1)
        tableaus[seat[new], card[new]] = 1
        rows = np.flatnonzero(usable & (seen == number))
        cells = np.ones(len(rows), np.float32), (group[rows] + card[rows], seat[rows])
        sums.append(coo_array(cells, shape=(2 * bots * count, games.seat_count)) @ tableaus)
    return np.array(sums).reshape(-1, 2, count, count + 1)


PARTNERS = Count(
    table="partners", reads=(*PLACING.reads, "cards.in_opening_deal", "players.bot"), count=_count
)
QUESTIONS = (PARTNERS,)


def _stratified(counts: Floats) -> tuple[Floats, ...]:
    """For each card and partner, over the strata that have seats with it and without.

    The seats with it; those of them that placed the card; and those that would have, at the rate
    of the seats without it, and at the rate of all. Last, the first of those sums' variance, over
    that of one seat.
    """
    sums = np.zeros((5, counts.shape[2], counts.shape[2]))
    for passed, placed in counts:
        seats = passed.astype(np.float64) + placed
        others, placed_by_others = (cells[:, -1:] - cells[:, :-1] for cells in (seats, placed))
        size = seats[:, :-1] * (others > 0)
        sums[0] += size
        sums[1] += placed[:, :-1] * (others > 0)
        sums[2] += size * placed_by_others / np.maximum(1, others)
        sums[3] += size * placed[:, -1:] / np.maximum(1, seats[:, -1:])
        sums[4] += size**2 / np.maximum(1, others)
    return tuple(sums)


def _rate(name: str, rate: Floats, seats: Floats, repeats: int) -> list[pl.Series]:
    deals = seats / repeats
    interval = clustered_wilson(rate, deals, deals, deals, deals * rate * (1 - rate))
    return estimate_columns(name, rate, interval, seats)


def links(found: Scan) -> pl.DataFrame:
    """Each card that is `placed` more often with another `held` than luck could explain.

    The test is of all pairs at once. A deal that is played several times counts once.
    """
    sums = _stratified(found.counts[PARTNERS.table])
    tested, repeats = int(np.count_nonzero(sums[0])), found.sample.manifest.rotations
    card, partner = np.nonzero(sums[1] > sums[3] + 0.5)
    size, placed, without, usual, spread = (cells[card, partner] for cells in sums)
    # The binomial's upper tail, which is no thinner than that of the strata's hypergeometrics.
    chance = betainc(placed / repeats, (size - placed) / repeats + 1, usual / size)
    names = pl.Series(found.group_keys.cards, dtype=pl.String)
    frame = pl.DataFrame(
        [
            names.gather(card).alias("placed"),
            names.gather(partner).alias("held"),
            *_rate("rate_with", placed / size, size, repeats),
            *_rate("rate_without", np.minimum(1, without / size), size**2 / spread, repeats),
        ]
    )
    return frame.filter(chance < ALPHA / max(1, tested))


def tables(found: Scan, test: EquivalenceTest) -> dict[str, pl.DataFrame]:
    """`partners`: each card's best few, the best first, by the least that the rate is raised.

    A pair is listed under both of its cards. The rates are of the one that gains more, `placed`.
    """
    if PARTNERS.table not in found.counts:
        return {}
    least = pl.col("rate_with_low") - pl.col("rate_without")
    rows = links(found).filter(least > test.threshold / 100)
    both = pl.concat(
        rows.select(card=one, partner=other).hstack(rows.drop("held"))
        for one, other in (("placed", "held"), ("held", "placed"))
    )
    both = both.sort("card", -least, "partner").unique(
        ["card", "partner"], keep="first", maintain_order=True
    )
    return {PARTNERS.table: both.filter(pl.int_range(pl.len()).over("card") < MOST_PARTNERS)}
