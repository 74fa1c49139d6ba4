"""Loading a position, and scoring a tableau."""

import functools
import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from simkit.core.errors import InputError, mistakes_at
from simkit.core.files.json_files import read_position
from simkit.rftg.kernel.flow import advance
from simkit.rftg.kernel.journal import Journal
from simkit.rftg.positions.reader import Position, PositionReader, check_position
from simkit.rftg.ruleset import Ruleset
from simkit.rftg.settings import read_settings
from simkit.rftg.state import State


@functools.lru_cache(maxsize=32)
def _ruleset(scenario: str) -> Ruleset:
    settings = read_settings(json.loads(scenario))
    if settings.card_file or settings.goal_file or settings.position or settings.robot_file:
        raise InputError(
            "a position's scenario names no file; "
            "list changed cards under 'cards', and goals under 'goal_tiles'"
        )
    return Ruleset.from_settings(settings)


def _ruleset_for(position: Position) -> Ruleset:
    with mistakes_at("scenario"):
        players = 1 if "robot" in position.scenario else len(position.players)
        return _ruleset(json.dumps({"players": players, **position.scenario}))


def read_state(data: Any, pause: bool = False, narrate: bool = False) -> State:
    """With `pause`, the state stops with no decision when its phase ends.

    With `narrate`, its journal keeps every event.
    """
    position = check_position(data)
    ruleset = _ruleset_for(position)
    reader = PositionReader(ruleset, position)
    journal = reader.journal
    if narrate:
        journal = journal or Journal()
        journal.narrating = True
    reader.table.journal = journal
    reader.table.pause = pause
    advance(reader.table)
    return State(ruleset, reader.table, journal)


def load_position(source: str | Path | Mapping[str, Any]) -> State:
    """The state at a position, given as a file's path, as JSON text or as its values."""
    return read_position(source, read_state)


def score_tableau(
    cards: Iterable[str],
    *,
    chips: int = 0,
    goods: Iterable[str] = (),
    prestige: int = 0,
    set: str = "base",
    edition: int = 2,
) -> int:
    """The score of a tableau, without goals. `goods` names the worlds that hold one."""
    for key, names in {"cards": cards, "goods": goods}.items():
        if isinstance(names, str) or not isinstance(names, Iterable):
            raise InputError(f"{key}: give a list of card names, not {names!r:.60}")
    player = {"tableau": list(cards), "chips": chips, "goods": list(goods), "prestige": prestige}
    scenario = {"set": set, "edition": edition, "players": 2}
    ruleset = _ruleset(json.dumps(scenario, default=repr))
    try:
        position = check_position({"players": [player, {}]})
        return State(ruleset, PositionReader(ruleset, position, playable=False).table).scores[0]
    except InputError as error:
        raise InputError(str(error).replace("players[0]", "").lstrip(".: ")) from None
