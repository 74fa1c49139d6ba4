"""All that the net, its search and its training ask of a game.

Each hook has the shape of a `PickFunction`: two addresses, a number and a key. The first address is
that of the game's own table, unless its comment says otherwise.

The mover is the seat that is searching, and `mover` is the game's own record of its decision.
`deal` may rewind the table to let other seats make their face-down choices again. They then pick
until `is_back` is true.
"""

from enum import IntEnum
from typing import Annotated

from simkit.core.compiling.native import Address, Key, Record, Wide
from simkit.core.kernel.batch import MAX_SEATS

STAY = -1
"""In place of an option: look, and pick nothing."""
NO_OPTION = -1
GIFTS = 100
"""Beside the engine's `Purpose`: what `Hooks.begin` derives its own randomness with."""


class DecisionClass(IntEnum):
    """Kinds of decision, by their stakes and their rollouts' noise. The search depends on it."""

    DETAIL = 0  # such as which good to sell
    PLACING = 1  # which card to place
    PLAN = 2  # an action, or a start world
    UNSEARCHABLE = 3  # a rollout would be all noise
    EARLY_DISCARD = 4  # one of several cards to give up: only the last can be a close call


class Style(IntEnum):
    """A strategy that the net can be told to follow. Trained weights depend on these numbers."""

    PLAIN = 0
    MILITARY = 1
    CONSUME = 2
    DEVELOP = 3


STYLES = len(Style)


class Whereabouts(IntEnum):
    """Of a card, for one seat. If its copies differ, the highest counts."""

    AWAY = 0
    AT_HAND = 1  # the seat holds it, or may take it
    IN_PLAY = 2  # another seat has placed it
    PLACED = 3


class GameStatus(Record):
    """Where a game stands. `Hooks.take` reads the first three fields, and writes the rest."""

    root_seat: int  # the one that is searching
    last_round: int  # of its look-ahead
    in_rollout: bool  # which needs no `key`, and need not draw cards in the order dealt
    seat: int
    round: int
    option_count: int
    key: Key  # of the bot to move
    # Optional shortcuts, with which a rollout runs the net less often.
    routine: int  # the place of an option that is good enough, or `NO_OPTION`
    goes_on: bool  # this pick continues the last, as in paying, so its logits can be reused
    situation: Key  # a hash under which to cache another seat's pick, or 0 for none


class Outcome(Record):
    """How a game ended."""

    seats: int
    winners: int  # a bit for each
    scores: Annotated[list[Wide], MAX_SEATS]


class Hooks(Record):
    """One game's functions."""

    describe_card: Address  # (rules, Stream, card): write its inputs; the result is for `Net.notes`
    describe: Address  # (table, Activations): write the inputs of the seat to move
    # (table, _, seat * STYLES + style): how far that seat has followed the style, in hundredths
    merit: Address
    take: Address  # (table, GameStatus, place of an option or STAY)
    copy: Address  # (table, source)
    find: Address  # (table, _, code): the place of the option of that code, or NO_OPTION
    deal: Address  # (table, mover, _, key): deal what the mover cannot see, and note its decision
    is_back: Address  # (table, mover): whether that decision is reached again
    outcome: Address  # (table, Outcome)
    locate: Address  # (table, _, seat * CARD_SLOTS + a card's first number): its `Whereabouts`
    begin: Address  # (table, the game's set-up for training, _, key): start that deal
