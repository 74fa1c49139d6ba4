"""A whole decision, as the net's inputs."""

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import Address, Key, ref, view
from simkit.frontiers.kernel.options import Move, argument_of, move_of
from simkit.frontiers.kernel.table import Step, Table, mover, player_at

from ...expert.kernel.hooks import DecisionClass
from ...expert.kernel.layers import finish
from ...expert.kernel.network import Activations, list_choices, new_item, new_rival, own_empire
from ..kernel.blunders import blunders
from .item_inputs import describe_option, describe_tile, names_a_tile
from .table_inputs import Standings, describe_empire, describe_table, describe_tiles, read_standings

MOST_HELD = 12


def _describe_empires(table: Table, standings: Standings, activations: Activations) -> None:
    stream, players = activations.stream, table.rules.players
    for index in range(1, players):
        rival, empire = player_at(table, (table.seat + index) % players), new_rival(activations)
        describe_empire(stream, table, rival, standings)
        describe_tiles(stream, rival)
        finish(stream, empire.inputs)
    empire = own_empire(activations)
    describe_empire(stream, table, mover(table), standings)
    describe_table(stream, table, standings)
    describe_tiles(stream, mover(table))
    finish(stream, empire.inputs)


def _describe_items(table: Table, standings: Standings, activations: Activations) -> None:
    player = mover(table)
    activations.held_count = min(MOST_HELD, player.explored_count)
    for world in player.explored[: activations.held_count]:
        inputs = new_item(activations, world)
        describe_tile(activations.stream, table, Move.PASS + 1, world)
        finish(activations.stream, inputs)
    list_choices(activations, table.option_count, blunders(table))
    for index in range(activations.choice_count):
        choice = ref(activations.choices[index])
        choice.code, choice.item = table.options[choice.option], activations.item_count
        move, argument = move_of(choice.code), argument_of(choice.code)
        gives_up = table.step in (Step.WORLD_LIMIT, Step.REPLACE, Step.GOAL_ORDER)
        choice.sign = -1.0 if gives_up else 1.0
        inputs = new_item(activations, argument * names_a_tile(table, move))
        describe_option(activations.stream, table, standings, move, argument)
        finish(activations.stream, inputs)


def _decision_class(step: int) -> int:
    if step == Step.ACTION:
        return DecisionClass.PLAN
    if step in (Step.HOME, Step.GOAL_ORDER):
        return DecisionClass.UNSEARCHABLE
    placing = step in (Step.EXPLORE, Step.SECOND_WORLD, Step.DEVELOP, Step.SETTLE, Step.GOAL)
    return DecisionClass.PLACING if placing else DecisionClass.DETAIL


@exported
def describe_decision(state: Address, memory: Address, unused: int, key: Key) -> int:
    """`Hooks.describe`."""
    table, activations = view(Table, state), view(Activations, memory)
    standings = Standings()
    read_standings(table, standings)
    activations.seat = table.seat
    activations.score, activations.actions = standings.scores[table.seat], 1
    activations.step, activations.decision_class = table.step, _decision_class(table.step)
    activations.moment, activations.revealed = table.phase * 64 + table.step, table.selected
    _describe_empires(table, standings, activations)
    _describe_items(table, standings, activations)
    return 0
