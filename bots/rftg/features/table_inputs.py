"""Empires and the table as inputs. They hold only what the seat to move may know."""

from simkit.core.compiling.native import ref
from simkit.core.kernel.bits import count_bits
from simkit.rftg.kernel.goals import goal_of
from simkit.rftg.kernel.parts import KINDS, Trait
from simkit.rftg.kernel.round_end import find_ending, hand_limit, tableau_to_end
from simkit.rftg.kernel.rules import NO_CARD, count_at, has_trait
from simkit.rftg.kernel.table import (
    Ending,
    Phase,
    Player,
    Step,
    Table,
    Zone,
    phase_actions,
    player_at,
    slot_power,
    tableau_size,
)

from ...expert.kernel.layers import Stream, begin_block, bits, flag, number, one_of, put
from ..kernel.calendar import actions_to_come
from ..kernel.consume_yield import ConsumeYield
from ..kernel.currencies import CURRENCIES
from ..kernel.economies import Economy
from ..kernel.military import attack_needs_more, defense_can_hold
from .blocks import RIVAL, TABLE, VARYING
from .likeness import LAST_KNOWN_STEP, NEAREST_MEASURE, NEAREST_STEP
from .robot_inputs import describe_robot
from .standings import CLOSED, Standings, revealed_card

ACTIONS = 10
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


def _describe_goals(stream: Stream, table: Table, seat: int, standings: Standings) -> None:
    """How near each open goal is, by its size and by what it counts."""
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


def describe_empire(stream: Stream, table: Table, player: Player, standings: Standings) -> None:
    """A seat's own empire or a rival's. Face-down actions count only for their owner."""
    own = player.seat == table.seat
    placed = tableau_size(player) + (revealed_card(table, player) != NO_CARD)
    hand = player.hand.size - (cards_owed(table) if own else 0)
    flag(stream, True)
    one_of(stream, tableau_to_end(table, player) - placed, 0, 11)
    number(stream, placed, 0.15)
    one_of(stream, hand, 0, 11)
    number(stream, min(hand, 14), 0.2)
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
    actions = player.actions if own else player.shown
    coming = actions_to_come(table)
    bits(stream, actions & (coming | phase_actions(table.phase)), ACTIONS, 1.0)
    bits(stream, actions & player.prestige_action & coming, ACTIONS, 1.0)
    flag(stream, actions & phase_actions(table.phase) != 0)
    flag(stream, actions & player.prestige_action & phase_actions(table.phase) != 0)
    if player.robot:
        describe_robot(stream, table, player)
        return
    _describe_economy(stream, table, player, ref(standings.economies[player.seat]))
    _describe_goals(stream, table, player.seat, standings)
    _describe_varying(stream, ref(standings.economies[player.seat]))


def describe_tableau(stream: Stream, table: Table, player: Player, first_row: int) -> None:
    """Each card's row. Before the tableau is begun, the seat's own picks stand for it.

    The robot's cards have no powers, and so no rows.
    """
    if player.robot:
        return
    for card in player.tableau.cards[: player.tableau.size]:
        put(stream, first_row + card, 1.0)
    if revealed_card(table, player) != NO_CARD:
        put(stream, first_row + player.placing, 1.0)
    if player.seat != table.seat or player.tableau.size > 0:
        return
    if player.start_world != NO_CARD:
        put(stream, first_row + player.start_world, 1.0)
    if table.step == Step.DRAFT:
        for card in range(1, table.rules.card_count + 1):
            if table.spots[card].zone == Zone.DRAFTED and table.spots[card].holder == player.seat:
                put(stream, first_row + card, DRAFTED_SHARE)


def _describe_lead(stream: Stream, lead: int) -> None:
    number(stream, lead, 0.1)
    number(stream, max(-3, min(3, lead)), 0.3)
    number(stream, max(-8, min(8, lead)), 0.15)


def describe_rival(stream: Stream, table: Table, rival: Player, standings: Standings) -> None:
    """How a rival stands beside the seat to move."""
    player, players = player_at(table, table.seat), table.rules.players
    begin_block(stream, RIVAL)
    _describe_lead(stream, standings.scores[rival.seat] - standings.scores[player.seat])
    number(stream, tableau_size(rival) - player.tableau.size, 0.4)
    number(stream, max(-2, min(2, rival.prestige - player.prestige)), 0.5)
    number(stream, rival.military - player.military, 0.2 * table.rules.takeovers)
    has_gone = (rival.seat + players - table.first_seat) % players < table.turn
    flag(stream, has_gone and table.phase == Phase.EXPLORE)
    flag(stream, has_gone and table.phase == Phase.CONSUME)
    flag(stream, has_gone and table.phase == Phase.PRODUCE)
    placing = revealed_card(table, rival)
    paying = placing != NO_CARD and not has_trait(table.rules, placing, Trait.MILITARY)
    number(stream, table.rules.cards[placing].cost * paying, 0.3)
    bits(stream, 1 << table.phase, Phase.OVER, 1.0)
    flag(stream, table.rules.actions > 1)


def cards_owed(table: Table) -> int:
    """The cards that the seat to move must still give up from its hand."""
    return table.task.owed if table.step in (Step.DISCARD, Step.PAY, Step.SAVE) else 0


def _describe_task(stream: Stream, table: Table, player: Player) -> None:
    step = table.step
    asked = Step.BEFORE_EXPLORE if step == Step.AT_START else NEAREST_STEP[step]
    one_of(stream, asked, 0, LAST_KNOWN_STEP)
    one_of(stream, NEAREST_STEP[table.task.then] if step == Step.DISCARD else 0, 0, LAST_KNOWN_STEP)
    one_of(stream, cards_owed(table), 0, 5)
    number(stream, (player.explored.size - player.to_discard) * (step == Step.EXPLORE), 0.5)
    number(stream, player.hand.size - hand_limit(table, player), 0.3 * (player.hand.size > 7))
    consuming = step in (Step.CONSUME_GOOD, Step.CONSUME_CARD)
    if consuming:
        power = slot_power(table, player, table.task.slot)
        number(stream, power.vp, 0.5)
        number(stream, power.cards, 0.5)
        number(stream, power.prestige, 1.0)
        number(stream, table.task.count, 0.5)
    stream.row += 4 * (not consuming)
    flag(stream, step == Step.DEFEND and defense_can_hold(table))
    flag(stream, attack_needs_more(table, player.seat))
    flag(stream, table.takeover_count > 0)
    number(stream, table.draft_round * (step == Step.DRAFT), 0.1)
    bits(stream, (step == Step.SEARCH_MATCH) << (table.task.category & 15), 9, 1.0)


def describe_table(stream: Stream, table: Table, standings: Standings) -> None:
    """The options, the time left, and the decision at hand."""
    rules, player = table.rules, player_at(table, table.seat)
    begin_block(stream, TABLE)
    one_of(stream, rules.players, 2, 6)
    flag(stream, rules.actions > 1)
    flag(stream, rules.prestige)
    flag(stream, rules.takeovers)
    flag(stream, rules.draft_pack > 0)
    flag(stream, table.claim_count > 0)
    number(stream, min(rules.card_count, 240) - 110, 0.01)
    one_of(stream, table.phase, 0, Phase.ROUND_END)
    bits(stream, table.selected & actions_to_come(table), ACTIONS, 1.0)
    number(stream, count_bits(player.actions) * (table.step == Step.ACTION), 1.0)
    flag(stream, table.late_picks)
    number(stream, min(20, table.round * rules.actions), 0.08)
    one_of(
        stream, (max(0, table.chip_pool) * 2 + 2 * rules.players) // (2 * rules.players + 1), 0, 12
    )
    number(stream, max(0, min(table.chip_pool, 80)), 0.04)
    best, nearest, prestige = -1000, 99, 0
    for seat in range(rules.players):
        other = player_at(table, seat)
        placed = tableau_size(other) + (revealed_card(table, other) != NO_CARD)
        nearest = min(nearest, tableau_to_end(table, other) - placed)
        if seat != player.seat:
            best, prestige = max(best, standings.scores[seat]), max(prestige, other.prestige)
    one_of(stream, nearest, 0, 11)
    ending = nearest <= 0 or find_ending(table) & ~Ending.ROUND_LIMIT != 0
    lead = standings.scores[player.seat] - best
    flag(stream, ending)
    _describe_lead(stream, lead)
    _describe_lead(stream, lead * ending)
    number(stream, max(-2, min(2, player.prestige - prestige)), 0.5)
    _describe_task(stream, table, player)
