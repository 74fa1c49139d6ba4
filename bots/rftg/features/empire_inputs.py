"""An empire as inputs, the seat's own or a rival's. They hold only what the seat may know.

The lasting inputs change about once a round, so their sum is kept under a hash of what they read.
"""

from simkit.core.compiling.native import Key, ref
from simkit.core.kernel.keys import mixed, packed
from simkit.rftg.kernel.goals import goal_of
from simkit.rftg.kernel.parts import KINDS
from simkit.rftg.kernel.round_end import tableau_to_end
from simkit.rftg.kernel.rules import CARD_SLOTS, NO_CARD, count_at
from simkit.rftg.kernel.table import Player, Step, Table, Zone, phase_actions, tableau_size

from ...expert.kernel.layers import CARD_ROWS, Stream, begin_block, bits, flag, number, one_of, put
from ...expert.kernel.network import Activations, Empire, recall, remember
from ..kernel.calendar import actions_to_come
from ..kernel.consume_yield import ConsumeYield
from ..kernel.currencies import CURRENCIES
from ..kernel.economies import Economy
from .blocks import EMPIRE, VARYING
from .likeness import NEAREST_MEASURE
from .robot_inputs import describe_robot
from .standings import CLOSED, Standings, economy_at, revealed_card
from .table_inputs import ACTIONS, cards_owed

# Where each group of inputs begins.
HAND_ROW = 14
POINTS_ROW = 27
ACTION_ROW = 45
ECONOMY_ROW = 67
GOAL_ROW = 94
GOAL_ROWS = 21
DRAFTED_SHARE = 0.2


def _describe_yield(stream: Stream, table: Table, gained: ConsumeYield, goods: int) -> None:
    number(stream, gained.vp, 0.3)
    number(stream, gained.cards, 0.3)
    number(stream, goods - gained.goods, 0.5)
    # Doubled, these chips would empty the pool.
    flag(stream, (gained.vp > 0) & (2 * gained.vp >= table.chip_pool))


def _describe_economy(stream: Stream, table: Table, player: Player, economy: Economy) -> None:
    holdings = economy.holdings
    for kind in range(KINDS):
        number(stream, holdings.held.goods[kind], 0.5)
    one_of(stream, player.goods, 0, 4)
    number(stream, holdings.refilled.total, 0.4)
    number(stream, holdings.empty_production, 0.5)
    number(stream, holdings.empty_windfalls, 0.5)
    number(stream, holdings.sale, 0.25)
    number(stream, holdings.later_sale, 0.25)
    number(stream, holdings.produce_cards, 0.4)
    _describe_yield(stream, table, economy.unsold, holdings.held.total)
    _describe_yield(stream, table, economy.after_sale, holdings.held.total - (holdings.sale > 0))
    _describe_yield(stream, table, economy.full_cycle, holdings.refilled.total)


def _describe_varying(stream: Stream, economy: Economy) -> None:
    begin_block(stream, VARYING)
    for currency in range(CURRENCIES):
        number(stream, economy.varying.of[currency], 0.004)
    number(stream, economy.discard_vp * economy.most_discards, 0.3)


def _lasting_key(table: Table, player: Player, standings: Standings) -> Key:
    economy, seat = economy_at(standings, player.seat), player.seat
    most_chips = 2 * max(economy.unsold.vp, economy.after_sale.vp, economy.full_cycle.vp)
    chip_pool = min(table.chip_pool, most_chips + 1)
    prestige = 4 * player.prestige + 2 * player.prestige_on_tile + player.prestige_card_used
    points = packed(player.chips, standings.scores[seat], standings.bonuses[seat], prestige)
    placing = revealed_card(table, player) + CARD_SLOTS * player.counters
    means = packed(player.military, player.temporary_military, chip_pool, placing)
    return mixed(mixed(economy.signature, points), means)


def _describe_lasting(stream: Stream, table: Table, player: Player, standings: Standings) -> None:
    """The robot's cards have no powers, and so no rows."""
    placing = revealed_card(table, player)
    placed = tableau_size(player) + (placing != NO_CARD)
    flag(stream, True)
    one_of(stream, tableau_to_end(table, player) - placed, 0, 11)
    number(stream, placed, 0.15)
    stream.row = POINTS_ROW
    number(stream, player.chips, 0.07)
    number(stream, standings.scores[player.seat], 0.04)
    number(stream, standings.bonuses[player.seat], 0.1)
    one_of(stream, player.military, -1, 7)
    number(stream, player.military, 0.25)
    number(stream, player.temporary_military, 0.4)
    number(stream, player.prestige, 0.25)
    flag(stream, player.prestige > 0)
    flag(stream, player.prestige_on_tile)
    flag(stream, table.rules.prestige and not player.prestige_card_used)
    if player.robot:
        return
    for card in player.tableau.cards[: player.tableau.size]:
        put(stream, CARD_ROWS + card, 1.0)
    if placing != NO_CARD:
        put(stream, CARD_ROWS + placing, 1.0)
    stream.row = ECONOMY_ROW
    _describe_economy(stream, table, player, economy_at(standings, player.seat))
    _describe_varying(stream, economy_at(standings, player.seat))


def _describe_goals(stream: Stream, table: Table, seat: int, standings: Standings) -> None:
    """How near each open goal is, by its size and by what it counts."""
    stream.row = GOAL_ROW
    for index in range(table.claim_count):
        race = ref(standings.races[index])
        missing = race.missing[seat]
        if missing < CLOSED:
            goal = goal_of(table, ref(table.claims[index]))
            if missing <= 3:
                put(stream, stream.row + 6 * goal.most + max(-2, missing) + 2, 0.25 * goal.vp)
            count = count_at(table.rules, goal.condition.clauses[race.clause[seat]].count)
            measure = NEAREST_MEASURE[count.measure]
            put(stream, stream.row + 12 + measure, 0.5 * goal.vp / (1 + max(1, missing)))
    stream.row += GOAL_ROWS


def _describe_actions(stream: Stream, table: Table, player: Player) -> None:
    """Face-down actions count only for their owner."""
    actions = player.actions if player.seat == table.seat else player.shown
    coming, present = actions_to_come(table), phase_actions(table.phase)
    stream.row = ACTION_ROW
    bits(stream, actions & (coming | present), ACTIONS, 1.0)
    bits(stream, actions & player.prestige_action & coming, ACTIONS, 1.0)
    flag(stream, actions & present != 0)
    flag(stream, actions & player.prestige_action & present != 0)


def _describe_picks(stream: Stream, table: Table, player: Player) -> None:
    """Before the seat's tableau is begun, its own picks stand for it."""
    if player.start_world != NO_CARD:
        put(stream, CARD_ROWS + player.start_world, 1.0)
    if table.step == Step.DRAFT:
        for card in range(1, table.rules.card_count + 1):
            if table.spots[card].zone == Zone.DRAFTED and table.spots[card].holder == player.seat:
                put(stream, CARD_ROWS + card, DRAFTED_SHARE)


def describe_empire(
    activations: Activations, empire: Empire, table: Table, player: Player, standings: Standings
) -> None:
    """The inputs that both kinds of empire begin with."""
    stream, own = activations.stream, player.seat == table.seat
    if not recall(activations, empire, player.seat, _lasting_key(table, player, standings)):
        _describe_lasting(stream, table, player, standings)
        remember(activations, empire, player.seat)
    hand = player.hand.size - (cards_owed(table) if own else 0)
    begin_block(stream, EMPIRE)
    stream.row = HAND_ROW
    one_of(stream, hand, 0, 11)
    number(stream, min(hand, 14), 0.2)
    _describe_actions(stream, table, player)
    if player.robot:
        describe_robot(stream, table, player)
    else:
        _describe_goals(stream, table, player.seat, standings)
    if own and player.tableau.size == 0:
        _describe_picks(stream, table, player)
