"""Playing many games, logging included, without returning to Python."""

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import Key, Link, Record, address_of, clear, ref
from simkit.core.kernel.batch import (
    Halt,
    Level,
    Policies,
    Schedule,
    ask_policy,
    end_game,
    room_for_game,
    start_game,
    take_pick,
)
from simkit.core.kernel.keys import pick_key
from simkit.frontiers.kernel.flow import advance, apply
from simkit.frontiers.kernel.invariants import first_fault
from simkit.frontiers.kernel.journal import Journal
from simkit.frontiers.kernel.log_rows import log_decision, log_game
from simkit.frontiers.kernel.rules import MAX_PLAYERS, Rules
from simkit.frontiers.kernel.setup import set_out
from simkit.frontiers.kernel.table import Phase, Table, mover


class Batch(Record):
    """Some games to play, and room to play them in."""

    rules: Link[Rules]
    table: Table
    journal: Journal
    schedule: Schedule


@exported
def bot_key(table: Table) -> Key:
    """The randomness for this decision."""
    return pick_key(table.key, table.round * MAX_PLAYERS + table.seat, mover(table).picks)


def _start_game(batch: Batch) -> None:
    set_out(batch.table, batch.rules, start_game(batch.schedule))
    if batch.schedule.level >= Level.CARDS:
        for seat in range(batch.rules.players):
            clear(ref(batch.journal.seats[seat]))
        batch.journal.by_round = batch.schedule.level >= Level.ROUNDS
        batch.table.journal = batch.journal
    advance(batch.table)


@exported
def play_batch(batch: Batch) -> int:
    """Play on until Python is needed. Calling it again goes on from there."""
    table, schedule = batch.table, batch.schedule
    while schedule.finished < schedule.games:
        if not schedule.started:
            if not room_for_game(schedule.tapes):
                return Halt.TAPE_FULL
            _start_game(batch)
        if schedule.checking and first_fault(table):
            return Halt.BROKEN
        if table.phase == Phase.OVER:
            log_game(schedule.tapes, table, batch.journal, schedule.finished, schedule.level)
            end_game(schedule, table.round, table.ending)
            continue
        if table.option_count == 0:
            return Halt.DEAD_END
        halt = take_pick(
            schedule, address_of(table), table.seat, table.option_count, bot_key(table)
        )
        if halt != Halt.FINISHED:
            return halt
        if schedule.level >= Level.DECISIONS:
            log_decision(schedule.tapes, table, schedule.answer)
        apply(table, schedule.answer)
    return Halt.FINISHED


@exported
def play_on(table: Table, policies: Policies) -> None:
    """Play with no log, until the game ends or a seat has to be asked from Python."""
    pick = 0
    while table.option_count > 0 and pick >= 0:
        pick = ask_policy(
            policies, address_of(table), table.seat, table.option_count, bot_key(table)
        )
        if pick >= 0:
            apply(table, pick)
