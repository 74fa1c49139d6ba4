"""Which cards and goals a scenario plays with: the bundled ones, then the designer's changes."""

import csv
import functools
import json
from collections.abc import Iterable, Mapping
from importlib import resources
from typing import Any

from simkit.core.errors import InputError, raise_all, unknown
from simkit.rftg.cards import COLUMNS, POWER_COLUMNS, Card, cell_text, read_card, read_cells
from simkit.rftg.goal_tiles import GoalTile, read_goal
from simkit.rftg.language import rename
from simkit.rftg.phrases import look_up, name_key, plain
from simkit.rftg.settings import Settings

MAX_MISTAKES = 500
MAX_TABLES = 2000
_TABLE = 'cards."'
_NEW_NAME = "new_name"

Edit = tuple[str, Mapping[str, Any]]
"""A place to name in errors, and the cells to change, `name` among them."""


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


def printed_deck(settings: Settings) -> tuple[Card, ...]:
    """A scenario's cards before its edits. Solitaire leaves out the start worlds below 0."""
    cards = printed_cards(tuple(settings.sets), settings.edition)
    return tuple(card for card in cards if not settings.robot or (card.start_world or 0) >= 0)


@functools.cache
def printed_names() -> frozenset[str]:
    """The name of every published card, in any set."""
    return frozenset(row["name"] for row in _rows("cards.csv"))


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


def _spell_names(
    cells: Mapping[str, Any], names: Mapping[str, str], problems: list[str]
) -> dict[str, Any]:
    """The cells with each card that a power names spelled as that card spells it."""

    def spell(column: str, name: str) -> str:
        if name_key(name) not in names:
            problems.append(f"{column}: {unknown('card', name[:100], names.values())}")
        return names.get(name_key(name), name)

    return {
        column: rename(cell_text(cell), functools.partial(spell, column))
        if column in POWER_COLUMNS
        else cell
        for column, cell in cells.items()
    }


class _Editor:
    """A deck in the middle of its edits."""

    def __init__(self, cards: Iterable[Card], new_names: Iterable[str]) -> None:
        self.deck = {name_key(card.name): card for card in cards}
        self.names: dict[str, str] = {}
        for name in [*sorted(printed_names()), *map(plain, new_names)]:
            self.names.setdefault(name_key(name), name)
        self.unread: set[str] = set()

    def apply(self, cells: Mapping[str, Any]) -> list[str]:
        """Change or add one card. Each mistake returned begins with its column."""
        key = name_key(cells["name"])
        problems = [
            "name: a card cannot be renamed; set copies = 0 and add another"
            if column == _NEW_NAME
            else f"{column}: {unknown('field', column, COLUMNS[1:])}"
            for column in cells
            if column not in COLUMNS
        ]
        row = _spell_names(cells, self.names, problems) | {"name": self.names[key]}
        if key in self.deck or row.get("type"):
            try:
                old = self.deck[key].row() if key in self.deck else {}
                self.deck[key] = read_card(old | row)
            except InputError as error:
                self.unread.add(key)
                problems += str(error).splitlines()
            return problems
        mistakes = read_cells(row)[1]
        del mistakes["type"]
        if "name" not in mistakes and key not in self.unread:
            problems.append(f"name: {self._absent(row['name'])} (to add a card, give its type)")
        for column, mistake in mistakes.items():
            problems += str(mistake.at(column)).splitlines()
        return problems

    def _absent(self, name: str) -> str:
        if name in printed_names():
            return f"{name!r} is not in this scenario's deck"
        return str(unknown("card", name, [card.name for card in self.deck.values()]))


def edit_cards(cards: Iterable[Card], edits: Iterable[Edit]) -> tuple[Card, ...]:
    """Apply edits in order. A name that is not in the deck adds a card, if its `type` is given."""
    edits = list(edits)
    if not edits:
        return tuple(cards)
    editor = _Editor(cards, (cells["name"] for _, cells in edits))
    problems: list[str] = []
    for place, cells in edits:
        if len(problems) >= MAX_MISTAKES:
            problems.append(f"{place}: not checked from here on, after so many mistakes")
            break
        joint = "." if place.startswith(_TABLE) else ", column "
        problems += [place + joint + problem for problem in editor.apply(cells)]
    raise_all(problems)
    return tuple(editor.deck.values())


def inline_edits(settings: Settings) -> list[Edit]:
    """The scenario's `[cards."Name"]` tables."""
    if len(settings.cards) > MAX_TABLES:
        raise InputError(f"cards: at most {MAX_TABLES} tables, not {len(settings.cards)}")
    return [
        (
            _TABLE + json.dumps(name[:100], ensure_ascii=False)[1:],
            {_NEW_NAME if key == "name" else key: cell for key, cell in cells.items()}
            | {"name": name},
        )
        for name, cells in settings.cards.items()
    ]


def edits_from(printed: Iterable[Card], cards: Iterable[Card]) -> dict[str, dict[str, Any]]:
    """The `[cards]` tables that turn one deck into another."""
    old = {card.name: card.row() for card in printed}
    edits: dict[str, dict[str, Any]] = {}
    for card in cards:
        before = old.pop(card.name, {"name": card.name})
        if cells := {key: cell for key, cell in card.row().items() if before.get(key) != cell}:
            edits[card.name] = cells
    return edits | {name: {"copies": 0} for name in old}
