"""Finding and summing a player's powers in the current phase."""

from simkit.core.compiling.native import seldom
from simkit.rftg.kernel.parts import KINDS, MAX_TIMES, Effect, Flag, Timing
from simkit.rftg.kernel.rules import NO_POWER, face, fits, fits_as, kinds_of
from simkit.rftg.kernel.table import (
    Action,
    Player,
    Table,
    amount_of,
    chose_phase,
    has_effect,
    has_prestige_bonus,
    player_at,
    power_at,
    scale_of,
    slot_power,
)


@seldom
def _scale_uses(table: Table, player: Player, slot: int) -> None:
    """A count gives a power more worlds to produce on. With a count of 0, most have no use."""
    power, scale = slot_power(table, player, slot), scale_of(table, player, slot)
    if power.effect == Effect.PRODUCE_ON and power.count and not power.trigger:
        player.uses_left[slot] = min(MAX_TIMES, power.uses * scale)
    elif scale == 0 and (power.trigger or power.flags & Flag.MAY):
        player.uses_left[slot] = 0


def reset_uses(table: Table, timing: int) -> None:
    """Give each power of a phase its uses. An action's bonus, its first, is only for a chooser."""
    first = Timing.TRADE if timing == Timing.CONSUME else timing
    for seat in range(table.rules.choosers):
        player = player_at(table, seat)
        # Most powers of the first three phases simply stand. Skipping them saves 2% of random play.
        if timing < Timing.CONSUME and player.rationed & (1 << timing) == 0:
            continue
        for slot in range(player.first_slot[first], player.first_slot[timing + 1]):
            player.uses_left[slot] = slot_power(table, player, slot).uses
        if timing == Timing.PRODUCE:
            bonus = chose_phase(table, player) + has_prestige_bonus(table, player)
            player.uses_left[player.first_slot[timing]] = bonus
        elif timing == Timing.CONSUME and table.rules.prestige:
            bonus = player.prestige_action == Action.CONSUME_TRADE
            player.uses_left[player.first_slot[timing]] = bonus
        if player.scaled:
            for slot in range(player.first_slot[first], player.first_slot[timing + 1]):
                _scale_uses(table, player, slot)


def find_power(table: Table, player: Player, timing: int, effect: int) -> int:
    """The player's first power with an effect, or `NO_POWER`."""
    if has_effect(player, effect):
        for number in player.powers[player.first_slot[timing] : player.first_slot[timing + 1]]:
            if power_at(table, number).effect == effect:
                return number
    return NO_POWER


def sum_amounts(table: Table, player: Player, timing: int, effect: int) -> int:
    """The total of the player's powers with an effect."""
    total = 0
    if has_effect(player, effect):
        for slot in range(player.first_slot[timing], player.first_slot[timing + 1]):
            if slot_power(table, player, slot).effect == effect:
                total += amount_of(table, player, slot)
    return total


def change_of_limit(table: Table, player: Player, effect: int) -> int:
    """A second card does not raise a limit again, but each drawback lowers it."""
    raised = lowered = 0
    if has_effect(player, effect):
        for slot in range(player.first_slot[Timing.OTHER], player.first_slot[Timing.BONUS]):
            if slot_power(table, player, slot).effect == effect:
                raised = max(raised, amount_of(table, player, slot))
                lowered += min(0, amount_of(table, player, slot))
    return raised + lowered


def sum_fitting_as(
    table: Table, player: Player, timing: int, effect: int, card: int, kinds: int
) -> int:
    """The total of the powers with an effect that apply to a card of the given kind."""
    total = 0
    for slot in range(player.first_slot[timing], player.first_slot[timing + 1]):
        power, amount = slot_power(table, player, slot), amount_of(table, player, slot)
        if fits_as(power.subject, face(table.rules, card), kinds) and power.effect == effect:
            total += amount
    return total


def sum_fitting(table: Table, player: Player, timing: int, effect: int, card: int) -> int:
    """The same for a card in hand. A wild world is of the one kind that gives the most."""
    if not has_effect(player, effect):
        return 0
    if not face(table.rules, card).wild:
        return sum_fitting_as(table, player, timing, effect, card, kinds_of(table.rules, card))
    best = sum_fitting_as(table, player, timing, effect, card, 1)
    for kind in range(1, KINDS):
        best = max(best, sum_fitting_as(table, player, timing, effect, card, 1 << kind))
    return best


@seldom
def specialized_bought(table: Table, player: Player, world: int) -> int:
    """The temporary Military that counts only against such worlds, as bought in this phase."""
    total = 0
    for slot in range(player.first_slot[Timing.SETTLE], player.first_slot[Timing.TRADE]):
        power = slot_power(table, player, slot)
        if power.flags & Flag.SPECIALIZED and fits(table.rules, power.subject, world):
            total += (power.uses - player.uses_left[slot]) * amount_of(table, player, slot)
    return total


def was_in_tableau(player: Player, card: int) -> bool:
    """Whether a card was in the player's tableau when the phase began."""
    for held in player.active_tableau.cards[: player.active_tableau.size]:
        if held == card:
            return True
    return False
