"""Which cards and goals a scenario plays with: the bundled ones, then the designer's changes."""

import csv
import functools
from collections.abc import Iterable, Mapping
from importlib import resources
from typing import Any

from simkit.core.errors import InputError, raise_all, unknown
from simkit.rftg.cards import COLUMNS, Card, read_card
from simkit.rftg.goal_tiles import GoalTile, read_goal
from simkit.rftg.phrases import look_up, name_key
from simkit.rftg.settings import Settings


@functools.cache
def _rows(file_name: str) -> list[dict[str, str]]:
    text = resources.files("simkit_data").joinpath(file_name).read_text(encoding="utf-8")
    return list(csv.DictReader(text.splitlines()))


@functools.cache
def printed_cards(sets: tuple[str, ...], edition: int) -> tuple[Card, ...]:
    """The published deck. A later set's row replaces an earlier row of the same name."""
    cards = {
        row["name"]: read_card(row)
        for row in _rows("cards.csv")
        if row["set"] in sets and row["edition"] in ("", str(edition))
    }
    return tuple(cards.values())


def printed_names() -> set[str]:
    """The name of every published card, in any set."""
    return {row["name"] for row in _rows("cards.csv")}


def goal_pool(settings: Settings) -> tuple[GoalTile, ...]:
    """The goals to draw from, or those that the scenario fixes."""
    if not settings.goals:
        return ()
    column = f"set_edition_{settings.edition}"
    pool = {row["name"]: row for row in _rows("goals.csv") if row[column] in settings.sets}
    if settings.goals is True:
        return tuple(map(read_goal, pool.values()))
    sets = {row["name"]: row[column] for row in _rows("goals.csv")}
    try:
        names = [look_up("goal", name, sets) for name in settings.goals]
        raise_all(f"{name!r} needs the set {sets[name]!r}" for name in names if name not in pool)
        raise_all(f"{name!r} is listed twice" for name in pool if names.count(name) > 1)
    except InputError as error:
        raise error.at("goals") from None
    return tuple(read_goal(row) for name, row in pool.items() if name in names)


def edit_cards(
    cards: Iterable[Card], edits: Iterable[tuple[str, Mapping[str, Any]]]
) -> tuple[Card, ...]:
    """Apply edits, each a place to name in errors and the cells to change, `name` among them.

    A name that is not in the deck adds a card, provided that the edit gives its `type`.
    """
    deck = {name_key(card.name): card for card in cards}
    problems = []
    for place, cells in edits:
        old = deck.get(name_key(str(cells["name"])))
        try:
            raise_all(unknown("field", key, COLUMNS) for key in cells if key not in COLUMNS)
            if old is None and not cells.get("type"):
                hint = unknown("card", cells["name"], [card.name for card in deck.values()])
                raise InputError(f"{hint} (to add a card, give its type)")
            card = read_card({**old.row(), **cells, "name": old.name} if old else cells)
            deck[name_key(card.name)] = card
        except InputError as error:
            problems.append(error.at(place))
    raise_all(problems)
    return tuple(deck.values())


def inline_edits(settings: Settings) -> list[tuple[str, Mapping[str, Any]]]:
    """The scenario's `[cards."Name"]` tables."""
    raise_all(
        f'cards."{name}": a card cannot be renamed; set copies = 0 and add another'
        for name, cells in settings.cards.items()
        if "name" in cells
    )
    return [(f'cards."{name}"', {**cells, "name": name}) for name, cells in settings.cards.items()]


def edits_from(printed: Iterable[Card], cards: Iterable[Card]) -> dict[str, dict[str, Any]]:
    """The `[cards]` tables that turn one deck into another."""
    old = {card.name: card.row() for card in printed}
    edits: dict[str, dict[str, Any]] = {}
    for card in cards:
        before = old.pop(card.name, {"name": card.name})
        if cells := {key: cell for key, cell in card.row().items() if before.get(key) != cell}:
            edits[card.name] = cells
    return edits | {name: {"copies": 0} for name in old}
