"""Carrying out a power that does something once, for its owner or for each rival in turn."""

from simkit.core.compiling.native import clear, seldom
from simkit.rftg.kernel.journal import Event
from simkit.rftg.kernel.ledger import Verb, because_of, enter
from simkit.rftg.kernel.moves import add_good, discard_good, put_good, take_good
from simkit.rftg.kernel.options import Move, offer_if
from simkit.rftg.kernel.parts import Effect, Flag, Moment, Power, Who
from simkit.rftg.kernel.prices import ask_discards_due
from simkit.rftg.kernel.rewards import reward
from simkit.rftg.kernel.rules import NO_CARD, NO_POWER, face, fits, good_kinds, kind_index, kinds_of
from simkit.rftg.kernel.supply import note
from simkit.rftg.kernel.table import (
    Phase,
    Player,
    Step,
    Table,
    in_turn,
    owns,
    power_at,
    scale_of,
)


def can_fill(table: Table, power: Power, world: int) -> bool:
    """Whether a power can produce on a world."""
    empty = table.spots[world].good == NO_CARD
    if power.effect == Effect.PRODUCE_HERE:
        return empty and world == power.card
    right_kind = kinds_of(table.rules, world) & power.kinds != 0
    excluded = power.flags & Flag.ELSEWHERE != 0 and world == power.card
    fitting = fits(table.rules, power.subject, world)
    return empty and fitting and right_kind and not excluded


def has_world_to_fill(table: Table, player: Player, power: Power) -> bool:
    """Whether it can produce on any of the player's."""
    for world in player.tableau.cards[: player.tableau.size]:
        if can_fill(table, power, world):
            return True
    return False


def produces(power: Power) -> bool:
    """Whether a power puts goods on worlds."""
    return power.effect in (Effect.PRODUCE_HERE, Effect.PRODUCE_ON)


def is_of_use(table: Table, player: Player, power: Power) -> bool:
    """Nobody is offered production with nowhere to put the good."""
    return (
        not produces(power) or power.targets != Who.YOU or has_world_to_fill(table, player, power)
    )


def start_step(table: Table) -> int:
    """The step for the powers due at the start of this phase."""
    return Step.BEFORE_EXPLORE if table.phase == Phase.EXPLORE else Step.AT_START


def begin_deed(table: Table, player: Player, slot: int, times: int) -> None:
    """Go on to carry out a power, so many times over."""
    deed = table.deed
    deed.owner, deed.power, deed.times = player.seat, player.powers[slot], times
    table.step = Step.CARRY_OUT


def _gather_goods(table: Table, player: Player, power: Power) -> None:
    """Moving a good is not producing it. A wild good stays, since it may be of another kind."""
    if owns(table, player, power.card):
        for world in player.tableau.cards[: player.tableau.size]:
            if kinds_of(table.rules, world) == power.kinds and table.spots[world].good != NO_CARD:
                put_good(table, take_good(table, world), power.card)
                note(table, Event.MOVED, player.seat, world, 0)
                enter(table, Verb.MOVED, player.seat, world, -1)
                enter(table, Verb.MOVED, player.seat, power.card, 1)


def _do_for(table: Table, player: Player, power: Power, times: int) -> None:
    table.seat = player.seat
    because_of(table, player.seat, power)
    if player.seat != table.deed.owner:
        note(table, Event.AFFECTED, player.seat, table.deed.power, table.deed.owner)
    if power.effect == Effect.GAIN:
        reward(table, player, power, times)
        ask_discards_due(table, player, Step.CARRY_OUT)
    elif power.effect == Effect.BOOST and power.boosted == Effect.MILITARY:
        player.temporary_military += power.amount * times
    elif power.effect == Effect.BOOST:
        player.boosts[power.boosted] += power.amount * times
    elif power.effect == Effect.GATHER_GOODS:
        _gather_goods(table, player, power)
    else:
        table.deed.left = max(1, power.amount) * times
        table.step = Step.LOSE_GOOD if power.effect == Effect.LOSE_GOODS else Step.GAIN_GOOD


def _step_after(table: Table, power: Power) -> int:
    if power.moment == Moment.START:
        return start_step(table)
    if power.moment == Moment.END:
        return Step.AT_END
    return Step.TRIGGERED if power.moment == Moment.NEXT else Step.CONSUME


@seldom
def step_carry_out(table: Table, player: Player) -> None:
    """Do it for the next player. With no deed under way, a price has just been paid for one."""
    deed = table.deed
    if deed.power == NO_POWER:
        begin_deed(table, player, table.task.slot, scale_of(table, player, table.task.slot))
    power = power_at(table, deed.power)
    while deed.turn < table.rules.choosers and table.step == Step.CARRY_OUT:
        target = in_turn(table, deed.turn)
        deed.turn += 1
        if power.targets & (Who.YOU if target.seat == deed.owner else Who.RIVALS):
            _do_for(table, target, power, deed.times)
    if table.step == Step.CARRY_OUT:
        table.seat, table.step = deed.owner, _step_after(table, power)
        clear(deed)


@seldom
def step_choose_world(table: Table, player: Player) -> None:
    """Choose the next world to gain a good, or to lose one."""
    power = power_at(table, table.deed.power)
    for world in player.tableau.cards[: player.tableau.size if table.deed.left > 0 else 0]:
        if table.step == Step.GAIN_GOOD:
            offer_if(table, Move.PRODUCE, world, can_fill(table, power, world))
        elif table.spots[world].good != NO_CARD:
            offer_if(table, Move.SPEND, world, good_kinds(table.rules, world) & power.kinds != 0)
    if table.option_count == 0:
        table.step = Step.CARRY_OUT


@seldom
def pick_world(table: Table, player: Player, world: int) -> None:
    """A wild world's new good counts as produced in the first kind that the power allows."""
    table.deed.left -= 1
    if table.step == Step.LOSE_GOOD:
        discard_good(table, player, world, Event.SPENT_GOOD)
    elif add_good(table, player, world):
        kinds = face(table.rules, world).holds & power_at(table, table.deed.power).kinds
        player.produced[kind_index(kinds & -kinds)] += 1
    else:
        table.deed.left = 0
