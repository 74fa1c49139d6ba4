"""A history as a sheet, with a row for each game."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from simkit.core.errors import InputError, raise_all
from simkit.core.files.sheet_blocks import heading_key
from simkit.core.files.sheets import read_sheet
from simkit.core.names import name_key
from simkit.lab.tune.opponent.records import (
    RESULTS,
    UNKNOWN,
    Record,
    read_level,
    read_result,
    read_score,
    read_value,
    read_world,
)
from simkit.lab.tune.opponent.set_ups import SetUps

_HEADINGS = {
    "result": (),
    "level": ("difficulty", "set_up", "setup"),
    "robot_world": ("world", "robot_start_world", "robot_s_start_world", "robot_s_world"),
    "my_score": ("score", "your_score", "player_score"),
    "robot_score": ("robot_s_score",),
}
"""Each column, and its other headings."""
_UNREAD = ("date", "game", "my_world", "my_start_world")


def _columns(set_ups: SetUps) -> dict[str, str]:
    """What each heading stands for. A set-up's values may be headed as on the card."""
    columns = {key: key for key in _HEADINGS}
    columns |= {heading: key for key, more in _HEADINGS.items() for heading in more}
    for key in set_ups.keys:
        columns |= {key: key, heading_key(set_ups.opponent.title(key)): key}
    return columns


def _read_cells(
    row: Mapping[str, str], columns: Mapping[str, str], readers: Mapping[str, Callable[[str], Any]]
) -> dict[str, Any]:
    """Those that are filled. Each line of an error begins with its column."""
    cells, problems = dict[str, Any](), []
    for heading, text in row.items():
        if name_key(text) not in UNKNOWN and (key := columns.get(heading)):
            try:
                value = readers[key](text)
                if cells.setdefault(key, value) != value:
                    raise InputError(f"another column gives a different {key}")
            except InputError as error:
                problems.append(error.at(f"column {heading}"))
    raise_all(problems)
    return cells


def _outcome(cells: Mapping[str, Any]) -> tuple[float, int, tuple[int, int] | None]:
    """The scores may stand for the result."""
    own, robot = cells.get("my_score"), cells.get("robot_score")
    if own is None or robot is None:
        if "result" not in cells:
            raise InputError("column result: needs won, lost or tied, or else both scores")
        wins, games, scores = cells["result"]
        return wins, games, scores
    share = 0.5 if own == robot else float(own > robot)
    wins, games, scores = cells.get("result", (share, 1, None))
    if games > 1:
        raise InputError(f"column result: is of {games:,} games, but scores are of one")
    if (own != robot and wins != share) or scores not in (None, (own, robot)):
        raise InputError(
            f"column result: does not fit the scores, {own} for you and {robot} for the robot;"
            " its score includes any handicap"
        )
    return wins, games, (own, robot)


def _record(cells: Mapping[str, Any], set_ups: SetUps) -> Record:
    levels = set_ups.opponent.printed_levels
    values = {key: cells[key] for key in set_ups.keys if key in cells}
    if "level" not in cells:
        printed = zip(*(set_ups.at_level(name, set_ups.worlds[0]) for name in levels), strict=True)
        needed = [key for key, each in zip(set_ups.keys, printed, strict=True) if len({*each}) > 1]
        if not set(needed) <= set(values):
            raise InputError(
                f"column level: needs a level, or the numbers from a card, or else the columns"
                f" {' and '.join(needed)}"
            )
    level, listed = cells.get("level", (levels[0], {}))
    if clashes := [key for key in values if listed.get(key, values[key]) != values[key]]:
        raise InputError(f"column level: its {clashes[0]} is not that of the column {clashes[0]}")
    wins, games, scores = _outcome(cells)
    return Record(wins, games, level, listed | values, cells.get("robot_world"), scores)


def read_history_sheet(path: Path, set_ups: SetUps) -> list[Record]:
    """Every mistake is reported at once, with its row."""
    columns = _columns(set_ups)
    readers: dict[str, Callable[[str], Any]] = {
        "result": read_result,
        "level": partial(read_level, set_ups=set_ups),
        "robot_world": partial(read_world, set_ups=set_ups),
        "my_score": read_score,
        "robot_score": read_score,
        **{key: partial(read_value, key, set_ups=set_ups) for key in set_ups.keys},
    }
    sheet = read_sheet(path, [*columns, *_UNREAD], set_ups.worlds, RESULTS)
    records, problems = [], list(sheet.problems)
    for number, row in sheet.rows:
        try:
            # A row that is numbered or dated ahead of its game holds none.
            if cells := _read_cells(row, columns, readers):
                records.append(_record(cells, set_ups))
        except InputError as error:
            problems += [f"{path}, row {number}, {line}" for line in str(error).splitlines()]
    raise_all(problems)
    return records
