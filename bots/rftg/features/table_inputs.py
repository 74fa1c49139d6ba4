"""The table as inputs, and how each rival stands. They hold only what the seat to move may know."""

from simkit.core.kernel.bits import count_bits
from simkit.rftg.kernel.parts import Trait
from simkit.rftg.kernel.round_end import find_ending, hand_limit, tableau_to_end
from simkit.rftg.kernel.rules import NO_CARD, has_trait
from simkit.rftg.kernel.table import (
    Ending,
    Phase,
    Player,
    Step,
    Table,
    player_at,
    slot_power,
    tableau_size,
)

from ...expert.kernel.layers import Stream, begin_block, bits, flag, number, one_of
from ..kernel.calendar import actions_to_come
from ..kernel.military import attack_needs_more, defense_can_hold
from .blocks import RIVAL, TABLE
from .likeness import LAST_KNOWN_STEP, NEAREST_STEP
from .standings import Standings, revealed_card

ACTIONS = 10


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
    number(stream, (rival.military - player.military) * table.rules.takeovers, 0.2)
    place = rival.seat - table.first_seat
    has_gone = place + players * (place < 0) < table.turn
    flag(stream, has_gone and table.phase == Phase.EXPLORE)
    flag(stream, has_gone and table.phase == Phase.CONSUME)
    flag(stream, has_gone and table.phase == Phase.PRODUCE)
    placing = revealed_card(table, rival)
    paying = placing != NO_CARD and not has_trait(table.rules, placing, Trait.MILITARY)
    number(stream, table.rules.cards[placing].cost * paying, 0.3)
    one_of(stream, table.phase, 0, Phase.ROUND_END)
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
    number(stream, player.hand.size - hand_limit(table, player) if player.hand.size > 7 else 0, 0.3)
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
