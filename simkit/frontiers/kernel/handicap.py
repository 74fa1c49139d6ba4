"""Barring a bot from actions and tiles, or holding it to a scenario's plan."""

from typing import Annotated

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import Address, Key, Link, Record, ref, view
from simkit.core.kernel.offers import Offer, Weakness, add_to_offer, close_offer, pick_from_offer
from simkit.core.kernel.plans import FORBIDDEN, Plan, force_action, force_start
from simkit.frontiers.kernel.options import Move, argument_of, move_of
from simkit.frontiers.kernel.rules import TILE_SLOTS, Effect, Power
from simkit.frontiers.kernel.settle import can_succeed
from simkit.frontiers.kernel.table import Step, Table, mover, power_at


class Handicap(Record):
    """What a bot may not do."""

    weakness: Weakness
    plan: Link[Plan | None]  # in place of the bars below
    actions: int
    tiles: Annotated[list[bool], TILE_SLOTS]  # not to be placed


def _has_free_successor(table: Table, handicap: Handicap, power: Power, old: int) -> bool:
    """For one colony, or for any if `old` is 0."""
    player = mover(table)
    for index in range(player.colony_count):
        colony = ref(player.colonies[index])
        for world in player.explored[: player.explored_count]:
            free = not handicap.tiles[world] and (old == 0 or colony.tile == old)
            if free and can_succeed(table, player, power, colony, world):
                return True
    return False


def _is_barred(table: Table, handicap: Handicap, option: int) -> bool:
    move, argument = move_of(option), argument_of(option)
    if move == Move.ACTION:
        return handicap.actions & (1 << argument) != 0
    if move == Move.REPLACE:
        return not _has_free_successor(table, handicap, power_at(table, table.turn.power), argument)
    if move == Move.USE:
        power = power_at(table, argument)
        replaces = power.effect in (Effect.UPGRADE, Effect.REPLACE_THIS)
        return replaces and not _has_free_successor(table, handicap, power, 0)
    return move <= Move.CONQUER and handicap.tiles[argument]


@exported
def hide_barred(table: Table, handicap: Handicap, offer: Offer, key: Key) -> int:
    """Leave on the table only what `close_offer` leaves, and return its pick."""
    plan = handicap.plan
    for option in table.options[: table.option_count]:
        add_to_offer(offer, option, plan is None and _is_barred(table, handicap, option))
    if plan is not None:
        if table.step == Step.HOME:
            force_start(offer, plan, table.seat, key)
        elif table.step == Step.ACTION and not force_action(
            offer, plan, table.seat, table.round, mover(table).actions
        ):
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
