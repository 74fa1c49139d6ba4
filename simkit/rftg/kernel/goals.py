"""Goals: drawing them, claiming them and what they are worth."""

from simkit.core.compiling.native import ref
from simkit.core.kernel.bits import count_bits
from simkit.core.kernel.keys import Purpose, derive
from simkit.rftg.kernel.conditions import holds
from simkit.rftg.kernel.journal import Event
from simkit.rftg.kernel.measures import OPEN_CHOICE
from simkit.rftg.kernel.military import measure_now
from simkit.rftg.kernel.parts import Clause
from simkit.rftg.kernel.rules import Goal, count_at
from simkit.rftg.kernel.supply import note
from simkit.rftg.kernel.table import Claim, Player, Table, player_at


def goal_of(table: Table, claim: Claim) -> Goal:
    """The goal behind a claim."""
    return ref(table.rules.goals[claim.goal])


def draw_goals(table: Table) -> None:
    """Of each size of tile, take those whose hashes are lowest."""
    rules = table.rules
    key = derive(table.key, Purpose.GOALS)
    for number in range(rules.goal_count):
        goal = ref(rules.goals[number])
        lower, own = 0, derive(key, goal.identity)
        for other in range(rules.goal_count):
            if rules.goals[other].most == goal.most:
                lower += derive(key, rules.goals[other].identity) < own
        if lower < (rules.most_goals if goal.most else rules.first_goals):
            table.claims[table.claim_count].goal = number
            table.claim_count += 1


def clause_measure(table: Table, player: Player, clause: Clause) -> int:
    """How much the player has of what a clause counts."""
    return measure_now(table, player, count_at(table.rules, clause.count), OPEN_CHOICE)


def leading_seats(table: Table, goal: Goal) -> int:
    """A bit for each seat that meets a "first" goal, or meets a "most" goal by the most."""
    seats, most = 0, goal.condition.clauses[0].least
    for seat in range(table.rules.players):
        player = player_at(table, seat)
        if not goal.most:
            if holds(table, player, goal.condition):
                seats |= 1 << seat
            continue
        amount = clause_measure(table, player, ref(goal.condition.clauses[0]))
        if amount > most:
            seats, most = 0, amount
        if amount == most:
            seats |= 1 << seat
    return seats


def _hand_over(table: Table, claim: Claim, holders: int) -> None:
    for seat in range(table.rules.players):
        if holders & ~claim.holders & (1 << seat):
            note(table, Event.GOAL_WON, seat, claim.goal, 0)
            if claim.first_round[seat] == 0:
                claim.first_round[seat] = table.round
        elif claim.holders & ~holders & (1 << seat):
            note(table, Event.GOAL_LOST, seat, claim.goal, 0)
    claim.holders = holders


def check_goals(table: Table) -> None:
    """All who first meet a goal together share it. A "most" tile stays with a tied holder.

    A goal that reads only the tableaus is skipped if it has been checked on these very tableaus.
    That saves over a tenth of random play.
    """
    for index in range(table.claim_count):
        claim = ref(table.claims[index])
        goal = goal_of(table, claim)
        if (claim.holders and not goal.most) or (goal.tableau_only and table.tableaus_checked):
            continue
        leaders = leading_seats(table, goal)
        if not goal.most:
            _hand_over(table, claim, leaders)
        elif not leaders & claim.holders:
            _hand_over(table, claim, leaders if count_bits(leaders) == 1 else 0)
    table.tableaus_checked = True
