"""Random cards such as a designer might write, on which the net learns the parts of a power."""

import math
import random
from collections.abc import Sequence
from dataclasses import replace

from simkit.core.pieces.language import Power
from simkit.rftg.cards.card import KINDS, Card, unmet_need
from simkit.rftg.cards.idle_powers import idle_remarks
from simkit.rftg.cards.random_powers import Designer
from simkit.rftg.kernel.parts import Effect, Timing
from simkit.rftg.kernel.rules import MAX_DECK
from simkit.rftg.powers.keywords import KIND_WORDS
from simkit.rftg.powers.language import LANGUAGE
from simkit.rftg.powers.wordings import WORDINGS, EffectWording, Sort
from simkit.rftg.ruleset import Ruleset

OWN_KEYWORD = "Mystic"
DESIGNS_PER_INVENTION = 6
MOST_COPIES = 4
"""More copies teach more in a game, and cost nothing to invent."""
LONGEST_POWER = 90
_COMMON = {Effect.DISCOUNT: 10, Effect.MILITARY: 16, Effect.SEE_MORE: 7, Effect.TRADE_MORE: 7}
_TERMS = [wording for wording in WORDINGS if wording.sort == Sort.POINTS]


def _likelihood(wording: EffectWording) -> float:
    """Most of a designer's powers are a gain, a discount or Military, in some new setting."""
    if wording.template.startswith("gain"):
        return 30
    if wording.template == "cost 0" or wording in _TERMS:
        return 0.5
    return _COMMON.get(Effect(wording.effect), 1 if wording.sort in (Sort.RULE, Sort.FIXED) else 2)


_LIKELIHOODS = [_likelihood(wording) for wording in WORDINGS]


class Inventor(Designer):
    """Keeps to small numbers, and to words that mean something in the deck."""

    def __init__(self, rng: random.Random, deck: Sequence[Card]) -> None:
        super().__init__(rng)
        self.extremes, self.ornate = 0, 0.3
        self.prestige = any(card.prestige for card in deck)
        self.deck_keywords = sorted({word for c in deck for word in c.keywords} | {OWN_KEYWORD})

    def number(self, least: int, most: int, usual: int = 3) -> int:
        sizes = [size for size in (-1, 1, 1, 1, 1, 1, 1, 2, 2, 3) if least <= size <= most]
        return self.rng.choice(sizes or [least])

    def _reward(self) -> str:
        units = [*["cards"] * 6, *["VP"] * 3, *["prestige"] * self.prestige, "VP + 1 card"]
        return f"{self._count()} {self.rng.choice(units)}"

    def _selection(self) -> str:
        choice = self.rng.choice
        return choice(
            [
                choice(["world", "development", "card"]),
                choice(["world", "development"]),
                f"{choice(['military', 'non-military', 'production', 'windfall'])} world",
                f"{choice(list(KIND_WORDS))} world",
                f"{choice(self.deck_keywords)} {choice(['world', 'card'])}",
                choice([f"{choice(['world', 'development'])} costing {self._bound()}", "world"]),
                super()._selection(),
            ]
        )

    def _clause(self) -> str:
        bounds = ["a", "2+", "2+", "3+", "3+", "4+", "no", "2 or less", "the most", "the fewest"]
        return f"{self.rng.choice(bounds)} {self._things()}"

    def _with_powers(self, card: Card, wordings: Sequence[EffectWording]) -> Card:
        for wording in wordings:
            power = self.power(wording)
            fuller = replace(card, powers=(*card.powers, power))
            depots = sum(each.effect == Effect.GATHER_GOODS for each in fuller.powers)
            possible = unmet_need(power, card.type, card.goods) is None and depots < 2
            if possible and not idle_remarks([fuller]) and len(power.text) <= LONGEST_POWER:
                card = fuller
        return replace(card, powers=tuple(sorted(card.powers, key=lambda power: power.timing)))

    def card(self, name: str, start_world: int | None = None) -> Card:
        """Its cost is not fitted to its powers, so the net must tell a bargain from a dud."""
        rng = self.rng
        types = ["world"] * 3 + ["military world"] * 2 + ["development"] * 5 * (start_world is None)
        card_type, cost = rng.choice(types), rng.choice([1, 1, 2, 2, 2, 3, 3, 4, 4, 5, 6])
        cost = cost if start_world is None else 1
        goods = None if card_type == "development" else rng.choice([None, "production", "windfall"])
        production = LANGUAGE.read(Timing.PRODUCE, "produce here")
        assert isinstance(production, Power)
        wordings = rng.choices(WORDINGS, _LIKELIHOODS, k=rng.choice([1, 1, 2, 2, 3]))
        scorer = card_type == "development" and rng.random() < 0.2
        if scorer:
            cost, wordings = 6, [*wordings[:1], *rng.choices(_TERMS, k=rng.randint(1, 3))]
        card = Card(
            name=name,
            copies=1 + (card_type == "development" and not scorer and rng.random() < 0.5),
            type=card_type,
            cost=cost,
            vp=0 if scorer else max(0, (cost + rng.randint(-2, 3)) // 2),
            kind=goods and rng.choice([kind for kind in KINDS if kind != "any"]),
            goods=goods,
            keywords=tuple(word for word in self.deck_keywords if rng.random() < 0.08),
            prestige=int(self.prestige and rng.random() < 0.15),
            start_world=start_world,
            preset_hand=None,
            powers=(production,) * (goods == "production"),
        )
        return self._with_powers(card, wordings)

    def in_a_set(self, card: Card, copies: int, marked: bool) -> Card:
        """As one of a set, which may share the designer's keyword, or have a bonus at any cost."""
        card = replace(card, copies=max(card.copies, copies))
        card = replace(card, keywords=(OWN_KEYWORD,)) if marked else card
        scores = card.cost < 6 and self.rng.random() < 0.1
        return self._with_powers(card, self.rng.choices(_TERMS, k=scores))


def with_invented_cards(variant: Ruleset, key: int) -> Ruleset:
    """The same game with more cards, two of them start worlds unless the deal is fixed."""
    deck, rng = list(variant.catalog.cards.values()), random.Random(key)
    inventor, room = Inventor(rng, deck), MAX_DECK - variant.rules.card_count
    count = min(room // MOST_COPIES, len(deck) // DESIGNS_PER_INVENTION)
    last_start = max(card.start_world for card in deck if card.start_world is not None)
    starts = 0 if variant.rules.solitaire or variant.rules.preset_hands else 2
    copies = rng.randint(1, MOST_COPIES)
    # A power may name the designer's keyword, so some card must have it.
    marked = rng.sample(range(count), math.ceil(count * rng.choice([0.1, 0.2, 0.5])))
    invented = []
    for number in range(count):
        start = last_start + 1 + number if number < starts else None
        card = inventor.card(f"Invention {key} {number}", start)
        invented.append(inventor.in_a_set(card, copies if start is None else 1, number in marked))
    return Ruleset(variant.settings, [*deck, *invented], variant.goals)
