"""All that the net, its search and its training ask of a game.

Each hook has the shape of a `PickFunction`: two addresses, a number and a key. The first address is
that of the game's own table, unless its comment says otherwise.
"""

from enum import IntEnum
from typing import Annotated

from simkit.core.compiling.native import Address, Key, Record, Wide
from simkit.core.kernel.batch import MAX_SEATS

STAY = -1
"""In place of an option: look, and pick nothing."""
NO_OPTION = -1


class DecisionClass(IntEnum):
    """Decisions by how much hangs on them and how much luck follows, which sets the search."""

    DETAIL = 0  # such as which good to sell
    PLACING = 1  # which card to place
    PLAN = 2  # an action, or a start world
    UNSEARCHABLE = 3  # a rollout would be all noise
    EARLY_DISCARD = 4  # one of several cards to give up: only the last can be a close call


class GameStatus(Record):
    """Where a game stands. The first two fields are the question, and the rest the answer."""

    root_seat: int  # the one that is searching
    last_round: int  # of its look-ahead
    seat: int
    round: int
    option_count: int
    key: Key  # of the bot to move
    # These spare a rollout runs of the net.
    routine: int  # the place of an option that is good enough, or `NO_OPTION`
    goes_on: bool  # the last pick and this one are from the same cards, to the same end
    situation: Key  # unless it is 0, another seat picks alike wherever this is the same


class Outcome(Record):
    """How a game ended."""

    seats: int
    winners: int  # a bit for each
    scores: Annotated[list[Wide], MAX_SEATS]


class Hooks(Record):
    """One game's functions."""

    describe_card: Address  # (rules, Stream, card): write its inputs, and return a note on it
    describe: Address  # (table, Activations): write the inputs of the seat to move
    take: Address  # (table, GameStatus, place of an option or STAY)
    copy: Address  # (table, source)
    find: Address  # (table, _, code): the place of the option of that code, or NO_OPTION
    deal: Address  # (table, mover, _, key): deal what the mover cannot see, and note its decision
    is_back: Address  # (table, mover): whether that decision is reached again
    outcome: Address  # (table, Outcome)
    begin: Address  # (table, the game's set-up for training, _, key): start a game
