"""Writes the parts of powers and goals into the kernel's records."""

from typing import Any

from simkit.core.errors import InputError
from simkit.core.names import name_key
from simkit.core.pieces.language import Power
from simkit.rftg.cards.deck import printed_names
from simkit.rftg.catalog import Catalog
from simkit.rftg.kernel import parts as kernel
from simkit.rftg.kernel.parts import Effect, Selector, Timing, Trait
from simkit.rftg.kernel.rules import MAX_COUNTS, NO_CARD, Rules
from simkit.rftg.kernel.table import Action, Phase, phase_actions, phase_timing
from simkit.rftg.powers.conditions import Condition
from simkit.rftg.powers.descriptions import Selection
from simkit.rftg.powers.prices import Basket, Price
from simkit.rftg.powers.tallies import Tally

_ABSENT = -1


def _keyword_bits(words: tuple[str, ...], catalog: Catalog) -> int:
    for word in words:
        if name_key(word) not in catalog.keywords:
            raise InputError(f"no card has the keyword {word!r}")
    return sum(catalog.keywords[name_key(word)] for word in words)


def fill_selector(
    selector: Selector, selection: Selection, catalog: Catalog, card: int = NO_CARD
) -> None:
    """Put a description in the form that the kernel reads. `card` is the one that it is on."""
    selector.need, selector.ban, selector.kinds = selection.need, selection.ban, selection.kinds
    selector.intricate = selection != Selection(selection.need, kinds=selection.kinds)
    if selection != Selection(selection.need, selection.ban, selection.kinds, selection.name):
        selector.refined = True
        selector.only, selector.other_than = card * selection.here, card * selection.other
        selector.least_cost, selector.most_cost = selection.cost
        selector.least_vp, selector.most_vp = selection.vp
        selector.keywords = _keyword_bits(selection.keywords, catalog)
        selector.banned_keywords = _keyword_bits(selection.banned_keywords, catalog)
        selector.any_keyword = _keyword_bits(selection.any_keyword, catalog)
        selector.any_trait = selection.any_trait
    if selection.name is None:
        return
    if catalog.find(selection.name):
        selector.design = catalog.copies(selection.name)[0]
    elif name_key(selection.name) in map(name_key, printed_names()):
        selector.design = _ABSENT
    else:
        raise InputError(f"it names {selection.name!r}, of which the deck has no copy")


def _fill_basket(record: kernel.Basket, basket: Basket) -> None:
    record.size = basket.size
    record.named[:] = [dict(basket.counts).get(1 << index, 0) for index in range(kernel.KINDS)]


def _fill_price(record: kernel.Price, price: Price, effect: int) -> None:
    record.asked, record.this_card = True, price.this_card
    record.single = price.units == 1 and not (price.cards and effect == Effect.PRICED_DISCOUNT)
    record.cards, record.chips, record.prestige = price.cards, price.chips, price.prestige
    _fill_basket(record.goods, price.goods)


def _own_actions(power: Power) -> int:
    """Those that "this phase" can mean."""
    timing = Timing.CONSUME if power.timing == Timing.TRADE else power.timing
    if power.fields.get("timing", timing) == Timing.OTHER:
        return sum(Action)
    return sum(phase_actions(phase) for phase in Phase if phase_timing(phase) == timing)


class Recorder:
    """Fills one set of rules. Counts that are alike share a record."""

    def __init__(self, rules: Rules, catalog: Catalog) -> None:
        self.rules, self.catalog = rules, catalog
        self.numbers: dict[tuple[Any, ...], int] = {}

    def _count(self, tally: Tally, card: int, power: Power | None) -> int:
        card *= any(subject.other or subject.here for subject in tally.subjects)
        chose = power is not None and tally.measure == kernel.Measure.CHOSE
        actions = tally.actions or (_own_actions(power) if power and chose else 0)
        for_military = tally.reads_military and bool(power and power.effect == Effect.MILITARY)
        key = tally, card, actions, for_military
        if key not in self.numbers:
            if len(self.numbers) == MAX_COUNTS:
                raise InputError(
                    f"a deck and its goals count at most {MAX_COUNTS} different things"
                )
            record = self.rules.counts[len(self.numbers) + 1]
            record.measure, record.whose, record.kinds = tally.measure, tally.whose, tally.kinds
            record.actions, record.for_military = actions, for_military
            record.size = len(tally.subjects)
            for selector, subject in zip(record.subjects, tally.subjects, strict=False):
                fill_selector(selector, subject, self.catalog, card)
            self.numbers[key] = len(self.numbers) + 1
        return self.numbers[key]

    def fill_condition(
        self,
        record: kernel.Condition,
        condition: Condition,
        card: int = NO_CARD,
        power: Power | None = None,
    ) -> None:
        """That of a goal, or of a card's power."""
        for alternative, clauses in enumerate(condition.alternatives):
            for clause in clauses:
                entry = record.clauses[record.size]
                entry.least, entry.most, entry.lead = clause.least, clause.most, clause.lead
                entry.count, entry.alternative = self._count(clause.tally, card, power), alternative
                record.size += 1

    def fill_power(self, record: kernel.Power, card: int, power: Power) -> None:
        """One power of one copy of a card."""
        record.card, record.timing, record.effect = card, power.timing, power.effect
        for name, value in power.fields.items():
            if isinstance(value, int):
                setattr(record, name, value)
            elif isinstance(value, Selection):
                fill_selector(getattr(record, name), value, self.catalog, card)
            elif isinstance(value, Tally):
                record.count = self._count(value, card, power)
            elif isinstance(value, Condition):
                self.fill_condition(record.condition, value, card, power)
            elif isinstance(value, Price):
                _fill_price(record.price, value, power.effect)
            else:
                _fill_basket(record.goods, value)
        if power.effect == Effect.PAY_FOR_MILITARY:
            record.subject.ban |= Trait.XENO
            record.subject.intricate = True
