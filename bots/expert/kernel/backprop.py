"""Back-propagation: how each weight should move, given how the net's outputs should."""

from enum import IntEnum
from typing import Annotated

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import Real, Record, ref
from simkit.core.compiling.vectors import (
    SHARE_ONE,
    UNIT_ONE,
    add_rectified,
    add_scaled,
    at,
    fill_zero,
    gate,
)

from .layers import (
    FORECASTS,
    Floats,
    Layer,
    Net,
    add_weight_gradients,
    backward,
    pooled_rivals_row,
    width_of,
)
from .network import HAND_SHARE, MAX_CHOICES, MAX_ITEMS, NO_CARD, Activations


class Stage(IntEnum):
    """Each stage's weights fit in the processor's cache, so it is run for a whole game at once."""

    HEADS = 0
    TOP = 1
    POOL = 2
    ITEMS = 3
    CONTEXT = 4
    RIVALS = 5
    EMPIRE = 6


STAGES = len(Stage)
UNIT_STEP = 1 / UNIT_ONE
HAND_WEIGHT = HAND_SHARE / SHARE_ONE


class OutputGradients(Record):
    """Of the objective, which training raises. That of `WIN` is for its log-odds."""

    forecasts: Annotated[list[Real], FORECASTS]
    logits: Annotated[list[Real], MAX_CHOICES]


class Deltas(Record):
    """The gradients with respect to each layer's outputs, for one decision."""

    outputs: OutputGradients
    query: Floats
    top: Floats
    pooled: Floats
    context: Floats
    trunk: Floats
    rivals: Floats
    one: Floats  # item or rival
    logit_gradients: Annotated[list[Real], MAX_ITEMS]


def _clear_deltas(net: Net, deltas: Deltas) -> None:
    width = width_of(net, Layer.ITEM)
    fill_zero(deltas.query.of, width)
    fill_zero(deltas.top.of, width_of(net, Layer.TOP))
    fill_zero(deltas.pooled.of, 2 * width)
    fill_zero(deltas.context.of, width)
    fill_zero(deltas.trunk.of, width_of(net, Layer.TRUNK))
    fill_zero(deltas.rivals.of, 2 * width_of(net, Layer.RIVAL))
    fill_zero(deltas.logit_gradients, MAX_ITEMS)


def _backprop_heads(net: Net, gradients: Net, activations: Activations, deltas: Deltas) -> None:
    stream, width, outputs = activations.stream, width_of(net, Layer.TOP), deltas.outputs
    _clear_deltas(net, deltas)
    for index in range(activations.choice_count):
        choice = ref(activations.choices[index])
        gradient = outputs.logits[index] * choice.sign
        deltas.logit_gradients[choice.item] += gradient
        item = ref(activations.items[choice.item])
        add_rectified(deltas.query.of, item.units.of, gradient, width_of(net, Layer.ITEM))
    add_weight_gradients(gradients, Layer.QUERY, stream, activations.top_span, deltas.query)
    backward(net, Layer.QUERY, stream, activations.top_span, deltas.query, 0, deltas.top)
    for index in range(FORECASTS):
        row, gradient = net.layers[Layer.FORECAST].start + index * width, outputs.forecasts[index]
        add_rectified(at(gradients.weights, row), activations.top.of, gradient, width)
        add_scaled(deltas.top.of, at(net.weights, row), gradient, width)
    gate(deltas.top.of, activations.top.of, net.zeros.of, net.no_gradients.of, width)


def _backprop_items(net: Net, gradients: Net, activations: Activations, deltas: Deltas) -> None:
    units, query, width = deltas.one, deltas.query, width_of(net, Layer.ITEM)
    # The query's own gradients are used up, so it takes their place.
    for unit in range(width):
        query.of[unit] = activations.query.of[unit] * UNIT_STEP
    for index in range(activations.item_count):
        item = ref(activations.items[index])
        if item.card == NO_CARD and deltas.logit_gradients[index] == 0:
            continue
        fill_zero(units.of, width)
        add_scaled(units.of, query.of, deltas.logit_gradients[index], width)
        if index < activations.held_count:
            add_scaled(units.of, deltas.pooled.of, HAND_WEIGHT, width)
        card_maxima = activations.max_over_cards
        if item.card == NO_CARD:
            card_maxima = net.zeros
        gate(units.of, item.units.of, card_maxima.of, at(deltas.pooled.of, width), width)
        add_weight_gradients(gradients, Layer.ITEM, activations.stream, item.inputs, units)
        add_scaled(deltas.context.of, units.of, 1.0, width)


def _backprop_rivals(net: Net, gradients: Net, activations: Activations, deltas: Deltas) -> None:
    stream, span = activations.stream, activations.pooled_rivals
    add_weight_gradients(gradients, Layer.TRUNK, stream, span, deltas.trunk)
    backward(net, Layer.TRUNK, stream, span, deltas.trunk, pooled_rivals_row(net), deltas.rivals)
    units, width = deltas.one, width_of(net, Layer.RIVAL)
    for index in range(activations.rival_count):
        rival = ref(activations.rivals[index])
        fill_zero(units.of, width)
        add_scaled(units.of, deltas.rivals.of, 1 / activations.rival_count, width)
        rival_maxima = activations.max_over_rivals
        gate(units.of, rival.units.of, rival_maxima.of, at(deltas.rivals.of, width), width)
        add_weight_gradients(gradients, Layer.RIVAL, stream, rival.inputs, units)


@exported
def backprop(
    net: Net, gradients: Net, activations: Activations, deltas: Deltas, stage: int
) -> None:
    """Add one decision's part to `gradients`, given `deltas.outputs` and the earlier stages.

    `backprop_cards` then finishes the sum.
    """
    stream, trunk = activations.stream, activations.trunk
    if stage == Stage.HEADS:
        _backprop_heads(net, gradients, activations, deltas)
    elif stage == Stage.TOP:
        add_weight_gradients(gradients, Layer.TOP, stream, trunk, deltas.top)
        backward(net, Layer.TOP, stream, trunk, deltas.top, 0, deltas.trunk)
    elif stage == Stage.POOL:
        add_weight_gradients(gradients, Layer.POOL, stream, activations.pooled_items, deltas.top)
        backward(net, Layer.POOL, stream, activations.pooled_items, deltas.top, 0, deltas.pooled)
    elif stage == Stage.ITEMS:
        _backprop_items(net, gradients, activations, deltas)
    elif stage == Stage.CONTEXT:
        add_weight_gradients(gradients, Layer.CONTEXT, stream, trunk, deltas.context)
        backward(net, Layer.CONTEXT, stream, trunk, deltas.context, 0, deltas.trunk)
    elif stage == Stage.RIVALS:
        _backprop_rivals(net, gradients, activations, deltas)
    else:
        add_weight_gradients(
            gradients, Layer.TRUNK, stream, activations.empire.inputs, deltas.trunk
        )
