"""The loop: list a step's options, and carry out the one picked."""

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import copy_into
from simkit.frontiers.kernel import actions, consume, explore, goals, produce, settle
from simkit.frontiers.kernel.develop import ask_develop, pick_develop
from simkit.frontiers.kernel.ledger import because, begin_step
from simkit.frontiers.kernel.options import argument_of, move_of
from simkit.frontiers.kernel.setup import ask_home, pick_home
from simkit.frontiers.kernel.spending import ask_spend, pick_spend
from simkit.frontiers.kernel.table import Phase, Step, Table, mover


def _ask(table: Table) -> None:
    step = table.step
    if step == Step.HOME:
        ask_home(table)
    elif step == Step.ACTION:
        actions.ask_action(table)
    elif step == Step.REVEAL:
        goals.ask_reveal(table)
    elif step == Step.KIND:
        actions.ask_kind(table)
    elif step in (Step.EXPLORE, Step.SECOND_WORLD):
        explore.ask_explore(table)
    elif step == Step.WORLD_LIMIT:
        explore.ask_world_limit(table)
    elif step == Step.DEVELOP:
        ask_develop(table)
    elif step == Step.SETTLE:
        settle.ask_settle(table)
    elif step == Step.REPLACE:
        settle.ask_replace(table)
    elif step == Step.SUCCESSOR:
        settle.ask_successor(table)
    elif step == Step.SHORTAGE:
        produce.ask_shortage(table)
    elif step == Step.WINDFALL:
        produce.ask_windfall(table)
    elif step == Step.STOCKPILE:
        produce.ask_stockpile(table)
    elif step == Step.TRADE:
        consume.ask_trade(table)
    elif step == Step.TAX:
        consume.ask_tax(table)
    elif step == Step.CONSUME:
        consume.ask_consume(table)
    elif step == Step.SPEND:
        ask_spend(table)
    elif step == Step.GOAL:
        goals.ask_goal(table)
    elif step == Step.GOAL_ORDER:
        goals.ask_goal_order(table)
    elif step == Step.BEGIN_ACTION:
        actions.begin_action(table)
    elif step == Step.PRODUCE_REWARDS:
        produce.reward_production(table)
    elif step == Step.END_ACTION:
        actions.end_action(table)
    elif step == Step.NEXT_DISK:
        actions.next_disk(table)
    else:
        table.unknown_step = True


def _pick(table: Table, option: int) -> None:
    step, move, argument = table.step, move_of(option), argument_of(option)
    begin_step(table)
    if step == Step.HOME:
        pick_home(table, argument)
    elif step == Step.ACTION:
        actions.pick_action(table, argument)
    elif step == Step.REVEAL:
        goals.pick_reveal(table, move)
    elif step == Step.KIND:
        actions.pick_kind(table, argument)
    elif step in (Step.EXPLORE, Step.SECOND_WORLD):
        explore.pick_explore(table, argument)
    elif step == Step.WORLD_LIMIT:
        explore.pick_world_limit(table, move, argument)
    elif step == Step.DEVELOP:
        pick_develop(table, move, argument)
    elif step == Step.SETTLE:
        settle.pick_settle(table, move, argument)
    elif step == Step.REPLACE:
        table.turn.old, table.step = argument, Step.SUCCESSOR
    elif step == Step.SUCCESSOR:
        settle.pick_successor(table, argument)
    elif step == Step.SHORTAGE:
        because(table, argument)
        produce.produce_on(table, argument)
    elif step == Step.WINDFALL:
        produce.pick_windfall(table, argument)
    elif step == Step.STOCKPILE:
        produce.pick_stockpile(table, move, argument)
    elif step == Step.TRADE:
        consume.pick_trade(table, move, argument)
    elif step == Step.TAX:
        consume.pick_tax(table, argument)
    elif step == Step.CONSUME:
        consume.pick_consume(table, move, argument)
    elif step == Step.SPEND:
        pick_spend(table, argument)
    elif step == Step.GOAL:
        goals.pick_goal(table, argument)
    elif step == Step.GOAL_ORDER:
        goals.pick_goal_order(table, argument)
    else:
        table.unknown_step = True


@exported
def advance(table: Table) -> None:
    """Go on to the next decision, making each pick that has only one option.

    It leaves no option if the game is over, has paused, or cannot go on.
    """
    table.option_count = 0
    while table.phase != Phase.OVER and not table.unknown_step:
        step, seat, place = table.step, table.seat, table.place
        begin_step(table)
        _ask(table)
        if table.option_count > 1:
            return
        if table.option_count == 1:
            table.option_count = 0
            _pick(table, table.options[0])
        else:
            stuck = step == table.step and seat == table.seat and place == table.place
            if stuck or (step == Step.END_ACTION and table.pause):
                return


@exported
def apply(table: Table, index: int) -> None:
    """Carry out the option at this place in the list."""
    mover(table).picks += 1
    table.option_count = 0
    _pick(table, table.options[index])
    advance(table)


@exported
def copy_table(target: Table, source: Table) -> None:
    """The copy is not logged."""
    copy_into(target, source)
    target.journal = None
