"""Seeded random cards that load, with random powers and the extremes of every value."""

import random
from collections.abc import Sequence
from typing import Any

from simkit.core.pieces.language import Power
from simkit.rftg.cards import card as cards
from simkit.rftg.cards.random_powers import Designer
from simkit.rftg.kernel.parts import Effect, Timing
from simkit.rftg.kernel.rules import MAX_BONUS_TERMS, MAX_CARD_POWERS, MAX_PLAYERS, MAX_WILD_CARDS
from simkit.rftg.powers.keywords import KEYWORDS
from simkit.rftg.powers.wordings import WORDINGS

OWN_KEYWORDS = ("Mystic", "Señor", "Trade")
_AWKWARD_NAMES = ("{}", "{}", "{}", "{} #2", 'The "{}": a; b', "=<b>{}'; --", "Étoile, {}")
_PRODUCING = next(wording for wording in WORDINGS if wording.effect == Effect.PRODUCE_HERE)


class CardDesigner(Designer):
    """Invents one deck's cards."""

    def __init__(self, rng: random.Random) -> None:
        super().__init__(rng)
        self.most_powers = rng.choice([2, 4, MAX_CARD_POWERS])
        self.usual_cost = rng.choice([0, 2, 6])

    def _production(self) -> Power:
        while (power := self.power(_PRODUCING, Timing.PRODUCE)).fields.get("trigger"):
            pass
        return power

    def _powers(self, card_type: str, goods: str | None) -> list[Power]:
        powers = [self._production()] if goods == "production" else []
        terms: list[Power] = []
        for _ in range(self.number(0, MAX_CARD_POWERS + MAX_BONUS_TERMS, self.most_powers)):
            power = self.power(self.rng.choice(self.wordings))
            second_depot = all(
                Effect.GATHER_GOODS in [p.effect for p in of] for of in (powers, [power])
            )
            if cards.unmet_need(power, card_type, goods) is None and not second_depot:
                (terms if power.timing == Timing.BONUS else powers).append(power)
        return powers[:MAX_CARD_POWERS] + terms[:MAX_BONUS_TERMS]

    def card(self, name: str, copies: int, start: int | None, wild: bool) -> cards.Card:
        """One card. `start` is its number as a start world."""
        rng = self.rng
        card_type = rng.choice(["world", "military world"] + ["development"] * (start is None))
        goods = None if card_type == "development" else rng.choice([None, *cards.GOODS])
        kind = "any" if wild else rng.choice([kind for kind in cards.KINDS if kind != "any"])
        keywords = tuple(word for word in (*KEYWORDS, *OWN_KEYWORDS) if rng.random() < 0.15)
        self.keywords = sorted({*self.keywords, *keywords} - KEYWORDS.keys())
        return cards.Card(
            name=name,
            copies=copies,
            type=card_type,
            cost=self.number(0, cards.MAX_COST, self.usual_cost) if rng.random() < 0.7 else 0,
            vp=self.number(-cards.MAX_VP, cards.MAX_VP),
            kind=goods and kind,
            goods=goods,
            keywords=keywords,
            prestige=self.number(0, cards.MAX_PRESTIGE, 1) if rng.random() < 0.3 else 0,
            start_world=start,
            preset_hand=None,
            powers=tuple(self._powers(card_type, goods)),
        )


def random_cards(
    rng: random.Random, size: int, beside: Sequence[cards.Card] = ()
) -> dict[str, dict[str, Any]]:
    """`[cards]` tables for `size` new cards, counting copies, to go with the cards `beside`.

    The first are start worlds, enough of each colour for any game.
    """
    designer = CardDesigner(rng)
    designer.names = [card.name for card in beside]
    wild_left = MAX_WILD_CARDS - sum(card.copies for card in beside if card.kind == "any")
    most_copies = rng.choice([1, 3, cards.MAX_COPIES])
    tables: dict[str, dict[str, Any]] = {}
    while size:
        number = len(tables)
        name = rng.choice(_AWKWARD_NAMES).format(f"Design {number}")
        start = 2 * rng.randint(-20, 20) + number if number < 2 * MAX_PLAYERS else None
        copies = 1 if start is not None else min(size, rng.randint(1, most_copies))
        wild = copies <= wild_left and rng.random() < 0.2
        designer.names.append(name)
        card = designer.card(name, copies, start, wild)
        wild_left -= copies * (card.kind == "any")
        size -= copies
        tables[name] = {key: cell for key, cell in card.row().items() if key != "name"}
    return tables
