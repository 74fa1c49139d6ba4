"""What each card offers in any position, and the bot's memory of it. `study` works it out."""

from enum import IntEnum
from typing import Annotated

from simkit.core.compiling.native import Key, Record, Wide
from simkit.rftg.kernel.parts import KINDS
from simkit.rftg.kernel.rules import CARD_SLOTS, MAX_PLAYERS, POWER_SLOTS
from simkit.rftg.kernel.table import MAX_TABLEAU

from ..kernel.economies import Economies
from .weights import Weights

UNIT = 10
"""Assets are counted in tenths."""
ANY = KINDS
MOST_TIMES = 1200
"""In hundredths, the most that a count is credited with."""


class Asset(IntEnum):
    """The things whose worth depends on what else an empire has. Most have an entry per kind."""

    PRODUCTION = 0
    WINDFALLS = 4
    REFILLS = 8  # then one for any kind, as with the next two
    CAPACITY = 13
    YIELD = 18  # in VP for a whole horizon
    TRADE = 23
    PER_GOOD = 27
    MILITARY = 31


ASSETS = 32


class Assets(Record):
    """A card's or an empire's assets."""

    of: Annotated[list[int], ASSETS]


class Profile(Record):
    """One card."""

    assets: Assets
    steady: Wide  # worth for a whole horizon, whatever else the empire has
    once: Wide  # worth on placing
    average_bonus: Wide  # what its bonus gives for an average card
    economic: bool  # it has assets besides Military
    situational: bool  # one of its powers has a stake


class Stake(Record):
    """What one time over of a power is worth, if the position should decide how many times."""

    worth: Wide
    expected: Wide  # hundredths of a time, which the card's profile counts on


class Memo(Record):
    """A result, and the tableau that it is for."""

    signature: Key
    worth: Wide


class Empire(Record):
    """The cards of a tableau, added up."""

    assets: Assets
    signature: Key  # of the cards counted in, and those whose powers are in force
    traits: Wide
    scorer_count: int
    scorers: Annotated[list[int], MAX_TABLEAU]


class Fit(Record):
    """What a card's worth and cost owe to one tableau."""

    signature: Key
    steady: Wide  # its profile's, and what it adds to the economy
    points: Wide  # from the bonuses that count cards, its own included
    price: Wide
    specialized: Wide  # Military against it
    built: bool


class Judgement(Record):
    """The bot's weights and its view of each card. Games change only memos, which alter no pick."""

    weights: Weights
    profiles: Annotated[list[Profile], CARD_SLOTS]
    stakes: Annotated[list[Stake], POWER_SLOTS]
    economy_worths: Annotated[list[Memo], MAX_PLAYERS]
    tableaus: Annotated[list[Key], MAX_PLAYERS]  # a hash of each seat's, when it was last added up
    empires: Annotated[list[Empire], MAX_PLAYERS]
    fits: Annotated[list[Fit], CARD_SLOTS]
    economies: Economies
