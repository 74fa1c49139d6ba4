"""General Military: negative included, but neither specialized nor temporary."""

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import seldom
from simkit.rftg.kernel.conditions import times_now
from simkit.rftg.kernel.measures import measure_of
from simkit.rftg.kernel.parts import Count, Effect, Flag, Measure, Who
from simkit.rftg.kernel.rules import face
from simkit.rftg.kernel.table import Player, Table, player_at, power_at


def _military_for(table: Table, owner: Player, targets: int, ignored_flags: int) -> int:
    total = 0
    for card in owner.tableau.cards[: owner.tableau.size]:
        printed = face(table.rules, card)
        for number in range(printed.first_power, printed.first_bonus):
            power = power_at(table, number)
            counts = power.targets & targets != 0 and power.flags & ignored_flags == 0
            if power.effect == Effect.MILITARY and counts:
                total += power.amount * times_now(table, owner, power)
    return total


@seldom
def general_military(table: Table, player: Player, plain: bool) -> int:
    """From the tableaus as they stand. `plain` leaves out the powers that read Military."""
    ignored = Flag.READS_MILITARY if plain else 0
    total = _military_for(table, player, Who.YOU, ignored)
    if table.rules.varying:
        for seat in range(table.rules.choosers):
            if seat != player.seat:
                total += _military_for(table, player_at(table, seat), Who.RIVALS, ignored)
    return total


@exported
def military_now(table: Table, player: Player) -> int:
    """That of the snapshot, unless the tableau has changed since."""
    return general_military(table, player, False) if player.changed else player.military


def measure_now(table: Table, player: Player, count: Count, choice: int) -> int:
    """`measure_of` for a score in the middle of a phase, when cards just placed count too."""
    if count.measure == Measure.MILITARY:
        return military_now(table, player)
    if count.measure == Measure.NEGATIVE_MILITARY:
        return max(0, -military_now(table, player))
    return measure_of(table, player, count, choice)
