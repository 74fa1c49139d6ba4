"""Back-propagation: how each weight should move, given how the net's outputs should."""

from typing import Annotated

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import Real, Record, ref
from simkit.core.compiling.vectors import add_scaled, at, fill_zero, gate

from .layers import (
    FORECASTS,
    ITEM_WIDTH,
    RIVAL_WIDTH,
    TOP_WIDTH,
    TRUNK_RIVALS,
    Layer,
    Net,
    Units,
    add_weight_gradients,
    backward,
)
from .network import HAND_SHARE, MAX_CHOICES, MAX_ITEMS, NO_CARD, Activations


class OutputGradients(Record):
    """Of the objective, which training raises. That of `WIN` is for its log-odds."""

    forecasts: Annotated[list[Real], FORECASTS]
    logits: Annotated[list[Real], MAX_CHOICES]


class _Work(Record):
    query: Units
    top: Units
    pooled: Units
    context: Units
    trunk: Units
    rivals: Units
    nothing: Units
    logit_gradients: Annotated[list[Real], MAX_ITEMS]


def _backprop_top(
    net: Net, gradients: Net, activations: Activations, outputs: OutputGradients, work: _Work
) -> None:
    stream = activations.stream
    for index in range(activations.choice_count):
        choice = ref(activations.choices[index])
        gradient = outputs.logits[index] * choice.sign
        work.logit_gradients[choice.item] += gradient
        add_scaled(work.query.of, activations.items[choice.item].units.of, gradient, ITEM_WIDTH)
    add_weight_gradients(gradients, Layer.QUERY, stream, activations.top_span, work.query)
    backward(net, Layer.QUERY, stream, activations.top_span, work.query, 0, work.top)
    for index in range(FORECASTS):
        row, gradient = (
            net.layers[Layer.FORECAST].start + index * TOP_WIDTH,
            outputs.forecasts[index],
        )
        add_scaled(at(gradients.weights, row), activations.top.of, gradient, TOP_WIDTH)
        add_scaled(work.top.of, at(net.weights, row), gradient, TOP_WIDTH)
    gate(work.top.of, activations.top.of, work.nothing.of, work.nothing.of, TOP_WIDTH)
    add_weight_gradients(gradients, Layer.TOP, stream, activations.trunk, work.top)
    backward(net, Layer.TOP, stream, activations.trunk, work.top, 0, work.trunk)
    add_weight_gradients(gradients, Layer.POOL, stream, activations.pooled_items, work.top)
    backward(net, Layer.POOL, stream, activations.pooled_items, work.top, 0, work.pooled)


def _backprop_items(net: Net, gradients: Net, activations: Activations, work: _Work) -> None:
    units = Units()
    for index in range(activations.item_count):
        item = ref(activations.items[index])
        fill_zero(units.of, ITEM_WIDTH)
        add_scaled(units.of, activations.query.of, work.logit_gradients[index], ITEM_WIDTH)
        if index < activations.held_count:
            add_scaled(units.of, work.pooled.of, HAND_SHARE, ITEM_WIDTH)
        best = activations.best_card
        if item.card == NO_CARD:
            best = work.nothing
        gate(units.of, item.units.of, best.of, at(work.pooled.of, ITEM_WIDTH), ITEM_WIDTH)
        add_weight_gradients(gradients, Layer.ITEM, activations.stream, item.inputs, units)
        add_scaled(work.context.of, units.of, 1.0, ITEM_WIDTH)
    add_weight_gradients(
        gradients, Layer.CONTEXT, activations.stream, activations.trunk, work.context
    )
    backward(net, Layer.CONTEXT, activations.stream, activations.trunk, work.context, 0, work.trunk)


def _backprop_table(net: Net, gradients: Net, activations: Activations, work: _Work) -> None:
    stream = activations.stream
    add_weight_gradients(gradients, Layer.TRUNK, stream, activations.empire, work.trunk)
    add_weight_gradients(gradients, Layer.TRUNK, stream, activations.pooled_rivals, work.trunk)
    backward(
        net, Layer.TRUNK, stream, activations.pooled_rivals, work.trunk, TRUNK_RIVALS, work.rivals
    )
    units = Units()
    for index in range(activations.rival_count):
        rival = ref(activations.rivals[index])
        fill_zero(units.of, RIVAL_WIDTH)
        add_scaled(units.of, work.rivals.of, 1 / activations.rival_count, RIVAL_WIDTH)
        strongest = activations.strongest_rival
        gate(units.of, rival.units.of, strongest.of, at(work.rivals.of, RIVAL_WIDTH), RIVAL_WIDTH)
        add_weight_gradients(gradients, Layer.RIVAL, stream, rival.inputs, units)


@exported
def add_gradients(
    net: Net, gradients: Net, activations: Activations, outputs: OutputGradients
) -> None:
    """Add one decision's part to `gradients`. `backprop_cards` then finishes the sum."""
    work = _Work()
    _backprop_top(net, gradients, activations, outputs, work)
    _backprop_items(net, gradients, activations, work)
    _backprop_table(net, gradients, activations, work)
