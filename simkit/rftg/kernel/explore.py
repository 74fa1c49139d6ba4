"""I: Explore."""

from simkit.core.compiling.native import traced
from simkit.rftg.kernel.attribution import share_exploring
from simkit.rftg.kernel.journal import Event
from simkit.rftg.kernel.moves import add_card, note_hand_kept, remove_card, to_discards, to_hand
from simkit.rftg.kernel.options import Move, go_to, next_seat, offer_each
from simkit.rftg.kernel.parts import Effect, Timing
from simkit.rftg.kernel.powers import sum_amounts
from simkit.rftg.kernel.prices import ask_discards
from simkit.rftg.kernel.rules import NO_CARD
from simkit.rftg.kernel.supply import note, note_chance, put, take_to_look_at
from simkit.rftg.kernel.table import (
    MAX_HAND,
    Action,
    Player,
    Step,
    Table,
    Zone,
    has_effect,
    has_prestige_bonus,
    in_turn,
)


def cards_to_see(table: Table, player: Player, actions: int, prestige: bool) -> int:
    """Two, plus bonuses and powers."""
    cards = 2 + sum_amounts(table, player, Timing.EXPLORE, Effect.SEE_MORE)
    if actions & Action.EXPLORE_5:
        cards += 5
    if actions & Action.EXPLORE_1_1:
        cards += 1
    if prestige:
        cards += 6
    return max(0, cards + player.boosts[Effect.SEE_MORE])


def cards_to_keep(table: Table, player: Player, actions: int, prestige: bool) -> int:
    """One, plus bonuses and powers."""
    cards = 1 + sum_amounts(table, player, Timing.EXPLORE, Effect.KEEP_MORE)
    if actions & Action.EXPLORE_1_1:
        cards += 1
    if prestige:
        cards += 1
    return max(0, cards + player.boosts[Effect.KEEP_MORE])


@traced
def _share_seeing(table: Table, player: Player) -> None:
    cards = cards_to_see(table, player, player.actions, has_prestige_bonus(table, player))
    share_exploring(table, player, Effect.SEE_MORE, cards_to_see(table, player, 0, False), cards)


@traced
def _share_keeping(table: Table, player: Player) -> None:
    cards = cards_to_keep(table, player, player.actions, has_prestige_bonus(table, player))
    share_exploring(table, player, Effect.KEEP_MORE, cards_to_keep(table, player, 0, False), cards)


def step_draw_explored(table: Table) -> None:
    """All the draws are made before anyone discards."""
    for turn in range(table.rules.choosers):
        player = in_turn(table, turn)
        prestige = has_prestige_bonus(table, player)
        _share_seeing(table, player)
        for _ in range(min(MAX_HAND, cards_to_see(table, player, player.actions, prestige))):
            card = take_to_look_at(table, player.seat)
            if card == NO_CARD:
                break
            add_card(player.explored, card)
            put(table, card, Zone.EXPLORED, player.seat, 1 << player.seat)
            note_chance(table, player.seat, card)
            note(table, Event.EXPLORED, player.seat, card, 0)
        _share_keeping(table, player)
        keep = cards_to_keep(table, player, player.actions, prestige)
        player.to_discard = max(0, player.explored.size - keep)
    go_to(table, Step.EXPLORE, 0)


def _take_explored(table: Table, player: Player, event: int) -> None:
    for card in player.explored.cards[: player.explored.size]:
        to_hand(table, player, card, 0, event)
    player.explored.size = 0


def _discard_explored(table: Table, player: Player) -> None:
    for card in player.explored.cards[: player.explored.size]:
        to_discards(table, player, card, 1 << player.seat)
        note(table, Event.DISCARDED, player.seat, card, 0)
    player.explored.size = 0
    player.to_discard = 0
    next_seat(table, Step.EXPLORE, Step.END_PHASE)


def step_explore(table: Table, player: Player) -> None:
    """Pick the cards to keep; or, mixing them with the hand, the cards to discard."""
    explored = player.explored
    if player.to_discard == 0:
        _take_explored(table, player, Event.KEPT)
    elif table.rules.mix or has_effect(player, Effect.MIX) or has_prestige_bonus(table, player):
        _take_explored(table, player, Event.MIXED)
        ask_discards(table, player.to_discard, Step.MIXED)
        player.to_discard = 0
        return
    elif explored.size > player.to_discard:
        offer_each(table, Move.KEEP, explored)
        return
    _discard_explored(table, player)


def pick_explore(table: Table, player: Player, card: int) -> None:
    """Keep one card."""
    remove_card(player.explored, card)
    to_hand(table, player, card, 0, Event.KEPT)
    if player.explored.size == player.to_discard:
        _discard_explored(table, player)


def step_mixed(table: Table, player: Player) -> None:
    """What is left of a mixed hand has been kept."""
    note_hand_kept(table, player)
    next_seat(table, Step.EXPLORE, Step.END_PHASE)
