"""A designer's changes to the goals, from a sheet and from the scenario's tables."""

import functools
import json
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from simkit.core.errors import MAX_MISTAKES, InputError, mistakes_at, raise_all, unknown
from simkit.core.files.cells import NONE, SAME, cell_text, read_name, read_number, read_type, says
from simkit.core.files.sheets import read_sheet
from simkit.core.names import name_key, plain
from simkit.core.pieces.editing import MAX_TABLES, Edit, bundled_rows
from simkit.rftg.cards.card import COLUMNS as CARD_COLUMNS
from simkit.rftg.cards.goal_tiles import GoalTile, read_goal
from simkit.rftg.settings import MAX_GOAL_VP

COLUMNS = ("name", "type", "condition", "vp", "copies")
TYPES = dict.fromkeys(("first", "most"))
_TABLE = "goal_tiles."
_NEW_NAME = "new_name"


def _read_condition(text: str) -> str:
    if not plain(text):
        raise InputError("a goal needs a condition, such as '3+ military worlds'")
    return plain(text)


_READERS: dict[str, Callable[[str], Any]] = {
    "name": functools.partial(read_name, "goal"),
    "type": functools.partial(read_type, "goal", TYPES),
    "condition": _read_condition,
    "vp": functools.partial(read_number, 0, MAX_GOAL_VP, None),
    "copies": functools.partial(read_number, 0, 1, 1),
}
_ALWAYS_THERE = ("type", "condition", "copies")
"""Every goal has these, so a blank cannot erase them."""


class EditedGoals(NamedTuple):
    """Every goal that a scenario can name."""

    tiles: dict[str, GoalTile]
    """By name: the published goals of all sets, and then the designer's own."""
    copies: dict[str, int]
    """For each goal that the designer gave: 1, or 0 if it is removed."""


@functools.cache
def published_goals() -> Mapping[str, GoalTile]:
    """Those of every set, by name."""
    return {row["name"]: read_goal(row) for row in bundled_rows("goals.csv")}


class _Editor:
    """The goals in the middle of their edits."""

    def __init__(self) -> None:
        self.goals = EditedGoals(dict(published_goals()), {})
        self.names = {name_key(name): name for name in published_goals()}
        self.unread: set[str] = set()

    def apply(self, cells: Mapping[str, Any]) -> list[str]:
        """Change, add or remove one goal. Each mistake returned begins with its column."""
        problems = [
            "name: a goal cannot be renamed; set copies = 0 and add another"
            if column == _NEW_NAME
            else f"{column}: {unknown('field', column, COLUMNS[1:])}"
            for column in cells
            if column not in COLUMNS
        ]
        key = name_key(cells["name"])
        old = self.goals.tiles.get(self.names.get(key, ""))
        if old is None and key in self.unread:
            return problems
        if old is None and key and not plain(cell_text(cells.get("type"))):
            absent = unknown("goal", cells["name"][:100], self.goals.tiles)
            return [*problems, f"name: {absent} (to add a goal, give its type: first or most)"]
        row = self._read_cells(old, cells, problems)
        try:
            if {"type", "condition"} <= row.keys():
                with mistakes_at("condition"):
                    tile = read_goal({"name": ""} | row)
        except InputError as error:
            problems += str(error).splitlines()
        if problems:
            self.unread.add(key)
            return problems
        self.names[key] = tile.name
        self.goals.tiles[tile.name], self.goals.copies[tile.name] = tile, row["copies"]
        return []

    def _read_cells(
        self, old: GoalTile | None, cells: Mapping[str, Any], problems: list[str]
    ) -> dict[str, Any]:
        """The values of the cells that can be read, with the old ones where none is given."""
        kept = old.row() | {"copies": self.goals.copies.get(old.name)} if old else {}
        row = {"name": old.name} if old else {}
        for column in COLUMNS[len(row) :]:
            text = cell_text(cells.get(column, kept.get(column)))
            if column != "name" and says(text, NONE):
                text = "0" if column == "copies" else ""
            elif old and (says(text, SAME) or (column in _ALWAYS_THERE and not plain(text))):
                text = cell_text(kept.get(column))
            elif column != "name" and says(text, SAME):
                problems.append(f"{column}: a new goal has no value to keep the {SAME}")
                continue
            try:
                row[column] = _READERS[column](text)
            except InputError as error:
                problems.append(f"{column}: {error}")
        return row


def edit_goals(edits: Iterable[Edit]) -> EditedGoals:
    """Apply edits in order. A new name adds a goal, if its `type` is given."""
    editor, problems = _Editor(), list[str]()
    for place, cells in edits:
        if len(problems) > MAX_MISTAKES + 1:
            break
        joint = "." if place.startswith(f'{_TABLE}"') else ", column "
        problems += [place + joint + problem for problem in editor.apply(cells)]
    raise_all(problems)
    return editor.goals


def inline_goal_edits(tables: Mapping[str, Mapping[str, Any]]) -> list[Edit]:
    """A scenario's `[goal_tiles."Name"]` tables."""
    if len(tables) > MAX_TABLES:
        raise InputError(f"goal_tiles: at most {MAX_TABLES} tables, not {len(tables)}")
    return [
        (
            _TABLE + json.dumps(name[:100], ensure_ascii=False),
            {_NEW_NAME if key == "name" else key: cell for key, cell in cells.items()}
            | {"name": name},
        )
        for name, cells in tables.items()
    ]


def read_goal_file(path: Path) -> list[Edit]:
    """A sheet's rows. If the sheet itself has mistakes, those in its goals come with them."""
    of_cards = [column for column in CARD_COLUMNS if column not in COLUMNS]
    sheet = read_sheet(path, COLUMNS, published_goals(), TYPES, of_cards)
    edits, first_rows = list[Edit](), dict[object, int]()
    for number, cells in sheet.rows:
        place, name = f"{path}, row {number}", cells.setdefault("name", "")
        first = first_rows.setdefault(name_key(name) or number, number)
        if first == number:
            edits.append((place, cells))
        else:
            sheet.problems.append(f"{place}, column name: {name!r:.100} is in row {first} too")
    if sheet.problems:
        try:
            edit_goals(edits)
        except InputError as error:
            sheet.problems.append(str(error))
        raise_all(sheet.problems)
    return edits
