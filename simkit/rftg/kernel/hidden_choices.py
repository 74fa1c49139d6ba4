"""Taking back the face-down choices that `deal_hidden` can only redraw at random.

Bots then make them again, as the step is played forward to the same decision.
"""

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import Record, Wide
from simkit.rftg.kernel.flow import advance, apply
from simkit.rftg.kernel.options import argument_of, go_to
from simkit.rftg.kernel.rules import NO_CARD
from simkit.rftg.kernel.table import Step, Table, player_at


class Mover(Record):
    """The decision to come back to."""

    picks: Wide
    seat: int
    step: int


def _choosing_step(table: Table) -> int:
    """The step whose choices lie face down, or -1. Start worlds do until the discards are made."""
    if table.step in (Step.ACTION, Step.DEVELOP, Step.SETTLE, Step.START_WORLD):
        return table.step
    opening = table.step == Step.DISCARD and table.task.then == Step.OPENING_DISCARDS
    return Step.START_WORLD if opening and table.rules.start_world_choice else -1


@exported
def take_back_choices(table: Table, mover: Mover) -> None:
    """Note the decision in `mover`, and go back to the first face-down choice."""
    mover.seat, mover.step = table.seat, table.step
    mover.picks = table.players[table.seat].picks
    step = _choosing_step(table)
    if step < 0:
        return
    for seat in range(table.rules.players):
        player = player_at(table, seat)
        if seat == mover.seat:
            continue
        if step == Step.ACTION:
            player.actions = player.shown
            player.prestige_action &= player.shown
        elif step == Step.START_WORLD:
            player.start_world = NO_CARD
        else:
            player.placing = NO_CARD
    go_to(table, step, 0)
    advance(table)


@exported
def is_back(table: Table, mover: Mover) -> bool:
    """Whether the mover's decision is reached. If not, another seat must pick; then ask again.

    The mover's options are then all that the rules give, even if some were hidden before.
    """
    player = player_at(table, mover.seat)
    if table.seat == mover.seat and table.step != mover.step:
        # The mover keeps the start world that it has chosen.
        apply(table, argument_of(table.options[0]) != player.start_world)
    player.picks = mover.picks
    return table.seat == mover.seat
