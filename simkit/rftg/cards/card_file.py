"""A designer's card file: a CSV or .xlsx sheet with one card a row."""

from pathlib import Path
from typing import NamedTuple

from simkit.core.errors import InputError, raise_all, unknown
from simkit.core.files.cells import NONE, SAME, read_number, says
from simkit.core.files.sheet_blocks import heading_key
from simkit.core.files.sheets import read_sheet
from simkit.core.names import name_key
from simkit.core.pieces.blanks import merged_edits, whole_set_edits
from simkit.core.pieces.editing import Edit, inline_edits
from simkit.rftg.cards.card import CARDS, COLUMNS, TYPES
from simkit.rftg.cards.deck import edit_cards, names_in_arcs, printed_cards, printed_deck
from simkit.rftg.settings import SETS, Settings

FILE_COLUMNS = (*COLUMNS, "set", "edition")
_SET_KEYS = {heading_key(words): name for name, title in SETS.items() for words in (name, title)}


class CardFile(NamedTuple):
    """What a card file gives one scenario."""

    edits: list[Edit]
    """Its rows, for `deck.edit_cards`."""
    remarks: list[str]


def _take_scope(cells: dict[str, str], column: str) -> str:
    """A row's `set` or `edition`, which is "" if the row is for any."""
    text = cells.pop(column, "")
    return "" if says(text, SAME) or says(text, NONE) else text


def _set(text: str) -> str | None:
    if text and heading_key(text) not in _SET_KEYS:
        raise unknown("set", text[:60], SETS)
    return _SET_KEYS.get(heading_key(text))


def _rows_in_play(
    rows: list[tuple[int, dict[str, str]]], path: Path, settings: Settings, problems: list[str]
) -> tuple[list[Edit], list[str]]:
    """The latest set's row for each card in play, and the names that have no row in play."""
    skipped: dict[str, str] = {}
    by_card: dict[object, dict[str | None, tuple[int, Edit]]] = {}
    for number, cells in rows:
        place, card_set, edition = f"{path}, row {number}", None, None
        try:
            card_set = _set(_take_scope(cells, "set"))
        except InputError as error:
            problems.append(f"{place}, column set: {error}")
            continue
        try:
            edition = read_number(1, 2, None, _take_scope(cells, "edition"))
        except InputError as error:
            problems.append(f"{place}, column edition: {error}")
            continue
        name = cells.setdefault("name", "")
        if card_set not in (None, *settings.sets) or edition not in (None, settings.edition):
            skipped[name_key(name)] = name
            continue
        by_set = by_card.setdefault(name_key(name) or number, {})
        twins = [
            row for key, (row, _) in by_set.items() if key == card_set or not (key and card_set)
        ]
        if twins:
            problems.append(f"{place}, column name: {name!r:.100} is in row {twins[0]} too")
        else:
            by_set[card_set] = (number, (place, cells))
    order = [None, *SETS]
    latest = [by_set[max(by_set, key=order.index)][1] for by_set in by_card.values()]
    return latest, [name for key, name in skipped.items() if key not in by_card]


def read_card_file(path: Path, settings: Settings) -> CardFile:
    """If the sheet itself has mistakes, those in its cards and in the scenario's come with them."""
    sheet = read_sheet(path, FILE_COLUMNS, names_in_arcs(settings), TYPES, ["condition"])
    problems = sheet.problems
    rows, skipped = _rows_in_play(sheet.rows, path, settings, problems)
    if settings.card_file_only:
        printed = printed_cards(tuple(settings.sets), settings.edition)
        edits = whole_set_edits(rows, printed, inherit=True)
    else:
        printed = printed_deck(settings)
        edits = merged_edits(CARDS, rows, printed, problems)
    if problems:
        try:
            edit_cards(printed, edits + inline_edits(settings.cards), settings)
        except InputError as error:
            problems.append(str(error))
        raise_all(problems)
    remark = f"{settings.card_file}: not used, being for another set or edition: "
    return CardFile(edits, [remark + ", ".join(skipped)] if skipped else [])
