"""Descriptions of cards, such as `Rebel military world costing 4 or more`."""

import re
from dataclasses import dataclass, replace
from typing import Self

from simkit.core.errors import InputError, unknown
from simkit.core.names import QUOTED, look_up, name_key, quote, unquote
from simkit.rftg.kernel.parts import ANY_KIND, Trait
from simkit.rftg.powers.keywords import (
    ADJECTIVES,
    KIND_WORDS,
    QUALITIES,
    could_be_keyword,
    own_keyword,
    published_word,
)
from simkit.rftg.powers.mismatch import MismatchError

NOUNS = {"world": Trait.WORLD, "development": Trait.DEVELOPMENT, "card": 0}
POWER_WORDS = {
    "an explore": Trait.EXPLORE_POWER,
    "a develop": Trait.DEVELOP_POWER,
    "a settle": Trait.SETTLE_POWER,
    "a trade": Trait.TRADE_POWER,
    "a consume": Trait.CONSUME_POWER,
    "a produce": Trait.PRODUCE_POWER,
    "a takeover": Trait.TAKEOVER_POWER,
}
MAX_BOUND = 99
Bounds = tuple[int, int]
UNBOUNDED = (-MAX_BOUND, MAX_BOUND)

_HAS_GOODS = Trait.PRODUCTION | Trait.WINDFALL
_PHASES = {words.split()[1]: trait for words, trait in POWER_WORDS.items()}
_NUMBER = r"-?\d{1,2}"
_RANGE = rf"{_NUMBER}(?:\+| to {_NUMBER}| or (?:more|less|fewer))?"
_TAIL = re.compile(
    r" (?:and )?(?:(?P<gray>with no kind)|with an? (?P<power>\S+) power"
    rf"|(?:costing|(?:with|of) defense) (?P<cost>{_RANGE})"
    rf"|worth (?P<vp>{_RANGE}(?: VPs?)?|{_NUMBER} VPs? or (?:more|less|fewer)))$",
    re.IGNORECASE | re.ASCII,
)


def _bounds(text: str) -> Bounds:
    first, *rest = map(int, re.findall(_NUMBER, text))
    if re.search(r"(?i)more|\+", text):
        return first, MAX_BOUND
    return (-MAX_BOUND, first) if re.search("(?i)less|fewer", text) else (first, [first, *rest][-1])


def _range_text(bounds: Bounds) -> str:
    least, most = bounds
    if most == MAX_BOUND:
        return f"{least} or more"
    if least == -MAX_BOUND:
        return f"{most} or less"
    return str(least) if least == most else f"{least} to {most}"


def _narrowed(bounds: Bounds, text: str) -> Bounds:
    least, most = _bounds(text)
    least, most = max(bounds[0], least), min(bounds[1], most)
    if least > most:
        raise InputError(f"no card fits {text!r} here")
    return least, most


def _sorted(words: tuple[str, ...], *more: str) -> tuple[str, ...]:
    return tuple(sorted({name_key(word): word for word in (*words, *more)}.values(), key=name_key))


def _traits_and_keywords(words: list[str]) -> tuple[int, list[str]]:
    traits, own = 0, []
    for word in words:
        if known := published_word(word):
            traits |= ADJECTIVES[known]
        elif could_be_keyword(word):
            own.append(own_keyword(word, "word"))
        else:
            raise MismatchError(str(unknown("word", word[:100], ADJECTIVES)))
    return traits, own


@dataclass(frozen=True)
class Selection:
    """A description of cards, or one card's name. The default fits every card."""

    need: int = 0
    ban: int = 0
    kinds: int = 0
    name: str | None = None
    keywords: tuple[str, ...] = ()
    """The designer's own, as are those of the next two."""
    banned_keywords: tuple[str, ...] = ()
    any_keyword: tuple[str, ...] = ()
    any_trait: int = 0
    cost: Bounds = UNBOUNDED
    vp: Bounds = UNBOUNDED
    other: bool = False
    """It leaves out the card that has the power."""
    here: bool = False
    """It fits only that card. This one has no wording of its own."""

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read a description. Its noun may be plural."""
        if re.fullmatch(QUOTED, text):
            return cls(name=unquote(text))
        tails = []
        while tail := _TAIL.search(text):
            text = text[: tail.start()]
            tails.append(tail)
        *adjectives, noun = text.split() or [""]
        if name_key(noun).removesuffix("s") not in NOUNS:
            raise MismatchError(str(unknown("type of card", noun[:100], NOUNS)))
        found = cls(NOUNS[name_key(noun).removesuffix("s")])
        for adjective in adjectives:
            found = found._with_adjective(adjective)
        for tail in tails:
            found = found._with_tail(tail)
        return found

    def _with_adjective(self, word: str) -> Self:
        if word.lower() in ("gray", "grey"):
            return replace(self, ban=self.ban | _HAS_GOODS)
        if word.lower() == "other":
            return replace(self, other=True)
        if cost := re.fullmatch(r"(?ai)(?!6-)(\d{1,2})-cost", word):
            return replace(self, cost=_narrowed(self.cost, cost[1]))
        if word.lower().startswith("non-"):
            traits, own = _traits_and_keywords([word[4:]])
            banned = _sorted(self.banned_keywords, *own)
            return replace(self, ban=self.ban | traits, banned_keywords=banned)
        traits, own = _traits_and_keywords(word.split("/"))
        if not own and traits & ~ANY_KIND == 0:
            return replace(self, kinds=self.kinds | traits)
        if "/" not in word:
            return replace(self, need=self.need | traits, keywords=_sorted(self.keywords, *own))
        if traits & ANY_KIND or self.any_trait or self.any_keyword:
            raise InputError(f"'/' joins kinds, or else one group of other words, not {word!r}")
        return replace(self, any_trait=traits, any_keyword=_sorted((), *own))

    def _with_tail(self, tail: re.Match[str]) -> Self:
        if tail["gray"]:
            return self._with_adjective("gray")
        if tail["power"]:
            return replace(self, need=self.need | _PHASES[look_up("power", tail["power"], _PHASES)])
        if tail["vp"]:
            return replace(self, vp=_narrowed(self.vp, tail["vp"]))
        military = Trait.MILITARY if "defense" in tail[0].lower() else 0
        return replace(self, need=self.need | military, cost=_narrowed(self.cost, tail["cost"]))

    @property
    def own_keywords(self) -> tuple[str, ...]:
        """Every keyword of the designer's that it names."""
        return (*self.keywords, *self.banned_keywords, *self.any_keyword)

    def text(self, plural: bool = False) -> str:
        """Its proper spelling."""
        if self.name is not None:
            return quote(self.name)
        exact = self.cost[0] == self.cost[1] != 6 and self.cost[0] >= 0
        either = [word for word, bit in QUALITIES.items() if self.any_trait & bit]
        either += self.any_keyword
        words = [
            "other" * self.other,
            *(f"non-{word}" for word, bit in ADJECTIVES.items() if self.ban & bit),
            *(f"non-{word}" for word in self.banned_keywords),
            f"{self.cost[0]}-cost" * exact,
            "/".join(word for word, bit in KIND_WORDS.items() if self.kinds & bit),
            "/".join(either * (2 if len(either) == 1 else 1)),
            *self.keywords,
            *(word for word, bit in QUALITIES.items() if self.need & bit),
            next(noun for noun, bit in NOUNS.items() if self.need & bit == bit) + "s" * plural,
            *(f"with {phase} power" for phase, bit in POWER_WORDS.items() if self.need & bit),
            f"costing {_range_text(self.cost)}" * (self.cost != UNBOUNDED and not exact),
            f"worth {_range_text(self.vp)} VP" * (self.vp != UNBOUNDED),
        ]
        return " ".join(filter(None, words))

    def __str__(self) -> str:
        return self.text()
