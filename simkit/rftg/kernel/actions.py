"""Choosing and revealing action cards. With two actions each, a player makes two picks."""

from simkit.core.kernel.bits import count_bits
from simkit.rftg.kernel.journal import Event
from simkit.rftg.kernel.ledger import Rule, Verb, enter_from
from simkit.rftg.kernel.options import Move, argument_of, go_to, next_seat, offer, offer_if
from simkit.rftg.kernel.parts import Effect
from simkit.rftg.kernel.robot_dice import choose_for_robot
from simkit.rftg.kernel.rules import NO_CARD
from simkit.rftg.kernel.supply import note
from simkit.rftg.kernel.table import Action, Player, Step, Table, has_effect, player_at

SECOND_CARDS = Action.DEVELOP_2 | Action.SETTLE_2


def offer_actions(table: Table, player: Player) -> None:
    """Develop and Settle can be chosen twice; the prestige/search card once in a game."""
    taken = player.actions
    # A second Develop or Settle card is the bit after the first, and needs the first.
    open_actions = (~taken & ~SECOND_CARDS) | ((taken << 1) & SECOND_CARDS)
    has_card = (
        table.rules.prestige
        and not player.prestige_card_used
        and not (player.prestige_action or taken & Action.SEARCH)
    )
    action = Action.SEARCH << 1
    while action <= Action.PRODUCE:
        offer_if(table, Move.ACTION, action, open_actions & action != 0)
        action <<= 1
    if has_card:
        if player.prestige > 0:
            for index in range(table.option_count):
                offer(table, Move.PRESTIGE_ACTION, argument_of(table.options[index]))
        offer(table, Move.ACTION, Action.SEARCH)


def step_action(table: Table, player: Player) -> None:
    """A player who sees the others' actions makes their last pick after the first reveal."""
    waits = has_effect(player, Effect.CHOOSE_LAST) and not table.late_picks
    due = table.rules.actions - 1 if waits else table.rules.actions
    if count_bits(player.actions) < due:
        offer_actions(table, player)
    else:
        next_seat(table, Step.ACTION, Step.REVEAL_ACTIONS)


def lay_action(player: Player, move: int, action: int) -> None:
    """Put an action card face down."""
    player.actions |= action
    if move == Move.PRESTIGE_ACTION:
        player.prestige_action = action


def pick_action(table: Table, player: Player, move: int, action: int) -> None:
    """A player's last card passes the turn."""
    lay_action(player, move, action)
    if count_bits(player.actions) == table.rules.actions:
        next_seat(table, Step.ACTION, Step.REVEAL_ACTIONS)


def step_reveal_actions(table: Table) -> None:
    """Turn the cards over. A prestige action is paid for now."""
    waiting = False
    if table.rules.solitaire:
        choose_for_robot(table, count_bits(table.players[0].actions) < table.rules.actions)
    for seat in range(table.rules.players):
        player = player_at(table, seat)
        revealed = player.actions & ~player.shown
        player.shown = player.actions
        table.selected |= revealed
        if revealed:
            note(table, Event.ACTIONS, seat, revealed, player.prestige_action)
        if player.prestige_action & revealed:
            player.prestige -= 1
            enter_from(table, Rule.PRESTIGE_ACTION, Verb.GAINED_PRESTIGE, seat, NO_CARD, -1)
            player.prestige_card_used = True
        waiting = waiting or (count_bits(player.actions) < table.rules.actions and not player.robot)
    table.late_picks = waiting
    go_to(table, Step.ACTION if waiting else Step.END_PHASE, 0)
