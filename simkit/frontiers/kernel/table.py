"""A game's whole state, as one flat record."""

from enum import IntEnum
from typing import Annotated

from simkit.core.compiling.native import Byte, Key, Link, Record, Wide, ref
from simkit.frontiers.kernel.journal import Journal
from simkit.frontiers.kernel.rules import (
    GOAL_COUNT,
    KIND_SLOTS,
    MAX_PLAYERS,
    MAX_TILE_POWERS,
    TILE_SLOTS,
    Power,
    Rules,
    Timing,
)

MAX_COLONIES = 16
MAX_DEVELOPMENTS = 24
MAX_EXPLORED = 40
"""Before the limit on worlds is applied. A seat that holds so many draws no more."""
MAX_POWERS = (MAX_COLONIES + MAX_DEVELOPMENTS) * MAX_TILE_POWERS
MAX_OPTIONS = 256
NOBODY = -1


class Phase(IntEnum):
    """From `EXPLORE` to `CHART`, each is an action tile."""

    SETUP = 0
    SELECT = 1
    EXPLORE = 2
    DEVELOP = 3
    SETTLE = 4
    PRODUCE = 5
    CONSUME = 6
    ENVOYS = 7
    RETREAT = 8
    CHART = 9
    OVER = 10


class Step(IntEnum):
    """Up to `GOAL_ORDER`, each is a kind of decision."""

    HOME = 0
    ACTION = 1
    REVEAL = 2
    KIND = 3
    EXPLORE = 4
    SECOND_WORLD = 5
    WORLD_LIMIT = 6
    DEVELOP = 7
    SETTLE = 8
    REPLACE = 9
    SUCCESSOR = 10  # the world that replaces a colony
    SHORTAGE = 11  # which colonies produce, when goods run short
    WINDFALL = 12
    STOCKPILE = 13
    TRADE = 14
    TAX = 15  # how many of a sale's credits to stockpile
    CONSUME = 16
    SPEND = 17
    GOAL = 18
    GOAL_ORDER = 19
    BEGIN_ACTION = 20
    PRODUCE_REWARDS = 21
    END_ACTION = 22
    NEXT_DISK = 23


class Zone(IntEnum):
    """Where a world is."""

    OUT = 0
    BAG = 1
    CENTER = 2
    EXPLORED = 3
    COLONY = 4
    REPLACED = 5  # until the Settle action ends
    STOCKPILE = 6


class Ending(IntEnum):
    """Bits."""

    DEVELOPMENTS = 1
    COLONIES = 2
    COLONISTS = 4
    CHIPS = 8
    ROUND_LIMIT = 16


class Colony(Record):
    """It has as many colonists as its tile shows."""

    tile: int
    good: int  # a kind's bit, or 0
    fresh: bool  # placed in this action
    produced: bool  # in this action


class Player(Record):
    """One empire."""

    credits: Wide
    chips: Wide
    picks: Wide  # in this round
    seat: int
    home: int  # that it began with
    offered: Annotated[list[int], 2]
    colonists: int  # unused
    spaces: int
    military: int
    kind: int  # chosen in this action for the world of any kind
    actions: int  # a bit for each phase that it selected in this round
    priority: int  # of its first disk when the round began, from 1
    new_development: int  # placed in this action
    changed: bool  # it has placed a tile, so `powers` is out of date
    stocked_credits: int
    stocked_worlds: int
    stocked_goods: Annotated[list[int], KIND_SLOTS]
    colony_count: int
    development_count: int
    explored_count: int
    colonies: Annotated[list[Colony], MAX_COLONIES]
    developments: Annotated[list[int], MAX_DEVELOPMENTS]
    explored: Annotated[list[int], MAX_EXPLORED]
    # Its powers as they were when the action began, by timing.
    starts: Annotated[list[int], len(Timing) + 1]
    powers: Annotated[list[int], MAX_POWERS]


class Turn(Record):
    """How far the seat to move has got with its part of the action."""

    acted: bool  # it has settled or gained colonists; used its windfall bonus; stockpiled a world
    settles_left: int
    temporary: int  # Military
    power: int  # in use
    goods_left: int  # that this power still takes
    kinds_spent: int
    old: int  # the colony to be replaced
    consumed: int
    sale: int  # credits that may be stockpiled
    used: Annotated[list[Byte], TILE_SLOTS]  # a bit for each power


class Goals(Record):
    """Those in play come first, in the order in which they were kept; then the stack, top first."""

    in_play: int
    face_down: bool  # the last of those in play
    order: Annotated[list[int], GOAL_COUNT]
    keepers: Annotated[list[int], GOAL_COUNT]
    rounds: Annotated[list[int], GOAL_COUNT]  # in which each was kept
    # For each seat and place: a bit for each goal that, for all the seat knows, may be there.
    could_be: Annotated[list[int], MAX_PLAYERS * GOAL_COUNT]


class Table(Record):
    """Nothing in it is hidden but the key and the goals."""

    rules: Link[Rules]
    journal: Link[Journal | None]
    key: Key
    round: int
    phase: int
    step: int
    seat: int
    ending: int
    pause: bool  # stop after each action
    unknown_step: bool  # `flow` has no code for `step`, so the game has stopped
    draws: int  # from the bag, in this action
    chip_pool: Wide
    colonist_pool: int
    produce_credits: int
    selected: int  # a bit for each action of this round
    disk: int  # the place on the track of the one that is selecting
    selector: int
    place: int  # of the seat to move, in `order`
    track: Annotated[list[int], MAX_PLAYERS]
    order: Annotated[list[int], MAX_PLAYERS]  # of the seats in this action
    goods: Annotated[list[int], KIND_SLOTS]  # the supply
    goals: Goals
    turn: Turn
    zones: Annotated[list[Byte], TILE_SLOTS]
    holders: Annotated[list[Byte], TILE_SLOTS]  # a bit for each seat that has the tile
    stock: Annotated[list[Byte], TILE_SLOTS]  # of each development, on its mat
    players: Annotated[list[Player], MAX_PLAYERS]
    option_count: int
    options: Annotated[list[Wide], MAX_OPTIONS]


def player_at(table: Table, seat: int) -> Player:
    """One empire."""
    return ref(table.players[seat])


def mover(table: Table) -> Player:
    """The empire of the seat to move."""
    return ref(table.players[table.seat])


def power_at(table: Table, number: int) -> Power:
    """A power, by its number."""
    return ref(table.rules.powers[number])


def power_in(table: Table, player: Player, slot: int) -> Power:
    """One of a player's powers. Those of a timing lie between its `starts` and the next one's."""
    return ref(table.rules.powers[player.powers[slot]])


def timing_of(phase: int) -> int:
    """For an action that every seat does."""
    return Timing.CONSUME if phase == Phase.CONSUME else phase - Phase.EXPLORE


def disk_count(rules: Rules) -> int:
    """With two players, each has two."""
    return 4 if rules.players == 2 else rules.players


def colony_of(player: Player, tile: int) -> Colony:
    """The player must have it."""
    index = 0
    while player.colonies[index].tile != tile:
        index += 1
    return ref(player.colonies[index])


def holds(table: Table, player: Player, tile: int) -> bool:
    """As a development, a colony, or a world that is explored, replaced or stockpiled."""
    return table.holders[tile] & (1 << player.seat) != 0


def tile_count(player: Player) -> int:
    """Its colonies and developments."""
    return player.colony_count + player.development_count


def tile_at(player: Player, index: int) -> int:
    """The colonies come first."""
    if index < player.colony_count:
        return player.colonies[index].tile
    return player.developments[index - player.colony_count]


def goods_held(player: Player) -> int:
    """Those on its colonies."""
    count = 0
    for index in range(player.colony_count):
        count += player.colonies[index].good != 0
    return count
