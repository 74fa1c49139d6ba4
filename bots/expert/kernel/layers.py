"""The net's shape, and running one layer forwards or backwards.

A layer has a row of weights for each input. Most inputs are 0, so only the others are listed, in a
`Stream`. Three layers end with an embedding for each card, worked out from what the card does.
The widths come with the weights, and the game names the inputs: see `blocks.py`.
"""

from enum import IntEnum
from math import sqrt
from typing import Annotated

from simkit.core.compiling.native import Address, Real, Record, Wide, ref, seldom, unset, whole
from simkit.core.compiling.vectors import (
    INPUT_ONE,
    LARGEST_QUANTIZED,
    WEIGHT_ONE,
    add_scaled,
    add_to_rows,
    at,
    dot,
    dot_integers,
    fill_zero,
    list_positive,
    round_weights,
    sum_rows,
)
from simkit.core.kernel.bits import lowest_bit

from .hooks import Hooks

CARD_SLOTS = 501
"""Cards or tiles are numbered from 1."""
CARD_ROWS = 2048
"""Where the cards' rows begin in a layer, and so the most learned rows that it can have."""
WIDTH_STEP = 64
WIDEST = 512
WIDEST_POOLED = WIDEST // 2
"""Of a rival or an item, which is pooled in two ways."""
FORECASTS = 5
STREAM_LENGTH = 12288
LARGEST_NUMBER = 4 * INPUT_ONE
GRADIENT_LENGTH = 0.5
"""Times the length of the longest row that a layer can have, it still fits in 32 bits."""


class Layer(IntEnum):
    """The "trunk" encodes the position, and the "top" is the last hidden layer."""

    CARD = 0  # what a card does -> its features
    CARD_TO_RIVAL = 1  # those -> the card's row in three layers below
    CARD_TO_TRUNK = 2
    CARD_TO_ITEM = 3
    RIVAL = 4  # one rival's empire
    TRUNK = 5  # the seat's own empire, the table, and the rivals pooled
    CONTEXT = 6  # the trunk -> a bias shared by every item
    ITEM = 7  # one card in hand, or one option
    TOP = 8  # the trunk -> the top
    POOL = 9  # the items pooled -> added to the top
    QUERY = 10  # the top -> a vector whose dot product with an item is its logit
    FORECAST = 11  # the top -> how the game will end


LAYERS_WITH_CARDS = (Layer.RIVAL, Layer.TRUNK, Layer.ITEM)
PARAMETERS = 4 * (CARD_ROWS + CARD_SLOTS) * WIDEST
"""Room for the widest net. A narrower one leaves the end untouched."""


class LayerLayout(Record):
    """Where a layer lies among the net's weights."""

    start: Wide
    rows: Wide  # that are learned
    width: Wide  # its number of outputs
    read: Wide  # the game's inputs from this row on have weights of 0, and need not be worked out


class Units(Record):
    """A layer's outputs before they are rectified, with `UNIT_ONE` for 1."""

    of: Annotated[list[int], WIDEST]


class Floats(Record):
    """The gradients of a layer's outputs; or, where speed does not matter, those outputs."""

    of: Annotated[list[Real], WIDEST]


class Net(Record):
    """The weights for one set of cards; or, in the same shape, the gradient of each weight."""

    weights: Annotated[list[Real], PARAMETERS]
    quantized: Annotated[list[int], PARAMETERS]  # the weights as integers, for the forward pass
    zeros: Units
    no_gradients: Floats
    layers: Annotated[list[LayerLayout], len(Layer)]
    notes: Annotated[list[int], CARD_SLOTS]  # by card: what `Hooks.describe_card` returned
    hooks: Hooks
    rules: Address
    card_count: int


class Span(Record):
    """The part of a stream that one layer reads."""

    first: int
    count: int


class Stream(Record):
    """The sparse inputs of several layers, one after another: each a row and its value."""

    size: Wide
    row: Wide  # of the next input
    rows: Annotated[list[int], STREAM_LENGTH]
    values: Annotated[list[int], STREAM_LENGTH]  # with `INPUT_ONE` for 1


def _put_quantized(stream: Stream, row: int, quantized: int) -> None:
    stream.rows[stream.size] = row
    stream.values[stream.size] = quantized
    stream.size += quantized != 0


def _quantize(value: float) -> int:
    return whole(max(-LARGEST_QUANTIZED, min(LARGEST_QUANTIZED, value * INPUT_ONE)))


def put(stream: Stream, row: int, value: float) -> None:
    """Give one row's input. Giving it again adds to it."""
    _put_quantized(stream, row, _quantize(value))


@seldom
def _clipped(positive: bool) -> int:
    return LARGEST_NUMBER if positive else -LARGEST_NUMBER


def number(stream: Stream, value: int, scale: float) -> None:
    """The next input is `value * scale`, clipped to the range seen in training."""
    quantized = value * whole(scale * INPUT_ONE + 0.5)
    if quantized > LARGEST_NUMBER or quantized < -LARGEST_NUMBER:
        quantized = _clipped(quantized > 0)
    _put_quantized(stream, stream.row, quantized)
    stream.row += 1


def flag(stream: Stream, holds: bool) -> None:
    """The next input is 1 or 0."""
    stream.rows[stream.size] = stream.row
    stream.values[stream.size] = INPUT_ONE
    stream.size += holds != 0
    stream.row += 1


def one_of(stream: Stream, value: int, least: int, most: int) -> None:
    """The next inputs are a one-hot encoding of `value`, clipped to `least` and `most`."""
    _put_quantized(stream, stream.row + max(least, min(most, value)) - least, INPUT_ONE)
    stream.row += most - least + 1


def bits(stream: Stream, value: int, count: int, weight: float) -> None:
    """Of the next `count` inputs, at most 31, those whose bit is set are `weight`."""
    value &= (1 << count) - 1
    while value:
        put(stream, stream.row + lowest_bit(value), weight)
        value &= value - 1
    stream.row += count


def put_rectified(stream: Stream, units: Units, width: int, first_row: int) -> None:
    """A layer's outputs, rectified, as inputs of another."""
    size = stream.size
    stream.size += list_positive(
        units.of, width, first_row, at(stream.rows, size), at(stream.values, size)
    )


def begin(stream: Stream, span: Span) -> None:
    """Start a layer's inputs, in its first block."""
    span.first = stream.size
    stream.row = 0


def begin_block(stream: Stream, block: int) -> None:
    """The inputs from here on belong to this `Block`. A test checks that none strays from it."""
    stream.row = block


def finish(stream: Stream, span: Span) -> None:
    """End a layer's inputs."""
    span.count = stream.size - span.first


def width_of(net: Net, layer: int) -> int:
    """A layer's number of outputs."""
    return net.layers[layer].width


def pooled_rivals_row(net: Net) -> int:
    """The trunk's last learned rows read the style, then from here the rivals' mean and maximum."""
    return net.layers[Layer.TRUNK].rows - 2 * width_of(net, Layer.RIVAL)


def forward(net: Net, layer: int, stream: Stream, span: Span, base: Units, units: Units) -> None:
    """Set `units` to `base` plus a layer's outputs."""
    layout = ref(net.layers[layer])
    sum_rows(
        units.of,
        base.of,
        at(net.quantized, layout.start),
        layout.width,
        at(stream.rows, span.first),
        at(stream.values, span.first),
        span.count,
    )


def forward_from_zero(net: Net, layer: int, stream: Stream, span: Span, units: Units) -> None:
    """Set `units` to a layer's outputs."""
    forward(net, layer, stream, span, net.zeros, units)


def add_weight_gradients(
    gradients: Net, layer: int, stream: Stream, span: Span, outputs: Floats
) -> None:
    """Add the gradients of a layer's weights, given those of its outputs."""
    layout = ref(gradients.layers[layer])
    add_to_rows(
        outputs.of,
        at(gradients.weights, layout.start),
        layout.width,
        at(stream.rows, span.first),
        at(stream.values, span.first),
        span.count,
    )


def backward(
    net: Net,
    layer: int,
    stream: Stream,
    span: Span,
    outputs: Floats,
    first_row: int,
    inputs: Floats,
) -> None:
    """Add the gradients of the inputs from `first_row` on, given those of the outputs.

    They are scaled to a fixed length and rounded, so that it can read the integer weights.
    """
    layout = ref(net.layers[layer])
    length = sqrt(dot(outputs.of, outputs.of, layout.width))
    if length == 0:
        return
    scaled = unset(Floats)
    rounded = unset(Units)
    fill_zero(scaled.of, layout.width)
    add_scaled(scaled.of, outputs.of, GRADIENT_LENGTH / length, layout.width)
    round_weights(rounded.of, scaled.of, layout.width)
    step = length / (GRADIENT_LENGTH * WEIGHT_ONE * WEIGHT_ONE)
    for entry in range(span.first, span.first + span.count):
        row = stream.rows[entry]
        if first_row <= row < first_row + WIDEST:
            weights = layout.start + row * layout.width
            product = dot_integers(rounded.of, at(net.quantized, weights), layout.width)
            inputs.of[row - first_row] += step * product
