"""Plain blunders, which the built-in bots leave out of their options."""

from simkit.core.compiling.native import Key, bit64, ref, seldom
from simkit.rftg.kernel.costs import can_develop, can_settle
from simkit.rftg.kernel.means import Means, count_means
from simkit.rftg.kernel.options import Move, argument_of, move_of
from simkit.rftg.kernel.parts import Effect, Power
from simkit.rftg.kernel.round_end import hand_limit, tableau_to_end
from simkit.rftg.kernel.table import (
    Action,
    Player,
    Step,
    Table,
    Takeover,
    chose_phase,
    player_at,
    power_at,
    tableau_size,
)
from simkit.rftg.kernel.takeovers import can_target

from .calendar import EXPLORING
from .economies import Economies, economy_of
from .lost_endings import WATCHED_OPTIONS, lost_endings
from .military import aid_for, defenders_reserve, defense_can_hold, margin_of

IDLE_ROUNDS = 4
"""So many may pass with no card placed and no chip won, as the seats save up."""


def _could_win(table: Table, takeover: Takeover) -> bool:
    attacker = player_at(table, takeover.attacker)
    aid = aid_for(table, attacker, Effect.TEMPORARY_MILITARY, takeover.world)
    return margin_of(table, takeover) + aid >= 0


def _could_take(table: Table, player: Player, number: int, world: int) -> bool:
    plan = Takeover()
    plan.attacker, plan.defender = player.seat, table.spots[world].holder
    plan.world, plan.power = world, number
    return _could_win(table, plan)


def _has_target(table: Table, player: Player, power: Power, number: int) -> bool:
    means = Means()
    count_means(table, player, means, player.hand.size)
    for seat in range(table.rules.players):
        tableau = table.players[seat].tableau
        for world in tableau.cards[: tableau.size]:
            allowed = can_target(table, player, power, world, means)
            if allowed and _could_take(table, player, number, world):
                return True
    return False


def _military_could_decide(table: Table, player: Player) -> bool:
    """For a conquest it can be bought when the world is placed, so only a takeover needs it now."""
    for index in range(table.takeover_count):
        takeover = ref(table.takeovers[index])
        in_doubt = margin_of(table, takeover) < defenders_reserve(table, takeover)
        if takeover.attacker == player.seat and in_doubt and _could_win(table, takeover):
            return True
    return False


@seldom
def _buys_nothing(table: Table, player: Player, move: int, argument: int) -> bool:
    if move == Move.TARGET:
        return not _could_take(table, player, player.powers[table.task.slot], argument)
    if move == Move.STOP:
        takeover = ref(table.takeovers[argument])
        return takeover.attacker == player.seat or margin_of(table, takeover) < 0
    if move != Move.USE:
        return False
    if table.step == Step.DEFEND:
        return not defense_can_hold(table)
    power = power_at(table, argument)
    if power.effect == Effect.TAKEOVER:
        return not _has_target(table, player, power, argument)
    return power.effect == Effect.TEMPORARY_MILITARY and not _military_could_decide(table, player)


def _can_place(table: Table, player: Player, action: int) -> bool:
    """Without ending the game, which it might not want to."""
    means = Means()
    count_means(table, player, means, player.hand.size - 1)
    for card in player.hand.cards[: player.hand.size]:
        if action == Action.DEVELOP and can_develop(table, player, card, means):
            return tableau_size(player) + 1 < tableau_to_end(table, player)
        if action == Action.SETTLE and can_settle(table, player, card, means, False):
            return tableau_size(player) + 1 < tableau_to_end(table, player)
    return False


def _must_place(table: Table, player: Player) -> bool:
    """Else seats with full hands can sell goods for cards and discard them, without end."""
    if table.idle_rounds < IDLE_ROUNDS or player.hand.size < hand_limit(table, player):
        return False
    return _can_place(table, player, Action.DEVELOP) or _can_place(table, player, Action.SETTLE)


@seldom
def _goes_on_stalling(table: Table, option: int, must_place: bool, economies: Economies) -> bool:
    """A seat's first action must do something, or with `must_place`, place a card."""
    player, action = player_at(table, table.seat), argument_of(option)
    if table.step != Step.ACTION:
        return move_of(option) == Move.PASS and chose_phase(table, player)
    if player.actions != 0 or action & Action.SEARCH:
        return False
    if must_place:
        return not _can_place(table, player, action)
    if action & EXPLORING:
        return player.hand.size >= hand_limit(table, player)
    economy = economy_of(table, player, economies)
    if action == Action.CONSUME_TRADE:
        return economy.holdings.sale == 0
    if action == Action.CONSUME_2X:
        return economy.unsold.goods == 0
    if action == Action.PRODUCE:
        return economy.holdings.empty_windfalls + economy.holdings.empty_production == 0
    return not _can_place(table, player, action)


def _with_more(barred: Key, more: Key, options: int) -> Key:
    """Unless that leaves no option."""
    every = bit64(min(WATCHED_OPTIONS - 1, options)) - 1
    return barred if (barred | more) & every == every else barred | more


def blunders(table: Table, economies: Economies) -> Key:
    """A bit for each option that loses the game at once, pays for nothing, or stalls."""
    player, step = player_at(table, table.seat), table.step
    barred = _with_more(bit64(0) - 1, lost_endings(table, economies), table.option_count)
    paying = step == Step.SETTLE_POWER or Step.TAKEOVER <= step <= Step.DEFEND
    placing = step in (Step.ACTION, Step.DEVELOP, Step.SETTLE)
    must_place = placing and _must_place(table, player)
    stalled = must_place or (placing and table.stalled)
    more = bit64(0) - 1
    for index in range(min(WATCHED_OPTIONS, table.option_count) * (paying or stalled)):
        option = table.options[index]
        if paying and _buys_nothing(table, player, move_of(option), argument_of(option)):
            more |= bit64(index)
        if stalled and _goes_on_stalling(table, option, must_place, economies):
            more |= bit64(index)
    return _with_more(barred, more, table.option_count)
