"""Which tiles a scenario plays with: the stand-in set, then a file's rows and its own tables."""

import functools
from pathlib import Path

from simkit.core.errors import InputError, raise_all
from simkit.core.files.sheets import read_sheet
from simkit.core.names import name_key
from simkit.core.pieces.blanks import merged_edits, whole_set_edits
from simkit.core.pieces.editing import Edit, apply_edits, bundled_rows, inline_edits
from simkit.frontiers.settings import Settings
from simkit.frontiers.tiles.tile import TILES, TYPES, Tile


@functools.cache
def stand_in_tiles() -> tuple[Tile, ...]:
    """The bundled set."""
    return tuple(map(TILES.read, bundled_rows("frontiers_tiles.csv")))


def stand_in_names() -> frozenset[str]:
    """A power may name one of these though the scenario leaves it out."""
    return frozenset(tile.name for tile in stand_in_tiles())


def _file_edits(path: Path, whole_set: bool, problems: list[str]) -> list[Edit]:
    sheet = read_sheet(path, TILES.columns, stand_in_names(), TYPES)
    problems += sheet.problems
    first_rows: dict[object, int] = {}
    rows: list[Edit] = []
    for number, cells in sheet.rows:
        place, name = f"{path}, row {number}", cells.setdefault("name", "")
        if (first := first_rows.setdefault(name_key(name) or number, number)) == number:
            rows.append((place, cells))
        else:
            problems.append(f"{place}, column name: {name!r:.100} is in row {first} too")
    if whole_set:
        return whole_set_edits(rows, stand_in_tiles(), inherit=False)
    return merged_edits(TILES, rows, stand_in_tiles(), problems)


def read_tiles(settings: Settings, folder: Path) -> tuple[Tile, ...]:
    """A file that is the whole set takes from the stand-ins only what it calls `same`."""
    problems: list[str] = []
    file, whole_set = settings.card_file, settings.card_file_only
    edits = _file_edits(folder / file, whole_set, problems) if file else []
    tiles = () if whole_set else stand_in_tiles()
    try:
        tiles = apply_edits(TILES, tiles, edits + inline_edits(settings.cards), stand_in_names())
    except InputError as error:
        problems.append(str(error))
    raise_all(problems)
    return tiles
