"""Seeded random cards that load: every wording and placeholder, and the extremes of every value."""

import random
import re
from collections.abc import Callable, Sequence
from typing import Any

from simkit.core.names import quote
from simkit.core.pieces.language import Power, Wording
from simkit.core.pieces.placeholders import MAX_NUMBER
from simkit.rftg.cards import card as cards
from simkit.rftg.kernel.rules import (
    MAX_BONUS_TERMS,
    MAX_CARD_POWERS,
    MAX_PLAYERS,
    MAX_WILD_CARDS,
    Effect,
    Timing,
)
from simkit.rftg.powers.language import parse_power
from simkit.rftg.powers.phrases import (
    ADJECTIVES,
    KEYWORDS,
    KIND_WORDS,
    MEASURES,
    PLACEHOLDERS,
    POWER_WORDS,
)
from simkit.rftg.powers.wordings import WORDINGS

_AWKWARD_NAMES = ("{}", "{}", "{}", "{} #2", 'The "{}": a; b', "=<b>{}'; --", "Étoile, {}")


class Designer:
    """Invents one deck's cards.

    Each designer has tastes, such as few wordings or huge numbers, because faults hide where many
    cards of one sort meet, and an even mix would seldom bring them together.
    """

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.wordings = rng.sample(WORDINGS, rng.choice([2, 4, 8, 16, *[len(WORDINGS)] * 3]))
        self.extremes = rng.choice([0, 0.05, 0.3, 0.9])
        self.most_powers = rng.choice([2, 4, MAX_CARD_POWERS])
        self.usual_cost = rng.choice([0, 2, 6])
        self.names: list[str] = []
        """The cards that a power may name."""

    def number(self, least: int, most: int, usual: int = 3) -> int:
        """Mostly a small number, sometimes an end of the range."""
        if self.rng.random() < self.extremes:
            return self.rng.choice([least, most, most, self.rng.randint(least, most)])
        return self.rng.randint(max(least, -1), min(most, usual))

    def _count(self) -> int:
        return self.number(1, MAX_NUMBER)

    def _kind(self) -> str:
        return self.rng.choice(list(KIND_WORDS))

    def _reward(self) -> str:
        units = self.rng.sample(["VP", "cards", "prestige"], self.rng.choice([1, 1, 1, 2, 3]))
        return " + ".join(f"{self._count()} {unit}" for unit in units)

    def _selection(self) -> str:
        rng = self.rng
        if self.names and rng.random() < 0.1:
            return quote(rng.choice(self.names))
        chosen = rng.sample(list(ADJECTIVES), rng.choice([0, 0, 1, 1, 2]))
        words = [rng.choice(["", "", "non-"]) + word for word in chosen]
        if rng.random() < 0.1:
            words.append("/".join(rng.sample(list(KIND_WORDS), 2)))
        words.append(rng.choice(["world", "world", "card", "development"]))
        if rng.random() < 0.1:
            words.append(f"with {rng.choice(list(POWER_WORDS))} power")
        return " ".join(words)

    def _fill(self, placeholder: str) -> str:
        choice = self.rng.choice
        prices = [
            "discard this card",
            "spend 1 prestige",
            f"spend 1 {self._kind()} good",
            "discard 1 card",
        ]
        fillers: dict[str, Callable[[], object]] = {
            **dict.fromkeys(["n", "times", "cards"], self._count),
            **dict.fromkeys(["subject", "counted", "empire"], self._selection),
            "vp": lambda: self.number(-MAX_NUMBER, MAX_NUMBER),
            "signed": lambda: f"{self.number(-MAX_NUMBER, MAX_NUMBER):+d}",
            "reward": self._reward,
            "kind": self._kind,
            "measure": lambda: choice(list(MEASURES)),
            "unit": lambda: re.sub(r"s\b", "", choice(list(MEASURES))),
            "outlay": lambda: choice(prices[:2]),
            "relief": lambda: choice(prices[:3]),
            "price": lambda: choice(prices),
            "exchange": lambda: choice(["discard {} cards", "spend {} prestige"]).format(
                self._count()
            ),
        }
        return (
            str(fillers[placeholder]())
            if placeholder in fillers
            else PLACEHOLDERS[placeholder].label
        )

    def power(self, wording: Wording) -> Power:
        """One power in a wording."""
        text = re.sub(r"\[(.*?)\]", lambda part: self.rng.choice(["", part[1]]), wording.template)
        text = re.sub(
            r"\{(\w+)\}", lambda placeholder: self._fill(placeholder[1]), text.replace("(s)", "s")
        )
        return parse_power(self.rng.choice(wording.timings), text)

    def _powers(self, card_type: str, goods: str | None) -> list[Power]:
        producing = [wording for wording in WORDINGS if wording.effect == Effect.PRODUCE_HERE]
        powers = [self.power(self.rng.choice(producing))] if goods == "production" else []
        terms = []
        for _ in range(self.number(0, MAX_CARD_POWERS + MAX_BONUS_TERMS, self.most_powers)):
            power = self.power(self.rng.choice(self.wordings))
            if power.timing == Timing.BONUS:
                terms.append(power)
            elif cards.unmet_need(power, card_type, goods) is None:
                powers.append(power)
        return powers[:MAX_CARD_POWERS] + terms[:MAX_BONUS_TERMS]

    def card(self, name: str, copies: int, start: int | None, wild: bool) -> cards.Card:
        """One card. `start` is its number as a start world."""
        rng = self.rng
        card_type = rng.choice(["world", "military world"] + ["development"] * (start is None))
        goods = None if card_type == "development" else rng.choice([None, *cards.GOODS])
        kind = "any" if wild else rng.choice([kind for kind in cards.KINDS if kind != "any"])
        return cards.Card(
            name=name,
            copies=copies,
            type=card_type,
            cost=self.number(0, cards.MAX_COST, self.usual_cost) if rng.random() < 0.7 else 0,
            vp=self.number(-cards.MAX_VP, cards.MAX_VP),
            kind=goods and kind,
            goods=goods,
            keywords=tuple(word for word in KEYWORDS if rng.random() < 0.2),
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
    designer = Designer(rng)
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
