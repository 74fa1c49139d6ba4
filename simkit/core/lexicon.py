"""A game's own words, for the reports and prompts that every game shares."""

import re
from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Lexicon:
    """Shared text is written in the words of the log's columns: cards, start worlds, a tableau."""

    words: Mapping[str, str]
    """What this game says in place of such a word or phrase, in lower case."""
    actions: tuple[str, ...]
    """Those of `rounds.actions`, in their proper order."""
    other_names: Mapping[str, tuple[str, ...]]
    """The values of each further text column of `rounds`."""
    score_parts: Mapping[str, str]
    """Each column of `players` that adds up to the score, and its title."""
    endings: Mapping[str, str]
    """Each part of an `end_reason`, in words."""
    dearest: int
    """The cost of the developments that score by a bonus."""
    questions: Mapping[str, str]
    """What a person is asked, by the kind of decision."""

    def say(self, text: str) -> str:
        """The product's own text in this game's words. A user's text must not pass through."""

        def change(found: re.Match[str]) -> str:
            word = self.words[found[0].lower()]
            return word[0].upper() + word[1:] if found[0][0].isupper() else word

        phrases = "|".join(map(re.escape, sorted(self.words, key=len, reverse=True)))
        return re.sub(rf"(?i)(?<![\w{{-])(?:{phrases})\b", change, text) if phrases else text
