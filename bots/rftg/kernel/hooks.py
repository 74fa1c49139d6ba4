"""How the search and the training play the card game."""

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import Address, Key, Link, Record, view
from simkit.core.kernel.keys import below, derive
from simkit.rftg.kernel.batch import bot_key
from simkit.rftg.kernel.flow import advance, apply, clear_table, copy_game, resume_from
from simkit.rftg.kernel.hidden import Start, deal_hidden
from simkit.rftg.kernel.hidden_choices import Mover, is_back, take_back_choices
from simkit.rftg.kernel.rules import Rules, face
from simkit.rftg.kernel.scoring import score_of, winners
from simkit.rftg.kernel.table import Step, Table, Zone, player_at, spot_of

from ...expert.kernel.hooks import GIFTS, NO_OPTION, STAY, GameStatus, Outcome, Whereabouts
from ...expert.kernel.layers import CARD_SLOTS, Net
from .randomization import give_openings
from .rollout_shortcuts import is_unseen_in_time, routine_pick, situation_of, sorts_cards


class SetUp(Record):
    """How games of training begin."""

    rules: Rules
    start: Link[Start | None]
    net: Link[Net]
    gift_percent: int  # games that start with extra cards


@exported
def take_option(state: Address, memory: Address, index: int, key: Key) -> int:
    """`Hooks.take`."""
    table, status = view(Table, state), view(GameStatus, memory)
    seat, step, table.in_lanes = table.seat, table.step, status.in_rollout
    if index != STAY:
        apply(table, index)
    status.seat, status.round, status.option_count = table.seat, table.round, table.option_count
    if not status.in_rollout:
        status.key = bot_key(table)
    if table.option_count == 0:
        return 0
    status.goes_on = table.seat == seat and table.step == step and sorts_cards(step)
    status.routine, status.situation = routine_pick(table), 0
    if table.seat != status.root_seat and status.routine == NO_OPTION:
        if is_unseen_in_time(table, status.root_seat, status.last_round):
            status.routine = 0
        elif table.step != Step.ACTION or not table.late_picks:
            status.situation = situation_of(table)
    return 0


@exported
def copy_state(state: Address, memory: Address, unused: int, key: Key) -> int:
    """`Hooks.copy`."""
    copy_game(view(Table, state), view(Table, memory))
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
        outcome.scores[seat] = score_of(table, player_at(table, seat))
    return 0


@exported
def locate_card(state: Address, memory: Address, number: int, key: Key) -> int:
    """`Hooks.locate`."""
    table, seat, design = view(Table, state), number // CARD_SLOTS, number % CARD_SLOTS
    found, card = 0, design
    while card <= table.rules.card_count and face(table.rules, card).design == design:
        spot = spot_of(table, card)
        if spot.zone == Zone.TABLEAU:
            found = max(found, Whereabouts.PLACED if spot.holder == seat else Whereabouts.IN_PLAY)
        elif Zone.HAND <= spot.zone <= Zone.PLACING and spot.holder == seat:
            found = max(found, Whereabouts.AT_HAND)
        card += 1
    return found


@exported
def deal_world(state: Address, memory: Address, unused: int, key: Key) -> int:
    """`Hooks.deal`."""
    deal_hidden(view(Table, state), key)
    take_back_choices(view(Table, state), view(Mover, memory))
    return 0


@exported
def is_mover_back(state: Address, memory: Address, unused: int, key: Key) -> int:
    """`Hooks.is_back`."""
    return is_back(view(Table, state), view(Mover, memory))


@exported
def begin_game(state: Address, memory: Address, unused: int, key: Key) -> int:
    """`Hooks.begin`."""
    table, set_up = view(Table, state), view(SetUp, memory)
    if set_up.gift_percent > 0:
        gifts = below(derive(key, GIFTS), 100) < set_up.gift_percent
        give_openings(set_up.rules, set_up.net, gifts, derive(derive(key, GIFTS), 0))
    start = set_up.start
    if start is None:
        clear_table(table, set_up.rules, key)
    else:
        resume_from(table, start, key)
    advance(table)
    return 0
