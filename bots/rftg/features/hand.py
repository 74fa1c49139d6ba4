"""The hand of the seat to move: what each card would cost and score."""

from typing import Annotated

from simkit.core.compiling.native import Link, Record, Wide, copy_into, ref
from simkit.rftg.kernel.costs import (
    cost_before_bonus,
    cost_of,
    has_built,
    has_methods,
    military_short,
)
from simkit.rftg.kernel.measures import OPEN_CHOICE
from simkit.rftg.kernel.parts import Effect, Timing, Trait
from simkit.rftg.kernel.rules import NO_CARD, NO_POWER, face, fits, has_trait
from simkit.rftg.kernel.scoring import points_for_measures
from simkit.rftg.kernel.table import MAX_TABLEAU, Player, Step, Table, player_at, power_at

from ...expert.kernel.layers import Layer, Net
from ...expert.kernel.network import MAX_HELD
from ..kernel.economies import known_points, plain_bonus
from ..kernel.memos import Memos, Synergy, synergy_of
from .blocks import PLAN, SYNERGY
from .standings import Standings, revealed_card
from .table_inputs import cards_owed

NO_PRICE = 99
MOST_UNLOCKED = 4
CHAIN = 4


class Appraisal(Record):
    """What one card would cost and score."""

    card: int
    useless: bool  # a development that the tableau has
    lacking: int  # Military, or `NO_PRICE` for a card that is not conquered
    price: int  # or `NO_PRICE`
    points: Wide  # that placing it adds
    later_points: Wide  # the most that one card in hand would then score for it
    hand_points: Wide  # that it would score for the others in hand
    synergy: Synergy


class Holder(Record):
    """The seat to move, with the card that it is paying for counted as placed."""

    table: Link[Table]
    player: Link[Player]
    net: Link[Net]
    standings: Link[Standings]
    memos: Link[Memos]
    spare: int  # cards in hand, less those owed
    military: int  # what its new cards add
    coming_military: int  # what its hand could add, each conquest helping towards the next
    prizes: int  # the VP of the worlds in hand that need that Military
    traits: Wide  # of every card in the tableau
    placed_scorers: int
    scorer_count: int  # those placed, then those in hand
    scorers: Annotated[list[int], MAX_TABLEAU + MAX_HELD + 1]
    unlocked: Annotated[list[int], MOST_UNLOCKED + 1]  # worlds that so much Military would conquer
    plans: bool  # the net reads the blocks of synergy, plans and unseen cards
    held_count: int
    held: Annotated[list[Appraisal], MAX_HELD]


def _count_in(holder: Holder, card: int) -> None:
    if has_trait(holder.table.rules, card, Trait.VARIABLE_VP):
        holder.scorers[holder.scorer_count] = card
        holder.scorer_count += 1


def _lacking(holder: Holder, world: int) -> int:
    return military_short(holder.table, holder.player, world, NO_POWER) - holder.military


def _plan_conquests(holder: Holder) -> None:
    rules, hand = holder.table.rules, holder.player.hand
    for _ in range(CHAIN):
        added = holder.prizes = 0
        for card in hand.cards[: min(MAX_HELD, hand.size)]:
            lacking = _lacking(holder, card) if has_trait(rules, card, Trait.MILITARY) else 0
            if lacking <= holder.coming_military:
                added += max(0, holder.net.notes[card])
                holder.prizes += face(rules, card).vp * (lacking > 0)
        if added == holder.coming_military:
            return
        holder.coming_military = added


def _price(table: Table, player: Player, card: int) -> int:
    """In a building phase, the bonus counts for a card that could be placed in it."""
    if not has_trait(table.rules, card, Trait.MILITARY):
        if table.step in (Step.DEVELOP, Step.SETTLE):
            return max(0, cost_of(table, player, card, NO_POWER))
        return max(0, cost_before_bonus(table, player, card, NO_POWER))
    best = NO_PRICE
    if has_methods(player):
        for slot in range(player.first_slot[Timing.SETTLE], player.first_slot[Timing.TRADE]):
            power = power_at(table, player.powers[slot])
            if power.effect == Effect.PAY_FOR_MILITARY and fits(table.rules, power.subject, card):
                best = min(best, cost_before_bonus(table, player, card, player.powers[slot]))
    return max(0, best)


def _count_points(holder: Holder, card: int, appraisal: Appraisal) -> None:
    table, player, memos = holder.table, holder.player, holder.standings.memos
    now, later, from_hand = face(table.rules, card).vp, 0, 0
    for index in range(holder.scorer_count):
        points = known_points(table, memos, holder.scorers[index], card)
        if index < holder.placed_scorers or holder.scorers[index] == card:
            now += points
        else:
            later = max(later, points)
    if has_trait(table.rules, card, Trait.VARIABLE_VP):
        now += plain_bonus(table, player, memos, card)
        now += points_for_measures(table, player, card, OPEN_CHOICE)
        for other in player.hand.cards[: min(MAX_HELD, player.hand.size)]:
            from_hand += known_points(table, memos, card, other) * (other != card)
    appraisal.points, appraisal.later_points, appraisal.hand_points = now, later, from_hand


def appraise(holder: Holder, card: int, appraisal: Appraisal) -> None:
    """Fill in a fresh appraisal."""
    table, player, rules = holder.table, holder.player, holder.table.rules
    appraisal.card, appraisal.price = card, NO_PRICE
    appraisal.useless = has_trait(rules, card, Trait.DEVELOPMENT) and (
        has_built(table, player, card)
        or face(rules, revealed_card(table, player)).design == face(rules, card).design
    )
    if appraisal.useless:
        return
    military = has_trait(rules, card, Trait.MILITARY)
    appraisal.lacking = _lacking(holder, card) if military else NO_PRICE
    appraisal.price = 0 if appraisal.lacking <= 0 else _price(table, player, card)
    _count_points(holder, card, appraisal)
    if holder.plans:
        economy = ref(holder.standings.economies[player.seat])
        copy_into(appraisal.synergy, synergy_of(table, player, economy, holder.memos, card))


def look_at_hand(
    holder: Holder, table: Table, net: Net, standings: Standings, memos: Memos
) -> None:
    """Fill in a fresh holder."""
    player = player_at(table, table.seat)
    holder.table, holder.player, holder.net = table, player, net
    holder.standings, holder.memos = standings, memos
    holder.plans = net.layers[Layer.TRUNK].read > PLAN or net.layers[Layer.ITEM].read > SYNERGY
    holder.spare = player.hand.size - cards_owed(table)
    traits = 0
    for card in player.tableau.cards[: player.tableau.size]:
        traits |= face(table.rules, card).traits
        _count_in(holder, card)
    for card in player.tableau.cards[player.active_tableau.size : player.tableau.size]:
        holder.military += net.notes[card]
    coming = revealed_card(table, player) if player.tableau.size else player.start_world
    if coming != NO_CARD:
        holder.military += net.notes[coming]
        _count_in(holder, coming)
    holder.traits = traits
    holder.placed_scorers = holder.scorer_count
    for card in player.hand.cards[: min(MAX_HELD, player.hand.size)]:
        _count_in(holder, card)
        if has_trait(table.rules, card, Trait.MILITARY) and _lacking(holder, card) > 0:
            for more in range(_lacking(holder, card), MOST_UNLOCKED + 1):
                holder.unlocked[more] += 1
    _plan_conquests(holder)
    holder.held_count = min(MAX_HELD, player.hand.size)
    for index in range(holder.held_count):
        appraise(holder, player.hand.cards[index], ref(holder.held[index]))
