"""The forward pass: forecasts of the game's end, and the policy's logit for each option."""

from enum import IntEnum
from typing import Annotated

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import (
    Address,
    Key,
    Link,
    Real,
    Record,
    Wide,
    address_of,
    call_pick,
    ref,
)
from simkit.core.compiling.vectors import at, dot, fill_zero, pool, rectify
from simkit.core.kernel.batch import MAX_SEATS
from simkit.core.kernel.bits import has_bit

from .hooks import STYLES, Style
from .layers import (
    FORECASTS,
    Layer,
    Net,
    Span,
    Stream,
    Units,
    begin,
    finish,
    forward,
    forward_from_zero,
    pooled_rivals_row,
    put,
    put_rectified,
    width_of,
)

MAX_ITEMS = 64
"""Cards in hand and options together: the net runs `Layer.ITEM` once for each."""
MAX_HELD = 32
"""Of a larger hand, the net pools only the first cards."""
NO_CARD = 0
MAX_CHOICES = MAX_ITEMS - MAX_HELD
"""Of more options than this, the net weighs the first ones and the last, which may be a pass."""
HAND_SHARE = 0.25
"""The weight of each card in the sum that pools the hand."""


class Forecast(IntEnum):
    """The value heads, for the seat to move. `SCORE` and `ROUNDS` are auxiliary targets."""

    WIN = 0  # a chance
    MARGIN = 1  # over the others' mean score, in `POINTS_SCALE`
    SCORE = 2  # the gain from here on
    ROUNDS = 3  # left to play, in `ROUNDS_SCALE`
    MERIT = 4  # the gain from here on in `Hooks.merit`, for a seat that has a style


POINTS_SCALE = 15.0
ROUNDS_SCALE = 8.0
LOGIT_VALUE = 0.01
"""Training makes one unit of logit stand for this much of a win."""


class Aim(Record):
    """What a seat plays for, beside the win."""

    style: int
    commitment: Real  # about 1


class Item(Record):
    """A rival, a card or an option, as one layer sees it."""

    units: Units
    inputs: Span
    card: int  # or `NO_CARD`, which keeps the item out of the pooling


class Choice(Record):
    """One option."""

    logit: Real
    probability: Real  # of the policy taking it
    sign: Real  # of the logit: -1 where picking the item gives it up
    code: Wide  # the game's number for the option, the same in any deal of the hidden cards
    option: int  # its place in the decision's list
    item: int


class Activations(Record):
    """One run of the net, with all that learning from it needs.

    `Hooks.describe` fills in the stream, the rivals, the empire, the items and the choices, and the
    fields from `seat` to `revealed`. The caller sets `aim` and `forecasts_only`.
    """

    net: Link[Net]
    memos: Address  # the game's own record, in which `Hooks.describe` may keep what it works out
    forecasts: Annotated[list[Real], FORECASTS]
    aim: Aim
    forecasts_only: bool  # so the options that are not cards need no inputs
    merit: Real  # so far
    choice_count: int
    rival_count: int
    held_count: int
    item_count: int
    seat: int
    score: int
    step: int  # the kind of decision
    decision_class: int
    actions: int  # that a seat chooses in a round
    # With the mover's own picks, these two identify a node of the tree.
    moment: Wide  # the phase and step
    revealed: Wide  # the actions selected this round
    empire: Span
    pooled_rivals: Span
    trunk: Span
    pooled_items: Span
    top_span: Span
    max_over_rivals: Units
    max_over_cards: Units
    top: Units
    query: Units
    # Room to work in, since clearing a whole new `Units` would be slow.
    sums: Units
    context: Units
    choices: Annotated[list[Choice], MAX_CHOICES]
    stream: Stream
    rivals: Annotated[list[Item], MAX_SEATS - 1]
    items: Annotated[list[Item], MAX_ITEMS]


def exp(power: float) -> float:
    """Within a part in a million, and the same on every machine, unlike the C library's."""
    small = max(-60.0, min(60.0, power)) / 1024
    result = 1 + small * (1 + small * (0.5 + small * (1 / 6 + small / 24)))
    for _ in range(10):
        result *= result
    return result


def new_rival(activations: Activations) -> Span:
    """Begin the inputs of the next rival."""
    item = ref(activations.rivals[activations.rival_count])
    activations.rival_count += 1
    begin(activations.stream, item.inputs)
    return item.inputs


def new_item(activations: Activations, card: int) -> Span:
    """Begin the inputs of the next item. The cards held come first."""
    item = ref(activations.items[activations.item_count])
    activations.item_count += 1
    item.card = card
    begin(activations.stream, item.inputs)
    return item.inputs


def list_choices(activations: Activations, options: int, barred: Key) -> None:
    """Say which option each choice is, leaving out the `barred` bits.

    The game then gives each its code, its item and its sign.
    """
    count = 0
    for option in range(options):
        if not has_bit(barred, option):
            count = min(MAX_CHOICES, count + 1)
            activations.choices[count - 1].option = option
    activations.choice_count = count


def _forward_rivals(net: Net, activations: Activations) -> None:
    stream, mean, width = activations.stream, activations.sums, width_of(net, Layer.RIVAL)
    fill_zero(mean.of, width)
    fill_zero(activations.max_over_rivals.of, width)
    for index in range(activations.rival_count):
        item = ref(activations.rivals[index])
        forward_from_zero(net, Layer.RIVAL, stream, item.inputs, item.units)
        share = 1 / activations.rival_count
        pool(item.units.of, mean.of, share, activations.max_over_rivals.of, width)
    begin(stream, activations.pooled_rivals)
    if activations.aim.style != Style.PLAIN:
        row = pooled_rivals_row(net) - STYLES + activations.aim.style
        put(stream, row, 2 * activations.aim.commitment)
    put_rectified(stream, mean, width, pooled_rivals_row(net))
    put_rectified(stream, activations.max_over_rivals, width, pooled_rivals_row(net) + width)
    finish(stream, activations.pooled_rivals)


def _forward_trunk(net: Net, activations: Activations) -> None:
    stream, units = activations.stream, activations.sums
    _forward_rivals(net, activations)
    forward_from_zero(net, Layer.TRUNK, stream, activations.pooled_rivals, units)
    forward(net, Layer.TRUNK, stream, activations.empire, units, units)
    begin(stream, activations.trunk)
    put_rectified(stream, units, width_of(net, Layer.TRUNK), 0)
    finish(stream, activations.trunk)


def _forward_items(net: Net, activations: Activations) -> None:
    stream, context, hand = activations.stream, activations.context, activations.sums
    width = width_of(net, Layer.ITEM)
    fill_zero(hand.of, width)
    forward_from_zero(net, Layer.CONTEXT, stream, activations.trunk, context)
    fill_zero(activations.max_over_cards.of, width)
    for index in range(activations.item_count):
        item = ref(activations.items[index])
        forward(net, Layer.ITEM, stream, item.inputs, context, item.units)
        if item.card == NO_CARD:
            rectify(item.units.of, width)
        else:
            share = HAND_SHARE * (index < activations.held_count)
            pool(item.units.of, hand.of, share, activations.max_over_cards.of, width)
    begin(stream, activations.pooled_items)
    put_rectified(stream, hand, width, 0)
    put_rectified(stream, activations.max_over_cards, width, width)
    put(stream, 2 * width, 1.0)
    finish(stream, activations.pooled_items)


def _forward_policy(net: Net, activations: Activations) -> None:
    stream, width = activations.stream, width_of(net, Layer.ITEM)
    begin(stream, activations.top_span)
    put_rectified(stream, activations.top, width_of(net, Layer.TOP), 0)
    put(stream, width_of(net, Layer.TOP) + activations.step, 1.0)
    finish(stream, activations.top_span)
    forward_from_zero(net, Layer.QUERY, stream, activations.top_span, activations.query)
    for index in range(activations.choice_count):
        choice = ref(activations.choices[index])
        item = ref(activations.items[choice.item])
        choice.logit = choice.sign * dot(activations.query.of, item.units.of, width)


def merit_of(net: Net, table: Address, seat: int, style: int) -> float:
    """How far a seat has followed its style."""
    if style == Style.PLAIN:
        return 0.0
    return call_pick(net.hooks.merit, table, 0, seat * STYLES + style, 0) / 100.0


@exported
def evaluate(net: Net, table: Address, activations: Activations) -> None:
    """Run the net for the seat to move. `activations` need not be fresh."""
    activations.net = net
    activations.stream.size = activations.rival_count = activations.item_count = 0
    call_pick(net.hooks.describe, table, address_of(activations), 0, 0)
    activations.merit = merit_of(net, table, activations.seat, activations.aim.style)
    _forward_trunk(net, activations)
    _forward_items(net, activations)
    forward_from_zero(net, Layer.TOP, activations.stream, activations.trunk, activations.top)
    forward(
        net,
        Layer.POOL,
        activations.stream,
        activations.pooled_items,
        activations.top,
        activations.top,
    )
    width = width_of(net, Layer.TOP)
    rectify(activations.top.of, width)
    for index in range(FORECASTS):
        row = net.layers[Layer.FORECAST].start + index * width
        activations.forecasts[index] = dot(activations.top.of, at(net.weights, row), width)
    activations.forecasts[Forecast.WIN] = 1 / (1 + exp(-activations.forecasts[Forecast.WIN]))
    if not activations.forecasts_only:
        _forward_policy(net, activations)


def greedy_choice(activations: Activations) -> int:
    """The one with the highest logit."""
    best = 0
    for index in range(1, activations.choice_count):
        if activations.choices[index].logit > activations.choices[best].logit:
            best = index
    return best


def apply_softmax(activations: Activations, inverse_temperature: float) -> None:
    """The policy: probabilities in proportion to `exp(inverse_temperature * logit)`."""
    most, total = activations.choices[greedy_choice(activations)].logit, 0.0
    for index in range(activations.choice_count):
        choice = ref(activations.choices[index])
        choice.probability = exp(inverse_temperature * (choice.logit - most))
        total += choice.probability
    for index in range(activations.choice_count):
        activations.choices[index].probability /= total


def sample_choice(activations: Activations, roll: float) -> int:
    """The choice on which a number from 0 to 1 falls."""
    for index in range(activations.choice_count):
        roll -= activations.choices[index].probability
        if roll < 0:
            return index
    return greedy_choice(activations)
