"""One variant's options and tiles, as tables that no game changes."""

from enum import IntEnum
from typing import Annotated

from simkit.core.compiling.native import Key, Record, Wide, ref

MAX_PLAYERS = 5
MAX_TILES = 240
TILE_SLOTS = MAX_TILES + 1
NO_TILE = 0
MAX_TILE_POWERS = 8
"""Its bonus terms included. Power `n` of tile `t` has the number `t * MAX_TILE_POWERS + n`."""
POWER_SLOTS = TILE_SLOTS * MAX_TILE_POWERS
MAX_ROUNDS = 500
MAX_MATS = 32
OPENING_WORLDS = 10
GOAL_COUNT = 8
GOAL_STEPS = 3

NOVELTY, RARE, GENES, ALIEN_TECH = 1, 2, 4, 8
ANY_KIND = 15
KIND_SLOTS = ALIEN_TECH + 1
"""An array by kind is indexed by the kind's bit."""


class Trait(IntEnum):
    """A tile's bits, above those of its kind."""

    WORLD = 1 << 4
    DEVELOPMENT = 1 << 5
    MILITARY = 1 << 6
    PRODUCTION = 1 << 7
    WINDFALL = 1 << 8
    GRAY = 1 << 9
    LARGE = 1 << 10
    VARIABLE_VP = 1 << 11
    ALIEN = 1 << 12
    IMPERIUM = 1 << 13
    REBEL = 1 << 14
    TERRAFORMING = 1 << 15
    UPLIFT = 1 << 16
    EXPLORE_POWER = 1 << 17  # and one for each later timing, up to Consume


KEYWORD_BITS = 31 * Trait.ALIEN
POWER_BITS = 63 * Trait.EXPLORE_POWER
TRAIT_COUNT = 23


class Timing(IntEnum):
    """When a power applies."""

    EXPLORE = 0
    DEVELOP = 1
    SETTLE = 2
    PRODUCE = 3
    TRADE = 4
    CONSUME = 5
    OTHER = 6
    BONUS = 7


class Effect(IntEnum):
    """What a power does. `simkit.frontiers.powers.wordings` explains each."""

    GAIN = 0
    GAIN_PER = 1
    DRAW = 2
    DISCOUNT = 3
    AFTER_PLACING = 4
    MILITARY = 5
    MILITARY_AGAINST = 6
    MILITARY_PER = 7
    TEMPORARY_MILITARY = 8
    PAY_FOR_MILITARY = 9
    SECOND_WORLD = 10
    UPGRADE = 11
    REPLACE_THIS = 12
    WINDFALL = 13
    AFTER_PRODUCING_HERE = 14
    PER_GOOD_PRODUCED = 15
    PER_KIND_PRODUCED = 16
    MOST_PRODUCED = 17
    TRADE_BONUS = 18
    CONSUME_EXACTLY = 19
    CONSUME_DIFFERENT = 20
    CONSUME_UP_TO = 21
    SELL = 22
    PER_GOOD_CONSUMED = 23
    NO_SALE = 24
    STARTING_CREDITS = 25
    VP_PER_TILE = 26
    VP_PER_MEASURE = 27


class Measure(IntEnum):
    """What a bonus or a goal counts in an empire."""

    CHIPS = 0
    CREDITS = 1
    MILITARY = 2
    GOODS = 3
    COLONISTS = 4
    KINDS = 5
    KEYWORDS = 6
    POWER_TYPES = 7
    CONSUME_POWERS = 8
    STOCKPILED_GOODS = 9
    STOCKPILED_WORLDS = 10
    STOCKPILED_CREDITS = 11


class Selector(Record):
    """A description of tiles. With `named`, it is the one `tile`, which may not be in play."""

    need: Wide
    ban: Wide
    kinds: int
    tile: int
    named: bool


class Power(Record):
    """One power, or one term of a bonus."""

    tiles: Selector
    number: int
    tile: int
    timing: int
    effect: int
    amount: int
    kinds: int  # of the goods that it takes
    measure: int
    vp: int
    credits: int
    colonists: int
    worlds: int


class Tile(Record):
    """What is printed on a tile."""

    identity: Key  # a hash of its name, so that an edit to other tiles leaves its draws alone
    traits: Wide
    kind: int
    cost: int
    vp: int
    colonists: int
    spaces: int
    copies: int
    pair: int  # two developments of one pair are the sides of one tile
    side: int
    reverse: int  # the other side, if it is in the set
    is_home: bool
    unsellable: bool
    power_count: int


class Goal(Record):
    """It scores the points of the highest step that a seat's count reaches."""

    measure: int
    counts: Annotated[list[int], GOAL_STEPS]
    points: Annotated[list[int], GOAL_STEPS]


class Mat(Record):
    """An empire mat. The first-game side comes first, and the other may be missing."""

    number: int
    homes: Annotated[list[int], 2]


class Opening(Record):
    """What a scenario fixes for one seat."""

    home: int
    mat: int  # the place of that home's in `Rules.mats`
    explored_count: int
    explored: Annotated[list[int], OPENING_WORLDS]


class Rules(Record):
    """Worlds of the bag are numbered from 1, then come developments, then home colonies."""

    players: int
    first_game: bool
    has_goals: bool
    round_limit: int
    chip_pool: int
    colonist_pool: int
    colonies_end: int
    spaces_end: int
    world_limit: int
    card_count: int
    world_count: int
    last_development: int
    wild: int  # the world of any kind
    mat_count: int
    goods: Annotated[list[int], KIND_SLOTS]
    mats: Annotated[list[Mat], MAX_MATS]
    goals: Annotated[list[Goal], GOAL_COUNT]
    tiles: Annotated[list[Tile], TILE_SLOTS]
    powers: Annotated[list[Power], POWER_SLOTS]
    openings: Annotated[list[Opening], MAX_PLAYERS]


def face(rules: Rules, tile: int) -> Tile:
    """What is printed on a tile."""
    return ref(rules.tiles[tile])


def printed_power(rules: Rules, tile: int, index: int) -> Power:
    """One of a tile's powers."""
    return ref(rules.powers[tile * MAX_TILE_POWERS + index])


def kind_of(rules: Rules, tile: int, chosen: int) -> int:
    """0 for a gray world. The world of any kind has the one that its owner has `chosen`."""
    return chosen if tile == rules.wild else rules.tiles[tile].kind


def traits_of(rules: Rules, tile: int, chosen: int) -> int:
    """Its kind's bit included."""
    return rules.tiles[tile].traits | kind_of(rules, tile, chosen)


def fits(selector: Selector, tile: int, traits: int) -> bool:
    """Whether a description takes in a tile that has these traits."""
    if selector.named:
        return tile == selector.tile
    if selector.kinds != 0 and traits & selector.kinds == 0:
        return False
    return traits & selector.need == selector.need and traits & selector.ban == 0


def trade_price(kind: int) -> int:
    """1 to 4 credits, from Novelty to Alien Technology."""
    return 1 + (kind >= RARE) + (kind >= GENES) + (kind >= ALIEN_TECH)
