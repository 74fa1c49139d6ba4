"""One card in hand or one option, as inputs: what the rules say it would cost and bring."""

from simkit.core.compiling.native import ref
from simkit.core.kernel.bits import count_bits
from simkit.rftg.kernel.consume import (
    Consumable,
    count_consumable,
    goods_limit,
    takes_goods,
    times_rewarded,
)
from simkit.rftg.kernel.goals import goal_of
from simkit.rftg.kernel.measures import PHASE_POWERS
from simkit.rftg.kernel.options import Move, slot_of
from simkit.rftg.kernel.parts import ANY_KIND, KINDS, Clause, Effect, Measure, Trait
from simkit.rftg.kernel.rules import NO_CARD, count_at, face, good_kinds, has_trait
from simkit.rftg.kernel.table import Takeover, power_at, scale_of

from ...expert.kernel.layers import (
    CARD_ROWS,
    Stream,
    begin_block,
    bits,
    flag,
    number,
    one_of,
    put,
)
from ..kernel.goal_clauses import is_counted, rewards_more
from ..kernel.goods import kind_demand
from ..kernel.memos import NO_PRICE, Appraisal, Terms
from ..kernel.military import aid_for, defenders_reserve, margin_of
from .blocks import OPTION, POWER
from .hand import MOST_UNLOCKED, Holder, terms_for
from .likeness import Known, KnownPrice, Likeness, liken, refund
from .synergy_inputs import describe_synergy
from .table_inputs import ACTIONS


def _describe_reach(stream: Stream, holder: Holder, appraisal: Appraisal, held: bool) -> None:
    table, player, card = holder.table, holder.player, appraisal.card
    military = has_trait(table.rules, card, Trait.MILITARY)
    lacking, price = appraisal.lacking, appraisal.price
    if military:
        one_of(stream, lacking, 0, 5)
        flag(stream, 0 < lacking <= aid_for(table, player, Effect.TEMPORARY_MILITARY, card))
    stream.row += 7 * (not military)
    if price < NO_PRICE:
        spare = holder.spare - held - price
        back = refund(table.rules, card, False) if face(table.rules, card).arrives else 0
        one_of(stream, max(0, spare + back) if spare >= 0 else spare, -4, 4)
        number(stream, max(0, price - back), 0.4)
        flag(stream, spare >= 0)
        flag(stream, 0 < -spare <= aid_for(table, player, Effect.PRICED_DISCOUNT, card))
    stream.row += 12 * (price >= NO_PRICE)


def _goal_steps(holder: Holder, clause: Clause, card: int) -> int:
    rules = holder.table.rules
    traits, count = face(rules, card).traits, count_at(rules, clause.count)
    if not rewards_more(rules, clause):
        return 0
    if count.measure in (Measure.CARDS, Measure.SETS):
        return is_counted(rules, count, card)
    if count.measure == Measure.MILITARY:
        return holder.net.notes[card]
    if count.measure == Measure.NEGATIVE_MILITARY:
        return -holder.net.notes[card]
    if count.measure == Measure.KINDS:
        return traits & ~holder.traits & ANY_KIND != 0
    if count.measure == Measure.PHASES:
        return count_bits(traits & ~holder.traits & PHASE_POWERS)
    if count.measure == Measure.PRESTIGE:
        return face(rules, card).prestige
    return count.measure == Measure.GOODS and traits & ANY_KIND != 0


def _describe_goal_steps(stream: Stream, holder: Holder, card: int) -> None:
    """For each goal that the card brings nearer, how far off it would then be."""
    table, seat = holder.table, holder.player.seat
    for index in range(table.claim_count):
        race = ref(holder.standings.races[index])
        if race.missing[seat] <= 6:
            goal = goal_of(table, ref(table.claims[index]))
            steps = _goal_steps(holder, ref(goal.condition.clauses[race.clause[seat]]), card)
            if steps > 0:
                left = max(0, min(3, race.missing[seat] - steps)) if race.missing[seat] > 0 else -1
                put(stream, stream.row + 5 * goal.most + left + 1, 0.25 * goal.vp)
    stream.row += 10


def _describe_good(stream: Stream, holder: Holder, world: int, terms: Terms) -> None:
    number(stream, terms.sale, 0.25)
    number(stream, min(3, terms.demand), 0.5)
    flag(stream, good_kinds(holder.table.rules, world) & ~holder.traits != 0)


def _describe_conquest(stream: Stream, holder: Holder, card: int, lacking: int) -> None:
    """A card's part in the conquests that the hand could make, now or later."""
    number(stream, holder.prizes * (holder.net.notes[card] > 0), 0.15)
    if has_trait(holder.table.rules, card, Trait.MILITARY):
        points = face(holder.table.rules, card).vp
        later = max(0, lacking - holder.coming_military)
        number(stream, points * (lacking <= 0), 0.3)
        number(stream, points * (lacking > 0 and later == 0), 0.3)
        number(stream, points * (later == 1), 0.3)
        one_of(stream, later + (lacking > 0), 0, 4)


def describe_card(stream: Stream, holder: Holder, appraisal: Appraisal, held: bool) -> None:
    """A card that is in the seat's hand, or could come into it."""
    card = appraisal.card
    put(stream, CARD_ROWS + card, 1.0)
    one_of(stream, held, 0, 1)
    flag(stream, appraisal.useless)
    if not appraisal.useless:
        _describe_reach(stream, holder, appraisal, held)
        number(stream, appraisal.points, 0.3)
        number(stream, appraisal.later_points, 0.4)
        number(stream, appraisal.hand_points, 0.2)
        number(stream, holder.unlocked[max(0, min(MOST_UNLOCKED, holder.net.notes[card]))], 0.7)
        _describe_goal_steps(stream, holder, card)
        _describe_good(stream, holder, card, appraisal.terms)
        _describe_conquest(stream, holder, card, appraisal.lacking)
        if holder.plans:
            describe_synergy(stream, holder, appraisal)


def _describe_power(stream: Stream, holder: Holder, used: int) -> None:
    table, player = holder.table, holder.player
    power = power_at(table, used)
    times, goods = 1, 0
    if takes_goods(power):
        consumable = Consumable()
        count_consumable(table, player, power, 0, consumable)
        goods = min(consumable.most, goods_limit(power))
        times = times_rewarded(power, goods)
    like = Likeness()
    liken(table.rules, power, like)
    times *= max(1, scale_of(table, player, slot_of(player, used)))
    begin_block(stream, POWER)
    one_of(stream, like.effect, 0, Known.SCORE_KINDS)
    one_of(stream, like.price, 0, KnownPrice.GOOD)
    number(stream, min(6, like.amount), 0.4)
    number(stream, goods, 0.5)
    number(stream, like.vp * times, 0.5)
    number(stream, like.cards * times, 0.5)
    number(stream, like.prestige * times, 1.0)
    number(stream, like.vp * times, 1 / max(1, goods))
    number(stream, like.cards * times, 1 / max(1, goods))
    flag(stream, like.kinds % ANY_KIND != 0)
    flag(stream, goods > 0 and goods == player.goods)
    bits(stream, like.flags, 8, 1.0)
    if power.price.this_card:
        put(stream, CARD_ROWS + power.card, 1.0)


def _describe_takeover(stream: Stream, holder: Holder, takeover: Takeover) -> None:
    table, seat, standings = holder.table, holder.player.seat, holder.standings
    margin = margin_of(table, takeover)
    put(stream, CARD_ROWS + takeover.world, 1.0)
    one_of(stream, margin, -2, 0)
    one_of(stream, margin - defenders_reserve(table, takeover), -2, 0)
    flag(stream, takeover.attacker == seat)
    flag(stream, takeover.defender == seat)
    number(stream, standings.scores[takeover.defender] - standings.scores[takeover.attacker], 0.1)


def _describe_world(stream: Stream, holder: Holder, move: int, world: int) -> None:
    table, player = holder.table, holder.player
    if move == Move.TARGET:
        plan = Takeover()
        plan.attacker, plan.defender = player.seat, table.spots[world].holder
        plan.world, plan.power = world, player.powers[table.task.slot]
        _describe_takeover(stream, holder, plan)
        return
    stream.row += 9
    put(stream, CARD_ROWS + world, 1.0)
    _describe_good(stream, holder, world, terms_for(holder, world))
    number(stream, min(3, kind_demand(table, player, good_kinds(table.rules, world), True)), 0.5)
    flag(stream, table.spots[world].good != NO_CARD)


def describe_option(stream: Stream, holder: Holder, move: int, argument: int) -> None:
    """An option that is not a card to hold."""
    begin_block(stream, OPTION)
    one_of(stream, move, 0, Move.PASS)
    if move <= Move.TARGET:
        _describe_world(stream, holder, move, argument)
    elif move == Move.STOP:
        _describe_takeover(stream, holder, ref(holder.table.takeovers[argument]))
    elif move == Move.USE:
        _describe_power(stream, holder, argument)
    else:
        stream.row += 14
        bits(stream, argument * (move in (Move.ACTION, Move.PRESTIGE_ACTION)), ACTIONS, 1.0)
        bits(stream, argument * (move == Move.PRESTIGE_ACTION), ACTIONS, 1.0)
        bits(stream, (move == Move.SEARCH) << (argument & 15), 9, 1.0)
        bits(stream, argument * (move == Move.KIND), KINDS, 1.0)
        bits(stream, (move == Move.NUMBER) << (argument & 7), 8, 1.0)
