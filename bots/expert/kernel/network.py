"""The forward pass: forecasts of the game's end, and the policy's logit for each option."""

from enum import IntEnum
from typing import Annotated

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import (
    Address,
    Byte,
    Key,
    Link,
    Real,
    Record,
    Wide,
    address_of,
    call_pick,
    ref,
    whole,
)
from simkit.core.compiling.vectors import (
    CACHE_LINE,
    SHARE_ONE,
    UNIT_ONE,
    WEIGHT_ONE,
    add_units,
    at,
    clear_units,
    dot_rectified,
    pool,
)
from simkit.core.kernel.batch import MAX_SEATS
from simkit.core.kernel.bits import has_bit
from simkit.core.kernel.keys import mixed

from .hooks import STYLES, Style
from .layers import (
    CARD_ROWS,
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
from .subtotals import Subtotals, empire_subtotal, pooled_subtotal

MAX_ITEMS = 64
"""Cards in hand and options together: the net runs `Layer.ITEM` once for each."""
MAX_HELD = 32
"""Of a larger hand, the net pools only the first cards."""
NO_CARD = 0
MAX_CHOICES = MAX_ITEMS - MAX_HELD
"""Of more options than this, the net weighs the first ones and the last, which may be a pass."""
HAND_SHARE = SHARE_ONE // 4
"""The weight of each card in the sum that pools the hand."""
FORECAST_STEP = 1 / (UNIT_ONE * WEIGHT_ONE)
LOGIT_STEP = 1 / (UNIT_ONE * UNIT_ONE)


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
    """A card or an option, as one layer sees it."""

    units: Units
    inputs: Span
    card: int  # or `NO_CARD`, which keeps the item out of the pooling
    padding: Annotated[list[Byte], CACHE_LINE - 6]


class Empire(Record):
    """The seat's own, or a rival's."""

    units: Units
    base: Link[Units]  # the sum of its inputs that were left out of the stream
    key: Key  # of those
    inputs: Span
    padding: Annotated[list[Byte], CACHE_LINE - 20]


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

    # The units come first, so that they start on cache lines.
    max_over_rivals: Units
    max_over_cards: Units
    top: Units
    query: Units
    sums: Units  # these two are room to work in
    context: Units
    empire: Empire
    rivals: Annotated[list[Empire], MAX_SEATS - 1]
    items: Annotated[list[Item], MAX_ITEMS]
    net: Link[Net]
    memos: Address  # the game's own record, in which `Hooks.describe` may keep what it works out
    subtotals: Link[Subtotals | None]  # learning needs every input in the stream, and so has none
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
    paired: bool  # the seat makes one more pick at once, and their order does not matter
    actions: int  # that a seat chooses in a round
    # With the mover's own picks, these two identify a node of the tree.
    moment: Wide  # the phase and step
    revealed: Wide  # the actions selected this round
    pooled_rivals: Span
    trunk: Span
    pooled_items: Span
    top_span: Span
    choices: Annotated[list[Choice], MAX_CHOICES]
    stream: Stream


def exp(power: float) -> float:
    """Within a part in a million, and the same on every machine, unlike the C library's."""
    small = max(-60.0, min(60.0, power)) / 1024
    result = 1 + small * (1 + small * (0.5 + small * (1 / 6 + small / 24)))
    for _ in range(10):
        result *= result
    return result


def _begin_empire(activations: Activations, empire: Empire) -> Empire:
    empire.base, empire.key = activations.net.zeros, 0
    begin(activations.stream, empire.inputs)
    return empire


def new_rival(activations: Activations) -> Empire:
    """Begin the inputs of the next rival."""
    activations.rival_count += 1
    return _begin_empire(activations, ref(activations.rivals[activations.rival_count - 1]))


def own_empire(activations: Activations) -> Empire:
    """Begin the inputs of the seat's own empire, and of the table."""
    return _begin_empire(activations, activations.empire)


def recall(activations: Activations, empire: Empire, seat: int, key: Key) -> bool:
    """Whether the sum of an empire's first inputs is known, where `key` is a hash of them.

    If not, the game writes those inputs and calls `remember`.
    """
    subtotals = activations.subtotals
    if subtotals is None:
        return False
    empire.key = mixed(key, address_of(activations.net))
    subtotal = empire_subtotal(subtotals, seat, seat == activations.seat, empire.key)
    known, empire.base = subtotal.key == empire.key, subtotal.units
    subtotal.key = empire.key
    return known


def remember(activations: Activations, empire: Empire, seat: int) -> None:
    """Add up the empire's inputs so far, and take them out of the stream."""
    stream = activations.stream
    if activations.subtotals is not None:
        layer = Layer.TRUNK if seat == activations.seat else Layer.RIVAL
        finish(stream, empire.inputs)
        forward_from_zero(activations.net, layer, stream, empire.inputs, empire.base)
        stream.size = empire.inputs.first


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


def _rivals_key(activations: Activations) -> Key:
    """A hash of all that `_forward_rivals` reads."""
    stream, aim = activations.stream, activations.aim
    key = mixed(address_of(activations.net), aim.style + STYLES * whole(aim.commitment * (1 << 24)))
    for index in range(activations.rival_count):
        rival = ref(activations.rivals[index])
        key = mixed(key, rival.key + rival.inputs.count)
        for entry in range(rival.inputs.first, rival.inputs.first + rival.inputs.count):
            key = mixed(key, stream.values[entry] * (2 * CARD_ROWS) + stream.rows[entry])
    return key


def _forward_rivals(net: Net, activations: Activations, part: Units) -> None:
    """Set `part` to what the rivals and the style add to the trunk."""
    stream, mean, width = activations.stream, activations.sums, width_of(net, Layer.RIVAL)
    clear_units(mean.of, width)
    clear_units(activations.max_over_rivals.of, width)
    for index in range(activations.rival_count):
        rival = ref(activations.rivals[index])
        forward(net, Layer.RIVAL, stream, rival.inputs, rival.base, rival.units)
        share = (SHARE_ONE - 1) // activations.rival_count
        pool(rival.units.of, mean.of, share, activations.max_over_rivals.of, width)
    begin(stream, activations.pooled_rivals)
    if activations.aim.style != Style.PLAIN:
        row = pooled_rivals_row(net) - STYLES + activations.aim.style
        put(stream, row, 2 * activations.aim.commitment)
    put_rectified(stream, mean, width, pooled_rivals_row(net))
    put_rectified(stream, activations.max_over_rivals, width, pooled_rivals_row(net) + width)
    finish(stream, activations.pooled_rivals)
    forward_from_zero(net, Layer.TRUNK, stream, activations.pooled_rivals, part)


def _rivals_part(net: Net, activations: Activations) -> Units:
    subtotals = activations.subtotals
    if subtotals is None:
        _forward_rivals(net, activations, activations.context)
        return activations.context
    key = _rivals_key(activations)
    subtotal = pooled_subtotal(subtotals, key)
    if subtotal.key != key:
        subtotal.key = key
        _forward_rivals(net, activations, subtotal.units)
    return subtotal.units


def _forward_trunk(net: Net, activations: Activations) -> None:
    stream, empire, units = activations.stream, activations.empire, activations.empire.units
    add_units(
        units.of, empire.base.of, _rivals_part(net, activations).of, width_of(net, Layer.TRUNK)
    )
    forward(net, Layer.TRUNK, stream, empire.inputs, units, units)
    begin(stream, activations.trunk)
    put_rectified(stream, units, width_of(net, Layer.TRUNK), 0)
    finish(stream, activations.trunk)


def _forward_items(net: Net, activations: Activations) -> None:
    stream, context, hand = activations.stream, activations.context, activations.sums
    width = width_of(net, Layer.ITEM)
    clear_units(hand.of, width)
    forward_from_zero(net, Layer.CONTEXT, stream, activations.trunk, context)
    clear_units(activations.max_over_cards.of, width)
    for index in range(activations.item_count):
        item = ref(activations.items[index])
        forward(net, Layer.ITEM, stream, item.inputs, context, item.units)
        if item.card != NO_CARD:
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
        product = dot_rectified(item.units.of, activations.query.of, width)
        choice.logit = choice.sign * product * LOGIT_STEP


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
    for index in range(FORECASTS):
        row = net.layers[Layer.FORECAST].start + index * width
        product = dot_rectified(activations.top.of, at(net.quantized, row), width)
        activations.forecasts[index] = product * FORECAST_STEP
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
