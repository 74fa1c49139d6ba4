"""The things that happen to a player in any phase: cards, goods, chips and prestige come and go."""

from simkit.rftg.kernel.journal import Event
from simkit.rftg.kernel.ledger import because, enter_joining
from simkit.rftg.kernel.parts import Trait
from simkit.rftg.kernel.rules import MAX_DECK, NO_CARD, has_trait
from simkit.rftg.kernel.supply import (
    UNSEEN,
    Stack,
    everyone,
    gather,
    note,
    note_chance,
    put,
    take_to_look_at,
    take_top,
)
from simkit.rftg.kernel.table import (
    MAX_HAND,
    Pile,
    Player,
    Table,
    Zone,
    deck_of,
    spot_of,
    stock_place,
)


def add_card(pile: Pile, card: int) -> None:
    """Put a card at the end of a pile."""
    pile.cards[pile.size] = card
    pile.size += 1


def remove_card(pile: Pile, card: int) -> None:
    """Take a card out of a pile, keeping the order of the rest."""
    kept = 0
    # Writing every card avoids an unpredictable branch, which costs 3% of random play.
    for index in range(pile.size):
        other = pile.cards[index]
        pile.cards[kept] = other
        kept += other != card
    pile.size = kept


def select_cards(table: Table, selected: Pile, pile: Pile, trait: int) -> None:
    """Fill `selected` with the cards of a pile that have a trait."""
    size = 0
    # Writing every card avoids an unpredictable branch, which costs 3% of random play.
    for card in pile.cards[: pile.size]:
        selected.cards[size] = card
        size += has_trait(table.rules, card, trait)
    selected.size = size


def to_discards(table: Table, player: Player, card: int, known: int) -> None:
    """Put a card that has left its old place on the player's discard pile."""
    deck = deck_of(table, player.seat)
    put(table, card, Zone.DISCARDS, deck, known)
    table.decks[deck].discards += 1


def to_hand(table: Table, player: Player, card: int, known: int, event: int) -> None:
    """Add a card to a hand, in sight of the seats in `known`. A full hand discards it."""
    own = 1 << player.seat
    if player.hand.size == MAX_HAND:
        to_discards(table, player, card, known | own)
        return
    add_card(player.hand, card)
    put(table, card, Zone.HAND, player.seat, known | own)
    if known & ~own:
        player.exposed = True
    note(table, event, player.seat, card, 0)


def draw(table: Table, player: Player, count: int) -> None:
    """Draw cards into the hand."""
    for _ in range(count):
        card = take_to_look_at(table, player.seat)
        if card == NO_CARD:
            return
        note_chance(table, player.seat, card)
        to_hand(table, player, card, 0, Event.DREW)


def note_hand_kept(table: Table, player: Player) -> None:
    """Tell the journal which cards outlasted a round of discards."""
    for card in player.hand.cards[: player.hand.size]:
        note(table, Event.HELD, player.seat, card, 0)


def _any_last_seen_with(table: Table, player: Player) -> bool:
    for card in range(1, table.rules.card_count + 1):
        if table.spots[card].last_seen_with == player.seat + 1:
            return True
    return False


def _lose_track_of_hand(table: Table, player: Player) -> None:
    """A face-down discard could be any card that the others knew to be in this hand."""
    if player.exposed:
        player.exposed = False
        if not _any_last_seen_with(table, player):
            player.unseen_discards = 0
        for card in player.hand.cards[: player.hand.size]:
            if table.spots[card].known != 1 << player.seat:
                table.spots[card].last_seen_with = player.seat + 1
    player.unseen_discards = min(player.unseen_discards + 1, MAX_DECK)


def discard(table: Table, player: Player, card: int, event: int) -> None:
    """Discard a card from the hand, face down."""
    _lose_track_of_hand(table, player)
    remove_card(player.hand, card)
    last_seen_with = table.spots[card].last_seen_with
    to_discards(table, player, card, table.spots[card].known)
    table.spots[card].last_seen_with = last_seen_with
    note(table, event, player.seat, card, 0)


def forget_hand(table: Table, player: Player) -> None:
    """A card leaves the hand unseen for somewhere other than the discards."""
    player.exposed = False
    for card in player.hand.cards[: player.hand.size]:
        put(table, card, Zone.HAND, player.seat, 1 << player.seat)
    for card in range(1, table.rules.card_count + 1):
        if table.spots[card].last_seen_with == player.seat + 1:
            put(table, card, Zone.DISCARDS, table.spots[card].holder, 1 << player.seat)


def save(table: Table, player: Player, card: int, world: int) -> None:
    """Put a card from the hand under a world."""
    forget_hand(table, player)
    remove_card(player.hand, card)
    put(table, card, Zone.SAVED, world, 1 << player.seat)
    note(table, Event.SAVED, player.seat, card, world)


def flip(table: Table, player: Player) -> int:
    """Turn the top card face up and set it aside."""
    card = take_to_look_at(table, player.seat)
    if card != NO_CARD:
        put(table, card, Zone.ASIDE, player.seat, everyone(table))
        note(table, Event.FLIPPED, player.seat, card, 0)
    return card


def discard_all(table: Table, player: Player, zone: int, holder: int) -> None:
    """Discard the cards set aside by a seat, or saved under a world."""
    stack = Stack()
    gather(table, stack, zone, holder)
    for card in stack.cards[: stack.size]:
        to_discards(table, player, card, table.spots[card].known)


def put_good(table: Table, card: int, world: int) -> None:
    """Lay a card on a world as a good."""
    put(table, card, Zone.GOOD, world, 0)
    table.spots[card].below = table.spots[world].good
    table.spots[world].good = card


def take_good(table: Table, world: int) -> int:
    """Lift a good from a world. The caller gives it a place."""
    card = table.spots[world].good
    table.spots[world].good = table.spots[card].below
    return card


def count_goods(table: Table, player: Player, world: int, change: int) -> None:
    """A player has so many more goods, on this world."""
    player.goods += change
    player.stock[stock_place(table, world)] += change


def add_good(table: Table, player: Player, world: int) -> bool:
    """Put the top card face down on a world, if there is a card."""
    card = take_top(table, deck_of(table, player.seat), UNSEEN)
    if card == NO_CARD:
        return False
    put_good(table, card, world)
    count_goods(table, player, world, 1)
    note(table, Event.PRODUCED, player.seat, world, 0)
    return True


def discard_good(table: Table, player: Player, world: int, event: int) -> None:
    """Discard a world's good without looking at it."""
    to_discards(table, player, take_good(table, world), 0)
    count_goods(table, player, world, -1)
    note(table, event, player.seat, world, 0)


def gain_chips(table: Table, player: Player, amount: int) -> None:
    """Take VP chips. The pool may go below zero in the last round."""
    if amount:
        player.chips += amount
        table.chip_pool -= amount
        note(table, Event.CHIPS, player.seat, amount, 0)


def gain_prestige(table: Table, player: Player, amount: int) -> None:
    """Take prestige, if the game is played with it."""
    if amount > 0 and table.rules.prestige:
        player.prestige += amount
        player.earned_prestige = True
        note(table, Event.PRESTIGE, player.seat, amount, 0)


def join_tableau(table: Table, player: Player, card: int) -> None:
    """Add a card to a tableau. Its powers start with the next phase."""
    player.tableau.cards[player.tableau.size] = card
    player.tableau.size += 1
    player.changed = True
    enter_joining(table, player.seat, card)
    put(table, card, Zone.TABLEAU, player.seat, everyone(table))
    note(table, Event.PLACED, player.seat, card, 0)


def place_new(table: Table, player: Player, card: int) -> None:
    """Place a card for the first time, with its windfall good and its prestige."""
    join_tableau(table, player, card)
    because(table, card)
    if has_trait(table.rules, card, Trait.WINDFALL):
        add_good(table, player, card)
    gain_prestige(table, player, table.rules.cards[card].prestige)


def leave_tableau(table: Table, player: Player, card: int) -> None:
    """Take a card out of a tableau. Its powers last to the end of the phase."""
    tableau = player.tableau
    kept = 0
    for index in range(tableau.size):
        if tableau.cards[index] != card:
            tableau.cards[kept] = tableau.cards[index]
            kept += 1
    tableau.size = kept
    player.changed = True
    note(table, Event.LOST, player.seat, card, 0)


def discard_from_tableau(table: Table, player: Player, card: int) -> None:
    """Discard a placed card, with its goods and any cards saved under it."""
    while spot_of(table, card).good != NO_CARD:
        discard_good(table, player, card, Event.SPENT_GOOD)
    if has_trait(table.rules, card, Trait.WORLD):
        discard_all(table, player, Zone.SAVED, card)
    leave_tableau(table, player, card)
    to_discards(table, player, card, everyone(table))
