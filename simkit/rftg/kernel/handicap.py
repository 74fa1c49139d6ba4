"""Barring a bot from actions and cards, or holding it to a scenario's plan."""

from typing import Annotated

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import Address, Key, Link, Record, view
from simkit.core.kernel.offers import Offer, Weakness, add_to_offer, close_offer, pick_from_offer
from simkit.core.kernel.plans import FORBIDDEN, Plan, force_action, force_start
from simkit.rftg.kernel.means import Means, can_use, count_means
from simkit.rftg.kernel.options import Move, argument_of, move_of, slot_of
from simkit.rftg.kernel.parts import Effect
from simkit.rftg.kernel.powers import was_in_tableau
from simkit.rftg.kernel.rules import CARD_SLOTS
from simkit.rftg.kernel.settle import can_place_with, can_replace, places_from_hand
from simkit.rftg.kernel.table import Action, Step, Table, Zone, player_at, power_at, slot_power
from simkit.rftg.kernel.takeovers import can_target


class Handicap(Record):
    """What a bot may not do."""

    weakness: Weakness
    plan: Link[Plan | None]  # in place of the bars below
    actions: int
    prestige_actions: bool
    takeovers: bool
    cards: Annotated[list[bool], CARD_SLOTS]  # not to be placed or taken over


def _can_replace_freely(table: Table, handicap: Handicap, world: int, most: int) -> bool:
    player = player_at(table, table.seat)
    for card in player.hand.cards[: player.hand.size]:
        if not handicap.cards[card] and can_replace(table, world, card, most):
            return was_in_tableau(player, world)
    return False


def _leads_to_a_bar(table: Table, handicap: Handicap, number: int) -> bool:
    """Whether a Settle power, once used, would leave only barred worlds to place or attack."""
    player, power = player_at(table, table.seat), power_at(table, number)
    means = Means()
    rest = Means()
    count_means(table, player, means, player.hand.size)
    can_use(table, player, slot_of(player, number), means, rest)
    if power.effect == Effect.TAKEOVER:
        for world in range(1, table.rules.card_count + 1):
            allowed = table.spots[world].zone == Zone.TABLEAU and not handicap.cards[world]
            if allowed and can_target(table, player, power, world, rest):
                return handicap.takeovers
    elif power.effect == Effect.REPLACE:
        for world in player.tableau.cards[: player.tableau.size]:
            if _can_replace_freely(table, handicap, world, power.amount):
                return False
    else:
        rest.hand -= 1
        for card in player.hand.cards[: player.hand.size]:
            if not handicap.cards[card] and can_place_with(table, player, power, card, rest):
                return False
    return True


def _is_barred(table: Table, handicap: Handicap, option: int) -> bool:
    move, argument = move_of(option), argument_of(option)
    if move in (Move.ACTION, Move.PRESTIGE_ACTION):
        prestige = move == Move.PRESTIGE_ACTION and handicap.prestige_actions
        return prestige or handicap.actions & argument != 0
    if move == Move.USE:
        power = power_at(table, argument)
        places = places_from_hand(power) or power.effect in (Effect.REPLACE, Effect.TAKEOVER)
        return places and _leads_to_a_bar(table, handicap, argument)
    if move == Move.REPLACE:
        most = slot_power(table, player_at(table, table.seat), table.task.slot).amount
        return not _can_replace_freely(table, handicap, argument, most)
    return move in (Move.PLACE, Move.START, Move.TARGET) and handicap.cards[argument]


def _offer_planned(table: Table, plan: Plan, offer: Offer, key: Key) -> bool:
    """A seat keeps its prestige card for the round in which the plan plays it."""
    seat, choosing = table.seat, table.step == Step.ACTION
    keeps_card = choosing and table.round < plan.seats[seat].reserved_until
    for option in table.options[: table.option_count]:
        plays_card = move_of(option) == Move.PRESTIGE_ACTION or argument_of(option) == Action.SEARCH
        add_to_offer(offer, option, keeps_card and plays_card)
    if table.step == Step.START_WORLD:
        force_start(offer, plan, seat, key)
    return not choosing or force_action(offer, plan, seat, table.round, table.players[seat].actions)


@exported
def hide_barred(table: Table, handicap: Handicap, offer: Offer, key: Key) -> int:
    """Leave on the table only what `close_offer` leaves, and return its pick."""
    plan = handicap.plan
    if plan is None:
        for option in table.options[: table.option_count]:
            add_to_offer(offer, option, _is_barred(table, handicap, option))
    elif not _offer_planned(table, plan, offer, key):
        return FORBIDDEN
    pick = close_offer(offer, handicap.weakness, key)
    table.option_count = offer.left
    for index in range(offer.left):
        table.options[index] = offer.options[offer.places[index]]
    return pick


@exported
def pick_with_handicap(state: Address, memory: Address, options: int, key: Key) -> int:
    """A `PickFunction` around another. It leaves the table as it was."""
    table, handicap = view(Table, state), view(Handicap, memory)
    offer = Offer()
    pick = hide_barred(table, handicap, offer, key)
    pick = pick_from_offer(offer, handicap.weakness, pick, state, key)
    table.option_count = offer.count
    for index in range(offer.count):
        table.options[index] = offer.options[index]
    return pick
