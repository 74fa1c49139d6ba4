"""What the net's inputs work out once and keep, for one set of rules. It changes no result."""

from typing import Annotated

from simkit.core.compiling.native import Key, Record, Wide, clear, copy_into, ref
from simkit.core.kernel.keys import mixed
from simkit.rftg.kernel.costs import cost_before_bonus, has_methods
from simkit.rftg.kernel.parts import Effect, Measure, Timing, Trait, Trigger, Who
from simkit.rftg.kernel.powers import sum_fitting
from simkit.rftg.kernel.rules import (
    NO_COUNT,
    NO_POWER,
    Rules,
    count_at,
    face,
    fits,
    good_kinds,
    has_trait,
    kind_index,
)
from simkit.rftg.kernel.table import Player, Table, power_at, scale_of, slot_power

from ...expert.kernel.network import MAX_HELD
from .consume_yield import ConsumeYield, Stock, add_good, sale_price, use_power
from .currencies import size_of
from .economies import Economies, Economy, known_points, plain_bonus
from .expectations import expected_times
from .goods import kind_demand
from .merits import is_large_world, is_six_cost

MEMO_BITS = 9
NO_PRICE = 99
STRONGEST = 9


class Synergy(Record):
    """What one more card would do for an empire, beside its own points."""

    signature: Key
    cycle_vp: Wide  # more from consuming what production gives
    cycle_cards: Wide
    chips: Wide  # more from consuming the goods now held, its own windfall included
    cards_back: Wide  # from the powers that placing it sets off
    points_back: Wide
    feeds: Wide  # hundredths of a card more from the powers that count it
    varies: bool  # one of its own powers has a count or a condition
    serves: bool  # one of them helps to place other cards


class Terms(Record):
    """What one more card would cost an empire and score for it, in any phase."""

    signature: Key
    points: Wide  # with those of the bonuses that count cards in the tableau
    price: Wide  # which may be below 0, or `NO_PRICE`
    defense: Wide  # less specialized Military
    vp: int
    sale: int  # of its good
    demand: int  # for goods of that kind
    built: bool


class Appraisal(Record):
    """What one card would cost and score."""

    card: int
    military: bool
    useless: bool  # a development that the tableau has
    lacking: int  # Military, or `NO_PRICE` for a card that is not conquered
    price: int  # or `NO_PRICE`
    points: Wide  # that placing it adds
    later_points: Wide  # the most that one card in hand would then score for it
    hand_points: Wide  # that it would score for the others in hand
    terms: Terms
    synergy: Synergy


class DeckFacts(Record):
    """Of the whole deck."""

    known: bool
    six_costs: int
    large_worlds: int
    developments: int
    prizes: Annotated[list[Wide], STRONGEST + 1]  # the VP of the worlds that so much Military takes


class Memos(Record):
    """A searcher's `memos`."""

    economies: Economies
    deck: DeckFacts
    synergies: Annotated[list[Synergy], 1 << MEMO_BITS]  # a hash table
    terms: Annotated[list[Terms], 1 << MEMO_BITS]  # another
    held: Annotated[list[Appraisal], MAX_HELD]  # room to work in


def deck_facts(rules: Rules, memos: Memos) -> DeckFacts:
    """Worked out at the first call."""
    deck = memos.deck
    if not deck.known:
        deck.known = True
        for card in range(1, rules.card_count + 1):
            printed = face(rules, card)
            deck.six_costs += is_six_cost(printed)
            deck.large_worlds += is_large_world(printed)
            deck.developments += printed.traits & Trait.DEVELOPMENT != 0
            for military in range(printed.cost, STRONGEST + 1):
                deck.prizes[military] += printed.vp * (printed.traits & Trait.MILITARY != 0)
    return deck


def _least_price(table: Table, player: Player, card: int) -> int:
    if not has_trait(table.rules, card, Trait.MILITARY):
        return cost_before_bonus(table, player, card, NO_POWER)
    best = NO_PRICE
    if has_methods(player):
        for slot in range(player.first_slot[Timing.SETTLE], player.first_slot[Timing.TRADE]):
            power = slot_power(table, player, slot)
            if power.effect == Effect.PAY_FOR_MILITARY and fits(table.rules, power.subject, card):
                best = min(best, cost_before_bonus(table, player, card, player.powers[slot]))
    return best


def _find_terms(table: Table, player: Player, memos: Memos, card: int, terms: Terms) -> None:
    printed, kinds = face(table.rules, card), good_kinds(table.rules, card)
    terms.points = terms.vp = printed.vp
    for placed in player.tableau.cards[: player.tableau.size]:
        terms.built |= face(table.rules, placed).design == printed.design
        if has_trait(table.rules, placed, Trait.VARIABLE_VP):
            terms.points += known_points(table, memos.economies, placed, card)
    if printed.traits & Trait.VARIABLE_VP:
        terms.points += plain_bonus(table, player, memos.economies, card)
    terms.price = _least_price(table, player, card)
    if printed.traits & Trait.MILITARY:
        specialized = sum_fitting(table, player, Timing.SETTLE, Effect.MILITARY_AGAINST, card)
        terms.defense = printed.cost - specialized
    if kinds:
        terms.sale = sale_price(table, player, card)
        terms.demand = kind_demand(table, player, kinds, False)


def terms_of(table: Table, player: Player, economy: Economy, memos: Memos, card: int) -> Terms:
    """They are good until the next call."""
    signature = mixed(economy.signature, card) | 1
    terms = ref(memos.terms[signature >> (64 - MEMO_BITS)])
    if terms.signature != signature:
        clear(terms)
        terms.signature = signature
        _find_terms(table, player, memos, card, terms)
    return terms


def _yield_with(
    table: Table, player: Player, card: int, goods: Stock, giving: int, gained: ConsumeYield
) -> None:
    """With the card's consume powers, and its good if it has the trait `giving`."""
    printed, kinds = face(table.rules, card), good_kinds(table.rules, card)
    stock = Stock()
    copy_into(stock, goods)
    if printed.traits & giving:
        add_good(stock, kind_index(kinds & -kinds), 1)
    for later in range(2):
        for slot in range(player.first_slot[Timing.CONSUME], player.first_slot[Timing.PRODUCE]):
            power = slot_power(table, player, slot)
            use_power(power, scale_of(table, player, slot), later, stock, gained)
        for number in range(printed.first_power, printed.first_bonus):
            power = power_at(table, number)
            if power.timing == Timing.CONSUME:
                scale = max(1, (expected_times(table.rules, power) + 50) // 100)
                use_power(power, scale, later, stock, gained)


def _counts(rules: Rules, number: int, card: int) -> bool:
    count, fitting = count_at(rules, number), False
    if number != NO_COUNT and count.measure in (Measure.CARDS, Measure.SETS):
        for member in range(count.size * (count.whose & Who.YOU)):
            fitting |= fits(rules, ref(count.subjects[member]), card)
    return fitting


def _meet_powers(table: Table, player: Player, card: int, synergy: Synergy) -> None:
    rules = table.rules
    military = face(rules, card).traits & Trait.MILITARY != 0
    setting_off = Trigger.PLACING | Trigger.CONQUERING * military
    for placed in player.tableau.cards[: player.tableau.size]:
        for number in range(face(rules, placed).first_power, face(rules, placed).first_bonus):
            power = power_at(table, number)
            own = power.actors & power.targets & Who.YOU != 0 and power.effect == Effect.GAIN
            if own and power.trigger & setting_off != 0 and fits(rules, power.cause, card):
                synergy.cards_back += power.cards - power.discards
                synergy.points_back += power.vp + power.prestige
            if _counts(rules, power.count, card):
                synergy.feeds += size_of(power) // power.every
            for index in range(power.condition.size):
                clause = ref(power.condition.clauses[index])
                if _counts(rules, clause.count, card):
                    synergy.feeds += size_of(power) // max(1, clause.least)


def synergy_of(table: Table, player: Player, economy: Economy, memos: Memos, card: int) -> Synergy:
    """It is good until the next call."""
    signature = mixed(economy.signature, card) | 1
    synergy = ref(memos.synergies[signature >> (64 - MEMO_BITS)])
    if synergy.signature == signature:
        return synergy
    clear(synergy)
    synergy.signature = signature
    printed = face(table.rules, card)
    if printed.traits & (Trait.PRODUCTION | Trait.CONSUME_POWER):
        cycle = ConsumeYield()
        _yield_with(table, player, card, economy.holdings.refilled, Trait.PRODUCTION, cycle)
        synergy.cycle_vp = cycle.vp - economy.full_cycle.vp
        synergy.cycle_cards = cycle.cards - economy.full_cycle.cards
    if printed.traits & (Trait.WINDFALL | Trait.CONSUME_POWER):
        now = ConsumeYield()
        _yield_with(table, player, card, economy.holdings.held, Trait.WINDFALL, now)
        synergy.chips = now.vp - economy.unsold.vp
    _meet_powers(table, player, card, synergy)
    for number in range(printed.first_power, printed.first_bonus):
        power = power_at(table, number)
        synergy.varies |= power.count != NO_COUNT or power.condition.size > 0
        synergy.serves |= power.effect in (Effect.DISCOUNT, Effect.MILITARY_AGAINST)
    return synergy
