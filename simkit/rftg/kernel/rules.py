"""Cards, powers and options as lookup tables. Nothing here changes during a game."""

from enum import IntEnum
from typing import Annotated

from simkit.core.compiling.native import Key, Record, Wide, ref, seldom
from simkit.rftg.kernel.parts import (
    ANY_KIND,
    Condition,
    Count,
    Power,
    Selector,
)

MAX_PLAYERS = 6
MAX_DECK = 500
MAX_CARD_POWERS = 8
MAX_BONUS_TERMS = 8
MAX_GOALS = 40
MAX_COUNTS = 2000
MAX_ROUNDS = 200
MAX_WILD_CARDS = 3
OPENING_CARDS = 10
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
    exact: bool  # `hand` is all that is dealt, and none of it is discarded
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
