"""Playing many games, logging included, without returning to Python."""

from typing import Annotated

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
from simkit.core.kernel.keys import derive, pick_key, turn_key
from simkit.rftg.kernel.flow import advance, apply, clear_table, resume_from
from simkit.rftg.kernel.hidden import Start
from simkit.rftg.kernel.invariants import first_fault
from simkit.rftg.kernel.journal import Event, Journal
from simkit.rftg.kernel.log_rows import log_decision, log_game
from simkit.rftg.kernel.moves import note_hand_kept
from simkit.rftg.kernel.rules import MAX_PLAYERS, Rules
from simkit.rftg.kernel.supply import note
from simkit.rftg.kernel.table import Phase, Table, player_at


class Batch(Record):
    """Some games to play, and room to play them in."""

    rules: Link[Rules]
    start: Link[Start | None]
    table: Table
    journal: Journal
    schedule: Schedule


class _Keys(Record):
    """Each seat's `bot_key`, worked out ahead of its pick. That saves 2% to 3% of random play."""

    round: int
    turns: Annotated[list[Key], MAX_PLAYERS]
    picks: Annotated[list[Key], MAX_PLAYERS]


def _turn(table: Table, seat: int) -> int:
    return table.round * MAX_PLAYERS + seat


@exported
def bot_key(table: Table) -> Key:
    """The randomness for this decision. It does not depend on how many picks other seats made."""
    return pick_key(table.key, _turn(table, table.seat), table.players[table.seat].picks)


def _key_round(table: Table, keys: _Keys) -> None:
    keys.round = table.round
    for seat in range(table.rules.players):
        keys.turns[seat] = turn_key(table.key, _turn(table, seat))
        keys.picks[seat] = derive(keys.turns[seat], table.players[seat].picks)


def _note_position(table: Table) -> None:
    """The cards of a starting position are logged as the opening deal, in round 0."""
    round_number, table.round = table.round, 0
    for seat in range(table.rules.players):
        player = player_at(table, seat)
        if not player.robot:
            note_hand_kept(table, player)
        for card in player.explored.cards[: player.explored.size]:
            note(table, Event.EXPLORED, seat, card, 0)
        for card in player.tableau.cards[: player.tableau.size]:
            note(table, Event.PLACED, seat, card, 0)
    table.round = round_number


def _start_game(batch: Batch) -> None:
    key, start = start_game(batch.schedule), batch.start
    if start is None:
        clear_table(batch.table, batch.rules, key)
    else:
        resume_from(batch.table, start, key)
    if batch.schedule.level >= Level.CARDS:
        for seat in range(batch.rules.players):
            clear(ref(batch.journal.seats[seat]))
        batch.journal.by_round = batch.schedule.level >= Level.ROUNDS
        batch.journal.first_round = max(1, batch.table.round)
        batch.table.journal = batch.journal
        if start is not None:
            _note_position(batch.table)
    advance(batch.table)


def _play_game(table: Table, schedule: Schedule) -> int:
    keys = _Keys()
    _key_round(table, keys)
    while True:
        if schedule.checking and first_fault(table):
            return Halt.BROKEN
        if table.option_count == 0:
            return Halt.FINISHED if table.phase == Phase.OVER else Halt.DEAD_END
        if keys.round != table.round:
            _key_round(table, keys)
        seat = table.seat
        halt = take_pick(schedule, address_of(table), seat, table.option_count, keys.picks[seat])
        if halt != Halt.FINISHED:
            return halt
        if schedule.level >= Level.DECISIONS:
            log_decision(schedule.tapes, table, schedule.answer)
        keys.picks[seat] = derive(keys.turns[seat], table.players[seat].picks + 1)
        apply(table, schedule.answer)


@exported
def play_batch(batch: Batch) -> int:
    """Play on until Python is needed. Calling it again goes on from there."""
    table, schedule = batch.table, batch.schedule
    while schedule.finished < schedule.games:
        if not room_for_game(schedule.tapes):
            return Halt.TAPE_FULL
        if not schedule.started:
            _start_game(batch)
        halt = _play_game(table, schedule)
        if halt != Halt.FINISHED:
            return halt
        log_game(schedule.tapes, table, batch.journal, schedule.finished, schedule.level)
        end_game(schedule, table.round, table.ending)
    return Halt.FINISHED


@exported
def play_on(table: Table, policies: Policies) -> None:
    """Play with no log, until the game ends or a seat has to be asked from Python."""
    while table.option_count > 0:
        pick = ask_policy(
            policies, address_of(table), table.seat, table.option_count, bot_key(table)
        )
        if pick < 0:
            return
        apply(table, pick)
