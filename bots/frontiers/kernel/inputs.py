"""A whole decision, as the net's inputs."""

from simkit.core.compiled import exported
from simkit.core.native import Address, Key, ref, view
from simkit.frontiers.kernel.options import Move, argument_of, move_of
from simkit.frontiers.kernel.table import Step, Table, mover, player_at

from ...expert.kernel.hooks import Gravity
from ...expert.kernel.layers import RIVAL_CARDS, TRUNK_CARDS, begin, finish
from ...expert.kernel.network import Thought, list_choices, new_item, new_rival
from .item_inputs import describe_option, describe_tile, names_a_tile
from .table_inputs import Survey, describe_empire, describe_table, describe_tiles, take_survey

MOST_HELD = 12


def _describe_empires(table: Table, survey: Survey, thought: Thought) -> None:
    stream, players = thought.stream, table.rules.players
    for index in range(1, players):
        rival, inputs = player_at(table, (table.seat + index) % players), new_rival(thought)
        describe_empire(stream, table, rival, survey)
        describe_tiles(stream, rival, RIVAL_CARDS)
        finish(stream, inputs)
    begin(stream, thought.empire)
    describe_empire(stream, table, mover(table), survey)
    describe_table(stream, table, survey)
    describe_tiles(stream, mover(table), TRUNK_CARDS)
    finish(stream, thought.empire)


def _describe_items(table: Table, survey: Survey, thought: Thought) -> None:
    player = mover(table)
    thought.held_count = min(MOST_HELD, player.explored_count)
    for world in player.explored[: thought.held_count]:
        inputs = new_item(thought, world)
        describe_tile(thought.stream, table, Move.PASS + 1, world)
        finish(thought.stream, inputs)
    list_choices(thought, table.option_count)
    for index in range(thought.choice_count):
        choice = ref(thought.choices[index])
        choice.code, choice.item = table.options[choice.option], thought.item_count
        move, argument = move_of(choice.code), argument_of(choice.code)
        gives_up = table.step in (Step.WORLD_LIMIT, Step.REPLACE, Step.GOAL_ORDER)
        choice.sign = -1.0 if gives_up else 1.0
        inputs = new_item(thought, argument * names_a_tile(table, move))
        describe_option(thought.stream, table, survey, move, argument)
        finish(thought.stream, inputs)


def _gravity(step: int) -> int:
    if step == Step.ACTION:
        return Gravity.PLAN
    if step in (Step.HOME, Step.GOAL_ORDER):
        return Gravity.UNSEARCHABLE
    placing = step in (Step.EXPLORE, Step.SECOND_WORLD, Step.DEVELOP, Step.SETTLE, Step.GOAL)
    return Gravity.PLACING if placing else Gravity.DETAIL


@exported
def describe_decision(state: Address, memory: Address, unused: int, key: Key) -> int:
    """`Hooks.describe`."""
    table, thought = view(Table, state), view(Thought, memory)
    survey = Survey()
    take_survey(table, survey)
    thought.score, thought.actions = survey.scores[table.seat], 1
    thought.step, thought.gravity = table.step, _gravity(table.step)
    thought.moment, thought.revealed = table.phase * 64 + table.step, table.selected
    _describe_empires(table, survey, thought)
    _describe_items(table, survey, thought)
    return 0
