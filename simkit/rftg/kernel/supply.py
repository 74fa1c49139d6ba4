"""Shuffling and drawing."""

from typing import Annotated

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import Key, Record, ref
from simkit.core.kernel.keys import Purpose, below, derive, packed
from simkit.rftg.kernel.journal import Event, add_chance, add_event, add_sighting
from simkit.rftg.kernel.ledger import enter_event
from simkit.rftg.kernel.rules import CARD_SLOTS, MAX_PLAYERS, NO_CARD
from simkit.rftg.kernel.table import Table, Zone, deck_of, spot_of

BUCKET_BITS = 8
BUCKETS = 1 << BUCKET_BITS
UNSEEN = MAX_PLAYERS
"""The lane of the cards that nobody looks at. Each seat has the lane of its own number."""


class Stack(Record):
    """A list of cards being worked on."""

    size: int
    cards: Annotated[list[int], CARD_SLOTS]


class _Buckets(Record):
    ends: Annotated[list[int], BUCKETS]
    cards: Annotated[list[int], CARD_SLOTS]
    ranks: Annotated[list[Key], CARD_SLOTS]  # by card


def push(stack: Stack, card: int) -> None:
    """Add a card to the end of a list."""
    stack.cards[stack.size] = card
    stack.size += 1


def note(table: Table, event: int, seat: int, first: int, second: int) -> None:
    """Tell the journal, if the game has one."""
    journal = table.journal
    if journal is not None:
        add_event(journal, event, seat, first, second)
        enter_event(table, event, seat, first, second)
        if event <= Event.PLACED:
            add_sighting(journal, event, seat, table.rules.cards[first].design, table.round)


def note_chance(table: Table, seat: int, card: int) -> None:
    """Tell the journal that nobody chose which card this is."""
    journal = table.journal
    if journal is not None:
        add_chance(journal, seat, table.rules.cards[card].design, table.round)


def put(table: Table, card: int, zone: int, holder: int, known: int) -> None:
    """Record a card's new place and which seats know it."""
    spot = spot_of(table, card)
    spot.zone = zone
    spot.holder = holder
    spot.known = known
    spot.last_seen_with = 0


def everyone(table: Table) -> int:
    """A bit for every seat."""
    return (1 << table.rules.players) - 1


def gather(table: Table, stack: Stack, zone: int, holder: int) -> None:
    """List the cards in one place, by number."""
    size = 0
    for card in range(1, table.rules.card_count + 1):
        # Writing every card avoids an unpredictable branch, which costs 2% of random play.
        stack.cards[size] = card
        spot = spot_of(table, card)
        size += spot.zone == zone and spot.holder == holder
    stack.size = size


@exported
def shuffle(table: Table, stack: Stack, key: Key) -> None:
    """Sort cards by a hash of their identity, so that adding a card leaves the rest in order."""
    buckets = _Buckets()
    for index in range(stack.size):
        card = stack.cards[index]
        rank = derive(key, table.rules.cards[card].identity)
        buckets.cards[index] = card
        buckets.ranks[card] = rank
        buckets.ends[rank >> (64 - BUCKET_BITS)] += 1
    total = 0
    for bucket in range(BUCKETS):
        total += buckets.ends[bucket]
        buckets.ends[bucket] = total
    for card in buckets.cards[: stack.size]:
        top = buckets.ranks[card] >> (64 - BUCKET_BITS)
        buckets.ends[top] -= 1
        stack.cards[buckets.ends[top]] = card
    # Only the cards that share a bucket can still be out of order.
    highest = buckets.ranks[stack.cards[0]]
    for index in range(stack.size):
        card, place = stack.cards[index], index
        rank = buckets.ranks[card]
        if rank >= highest:
            highest = rank
            continue
        while place > 0 and buckets.ranks[stack.cards[place - 1]] > rank:
            stack.cards[place] = stack.cards[place - 1]
            place -= 1
        stack.cards[place] = card


def form_supply(table: Table, deck_number: int, stack: Stack) -> None:
    """Shuffle cards to make a deck's supply."""
    deck = ref(table.decks[deck_number])
    shuffle(
        table, stack, derive(derive(derive(table.key, Purpose.SHUFFLE), deck_number), deck.shuffles)
    )
    deck.shuffles = (deck.shuffles + 1) & 0x7FFF
    deck.top = NO_CARD
    deck.supply = stack.size
    for card in stack.cards[: stack.size]:
        put(table, card, Zone.SUPPLY, deck_number, 0)
        table.spots[card].below = deck.top
        deck.top = card


def reshuffle(table: Table, deck_number: int) -> None:
    """Make a new supply of the discards. A card that may have been among them could be anywhere."""
    stack = Stack()
    gather(table, stack, Zone.DISCARDS, deck_number)
    table.decks[deck_number].discards = 0
    form_supply(table, deck_number, stack)
    for seat in range(table.rules.players):
        hand = table.players[seat].hand
        if deck_of(table, seat) == deck_number:
            for card in hand.cards[: hand.size]:
                if table.spots[card].last_seen_with:
                    put(table, card, Zone.HAND, seat, 1 << seat)
    note(table, Event.RESHUFFLED, deck_number, 0, 0)


def _first_in_lane(table: Table, deck_number: int, lane: int) -> int:
    """Each lane goes through the supply in a random order of its own.

    So one more good or one more card for a rival does not shift a seat's later draws, and two
    options that are tried on the same deal meet the same luck.
    """
    moment = packed(lane, table.round, table.decks[deck_number].shuffles, 0)
    key = derive(derive(table.key, Purpose.LANE), moment)
    tries = 0
    while True:
        card = 1 + below(derive(key, tries), table.rules.card_count)
        if table.spots[card].zone == Zone.SUPPLY and table.spots[card].holder == deck_number:
            return card
        tries += 1


def take_top(table: Table, deck_number: int, lane: int) -> int:
    """The top card, or `NO_CARD` if supply and discards are empty. The caller gives it a place.

    The discards are reshuffled as the last card goes, not when the next one is needed.
    """
    deck = ref(table.decks[deck_number])
    if deck.supply == 0:
        if deck.discards == 0:
            return NO_CARD
        reshuffle(table, deck_number)
    card = deck.top
    if table.in_lanes:
        card = _first_in_lane(table, deck_number, lane)
    else:
        deck.top = table.spots[card].below
    deck.supply -= 1
    if deck.supply == 0 and deck.discards > 0:
        reshuffle(table, deck_number)
    return card


def _stand_in(table: Table, wanted: int, card: int) -> None:
    """Put `card`, just off the supply, in the face-down place of `wanted`."""
    spot = spot_of(table, wanted)
    put(table, card, spot.zone, spot.holder, 0)
    table.spots[card].below = spot.below
    if spot.zone == Zone.GOOD and table.spots[spot.holder].good == wanted:
        table.spots[spot.holder].good = card
    elif spot.zone == Zone.SUPPLY and table.decks[spot.holder].top == wanted:
        table.decks[spot.holder].top = card
    for above in range(1, table.rules.card_count + 1):
        if table.spots[above].below == wanted:
            table.spots[above].below = card


def take_to_look_at(table: Table, seat: int) -> int:
    """The top card for a seat to see, or the card that a test scripted in its place."""
    card = take_top(table, deck_of(table, seat), seat)
    journal = table.journal
    if journal is None or card == NO_CARD:
        return card
    script = ref(journal.scripts[seat])
    if script.drawn == script.size:
        return card
    design = script.cards[script.drawn]
    script.drawn += 1
    if table.rules.cards[card].design == design:
        return card
    for wanted in range(design, table.rules.card_count + 1):
        face_down = table.spots[wanted].zone in (Zone.SUPPLY, Zone.DISCARDS, Zone.GOOD)
        if face_down and table.rules.cards[wanted].design == design:
            _stand_in(table, wanted, card)
            return wanted
    return card
