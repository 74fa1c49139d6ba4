"""Prices, and goods of several kinds."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Self

from simkit.core.errors import InputError
from simkit.core.pieces.placeholders import MAX_NUMBER, number_in, read_kind_word
from simkit.rftg.kernel.parts import ANY_KIND
from simkit.rftg.powers.keywords import KIND_WORDS

GOODS = r"\d+ (?:\S+ )?goods?"
JOINT = r"(?: ?\+ ?| and )"
_VERB = r"(?:discard|spend|pay) "
_ITEM = rf"(?:this card|\d+ (?:cards?|chips?|VPs?|prestige)|{GOODS})"
PRICE = rf"{_VERB}{_ITEM}(?:{JOINT}(?:{_VERB})?{_ITEM})*"
_KIND_NAMES: dict[int, str] = {bit: f"{word} " for word, bit in KIND_WORDS.items()}


def _so_many(count: int, thing: str) -> str:
    return f"{count} {thing}{'s' * (count != 1)}"


@dataclass(frozen=True)
class Basket:
    """How many goods of each kind, in the order written. `ANY_KIND` is for those of any."""

    counts: tuple[tuple[int, int], ...] = ()

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read the goods in a text, such as `1 Genes good + 2 goods`."""
        counts = Counter[int]()
        for number, word in re.findall(r"(?i)(\d+) (?:(\S+) )?goods?", text):
            kind = read_kind_word(KIND_WORDS, word).fields["kinds"] if word else ANY_KIND
            counts[kind] += number_in(number)
        if counts.total() > MAX_NUMBER:
            raise InputError(f"a power takes at most {MAX_NUMBER} goods")
        return cls(tuple(counts.items()))

    @property
    def size(self) -> int:
        """How many in all."""
        return sum(count for _, count in self.counts)

    @property
    def kinds(self) -> int:
        """A bit for each kind that it can take."""
        return min(ANY_KIND, sum(kind for kind, _ in self.counts))

    def __str__(self) -> str:
        return " + ".join(
            _so_many(count, f"{_KIND_NAMES.get(kind, '')}good") for kind, count in self.counts
        )


@dataclass(frozen=True)
class Price:
    """What an optional power asks for."""

    this_card: bool = False
    cards: int = 0
    chips: int = 0
    prestige: int = 0
    goods: Basket = Basket()

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read a text that fits `PRICE`."""
        amounts: dict[str, int] = {}
        for number, unit in re.findall(r"(\d+) (card|chip|vp|prestige)", text.lower()):
            key = {"card": "cards", "prestige": "prestige"}.get(unit, "chips")
            if key in amounts:
                raise InputError(f"{text!r} asks for {key} twice")
            amounts[key] = number_in(number)
        return cls(this_card="this card" in text.lower(), **amounts, goods=Basket.parse(text))

    @property
    def units(self) -> int:
        """How many things it asks for."""
        return self.this_card + self.cards + self.chips + self.prestige + self.goods.size

    def __str__(self) -> str:
        discarded = ["this card" * self.this_card, _so_many(self.cards, "card") * (self.cards > 0)]
        spent = [
            str(self.goods),
            _so_many(self.chips, "chip") * (self.chips > 0),
            f"{self.prestige} prestige" * (self.prestige > 0),
        ]
        lists = {"discard": " + ".join(filter(None, discarded))}
        lists["spend"] = " + ".join(filter(None, spent))
        return " and ".join(f"{verb} {things}" for verb, things in lists.items() if things)
