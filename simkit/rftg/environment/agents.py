"""Playing for an agent in Python: its delegate's picks, and a step of many games at once."""

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import Address, Key, Link, Record, ref, view
from simkit.core.kernel.arena import (
    Arena,
    Slot,
    Status,
    aim,
    seating_of,
    start_slot,
    stop_at,
    stop_at_end,
)
from simkit.core.kernel.delegation import Delegation, delegate
from simkit.core.kernel.encoding import Writer
from simkit.rftg.environment.encoding import write_view
from simkit.rftg.kernel.batch import play_on
from simkit.rftg.kernel.flow import advance, apply, clear_table, resume_from
from simkit.rftg.kernel.hidden import Start
from simkit.rftg.kernel.rules import Rules
from simkit.rftg.kernel.scoring import winners
from simkit.rftg.kernel.table import Ending, Phase, Table


class Games(Record):
    """An arena, and how its games begin."""

    rules: Link[Rules]
    start: Link[Start | None]
    arena: Arena


@exported
def pick_by_delegate(state: Address, memory: Address, options: int, key: Key) -> int:
    """A `PickFunction` around another."""
    return delegate(view(Delegation, memory), view(Table, state).step, state, options, key)


def _move(games: Games, slot: Slot, table: Table) -> None:
    """Python has checked the action."""
    if slot.status == Status.NEW:
        key, start = start_slot(games.arena, slot), games.start
        if start is None:
            clear_table(table, games.rules, key)
        else:
            resume_from(table, start, key)
        advance(table)
    elif slot.status == Status.ACTED:
        index = 0
        while games.arena.layout.actions[table.options[index]] != slot.action:
            index += 1
        apply(table, index)


@exported
def step_games(games: Games) -> None:
    """Play on in each slot that can, until it needs Python. Then show the agent its view."""
    arena = games.arena
    for index in range(arena.count):
        slot = ref(arena.slots[index])
        if slot.status > Status.ANSWERED:
            continue
        table = view(Table, slot.table)
        _move(games, slot, table)
        play_on(table, seating_of(arena, slot))
        if table.option_count > 0:
            stop_at(arena, slot, table.seat, table.step)
        else:
            stop_at_end(slot, winners(table), table.ending == Ending.ROUND_LIMIT)
        writer = Writer()
        if slot.status != Status.ASK_BOT:
            aim(writer, arena, index)
            write_view(table, slot.seat, writer)
        slot.stuck = writer.incomplete or (table.option_count == 0 and table.phase != Phase.OVER)
