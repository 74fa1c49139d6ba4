"""What any game needs to replay stored picks as the rows of `events` and `situations`."""

from typing import Annotated

from simkit.core.compiling.native import Address, Key, Link, Real, Record, Wide, call_pick, whole
from simkit.core.kernel.batch import MAX_SEATS, TAPE_LENGTH, Policy, Tape, half_full, write
from simkit.core.kernel.keys import derive

# A source is the number of a card, or one of these plus the number of a goal, action or rule.
NO_SOURCE = 0
FIRST_GOAL = 512
FIRST_ACTION = 576
FIRST_RULE = 608

BEFORE_ANY_PICK = -1
EVENT_CELLS = 8
CERTAIN = 10_000
"""A chance of 1, on a tape."""
MAX_SHARES = 128
JUDGING = 1 << 40
"""Keeps a judge's random numbers apart from the game's and from its bots'."""


class Verdict(Record):
    """A judge's view of one decision."""

    win_chance: Real
    loss: Real


class Shares(Record):
    """The source of each card in turn, where several add up to one draw."""

    size: int
    taken: int
    rest: int  # the source of any further cards
    sources: Annotated[list[int], MAX_SHARES]


class Ledger(Record):
    """One game's picks, and the tapes for its rows. With a judge, those are of `situations`."""

    judge: Policy  # it is given the code of the option taken, in place of the number of options
    verdict: Link[Verdict | None]
    step: Wide  # the latest decision
    followed: Wide  # of `picks`
    source: int  # of whatever happens next
    overflowed: bool
    owing: Annotated[list[int], MAX_SEATS]  # the source of the discards that a seat has to make
    scores: Annotated[list[Wide], MAX_SEATS]
    shares: Annotated[list[Shares], MAX_SEATS]
    picks: Tape
    events: Tape
    situations: Tape
    options: Tape
    hand: Tape
    tableau: Tape
    goods: Tape


def write_event(
    ledger: Ledger,
    seat: int,
    round_number: int,
    phase: int,
    verb: int,
    card: int,
    source: int,
    amount: int,
) -> None:
    """A row of `events`, unless it comes to nothing."""
    tape = ledger.events
    if amount == 0 or ledger.judge.function != 0:
        return
    if tape.size + EVENT_CELLS > TAPE_LENGTH:
        ledger.overflowed = True
        return
    write(tape, ledger.step)
    write(tape, seat)
    write(tape, round_number)
    write(tape, phase)
    write(tape, verb)
    write(tape, card)
    write(tape, source)
    write(tape, amount)


def can_follow(ledger: Ledger, options: int) -> bool:
    """Whether there is a next pick, it is one of the options, and the tapes have room."""
    if half_full(ledger.events) or half_full(ledger.situations) or half_full(ledger.options):
        return False
    if half_full(ledger.hand) or half_full(ledger.tableau) or half_full(ledger.goods):
        return False
    return ledger.followed < ledger.picks.size and ledger.picks.cells[ledger.followed] < options


def next_pick(ledger: Ledger) -> int:
    """Go on to the next decision, and return its pick."""
    ledger.step += 1
    ledger.followed += 1
    return ledger.picks.cells[ledger.followed - 1]


def close_situation(ledger: Ledger, state: Address, deal: Key, chosen: int) -> None:
    """End a row of `situations` with the pick and the judge's verdict."""
    tape, verdict, judge = ledger.situations, ledger.verdict, ledger.judge
    if verdict is not None:
        call_pick(judge.function, state, judge.memory, chosen, derive(deal, JUDGING + ledger.step))
        write(tape, chosen)
        write(tape, whole(CERTAIN * verdict.win_chance + 0.5))
        write(tape, whole(CERTAIN * verdict.loss + 0.5))


def begin_shares(shares: Shares, rest: int) -> None:
    """Empty the list."""
    shares.size, shares.taken, shares.rest = 0, 0, rest


def add_shares(shares: Shares, source: int, cards: int) -> None:
    """The next so many cards are due to this source."""
    for _ in range(min(cards, MAX_SHARES - shares.size)):
        shares.sources[shares.size] = source
        shares.size += 1


def take_share(shares: Shares) -> int:
    """The source of the next card."""
    if shares.taken == shares.size:
        return shares.rest
    shares.taken += 1
    return shares.sources[shares.taken - 1]
