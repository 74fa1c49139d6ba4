"""Descriptions of cards or tiles, in any game's own words."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, Self

from simkit.core.errors import InputError
from simkit.core.names import QUOTED, look_up, quote, unquote


@dataclass(frozen=True)
class Description:
    """Such as `Rebel military world` or `"Mining Robots"`. A subclass gives each word's bit."""

    KINDS: ClassVar[Mapping[str, int]]
    """Adjectives of which any one will do."""
    QUALITIES: ClassVar[Mapping[str, int]]
    NOUNS: ClassVar[Mapping[str, int]]
    """The narrowest first."""
    POWERS: ClassVar[Mapping[str, int]]
    """What may stand in `with a ... power`, with its article."""

    need: int = 0
    ban: int = 0
    kinds: int = 0
    name: str | None = None

    @classmethod
    def _adjective(cls, word: str) -> int:
        adjectives = {**cls.KINDS, **cls.QUALITIES}
        return adjectives[look_up("word", word, adjectives)]

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read a description. Its last word, before any `with a ... power`, may be plural."""
        if re.fullmatch(QUOTED, text):
            return cls(name=unquote(text))
        need = ban = kinds = 0
        any_kind = sum(cls.KINDS.values())
        if power := re.fullmatch(r"(.+) with an? (\S+) power", text, re.IGNORECASE):
            phases = {words.split()[1]: trait for words, trait in cls.POWERS.items()}
            text, need = power[1], phases[look_up("power", power[2], phases)]
        *adjectives, noun = text.split()
        noun = re.sub("(?i)s$", "", re.sub("(?i)ies$", "y", noun))
        need |= cls.NOUNS[look_up(f"type of {list(cls.NOUNS)[-1]}", noun, cls.NOUNS)]
        for adjective in adjectives:
            if adjective.lower().startswith("non-"):
                ban |= cls._adjective(adjective[4:])
                continue
            traits = [cls._adjective(word) for word in adjective.split("/")]
            if len(traits) > 1 and not all(trait & any_kind for trait in traits):
                raise InputError(f"only kinds can be joined by '/', not {adjective!r}")
            kinds |= sum(set(traits)) & any_kind
            need |= sum(set(traits)) & ~any_kind
        return cls(need, ban, kinds)

    def __str__(self) -> str:
        if self.name is not None:
            return quote(self.name)
        adjectives = {**self.KINDS, **self.QUALITIES}
        words = [f"non-{word}" for word, bit in adjectives.items() if self.ban & bit]
        words.append("/".join(word for word, bit in self.KINDS.items() if self.kinds & bit))
        words += [word for word, bit in self.QUALITIES.items() if self.need & bit]
        words.append(next(noun for noun, bit in self.NOUNS.items() if self.need & bit == bit))
        words += [f"with {phase} power" for phase, bit in self.POWERS.items() if self.need & bit]
        return " ".join(filter(None, words))
