"""What shared Python code calls in a game's kernel."""

from collections.abc import Callable
from enum import IntEnum
from importlib import import_module
from typing import Any

from simkit.core.compiling.native import PickFunction
from simkit.core.kernel.batch import Policies
from simkit.core.kernel.encoding import Writer
from simkit.core.kernel.offers import Offer

Table = Any
"""A game's whole state as one record.

Shared code reads its `seat`, `round`, `phase`, `step`, `ending`, `option_count` and `options`.
"""


class Bindings:
    """Every kernel has these classes and exported functions, in modules of the same names."""

    def __init__(self, package: str) -> None:
        table, flow, hidden, scoring, invariants, batch, handicap = (
            import_module(f"{package}.{name}")
            for name in ("table", "flow", "hidden", "scoring", "invariants", "batch", "handicap")
        )
        self.package = package
        self.new_table: Callable[[], Table] = table.Table
        self.phases: type[IntEnum] = table.Phase
        self.steps: type[IntEnum] = table.Step
        self.endings: type[IntEnum] = table.Ending
        self.advance: Callable[[Table], None] = flow.advance
        self.apply: Callable[[Table, int], None] = flow.apply
        self.copy_table: Callable[[Table, Table], None] = flow.copy_table
        self.deal_hidden: Callable[[Table, int], None] = hidden.deal_hidden
        self.winners: Callable[[Table], int] = scoring.winners
        self.faults: type[IntEnum] = invariants.Fault
        self.first_fault: Callable[[Table], int] = invariants.first_fault
        self.new_batch: Callable[[], Any] = batch.Batch
        self.play_batch: Callable[[Any], int] = batch.play_batch
        self.play_on: Callable[[Table, Policies], None] = batch.play_on
        self.bot_key: Callable[[Table], int] = batch.bot_key
        self.hide_barred: Callable[[Table, Any, Offer, int], int] = handicap.hide_barred
        self.pick_with_handicap: PickFunction = handicap.pick_with_handicap
        beside = f"{package.rpartition('.')[0]}.environment"
        encoding, agents = (import_module(f"{beside}.{name}") for name in ("encoding", "agents"))
        self.write_view: Callable[[Table, int, Writer], None] = encoding.write_view
        self.pick_by_delegate: PickFunction = agents.pick_by_delegate
        self.new_games: Callable[[], Any] = agents.Games
        self.step_games: Callable[[Any], None] = agents.step_games
