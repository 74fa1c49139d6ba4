"""The rest of this round, as far as the seat to move can work it out: gains, and the game's end."""

from typing import Annotated

from simkit.core.compiling.native import Key, Record, Wide, bit64, copy_into, ref
from simkit.core.kernel.bits import count_bits
from simkit.rftg.kernel.parts import Trait
from simkit.rftg.kernel.round_end import tableau_to_end
from simkit.rftg.kernel.rules import NO_CARD, face, has_trait
from simkit.rftg.kernel.table import (
    Action,
    Player,
    Step,
    Table,
    chose_phase,
    phase_actions,
    player_at,
    tableau_size,
)

from ..kernel.calendar import (
    CONSUMING,
    DEVELOPING,
    EXPLORING,
    SETTLING,
    actions_to_come,
    has_consumed,
)
from ..kernel.economies import Economy
from ..kernel.memos import Appraisal
from ..kernel.rest_of_consume import Gains
from .hand import Holder
from .standings import Standings, economy_at, revealed_card

# What the rivals may do about Consume.
NO_CONSUME = 0
AS_SHOWN = 1
DOUBLED = 2
FAR = 99


class RivalsGains(Record):
    """From the rest of the round's Consume phase."""

    chips: Wide  # of them all
    optional_chips: Wide  # the most of any one
    best_score: Wide


class Rivals(Record):
    """What is public of the other seats."""

    room: int  # the fewest cards by which one of them could end the game
    prestige: Wide  # the most
    gains: Annotated[list[RivalsGains], DOUBLED + 1]


class Plan(Record):
    """The mover's own part: first what is settled, then the best cards that it could go on to."""

    phases: int  # actions whose phases are yet to be played
    actions: int  # its own
    rivals_builds: int  # phases in which a rival may still place a card
    spare: int  # cards left in hand
    room: int  # in its tableau, after the settled cards
    prestige: Wide
    points: Wide  # from all its cards
    builds: int  # cards that it could go on to
    more_chips: Wide  # that all its cards add to a Consume phase
    used: Key  # a bit for each card in hand that it places
    gains: Gains


def is_choosing_a_card(table: Table) -> bool:
    """Whether the decision is the card to place in this phase."""
    return table.step in (Step.DEVELOP, Step.SETTLE)


def _room(table: Table, player: Player) -> int:
    placed = tableau_size(player) + (revealed_card(table, player) != NO_CARD)
    return tableau_to_end(table, player) - placed


def _chips(economy: Economy, actions: int, more: int) -> int:
    chips = economy.after_sale.vp if actions & Action.CONSUME_TRADE else economy.unsold.vp
    return (chips + more) * (2 if actions & Action.CONSUME_2X else 1)


def _optional_chips(economy: Economy, cards: int) -> int:
    return economy.discard_vp * min(economy.most_discards, max(0, cards))


def read_rivals(table: Table, standings: Standings, rivals: Rivals) -> None:
    """Fill in a fresh record. With `DOUBLED`, only the rival who gains most by it takes more."""
    players, most_doubled = table.rules.players, 0
    rivals.room = FAR
    for case in range(DOUBLED + 1):
        rivals.gains[case].best_score = -999
    for index in range(1, players):
        rival = player_at(table, (table.seat + index) % players)
        economy = economy_at(standings, rival.seat)
        rivals.room = min(rivals.room, _room(table, rival))
        rivals.prestige = max(rivals.prestige, rival.prestige)
        has_gone = has_consumed(table, rival.seat)
        chips = _chips(economy, rival.shown, 0) * (not has_gone)
        optional = _optional_chips(economy, rival.hand.size) * (not has_gone)
        most_doubled = max(most_doubled, chips)
        for case in range(DOUBLED + 1):
            gains = ref(rivals.gains[case])
            score = standings.scores[rival.seat] + case * chips + optional * (case > 0)
            gains.best_score = max(gains.best_score, score)
            gains.chips += chips * (case > 0)
            gains.optional_chips = max(gains.optional_chips, optional * (case > 0))
    rivals.gains[DOUBLED].chips += most_doubled


def begin_plan(holder: Holder, plan: Plan) -> None:
    """Fill in a fresh plan with what is settled. A card being chosen is not yet in it."""
    table, player = holder.table, holder.player
    plan.actions, plan.spare = player.actions, holder.spare
    plan.phases = (table.selected | player.actions) & actions_to_come(table)
    plan.room, plan.prestige = _room(table, player), player.prestige
    plan.rivals_builds = is_choosing_a_card(table)


def _price_in(holder: Holder, plan: Plan, appraisal: Appraisal) -> int:
    """An appraisal has the bonus of the phase under way, but not that of a later one."""
    table = holder.table
    if not has_trait(table.rules, appraisal.card, Trait.DEVELOPMENT):
        return appraisal.price
    given = is_choosing_a_card(table) and chose_phase(table, holder.player)
    return max(0, appraisal.price + given - (plan.actions & plan.phases & DEVELOPING != 0))


def _take(holder: Holder, plan: Plan, place: int, price: int) -> None:
    appraisal = ref(holder.memos.held[place])
    printed = face(holder.table.rules, appraisal.card)
    plan.used |= bit64(place)
    plan.spare += appraisal.synergy.cards_back - 1 - price
    plan.points += appraisal.points + printed.prestige + appraisal.synergy.points_back
    plan.more_chips += appraisal.synergy.chips


def settle_on_card(holder: Holder, plan: Plan, place: int) -> None:
    """Make it part of a plan that this card of the hand is placed now."""
    _take(holder, plan, place, min(plan.spare - 1, holder.memos.held[place].price))
    plan.room -= 1
    plan.prestige += face(holder.table.rules, holder.memos.held[place].card).prestige


def _add_best_cards(holder: Holder, plan: Plan) -> None:
    """Greedily, by their points."""
    developments, worlds = count_bits(plan.phases & DEVELOPING), count_bits(plan.phases & SETTLING)
    while developments + worlds > 0:
        best, most = -1, -1
        for place in range(holder.held_count):
            appraisal = ref(holder.memos.held[place])
            is_world = has_trait(holder.table.rules, appraisal.card, Trait.WORLD)
            is_open = (worlds if is_world else developments) > 0 and plan.used & bit64(place) == 0
            better = is_open and appraisal.points > most
            if better and _price_in(holder, plan, appraisal) < plan.spare:
                best, most = place, appraisal.points
        if best < 0:
            return
        is_world = has_trait(holder.table.rules, holder.memos.held[best].card, Trait.WORLD)
        _take(holder, plan, best, _price_in(holder, plan, ref(holder.memos.held[best])))
        worlds -= is_world
        developments -= not is_world
        plan.builds += 1


def finish_plan(holder: Holder, plan: Plan) -> None:
    """Go on through the phases to come."""
    economy = economy_at(holder.standings, holder.player.seat)
    plan.rivals_builds += count_bits(plan.phases & (DEVELOPING | SETTLING))
    if plan.phases & EXPLORING:
        plan.spare += 1 + (plan.actions & Action.EXPLORE_1_1 != 0)
    _add_best_cards(holder, plan)
    if plan.phases & CONSUMING:
        trading = plan.actions & Action.CONSUME_TRADE != 0
        sold = economy.holdings.sale + economy.after_sale.cards
        plan.gains.chips = _chips(economy, plan.actions, plan.more_chips)
        plan.gains.cards = sold if trading else economy.unsold.cards
        plan.gains.optional_chips = _optional_chips(economy, plan.spare + plan.gains.cards)


def plan_with_card_to_choose(holder: Holder, start: Plan, plan: Plan) -> None:
    """The whole plan, in which the card being chosen, if any, is the one that scores most."""
    copy_into(plan, start)
    if is_choosing_a_card(holder.table):
        plan.phases |= phase_actions(holder.table.phase)
        plan.rivals_builds = 0
    finish_plan(holder, plan)
