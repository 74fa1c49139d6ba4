"""What a game leaves behind for logs and replays. It never affects the rules."""

from enum import IntEnum
from typing import Annotated

from simkit.core.compiling.native import Byte, Link, Record, Wide, ref
from simkit.core.kernel.ledger import Ledger
from simkit.rftg.kernel.rules import CARD_SLOTS, MAX_PLAYERS, MAX_ROUNDS

MAX_EVENTS = 8192
MAX_SCRIPT = 256
MAX_DRAWS = 17
"""Of one design by one seat, that the log keeps."""


class Event(IntEnum):
    """Something that happened to a seat. Those up to `PLACED` show it a card."""

    DREW = 0  # card
    EXPLORED = 1  # card
    OFFERED = 2  # start world
    KEPT = 3  # card
    HELD = 4  # card: still in hand after discards that it could have gone with
    PLACED = 5  # card
    ACTIONS = 6  # actions, prestige action
    DISCARDED = 7  # card
    PAID = 8  # card
    SAVED = 9  # card
    FLIPPED = 10  # card
    PRODUCED = 11  # world
    SPENT_GOOD = 12  # world
    SOLD = 13  # world
    USED = 14  # power
    LOST = 15  # card
    CHIPS = 16  # amount
    PRESTIGE = 17  # amount
    SEARCHED = 18  # category
    DECLARED = 19  # world, defender
    ATTACKED = 20  # attack, defense
    FAILED = 21  # world
    STOPPED = 22  # world
    GOAL_WON = 23  # goal
    GOAL_LOST = 24  # goal
    RESHUFFLED = 25
    DRAFTED = 26  # card
    ROLLED = 27  # face, face
    STACKED = 28  # cards drawn, cards held
    CREDIT = 29  # change, total
    ECONOMY = 30  # change, total
    COUNTER = 31  # points
    TURNED = 32  # face
    MOVED = 33  # world whose good went to a depot
    MIXED = 34  # card: explored, and now in the hand
    STANDING = 35  # power, times over: its count or condition, as a phase begins
    AFFECTED = 36  # power, its owner


class Entry(Record):
    """One event."""

    event: int
    seat: int
    first: Wide
    second: Wide


class Sighting(Record):
    """What one seat did with one design of card."""

    seen: bool
    kept: bool
    placed: bool
    round_seen: Byte
    round_placed: Byte
    draft_pick: Byte  # from 1
    times_drawn: Byte
    rounds_drawn: Annotated[list[Byte], MAX_DRAWS]


class Attempts(Record):
    """One seat's search and takeovers in one round."""

    search: int  # the category, from 1
    declared: int
    won: int
    lost: int


class Standing(Record):
    """One seat at the end of one round."""

    attempts: Attempts
    score: Wide
    military: Wide
    actions: int
    prestige_action: int
    hand: int
    tableau: int
    goods: int
    credit: int
    economy: int
    dice: Annotated[list[int], 2]


class Script(Record):
    """Cards that a test wants a seat to draw next."""

    size: int
    drawn: int
    cards: Annotated[list[int], MAX_SCRIPT]


class Sightings(Record):
    """One seat's sightings, by design, and its attempts in the round under way."""

    attempts: Attempts
    cards: Annotated[list[Sighting], CARD_SLOTS]


class Journal(Record):
    """Events are kept only when `narrating`, and standings only when `by_round`."""

    narrating: bool
    by_round: bool
    first_round: int
    event_count: int
    seats: Annotated[list[Sightings], MAX_PLAYERS]
    standings: Annotated[list[Standing], MAX_ROUNDS * MAX_PLAYERS]
    scripts: Annotated[list[Script], MAX_PLAYERS]
    events: Annotated[list[Entry], MAX_EVENTS]
    ledger: Link[Ledger | None]


def standing_of(journal: Journal, round_number: int, seat: int) -> Standing:
    """A seat's standing after a round."""
    return ref(journal.standings[(round_number - 1) * MAX_PLAYERS + seat])


def add_event(journal: Journal, event: int, seat: int, first: int, second: int) -> None:
    """Keep an event. The reader empties the list after each pick."""
    if journal.narrating and journal.event_count < MAX_EVENTS:
        entry = ref(journal.events[journal.event_count])
        entry.event, entry.seat, entry.first, entry.second = event, seat, first, second
        journal.event_count += 1


def add_chance(journal: Journal, seat: int, design: int, round_number: int) -> None:
    """A card that nobody chose has come to a seat off the top of the supply."""
    sighting = ref(journal.seats[seat].cards[design])
    if sighting.times_drawn < MAX_DRAWS:
        sighting.rounds_drawn[sighting.times_drawn] = round_number
        sighting.times_drawn += 1


def add_sighting(journal: Journal, event: int, seat: int, design: int, round_number: int) -> None:
    """A card counts as kept once it is in hand and the opening discards are over."""
    sighting = ref(journal.seats[seat].cards[design])
    if not sighting.seen:
        sighting.seen = True
        sighting.round_seen = round_number
    if event >= Event.KEPT or (event == Event.DREW and round_number > 0):
        sighting.kept = True
    if event == Event.PLACED and not sighting.placed:
        sighting.placed = True
        sighting.round_placed = round_number
