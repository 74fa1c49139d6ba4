"""Where a rollout can do without a run of the net."""

from simkit.core.compiling.native import Key
from simkit.core.kernel.keys import derive
from simkit.rftg.kernel.consume import is_free_gain, takes_goods
from simkit.rftg.kernel.options import Move, argument_of, move_of
from simkit.rftg.kernel.parts import ANY_KIND, Effect, Flag, Power
from simkit.rftg.kernel.produce import counts_goods
from simkit.rftg.kernel.rewards import vp_multiplier
from simkit.rftg.kernel.table import (
    Phase,
    Player,
    Step,
    Table,
    has_effect,
    phase_actions,
    player_at,
    power_at,
)

from ...expert.kernel.hooks import NO_OPTION
from .goods import goods_power_worth, sale_worth, spending_worth, windfall_worth

STEPS = len(Step)
FIRST = 1 << 20
VP_WORTH = 100
CARD_WORTH = 60


def sorts_cards(step: int) -> bool:
    """Whether a step chooses, one pick at a time, which cards a seat is left with."""
    return step in (Step.PAY, Step.DISCARD, Step.HAND_LIMIT, Step.EXPLORE)


def is_unseen_in_time(table: Table, root_seat: int, last_round: int) -> bool:
    """Whether another seat's pick cannot come to light before the look-ahead ends."""
    if table.round > last_round:
        watching = has_effect(player_at(table, root_seat), Effect.CHOOSE_LAST)
        return table.step == Step.ACTION and not watching
    if table.round < last_round or not sorts_cards(table.step):
        return False
    # Which cards it keeps matters only if it may still place one.
    for phase in range(max(Phase.DEVELOP, table.phase + 1), Phase.CONSUME):
        if table.selected & phase_actions(phase):
            return False
    return True


def _consuming_worth(table: Table, player: Player, power: Power) -> int:
    """Free draws come first, then the power that gives most for each good."""
    if is_free_gain(power):
        return FIRST
    if not takes_goods(power):
        return 0
    points = power.vp * vp_multiplier(table, player, power) + power.prestige
    gain = VP_WORTH * points + CARD_WORTH * power.cards
    return goods_power_worth(table, player, power, gain, CARD_WORTH)


def _routine_worth(table: Table, player: Player, move: int, argument: int) -> int:
    """Above 0 for an option that costs no card."""
    if move == Move.SELL:
        return 1 + sale_worth(table, player, argument)
    if move == Move.SPEND:
        return spending_worth(table, player, argument)
    if move == Move.PRODUCE:
        return 1 + windfall_worth(table, player, argument)
    if move != Move.USE:
        return 0
    power = power_at(table, argument)
    if table.step == Step.CONSUME:
        return _consuming_worth(table, player, power)
    free = power.flags & Flag.MAY == 0 and not counts_goods(power)
    return free * (1 + (power.kinds != ANY_KIND))


def routine_pick(table: Table) -> int:
    """What to do with goods, by rule of thumb; `NO_OPTION` for any other decision."""
    best, best_worth = NO_OPTION, 0
    if table.phase in (Phase.CONSUME, Phase.PRODUCE):
        player = player_at(table, table.seat)
        for index in range(table.option_count):
            option = table.options[index]
            worth = _routine_worth(table, player, move_of(option), argument_of(option))
            if worth > best_worth:
                best, best_worth = index, worth
    return best


def situation_of(table: Table) -> Key:
    """A hash of what most decides a rival's pick.

    Once nothing more can be placed, it matters how many cards it holds and not which, so the
    situation is the same in every world.
    """
    player = player_at(table, table.seat)
    moment = ((table.round * 16 + table.phase) * STEPS + table.step) * 8 + table.seat
    situation = derive(derive(moment, player.hand.size), table.option_count)
    if table.step == Step.CONSUME_CARD:
        return derive(situation, table.task.count)
    for option in table.options[: table.option_count]:
        situation = derive(situation, option)
    if table.step == Step.ACTION:
        situation = derive(situation, table.stir)
    elif table.phase >= Phase.CONSUME:
        return situation
    return derive(situation ^ table.key, player.actions | player.prestige_action << 10)
