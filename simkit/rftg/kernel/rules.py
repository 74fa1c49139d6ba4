"""Cards, powers and options as lookup tables. Nothing here changes during a game."""

from enum import IntEnum, auto
from typing import Annotated

from simkit.core.compiling.native import Key, Record, Wide, ref, seldom

MAX_PLAYERS = 6
MAX_DECK = 500
MAX_CARD_POWERS = 8
MAX_BONUS_TERMS = 8
MAX_GOALS = 40
MAX_CLAUSES = 4
MAX_SET = 6
MAX_COUNTS = 2000
MAX_TIMES = 99
MAX_ROUNDS = 200
MAX_WILD_CARDS = 3
OPENING_CARDS = 10
KINDS = 4
ROBOT_SEAT = 1
DIE_FACES = 6
MAX_TILES = 48

# Cards and powers are numbered from 1, so that a zeroed field means "none".
NO_CARD = 0
NO_POWER = 0
NO_COUNT = 0
CARD_SLOTS = MAX_DECK + 1
TRADE_BONUS_POWER = 1
PRODUCE_BONUS_POWER = 2
FIRST_CARD_POWER = 3
POWER_SLOTS = FIRST_CARD_POWER + MAX_DECK * (MAX_CARD_POWERS + MAX_BONUS_TERMS)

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


class Category(IntEnum):
    """The nine things that a player can search for."""

    MILITARY_DEVELOPMENT = 0
    MILITARY_WINDFALL = 1
    CHEAP_WINDFALL = 2
    CHROMOSOME_WORLD = 3
    ALIEN_WORLD = 4
    CONSUMES_TWO_GOODS = 5
    DEFENSE_5_PLUS = 6
    SIX_COST_DEVELOPMENT = 7
    TAKEOVER_POWER = 8


class Face(IntEnum):
    """The faces of the solitaire robot's dice."""

    NONE = 0
    EXPLORE = 1
    DEVELOP = 2
    SETTLE = 3
    TRADE = 4
    DOUBLE = 5
    PRODUCE = 6
    MATCH = 7
    ROBOT = 8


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


class Card(Record):
    """One physical card. Copies are numbered one after another."""

    identity: Key  # a hash of its name and copy number, which orders shuffles
    traits: Wide
    keywords: Wide  # a bit for each of the designer's own
    number: int
    design: int  # the first copy
    holds: int  # the kinds of good that it can hold
    cost: int  # or defense
    vp: int
    prestige: int
    start_number: int
    categories: int
    robot_tile: int  # from 1, for a start world that the robot can play
    first_power: int
    first_bonus: int  # where its powers end
    end_bonus: int
    wild: bool  # its kind is the owner's choice
    start_world: bool
    discards_itself: bool
    depot: bool  # it holds any number of goods
    arrives: bool  # placing it sets off one of its own powers


class Goal(Record):
    """A goal tile. A "most" goal has one clause."""

    identity: Key
    most: bool
    vp: int
    tied_vp: int
    tableau_only: bool
    condition: Condition


class Opening(Record):
    """What a scenario fixes for one seat. Unused places hold `NO_CARD`."""

    start_world: int
    hand: Annotated[list[int], OPENING_CARDS]  # among the cards dealt
    extra: Annotated[list[int], OPENING_CARDS]  # added after the opening discards
    tableau: Annotated[list[int], OPENING_CARDS]


class MatRow(Record):
    """The robot's actions, or its responses. A cost is in credit."""

    explore_draw: int
    explore_credit: int
    counter_cost: int
    develop_draw: int
    develop_cost: int
    six_cost: int
    settle_draw: int
    settle_cost: int
    produce_economy: int
    produce_credit: int
    settles: Selector
    also_settles: Selector


class Tile(Record):
    """The robot with one start world: how it begins, and its mat."""

    face: int
    counters: int
    counter_vp: int
    credit: int
    economy: int
    extra_economy: int
    cards: int
    handicap: int
    second_explore_draw: int
    trade_credit: int
    trade_vp: int  # for each step of its economy, as are the next two
    double_vp: int
    consume_response_vp: int
    double_economy: int
    economy_with_prestige: int  # in place of that
    after_trade: int  # the other side of its counter
    after_produce: int
    move_vp: int  # the least for a world that takes its start world's place; 0 for none
    move_credit: int
    move_economy: int
    settle_draw_per: Selector
    never_places: Selector
    prestige_for_placing: Selector
    double_prestige_with: Selector
    rows: Annotated[list[MatRow], 2]


class Robot(Record):
    """The solitaire game's opponent."""

    max_credit: int
    max_economy: int
    explores_swapped: bool  # the left space is not that of Explore +5
    dice: Annotated[list[int], 2 * DIE_FACES]
    tiles: Annotated[list[Tile], MAX_TILES]


class Rules(Record):
    """Everything that a scenario settles."""

    players: int  # the robot included
    choosers: int  # the seats that make decisions
    solitaire: bool
    actions: int  # chosen by each player in a round
    start_world_choice: bool
    preset_hands: bool
    takeovers: bool
    prestige: bool
    mix: bool  # everyone mixes explored cards with their hand
    varying: bool  # some power depends on more than its owner's tableau
    draft_pack: int  # cards in a pack; 0 for no draft
    round_limit: int
    chip_pool: int
    tableau_end: int
    hand_limit: int
    card_count: int
    goal_count: int
    first_goals: int  # how many to draw
    most_goals: int
    openings: Annotated[list[Opening], MAX_PLAYERS]
    goals: Annotated[list[Goal], MAX_GOALS]
    cards: Annotated[list[Card], CARD_SLOTS]
    powers: Annotated[list[Power], POWER_SLOTS]
    counts: Annotated[list[Count], MAX_COUNTS + 1]
    robot: Robot


def face(rules: Rules, card: int) -> Card:
    """What is printed on a card."""
    return ref(rules.cards[card])


def has_trait(rules: Rules, card: int, trait: int) -> bool:
    """Whether a card has any of these traits."""
    return rules.cards[card].traits & trait != 0


def kinds_of(rules: Rules, card: int) -> int:
    """The kind of a world's good: none, one, or all four for a wild world."""
    return rules.cards[card].traits & ANY_KIND


def good_kinds(rules: Rules, world: int) -> int:
    """The same for a good that is on a world. A depot holds goods of a kind without having one."""
    return rules.cards[world].holds


def count_at(rules: Rules, count: int) -> Count:
    """A count by its number."""
    return ref(rules.counts[count])


def kind_index(kind: int) -> int:
    """0 to 3 for one kind's bit."""
    return (kind >> 1) - (kind >> 3)


@seldom
def _fits_refinements(selector: Selector, card: Card) -> bool:
    wants_any = selector.any_trait != 0 or selector.any_keyword != 0
    has_any = card.traits & selector.any_trait != 0 or card.keywords & selector.any_keyword != 0
    return (
        selector.only in (NO_CARD, card.number)
        and selector.other_than != card.number
        and selector.least_cost <= card.cost <= selector.most_cost
        and selector.least_vp <= card.vp <= selector.most_vp
        and card.keywords & selector.keywords == selector.keywords
        and card.keywords & selector.banned_keywords == 0
        and (has_any or not wants_any)
    )


@seldom
def _fits_in_full(selector: Selector, card: Card, kinds: int) -> bool:
    traits, allowed = card.traits & ~ANY_KIND, kinds & ~selector.ban
    has_traits = traits & selector.need == selector.need and traits & selector.ban == 0
    has_name = selector.design == NO_CARD or selector.design == card.design
    has_kind = selector.kinds == 0 or allowed & selector.kinds != 0
    kind_is_banned = kinds != 0 and allowed == 0
    fitting = has_traits and has_name and has_kind and not kind_is_banned
    return fitting and (not selector.refined or _fits_refinements(selector, card))


def fits_as(selector: Selector, card: Card, kinds: int) -> bool:
    """Whether a card fits a description when its kind is one of `kinds`."""
    # Most descriptions need only the two tests below, which saves 6% of random play.
    if selector.intricate:
        return _fits_in_full(selector, card, kinds)
    has_kind = selector.kinds == 0 or kinds & selector.kinds != 0
    return card.traits & selector.need == selector.need and has_kind


def fits(rules: Rules, selector: Selector, card: int) -> bool:
    """Whether a card fits a description, a wild world being of whichever kind does."""
    return fits_as(selector, face(rules, card), kinds_of(rules, card))
