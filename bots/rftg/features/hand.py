"""The hand of the seat to move: what each card would cost and score."""

from typing import Annotated

from simkit.core.compiling.native import Link, Record, Wide, clear, copy_into, ref
from simkit.rftg.kernel.costs import (
    bonus_discount,
    military_short,
)
from simkit.rftg.kernel.measures import OPEN_CHOICE
from simkit.rftg.kernel.parts import Trait
from simkit.rftg.kernel.rules import NO_CARD, NO_POWER, face, has_trait
from simkit.rftg.kernel.scoring import points_for_measures
from simkit.rftg.kernel.table import MAX_TABLEAU, Player, Step, Table, player_at

from ...expert.kernel.layers import Layer, Net
from ...expert.kernel.network import MAX_HELD
from ..kernel.economies import known_points
from ..kernel.memos import NO_PRICE, Appraisal, Memos, Terms, synergy_of, terms_of
from .blocks import PLAN, SYNERGY
from .standings import Standings, economy_at, revealed_card
from .table_inputs import cards_owed

MOST_UNLOCKED = 4
CHAIN = 4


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
    tableau_scorers: int
    placed_scorers: int
    scorer_count: int  # those placed, then those in hand
    scorers: Annotated[list[int], MAX_TABLEAU + MAX_HELD + 1]
    unlocked: Annotated[list[int], MOST_UNLOCKED + 1]  # worlds that so much Military would conquer
    plans: bool  # the net reads the blocks of synergy, plans and unseen cards
    held_count: int  # of `memos.held`


def _count_in(holder: Holder, card: int) -> None:
    holder.scorers[holder.scorer_count] = card
    holder.scorer_count += has_trait(holder.table.rules, card, Trait.VARIABLE_VP)


def terms_for(holder: Holder, card: int) -> Terms:
    """They are good until the next call."""
    economy = economy_at(holder.standings, holder.player.seat)
    return terms_of(holder.table, holder.player, economy, holder.memos, card)


def _plan_conquests(holder: Holder) -> None:
    for _ in range(CHAIN):
        added = holder.prizes = 0
        for place in range(holder.held_count):
            appraisal = ref(holder.memos.held[place])
            lacking = appraisal.lacking * appraisal.military
            reached = lacking <= holder.coming_military
            added += max(0, holder.net.notes[appraisal.card]) * reached
            holder.prizes += appraisal.terms.vp * (reached and lacking > 0)
        if added == holder.coming_military:
            return
        holder.coming_military = added


def _lacking(holder: Holder, world: int, terms: Terms) -> int:
    player = holder.player
    if player.bought_specialized or player.left_over:
        return military_short(holder.table, player, world, NO_POWER) - holder.military
    return terms.defense - player.military - player.temporary_military - holder.military


def _price(table: Table, player: Player, appraisal: Appraisal) -> int:
    """In a building phase, the bonus counts for a card that could be placed in it."""
    if table.step in (Step.DEVELOP, Step.SETTLE) and not appraisal.military:
        return max(0, appraisal.terms.price - bonus_discount(table, player, appraisal.card))
    return max(0, appraisal.terms.price)


def _count_points(holder: Holder, card: int, appraisal: Appraisal) -> None:
    table, player, memos = holder.table, holder.player, holder.standings.memos
    now, later, from_hand = appraisal.terms.points, 0, 0
    for index in range(holder.tableau_scorers, holder.scorer_count):
        points = known_points(table, memos, holder.scorers[index], card)
        if index < holder.placed_scorers or holder.scorers[index] == card:
            now += points
        else:
            later = max(later, points)
    if has_trait(table.rules, card, Trait.VARIABLE_VP):
        now += points_for_measures(table, player, card, OPEN_CHOICE)
        for other in player.hand.cards[: min(MAX_HELD, player.hand.size)]:
            from_hand += known_points(table, memos, card, other) * (other != card)
    appraisal.points, appraisal.later_points, appraisal.hand_points = now, later, from_hand


def appraise(holder: Holder, card: int, appraisal: Appraisal) -> None:
    """Fill in an appraisal, which need not be fresh."""
    table, player, rules = holder.table, holder.player, holder.table.rules
    clear(appraisal)
    terms = appraisal.terms
    copy_into(terms, terms_for(holder, card))
    appraisal.card, appraisal.price = card, NO_PRICE
    appraisal.military = has_trait(rules, card, Trait.MILITARY)
    appraisal.useless = has_trait(rules, card, Trait.DEVELOPMENT) and (
        terms.built or face(rules, revealed_card(table, player)).design == face(rules, card).design
    )
    if appraisal.useless:
        return
    appraisal.lacking = _lacking(holder, card, terms) if appraisal.military else NO_PRICE
    appraisal.price = 0 if appraisal.lacking <= 0 else _price(table, player, appraisal)
    _count_points(holder, card, appraisal)
    if holder.plans:
        economy = economy_at(holder.standings, player.seat)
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
    holder.tableau_scorers = holder.scorer_count
    for card in player.tableau.cards[player.active_tableau.size : player.tableau.size]:
        holder.military += net.notes[card]
    coming = revealed_card(table, player) if player.tableau.size else player.start_world
    if coming != NO_CARD:
        holder.military += net.notes[coming]
        _count_in(holder, coming)
    holder.traits = traits
    holder.placed_scorers = holder.scorer_count
    holder.held_count = min(MAX_HELD, player.hand.size)
    for card in player.hand.cards[: holder.held_count]:
        _count_in(holder, card)
    for place in range(holder.held_count):
        appraisal = ref(memos.held[place])
        appraise(holder, player.hand.cards[place], appraisal)
        for more in range(1, MOST_UNLOCKED + 1):
            holder.unlocked[more] += 0 < appraisal.lacking <= more
    _plan_conquests(holder)
