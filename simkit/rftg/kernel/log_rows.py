"""The rows that games leave on the log tapes. `simkit.rftg.tables` names the cells."""

from typing import Annotated

from simkit.core.compiling.native import Record, Wide, ref
from simkit.core.kernel.batch import NULL_CELL, Level, Tape, Tapes, write, write_decision
from simkit.core.kernel.bits import count_bits
from simkit.rftg.kernel.journal import Journal, standing_of
from simkit.rftg.kernel.rules import CARD_SLOTS, face
from simkit.rftg.kernel.scoring import (
    best_choice,
    bonus_points,
    claim_points,
    goal_points,
    printed_points,
    tie_break,
    total_bonus,
    winners,
)
from simkit.rftg.kernel.table import Player, Table, player_at, tableau_size


class _Holdings(Record):
    held: Annotated[list[bool], CARD_SLOTS]
    points: Annotated[list[Wide], CARD_SLOTS]


def log_decision(tapes: Tapes, table: Table, index: int) -> None:
    """A decision, before its pick is carried out."""
    count, chosen = table.option_count, table.options[index]
    write_decision(tapes.decisions, table.seat, table.round, table.phase, table.step, count, chosen)
    for option in table.options[:count]:
        write(tapes.options, option)


def _log_player(tape: Tape, table: Table, player: Player, winning: int) -> None:
    choice = best_choice(table, player)
    write(tape, player.start_world)
    write(tape, player.offered[0])
    write(tape, player.offered[1])
    write(tape, printed_points(table, player))
    write(tape, total_bonus(table, player, choice))
    write(tape, player.chips)
    write(tape, goal_points(table, player, choice))
    write(tape, player.prestige)
    write(tape, tie_break(player))
    write(tape, tableau_size(player))
    write(tape, player.counters)
    write(tape, player.military)
    write(tape, count_bits(winning) if winning & (1 << player.seat) else 0)


def _log_goals(tape: Tape, table: Table, game: int, seat: int) -> None:
    player = player_at(table, seat)
    choice = best_choice(table, player)
    for index in range(table.claim_count):
        claim = ref(table.claims[index])
        write(tape, game)
        write(tape, claim.goal)
        write(tape, seat)
        write(tape, claim_points(table, player, index, choice))
        write(tape, claim.first_round[seat] or NULL_CELL)
        write(tape, (claim.holders >> seat) & 1)


def _log_cards(tapes: Tapes, table: Table, journal: Journal, game: int, player: Player) -> None:
    tape = tapes.cards
    holdings = _Holdings()
    choice = best_choice(table, player)
    for card in player.tableau.cards[: player.tableau.size]:
        printed = face(table.rules, card)
        holdings.held[printed.design] = True
        holdings.points[printed.design] += printed.vp + bonus_points(table, player, card, choice)
    for design in range(1, table.rules.card_count + 1):
        sighting = ref(journal.seats[player.seat].cards[design])
        if sighting.seen:
            write(tape, game)
            write(tape, player.seat)
            write(tape, design)
            write(tape, sighting.round_seen)
            write(tape, sighting.kept)
            write(tape, sighting.round_placed if sighting.placed else NULL_CELL)
            write(tape, holdings.held[design])
            write(tape, holdings.points[design])
            write(tape, sighting.draft_pick)
            write(tape, sighting.times_drawn)
            for draw in range(sighting.times_drawn):
                write(tapes.draws, sighting.rounds_drawn[draw])


def _log_rounds(tape: Tape, table: Table, journal: Journal, game: int) -> None:
    for round_number in range(journal.first_round, table.round + 1):
        for seat in range(table.rules.players):
            standing = standing_of(journal, round_number, seat)
            write(tape, game)
            write(tape, seat)
            write(tape, round_number)
            write(tape, standing.actions)
            write(tape, standing.prestige_action)
            write(tape, standing.score)
            write(tape, standing.hand)
            write(tape, standing.tableau)
            write(tape, standing.goods)
            write(tape, standing.military)
            write(tape, standing.attempts.search)
            write(tape, standing.attempts.declared)
            write(tape, standing.attempts.won)
            write(tape, standing.attempts.lost)
            write(tape, standing.credit)
            write(tape, standing.economy)
            write(tape, standing.dice[0])
            write(tape, standing.dice[1])


def log_game(tapes: Tapes, table: Table, journal: Journal, game: int, level: int) -> None:
    """A finished game. `game` counts from the start of the batch."""
    winning = winners(table)
    for seat in range(table.rules.players):
        _log_player(tapes.players, table, player_at(table, seat), winning)
        _log_goals(tapes.goals, table, game, seat)
        if level >= Level.CARDS:
            _log_cards(tapes, table, journal, game, player_at(table, seat))
    if level >= Level.ROUNDS:
        _log_rounds(tapes.rounds, table, journal, game)
