"""A designer's keywords need no declaring, so a slip in one shows only across the whole deck."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from simkit.core.errors import nearest
from simkit.core.names import name_key
from simkit.core.pieces.language import Power, outside_names
from simkit.rftg.cards.card import Card
from simkit.rftg.powers.assembly import selections_of
from simkit.rftg.powers.keywords import ADJECTIVES, KEYWORDS, MAX_OWN_KEYWORDS, near_miss

SHORTEST_SLIP = 5
"""Shorter keywords, such as Psi and Phi, may well differ by one letter on purpose."""


def _named_by(power: Power) -> list[str]:
    return [word for selection in selections_of(power) for word in selection.own_keywords]


def _absent(power: Power, word: str, known: Sequence[str]) -> str:
    meant = near_miss(word, known) or nearest(word, known)
    whole = re.compile(rf"(?<!\w){re.escape(word)}(?!\w)")
    mended = outside_names(power.text, lambda text: whole.sub(str(meant), text))
    return f"no card has the keyword {word!r}; give it to one, or write the nearest: {mended!r}"


def keyword_mistakes(cards: Sequence[Card]) -> Iterator[tuple[str, str, str]]:
    """Keywords that a power names and no card has, and those that look like a slip for another."""
    cards = [card for card in cards if card.copies]
    own = [word for card in cards for word in card.keywords if word not in KEYWORDS]
    spelled, uses = {name_key(word): word for word in own}, Counter(map(name_key, own))
    if len(spelled) > MAX_OWN_KEYWORDS:
        return
    named = {name_key(word) for card in cards for power in card.powers for word in _named_by(power)}
    for card in cards:
        for power in card.powers:
            for word in dict.fromkeys(_named_by(power)):
                if name_key(word) not in spelled:
                    problem = _absent(power, word, [*spelled.values(), *ADJECTIVES])
                    yield card.name, power.timing.name.lower(), problem
        for word in card.keywords:
            key = name_key(word)
            if uses[key] == 1 and key not in named and len(key) >= SHORTEST_SLIP and key.isalpha():
                settled = [spelled[other] for other in spelled if uses[other] > 1 or other in named]
                if meant := near_miss(word, settled):
                    yield card.name, "keywords", f"only this card has {word!r}; is it {meant!r}?"
