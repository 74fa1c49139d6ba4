"""A player's powers in the current phase, and the counts that they depend on."""

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import bit64
from simkit.rftg.kernel.rules import (
    KINDS,
    NO_POWER,
    PRODUCE_BONUS_POWER,
    TRADE_BONUS_POWER,
    Effect,
    Power,
    Price,
    Selector,
    Timing,
    face,
    fits,
    fits_as,
    kinds_of,
)
from simkit.rftg.kernel.table import (
    Action,
    Player,
    Row,
    Table,
    chose_phase,
    has_effect,
    has_prestige_bonus,
    player_at,
    power_at,
    slot_power,
)


def count_fitting(table: Table, row: Row, selector: Selector) -> int:
    """How many cards of a tableau fit a description."""
    count = 0
    for card in row.cards[: row.size]:
        count += fits(table.rules, selector, card)
    return count


def _military_from(table: Table, row: Row, power: Power) -> int:
    """What one power adds to the general Military of a tableau."""
    if power.effect == Effect.MILITARY_PER:
        return power.amount * count_fitting(table, row, power.counted)
    if power.effect == Effect.MILITARY_WITH:
        return power.amount if count_fitting(table, row, power.counted) > 0 else 0
    return power.amount if power.effect == Effect.MILITARY else 0


@exported
def general_military(table: Table, row: Row) -> int:
    """A tableau's Military, negative included, but neither specialized nor temporary."""
    total = 0
    for card in row.cards[: row.size]:
        printed = face(table.rules, card)
        for number in range(printed.first_power, printed.first_bonus):
            total += _military_from(table, row, power_at(table, number))
    return total


def _activate(table: Table, player: Player, number: int) -> None:
    """Add a power after the others of its timing."""
    power = power_at(table, number)
    slot = player.first_slot[Timing.BONUS]
    while slot > player.first_slot[power.timing + 1]:
        player.powers[slot] = player.powers[slot - 1]
        slot -= 1
    player.powers[slot] = number
    for timing in range(power.timing + 1, Timing.BONUS + 1):
        player.first_slot[timing] += 1
    player.effects |= bit64(power.effect)
    player.spends_goods = player.spends_goods or power.price == Price.GOOD


def _only_grew(player: Player) -> bool:
    """Then only the new cards' powers need adding, which saves 3% of random play."""
    if player.active_tableau.size == 0 or player.active_tableau.size > player.tableau.size:
        return False
    for index in range(player.active_tableau.size):
        if player.active_tableau.cards[index] != player.tableau.cards[index]:
            return False
    return True


@exported
def refresh_powers(table: Table, player: Player) -> None:
    """Between phases, make the tableau as it stands the source of the player's powers.

    The robot has none, and no power of another's counts its cards.
    """
    active = player.active_tableau
    if player.robot:
        player.changed = False
        return
    if not _only_grew(player):
        active.size = 0
        player.effects = 0
        player.spends_goods = False
        for timing in range(Timing.BONUS + 1):
            player.first_slot[timing] = 0
        _activate(table, player, PRODUCE_BONUS_POWER)
        if table.rules.prestige:
            _activate(table, player, TRADE_BONUS_POWER)
    while active.size < player.tableau.size:
        card = player.tableau.cards[active.size]
        active.cards[active.size] = card
        active.size += 1
        printed = face(table.rules, card)
        for number in range(printed.first_power, printed.first_bonus):
            _activate(table, player, number)
    player.military = 0
    for slot in range(player.first_slot[Timing.SETTLE], player.first_slot[Timing.TRADE]):
        player.military += _military_from(table, active, slot_power(table, player, slot))
    player.changed = False


def reset_uses(table: Table, timing: int) -> None:
    """Give each power of a phase its uses. An action's bonus is a power only for its chooser."""
    for seat in range(table.rules.players):
        player = player_at(table, seat)
        for slot in range(player.first_slot[timing], player.first_slot[timing + 1]):
            number = player.powers[slot]
            if number == PRODUCE_BONUS_POWER:
                uses = chose_phase(table, player) + has_prestige_bonus(table, player)
            elif number == TRADE_BONUS_POWER:
                uses = 1 if player.prestige_action == Action.CONSUME_TRADE else 0
            else:
                uses = power_at(table, number).times
            player.uses_left[slot] = uses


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
        for number in player.powers[player.first_slot[timing] : player.first_slot[timing + 1]]:
            if power_at(table, number).effect == effect:
                total += power_at(table, number).amount
    return total


def largest_amount(table: Table, player: Player, effect: int) -> int:
    """For limits, which a second card does not raise again."""
    largest = 0
    if has_effect(player, effect):
        for slot in range(player.first_slot[Timing.OTHER], player.first_slot[Timing.BONUS]):
            if slot_power(table, player, slot).effect == effect:
                largest = max(largest, slot_power(table, player, slot).amount)
    return largest


def sum_fitting_as(
    table: Table, player: Player, timing: int, effect: int, card: int, kinds: int
) -> int:
    """The total of the powers with an effect that apply to a card of the given kind."""
    total = 0
    for number in player.powers[player.first_slot[timing] : player.first_slot[timing + 1]]:
        power = power_at(table, number)
        if fits_as(power.subject, face(table.rules, card), kinds) and power.effect == effect:
            total += power.amount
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


def was_in_tableau(player: Player, card: int) -> bool:
    """Whether a card was in the player's tableau when the phase began."""
    for held in player.active_tableau.cards[: player.active_tableau.size]:
        if held == card:
            return True
    return False
