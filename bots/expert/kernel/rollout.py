"""Looking ahead: dealing one possible world, and playing it on by the policy."""

from simkit.core.native import Address, Key, Link, Real, Record, Wide, address_of, call_pick

from .hooks import STAY, Glance
from .layers import Net
from .network import Forecast, Thought, favourite, think
from .results import Results, read_results
from .tree import Tree, back_up, begin_iteration, descend


class Searcher(Record):
    """A bot's memory: its net, its budget, and room to work in."""

    thought: Thought
    net: Link[Net]
    tree: Link[Tree | None]
    rounds: int  # to look ahead, this one included
    budget: Wide  # rollouts for one decision
    patience: Real  # standard errors by which an option must trail to be dropped
    margin_worth: Real  # the part of a win that one unit of `Forecast.MARGIN` counts for
    negligible: Real  # a gain in worth too small to search for
    glance: Glance
    # The game's own records.
    mover: Address
    world: Address
    branch: Address


def worth_of(searcher: Searcher, win: float, margin: float) -> float:
    """Points count for a little beside the win, since they are foreseen with less noise."""
    return win + searcher.margin_worth * margin


def foreseen_worth(searcher: Searcher, thought: Thought) -> float:
    """What the net thinks that the position is worth to the seat to move."""
    return worth_of(searcher, thought.forecasts[Forecast.WIN], thought.forecasts[Forecast.MARGIN])


def take(net: Net, table: Address, glance: Glance, index: int) -> None:
    """Apply an option, unless it is `STAY`, and see where that leaves the game."""
    call_pick(net.hooks.take, table, address_of(glance), index, 0)


def _policy_pick(searcher: Searcher, table: Address) -> int:
    think(searcher.net, table, searcher.thought)
    return searcher.thought.choices[favourite(searcher.thought)].option


def copy_world(searcher: Searcher, table: Address) -> None:
    """Take a table as the world to look ahead in, for the seat that is to move."""
    glance = searcher.glance
    call_pick(searcher.net.hooks.copy, searcher.world, table, 0, 0)
    take(searcher.net, searcher.world, glance, STAY)
    glance.watcher, glance.last_round = glance.seat, glance.round + searcher.rounds - 1


def deal_world(searcher: Searcher, table: Address, key: Key) -> None:
    """Deal what the mover cannot see. The others then choose from their own cards alone."""
    world, hooks = searcher.world, searcher.net.hooks
    copy_world(searcher, table)
    call_pick(hooks.deal, world, searcher.mover, 0, key)
    while not call_pick(hooks.is_back, world, searcher.mover, 0, 0):
        take(searcher.net, world, searcher.glance, _policy_pick(searcher, world))


def _play_on(searcher: Searcher) -> float:
    table, glance, tree = searcher.branch, searcher.glance, searcher.tree
    while glance.option_count > 0:
        if glance.seat != glance.watcher:
            pick = 0 if glance.unseen else _policy_pick(searcher, table)
        else:
            pick = _policy_pick(searcher, table)
            foreseen = foreseen_worth(searcher, searcher.thought)
            if glance.round > glance.last_round:
                return foreseen
            if tree is not None:
                pick = descend(tree, searcher.thought, foreseen)
        take(searcher.net, table, glance, pick)
    results = Results()
    read_results(searcher.net, table, results)
    return worth_of(searcher, results.wins[glance.watcher], results.margins[glance.watcher])


def roll_out(searcher: Searcher, option: int) -> float:
    """What an option, given by its code, comes to in the world last dealt."""
    net, tree = searcher.net, searcher.tree
    index = call_pick(net.hooks.copy, searcher.branch, searcher.world, option, 0)
    take(net, searcher.branch, searcher.glance, index)
    if tree is not None:
        begin_iteration(tree, option)
    worth = _play_on(searcher)
    if tree is not None:
        back_up(tree, worth)
    return worth
