"""Drives a game's annotator: replays stored picks, and makes `events` or `situations` of them."""

from collections.abc import Callable, Sequence
from importlib import import_module

import numpy as np
import pyarrow as pa

from simkit.core.base.bindings import Table
from simkit.core.base.ruleset import BaseRuleset
from simkit.core.base.tables import option_columns
from simkit.core.errors import EngineError
from simkit.core.game import Annotation, StoredGame
from simkit.core.judging import Judge
from simkit.core.kernel.batch import TAPE_LENGTH, half_full
from simkit.core.kernel.keys import deal_key
from simkit.core.kernel.ledger import (
    BEFORE_ANY_PICK,
    CERTAIN,
    EVENT_CELLS,
    FIRST_ACTION,
    FIRST_GOAL,
    FIRST_RULE,
    NO_SOURCE,
    Ledger,
)
from simkit.core.play.columns import Cells, drain, lists_of, named, row_numbers

SITUATION_CELLS = 11
HOLDINGS = ("hand", "tableau", "goods")


class Annotator:
    """One thread's work on some stored games. With a judge, it makes `situations`."""

    def __init__(self, ruleset: BaseRuleset, actions: Sequence[str], judge: Judge | None) -> None:
        self.ruleset, self.actions, self.judge = ruleset, actions, judge
        package = ruleset.kernel.package
        self.replay = import_module(f"{package.rpartition('.')[0]}.annotator.replay")
        self.table, self.ledger = ruleset.kernel.new_table(), Ledger()
        self.journal = import_module(f"{package}.journal").Journal()
        self.journal.ledger = self.ledger
        self.linked = judge and judge.link(self.ledger)
        tapes = ("situations", "options", *HOLDINGS) if judge else ("events",)
        self.tapes = {name: getattr(self.ledger, name) for name in tapes}
        self.chunks: dict[str, list[Cells]] = {name: [] for name in tapes}
        self.picks = np.ctypeslib.as_array(self.ledger.picks.cells)

    def _drain(self) -> None:
        for name, tape in self.tapes.items():
            self.chunks[name].append(drain(tape))

    def _follow(self, picks: bytes) -> bool:
        """Whether each is one of its decision's options."""
        ledger = self.ledger
        self.picks[: len(picks)] = np.frombuffer(picks, np.uint8)
        ledger.picks.size, ledger.followed = len(picks), 0
        while True:
            self.replay.follow_picks(self.table, ledger)
            if any(map(half_full, self.tapes.values())):
                self._drain()
            else:
                return ledger.followed == len(picks)

    def _replay(self, picks: bytes) -> bool:
        self.table.journal, self.ledger.step = self.journal, BEFORE_ANY_PICK
        self.replay.open_accounts(self.table, self.ledger)
        starts = range(0, len(picks), TAPE_LENGTH)
        return all(self._follow(picks[at : at + TAPE_LENGTH]) for at in starts)

    def events_so_far(self, picks: bytes) -> pa.Table:
        """Those of one game that has been set up, and need not be over."""
        self._replay(picks)
        self._drain()
        return pa.table(self._events(np.concatenate(self.chunks["events"])))

    def _fits(self, game: StoredGame) -> bool:
        """Replay a game that has been set up. Whether it ends as it did when it was played."""
        table, ledger = self.table, self.ledger
        if not self._replay(game.picks) or table.phase != self.ruleset.kernel.phases["OVER"]:
            return False
        self.replay.close_accounts(table, ledger)
        if ledger.overflowed:
            raise EngineError(f"game {game.game_id}: too much happens between two decisions")
        return ledger.scores[: len(game.scores)] == game.scores

    def annotate(
        self, seed: int, games: Sequence[StoredGame], set_up: Callable[[Table, int], None]
    ) -> Annotation:
        """`set_up` makes a table ready for the deal with a key."""
        (name, tape), *_ = self.tapes.items()
        ends, misfits = [], []
        for game in games:
            set_up(self.table, deal_key(seed, game.deal))
            if not self._fits(game):
                misfits.append(game.game_id)
            ends.append(sum(map(len, self.chunks[name])) + tape.size)
        self._drain()
        cells = {name: np.concatenate(self.chunks.pop(name)) for name in self.tapes}
        rows = np.diff(ends, prepend=0) // (SITUATION_CELLS if self.judge else EVENT_CELLS)
        ids = np.repeat(np.array([game.game_id for game in games], np.int64), rows)
        columns = self._situations(cells, rows) if self.judge else self._events(cells["events"])
        table = pa.table({"game_id": ids, **columns})
        if misfits:
            table = table.filter(~np.isin(ids, misfits))
        return Annotation(table, misfits)

    def _sources(self) -> dict[int, str]:
        return {
            **dict(enumerate(self.ruleset.catalog.names)),
            **dict(enumerate((f"goal:{goal.name}" for goal in self.ruleset.goals), FIRST_GOAL)),
            **dict(enumerate(self.actions, FIRST_ACTION)),
            **dict(enumerate((rule.name.lower() for rule in self.replay.Rule), FIRST_RULE)),
        }

    def _events(self, cells: Cells) -> dict[str, object]:
        step, seat, number, phase, verb, card, source, amount = cells.reshape(-1, EVENT_CELLS).T
        sources = self._sources()
        codes = np.array(list(sources))
        return {
            "step": step,
            "seat": seat.astype(np.int8),
            "round": number.astype(np.int16),
            "phase": named(phase, [each.name.lower() for each in self.ruleset.kernel.phases]),
            "event": named(verb, [each.name.lower() for each in self.replay.Verb]),
            "card": named(card, self.ruleset.catalog.names, card == 0),
            "source": named(source, list(sources.values()), source == NO_SOURCE, codes),
            "amount": amount,
        }

    def _situations(self, cells: dict[str, Cells], rows: Cells) -> dict[str, object]:
        columns = cells["situations"].reshape(-1, SITUATION_CELLS).T
        seat, number, step, counts, *sizes, score, chosen, win_chance, loss = columns
        names = self.ruleset.catalog.names
        return {
            "step": row_numbers(rows),
            "seat": seat.astype(np.int8),
            "round": number.astype(np.int16),
            **option_columns(self.ruleset, step, cells["options"], counts, chosen),
            **{
                name: lists_of(named(cells[name], names), size)
                for name, size in zip(HOLDINGS, sizes, strict=True)
            },
            "score": score,
            "win_chance": win_chance / CERTAIN,
            "loss": loss / CERTAIN,
        }
