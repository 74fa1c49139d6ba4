"""Sorting cards by a group and an order within it.

Each comes with a rough place, its bucket, which affects only the speed. A merge sort took 3% more
of `expert`'s time.
"""

from typing import Annotated

from simkit.core.compiling.native import Key, Record, clear, whole
from simkit.rftg.kernel.rules import CARD_SLOTS

CARD_BITS = 9
CARD_MASK = (1 << CARD_BITS) - 1
GROUP_SHIFT = 50
BUCKETS = 64
"""For each of the first few groups."""
BUCKETED_GROUPS = 8


class _Counts(Record):
    of: Annotated[list[int], BUCKETS * BUCKETED_GROUPS + 1]


class Ranking(Record):
    """A card is the lowest bits of its rank."""

    size: int
    last_bucket: int
    starts: _Counts  # of each bucket; until `sort`, the size of the one before
    buckets: Annotated[list[int], CARD_SLOTS]
    unsorted: Annotated[list[Key], CARD_SLOTS]
    ranks: Annotated[list[Key], CARD_SLOTS]


def empty(ranking: Ranking) -> None:
    """It need not be fresh."""
    ranking.size = ranking.last_bucket = 0
    clear(ranking.starts)


def rank(ranking: Ranking, group: Key, order: Key, rough_order: int, card: int) -> None:
    """Add a card. `rough_order` is below `BUCKETS`."""
    bucket = rough_order + BUCKETS * min(BUCKETED_GROUPS - 1, whole(group))
    ranking.unsorted[ranking.size] = group << GROUP_SHIFT | order << CARD_BITS | card
    ranking.buckets[ranking.size] = bucket
    ranking.starts.of[bucket + 1] += 1
    ranking.last_bucket = max(ranking.last_bucket, bucket)
    ranking.size += 1


def sort(ranking: Ranking) -> None:
    """Fill in `ranks`: a counting sort by bucket, and then an insertion sort."""
    for bucket in range(ranking.last_bucket):
        ranking.starts.of[bucket + 1] += ranking.starts.of[bucket]
    for index in range(ranking.size):
        bucket = ranking.buckets[index]
        ranking.ranks[ranking.starts.of[bucket]] = ranking.unsorted[index]
        ranking.starts.of[bucket] += 1
    for index in range(1, ranking.size):
        moved, place = ranking.ranks[index], index
        while place > 0 and ranking.ranks[place - 1] > moved:
            ranking.ranks[place] = ranking.ranks[place - 1]
            place -= 1
        ranking.ranks[place] = moved
