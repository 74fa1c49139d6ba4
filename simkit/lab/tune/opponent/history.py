"""A person's games against the opponent: from lines of text, a sheet, or play at the terminal."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from simkit.analysis.stats.wilson import Floats
from simkit.core.errors import InputError, mistakes_at, raise_all
from simkit.core.files.text_files import read_text
from simkit.core.game import Game
from simkit.core.tunables import value_in_words
from simkit.lab.player_skill import JudgedGame, judge_games, skill_likelihood
from simkit.lab.tune.opponent.history_sheet import read_history_sheet
from simkit.lab.tune.opponent.records import Record, is_record, read_lines, read_value
from simkit.lab.tune.opponent.set_ups import SetUps

MAX_RECORDS = 2000
_SHEETS = (".csv", ".tsv", ".xlsx", ".xls")

Sources = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]


@dataclass(frozen=True)
class History:
    """All that is known of how a person plays."""

    records: Sequence[Record]
    judged: Sequence[JudgedGame] = ()
    """Games whose picks tell of them. Those whose results do too are also among the records."""
    left_out: int = 0
    """Those that are not, since they had hints or other rules."""

    @property
    def games(self) -> int:
        """Each counted once."""
        return sum(record.games for record in self.records) + self.left_out

    @property
    def scored(self) -> int:
        """The games whose scores are known."""
        return sum(record.scores is not None for record in self.records)

    def picks_likelihood(self) -> Mapping[str, Floats]:
        """By style, the log-likelihood of each skill. Empty if no game was judged."""
        return skill_likelihood(self.judged) if self.judged else {}


def _other_rules(game: Game, set_ups: SetUps, world: str) -> Any:
    """All but the set-up, and the opponent's other worlds."""
    rules, opponent = game.resolved(), game.opponent()
    assert opponent is not None
    settings = rules["settings"] | {opponent.level_path[0]: None}
    values = {k: v for k, v in opponent.values(world).items() if k not in set_ups.keys}
    return rules | {"settings": settings}, values


def _record_of(played: JudgedGame, set_ups: SetUps) -> Record | None:
    """None unless its result is the person's own, in a game that the model knows."""
    opponent, world = played.game.opponent(), played.robot_world
    if played.helped or opponent is None or world not in set_ups.worlds:
        return None
    own, theirs = (_other_rules(g, set_ups, world) for g in (set_ups.scenario.game, played.game))
    if own != theirs:
        return None
    words = {key: value_in_words(opponent.values(world)[key]) for key in set_ups.keys}
    try:
        values = {key: read_value(key, text, set_ups) for key, text in words.items()}
    except InputError:
        return None
    scores = played.scores[played.seat], played.scores[-1]
    return Record(played.win, 1, opponent.printed_levels[0], values, world, scores)


def _read_file(path: Path, set_ups: SetUps) -> list[Record]:
    if path.suffix.lower() in _SHEETS or re.search(r"(?i)\bresult\b", text := read_text(path)):
        return read_history_sheet(path, set_ups)
    with mistakes_at(path):
        return read_lines(text, set_ups, numbered=True)


def read_history(sources: Sequence[object], folder: Path, set_ups: SetUps) -> History:
    """Each source is some lines, a file, or a folder of runs. Paths are relative to `folder`."""
    records: list[Record] = []
    judged: dict[tuple[Path, int, int], JudgedGame] = {}
    problems, read = [], set[Path]()
    for source in sources:
        try:
            if not isinstance(source, str | os.PathLike) or not os.fspath(source).strip():
                raise InputError(f"should name a sheet or a folder of games, not {source!r:.60}")
            path = folder / os.path.expanduser(source)
            if is_record(source) and not os.path.exists(path):
                records += read_lines(str(source), set_ups)
            elif os.path.isdir(path):
                judged |= {(g.folder.resolve(), g.game_id, g.seat): g for g in judge_games(path)}
            elif not os.path.exists(path) or path.resolve() not in read:
                records += _read_file(path, set_ups)
                read.add(path.resolve())
        except InputError as error:
            problems.append(error)
    raise_all(problems)
    counted = list(filter(None, (_record_of(game, set_ups) for game in judged.values())))
    records += counted
    if not records and not judged:
        raise InputError("has no games yet; add one, or tune for a bot with --bots")
    if len(records) > MAX_RECORDS:
        raise InputError(f"has at most {MAX_RECORDS:,} rows and lines, not {len(records):,}")
    return History(records, list(judged.values()), len(judged) - len(counted))
