"""What any game's batch loop needs: seats played by compiled bots, and tapes to log to."""

from enum import IntEnum
from typing import Annotated

from simkit.core.compiling.native import Address, Key, Record, Wide, call_pick, ref, whole
from simkit.core.kernel.keys import deal_key

TAPE_LENGTH = 1 << 17
MAX_SEATS = 6
MAX_PARTNERS = 8
"""Other bots that a learner may spar with."""
NULL_CELL = -1
"""A missing value, in a column that is never negative."""
FORECAST_ROUNDS = 60
"""Later rounds' forecasts are not logged, so that one game's always fit on the tape."""
WIN_STEPS, MARGIN_STEPS = 1000, 10
"""A forecast is logged in thousandths of a win, and in tenths of a point."""


class Level(IntEnum):
    """How much a run logs. Each level adds the table of its name."""

    GAMES = 0
    CARDS = 1
    ROUNDS = 2
    DECISIONS = 3


class Halt(IntEnum):
    """Why a batch loop returned to Python."""

    FINISHED = 0
    TAPE_FULL = 1
    ASK_BOT = 2
    ILLEGAL_PICK = 3
    DEAD_END = 4
    BROKEN = 5


class Policy(Record):
    """A compiled bot: its `PickFunction` and its memory. All zero for a bot written in Python."""

    function: Address
    memory: Address


class Tape(Record):
    """Rows of integers, written end to end until Python takes them."""

    size: Wide
    cells: Annotated[list[Wide], TAPE_LENGTH]


class Tapes(Record):
    """One tape for each table, and for each list column."""

    games: Tape
    picks: Tape
    players: Tape
    goals: Tape
    cards: Tape
    draws: Tape
    rounds: Tape
    decisions: Tape
    options: Tape
    forecasts: Tape


class Policies(Record):
    """The bot in each seat."""

    seats: Annotated[list[Policy], MAX_SEATS]


class Schedule(Record):
    """Consecutive games of a run. Seat `s` of game `g` has bot `(s + g % rotations) % players`."""

    seed: Key
    first_game: Key
    games: Wide
    finished: Wide
    picks: Wide  # in the game being played
    answer: Wide  # the last pick, or the one that a Python bot has made
    players: int
    rotations: int
    rotation: int  # of the game being played
    level: int
    checking: bool  # test the invariants at every decision
    started: bool
    answered: bool
    policies: Policies
    tapes: Tapes


def write(tape: Tape, value: int) -> None:
    """Add one cell. The batch loop keeps room for all that one game can add at once."""
    tape.cells[tape.size] = value
    tape.size += 1


def write_decision(
    tape: Tape, seat: int, round_number: int, phase: int, step: int, options: int, chosen: int
) -> None:
    """A row of `decisions`. Python adds the game and the number of the pick."""
    write(tape, seat)
    write(tape, round_number)
    write(tape, phase)
    write(tape, step)
    write(tape, options)
    write(tape, chosen)


def _rounded(value: float) -> int:
    return whole(value + 0.5) if value > 0 else -whole(0.5 - value)


def write_forecast(
    schedule: Schedule, seat: int, round_number: int, win: float, margin: float
) -> None:
    """A bot writes this itself, as it chooses an action, so that other bots pay nothing for it."""
    tape = schedule.tapes.forecasts
    if 1 <= round_number <= FORECAST_ROUNDS and tape.size + 5 <= TAPE_LENGTH:
        write(tape, schedule.finished)
        write(tape, seat)
        write(tape, round_number)
        write(tape, _rounded(WIN_STEPS * win))
        write(tape, _rounded(MARGIN_STEPS * margin))


def half_full(tape: Tape) -> bool:
    """Whether Python should empty the tape."""
    return tape.size >= TAPE_LENGTH // 2


def room_for_game(tapes: Tapes) -> bool:
    """Whether the rows of one more finished game would fit."""
    if half_full(tapes.games) or half_full(tapes.players) or half_full(tapes.goals):
        return False
    if half_full(tapes.cards) or half_full(tapes.draws) or half_full(tapes.rounds):
        return False
    return not half_full(tapes.forecasts)


def start_game(schedule: Schedule) -> Key:
    """Seat the bots for the next game. Returns the key of its deal."""
    game = schedule.first_game + schedule.finished
    schedule.rotation = game % schedule.rotations
    schedule.picks = 0
    schedule.started = True
    return deal_key(schedule.seed, game // schedule.rotations)


def take_pick(schedule: Schedule, state: Address, seat: int, options: int, key: Key) -> int:
    """Log a seat's pick, and leave it in `answer`. Returns `Halt.FINISHED`, or why it could not."""
    tapes = schedule.tapes
    if half_full(tapes.picks) or half_full(tapes.decisions) or half_full(tapes.options):
        return Halt.TAPE_FULL
    if not schedule.answered:
        bot = seat + schedule.rotation
        if bot >= schedule.players:
            bot -= schedule.players
        policy = ref(schedule.policies.seats[bot])
        if policy.function == 0:
            return Halt.ASK_BOT
        schedule.answer = call_pick(policy.function, state, policy.memory, options, key)
    schedule.answered = False
    if not 0 <= schedule.answer < options:
        return Halt.ILLEGAL_PICK
    write(tapes.picks, schedule.answer)
    schedule.picks += 1
    return Halt.FINISHED


def end_game(schedule: Schedule, rounds: int, ending: int) -> None:
    """Log its row of `games`, once its other rows are written."""
    write(schedule.tapes.games, rounds)
    write(schedule.tapes.games, ending)
    write(schedule.tapes.games, schedule.picks)
    schedule.finished += 1
    schedule.started = False


def ask_policy(policies: Policies, state: Address, seat: int, options: int, key: Key) -> int:
    """A seat's pick, or -1 if Python must ask for it."""
    policy = ref(policies.seats[seat])
    if policy.function == 0:
        return -1
    answer = call_pick(policy.function, state, policy.memory, options, key)
    return answer if 0 <= answer < options else -1
