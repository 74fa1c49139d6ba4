"""II: Develop, up to the choice of a card. `placement` has the rest."""

from simkit.rftg.kernel.moves import reward
from simkit.rftg.kernel.options import go_to, next_seat
from simkit.rftg.kernel.powers import reset_uses
from simkit.rftg.kernel.prices import ask_discards, invoke
from simkit.rftg.kernel.rules import Effect, Power, Timing
from simkit.rftg.kernel.table import Player, Step, Table, player_at, slot_power


def _draws_first(power: Power) -> bool:
    return power.effect in (Effect.GAIN, Effect.DRAW_AND_DISCARD_FIRST)


def begin_develop(table: Table) -> None:
    """Start the phase."""
    reset_uses(table, Timing.DEVELOP)
    draws = False
    for seat in range(table.rules.players):
        player = player_at(table, seat)
        for slot in range(player.first_slot[Timing.DEVELOP], player.first_slot[Timing.SETTLE]):
            draws |= _draws_first(slot_power(table, player, slot))
    go_to(table, Step.BEFORE_DEVELOP if draws else Step.DEVELOP, 0)


def step_before_develop(table: Table, player: Player) -> None:
    """Make every draw at the start of the phase, then one discard for each power that asks."""
    discards = 0
    for slot in range(player.first_slot[Timing.DEVELOP], player.first_slot[Timing.SETTLE]):
        power = slot_power(table, player, slot)
        if player.uses_left[slot] and _draws_first(power):
            invoke(table, player, slot)
            reward(table, player, power, 1)
            discards += power.effect == Effect.DRAW_AND_DISCARD_FIRST
    if discards:
        ask_discards(table, discards, Step.BEFORE_DEVELOP)
    else:
        next_seat(table, Step.BEFORE_DEVELOP, Step.DEVELOP)
