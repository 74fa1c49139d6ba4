"""Which cards and goals a scenario plays with: the bundled ones, then the designer's changes."""

import functools
from collections.abc import Iterable

from simkit.core.errors import mistakes_at, raise_all
from simkit.core.names import look_up
from simkit.core.pieces.editing import Edit, apply_edits, bundled_rows
from simkit.rftg.cards.card import CARDS, Card, read_card
from simkit.rftg.cards.goal_tiles import GoalTile, read_goal
from simkit.rftg.settings import Settings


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


def goal_pool(settings: Settings) -> tuple[GoalTile, ...]:
    """The goals to draw from, or those that the scenario fixes."""
    if not settings.goals:
        return ()
    column = f"set_edition_{settings.edition}"
    pool = {row["name"]: row for row in bundled_rows("goals.csv") if row[column] in settings.sets}
    if settings.goals is True:
        return tuple(map(read_goal, pool.values()))
    sets = {row["name"]: row[column] for row in bundled_rows("goals.csv")}
    with mistakes_at("goals"):
        names = [look_up("goal", name, sets) for name in settings.goals]
        raise_all(f"{name!r} needs the set {sets[name]!r}" for name in names if name not in pool)
        raise_all(f"{name!r} is listed twice" for name in pool if names.count(name) > 1)
    return tuple(read_goal(row) for name, row in pool.items() if name in names)


def edit_cards(cards: Iterable[Card], edits: Iterable[Edit]) -> tuple[Card, ...]:
    """Apply edits in order. A name that is not in the deck adds a card, if its `type` is given."""
    return apply_edits(CARDS, cards, edits, printed_names())
