"""The state of a game: one flat block of integers, so that a copy is one `memcpy`."""

from enum import IntEnum
from typing import Annotated

from simkit.core.compiling.native import Byte, Key, Link, Record, Wide, ref
from simkit.rftg.kernel.journal import Journal
from simkit.rftg.kernel.parts import KINDS, Effect, Power, Timing
from simkit.rftg.kernel.rules import (
    CARD_SLOTS,
    MAX_GOALS,
    MAX_PLAYERS,
    NO_CARD,
    NO_COUNT,
    Rules,
    Tile,
    face,
    good_kinds,
    kind_index,
)

MAX_HAND = 128
MAX_TABLEAU = 32
MAX_ACTIVE = 300
"""Room for a full tableau's powers, the two bonuses, and some that rivals impose."""
MAX_OPTIONS = 256
MAX_TAKEOVERS = 16
NO_HOME = MAX_PLAYERS
NO_SLOT = -1
WILD = KINDS
"""The place in `Player.stock` of goods whose kind is their owner's choice."""


class Phase(IntEnum):
    """The parts of a round, in order."""

    SETUP = 0
    SELECT = 1
    SEARCH = 2
    EXPLORE = 3
    DEVELOP = 4
    DEVELOP_2 = 5
    SETTLE = 6
    SETTLE_2 = 7
    CONSUME = 8
    PRODUCE = 9
    ROUND_END = 10
    OVER = 11


class Action(IntEnum):
    """The action cards, as bits."""

    SEARCH = 1 << 0
    EXPLORE_5 = 1 << 1
    EXPLORE_1_1 = 1 << 2
    DEVELOP = 1 << 3
    DEVELOP_2 = 1 << 4
    SETTLE = 1 << 5
    SETTLE_2 = 1 << 6
    CONSUME_TRADE = 1 << 7
    CONSUME_2X = 1 << 8
    PRODUCE = 1 << 9


_SELECTED_PHASES = {
    Phase.SEARCH: (Action.SEARCH, Timing.OTHER),
    Phase.EXPLORE: (Action.EXPLORE_5 | Action.EXPLORE_1_1, Timing.EXPLORE),
    Phase.DEVELOP: (Action.DEVELOP, Timing.DEVELOP),
    Phase.DEVELOP_2: (Action.DEVELOP_2, Timing.DEVELOP),
    Phase.SETTLE: (Action.SETTLE, Timing.SETTLE),
    Phase.SETTLE_2: (Action.SETTLE_2, Timing.SETTLE),
    Phase.CONSUME: (Action.CONSUME_TRADE | Action.CONSUME_2X, Timing.CONSUME),
    Phase.PRODUCE: (Action.PRODUCE, Timing.PRODUCE),
}
_ACTIONS_OF = tuple(_SELECTED_PHASES.get(phase, (0, Timing.OTHER))[0] for phase in Phase)
_TIMING_OF = tuple(_SELECTED_PHASES.get(phase, (0, Timing.OTHER))[1] for phase in Phase)


class Step(IntEnum):
    """Where in a phase the game stands. A step that asks a player names the decision's kind."""

    BEGIN_PHASE = 0
    END_PHASE = 1
    DISCARD = 2
    SPEND_GOOD = 3
    DEAL_PACKS = 4
    DRAFT = 5
    DEAL_HANDS = 6
    START_WORLD = 7
    OPENING_DISCARDS = 8
    REVEAL_START = 9
    START_POWERS = 10
    START_SAVE = 11
    ACTION = 12
    REVEAL_ACTIONS = 13
    SEARCH = 14
    FLIP = 15
    SEARCH_MATCH = 16
    BEFORE_EXPLORE = 17
    CARRY_OUT = 18
    DRAW_EXPLORED = 19
    EXPLORE = 20
    AT_START = 21
    DEVELOP = 22
    SETTLE = 23
    REVEAL_PLACEMENTS = 24
    METHOD = 25
    DISCOUNT = 26
    SAVE = 27
    PAY = 28
    MILITARY = 29
    PLACE = 30
    SETTLE_POWER = 31
    EXTRA_WORLD = 32
    REPLACE = 33
    REPLACEMENT = 34
    TAKEOVER = 35
    STOP_TAKEOVER = 36
    DEFEND = 37
    TRADE = 38
    SALE_KIND = 39
    CONSUME = 40
    CONSUME_GOOD = 41
    CONSUME_CARD = 42
    NUMBER = 43
    ANTE = 44
    WINNINGS = 45
    CONSUMED = 46
    PRODUCTION = 47
    PRODUCE = 48
    WINDFALL = 49
    GOOD_KIND = 50
    AT_END = 51
    HAND_LIMIT = 52
    AFTER_DISCARDS = 53
    NEXT_PLACEMENT = 54
    MIXED = 55
    TRIGGERED = 56
    GAIN_GOOD = 57
    LOSE_GOOD = 58
    OPEN_PHASE = 59
    CLOSE_PHASE = 60
    PLACED = 61
    DEVELOP_POWER = 62
    EXTRA_DEVELOPMENT = 63
    START_DISCARDS = 64


class Zone(IntEnum):
    """Where a card is, and so what its `holder` means."""

    BOX = 0
    SUPPLY = 1  # a deck
    DISCARDS = 2  # a deck
    HAND = 3  # a seat, as are those below
    EXPLORED = 4
    OFFERED = 5  # a start world not yet revealed
    PACK = 6
    DRAFTED = 7
    PLACING = 8
    TABLEAU = 9
    ASIDE = 10
    GOOD = 11  # a world
    SAVED = 12  # a world


class Ending(IntEnum):
    """Bits for why a game ended."""

    TABLEAU = 1 << 0
    CHIPS = 1 << 1
    PRESTIGE = 1 << 2
    ROUND_LIMIT = 1 << 3


class Spot(Record):
    """Where one card is, and who knows it."""

    zone: Byte
    known: Byte  # a bit for each seat
    # 1 + a seat, or 0. The others saw it take the card, and it has since discarded face down.
    last_seen_with: Byte
    home: Byte  # the private deck that it belongs to
    holder: int
    below: int  # the next card of the supply, or the next good on a depot
    good: int  # on a world in a tableau
    pack: int  # its draft pack, and how many picks it stayed there


class Pile(Record):
    """Cards in a player's hand, in the order they came."""

    size: Wide
    cards: Annotated[list[int], MAX_HAND]


class Row(Record):
    """Cards in a tableau, in the order placed."""

    size: Wide
    cards: Annotated[list[int], MAX_TABLEAU]


class Deck(Record):
    """A supply and its discards: one for the table, or one for each player in a draft."""

    top: Wide
    supply: Wide
    discards: Wide
    shuffles: int


class Player(Record):
    """One seat."""

    effects: Key  # a bit for each effect among `powers`
    chips: Wide
    prestige: Wide
    seat: int
    start_world: int
    offered: Annotated[list[int], 2]
    actions: int
    shown: int  # the actions that have been revealed
    prestige_action: int
    triggers: int  # what sets off any of `powers`
    rationed: int  # a bit for each timing in which one of `powers` has uses to keep count of
    scaled: bool  # one of `powers` has a count or a condition
    altered: bool  # `powers` are not just those printed in `active_tableau`
    haggles: bool  # one of `powers` has a price that is not `single`
    spends_goods: bool  # one of `powers` has a good for its price
    prestige_card_used: bool
    prestige_on_tile: bool
    exposed: bool  # another seat may know a card in this hand
    unseen_discards: int  # from the hand, since the others lost track of a card in it
    changed: bool  # the tableau differs from `active_tableau`
    picks: Wide  # decisions made this round, which keys the bot's randomness
    goods: int
    stock: Annotated[list[int], KINDS + 1]  # those goods by kind, then the wild ones
    hand_limit_discards: int  # at the latest end of a round
    # Only the solitaire robot has these.
    robot: bool
    face: Byte
    credit: Byte
    economy: Byte
    counters: Byte  # placed
    # These last for one phase.
    earned_prestige: bool
    placing: int
    to_discard: int  # of the explored cards
    settle_actions: int
    worlds_placed: int
    developments_placed: int
    conquered: int  # the first world, if it was conquered
    left_over: bool  # only the Military left over from that counts for the world being placed
    due: bool  # a power waits for `Moment.NEXT`
    discards_due: Wide
    boosts: Annotated[list[Wide], Effect.MILITARY]  # by effect
    repulsed: bool  # the first takeover failed, so later ones do
    bought_specialized: bool
    temporary_military: Wide
    produced: Annotated[list[int], KINDS]
    # Powers come from `active_tableau`, the tableau as it stood when the phase began.
    military: Wide
    plain_military: Wide  # without the powers that themselves read Military
    first_slot: Annotated[list[int], Timing.BONUS + 1]
    hand: Pile
    explored: Pile  # or a draft pack
    tableau: Row
    active_tableau: Row
    powers: Annotated[list[int], MAX_ACTIVE]  # `NO_POWER` for one whose condition fails
    scales: Annotated[list[Byte], MAX_ACTIVE]  # what the count comes to, for a power that has one
    uses_left: Annotated[list[Byte], MAX_ACTIVE]


class Takeover(Record):
    """A declared attempt."""

    attacker: int
    defender: int
    world: int
    power: int
    conquest: int  # the power that lets it take a non-military world
    first: bool  # the attacker's first action, which earns the Settle bonus
    stopped: bool


class Claim(Record):
    """One goal in play."""

    goal: int
    holders: int  # a bit for each seat
    first_round: Annotated[list[int], MAX_PLAYERS]


class Task(Record):
    """The payment or power that the player to move is in the middle of."""

    slot: int  # of the power in use
    method: int  # the power by which a world is being placed
    then: int  # the step that follows a price
    owed: Wide  # cards
    discount: Wide
    count: int  # goods or cards taken so far
    kinds: int
    world: int
    category: int
    by_force: bool  # the world is being conquered
    conquest_only: bool
    spent: int  # goods of a price
    resume: int  # the step that follows the powers just set off


class Deed(Record):
    """The power being carried out, for one player after another."""

    owner: int
    power: int
    times: Wide
    turn: int  # of the next player
    left: Wide  # goods for the present one to gain or lose


class Table(Record):
    """A whole game at one moment."""

    rules: Link[Rules]
    journal: Link[Journal | None]
    key: Key
    chip_pool: Wide
    stir: Wide  # a hash of the sizes of the hands, goods, tableaus and pool as the round began
    progress: Wide  # the same, of the tableaus and pool alone
    idle_rounds: int  # in a row, with no progress. Only bots read it
    round: int
    phase: Wide
    step: Wide
    first_seat: int  # timing runs clockwise from here
    turn: Wide  # how many seats have finished this step
    seat: Wide
    selected: int  # every revealed action
    ending: int
    late_picks: bool  # actions are being chosen after the others' were revealed
    stalled: bool  # the last round changed none of those sizes. Only bots read it
    in_lanes: bool  # a look-ahead's copy, whose supplies have no order: see `_first_in_lane`
    pause: bool  # stop at the start of each phase
    dead_end: bool  # the game is not over, but cannot go on
    unknown_step: bool  # because `flow` has no code for `step`
    tableaus_checked: bool  # against the goals; false at first, so also in a loaded position
    # To skip looking for powers that nobody has had: a bit for each phase, and for each trigger.
    starts: int
    ends: int
    watched: int
    draft_round: int
    claim_count: int
    takeover_count: int
    takeovers_resolved: int
    option_count: Wide
    dice: Annotated[list[int], 2]  # the robot's, once rolled this round
    task: Task
    deed: Deed
    options: Annotated[list[Wide], MAX_OPTIONS]
    claims: Annotated[list[Claim], MAX_GOALS]
    takeovers: Annotated[list[Takeover], MAX_TAKEOVERS]
    decks: Annotated[list[Deck], MAX_PLAYERS]
    players: Annotated[list[Player], MAX_PLAYERS]
    spots: Annotated[list[Spot], CARD_SLOTS]


def player_at(table: Table, seat: int) -> Player:
    """The player in a seat."""
    return ref(table.players[seat])


def seat_in_turn(table: Table, turn: int) -> int:
    """The seat that goes in this place of the timing order."""
    seat = table.first_seat + turn
    return seat if seat < table.rules.players else seat - table.rules.players


def in_turn(table: Table, turn: int) -> Player:
    """That seat's player."""
    return player_at(table, seat_in_turn(table, turn))


def tile_of(table: Table, robot: Player) -> Tile:
    """What the robot's start world makes of it."""
    return ref(table.rules.robot.tiles[table.rules.cards[robot.start_world].robot_tile - 1])


def tableau_size(player: Player) -> int:
    """Each of the robot's counters is one more card."""
    return player.tableau.size + player.counters


def spot_of(table: Table, card: int) -> Spot:
    """Where a card is."""
    return ref(table.spots[card])


def power_at(table: Table, power: int) -> Power:
    """A power by its number in the rules."""
    return ref(table.rules.powers[power])


def slot_power(table: Table, player: Player, slot: int) -> Power:
    """One of a player's powers."""
    return power_at(table, player.powers[slot])


def scale_of(table: Table, player: Player, slot: int) -> int:
    """How many times over one of a player's powers applies."""
    return 1 if slot_power(table, player, slot).count == NO_COUNT else player.scales[slot]


def amount_of(table: Table, player: Player, slot: int) -> int:
    """What one of a player's powers comes to in this phase."""
    return slot_power(table, player, slot).amount * scale_of(table, player, slot)


def goods_on(table: Table, world: int) -> int:
    """How many goods a world holds."""
    count, good = 0, table.spots[world].good
    while good != NO_CARD:
        count, good = count + 1, table.spots[good].below
    return count


def stock_place(table: Table, world: int) -> int:
    """Where in `Player.stock` a world's goods are counted."""
    return WILD if face(table.rules, world).wild else kind_index(good_kinds(table.rules, world))


def has_effect(player: Player, effect: int) -> bool:
    """Whether any of a player's powers has this effect."""
    return (player.effects >> effect) & 1 != 0


def owns(table: Table, player: Player, card: int) -> bool:
    """Whether a card is in a player's tableau now."""
    return table.spots[card].zone == Zone.TABLEAU and table.spots[card].holder == player.seat


def deck_of(table: Table, seat: int) -> int:
    """The deck that a seat draws from and discards to."""
    return seat if table.rules.draft_pack else 0


def phase_actions(phase: int) -> int:
    """The actions that select a phase."""
    return _ACTIONS_OF[phase]


def phase_timing(phase: int) -> int:
    """The column whose powers apply in a phase."""
    return _TIMING_OF[phase]


def chose_phase(table: Table, player: Player) -> bool:
    """Whether a player has this phase's bonus."""
    return player.actions & phase_actions(table.phase) != 0


def has_prestige_bonus(table: Table, player: Player) -> bool:
    """Whether a player has this phase's prestige bonus."""
    return player.prestige_action & phase_actions(table.phase) != 0
