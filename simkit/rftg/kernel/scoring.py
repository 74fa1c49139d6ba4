"""Victory points and the winner.

`choice` holds two bits for each wild world of a tableau: the kind that it is scored as.
"""

from simkit.core.compiled import exported
from simkit.rftg.kernel.goals import claim_points
from simkit.rftg.kernel.measures import measure_of
from simkit.rftg.kernel.rules import Effect, count_bits, face, fits_as, kinds_of
from simkit.rftg.kernel.table import Player, Table, player_at, power_at


def points_for(table: Table, scorer: int, card: int, kinds: int) -> int:
    """A card scores for the first of a bonus's conditions that it meets, and for no other."""
    printed = face(table.rules, scorer)
    for number in range(printed.first_bonus, printed.end_bonus):
        term = power_at(table, number)
        if term.effect == Effect.SCORE_PER_CARD and fits_as(
            term.subject, face(table.rules, card), kinds
        ):
            return term.vp
    return 0


@exported
def bonus_points(table: Table, player: Player, scorer: int, choice: int) -> int:
    """One card's end-of-game bonus."""
    printed = face(table.rules, scorer)
    if printed.first_bonus == printed.end_bonus:
        return 0
    total, kinds_held = 0, 0
    for card in player.tableau.cards[: player.tableau.size]:
        kinds = kinds_of(table.rules, card)
        if face(table.rules, card).wild:
            kinds = 1 << (choice & 3)
            choice >>= 2
        kinds_held |= kinds
        total += points_for(table, scorer, card, kinds)
    for number in range(printed.first_bonus, printed.end_bonus):
        term = power_at(table, number)
        if term.effect == Effect.SCORE_PER_MEASURE:
            total += term.vp * (
                measure_of(table, player, term.measure, term.subject) // term.amount
            )
        elif term.effect == Effect.SCORE_KINDS:
            total += count_bits(kinds_held) * (count_bits(kinds_held) + 1) // 2
    return total


def total_bonus(table: Table, player: Player, choice: int) -> int:
    """Every bonus in a tableau."""
    total = 0
    for card in player.tableau.cards[: player.tableau.size]:
        total += bonus_points(table, player, card, choice)
    return total


@exported
def best_choice(table: Table, player: Player) -> int:
    """The kinds, chosen once before scoring, that give the most points."""
    choices = 1
    for card in player.tableau.cards[: player.tableau.size]:
        if face(table.rules, card).wild:
            choices *= 4
    best = 0
    for choice in range(1, choices):
        if total_bonus(table, player, choice) > total_bonus(table, player, best):
            best = choice
    return best


def printed_points(table: Table, player: Player) -> int:
    """The VP printed on the cards of a tableau."""
    total = 0
    for card in player.tableau.cards[: player.tableau.size]:
        total += face(table.rules, card).vp
    return total


@exported
def goal_points(table: Table, seat: int) -> int:
    """The VP from goals."""
    total = 0
    for index in range(table.claim_count):
        total += claim_points(table, index, seat)
    return total


@exported
def score_of(table: Table, player: Player) -> int:
    """A player's total if the game ends now."""
    cards = printed_points(table, player) + total_bonus(table, player, best_choice(table, player))
    return cards + player.chips + player.prestige + goal_points(table, player.seat)


def tie_break(player: Player) -> int:
    """Cards in hand plus goods."""
    return player.hand.size + player.goods


@exported
def winners(table: Table) -> int:
    """A bit for each winning seat."""
    seats, best_score, best_tie = 0, 0, 0
    for seat in range(table.rules.players):
        player = player_at(table, seat)
        score, tie = score_of(table, player), tie_break(player)
        if seat == 0 or score > best_score or (score == best_score and tie > best_tie):
            seats, best_score, best_tie = 0, score, tie
        if score == best_score and tie == best_tie:
            seats |= 1 << seat
    return seats
