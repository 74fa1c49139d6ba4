"""V: Produce."""

from simkit.rftg.kernel.conditions import times_counted
from simkit.rftg.kernel.deeds import can_fill, has_world_to_fill, produces
from simkit.rftg.kernel.journal import Event
from simkit.rftg.kernel.ledger import Rule, because
from simkit.rftg.kernel.means import can_use_now
from simkit.rftg.kernel.moves import add_good, draw, to_hand
from simkit.rftg.kernel.options import Move, next_seat, offer, offer_if, slot_of
from simkit.rftg.kernel.parts import ANY_KIND, Effect, Flag, Power, Timing, Trait, Trigger
from simkit.rftg.kernel.prices import invoke, invoke_and_pay
from simkit.rftg.kernel.rewards import reward
from simkit.rftg.kernel.rules import NO_CARD, face, has_trait, kind_index, kinds_of
from simkit.rftg.kernel.supply import Stack, gather
from simkit.rftg.kernel.table import (
    Player,
    Step,
    Table,
    Zone,
    has_prestige_bonus,
    owns,
    player_at,
    power_at,
    scale_of,
    slot_power,
)
from simkit.rftg.kernel.trade import offer_kinds
from simkit.rftg.kernel.triggers import announce, go_on

PRESTIGE_DRAW = 3


def _use(table: Table, player: Player, slot: int, times: int) -> None:
    if times > 0:
        invoke(table, player, slot)
        reward(table, player, slot_power(table, player, slot), times)


def _kind_matters(table: Table, player: Player) -> bool:
    for seat in range(table.rules.players):
        other = player_at(table, seat)
        flags = Flag.ASKS_KIND | Flag.COUNTS_GOODS if seat == player.seat else Flag.ASKS_KIND
        for slot in range(other.first_slot[Timing.PRODUCE], other.first_slot[Timing.BONUS]):
            if slot_power(table, other, slot).flags & flags:
                return True
    return False


def produce_on(table: Table, player: Player, world: int, kinds: int, then: int) -> None:
    """Produce a good of one of `kinds`, and go on with step `then`."""
    table.step = then
    if not add_good(table, player, world):
        return
    kinds &= kinds_of(table.rules, world)
    table.task.world, table.task.then = world, then
    if face(table.rules, world).wild and _kind_matters(table, player):
        table.task.kinds = kinds
        table.step = Step.GOOD_KIND
    else:
        pick_good_kind(table, player, kinds & -kinds)


def step_good_kind(table: Table) -> None:
    """Name the kind produced on a wild world."""
    offer_kinds(table, table.task.kinds)


def pick_good_kind(table: Table, player: Player, kind: int) -> None:
    """It is of that kind for triggers, and for the powers that count this phase's goods."""
    player.produced[kind_index(kind)] += 1
    announce(table, player, Trigger.PRODUCING, table.task.world, kind)
    go_on(table, player, table.task.then)


def _take_saved(table: Table, player: Player, slot: int) -> None:
    saved = Stack()
    gather(table, saved, Zone.SAVED, slot_power(table, player, slot).card)
    if saved.size > 0:
        invoke(table, player, slot)
    for card in saved.cards[: saved.size]:
        to_hand(table, player, card, table.spots[card].known, Event.DREW)


def step_production(table: Table, player: Player) -> None:
    """Fill the production worlds, and make the draws that depend on no choice."""
    first, end = player.first_slot[Timing.PRODUCE], player.first_slot[Timing.OTHER]
    for slot in range(first, end):
        power = slot_power(table, player, slot)
        unasked = power.flags & Flag.MAY == 0 and power.trigger == Trigger.NONE
        if power.effect == Effect.PRODUCE_HERE and unasked and player.uses_left[slot]:
            player.uses_left[slot] = 0
            if table.spots[power.card].good == NO_CARD and owns(table, player, power.card):
                because(table, power.card)
                produce_on(table, player, power.card, ANY_KIND, Step.PRODUCTION)
                if table.step != Step.PRODUCTION:
                    return
    for slot in range(first, end):
        power = slot_power(table, player, slot)
        if power.effect == Effect.GAIN and not power.trigger and not counts_goods(power):
            _use(table, player, slot, scale_of(table, player, slot))
        elif power.effect == Effect.TAKE_SAVED:
            _take_saved(table, player, slot)
    if has_prestige_bonus(table, player):
        because(table, Rule.PRESTIGE_BONUS)
        draw(table, player, PRESTIGE_DRAW)
    table.step = Step.PRODUCE
    step_produce(table, player)


def _has_target(table: Table, player: Player, slot: int) -> bool:
    power = slot_power(table, player, slot)
    usable = player.uses_left[slot] > 0 and produces(power) and not power.trigger
    return usable and has_world_to_fill(table, player, power)


def _is_avoidable(table: Table, player: Player, power: Power) -> bool:
    """Whether a power for one kind could fill only wild worlds, which may be of another."""
    for world in player.tableau.cards[: player.tableau.size]:
        if can_fill(table, power, world) and not face(table.rules, world).wild:
            return False
    return power.kinds != ANY_KIND


def counts_goods(power: Power) -> bool:
    """Whether a power rewards the goods produced before it is used."""
    return power.flags & Flag.COUNTS_GOODS != 0


def _times_earned(table: Table, player: Player, slot: int) -> int:
    """For an unused power that counts the goods produced so far."""
    power = slot_power(table, player, slot)
    unused = counts_goods(power) and player.uses_left[slot] > 0
    return times_counted(table, player, power) if unused else 0


def _order_matters(table: Table, player: Player) -> bool:
    """With one ordinary windfall world empty, every free power does the same."""
    empty = 0
    for world in player.tableau.cards[: player.tableau.size]:
        if has_trait(table.rules, world, Trait.WINDFALL) and table.spots[world].good == NO_CARD:
            if face(table.rules, world).wild:
                return True
            empty += 1
    return empty > 1


def step_produce(table: Table, player: Player) -> None:
    """Choose the next power that produces a good.

    Powers that count the goods produced come last, unless the player chooses to take one sooner.
    """
    first, end = player.first_slot[Timing.PRODUCE], player.first_slot[Timing.OTHER]
    must_go_on = may_discard = False
    for slot in range(first, end):
        if not _has_target(table, player, slot):
            continue
        if slot_power(table, player, slot).flags & Flag.MAY:
            may_discard = True
            if can_use_now(table, player, slot):
                offer(table, Move.USE, player.powers[slot])
        elif _is_avoidable(table, player, slot_power(table, player, slot)):
            offer(table, Move.USE, player.powers[slot])
        elif not must_go_on or _order_matters(table, player):
            must_go_on = True
            offer(table, Move.USE, player.powers[slot])
    if must_go_on or may_discard:
        for slot in range(first, end):
            if player.uses_left[slot] and counts_goods(slot_power(table, player, slot)):
                offer(table, Move.USE, player.powers[slot])
    if table.option_count == 0:
        pick_produce(table, player, Move.PASS, 0)
    elif not must_go_on:
        offer(table, Move.PASS, 0)


def pick_produce(table: Table, player: Player, move: int, number: int) -> None:
    """Start a power, or finish with those that count goods."""
    if move == Move.PASS:
        for slot in range(player.first_slot[Timing.PRODUCE], player.first_slot[Timing.OTHER]):
            _use(table, player, slot, _times_earned(table, player, slot))
        next_seat(table, Step.PRODUCTION, Step.END_PHASE)
        return
    slot = slot_of(player, number)
    if counts_goods(power_at(table, number)):
        _use(table, player, slot, _times_earned(table, player, slot))
        player.uses_left[slot] = 0
    else:
        invoke_and_pay(table, player, slot, Step.WINDFALL)


def step_windfall(table: Table, player: Player) -> None:
    """Choose the world."""
    for world in player.tableau.cards[: player.tableau.size]:
        fillable = can_fill(table, slot_power(table, player, table.task.slot), world)
        offer_if(table, Move.PRODUCE, world, fillable)
    if table.option_count == 0:
        table.step = Step.PRODUCE


def pick_windfall(table: Table, player: Player, world: int) -> None:
    """A power for one kind makes a wild world's good that kind."""
    produce_on(table, player, world, slot_power(table, player, table.task.slot).kinds, Step.PRODUCE)
