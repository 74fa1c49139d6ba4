"""How a card suits the seat's empire and hand, and what is left in the deck, as inputs."""

from simkit.core.compiling.native import ref
from simkit.rftg.kernel.conditions import holds
from simkit.rftg.kernel.costs import timing_of
from simkit.rftg.kernel.measures import OPEN_CHOICE, measure_of
from simkit.rftg.kernel.parts import Effect, Measure, Power, Who
from simkit.rftg.kernel.rules import NO_COUNT, count_at, face, fits
from simkit.rftg.kernel.table import power_at

from ...expert.kernel.layers import Stream, begin_block, number
from ..kernel.currencies import CURRENCIES, Amounts, add_amounts
from ..kernel.expectations import own_side
from ..kernel.memos import STRONGEST, Appraisal, deck_facts
from ..kernel.merits import is_large_world, is_six_cost
from .blocks import SYNERGY, UNSEEN
from .hand import Holder
from .standings import economy_at


def _times_once_placed(holder: Holder, power: Power, card: int) -> int:
    """In hundredths, and not rounded down, so that a count that is nearly there shows."""
    table, player = holder.table, holder.player
    if not holds(table, player, power.condition):
        return 0
    if power.count == NO_COUNT:
        return 100
    count = count_at(table.rules, power.count)
    measured = max(0, measure_of(table, player, count, OPEN_CHOICE))
    if count.measure == Measure.CARDS and count.whose & Who.YOU:
        measured += fits(table.rules, ref(count.subjects[0]), card)
    return min(100 * power.most, 100 * measured // power.every)


def _describe_varying(stream: Stream, holder: Holder, card: int) -> None:
    printed = face(holder.table.rules, card)
    amounts = Amounts()
    for index in range(printed.first_power, printed.first_bonus):
        power = power_at(holder.table, index)
        if power.count != NO_COUNT or power.condition.size > 0:
            add_amounts(amounts, power, own_side(power) * _times_once_placed(holder, power, card))
    for currency in range(CURRENCIES):
        number(stream, amounts.of[currency], 0.005)


def _relief(holder: Holder, card: int) -> int:
    """The cost or defense that a card takes off the others in hand."""
    table, printed, total = holder.table, face(holder.table.rules, card), 0
    for index in range(printed.first_power, printed.first_bonus):
        power = power_at(table, index)
        if power.effect not in (Effect.DISCOUNT, Effect.MILITARY_AGAINST) or own_side(power) < 0:
            continue
        for place in range(holder.held_count):
            other = ref(holder.memos.held[place])
            needed = other.price if power.effect == Effect.DISCOUNT else other.lacking
            applies = other.card != card and timing_of(table, other.card) == power.timing
            if applies and 0 < needed < STRONGEST and fits(table.rules, power.subject, other.card):
                total += min(needed, power.amount)
    return total


def _prizes(holder: Holder, more_military: int) -> int:
    """For each 100 cards of the deck, the VP of the worlds that the seat could conquer."""
    rules, military = holder.table.rules, holder.player.military + holder.military + more_military
    prizes = deck_facts(rules, holder.memos).prizes[max(0, min(STRONGEST, military))]
    return 100 * prizes // rules.card_count


def describe_synergy(stream: Stream, holder: Holder, appraisal: Appraisal) -> None:
    """Of a card that could be placed."""
    synergy, card = appraisal.synergy, appraisal.card
    begin_block(stream, SYNERGY)
    number(stream, synergy.cycle_vp, 0.7)
    number(stream, synergy.cycle_cards, 0.6)
    number(stream, synergy.chips, 0.6)
    number(stream, synergy.cards_back, 0.7)
    number(stream, synergy.points_back, 0.7)
    number(stream, synergy.feeds, 0.007)
    number(stream, _relief(holder, card) if synergy.serves else 0, 0.35)
    military = holder.net.notes[card]
    number(stream, _prizes(holder, military) - _prizes(holder, 0) if military else 0, 0.07)
    if synergy.varies:
        _describe_varying(stream, holder, card)


def describe_unseen(stream: Stream, holder: Holder) -> None:
    """What the cards in no tableau, and not in the seat's hand, still hold for it."""
    table = holder.table
    deck = deck_facts(table.rules, holder.memos)
    six_costs, large, unseen = deck.six_costs, deck.large_worlds, table.rules.card_count
    for seat in range(table.rules.players):
        six_costs -= economy_at(holder.standings, seat).six_costs
        large -= economy_at(holder.standings, seat).large_worlds
        unseen -= table.players[seat].tableau.size
    for place in range(holder.held_count):
        six_costs -= is_six_cost(face(table.rules, holder.memos.held[place].card))
        large -= is_large_world(face(table.rules, holder.memos.held[place].card))
    unseen = max(1, unseen - holder.held_count)
    begin_block(stream, UNSEEN)
    number(stream, 1000 * six_costs // unseen - 100, 0.02)
    number(stream, 1000 * large // unseen, 0.01)
    number(stream, 100 * deck.developments // table.rules.card_count - 40, 0.1)
    number(stream, _prizes(holder, 0), 0.025)
    number(stream, _prizes(holder, 1 + holder.coming_military) - _prizes(holder, 0), 0.04)
