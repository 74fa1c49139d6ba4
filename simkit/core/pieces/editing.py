"""A designer's changes to a game's cards or tiles."""

import csv
import functools
import json
from collections.abc import Callable, Collection, Iterable, Mapping
from importlib import resources
from typing import Any, Generic

from simkit.core.errors import MAX_MISTAKES, InputError, raise_all, unknown
from simkit.core.files.cells import SAME, cell_text, says
from simkit.core.names import name_key, plain
from simkit.core.pieces.piece import Form, P, Piece

MAX_TABLES = 2000
_TABLE = 'cards."'
_NEW_NAME = "new_name"

Edit = tuple[str, Mapping[str, Any]]
"""A place to name in errors, and the cells to change, `name` among them."""
SetCheck = Callable[[tuple[P, ...]], Iterable[tuple[str, str, str]]]
"""Finds what is wrong only in the whole set: each time a piece's name, a column and the problem."""


@functools.cache
def bundled_rows(file_name: str) -> list[dict[str, str]]:
    """A sheet in `data`."""
    text = resources.files("simkit_data").joinpath(file_name).read_text(encoding="utf-8")
    return list(csv.DictReader(text.splitlines()))


class _Editor(Generic[P]):
    """A set in the middle of its edits."""

    def __init__(
        self, form: Form[P], pieces: Iterable[P], printed: Collection[str], new: Iterable[str]
    ) -> None:
        self.form, self.printed = form, printed
        self.deck = {name_key(piece.name): piece for piece in pieces}
        self.names: dict[str, str] = {}
        for name in [*sorted(printed), *map(plain, new)]:
            self.names.setdefault(name_key(name), name)
        self.unread: set[str] = set()

    def _spell_names(self, cells: Mapping[str, Any], problems: list[str]) -> dict[str, Any]:
        """The cells with each piece that a power names spelled as that piece spells it."""
        language, names = self.form.language, self.names

        def spell(column: str, name: str) -> str:
            if name_key(name) not in names:
                problems.append(f"{column}: {unknown(language.noun, name[:100], names.values())}")
            return names.get(name_key(name), name)

        return {
            column: language.rename(cell_text(cell), functools.partial(spell, column))
            if column in language.columns
            else cell
            for column, cell in cells.items()
        }

    def apply(self, cells: Mapping[str, Any]) -> list[str]:
        """Change or add one piece. Each mistake returned begins with its column."""
        key, form = name_key(cells["name"]), self.form
        problems = [
            f"name: a {form.noun} cannot be renamed; set copies = 0 and add another"
            if column == _NEW_NAME
            else f"{column}: {unknown('field', column, form.columns[1:])}"
            for column in cells
            if column not in form.columns
        ]
        same = [column for column in form.columns[1:] if says(cells.get(column), SAME)]
        given = {column: cell for column, cell in cells.items() if column not in same}
        row = self._spell_names(given, problems) | {"name": self.names[key]}
        if key not in self.deck and key not in self.unread and row.get("type"):
            problems += [
                f"{column}: {row['name']!r:.100} is a new {form.noun}, so it has no value to keep "
                f"the {SAME}; give one, or leave it out"
                for column in same
            ]
        if key in self.deck or row.get("type"):
            try:
                old = self.deck[key].row() if key in self.deck else {}
                self.deck[key] = form.read(old | row)
            except InputError as error:
                self.unread.add(key)
                problems += str(error).splitlines()
            return problems
        mistakes = form.read_cells(row)[1]
        del mistakes["type"]
        if "name" not in mistakes and key not in self.unread:
            hint = f"to add a {form.noun}, give its type"
            problems.append(f"name: {self._absent(row['name'])} ({hint})")
        for column, mistake in mistakes.items():
            problems += str(mistake.at(column)).splitlines()
        return problems

    def _absent(self, name: str) -> str:
        if name in self.printed:
            return f"{name!r} is not in this scenario's deck"
        return str(unknown(self.form.noun, name, [piece.name for piece in self.deck.values()]))


def _at(place: str, problem: str) -> str:
    """A mistake that begins with its column, after its table or its row."""
    return place + ("." if place.startswith(_TABLE) else ", column ") + problem


def apply_edits(
    form: Form[P],
    pieces: Iterable[P],
    edits: Iterable[Edit],
    printed: Collection[str],
    check_set: SetCheck[P] = lambda _: (),
) -> tuple[P, ...]:
    """A new name adds a piece, if its `type` is given. `printed` has every bundled one's name."""
    edits = list(edits)
    if not edits:
        return tuple(pieces)
    editor = _Editor(form, pieces, printed, (cells["name"] for _, cells in edits))
    problems: list[str] = []
    for place, cells in edits:
        if len(problems) >= MAX_MISTAKES:
            problems.append(f"{place}: not checked from here on, after so many mistakes")
            break
        problems += [_at(place, problem) for problem in editor.apply(cells)]
    raise_all(problems)
    places = {(name_key(cells["name"]), key): place for place, cells in edits for key in cells}
    raise_all(
        _at(places[name_key(name), column], f"{column}: {problem}")
        for name, column, problem in check_set(tuple(editor.deck.values()))
        if (name_key(name), column) in places
    )
    return tuple(editor.deck.values())


def inline_edits(tables: Mapping[str, Mapping[str, Any]]) -> list[Edit]:
    """A scenario's `[cards."Name"]` tables."""
    if len(tables) > MAX_TABLES:
        raise InputError(f"cards: at most {MAX_TABLES} tables, not {len(tables)}")
    return [
        (
            _TABLE + json.dumps(name[:100], ensure_ascii=False)[1:],
            {_NEW_NAME if key == "name" else key: cell for key, cell in cells.items()}
            | {"name": name},
        )
        for name, cells in tables.items()
    ]


def edits_from(printed: Iterable[Piece], cards: Iterable[Piece]) -> dict[str, dict[str, Any]]:
    """The `[cards]` tables that turn one set into another."""
    old = {card.name: card.row() for card in printed}
    edits: dict[str, dict[str, Any]] = {}
    for card in cards:
        before = old.pop(card.name, {"name": card.name})
        if cells := {key: cell for key, cell in card.row().items() if before.get(key) != cell}:
            edits[card.name] = cells
    return edits | {name: {"copies": 0} for name in old}
