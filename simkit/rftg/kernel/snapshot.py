"""The powers that each player has for one phase, with their counts and conditions worked out."""

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import bit64, seldom
from simkit.rftg.kernel.conditions import holds, times_counted
from simkit.rftg.kernel.journal import Event
from simkit.rftg.kernel.military import general_military
from simkit.rftg.kernel.parts import Effect, Flag, Moment, Timing, Trigger, Who
from simkit.rftg.kernel.powers import sum_amounts
from simkit.rftg.kernel.rules import NO_POWER, PRODUCE_BONUS_POWER, TRADE_BONUS_POWER, face
from simkit.rftg.kernel.supply import note
from simkit.rftg.kernel.table import (
    MAX_ACTIVE,
    Action,
    Phase,
    Player,
    Table,
    phase_timing,
    player_at,
    power_at,
    scale_of,
    slot_power,
)


@exported
def note_power(table: Table, player: Player, number: int) -> None:
    """Keep up the bits that say what sorts of power are in play."""
    power = power_at(table, number)
    player.effects |= bit64(power.effect)
    player.rationed |= (power.uses > 0 or power.trigger != 0) << power.timing
    player.scaled = player.scaled or power.flags & Flag.SCALED != 0
    if power.price.asked:
        player.spends_goods = player.spends_goods or power.price.goods.size > 0
        player.haggles = player.haggles or not power.price.single
    if power.trigger:
        player.triggers |= power.trigger
        table.watched |= power.trigger if power.actors & Who.RIVALS else 0
        table.starts |= power.phases if power.moment == Moment.START else 0
        table.ends |= power.phases if power.moment == Moment.END else 0


def activate(table: Table, player: Player, number: int) -> bool:
    """Add a power after the others of its timing, if there is room."""
    power = power_at(table, number)
    slot = player.first_slot[Timing.BONUS]
    if slot == MAX_ACTIVE:
        return False
    while slot > player.first_slot[power.timing + 1]:
        player.powers[slot] = player.powers[slot - 1]
        slot -= 1
    player.powers[slot] = number
    for timing in range(power.timing + 1, Timing.BONUS + 1):
        player.first_slot[timing] += 1
    note_power(table, player, number)
    return True


def _only_grew(player: Player) -> bool:
    """Then only the new cards' powers need adding, which saves 3% of random play."""
    if player.active_tableau.size == 0 or player.active_tableau.size > player.tableau.size:
        return False
    for index in range(player.active_tableau.size):
        if player.active_tableau.cards[index] != player.tableau.cards[index]:
            return False
    return True


def _start_list(table: Table, player: Player) -> None:
    player.active_tableau.size = player.military = player.triggers = player.rationed = 0
    player.effects = 0
    player.scaled = player.altered = player.spends_goods = player.haggles = False
    for timing in range(Timing.BONUS + 1):
        player.first_slot[timing] = 0
    activate(table, player, PRODUCE_BONUS_POWER)
    if table.rules.prestige:
        activate(table, player, TRADE_BONUS_POWER)


def _list_new_powers(table: Table, player: Player) -> None:
    active = player.active_tableau
    while active.size < player.tableau.size:
        card = player.tableau.cards[active.size]
        active.cards[active.size] = card
        active.size += 1
        printed = face(table.rules, card)
        for number in range(printed.first_power, printed.first_bonus):
            power = power_at(table, number)
            only_for_rivals = power.flags & Flag.IMPOSED != 0 and power.targets == Who.RIVALS
            if power.trigger & (Trigger.ARRIVAL | Trigger.SETUP) == 0 and not only_for_rivals:
                activate(table, player, number)
                player.military += power.amount if power.effect == Effect.MILITARY else 0
    for slot in range(player.first_slot[Timing.OTHER], player.first_slot[Timing.BONUS]):
        player.uses_left[slot] = 0
    player.changed = False


def _impose_powers(table: Table, owner: Player) -> None:
    for card in owner.tableau.cards[: owner.tableau.size]:
        printed = face(table.rules, card)
        for number in range(printed.first_power, printed.first_bonus):
            if power_at(table, number).flags & Flag.IMPOSED:
                for seat in range(table.rules.choosers):
                    if seat != owner.seat:
                        activate(table, player_at(table, seat), number)


def _work_out(table: Table, player: Player) -> None:
    """A power that a rival imposes counts what that rival has."""
    player.effects = 0
    for slot in range(player.first_slot[Timing.BONUS]):
        power, owner = slot_power(table, player, slot), player
        if power.flags & Flag.IMPOSED:
            owner = player_at(table, table.spots[power.card].holder)
        if power.flags & Flag.SCALED:
            if not holds(table, owner, power.condition):
                player.powers[slot], player.altered = NO_POWER, True
            player.scales[slot] = times_counted(table, owner, power)
        player.effects |= bit64(slot_power(table, player, slot).effect)


@exported
def refresh_powers(table: Table, player: Player) -> None:
    """Between phases, make the tableau as it stands the source of the player's powers.

    The robot has none.
    """
    if player.robot:
        player.changed = False
        return
    if player.altered or not _only_grew(player):
        _start_list(table, player)
    _list_new_powers(table, player)
    if player.scaled:
        _work_out(table, player)
        player.military = sum_amounts(table, player, Timing.SETTLE, Effect.MILITARY)


@seldom
def take_snapshot(table: Table) -> None:
    """The same for all at once, where powers depend on more than their owners' tableaus."""
    choosers = table.rules.choosers
    for seat in range(choosers):
        _start_list(table, player_at(table, seat))
        _list_new_powers(table, player_at(table, seat))
        table.players[seat].altered = True
    for seat in range(choosers):
        _impose_powers(table, player_at(table, seat))
        table.players[seat].plain_military = general_military(table, player_at(table, seat), True)
    for seat in range(choosers):
        table.players[seat].military = general_military(table, player_at(table, seat), False)
    for seat in range(choosers):
        _work_out(table, player_at(table, seat))


def stands_now(table: Table, player: Player, slot: int) -> bool:
    """Whether a power is a number for this phase that is not plain from its owner's card."""
    power, timing = slot_power(table, player, slot), phase_timing(table.phase)
    trading = timing == Timing.CONSUME and player.actions & Action.CONSUME_TRADE != 0
    in_phase = power.timing == timing or (power.timing == Timing.TRADE and trading)
    at_limit = timing != Timing.OTHER or table.phase == Phase.ROUND_END
    varies = power.flags & (Flag.SCALED | Flag.IMPOSED) != 0
    standing = power.uses == 0 or power.effect in (Effect.TRADE_MORE, Effect.HAND_LIMIT)
    counted = power.trigger == Trigger.NONE and scale_of(table, player, slot) > 0
    return in_phase and at_limit and varies and standing and counted


@seldom
def note_standing_powers(table: Table) -> None:
    """Tell the journal of those, since nothing else would show them at work."""
    for seat in range(table.rules.choosers):
        player = player_at(table, seat)
        for slot in range(player.first_slot[Timing.BONUS]):
            if stands_now(table, player, slot):
                times = scale_of(table, player, slot)
                note(table, Event.STANDING, seat, player.powers[slot], times)
