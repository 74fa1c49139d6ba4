"""The rows that games leave on the log tapes. `simkit.frontiers.tables` names the cells."""

from simkit.core.compiling.native import ref
from simkit.core.kernel.batch import NULL_CELL, Level, Tape, Tapes, write, write_decision
from simkit.core.kernel.bits import count_bits
from simkit.frontiers.kernel.journal import Journal, standing_of
from simkit.frontiers.kernel.powers import fire
from simkit.frontiers.kernel.rules import Timing
from simkit.frontiers.kernel.scoring import (
    best_kind,
    bonus_points,
    goal_points,
    printed_points,
    term_points,
    tie_break,
    total_bonus,
    total_goals,
    winners,
)
from simkit.frontiers.kernel.table import (
    Player,
    Table,
    Zone,
    holds,
    player_at,
    power_in,
    tile_count,
)


def log_decision(tapes: Tapes, table: Table, index: int) -> None:
    """A decision, before its pick is carried out."""
    count, chosen = table.option_count, table.options[index]
    write_decision(tapes.decisions, table.seat, table.round, table.phase, table.step, count, chosen)
    for option in table.options[:count]:
        write(tapes.options, option)


def _log_player(tape: Tape, table: Table, player: Player, kind: int, winning: int) -> None:
    write(tape, player.home)
    write(tape, player.offered[0])
    write(tape, player.offered[1])
    write(tape, printed_points(table, player))
    write(tape, total_bonus(table, player, kind))
    write(tape, player.chips)
    write(tape, total_goals(table, player, kind, table.goals.in_play))
    write(tape, tie_break(player))
    write(tape, tile_count(player))
    write(tape, player.military)
    write(tape, player.colony_count)
    write(tape, player.credits)
    write(tape, player.colonists)
    write(tape, count_bits(winning) if winning & (1 << player.seat) else 0)


def _log_goals(tape: Tape, table: Table, game: int, player: Player, kind: int) -> None:
    goals = table.goals
    for place in range(goals.in_play):
        write(tape, game)
        write(tape, goals.order[place])
        write(tape, player.seat)
        write(tape, goal_points(table, player, goals.order[place], kind))
        write(tape, goals.rounds[place] if goals.keepers[place] == player.seat else NULL_CELL)


def _log_tiles(
    tapes: Tapes, table: Table, journal: Journal, game: int, player: Player, kind: int
) -> None:
    """Every seat sees every development that is set out."""
    rules, tape = table.rules, tapes.cards
    for tile in range(1, rules.card_count + 1):
        sighting = ref(journal.seats[player.seat].tiles[tile])
        is_development = rules.world_count < tile <= rules.last_development
        if sighting.seen or (is_development and (table.stock[tile] or table.holders[tile])):
            held = holds(table, player, tile) and (
                is_development or table.zones[tile] == Zone.COLONY
            )
            write(tape, game)
            write(tape, player.seat)
            write(tape, tile)
            write(tape, 0 if is_development else sighting.round_seen)
            write(tape, sighting.kept)
            write(tape, sighting.round_placed if sighting.placed else NULL_CELL)
            write(tape, held)
            write(
                tape, rules.tiles[tile].vp + bonus_points(table, player, tile, kind) if held else 0
            )
            write(tape, sighting.times_drawn)
            for draw in range(sighting.times_drawn):
                write(tapes.draws, sighting.rounds_drawn[draw])
    for slot in range(player.starts[Timing.BONUS], player.starts[Timing.BONUS + 1]):
        if term_points(table, player, power_in(table, player, slot), kind):
            fire(table, power_in(table, player, slot))


def _log_rounds(tape: Tape, table: Table, journal: Journal, game: int) -> None:
    for round_number in range(1, table.round + 1):
        for seat in range(table.rules.players):
            standing = standing_of(journal, round_number, seat)
            write(tape, game)
            write(tape, seat)
            write(tape, round_number)
            write(tape, standing.actions)
            write(tape, standing.score)
            write(tape, standing.explored)
            write(tape, standing.tiles)
            write(tape, standing.goods)
            write(tape, standing.military)
            write(tape, standing.credits)
            write(tape, standing.colonists)
            write(tape, standing.priority)


def log_game(tapes: Tapes, table: Table, journal: Journal, game: int, level: int) -> None:
    """A finished game. `game` counts from the start of the batch."""
    winning = winners(table)
    for seat in range(table.rules.players):
        player = player_at(table, seat)
        kind = best_kind(table, player, table.goals.in_play)
        _log_player(tapes.players, table, player, kind, winning)
        _log_goals(tapes.goals, table, game, player, kind)
        if level >= Level.CARDS:
            _log_tiles(tapes, table, journal, game, player, kind)
    if level >= Level.ROUNDS:
        _log_rounds(tapes.rounds, table, journal, game)
