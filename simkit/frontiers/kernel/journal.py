"""What a logged game remembers beyond its state."""

from typing import Annotated

from simkit.core.compiling.native import Link, Record, Wide, ref
from simkit.core.kernel.ledger import Ledger
from simkit.frontiers.kernel.rules import MAX_PLAYERS, MAX_ROUNDS, POWER_SLOTS, TILE_SLOTS

MAX_DRAWS = 12
"""Of one world for one seat. Later ones are not logged."""


class Sighting(Record):
    """One seat's dealings with one tile."""

    seen: bool
    kept: bool
    placed: bool
    round_seen: int
    round_placed: int
    times_drawn: int
    rounds_drawn: Annotated[list[int], MAX_DRAWS]


class Sightings(Record):
    """One seat's."""

    tiles: Annotated[list[Sighting], TILE_SLOTS]


class Standing(Record):
    """A seat at the end of a round."""

    score: Wide
    credits: Wide
    actions: int
    priority: int
    explored: int
    tiles: int
    goods: int
    military: int
    colonists: int


class Journal(Record):
    """A table has one only while it is logged."""

    by_round: bool
    seats: Annotated[list[Sightings], MAX_PLAYERS]
    standings: Annotated[list[Standing], MAX_ROUNDS * MAX_PLAYERS]
    fired: Annotated[list[bool], POWER_SLOTS]  # has had its effect, in any game of the batch
    ledger: Link[Ledger | None]


def see(journal: Journal, seat: int, tile: int, round_number: int) -> Sighting:
    """Note that a seat could have taken a tile."""
    sighting = ref(journal.seats[seat].tiles[tile])
    if not sighting.seen:
        sighting.seen, sighting.round_seen = True, round_number
    return sighting


def standing_of(journal: Journal, round_number: int, seat: int) -> Standing:
    """For a round from 1."""
    return ref(journal.standings[(round_number - 1) * MAX_PLAYERS + seat])
