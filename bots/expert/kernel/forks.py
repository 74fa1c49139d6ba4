"""A fork: a stored game, played on for a few rounds from some moment with one card edited.

The stored picks are followed for as long as the edit cannot have changed them, which takes no bot.
"""

from typing import Annotated

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import (
    Address,
    Byte,
    Key,
    Link,
    Real,
    Record,
    Wide,
    address_of,
    call_pick,
    ref,
)
from simkit.core.kernel.batch import Policies

from .hooks import STAY, GameStatus, Outcome, Whereabouts
from .layers import CARD_SLOTS, Net
from .network import Forecast, evaluate, exp
from .rollout import Searcher, take

MAX_PICKS = 2048
"""Of a longer game, the bots make the rest again."""
MAX_MOMENTS = 128
CLOSE_FINISH = 1.5
"""In points. A lead counts as a win only by degrees, which takes noise out of late forks."""


class Fork(Record):
    """One seat of one game, and what came of it."""

    deal: Key
    picks: Annotated[list[Byte], MAX_PICKS + 1]
    pick_count: Wide
    rotation: int
    seat: int
    first_round: int
    last_round: int
    value: Real  # the seat's chance of winning after `last_round`
    placed: bool
    reached: bool  # the edit changed nothing before `first_round`


class Forker(Record):
    """Some forks with the same edit, and room to play them in."""

    searcher: Link[Searcher]  # with the net for the edited rules
    own: Policies  # by bot: who plays a fork's seat
    others: Policies
    players: int
    card: int
    follows: bool  # only a seat that has the card at hand can pick differently for the edit
    # The game's own records, under the rules that were played and under the edited ones.
    stored_set_up: Address
    stored: Address
    edited_set_up: Address
    edited: Address
    count: int
    forks: Annotated[list[Fork], MAX_MOMENTS]


def _whereabouts(forker: Forker, seat: int) -> int:
    hooks = forker.searcher.net.hooks
    return call_pick(hooks.locate, forker.edited, 0, seat * CARD_SLOTS + forker.card, 0)


def _bots_pick(forker: Forker, fork: Fork, status: GameStatus) -> int:
    bots = forker.others
    if status.seat == fork.seat:
        bots = forker.own
    bot = ref(bots.seats[(status.seat + fork.rotation) % forker.players])
    pick = call_pick(bot.function, forker.edited, bot.memory, status.option_count, status.key)
    return max(0, min(status.option_count - 1, pick))


def _value(forker: Forker, fork: Fork, status: GameStatus) -> float:
    searcher, best = forker.searcher, -30000
    if status.option_count > 0:
        evaluate(searcher.net, forker.edited, searcher.activations)
        return searcher.activations.forecasts[Forecast.WIN]
    outcome = Outcome()
    call_pick(searcher.net.hooks.outcome, forker.edited, address_of(outcome), 0, 0)
    for seat in range(outcome.seats):
        if seat != fork.seat:
            best = max(best, outcome.scores[seat])
    return 1 / (1 + exp((best - outcome.scores[fork.seat]) / CLOSE_FINISH))


def _begin(net: Net, table: Address, set_up: Address, status: GameStatus, deal: Key) -> None:
    call_pick(net.hooks.begin, table, set_up, 0, deal)
    take(net, table, status, STAY)


def _play_fork(forker: Forker, fork: Fork) -> bool:
    net, followed, in_step = forker.searcher.net, 0, True
    status = GameStatus()
    stored = GameStatus()
    _begin(net, forker.edited, forker.edited_set_up, status, fork.deal)
    _begin(net, forker.stored, forker.stored_set_up, stored, fork.deal)
    while status.option_count > 0 and (status.round <= fork.last_round or status.seat != fork.seat):
        same = status.seat == stored.seat and status.option_count == stored.option_count
        in_step, asks = in_step and same and followed < fork.pick_count, False
        if status.round < fork.first_round:
            if not in_step:
                return False
        elif in_step:
            place = _whereabouts(forker, status.seat)
            in_step = forker.follows and place < Whereabouts.IN_PLAY
            asks = place == Whereabouts.AT_HAND
        pick = fork.picks[followed] if in_step and not asks else _bots_pick(forker, fork, status)
        in_step = in_step and pick == fork.picks[followed]
        if in_step:
            take(net, forker.stored, stored, pick)
            followed += 1
        take(net, forker.edited, status, pick)
    fork.placed = _whereabouts(forker, fork.seat) == Whereabouts.PLACED
    fork.value = _value(forker, fork, status)
    return status.round >= fork.first_round


@exported
def play_each_fork(forker: Forker) -> None:
    """Fill in each one's `reached`, and if so its `value` and `placed`."""
    for number in range(forker.count):
        fork = ref(forker.forks[number])
        fork.reached = _play_fork(forker, fork)
