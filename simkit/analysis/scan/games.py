"""A few thousand games as arrays, which is what every question counts."""

from collections.abc import Mapping, Sequence

import numpy as np
import polars as pl
from numpy.typing import ArrayLike

from simkit.analysis.dataset.caveats import ROUND_LIMIT
from simkit.analysis.dataset.sample import Sample
from simkit.analysis.scan.group_keys import GroupKeys
from simkit.analysis.scan.shards import Columns
from simkit.analysis.stats.rates import Tally
from simkit.analysis.stats.wilson import Floats
from simkit.core.play.columns import Cells


def printed_cards(sample: Sample, group_keys: GroupKeys, columns: Sequence[str]) -> Columns:
    """Columns of `card_info` in the order of `group_keys`, blank for another sample's card."""
    cards = pl.DataFrame({"card": group_keys.cards}, {"card": pl.String})
    cards = cards.join(sample.card_info, on="card", how="left", maintain_order="left")
    cards = cards.select(columns).fill_null("").fill_null(0)
    return {column.name: np.array(column.to_list()) for column in cards}


class Games:
    """The games of some consecutive deals.

    Seats are numbered through all the games. `seats` has an element for each, and a row of `goals`,
    `cards`, `draws` or `rounds` has that number as its `seat`, and its game as `game`.
    `printed` is `card_info`. Each holds only the columns that the questions declare.
    """

    def __init__(
        self,
        sample: Sample,
        group_keys: GroupKeys,
        printed: Columns,
        deals: range,
        tables: Mapping[str, Columns],
    ) -> None:
        self.sample, self.group_keys, self.printed = sample, group_keys, printed
        self.players, self.deal_count = sample.players, len(deals)
        self.games, self.seats = tables["games"], tables["players"]
        ids = self.games["game_id"]
        self.count, self.seat_count = len(ids), len(ids) * self.players
        self.games["deal"] = self.games["deal_id"] - deals.start
        self.seats["deal"] = self.games["deal"].repeat(self.players)
        self.win: Floats = self.seats["win"]
        self.chooses = np.arange(self.seat_count) % self.players < len(sample.manifest.bots)
        """Whether a bot plays each seat. Tallies of seats leave the robot's out."""
        places = np.zeros(ids[-1] - ids[0] + 1, np.int64)
        places[ids - ids[0]] = np.arange(self.count)
        details = [tables.get(name, {}) for name in ("goals", "cards", "draws", "rounds")]
        self.goals, self.cards, self.draws, self.rounds = details
        for rows in filter(None, details):
            rows["game"] = places.take(rows["game_id"] - ids[0])
            rows["seat"] = rows["game"] * self.players + rows["seat"]
        if sample.solitaire and self.cards:
            own = self.chooses[self.cards["seat"]]
            self.cards = {name: column[own] for name, column in self.cards.items()}

    @property
    def unfinished(self) -> Cells:
        """Whether the round limit stopped each game."""
        stopped: Cells = (np.array(self.group_keys.endings) == ROUND_LIMIT)[
            self.games["end_reason"]
        ]
        return stopped

    def by_game(self, values: Cells) -> Cells:
        """Values of seats, with a row for each game."""
        return values.reshape(self.count, self.players, *values.shape[1:])

    def _sum(self, cell: Cells, groups: int, values: ArrayLike | None) -> Floats:
        sums = np.bincount(cell, values, self.deal_count * groups)
        return sums.astype(np.float64, copy=False).reshape(self.deal_count, groups)

    def tally(self, deal: Cells, group: Cells | int, groups: int, *values: Cells) -> list[Tally]:
        """Each value's `Tally`, from rows that each belong to a deal and a group."""
        cell = deal * groups + group
        size = self._sum(cell, groups, None)
        return [Tally(self._sum(cell, groups, value), size) for value in values]

    def sizes(self, deal: Cells, group: Cells | int, groups: int) -> Floats:
        """How many rows each deal has in each group."""
        return self._sum(deal * groups + group, groups, None)

    def tally_seats(
        self, seat: Cells, group: Cells | int, groups: int, *values: Cells
    ) -> list[Tally]:
        """The same for rows that each belong to a seat. The first tally is of its win."""
        return self.tally(self.seats["deal"][seat], group, groups, self.win[seat], *values)

    def share_of_seats(self, size: Floats) -> Tally:
        """For sizes that count seats: each group's share of all seats."""
        seats = self.sizes(self.seats["deal"][self.chooses], 0, 1)
        return Tally(size, np.broadcast_to(seats, size.shape))

    def sort_seats(self, kind: Cells, kinds: int, *values: Cells) -> list[Tally]:
        """For seats of one kind each, or of none: each kind's share, wins and other values."""
        seat = np.flatnonzero((kind >= 0) & self.chooses)
        tallies = self.tally_seats(seat, kind[seat], kinds, *(value[seat] for value in values))
        return [self.share_of_seats(tallies[0].size), *tallies]
