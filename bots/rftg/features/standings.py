"""The public standings that several inputs need: scores, and the race for each goal."""

from typing import Annotated

from simkit.core.compiling.native import Link, Record, Wide, ref
from simkit.rftg.kernel.goals import clause_measure, goal_of
from simkit.rftg.kernel.measures import OPEN_CHOICE
from simkit.rftg.kernel.parts import Clause
from simkit.rftg.kernel.rules import MAX_GOALS, MAX_PLAYERS, NO_CARD, Goal, face
from simkit.rftg.kernel.scoring import points_for_measures, total_bonus
from simkit.rftg.kernel.table import Player, Table, Zone, player_at

from ..kernel.economies import Economies, Economy, economy_of

CLOSED = 99


class Race(Record):
    """One goal."""

    missing: Annotated[list[int], MAX_PLAYERS]  # steps to take it; 0 or less for a sole leader
    clause: Annotated[list[int], MAX_PLAYERS]  # the one to work on


class Standings(Record):
    """Each seat's score, a card being paid for included."""

    memos: Link[Economies]
    scores: Annotated[list[Wide], MAX_PLAYERS]
    bonuses: Annotated[list[Wide], MAX_PLAYERS]
    races: Annotated[list[Race], MAX_GOALS]


def revealed_card(table: Table, player: Player) -> int:
    """The card that a player has turned up and not yet placed."""
    return player.placing if table.spots[player.placing].zone == Zone.PLACING else NO_CARD


def _shortfall(table: Table, player: Player, clause: Clause) -> int:
    amount = clause_measure(table, player, clause)
    return min(CLOSED, max(clause.lead & 1, clause.least - amount, amount - clause.most))


def _run_first_race(table: Table, goal: Goal, race: Race) -> None:
    """The nearest alternative counts, and its clause that is furthest off."""
    condition = goal.condition
    for seat in range(table.rules.players):
        total, furthest, most = 0, 0, -1
        for index in range(condition.size):
            clause = ref(condition.clauses[index])
            shortfall = _shortfall(table, player_at(table, seat), clause)
            total += shortfall
            if shortfall > most:
                furthest, most = index, shortfall
            last = index + 1 == condition.size
            if last or condition.clauses[index + 1].alternative != clause.alternative:
                if total < race.missing[seat]:
                    race.missing[seat], race.clause[seat] = total, furthest
                total, most = 0, -1


def _run_most_race(
    table: Table, goal: Goal, holders: int, race: Race, standings: Standings
) -> None:
    best, second, clause = 0, 0, ref(goal.condition.clauses[0])
    for seat in range(table.rules.players):
        amount = min(CLOSED, clause_measure(table, player_at(table, seat), clause))
        race.missing[seat] = amount = max(-CLOSED, amount)
        second = max(second, min(best, amount))
        best = max(best, amount)
    for seat in range(table.rules.players):
        amount = race.missing[seat]
        if amount == best and amount >= clause.least and not holders & (1 << seat):
            standings.scores[seat] += goal.tied_vp
        race.missing[seat] = max(clause.least, 1 + (second if amount == best else best))
        race.missing[seat] -= amount


def economy_at(standings: Standings, seat: int) -> Economy:
    """As `read_standings` found it."""
    return ref(standings.memos.seats[seat])


def _count_points(table: Table, player: Player, standings: Standings) -> None:
    economy = economy_of(table, player, standings.memos)
    points, bonus = player.chips + player.prestige + economy.printed, economy.bonus
    if player.robot:
        bonus = total_bonus(table, player, 0)
    elif economy.measures:
        for card in player.tableau.cards[: player.tableau.size]:
            bonus += points_for_measures(table, player, card, OPEN_CHOICE)
    bonus = max(0, bonus)
    standings.bonuses[player.seat] = bonus
    standings.scores[player.seat] = (
        points + bonus + face(table.rules, revealed_card(table, player)).vp
    )


def read_standings(table: Table, standings: Standings, memos: Economies) -> None:
    """Fill in a fresh record."""
    standings.memos = memos
    for seat in range(table.rules.players):
        _count_points(table, player_at(table, seat), standings)
    for index in range(table.claim_count):
        claim, race = ref(table.claims[index]), ref(standings.races[index])
        goal = goal_of(table, claim)
        for seat in range(table.rules.players):
            race.missing[seat] = CLOSED
            standings.scores[seat] += goal.vp * ((claim.holders >> seat) & 1)
        if goal.most:
            _run_most_race(table, goal, claim.holders, race, standings)
        elif not claim.holders:
            _run_first_race(table, goal, race)
