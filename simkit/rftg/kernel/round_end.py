"""The hand limit and the end of the game."""

from simkit.core.compiling.native import clear, copy_into, ref
from simkit.rftg.kernel.journal import Event, standing_of
from simkit.rftg.kernel.ledger import because_of_effect
from simkit.rftg.kernel.moves import discard, draw, forget_hand, remove_card, to_hand
from simkit.rftg.kernel.options import Move, next_seat, offer_each
from simkit.rftg.kernel.parts import Effect
from simkit.rftg.kernel.powers import change_of_limit
from simkit.rftg.kernel.prestige import PRESTIGE_TO_END
from simkit.rftg.kernel.scoring import score_of
from simkit.rftg.kernel.supply import Stack, gather, note, put
from simkit.rftg.kernel.table import (
    Ending,
    Player,
    Step,
    Table,
    Zone,
    has_effect,
    in_turn,
    player_at,
    tableau_size,
)

NOBODY = -1


def hand_limit(table: Table, player: Player) -> int:
    """The most cards that a player may keep at the end of a round."""
    change = change_of_limit(table, player, Effect.HAND_LIMIT) + player.boosts[Effect.HAND_LIMIT]
    return max(0, table.rules.hand_limit + change)


def tableau_to_end(table: Table, player: Player) -> int:
    """The size at which this player's tableau ends the game."""
    return table.rules.tableau_end + change_of_limit(table, player, Effect.LATER_END)


def _salvager(table: Table, player: Player) -> int:
    """The seat that gains this player's hand-limit discards."""
    for turn in range(table.rules.players):
        other = in_turn(table, turn)
        if other.seat != player.seat and has_effect(other, Effect.SALVAGE):
            return other.seat
    return NOBODY


def step_hand_limit(table: Table) -> None:
    """Each player in turn discards down to the hand limit."""
    while table.step == Step.HAND_LIMIT:
        player = player_at(table, table.seat)
        if player.hand.size > hand_limit(table, player):
            offer_each(table, Move.DISCARD, player.hand)
            return
        next_seat(table, Step.HAND_LIMIT, Step.AFTER_DISCARDS)


def pick_hand_limit(table: Table, player: Player, card: int) -> None:
    """A card that another player will gain waits aside until all have discarded."""
    player.hand_limit_discards += 1
    if table.rules.draft_pack or _salvager(table, player) == NOBODY:
        discard(table, player, card, Event.DISCARDED)
        return
    forget_hand(table, player)
    remove_card(player.hand, card)
    put(table, card, Zone.ASIDE, player.seat, 1 << player.seat)
    note(table, Event.DISCARDED, player.seat, card, 0)


def _salvage(table: Table, player: Player, salvager: Player) -> None:
    """With private decks the salvager draws as many cards instead."""
    because_of_effect(table, salvager, Effect.SALVAGE)
    if table.rules.draft_pack:
        draw(table, salvager, player.hand_limit_discards)
        return
    discards = Stack()
    gather(table, discards, Zone.ASIDE, player.seat)
    for card in discards.cards[: discards.size]:
        to_hand(table, salvager, card, 1 << player.seat, Event.DREW)


def step_after_discards(table: Table) -> None:
    """Cards gained now may exceed the hand limit."""
    for turn in range(table.rules.players):
        player = in_turn(table, turn)
        if player.hand_limit_discards and _salvager(table, player) != NOBODY:
            _salvage(table, player, player_at(table, _salvager(table, player)))
    table.step = Step.END_PHASE


def find_ending(table: Table) -> int:
    """Why the game ends with this round, or 0."""
    ending = Ending.CHIPS if table.chip_pool <= 0 else 0
    for seat in range(table.rules.players):
        player = player_at(table, seat)
        if tableau_size(player) >= tableau_to_end(table, player):
            ending |= Ending.TABLEAU
        if player.prestige >= PRESTIGE_TO_END:
            ending |= Ending.PRESTIGE
    return Ending.ROUND_LIMIT if ending == 0 and table.round >= table.rules.round_limit else ending


def record_standings(table: Table) -> None:
    """Tell the journal how each seat stands."""
    journal = table.journal
    if journal is None or not journal.by_round:
        return
    for seat in range(table.rules.players):
        player = player_at(table, seat)
        standing = standing_of(journal, table.round, seat)
        standing.score = score_of(table, player)
        standing.military = player.military
        standing.actions = player.actions
        standing.prestige_action = player.prestige_action
        standing.hand = player.hand.size
        standing.tableau = tableau_size(player)
        standing.credit, standing.economy = player.credit, player.economy
        for die in range(2):
            standing.dice[die] = table.dice[die] if player.robot else 0
        standing.goods = player.goods
        copy_into(standing.attempts, ref(journal.seats[seat].attempts))
        clear(ref(journal.seats[seat].attempts))
