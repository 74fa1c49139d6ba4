"""Running the net on a decision: a forecast of the game's end, and a liking for each option."""

from enum import IntEnum
from typing import Annotated

from simkit.core.compiled import exported
from simkit.core.native import Real, Record, ref
from simkit.core.vectors import add_scaled, at, dot, fill_zero, keep_largest, rectify
from simkit.rftg.kernel.options import Move, argument_of, move_of
from simkit.rftg.kernel.rules import MAX_PLAYERS, NO_CARD
from simkit.rftg.kernel.table import Table, Zone, player_at

from .item_inputs import MAX_HELD, Holder, describe_card, describe_option, look_at_hand
from .layers import (
    FORECASTS,
    ITEM_WIDTH,
    RIVAL_CARDS,
    RIVAL_WIDTH,
    TOP_WIDTH,
    TRUNK_CARDS,
    TRUNK_RIVALS,
    TRUNK_WIDTH,
    Net,
    Part,
    Span,
    Stream,
    Units,
    begin,
    finish,
    forward,
    forward_afresh,
    positives,
    put,
)
from .survey import Survey, take_survey
from .table_inputs import describe_empire, describe_rival, describe_table, describe_tableau

MAX_ITEMS = 64
MAX_WEIGHED = MAX_ITEMS - MAX_HELD
"""Of more options than this, the net weighs the first ones and the last, which may be a pass."""
HAND_SHARE = 0.25


class Forecast(IntEnum):
    """What the net foresees for the seat to move. The last two only help it to learn."""

    WIN = 0  # a chance
    MARGIN = 1  # over the others' mean score, in `POINTS`
    SCORE = 2  # the gain from here on
    ROUNDS = 3  # left to play, in `ROUNDS`


POINTS = 15.0
ROUNDS = 8.0
LIKING_WORTH = 0.01
"""Training makes one unit of liking stand for this much of a win."""


class Item(Record):
    """A rival, a card or an option, as one layer sees it."""

    units: Units
    inputs: Span
    card: int  # if it is one to hold


class Choice(Record):
    """One option."""

    liking: Real
    chance: Real  # of the policy taking it
    sign: Real  # giving a card up is the opposite of keeping it
    option: int  # its place in the decision's list
    item: int


class Thought(Record):
    """One run of the net, with all that learning from it needs."""

    forecasts: Annotated[list[Real], FORECASTS]
    choice_count: int
    rival_count: int
    held_count: int
    item_count: int
    score: int
    empire: Span
    pooled_rivals: Span
    trunk: Span
    pooled_items: Span
    top_span: Span
    strongest_rival: Units
    best_card: Units
    top: Units
    query: Units
    choices: Annotated[list[Choice], MAX_WEIGHED]
    stream: Stream
    rivals: Annotated[list[Item], MAX_PLAYERS - 1]
    items: Annotated[list[Item], MAX_ITEMS]


def exp(power: float) -> float:
    """Within a part in a million, and the same on every machine, unlike the C library's."""
    small = max(-60.0, min(60.0, power)) / 1024
    result = 1 + small * (1 + small * (0.5 + small * (1 / 6 + small / 24)))
    for _ in range(10):
        result *= result
    return result


def _see_rivals(net: Net, table: Table, survey: Survey, thought: Thought, mean: Units) -> None:
    stream, players = thought.stream, table.rules.players
    thought.rival_count = players - 1
    fill_zero(thought.strongest_rival.of, RIVAL_WIDTH)
    for index in range(players - 1):
        rival = player_at(table, (table.seat + 1 + index) % players)
        item = ref(thought.rivals[index])
        begin(stream, item.inputs)
        describe_empire(stream, table, rival, survey)
        describe_rival(stream, table, rival, survey)
        describe_tableau(stream, table, rival, RIVAL_CARDS)
        finish(stream, item.inputs)
        forward_afresh(net, Part.RIVAL, stream, item.inputs, item.units)
        rectify(item.units.of, RIVAL_WIDTH)
        add_scaled(mean.of, item.units.of, 1 / (players - 1), RIVAL_WIDTH)
        keep_largest(thought.strongest_rival.of, item.units.of, RIVAL_WIDTH)


def _see_table(net: Net, table: Table, survey: Survey, thought: Thought) -> None:
    stream, player = thought.stream, player_at(table, table.seat)
    units = Units()
    _see_rivals(net, table, survey, thought, units)
    begin(stream, thought.pooled_rivals)
    positives(stream, units, RIVAL_WIDTH, TRUNK_RIVALS)
    positives(stream, thought.strongest_rival, RIVAL_WIDTH, TRUNK_RIVALS + RIVAL_WIDTH)
    finish(stream, thought.pooled_rivals)
    begin(stream, thought.empire)
    describe_empire(stream, table, player, survey)
    describe_table(stream, table, survey)
    describe_tableau(stream, table, player, TRUNK_CARDS)
    finish(stream, thought.empire)
    forward_afresh(net, Part.TRUNK, stream, thought.pooled_rivals, units)
    forward(net, Part.TRUNK, stream, thought.empire, units)
    begin(stream, thought.trunk)
    positives(stream, units, TRUNK_WIDTH, 0)
    finish(stream, thought.trunk)


def _new_item(thought: Thought, card: int) -> Item:
    item = ref(thought.items[thought.item_count])
    thought.item_count += 1
    item.card = card
    begin(thought.stream, item.inputs)
    return item


def _item_for(holder: Holder, thought: Thought, move: int, argument: int) -> int:
    """An option that names a card in hand shares that card's item."""
    is_card = (move <= Move.START or move == Move.ANTE) and argument != NO_CARD
    if is_card:
        for index in range(thought.held_count):
            if thought.items[index].card == argument:
                return index
    item = _new_item(thought, argument * is_card)
    if is_card:
        held = holder.table.spots[argument].zone == Zone.HAND
        describe_card(thought.stream, holder, argument, held)
    else:
        describe_option(thought.stream, holder, move, argument)
    finish(thought.stream, item.inputs)
    return thought.item_count - 1


def _list_items(net: Net, table: Table, survey: Survey, thought: Thought) -> None:
    player = player_at(table, table.seat)
    holder = Holder()
    look_at_hand(holder, table, player, net, survey)
    thought.item_count = 0
    thought.held_count = min(MAX_HELD, player.hand.size)
    for card in player.hand.cards[: thought.held_count]:
        item = _new_item(thought, card)
        describe_card(thought.stream, holder, card, True)
        finish(thought.stream, item.inputs)
    thought.choice_count = min(MAX_WEIGHED, table.option_count)
    for index in range(thought.choice_count):
        choice = ref(thought.choices[index])
        choice.option = index if index < MAX_WEIGHED - 1 else table.option_count - 1
        move = move_of(table.options[choice.option])
        choice.item = _item_for(holder, thought, move, argument_of(table.options[choice.option]))
        choice.sign = -1.0 if move in (Move.PAY, Move.DISCARD, Move.ANTE) else 1.0


def _see_items(net: Net, thought: Thought) -> None:
    stream = thought.stream
    context = Units()
    hand = Units()
    forward(net, Part.CONTEXT, stream, thought.trunk, context)
    fill_zero(thought.best_card.of, ITEM_WIDTH)
    for index in range(thought.item_count):
        item = ref(thought.items[index])
        forward_afresh(net, Part.ITEM, stream, item.inputs, item.units)
        add_scaled(item.units.of, context.of, 1.0, ITEM_WIDTH)
        rectify(item.units.of, ITEM_WIDTH)
        if index < thought.held_count:
            add_scaled(hand.of, item.units.of, HAND_SHARE, ITEM_WIDTH)
        if item.card != NO_CARD:
            keep_largest(thought.best_card.of, item.units.of, ITEM_WIDTH)
    begin(stream, thought.pooled_items)
    positives(stream, hand, ITEM_WIDTH, 0)
    positives(stream, thought.best_card, ITEM_WIDTH, ITEM_WIDTH)
    put(stream, 2 * ITEM_WIDTH, 1.0)
    finish(stream, thought.pooled_items)


def _weigh_options(net: Net, step: int, thought: Thought) -> None:
    stream = thought.stream
    begin(stream, thought.top_span)
    positives(stream, thought.top, TOP_WIDTH, 0)
    put(stream, TOP_WIDTH + step, 1.0)
    finish(stream, thought.top_span)
    forward_afresh(net, Part.QUERY, stream, thought.top_span, thought.query)
    for index in range(thought.choice_count):
        choice = ref(thought.choices[index])
        item = ref(thought.items[choice.item])
        choice.liking = choice.sign * dot(thought.query.of, item.units.of, ITEM_WIDTH)


@exported
def think(net: Net, table: Table, thought: Thought) -> None:
    """Run the net for the seat to move. `thought` need not be fresh."""
    survey = Survey()
    take_survey(table, survey)
    thought.score = max(-999, min(999, survey.scores[table.seat]))
    thought.stream.size = 0
    _see_table(net, table, survey, thought)
    _list_items(net, table, survey, thought)
    _see_items(net, thought)
    forward_afresh(net, Part.TOP, thought.stream, thought.trunk, thought.top)
    forward(net, Part.POOL, thought.stream, thought.pooled_items, thought.top)
    rectify(thought.top.of, TOP_WIDTH)
    for index in range(FORECASTS):
        row = net.layers[Part.FORECAST].start + index * TOP_WIDTH
        thought.forecasts[index] = dot(thought.top.of, at(net.cells, row), TOP_WIDTH)
    thought.forecasts[Forecast.WIN] = 1 / (1 + exp(-thought.forecasts[Forecast.WIN]))
    _weigh_options(net, table.step, thought)


def favourite(thought: Thought) -> int:
    """The choice liked most."""
    best = 0
    for index in range(1, thought.choice_count):
        if thought.choices[index].liking > thought.choices[best].liking:
            best = index
    return best


def find_chances(thought: Thought, sharpness: float) -> None:
    """The policy: chances in proportion to `exp(sharpness * liking)`."""
    most, total = thought.choices[favourite(thought)].liking, 0.0
    for index in range(thought.choice_count):
        choice = ref(thought.choices[index])
        choice.chance = exp(sharpness * (choice.liking - most))
        total += choice.chance
    for index in range(thought.choice_count):
        thought.choices[index].chance /= total


def draw_choice(thought: Thought, roll: float) -> int:
    """The choice on which a number from 0 to 1 falls."""
    for index in range(thought.choice_count):
        roll -= thought.choices[index].chance
        if roll < 0:
            return index
    return favourite(thought)
