"""Whether a condition holds, and how many times over a power applies."""

from simkit.core.compiling.native import ref
from simkit.rftg.kernel.measures import OPEN_CHOICE, measure_of, own_measure
from simkit.rftg.kernel.parts import Clause, Condition, Power
from simkit.rftg.kernel.rules import NO_COUNT, count_at
from simkit.rftg.kernel.table import Player, Table, player_at


def _clause_holds(table: Table, player: Player, clause: Clause) -> bool:
    """A lead is outright: a tie is none. The robot counts as having nothing."""
    count = count_at(table.rules, clause.count)
    own = measure_of(table, player, count, OPEN_CHOICE)
    if clause.lead == 0:
        return clause.least <= own <= clause.most
    for seat in range(table.rules.players):
        rival = player_at(table, seat)
        if seat != player.seat:
            other = 0 if rival.robot else own_measure(table, rival, count, OPEN_CHOICE)
            if (own - other) * clause.lead <= 0:
                return False
    return True


def holds(table: Table, player: Player, condition: Condition) -> bool:
    """Whether a player meets a condition now."""
    alternative, met = 0, True
    for index in range(condition.size):
        clause = ref(condition.clauses[index])
        if clause.alternative != alternative:
            if met:
                return True
            alternative, met = clause.alternative, True
        met = met and _clause_holds(table, player, clause)
    return met


def times_counted(table: Table, owner: Player, power: Power) -> int:
    """What a power's count comes to now, rounded down; 1 if it has none."""
    if power.count == NO_COUNT:
        return 1
    measured = measure_of(table, owner, count_at(table.rules, power.count), OPEN_CHOICE)
    return min(power.most, max(0, measured) // power.every)


def times_now(table: Table, owner: Player, power: Power) -> int:
    """The same, or 0 if its condition fails."""
    return times_counted(table, owner, power) if holds(table, owner, power.condition) else 0
