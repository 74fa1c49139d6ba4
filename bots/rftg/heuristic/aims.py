"""Chasing goals: which are within reach, and how far a card goes towards them."""

from simkit.core.compiling.native import ref
from simkit.core.kernel.bits import count_bits
from simkit.rftg.kernel.goals import clause_measure, goal_of
from simkit.rftg.kernel.measures import PHASE_POWERS
from simkit.rftg.kernel.parts import ANY_KIND, Condition, Measure
from simkit.rftg.kernel.rules import Goal, count_at, face
from simkit.rftg.kernel.table import player_at

from ..kernel.goal_clauses import is_counted, rewards_more
from .outlook import MAX_AIMS, Aim, Outlook, aim_at
from .profiles import UNIT, Asset


def _missing(outlook: Outlook, goal: Goal, index: int) -> int:
    """For a "most" goal, enough to pass everyone; a holder wants a margin of one."""
    table, clause = outlook.table, ref(goal.condition.clauses[index])
    needed = clause.least
    if goal.most:
        for seat in range(table.rules.players):
            if seat != outlook.player.seat:
                needed = max(needed, clause_measure(table, player_at(table, seat), clause) + 1)
    return min(needed - clause_measure(table, outlook.player, clause), 99)


def _partners(condition: Condition, index: int) -> int:
    """The other clauses that must hold with one."""
    partners = -1
    for other in range(condition.size):
        partners += condition.clauses[other].alternative == condition.clauses[index].alternative
    return partners


def find_aims(outlook: Outlook) -> None:
    """A step is worth more the fewer are left."""
    table = outlook.table
    for index in range(table.claim_count):
        claim = ref(table.claims[index])
        goal = goal_of(table, claim)
        if claim.holders and not goal.most:
            continue
        for clause in range(goal.condition.size):
            wanted = ref(goal.condition.clauses[clause])
            if not rewards_more(table.rules, wanted) or outlook.aim_count == MAX_AIMS:
                continue
            missing = _missing(outlook, goal, clause)
            steps = missing + _partners(goal.condition, clause)
            if missing <= 0:
                if not goal.most or missing < 0:
                    continue
                missing, steps = 1, 3
            aim = aim_at(outlook, outlook.aim_count)
            outlook.aim_count += 1
            aim.measure, aim.missing = count_at(table.rules, wanted.count).measure, missing
            aim.count = wanted.count
            aim.worth = 2 * goal.vp * outlook.judgement.weights.goal // (steps + 1)


def _steps_by(outlook: Outlook, aim: Aim, card: int) -> int:
    rules = outlook.table.rules
    printed = face(rules, card)
    military = outlook.judgement.profiles[card].assets.of[Asset.MILITARY] // UNIT
    if aim.measure in (Measure.CARDS, Measure.SETS):
        return is_counted(rules, count_at(rules, aim.count), card)
    if aim.measure == Measure.MILITARY:
        return military
    if aim.measure == Measure.NEGATIVE_MILITARY:
        return -military * (outlook.empire.assets.of[Asset.MILITARY] <= 0)
    if aim.measure == Measure.KINDS:
        return printed.traits & ~outlook.empire.traits & ANY_KIND != 0
    if aim.measure == Measure.PHASES:
        return count_bits(printed.traits & ~outlook.empire.traits & PHASE_POWERS)
    if aim.measure == Measure.PRESTIGE:
        return printed.prestige
    return aim.measure == Measure.GOODS and printed.traits & ANY_KIND != 0


def goal_worth(outlook: Outlook, card: int) -> int:
    """What placing a card does for the goals."""
    total = 0
    for index in range(outlook.aim_count):
        aim = aim_at(outlook, index)
        total += aim.worth * min(_steps_by(outlook, aim, card), aim.missing)
    return total


def reaching_worth(outlook: Outlook, measure: int, amount: int) -> int:
    """What gaining so many chips or goods at once is worth, if that meets a goal."""
    total = 0
    for index in range(outlook.aim_count):
        aim = aim_at(outlook, index)
        if aim.measure == measure and amount >= aim.missing:
            total += aim.worth * (aim.missing + 1) // 2
    return total
