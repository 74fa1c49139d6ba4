"""The two consume powers that draw a card if the player is lucky."""

from simkit.rftg.kernel.journal import Event
from simkit.rftg.kernel.moves import discard, discard_all, flip, to_hand
from simkit.rftg.kernel.options import Move, is_spare_copy, offer
from simkit.rftg.kernel.rules import NO_CARD, face
from simkit.rftg.kernel.supply import Stack, everyone, gather, put
from simkit.rftg.kernel.table import Player, Step, Table, Zone

HIGHEST_NUMBER = 7
HIGHEST_ANTE = 6


def step_number(table: Table) -> None:
    """Name a number."""
    for number in range(1, HIGHEST_NUMBER + 1):
        offer(table, Move.NUMBER, number)


def pick_winnings(table: Table, player: Player, card: int) -> None:
    """Keep one of the flipped cards, or none, and discard the rest."""
    if card != NO_CARD:
        to_hand(table, player, card, everyone(table), Event.KEPT)
    discard_all(table, player, Zone.ASIDE, player.seat)
    table.step = Step.CONSUME


def pick_number(table: Table, player: Player, number: int) -> None:
    """The top card is kept if its cost or defense matches."""
    card = flip(table, player)
    pick_winnings(table, player, card if face(table.rules, card).cost == number else NO_CARD)


def can_ante(table: Table, card: int) -> bool:
    """Whether a card's cost or defense allows it as an ante."""
    return 1 <= face(table.rules, card).cost <= HIGHEST_ANTE


def step_ante(table: Table, player: Player) -> None:
    """Choose the ante."""
    for card in player.hand.cards[: player.hand.size]:
        if can_ante(table, card) and not is_spare_copy(table, card):
            offer(table, Move.ANTE, card)


def pick_ante(table: Table, player: Player, ante: int) -> None:
    """Flip as many cards as the ante costs. Unless one of them costs more, the ante is lost."""
    stake = face(table.rules, ante).cost
    won = False
    for _ in range(stake):
        if face(table.rules, flip(table, player)).cost > stake:
            won = True
    if won:
        put(table, ante, Zone.HAND, player.seat, everyone(table))
        player.exposed = True
        table.step = Step.WINNINGS
    else:
        discard(table, player, ante, Event.DISCARDED)
        put(table, ante, Zone.DISCARDS, table.spots[ante].holder, everyone(table))
        pick_winnings(table, player, NO_CARD)


def step_winnings(table: Table, player: Player) -> None:
    """Choose any one of the flipped cards."""
    flipped = Stack()
    gather(table, flipped, Zone.ASIDE, player.seat)
    for card in flipped.cards[: flipped.size]:
        if not is_spare_copy(table, card):
            offer(table, Move.KEEP, card)
