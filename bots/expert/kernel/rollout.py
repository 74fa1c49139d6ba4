"""Looking ahead: dealing one possible world, and playing it on by the policy."""

from simkit.core.native import Key, Link, Real, Record, Wide
from simkit.rftg.kernel.flow import apply, copy_table
from simkit.rftg.kernel.hidden import deal_hidden
from simkit.rftg.kernel.hidden_choices import Mover, is_back, take_back_choices
from simkit.rftg.kernel.rules import Effect
from simkit.rftg.kernel.table import Phase, Step, Table, has_effect, phase_actions, player_at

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
    mover: Mover
    world: Table
    branch: Table


def worth_of(searcher: Searcher, win: float, margin: float) -> float:
    """Points count for a little beside the win, since they are foreseen with less noise."""
    return win + searcher.margin_worth * margin


def foreseen_worth(searcher: Searcher, thought: Thought) -> float:
    """What the net thinks that the position is worth to the seat to move."""
    return worth_of(searcher, thought.forecasts[Forecast.WIN], thought.forecasts[Forecast.MARGIN])


def _policy_pick(searcher: Searcher, table: Table) -> int:
    think(searcher.net, table, searcher.thought)
    return searcher.thought.choices[favourite(searcher.thought)].option


def deal_world(searcher: Searcher, table: Table, key: Key) -> None:
    """Deal what the mover cannot see. The others then choose from their own cards alone."""
    world = searcher.world
    copy_table(world, table)
    deal_hidden(world, key)
    take_back_choices(world, searcher.mover)
    while not is_back(world, searcher.mover):
        apply(world, _policy_pick(searcher, world))


def _is_unseen_in_time(table: Table, seat: int, last_round: int) -> bool:
    """Whether another seat's pick cannot come to light before the look-ahead ends."""
    if table.round > last_round:
        watching = has_effect(player_at(table, seat), Effect.CHOOSE_LAST)
        return table.step == Step.ACTION and not watching
    if table.round < last_round:
        return False
    if table.step in (Step.PAY, Step.DISCARD, Step.HAND_LIMIT, Step.EXPLORE):
        # Which cards it keeps matters only if it may still place one.
        for phase in range(max(Phase.DEVELOP, table.phase + 1), Phase.CONSUME):
            if table.selected & phase_actions(phase):
                return False
        return True
    return False


def _final_worth(searcher: Searcher, table: Table, seat: int) -> float:
    results = Results()
    read_results(table, results)
    return worth_of(searcher, results.wins[seat], results.margins[seat])


def _play_on(searcher: Searcher, last_round: int) -> float:
    table, seat, tree = searcher.branch, searcher.mover.seat, searcher.tree
    while table.option_count > 0:
        if table.seat != seat:
            unseen = _is_unseen_in_time(table, seat, last_round)
            apply(table, 0 if unseen else _policy_pick(searcher, table))
            continue
        pick = _policy_pick(searcher, table)
        if table.round > last_round:
            return foreseen_worth(searcher, searcher.thought)
        if tree is not None:
            pick = descend(
                tree, table, searcher.thought, foreseen_worth(searcher, searcher.thought)
            )
        apply(table, pick)
    return _final_worth(searcher, table, seat)


def roll_out(searcher: Searcher, option: int) -> float:
    """What an option, given by its code, comes to in the world last dealt."""
    table, tree = searcher.branch, searcher.tree
    copy_table(table, searcher.world)
    last_round, index = table.round + searcher.rounds - 1, 0
    while index < table.option_count - 1 and table.options[index] != option:
        index += 1
    apply(table, index)
    if tree is not None:
        begin_iteration(tree, option)
    worth = _play_on(searcher, last_round)
    if tree is not None:
        back_up(tree, worth)
    return worth
