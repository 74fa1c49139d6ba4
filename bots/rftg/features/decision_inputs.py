"""A whole decision, as the net's inputs."""

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import Address, Key, ref, view
from simkit.rftg.kernel.options import Move, argument_of, move_of
from simkit.rftg.kernel.parts import Effect
from simkit.rftg.kernel.round_end import hand_limit
from simkit.rftg.kernel.rules import NO_CARD
from simkit.rftg.kernel.table import Step, Table, Zone, has_effect, player_at

from ...expert.kernel.hooks import DecisionClass
from ...expert.kernel.layers import finish
from ...expert.kernel.network import Activations, list_choices, new_item, new_rival, own_empire
from ..kernel.blunders import blunders
from ..kernel.memos import Appraisal, Memos
from .empire_inputs import describe_empire
from .hand import Holder, appraise, look_at_hand
from .item_inputs import describe_card, describe_option
from .plan_inputs import (
    Prospects,
    describe_plan,
    describe_plan_after,
    describe_planned,
    read_prospects,
)
from .standings import Standings, read_standings
from .synergy_inputs import describe_unseen
from .table_inputs import describe_rival, describe_table

STEPS = len(Step)


def _describe_empires(holder: Holder, prospects: Prospects, activations: Activations) -> None:
    table, standings = holder.table, holder.standings
    stream, players = activations.stream, table.rules.players
    for index in range(1, players):
        seat = table.seat + index - players * (table.seat + index >= players)
        rival, empire = player_at(table, seat), new_rival(activations)
        describe_empire(activations, empire, table, rival, standings)
        describe_rival(stream, table, rival, standings)
        finish(stream, empire.inputs)
    empire = own_empire(activations)
    describe_empire(activations, empire, table, holder.player, standings)
    describe_table(stream, table, standings)
    if holder.plans:
        describe_plan(stream, holder, prospects)
        describe_unseen(stream, holder)
    finish(stream, empire.inputs)


def _item_for(holder: Holder, prospects: Prospects, activations: Activations, option: int) -> int:
    """An option that names a card in hand shares that card's item."""
    stream, move, argument = activations.stream, move_of(option), argument_of(option)
    is_card = (move <= Move.START or move == Move.ANTE) and argument != NO_CARD
    if is_card:
        for index in range(activations.held_count):
            if activations.items[index].card == argument:
                return index
    inputs = new_item(activations, argument * is_card)
    if is_card:
        appraisal = Appraisal()
        appraise(holder, argument, appraisal)
        describe_card(stream, holder, appraisal, holder.table.spots[argument].zone == Zone.HAND)
        describe_planned(stream, holder, prospects, appraisal, -1)
    else:
        describe_option(stream, holder, move, argument)
        describe_plan_after(stream, holder, prospects, move, argument)
    finish(stream, inputs)
    return activations.item_count - 1


def _describe_items(holder: Holder, prospects: Prospects, activations: Activations) -> None:
    table, stream = holder.table, activations.stream
    activations.held_count = holder.held_count
    for place in range(holder.held_count):
        appraisal = ref(holder.memos.held[place])
        inputs = new_item(activations, appraisal.card)
        describe_card(stream, holder, appraisal, True)
        describe_planned(stream, holder, prospects, appraisal, place)
        finish(stream, inputs)
    if activations.forecasts_only and table.step == Step.ACTION:
        return
    list_choices(activations, table.option_count, blunders(table, holder.memos.economies))
    for index in range(activations.choice_count):
        choice = ref(activations.choices[index])
        choice.code = table.options[choice.option]
        move = move_of(choice.code)
        choice.item = _item_for(holder, prospects, activations, choice.code)
        choice.sign = -1.0 if move in (Move.PAY, Move.DISCARD, Move.ANTE) else 1.0


def _decision_class(table: Table) -> int:
    """A rollout from a draft pick would be mostly the rest of the draft."""
    step, player = table.step, player_at(table, table.seat)
    over_limit = player.hand.size - hand_limit(table, player) if step == Step.HAND_LIMIT else 0
    if over_limit > 1 or (step in (Step.PAY, Step.DISCARD) and table.task.owed > 1):
        return DecisionClass.EARLY_DISCARD
    if step in (Step.ACTION, Step.START_WORLD, Step.SEARCH):
        return DecisionClass.PLAN
    if step in (Step.DEVELOP, Step.SETTLE):
        return DecisionClass.PLACING
    return DecisionClass.UNSEARCHABLE if step == Step.DRAFT else DecisionClass.DETAIL


def _is_first_of_two(table: Table) -> bool:
    """A seat that chooses last sees the others' actions between its own two."""
    player = player_at(table, table.seat)
    first = table.step == Step.ACTION and table.rules.actions > 1 and player.actions == 0
    return first and not has_effect(player, Effect.CHOOSE_LAST)


@exported
def describe_decision(state: Address, memory: Address, unused: int, key: Key) -> int:
    """`Hooks.describe`."""
    table, activations = view(Table, state), view(Activations, memory)
    standings = Standings()
    holder = Holder()
    prospects = Prospects()
    memos = view(Memos, activations.memos)
    read_standings(table, standings, memos.economies)
    look_at_hand(holder, table, activations.net, standings, memos)
    if holder.plans:
        read_prospects(holder, prospects)
    activations.seat = table.seat
    activations.score = max(-999, min(999, standings.scores[table.seat]))
    activations.step, activations.decision_class = table.step, _decision_class(table)
    activations.actions, activations.paired = table.rules.actions, _is_first_of_two(table)
    activations.moment, activations.revealed = table.phase * STEPS + table.step, table.selected
    _describe_empires(holder, prospects, activations)
    _describe_items(holder, prospects, activations)
    return 0
