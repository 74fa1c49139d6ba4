"""Playing a game on from the middle, with no log."""

from typing import Annotated

from simkit.core.compiled import exported
from simkit.core.kernel.batch import Halt, Policy
from simkit.core.native import Record, address_of, call_pick, ref
from simkit.rftg.kernel.batch import bot_key
from simkit.rftg.kernel.flow import apply
from simkit.rftg.kernel.rules import MAX_PLAYERS
from simkit.rftg.kernel.table import Table


class Policies(Record):
    """The bot in each seat."""

    seats: Annotated[list[Policy], MAX_PLAYERS]


@exported
def let_bot_pick(table: Table, policies: Policies) -> int:
    """Apply the pick of the seat to move. Returns `Halt.FINISHED`, or why it could not."""
    policy = ref(policies.seats[table.seat])
    if policy.function == 0:
        return Halt.ASK_BOT
    answer = call_pick(
        policy.function, address_of(table), policy.memory, table.option_count, bot_key(table)
    )
    if not 0 <= answer < table.option_count:
        return Halt.ILLEGAL_PICK
    apply(table, answer)
    return Halt.FINISHED


@exported
def play_on(table: Table, policies: Policies) -> None:
    """Play until the game ends, or a seat has to be asked from Python."""
    while table.option_count > 0:
        if let_bot_pick(table, policies) != Halt.FINISHED:
            return
