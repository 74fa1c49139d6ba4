"""How the search and the training play the board game."""

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import Address, Key, Record, view
from simkit.core.kernel.bits import has_bit
from simkit.core.kernel.keys import below, derive
from simkit.frontiers.kernel.batch import bot_key
from simkit.frontiers.kernel.flow import advance, apply, copy_table
from simkit.frontiers.kernel.hidden import deal_hidden
from simkit.frontiers.kernel.rules import Rules, face, printed_power
from simkit.frontiers.kernel.scoring import score_of, winners
from simkit.frontiers.kernel.setup import set_out
from simkit.frontiers.kernel.supply import draw_explored
from simkit.frontiers.kernel.table import Table, Zone, player_at

from ...expert.kernel.hooks import GIFTS, NO_OPTION, STAY, GameStatus, Outcome, Whereabouts
from ...expert.kernel.layers import CARD_SLOTS

EDITED_ONE_IN = 10


class SetUp(Record):
    """How games of training begin."""

    rules: Rules
    gift_percent: int  # games that start with extra worlds and credits


class Nothing(Record):
    """For a record that is not needed: no choice lies face down, and it has no memos."""

    unused: bool


@exported
def edit_tiles(rules: Rules, key: Key) -> None:
    """Give some tiles another cost, value or reward, so that the net learns what those mean."""
    for tile in range(1, rules.card_count + 1):
        printed, dice = face(rules, tile), derive(key, tile)
        change, step = below(dice, 3 * EDITED_ONE_IN), below(derive(dice, 0), 4) - 2
        step += step >= 0
        if change == 0:
            printed.cost = max(0, printed.cost + step)
        elif change == 1:
            printed.vp += step
        elif change == 2 and printed.power_count:
            power = printed_power(rules, tile, below(derive(dice, 1), printed.power_count))
            if power.credits:
                power.credits = max(1, power.credits + step)
            elif power.vp:
                power.vp = max(1, power.vp + step)
            elif power.amount:
                power.amount = max(1, power.amount + step)


@exported
def take_option(state: Address, memory: Address, index: int, key: Key) -> int:
    """`Hooks.take`."""
    table, status = view(Table, state), view(GameStatus, memory)
    if index != STAY:
        apply(table, index)
    status.seat, status.round, status.option_count = table.seat, table.round, table.option_count
    status.key, status.routine = bot_key(table), NO_OPTION
    return 0


@exported
def copy_state(state: Address, memory: Address, unused: int, key: Key) -> int:
    """`Hooks.copy`."""
    copy_table(view(Table, state), view(Table, memory))
    return 0


@exported
def find_option(state: Address, memory: Address, code: int, key: Key) -> int:
    """`Hooks.find`."""
    table = view(Table, state)
    for index in range(table.option_count):
        if table.options[index] == code:
            return index
    return NO_OPTION


@exported
def read_outcome(state: Address, memory: Address, unused: int, key: Key) -> int:
    """`Hooks.outcome`."""
    table, outcome = view(Table, state), view(Outcome, memory)
    outcome.seats, outcome.winners = table.rules.players, winners(table)
    for seat in range(table.rules.players):
        outcome.scores[seat] = score_of(table, player_at(table, seat), table.goals.in_play)
    return 0


@exported
def locate_card(state: Address, memory: Address, number: int, key: Key) -> int:
    """`Hooks.locate`, for a world."""
    table, seat, world = view(Table, state), number // CARD_SLOTS, number % CARD_SLOTS
    zone, own = table.zones[world], has_bit(table.holders[world], seat)
    if zone == Zone.COLONY:
        return Whereabouts.PLACED if own else Whereabouts.IN_PLAY
    at_hand = zone == Zone.CENTER or (zone == Zone.EXPLORED and own)
    return Whereabouts.AT_HAND if at_hand else Whereabouts.AWAY


@exported
def deal_world(state: Address, memory: Address, unused: int, key: Key) -> int:
    """`Hooks.deal`."""
    deal_hidden(view(Table, state), key)
    return 0


@exported
def is_mover_back(state: Address, memory: Address, unused: int, key: Key) -> int:
    """`Hooks.is_back`. Dealing takes back no choice."""
    return True


def _give_openings(table: Table, key: Key) -> None:
    """Explore helps every seat, so a new net would stop selecting it, and never learn of worlds."""
    for seat in range(table.rules.players):
        player, dice = player_at(table, seat), derive(key, seat)
        draw_explored(table, player, min(1 + below(dice, 4), table.rules.world_limit - 1))
        player.credits += below(derive(dice, 0), 4)
        if player.offered[1]:  # Nor would it learn of a home colony that it has stopped choosing.
            player.offered[below(derive(dice, 1), 2)] = 0


@exported
def begin_game(state: Address, memory: Address, unused: int, key: Key) -> int:
    """`Hooks.begin`."""
    table, set_up = view(Table, state), view(SetUp, memory)
    set_out(table, set_up.rules, key)
    if below(derive(key, GIFTS), 100) < set_up.gift_percent:
        _give_openings(table, derive(derive(key, GIFTS), 0))
    advance(table)
    return 0
