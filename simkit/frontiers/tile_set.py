"""Which tiles a scenario plays with: the stand-in set, then a file's rows and its own tables."""

import functools
from pathlib import Path

from simkit.core.editing import Edit, apply_edits, bundled_rows, inline_edits, sheet_edits
from simkit.core.errors import InputError, raise_all
from simkit.core.names import name_key
from simkit.core.sheets import read_sheet
from simkit.frontiers.settings import Settings
from simkit.frontiers.tiles import TILES, Tile


@functools.cache
def stand_in_tiles() -> tuple[Tile, ...]:
    """The bundled set."""
    return tuple(map(TILES.read, bundled_rows("frontiers_tiles.csv")))


def stand_in_names() -> frozenset[str]:
    """A power may name one of these though the scenario leaves it out."""
    return frozenset(tile.name for tile in stand_in_tiles())


def _file_edits(path: Path, problems: list[str]) -> list[Edit]:
    sheet = read_sheet(path, TILES.columns)
    problems += sheet.problems
    first_rows: dict[object, int] = {}
    rows: list[Edit] = []
    for number, cells in sheet.rows:
        place, name = f"{path}, row {number}", cells.setdefault("name", "")
        if (first := first_rows.setdefault(name_key(name) or number, number)) == number:
            rows.append((place, cells))
        else:
            problems.append(f"{place}, column name: {name!r:.100} is in row {first} too")
    return sheet_edits(rows, ())


def read_tiles(settings: Settings, folder: Path) -> tuple[Tile, ...]:
    """A file that is the whole set takes nothing from the stand-ins, whose values are guesses."""
    problems: list[str] = []
    edits = _file_edits(folder / settings.card_file, problems) if settings.card_file else []
    tiles = () if settings.card_file_only else stand_in_tiles()
    try:
        tiles = apply_edits(TILES, tiles, edits + inline_edits(settings.cards), stand_in_names())
    except InputError as error:
        problems.append(str(error))
    raise_all(problems)
    return tiles
