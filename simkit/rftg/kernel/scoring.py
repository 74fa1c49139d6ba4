"""Victory points and the winner. `measures` explains `choice`."""

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import ref
from simkit.core.kernel.bits import count_bits
from simkit.rftg.kernel.conditions import holds
from simkit.rftg.kernel.goals import goal_of, leading_seats
from simkit.rftg.kernel.measures import OPEN_CHOICE
from simkit.rftg.kernel.military import measure_now
from simkit.rftg.kernel.parts import Count, Effect, Measure, Trait
from simkit.rftg.kernel.rules import NO_CARD, NO_COUNT, count_at, face, fits_as, kinds_of
from simkit.rftg.kernel.table import Player, Table, player_at, power_at, tile_of

SIX_COST_DEVELOPMENT = Trait.SIX_COST | Trait.DEVELOPMENT


def points_for(table: Table, scorer: int, card: int, kinds: int) -> int:
    """A card scores for the first of a bonus's conditions that it meets, and for no other."""
    printed = face(table.rules, scorer)
    for number in range(printed.first_bonus, printed.end_bonus):
        term = power_at(table, number)
        fitting = fits_as(term.subject, face(table.rules, card), kinds)
        if fitting and term.effect == Effect.SCORE_PER_CARD:
            return term.vp
    return 0


def points_for_cards(table: Table, player: Player, scorer: int, choice: int) -> int:
    """The part of a bonus that depends on the tableau alone."""
    printed, total, kinds_held = face(table.rules, scorer), 0, 0
    for card in player.tableau.cards[: player.tableau.size]:
        kinds = kinds_of(table.rules, card)
        if face(table.rules, card).wild:
            kinds = 1 << (choice & 3)
            choice >>= 2
        kinds_held |= kinds
        total += points_for(table, scorer, card, kinds)
    for number in range(printed.first_bonus, printed.end_bonus):
        if power_at(table, number).effect == Effect.SCORE_KINDS:
            total += count_bits(kinds_held) * (count_bits(kinds_held) + 1) // 2
    return total


def points_for_measures(table: Table, player: Player, scorer: int, choice: int) -> int:
    """The rest of a bonus: for chips, Military, sets and the like."""
    printed, total = face(table.rules, scorer), 0
    for number in range(printed.first_bonus, printed.end_bonus):
        term = power_at(table, number)
        if term.effect == Effect.SCORE and holds(table, player, term.condition):
            times = 1
            if term.count != NO_COUNT:
                times = measure_now(table, player, count_at(table.rules, term.count), choice)
            total += term.vp * max(-term.most, min(term.most, times // term.every))
    return total


@exported
def bonus_points(table: Table, player: Player, scorer: int, choice: int) -> int:
    """One card's end-of-game bonus. The robot scores a 6-cost development as it does a counter."""
    printed = face(table.rules, scorer)
    if player.robot:
        six = printed.traits & SIX_COST_DEVELOPMENT == SIX_COST_DEVELOPMENT
        return tile_of(table, player).counter_vp - printed.vp if six else 0
    if printed.first_bonus == printed.end_bonus:
        return 0
    return points_for_cards(table, player, scorer, choice) + points_for_measures(
        table, player, scorer, choice
    )


def total_bonus(table: Table, player: Player, choice: int) -> int:
    """Every bonus in a tableau, and the robot's counters and handicap."""
    total = 0
    if player.robot and player.start_world != NO_CARD:
        tile = tile_of(table, player)
        total = player.counters * tile.counter_vp + tile.handicap
    for card in player.tableau.cards[: player.tableau.size]:
        total += bonus_points(table, player, card, choice)
    return total


def _loses_a_card(table: Table, player: Player, count: Count, choice: int) -> bool:
    """Whether a wild world that could be counted is scored as a kind that is not."""
    if count.measure not in (Measure.CARDS, Measure.SETS):
        return False
    return measure_now(table, player, count, choice) < measure_now(
        table, player, count, OPEN_CHOICE
    )


def claim_points(table: Table, player: Player, index: int, choice: int) -> int:
    """What one goal is worth to a player if the game ends now."""
    claim = ref(table.claims[index])
    goal = goal_of(table, claim)
    if claim.holders & (1 << player.seat):
        return goal.vp
    tied = goal.most and leading_seats(table, goal) & (1 << player.seat) != 0
    count = count_at(table.rules, goal.condition.clauses[0].count)
    return goal.tied_vp if tied and not _loses_a_card(table, player, count, choice) else 0


@exported
def goal_points(table: Table, player: Player, choice: int) -> int:
    """The VP from goals."""
    total = 0
    for index in range(table.claim_count):
        total += claim_points(table, player, index, choice)
    return total


def _chosen_points(table: Table, player: Player, choice: int) -> int:
    return total_bonus(table, player, choice) + goal_points(table, player, choice)


@exported
def best_choice(table: Table, player: Player) -> int:
    """The kinds, chosen once before scoring, that give the most points."""
    choices = 1
    for card in player.tableau.cards[: player.tableau.size]:
        if face(table.rules, card).wild:
            choices *= 4
    best = 0
    for choice in range(1, choices):
        if _chosen_points(table, player, choice) > _chosen_points(table, player, best):
            best = choice
    return best


def printed_points(table: Table, player: Player) -> int:
    """The VP printed on the cards of a tableau."""
    total = 0
    for card in player.tableau.cards[: player.tableau.size]:
        total += face(table.rules, card).vp
    return total


@exported
def score_of(table: Table, player: Player) -> int:
    """A player's total if the game ends now."""
    fixed = printed_points(table, player) + player.chips + player.prestige
    return fixed + _chosen_points(table, player, best_choice(table, player))


def tie_break(player: Player) -> int:
    """Cards in hand plus goods; for the robot, credit plus economy."""
    return player.credit + player.economy if player.robot else player.hand.size + player.goods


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
