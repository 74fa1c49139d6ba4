"""Which cards a scenario plays with: the bundled ones, then the designer's changes."""

import functools
from collections.abc import Iterable

from simkit.core.names import name_key
from simkit.core.pieces.editing import Edit, apply_edits, bundled_rows
from simkit.rftg.cards.card import CARDS, Card, read_card
from simkit.rftg.cards.own_keywords import keyword_mistakes
from simkit.rftg.settings import FIRST_ARC, Settings


@functools.cache
def printed_cards(sets: tuple[str, ...], edition: int) -> tuple[Card, ...]:
    """The published deck. A later set's row replaces an earlier row of the same name."""
    cards = {
        row["name"]: read_card(row)
        for row in bundled_rows("cards.csv")
        if row["set"] in sets and row["edition"] in ("", str(edition))
    }
    return tuple(cards.values())


def printed_deck(settings: Settings) -> tuple[Card, ...]:
    """A scenario's cards before its edits. Solitaire leaves out the start worlds below 0."""
    cards = printed_cards(tuple(settings.sets), settings.edition)
    return tuple(card for card in cards if not settings.robot or (card.start_world or 0) >= 0)


@functools.cache
def printed_names() -> frozenset[str]:
    """The name of every published card, in any set."""
    return frozenset(row["name"] for row in bundled_rows("cards.csv"))


def names_in_arcs(settings: Settings) -> frozenset[str]:
    """The published names of the first arc, and of a later one if it is in play."""
    sets = (*FIRST_ARC, *settings.sets)
    return frozenset(row["name"] for row in bundled_rows("cards.csv") if row["set"] in sets)


def _names_reserved(settings: Settings, new_names: Iterable[str]) -> frozenset[str]:
    """A designer's card keeps its own spelling of a name from a later arc that is not in play."""
    taken = set(map(name_key, new_names))
    free = {name for name in printed_names() if name_key(name) not in taken}
    return names_in_arcs(settings) | free


def edit_cards(
    cards: Iterable[Card], edits: Iterable[Edit], settings: Settings
) -> tuple[Card, ...]:
    """Apply edits in order. A name that is not in the deck adds a card, if its `type` is given."""
    edits = list(edits)
    new_names = (cells["name"] for _, cells in edits if cells.get("type"))
    return apply_edits(CARDS, cards, edits, _names_reserved(settings, new_names), keyword_mistakes)
