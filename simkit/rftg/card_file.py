"""A designer's card file: a CSV or .xlsx sheet with one card a row."""

from pathlib import Path

from simkit.core.cells import read_number
from simkit.core.editing import Edit, inline_edits, sheet_edits
from simkit.core.errors import InputError, raise_all, unknown
from simkit.core.names import name_key
from simkit.core.sheets import heading_key, read_sheet
from simkit.rftg.cards import COLUMNS
from simkit.rftg.deck import edit_cards, printed_cards
from simkit.rftg.settings import SETS, Settings

FILE_COLUMNS = (*COLUMNS, "set", "edition")
_SET_KEYS = {heading_key(words): name for name, title in SETS.items() for words in (name, title)}


def _set(text: str) -> str | None:
    if text and heading_key(text) not in _SET_KEYS:
        raise unknown("set", text[:60], SETS)
    return _SET_KEYS.get(heading_key(text))


def _rows_in_play(
    rows: list[tuple[int, dict[str, str]]], path: Path, settings: Settings, problems: list[str]
) -> list[Edit]:
    """One row for each card of the scenario's sets and edition: the latest set's."""
    by_card: dict[object, dict[str | None, tuple[int, Edit]]] = {}
    for number, cells in rows:
        place, card_set, edition = f"{path}, row {number}", None, None
        try:
            card_set = _set(cells.pop("set", ""))
        except InputError as error:
            problems.append(f"{place}, column set: {error}")
            continue
        try:
            edition = read_number(1, 2, None, cells.pop("edition", ""))
        except InputError as error:
            problems.append(f"{place}, column edition: {error}")
            continue
        if card_set not in (None, *settings.sets) or edition not in (None, settings.edition):
            continue
        name = cells.setdefault("name", "")
        by_set = by_card.setdefault(name_key(name) or number, {})
        twins = [
            row for key, (row, _) in by_set.items() if key == card_set or not (key and card_set)
        ]
        if twins:
            problems.append(f"{place}, column name: {name!r:.100} is in row {twins[0]} too")
        else:
            by_set[card_set] = (number, (place, cells))
    order = [None, *SETS]
    return [by_set[max(by_set, key=order.index)][1] for by_set in by_card.values()]


def file_edits(path: Path, settings: Settings) -> list[Edit]:
    """Each row as an edit for `deck.edit_cards`.

    If the sheet itself has mistakes, those in its cards and in the scenario's come with them.
    """
    sheet = read_sheet(path, FILE_COLUMNS)
    problems = sheet.problems
    printed = printed_cards(tuple(settings.sets), settings.edition)
    # Where the file is the whole deck, a published card still has the fields that it leaves out.
    under = printed if settings.card_file_only else ()
    edits = sheet_edits(_rows_in_play(sheet.rows, path, settings, problems), under)
    if problems:
        try:
            edit_cards(printed, edits + inline_edits(settings.cards))
        except InputError as error:
            problems.append(str(error))
        raise_all(problems)
    return edits
