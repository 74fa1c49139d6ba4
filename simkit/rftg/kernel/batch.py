"""Playing many games, logging included, without returning to Python."""

from typing import Annotated

from simkit.core.compiled import exported
from simkit.core.kernel.batch import Halt, Level, Policy, half_full, write
from simkit.core.kernel.keys import Purpose, deal_key, derive
from simkit.core.native import Key, Link, Record, Wide, address_of, call_pick, clear, ref
from simkit.rftg.kernel.flow import advance, apply, clear_table, resume_from
from simkit.rftg.kernel.hidden import Start
from simkit.rftg.kernel.invariants import first_fault
from simkit.rftg.kernel.journal import Event, Journal
from simkit.rftg.kernel.log_rows import Tapes, log_decision, log_game
from simkit.rftg.kernel.moves import note_hand_kept
from simkit.rftg.kernel.rules import MAX_PLAYERS, Rules
from simkit.rftg.kernel.supply import note
from simkit.rftg.kernel.table import Phase, Table, player_at


class Batch(Record):
    """Consecutive games of a run. Seat `s` of game `g` has bot `(s + g % rotations) % players`."""

    rules: Link[Rules]
    start: Link[Start | None]
    seed: Key
    first_game: Key
    games: Wide
    finished: Wide
    picks: Wide  # in the game being played
    answer: Wide  # the last pick, or the one that a Python bot has made
    rotations: int
    rotation: int  # of the game being played
    level: int
    checking: bool  # test the invariants at every decision
    started: bool
    answered: bool
    policies: Annotated[list[Policy], MAX_PLAYERS]
    table: Table
    journal: Journal
    tapes: Tapes


@exported
def bot_key(table: Table) -> Key:
    """The randomness for this decision. It does not depend on how many picks other seats made."""
    seat_key = derive(derive(table.key, Purpose.BOT), table.round * MAX_PLAYERS + table.seat)
    return derive(seat_key, table.players[table.seat].picks)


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
    deal = (batch.first_game + batch.finished) // batch.rotations
    start = batch.start
    if start is None:
        clear_table(batch.table, batch.rules, deal_key(batch.seed, deal))
    else:
        resume_from(batch.table, start, deal_key(batch.seed, deal))
    if batch.level >= Level.CARDS:
        for seat in range(batch.rules.players):
            clear(ref(batch.journal.seats[seat]))
        batch.journal.by_round = batch.level >= Level.ROUNDS
        batch.journal.first_round = max(1, batch.table.round)
        batch.table.journal = batch.journal
        if start is not None:
            _note_position(batch.table)
    batch.rotation = (batch.first_game + batch.finished) % batch.rotations
    batch.picks = 0
    batch.started = True
    advance(batch.table)


def _play_game(batch: Batch) -> int:
    table, tapes = batch.table, batch.tapes
    while True:
        if batch.checking and first_fault(table):
            return Halt.BROKEN
        if table.option_count == 0:
            return Halt.FINISHED if table.phase == Phase.OVER else Halt.DEAD_END
        if half_full(tapes.picks) or half_full(tapes.decisions) or half_full(tapes.options):
            return Halt.TAPE_FULL
        if not batch.answered:
            bot = table.seat + batch.rotation
            policy = ref(batch.policies[bot - batch.rules.players * (bot >= batch.rules.players)])
            if policy.function == 0:
                return Halt.ASK_BOT
            batch.answer = call_pick(
                policy.function,
                address_of(table),
                policy.memory,
                table.option_count,
                bot_key(table),
            )
        batch.answered = False
        if not 0 <= batch.answer < table.option_count:
            return Halt.ILLEGAL_PICK
        write(tapes.picks, batch.answer)
        if batch.level >= Level.DECISIONS:
            log_decision(tapes, table, batch.answer)
        batch.picks += 1
        apply(table, batch.answer)


@exported
def play_batch(batch: Batch) -> int:
    """Play on until Python is needed. Calling it again goes on from there."""
    tapes = batch.tapes
    while batch.finished < batch.games:
        if half_full(tapes.players) or half_full(tapes.goals):
            return Halt.TAPE_FULL
        if half_full(tapes.cards) or half_full(tapes.draws) or half_full(tapes.rounds):
            return Halt.TAPE_FULL
        if not batch.started:
            _start_game(batch)
        halt = _play_game(batch)
        if halt != Halt.FINISHED:
            return halt
        log_game(tapes, batch.table, batch.journal, batch.finished, batch.picks, batch.level)
        batch.finished += 1
        batch.started = False
    return Halt.FINISHED
