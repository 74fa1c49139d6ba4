"""The parts that a power is made of, as the engine reads them."""

from enum import IntEnum, auto
from typing import Annotated

from simkit.core.compiling.native import Record, Wide

MAX_CLAUSES = 4
MAX_SET = 6
MAX_TIMES = 99
KINDS = 4
FREE = 99
"""A discount as large as any cost."""
NO_BOUND = 10**9


class Trait(IntEnum):
    """Bits that describe a card. The first four are also the kinds of good."""

    NOVELTY = 1 << 0
    RARE = 1 << 1
    GENES = 1 << 2
    ALIEN_TECH = 1 << 3
    WORLD = 1 << 4
    DEVELOPMENT = 1 << 5
    MILITARY = 1 << 6
    PRODUCTION = 1 << 7
    WINDFALL = 1 << 8
    ALIEN = 1 << 9
    REBEL = 1 << 10
    IMPERIUM = 1 << 11
    UPLIFT = 1 << 12
    TERRAFORMING = 1 << 13
    CHROMOSOME = 1 << 14
    SIX_COST = 1 << 15
    VARIABLE_VP = 1 << 16
    EXPLORE_POWER = 1 << 17
    DEVELOP_POWER = 1 << 18
    SETTLE_POWER = 1 << 19
    TRADE_POWER = 1 << 20
    CONSUME_POWER = 1 << 21
    PRODUCE_POWER = 1 << 22
    TAKEOVER_POWER = 1 << 23
    XENO = 1 << 24
    ANTI_XENO = 1 << 25


ANY_KIND = (1 << KINDS) - 1


class Timing(IntEnum):
    """When a power applies: the columns of a card file."""

    EXPLORE = 0
    DEVELOP = 1
    SETTLE = 2
    TRADE = 3
    CONSUME = 4
    PRODUCE = 5
    OTHER = 6
    BONUS = 7


class Effect(IntEnum):
    """What a power does. `simkit.rftg.powers.wordings` gives the text and the fields of each."""

    NONE = 0
    SEE_MORE = auto()
    KEEP_MORE = auto()
    HAND_LIMIT = auto()
    MILITARY = auto()
    BOOST = auto()  # one of those four, from its trigger to the end of the phase
    MIX = auto()
    GAIN = auto()
    LOSE_GOODS = auto()
    DISCOUNT = auto()
    PRICED_DISCOUNT = auto()
    SAVE_PAYMENT = auto()
    MILITARY_AGAINST = auto()
    TEMPORARY_MILITARY = auto()
    PAY_FOR_MILITARY = auto()
    CONQUER_PEACEFUL = auto()
    GOOD_AFTER = auto()
    EXTRA_CARD = auto()
    EXTRA_CONQUEST = auto()
    FREE_CARD = auto()
    FLIP_WORLD = auto()
    REPLACE = auto()
    TAKEOVER = auto()
    DEFENSE = auto()
    STOP_TAKEOVER = auto()
    TRADE_MORE = auto()
    NO_SALE = auto()
    CONSUME_EXACTLY = auto()
    CONSUME_UP_TO = auto()
    CONSUME_ALL = auto()
    SELL = auto()
    DISCARD_UP_TO = auto()
    DRAW_IF_LUCKY = auto()
    ANTE = auto()
    PRODUCE_HERE = auto()
    PRODUCE_ON = auto()
    GATHER_GOODS = auto()
    TAKE_SAVED = auto()
    SALVAGE = auto()
    LATER_END = auto()
    CHOOSE_LAST = auto()
    START_DISCARD = auto()
    START_SAVE = auto()
    SCORE_PER_CARD = auto()
    SCORE = auto()
    SCORE_KINDS = auto()


class Trigger(IntEnum):
    """Bits for what sets a power off. A power with none applies throughout its phase."""

    NONE = 0
    START = 1 << 0
    END = 1 << 1
    ARRIVAL = 1 << 2  # its own card is placed
    SETUP = 1 << 3  # its own card is a player's start world
    PLACING = 1 << 4
    CONQUERING = 1 << 5
    PAYING = 1 << 6  # for a military world
    SELLING = 1 << 7
    CONSUMING = 1 << 8
    PRODUCING = 1 << 9


class Moment(IntEnum):
    """When a power that has been set off is carried out."""

    NONE = 0
    AT_ONCE = 1
    NEXT = 2  # when what set it off is over
    START = 3  # of the phase
    END = 4


class Who(IntEnum):
    """Bits for players, as a power's owner sees them. The solitaire robot is no rival."""

    YOU = 1 << 0
    RIVALS = 1 << 1


class Flag(IntEnum):
    """Bits that vary an effect, or that follow from a power's other parts."""

    HERE = 1 << 0
    ELSEWHERE = 1 << 1
    DIFFERENT = 1 << 2
    TRADE_POWERS = 1 << 3
    ARMED_EMPIRE = 1 << 4
    DESTROY = 1 << 5
    IN_TAKEOVER = 1 << 6
    LEFT_OVER = 1 << 7
    SPECIALIZED = 1 << 8
    MAY = 1 << 9
    SCALED = 1 << 10  # the snapshot works out its count or its condition
    LIVE = 1 << 11  # they are worked out as it is set off
    COUNTS_GOODS = 1 << 12  # it counts the goods that its owner has produced before using it
    ASKS_KIND = 1 << 13  # it may matter to it which kind anyone's wild world produces
    READS_MILITARY = 1 << 14
    IMPOSED = 1 << 15  # it stands among the powers of each rival
    FURTHER = 1 << 16  # it can be used after placing a card, or placing none
    BY_FORCE = 1 << 17  # its own card sets it off only by being conquered


class Measure(IntEnum):
    """Something of a player's that a power or a goal counts."""

    CARDS = 0
    CHIPS = auto()
    GOODS = auto()
    PRESTIGE = auto()
    MILITARY = auto()
    NEGATIVE_MILITARY = auto()
    KINDS = auto()
    PHASES = auto()
    HAND_LIMIT_DISCARDS = auto()
    SETS = auto()
    HAND = auto()
    KINDS_OF_GOOD = auto()
    PRODUCED = auto()
    KINDS_PRODUCED = auto()
    GOALS = auto()
    ROUNDS = auto()
    PLAYERS = auto()
    CHOSE = auto()
    LADEN = auto()  # worlds that have a good
    UNLADEN = auto()
    GOODS_ON = auto()  # on the worlds that fit


class Selector(Record):
    """A description of cards, such as "Rebel military world". All zero fits every card."""

    need: Wide
    ban: Wide
    kinds: int  # one of these kinds, if any is given
    design: int  # one named card; -1 if it is not in the deck
    intricate: bool  # it has more than `need` and `kinds`
    refined: bool  # the fields below count
    only: int  # one copy
    other_than: int
    least_cost: int
    most_cost: int
    least_vp: int
    most_vp: int
    keywords: Wide  # the designer's own
    banned_keywords: Wide
    any_trait: Wide  # one of these or of the next, if any is given
    any_keyword: Wide


class Basket(Record):
    """Goods, of which some may have to be of named kinds."""

    size: int
    named: Annotated[list[int], KINDS]


class Price(Record):
    """What an optional power asks for."""

    asked: bool
    single: bool  # one of one thing, which is not also what pays for the card being placed
    this_card: bool
    cards: int
    chips: int
    prestige: int
    goods: Basket


class Count(Record):
    """A measure, and whose it is."""

    measure: int
    whose: int
    kinds: int  # of goods
    actions: int  # that `Measure.CHOSE` asks about
    for_military: bool  # so it reads only `Player.plain_military`
    size: int
    subjects: Annotated[list[Selector], MAX_SET]  # one, or each member of a set


class Clause(Record):
    """A count within bounds, or else one that is above or below every rival's."""

    least: Wide
    most: Wide
    count: int
    lead: int  # 1 for the most, -1 for the fewest
    alternative: int


class Condition(Record):
    """It holds if every clause of one alternative does, or if it has no clauses."""

    size: int
    clauses: Annotated[list[Clause], MAX_CLAUSES]


class Power(Record):
    """One power of one card, part by part. Which numbers count depends on the effect."""

    card: int
    timing: int
    effect: int
    amount: int
    times: int  # uses in one phase, or each time that it is set off
    uses: int  # that it starts a phase with
    flags: Wide
    kinds: int  # the goods that it takes, sells or produces
    vp: int
    cards: int
    prestige: int
    discards: int
    boosted: int  # an effect
    targets: int
    trigger: int
    actors: int  # whose deeds set it off
    moment: int
    phases: int  # a bit for each in which it can be set off
    count: int
    every: int  # so many of the count make one
    most: Wide  # times that the count gives
    price: Price
    subject: Selector  # the cards that it acts on
    cause: Selector  # the cards that set it off
    empire: Selector  # a card that a takeover needs in the defender's tableau, or "empire"
    goods: Basket  # that it consumes, if they are not all alike
    condition: Condition
