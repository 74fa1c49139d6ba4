"""Looking ahead: dealing one possible world, and playing it on by the policy."""

from typing import Annotated

from simkit.core.native import Address, Key, Link, Real, Record, Wide, address_of, call_pick, ref

from .hooks import NO_OPTION, STAY, Glance
from .layers import Net
from .network import Forecast, Thought, favourite, think
from .results import Results, read_results
from .tree import Tree, back_up, begin_iteration, descend

HABITS = 512


class Habit(Record):
    """What another seat picked in a situation, in an earlier rollout."""

    situation: Key
    search: Key  # that it belongs to
    option: int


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
    search: Key  # counts the decisions searched
    thought_holds: bool  # it is of the cards now being picked from
    habits: Annotated[list[Habit], HABITS]  # a hash table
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


def forget_habits(searcher: Searcher) -> None:
    """Begin a decision's search, which must owe nothing to an earlier one."""
    searcher.search += 1


def _policy_pick(searcher: Searcher, table: Address) -> int:
    think(searcher.net, table, searcher.thought)
    searcher.thought_holds = True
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


def _quick_pick(searcher: Searcher, table: Address) -> int:
    """A routine pick, or the card liked most of those left; or else `NO_OPTION`."""
    thought, best, most = searcher.thought, searcher.glance.routine, -1e30
    if best == NO_OPTION and searcher.thought_holds:
        for index in range(thought.choice_count):
            choice = ref(thought.choices[index])
            if choice.liking > most:
                place = call_pick(searcher.net.hooks.find, table, 0, choice.code, 0)
                if place != NO_OPTION:
                    best, most = place, choice.liking
    return best


def _rivals_pick(searcher: Searcher, table: Address) -> int:
    situation = searcher.glance.situation
    habit = ref(searcher.habits[situation % HABITS])
    if habit.situation == situation and habit.search == searcher.search:
        return habit.option
    pick = _quick_pick(searcher, table)
    if pick == NO_OPTION:
        pick = _policy_pick(searcher, table)
    if situation != 0:
        habit.situation, habit.search, habit.option = situation, searcher.search, pick
    return pick


def _play_on(searcher: Searcher) -> float:
    table, glance, tree = searcher.branch, searcher.glance, searcher.tree
    searcher.thought_holds = False
    while glance.option_count > 0:
        if glance.seat != glance.watcher:
            pick = _rivals_pick(searcher, table)
        else:
            pick = _quick_pick(searcher, table)
        if pick == NO_OPTION:
            pick = _policy_pick(searcher, table)
            foreseen = foreseen_worth(searcher, searcher.thought)
            if glance.round > glance.last_round:
                return foreseen
            if tree is not None:
                pick = descend(tree, searcher.thought, foreseen)
        take(searcher.net, table, glance, pick)
        searcher.thought_holds &= glance.goes_on
    results = Results()
    read_results(searcher.net, table, results)
    return worth_of(searcher, results.wins[glance.watcher], results.margins[glance.watcher])


def roll_out(searcher: Searcher, option: int) -> float:
    """What an option, given by its code, comes to in the world last dealt."""
    net, tree = searcher.net, searcher.tree
    call_pick(net.hooks.copy, searcher.branch, searcher.world, 0, 0)
    index = max(0, call_pick(net.hooks.find, searcher.branch, 0, option, 0))
    take(net, searcher.branch, searcher.glance, index)
    if tree is not None:
        begin_iteration(tree, option)
    worth = _play_on(searcher)
    if tree is not None:
        back_up(tree, worth)
    return worth
