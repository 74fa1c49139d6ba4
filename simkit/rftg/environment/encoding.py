"""What one seat may know, as the observation array. It is handed the true state.

Users' trained agents depend on every number: see `VERSION` in `simkit/rftg/encoding.py`.
"""

from enum import IntEnum, auto

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import ref
from simkit.core.kernel.encoding import (
    Writer,
    add_at,
    add_bits,
    add_card,
    add_number,
    allow,
    wipe_array,
)
from simkit.rftg.kernel.military import military_now
from simkit.rftg.kernel.parts import KINDS
from simkit.rftg.kernel.round_end import hand_limit
from simkit.rftg.kernel.rules import NO_CARD, NO_POWER, ROBOT_SEAT
from simkit.rftg.kernel.scoring import score_of
from simkit.rftg.kernel.supply import Stack
from simkit.rftg.kernel.table import (
    Player,
    Step,
    Table,
    Zone,
    goods_on,
    player_at,
    power_at,
    slot_power,
    spot_of,
    tableau_size,
    tile_of,
)

_REMEMBERED = 1 << Zone.DISCARDS | 1 << Zone.DRAFTED | 1 << Zone.HAND


class Block(IntEnum):
    """The parts of the array. From `SCORE` on, each has a row for each seat."""

    ROUND = 0
    PHASE = auto()
    CHIP_POOL = auto()
    SUPPLY_SIZE = auto()
    DISCARD_SIZE = auto()
    GOALS = auto()
    ROBOT = auto()
    ROBOT_FACE = auto()
    ROBOT_DICE = auto()
    DECISION = auto()
    CARDS_LEFT = auto()
    POWER_IN_USE = auto()
    SUBJECT = auto()
    HAND = auto()
    EXPLORED = auto()
    START_WORLDS = auto()
    DRAFTED = auto()
    KNOWN_DISCARDS = auto()
    KNOWN_IN_HANDS = auto()
    SCORE = auto()
    CHIPS = auto()
    PRESTIGE = auto()
    PRESTIGE_CARD_USED = auto()
    MILITARY = auto()
    TEMPORARY_MILITARY = auto()
    HAND_SIZE = auto()
    TABLEAU_SIZE = auto()
    GOODS_BY_KIND = auto()
    ACTIONS = auto()
    PRESTIGE_ACTION = auto()
    GOALS_HELD = auto()
    TAKEOVERS = auto()
    TABLEAU = auto()
    GOODS = auto()
    PLACING = auto()


def _write_table(table: Table, writer: Writer) -> None:
    add_number(writer, Block.ROUND, table.round)
    add_at(writer, Block.PHASE, table.phase, 1)
    add_number(writer, Block.CHIP_POOL, table.chip_pool)
    for deck in range(table.rules.players):
        add_number(writer, Block.SUPPLY_SIZE, table.decks[deck].supply)
        add_number(writer, Block.DISCARD_SIZE, table.decks[deck].discards)
    for index in range(table.claim_count):
        add_at(writer, Block.GOALS, table.claims[index].goal, 1)


def _write_robot(table: Table, robot: Player, writer: Writer) -> None:
    tile = tile_of(table, robot)
    add_at(writer, Block.ROBOT, 0, robot.credit)
    add_at(writer, Block.ROBOT, 1, robot.economy)
    add_at(writer, Block.ROBOT, 2, robot.counters)
    add_at(writer, Block.ROBOT, 3, tile.counters - robot.counters)
    add_at(writer, Block.ROBOT, 4, tile.counter_vp)
    add_at(writer, Block.ROBOT_FACE, robot.face - 1, 1)
    for face in table.dice[:2]:
        add_at(writer, Block.ROBOT_DICE, face - 1, 1)


def _cards_left(table: Table, player: Player) -> int:
    """To pay, to discard or to keep."""
    if table.step in (Step.PAY, Step.SAVE, Step.DISCARD):
        return table.task.owed
    if table.step == Step.HAND_LIMIT:
        return player.hand.size - hand_limit(table, player)
    return player.explored.size - player.to_discard if table.step == Step.EXPLORE else 0


def _card_in_use(table: Table, player: Player) -> int:
    """The one whose power has led to this decision."""
    if table.deed.power != NO_POWER:
        return power_at(table, table.deed.power).card
    step = table.step
    paying = step == Step.SPEND_GOOD or (step == Step.DISCARD and table.task.then == Step.CARRY_OUT)
    consuming = step in (Step.CONSUME_GOOD, Step.CONSUME_CARD, Step.NUMBER, Step.ANTE)
    placing = step in (Step.EXTRA_WORLD, Step.EXTRA_DEVELOPMENT, Step.REPLACE, Step.REPLACEMENT)
    if paying or consuming or placing or step in (Step.TAKEOVER, Step.WINDFALL):
        return slot_power(table, player, table.task.slot).card
    return NO_CARD


def _write_decision(table: Table, player: Player, writer: Writer) -> None:
    add_at(writer, Block.DECISION, writer.layout.kinds[table.step], 1)
    add_number(writer, Block.CARDS_LEFT, _cards_left(table, player))
    add_card(writer, Block.POWER_IN_USE, _card_in_use(table, player), 1)
    if table.step in (Step.SEARCH_MATCH, Step.REPLACEMENT, Step.SALE_KIND, Step.GOOD_KIND):
        add_card(writer, Block.SUBJECT, table.task.world, 1)
    for option in table.options[: table.option_count]:
        allow(writer, option)


def _write_own_cards(player: Player, writer: Writer) -> None:
    for card in player.hand.cards[: player.hand.size]:
        add_card(writer, Block.HAND, card, 1)
    for card in player.explored.cards[: player.explored.size]:
        add_card(writer, Block.EXPLORED, card, 1)
    if player.start_world != NO_CARD:
        add_card(writer, Block.START_WORLDS, player.start_world, 1)
    else:
        for card in player.offered[:2]:
            add_card(writer, Block.START_WORLDS, card, 1)


def _write_memory(table: Table, seat: int, writer: Writer) -> None:
    """A card that was seen going into a hand is lost sight of once that hand discards."""
    known = Stack()
    count = 0
    # Listing them first, with no branch, saves 4% of a vector environment's step.
    for card in range(1, table.rules.card_count + 1):
        known.cards[count] = card
        count += (table.spots[card].known >> seat) & (_REMEMBERED >> table.spots[card].zone) & 1
    for card in known.cards[:count]:
        spot = spot_of(table, card)
        if spot.last_seen_with not in (0, seat + 1):
            continue
        if spot.zone == Zone.DISCARDS:
            add_card(writer, Block.KNOWN_DISCARDS, card, 1)
        elif spot.zone == Zone.DRAFTED and spot.holder == seat:
            add_card(writer, Block.DRAFTED, card, 1)
        elif spot.zone == Zone.HAND and spot.holder != seat:
            add_card(writer, Block.KNOWN_IN_HANDS, card, 1)


def _write_empire(table: Table, player: Player, writer: Writer) -> None:
    add_number(writer, Block.SCORE, score_of(table, player))
    add_number(writer, Block.CHIPS, player.chips)
    add_number(writer, Block.PRESTIGE, player.prestige)
    add_number(writer, Block.PRESTIGE_CARD_USED, player.prestige_card_used)
    add_number(writer, Block.MILITARY, 0 if player.robot else military_now(table, player))
    add_number(writer, Block.TEMPORARY_MILITARY, player.temporary_military)
    add_number(writer, Block.HAND_SIZE, player.hand.size)
    add_number(writer, Block.TABLEAU_SIZE, tableau_size(player))
    for kind in range(KINDS + 1):
        add_at(writer, Block.GOODS_BY_KIND, kind, player.stock[kind])
    for index in range(table.claim_count):
        claim = ref(table.claims[index])
        add_at(writer, Block.GOALS_HELD, claim.goal, (claim.holders >> player.seat) & 1)
    for index in range(table.takeover_count):
        if table.takeovers[index].attacker == player.seat:
            add_card(writer, Block.TAKEOVERS, table.takeovers[index].world, 1 + index)
    for card in player.tableau.cards[: player.tableau.size]:
        add_card(writer, Block.TABLEAU, card, 1)
        add_card(writer, Block.GOODS, card, goods_on(table, card))


def _write_choices(table: Table, player: Player, own: bool, writer: Writer) -> None:
    """A rival's actions, and the card that it is placing, count only once they are revealed."""
    actions = player.actions if own else player.shown
    add_bits(writer, Block.ACTIONS, actions)
    add_bits(writer, Block.PRESTIGE_ACTION, player.prestige_action & actions)
    zone = table.spots[player.placing].zone
    if zone == Zone.PLACING or (own and zone == Zone.HAND):
        add_card(writer, Block.PLACING, player.placing, 1)


@exported
def write_view(table: Table, seat: int, writer: Writer) -> None:
    """For any seat. Only the one to move is shown the decision, and has legal actions."""
    viewer = player_at(table, seat)
    writer.row = 0
    wipe_array(writer)
    _write_table(table, writer)
    if table.rules.solitaire:
        _write_robot(table, player_at(table, ROBOT_SEAT), writer)
    if seat == table.seat and table.option_count > 0:
        _write_decision(table, viewer, writer)
    _write_own_cards(viewer, writer)
    _write_memory(table, seat, writer)
    for row in range(table.rules.players):
        player = player_at(table, (seat + row) % table.rules.players)
        writer.row = row
        _write_empire(table, player, writer)
        _write_choices(table, player, row == 0, writer)
