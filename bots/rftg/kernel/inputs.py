"""A whole decision, as the net's inputs."""

from simkit.core.compiled import exported
from simkit.core.native import Address, Key, ref, view
from simkit.rftg.kernel.options import Move, argument_of, move_of
from simkit.rftg.kernel.round_end import hand_limit
from simkit.rftg.kernel.rules import NO_CARD
from simkit.rftg.kernel.table import Step, Table, Zone, player_at

from ...expert.kernel.hooks import Gravity
from ...expert.kernel.layers import RIVAL_CARDS, TRUNK_CARDS, begin, finish
from ...expert.kernel.network import MAX_HELD, Thought, list_choices, new_item, new_rival
from .economies import Economies
from .item_inputs import Holder, describe_card, describe_option, look_at_hand
from .survey import Survey, take_survey
from .table_inputs import describe_empire, describe_rival, describe_table, describe_tableau


def _describe_empires(table: Table, survey: Survey, thought: Thought) -> None:
    stream, players = thought.stream, table.rules.players
    for index in range(1, players):
        rival, inputs = player_at(table, (table.seat + index) % players), new_rival(thought)
        describe_empire(stream, table, rival, survey)
        describe_rival(stream, table, rival, survey)
        describe_tableau(stream, table, rival, RIVAL_CARDS)
        finish(stream, inputs)
    player = player_at(table, table.seat)
    begin(stream, thought.empire)
    describe_empire(stream, table, player, survey)
    describe_table(stream, table, survey)
    describe_tableau(stream, table, player, TRUNK_CARDS)
    finish(stream, thought.empire)


def _item_for(holder: Holder, thought: Thought, move: int, argument: int) -> int:
    """An option that names a card in hand shares that card's item."""
    is_card = (move <= Move.START or move == Move.ANTE) and argument != NO_CARD
    if is_card:
        for index in range(thought.held_count):
            if thought.items[index].card == argument:
                return index
    inputs = new_item(thought, argument * is_card)
    if is_card:
        held = holder.table.spots[argument].zone == Zone.HAND
        describe_card(thought.stream, holder, argument, held)
    else:
        describe_option(thought.stream, holder, move, argument)
    finish(thought.stream, inputs)
    return thought.item_count - 1


def _describe_items(table: Table, survey: Survey, thought: Thought) -> None:
    player = player_at(table, table.seat)
    holder = Holder()
    look_at_hand(holder, table, player, thought.net, survey)
    thought.held_count = min(MAX_HELD, player.hand.size)
    for card in player.hand.cards[: thought.held_count]:
        inputs = new_item(thought, card)
        describe_card(thought.stream, holder, card, True)
        finish(thought.stream, inputs)
    list_choices(thought, table.option_count)
    for index in range(thought.choice_count):
        choice = ref(thought.choices[index])
        choice.code = table.options[choice.option]
        move = move_of(choice.code)
        choice.item = _item_for(holder, thought, move, argument_of(choice.code))
        choice.sign = -1.0 if move in (Move.PAY, Move.DISCARD, Move.ANTE) else 1.0


def _gravity(table: Table) -> int:
    """A rollout from a draft pick would be mostly the rest of the draft."""
    step, player = table.step, player_at(table, table.seat)
    over_limit = player.hand.size - hand_limit(table, player) if step == Step.HAND_LIMIT else 0
    if over_limit > 1 or (step in (Step.PAY, Step.DISCARD) and table.task.owed > 1):
        return Gravity.PRELUDE
    if step in (Step.ACTION, Step.START_WORLD, Step.SEARCH):
        return Gravity.PLAN
    if step in (Step.DEVELOP, Step.SETTLE):
        return Gravity.PLACING
    return Gravity.UNSEARCHABLE if step == Step.DRAFT else Gravity.DETAIL


@exported
def describe_decision(state: Address, memory: Address, unused: int, key: Key) -> int:
    """`Hooks.describe`."""
    table, thought = view(Table, state), view(Thought, memory)
    survey = Survey()
    take_survey(table, survey, view(Economies, thought.memos))
    thought.score = max(-999, min(999, survey.scores[table.seat]))
    thought.step, thought.gravity = table.step, _gravity(table)
    thought.actions = table.rules.actions
    thought.moment, thought.revealed = table.phase * 64 + table.step, table.selected
    _describe_empires(table, survey, thought)
    _describe_items(table, survey, thought)
    return 0
