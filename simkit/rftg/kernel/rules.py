"""Cards, powers and options as lookup tables. Nothing here changes during a game."""

from enum import IntEnum
from typing import Annotated

from simkit.core.compiling.native import Key, Record, Wide, ref

MAX_PLAYERS = 6
MAX_DECK = 500
MAX_CARD_POWERS = 8
MAX_BONUS_TERMS = 8
MAX_GOALS = 20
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
CARD_SLOTS = MAX_DECK + 1
TRADE_BONUS_POWER = 1
PRODUCE_BONUS_POWER = 2
FIRST_CARD_POWER = 3
POWER_SLOTS = FIRST_CARD_POWER + MAX_DECK * (MAX_CARD_POWERS + MAX_BONUS_TERMS)

FREE = 99
"""A discount larger than any cost."""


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
    SEE_MORE = 1
    KEEP_MORE = 2
    MIX = 3
    GAIN = 4
    DRAW_AND_DISCARD_FIRST = 5
    DISCOUNT = 6
    PRICED_DISCOUNT = 7
    GAIN_AFTER = 8
    DRAW_AND_DISCARD_AFTER = 9
    SAVE_PAYMENT = 10
    MILITARY = 11
    MILITARY_PER = 12
    MILITARY_WITH = 13
    MILITARY_AGAINST = 14
    TEMPORARY_MILITARY = 15
    PAY_FOR_MILITARY = 16
    GAIN_AFTER_PAYING = 17
    CONQUER_PEACEFUL = 18
    GOOD_AFTER = 19
    EXTRA_WORLD = 20
    EXTRA_CONQUEST = 21
    REPLACE = 22
    TAKEOVER = 23
    DEFENSE_PER = 24
    STOP_TAKEOVER = 25
    TRADE_MORE = 26
    NO_SALE = 27
    CONSUME_EXACTLY = 28
    CONSUME_UP_TO = 29
    CONSUME_ALL = 30
    SELL = 31
    EXCHANGE = 32
    DISCARD_UP_TO = 33
    DRAW_IF_LUCKY = 34
    ANTE = 35
    PRODUCE_HERE = 36
    PRODUCE_WINDFALL = 37
    GAIN_AFTER_PRODUCING = 38
    GAIN_PER = 39
    GAIN_PER_GOOD = 40
    GAIN_PER_KIND = 41
    GAIN_FOR_MOST_GOODS = 42
    GAIN_FOR_MOST_CARDS = 43
    TAKE_SAVED = 44
    HAND_LIMIT = 45
    SALVAGE = 46
    LATER_END = 47
    CHOOSE_LAST = 48
    START_DISCARD = 49
    START_SAVE = 50
    SCORE_PER_CARD = 51
    SCORE_PER_MEASURE = 52
    SCORE_KINDS = 53


class Price(IntEnum):
    """What an optional power asks for."""

    NONE = 0
    THIS_CARD = 1
    HAND = 2
    PRESTIGE = 3
    GOOD = 4


class Flag(IntEnum):
    """Bits that vary an effect."""

    HERE = 1 << 0
    ELSEWHERE = 1 << 1
    DIFFERENT = 1 << 2
    TRADE_POWERS = 1 << 3
    ARMED_EMPIRE = 1 << 4
    DESTROY = 1 << 5
    IN_TAKEOVER = 1 << 6
    PER_CARD = 1 << 7


class Measure(IntEnum):
    """Something of a player's that a goal or a bonus counts."""

    CARDS = 0
    CHIPS = 1
    GOODS = 2
    PRESTIGE = 3
    MILITARY = 4
    NEGATIVE_MILITARY = 5
    KINDS = 6
    PHASES = 7
    HAND_LIMIT_DISCARDS = 8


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


class Power(Record):
    """One power of one card. Which fields count depends on the effect."""

    card: int
    timing: int
    effect: int
    amount: int
    times: int  # uses in one phase
    kinds: int  # the goods that it takes or counts
    flags: int
    measure: int
    price: int
    price_amount: int
    price_kind: int
    vp: int
    cards: int
    prestige: int
    subject: Selector  # the cards that it acts on
    counted: Selector  # the owner's cards that it counts
    empire: Selector  # a card that a takeover needs in the defender's tableau, or "empire"


class Card(Record):
    """One physical card. Copies are numbered one after another."""

    identity: Key  # a hash of its name and copy number, which orders shuffles
    traits: Wide
    design: int  # the first copy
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


class Clause(Record):
    """At least so much of a measure. With `least` 0 it always holds."""

    measure: int
    least: int
    subject: Selector


class Goal(Record):
    """A goal is met by clauses 0 and 1 together, or by 2 and 3 together."""

    identity: Key
    most: bool
    vp: int
    tied_vp: int
    tableau_only: bool
    clauses: Annotated[list[Clause], 4]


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


def kind_index(kind: int) -> int:
    """0 to 3 for one kind's bit."""
    return (kind >> 1) - (kind >> 3)


def fits_as(selector: Selector, card: Card, kinds: int) -> bool:
    """Whether a card fits a description when its kind is one of `kinds`."""
    traits, allowed = card.traits & ~ANY_KIND, kinds & ~selector.ban
    has_traits = traits & selector.need == selector.need and traits & selector.ban == 0
    has_name = selector.design == NO_CARD or selector.design == card.design
    has_kind = selector.kinds == 0 or allowed & selector.kinds != 0
    kind_is_banned = kinds != 0 and allowed == 0
    return has_traits and has_name and has_kind and not kind_is_banned


def fits(rules: Rules, selector: Selector, card: int) -> bool:
    """Whether a card fits a description, a wild world being of whichever kind does."""
    return fits_as(selector, face(rules, card), kinds_of(rules, card))
