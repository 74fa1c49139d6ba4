"""Looking ahead: dealing the hidden cards (determinization), and playing on by the policy.

The mover is the seat whose decision is being searched.
"""

from typing import Annotated

from simkit.core.compiling.native import (
    Address,
    Key,
    Link,
    Real,
    Record,
    Wide,
    address_of,
    call_pick,
    clear,
    copy_into,
    ref,
)
from simkit.core.kernel.batch import Schedule
from simkit.core.kernel.keys import derive

from .hooks import NO_OPTION, STAY, GameStatus
from .layers import Net
from .network import Activations, Aim, Forecast, evaluate, greedy_choice, merit_of
from .race import Effort
from .results import Results, read_results
from .tree import Tree, back_up, begin_iteration, descend

CACHED_PICKS = 512
MERIT_VALUE = 0.2
"""The part of a win that one unit of merit is worth, at a commitment of 1."""


class CachedPick(Record):
    """What another seat picked in a situation, in an earlier rollout."""

    situation: Key
    search: Key  # that it belongs to
    option: int


class Searcher(Record):
    """A bot's memory: its net, its budget, and room to work in."""

    activations: Activations
    net: Link[Net]
    rivals_net: Link[Net | None]  # if the other seats are known to play by another
    tree: Link[Tree | None]
    usual_aim: Aim
    aim: Aim  # of the mover at this decision; it takes the other seats for plain
    temperature: Real  # of its policy, if it does not look ahead; at 0 it takes its favourite
    hasty: Real  # the share of decisions at which it does not look ahead
    rounds: int  # to look ahead, this one included
    budget: Wide  # rollouts for one decision
    effort: Effort
    margin_value: Real  # the part of a win that one unit of `Forecast.MARGIN` counts for
    # The rest of a pair that it has begun to pick, as in `Candidate`.
    second: Wide
    second_at: Key
    status: GameStatus
    search: Key  # counts the decisions searched
    logits_valid: bool  # the last logits are for the cards now being picked from
    pick_cache: Annotated[list[CachedPick], CACHED_PICKS]  # a hash table
    # The game's own records.
    mover: Address  # which decision is being searched
    root: Address  # the table that rollouts start from
    branch: Address  # the copy of it that one rollout plays on
    schedule: Link[Schedule | None]  # of the batch that logs its forecasts


def value_of(searcher: Searcher, win: float, margin: float) -> float:
    """Points count for a little beside the win, since they are predicted with less noise."""
    return win + searcher.margin_value * margin


def merit_value(aim: Aim, merit: float) -> float:
    """What a style adds to a value. A plain seat has no commitment."""
    return MERIT_VALUE * aim.commitment * merit


def predicted_value(searcher: Searcher, activations: Activations) -> float:
    """The net's value of the position, for the seat to move."""
    win, margin = activations.forecasts[Forecast.WIN], activations.forecasts[Forecast.MARGIN]
    merit = activations.merit + activations.forecasts[Forecast.MERIT]
    return value_of(searcher, win, margin) + merit_value(activations.aim, merit)


def evaluate_own(searcher: Searcher, table: Address) -> None:
    """Run the net for the bot's own seat."""
    copy_into(searcher.activations.aim, searcher.aim)
    evaluate(searcher.net, table, searcher.activations)


def take(net: Net, table: Address, status: GameStatus, index: int) -> None:
    """Apply an option, unless it is `STAY`, and see where that leaves the game."""
    call_pick(net.hooks.take, table, address_of(status), index, 0)


def clear_pick_cache(searcher: Searcher) -> None:
    """Invalidate every cached pick, so that a search does not depend on earlier ones."""
    searcher.search += 1


def _policy_pick(searcher: Searcher, table: Address) -> int:
    if searcher.status.seat == searcher.status.root_seat:
        evaluate_own(searcher, table)
    else:
        clear(searcher.activations.aim)
        net = searcher.rivals_net
        evaluate(searcher.net if net is None else net, table, searcher.activations)
    searcher.logits_valid = True
    return searcher.activations.choices[greedy_choice(searcher.activations)].option


def copy_root(searcher: Searcher, table: Address) -> None:
    """Start the coming rollouts from a copy of this table, for the seat that is to move."""
    status = searcher.status
    status.in_rollout = True
    call_pick(searcher.net.hooks.copy, searcher.root, table, 0, 0)
    take(searcher.net, searcher.root, status, STAY)
    status.root_seat, status.last_round = status.seat, status.round + searcher.rounds - 1


def determinize(searcher: Searcher, table: Address, key: Key) -> None:
    """Deal what the mover cannot see. The others then choose from their own cards alone."""
    root, hooks = searcher.root, searcher.net.hooks
    copy_root(searcher, table)
    call_pick(hooks.deal, root, searcher.mover, 0, key)
    while not call_pick(hooks.is_back, root, searcher.mover, 0, 0):
        take(searcher.net, root, searcher.status, _policy_pick(searcher, root))


def _pick_without_net(searcher: Searcher, table: Address) -> int:
    """`GameStatus.routine`, or the best option left by the last logits; or else `NO_OPTION`."""
    activations, best, most = searcher.activations, searcher.status.routine, -1e30
    if best == NO_OPTION and searcher.logits_valid:
        for index in range(activations.choice_count):
            choice = ref(activations.choices[index])
            if choice.logit > most:
                place = call_pick(searcher.net.hooks.find, table, 0, choice.code, 0)
                if place != NO_OPTION:
                    best, most = place, choice.logit
    return best


def _rivals_pick(searcher: Searcher, table: Address) -> int:
    situation = searcher.status.situation
    cached = ref(searcher.pick_cache[situation % CACHED_PICKS])
    if cached.situation == situation and cached.search == searcher.search:
        return cached.option
    pick = _pick_without_net(searcher, table)
    if pick == NO_OPTION:
        pick = _policy_pick(searcher, table)
    if situation != 0:
        cached.situation, cached.search, cached.option = situation, searcher.search, pick
    return pick


def _leaf_value(searcher: Searcher, table: Address) -> float:
    searcher.activations.forecasts_only = True
    evaluate_own(searcher, table)
    searcher.activations.forecasts_only = False
    return predicted_value(searcher, searcher.activations)


def _play_on(searcher: Searcher) -> float:
    table, status, tree = searcher.branch, searcher.status, searcher.tree
    searcher.logits_valid = False
    while status.option_count > 0:
        if status.seat != status.root_seat:
            pick = _rivals_pick(searcher, table)
        else:
            pick = _pick_without_net(searcher, table)
        if pick == NO_OPTION:
            if status.round > status.last_round:
                return _leaf_value(searcher, table)
            pick = _policy_pick(searcher, table)
            if tree is not None:
                predicted = predicted_value(searcher, searcher.activations)
                pick = descend(tree, searcher.activations, predicted)
        take(searcher.net, table, status, pick)
        searcher.logits_valid &= status.goes_on
    results = Results()
    read_results(searcher.net, table, results)
    value = value_of(searcher, results.wins[status.root_seat], results.margins[status.root_seat])
    merit = merit_of(searcher.net, table, status.root_seat, searcher.aim.style)
    return value + merit_value(searcher.aim, merit)


def _take_code(searcher: Searcher, code: int) -> None:
    index = max(0, call_pick(searcher.net.hooks.find, searcher.branch, 0, code, 0))
    take(searcher.net, searcher.branch, searcher.status, index)


def roll_out_pair(searcher: Searcher, first: int, second: int) -> float:
    """The value of one rollout from `searcher.root` that starts with the options of these codes."""
    tree = searcher.tree
    call_pick(searcher.net.hooks.copy, searcher.branch, searcher.root, 0, 0)
    _take_code(searcher, first)
    if second != NO_OPTION:
        _take_code(searcher, second)
    if tree is not None:
        begin_iteration(tree, derive(first, second))
    value = _play_on(searcher)
    if tree is not None:
        back_up(tree, value)
    return value


def roll_out(searcher: Searcher, option: int) -> float:
    """The same for one option."""
    return roll_out_pair(searcher, option, NO_OPTION)
