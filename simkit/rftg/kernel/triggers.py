"""Setting powers off, and choosing among those that are then due.

A power's `uses_left` is how often it is due. Whatever touches a rival waits for the start or the
end of the phase, so it cannot upset a payment. What a power does here sets off no other power, so
there are no chains.
"""

from simkit.core.compiling.native import seldom
from simkit.rftg.kernel.conditions import holds, times_counted
from simkit.rftg.kernel.deeds import begin_deed, is_of_use
from simkit.rftg.kernel.journal import Event
from simkit.rftg.kernel.means import can_use_now
from simkit.rftg.kernel.options import Move, next_seat, offer, slot_of
from simkit.rftg.kernel.parts import MAX_TIMES, Effect, Flag, Moment, Power, Timing, Trigger, Who
from simkit.rftg.kernel.prices import ask_discards_due, invoke, invoke_and_pay
from simkit.rftg.kernel.rewards import reward
from simkit.rftg.kernel.rules import NO_CARD, face, fits_as
from simkit.rftg.kernel.snapshot import activate
from simkit.rftg.kernel.supply import note
from simkit.rftg.kernel.table import Player, Step, Table, player_at, power_at, scale_of, slot_power


def _is_in_phase(table: Table, power: Power) -> bool:
    return power.phases & (1 << table.phase) != 0


def _set_off(table: Table, player: Player, slot: int) -> None:
    power = slot_power(table, player, slot)
    if power.flags & Flag.LIVE:
        if not holds(table, player, power.condition):
            return
        player.scales[slot] = times_counted(table, player, power)
    scale = scale_of(table, player, slot)
    if scale > 0 and power.moment == Moment.AT_ONCE:
        note(table, Event.USED, player.seat, player.powers[slot], 0)
        reward(table, player, power, scale)
    elif scale > 0:
        player.uses_left[slot] = min(MAX_TIMES, player.uses_left[slot] + power.times)
        player.due = player.due or power.moment == Moment.NEXT


def _tell(table: Table, player: Player, actor: int, triggers: int, card: int, kinds: int) -> None:
    for slot in range(player.first_slot[Timing.DEVELOP], player.first_slot[Timing.BONUS]):
        power = slot_power(table, player, slot)
        if (
            power.trigger & triggers
            and power.cause.only in (NO_CARD, card)
            and power.actors & actor
            and _is_in_phase(table, power)
            and fits_as(power.cause, face(table.rules, card), kinds)
        ):
            _set_off(table, player, slot)


def tell_rivals(table: Table, player: Player, triggers: int, card: int, kinds: int) -> None:
    """Set off the powers that watch what a rival does."""
    if table.watched & triggers:
        for seat in range(table.rules.choosers):
            if seat != player.seat:
                _tell(table, player_at(table, seat), Who.RIVALS, triggers, card, kinds)


def announce(table: Table, player: Player, triggers: int, card: int, kinds: int) -> None:
    """A player has done something with a card, or with its good. `go_on` must follow."""
    if player.triggers & triggers:
        _tell(table, player, Who.YOU, triggers, card, kinds)
    tell_rivals(table, player, triggers, card, kinds)


@seldom
def arrive(table: Table, player: Player, card: int, triggers: int, by_force: bool) -> None:
    """Set off the powers that a card has for its own placing. `go_on` must follow."""
    printed = face(table.rules, card)
    for number in range(printed.first_power, printed.first_bonus):
        power = power_at(table, number)
        applies = power.trigger & triggers != 0 and (by_force or power.flags & Flag.BY_FORCE == 0)
        if applies and activate(table, player, number):
            player.altered = True
            slot = player.first_slot[Timing.BONUS] - 1
            player.uses_left[slot] = 0
            _set_off(table, player, slot)


def go_on(table: Table, player: Player, then: int) -> None:
    """Carry out what the player's own deed has set off, and go on with step `then`."""
    table.step = then
    if player.due:
        player.due = False
        table.task.resume, table.step = then, Step.TRIGGERED
    if player.discards_due:
        ask_discards_due(table, player, table.step)


def set_off_endings(table: Table) -> None:
    """The phase is ending. All are worked out before any is carried out."""
    for seat in range(table.rules.choosers):
        player = player_at(table, seat)
        if player.triggers & Trigger.END:
            for slot in range(player.first_slot[Timing.BONUS]):
                power = slot_power(table, player, slot)
                if power.trigger == Trigger.END and _is_in_phase(table, power):
                    player.uses_left[slot] = 0
                    _set_off(table, player, slot)


def _is_due(table: Table, player: Player, slot: int) -> bool:
    power, moment = slot_power(table, player, slot), Moment.START
    if table.step == Step.TRIGGERED:
        moment = Moment.NEXT
    elif table.step == Step.AT_END:
        moment = Moment.END
    return power.moment == moment and player.uses_left[slot] > 0 and _is_in_phase(table, power)


def _take_uses(table: Table, player: Player, slot: int) -> int:
    times = player.uses_left[slot] * scale_of(table, player, slot)
    invoke(table, player, slot)
    player.uses_left[slot] = 0
    return times


def _finish(table: Table) -> None:
    if table.step == Step.TRIGGERED:
        table.step = table.task.resume
    elif table.step == Step.AT_END:
        next_seat(table, Step.AT_END, Step.CLOSE_PHASE)
    else:
        next_seat(table, table.step, Step.OPEN_PHASE)


def step_due_powers(table: Table, player: Player) -> None:
    """First the player's own gains and their discards, then what else must be done, then "may"."""
    end = player.first_slot[Timing.BONUS] if player.triggers else 0
    others = False
    for slot in range(end):
        power = slot_power(table, player, slot)
        if power.trigger and _is_due(table, player, slot):
            own_gain = power.effect == Effect.GAIN and power.targets == Who.YOU
            loss = power.vp < 0 or power.prestige < 0
            if own_gain and not loss and not power.flags & Flag.MAY:
                reward(table, player, power, _take_uses(table, player, slot))
            else:
                others = True
    if player.discards_due:
        ask_discards_due(table, player, table.step)
        return
    if others:
        for slot in range(end):
            if (
                _is_due(table, player, slot)
                and not slot_power(table, player, slot).flags & Flag.MAY
            ):
                begin_deed(table, player, slot, _take_uses(table, player, slot))
                return
        for slot in range(end):
            affordable = _is_due(table, player, slot) and can_use_now(table, player, slot)
            if affordable and is_of_use(table, player, slot_power(table, player, slot)):
                offer(table, Move.USE, player.powers[slot])
        offer(table, Move.PASS, 0)
    else:
        _finish(table)


@seldom
def pick_due_power(table: Table, player: Player, move: int, number: int) -> None:
    """Pay for an optional power, or let the rest go."""
    if move == Move.USE:
        invoke_and_pay(table, player, slot_of(player, number), Step.CARRY_OUT)
        return
    for slot in range(player.first_slot[Timing.BONUS]):
        if _is_due(table, player, slot):
            player.uses_left[slot] = 0
    _finish(table)
