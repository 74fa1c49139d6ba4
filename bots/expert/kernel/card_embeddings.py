"""Card embeddings: rows of weights that the net works out from what each card does."""

from simkit.core.compiling.engine import exported
from simkit.core.compiling.native import address_of, call_pick, unset
from simkit.core.compiling.vectors import INPUT_ONE, add_scaled, at, fill_zero, round_weights

from .layers import (
    CARD_ROWS,
    Floats,
    Layer,
    Net,
    Span,
    Stream,
    add_weight_gradients,
    backward,
    begin,
    finish,
    put,
    width_of,
)

INPUT_STEP = 1 / INPUT_ONE


def _forward(net: Net, layer: int, stream: Stream, span: Span, units: Floats) -> None:
    """In floats, since a weight is finer than the units of the usual forward pass."""
    start, width = net.layers[layer].start, width_of(net, layer)
    fill_zero(units.of, width)
    for entry in range(span.first, span.first + span.count):
        row = start + stream.rows[entry] * width
        add_scaled(units.of, at(net.weights, row), stream.values[entry] * INPUT_STEP, width)


def _find_features(net: Net, card: int, stream: Stream, inputs: Span, features: Span) -> None:
    stream.size = 0
    begin(stream, inputs)
    net.notes[card] = call_pick(net.hooks.describe_card, net.rules, address_of(stream), card, 0)
    finish(stream, inputs)
    units = unset(Floats)
    _forward(net, Layer.CARD, stream, inputs, units)
    begin(stream, features)
    for unit in range(width_of(net, Layer.CARD)):
        put(stream, unit, max(0.0, units.of[unit]))
    finish(stream, features)


def _embedding_start(net: Net, layer: int, card: int) -> int:
    """Where the row that one of the `CARD_TO_` layers gives a card begins."""
    target = Layer.ITEM
    if layer == Layer.CARD_TO_RIVAL:
        target = Layer.RIVAL
    elif layer == Layer.CARD_TO_TRUNK:
        target = Layer.TRUNK
    return net.layers[target].start + (CARD_ROWS + card) * width_of(net, layer)


@exported
def embed_cards(net: Net) -> None:
    """Quantize the learned weights, and work out every card's embeddings."""
    for layer in range(Layer.CARD_TO_RIVAL, Layer.FORECAST + 1):
        start, size = net.layers[layer].start, net.layers[layer].rows * width_of(net, layer)
        round_weights(at(net.quantized, start), at(net.weights, start), size)
    stream = unset(Stream)
    inputs = Span()
    features = Span()
    row = Floats()
    for card in range(1, net.card_count + 1):
        _find_features(net, card, stream, inputs, features)
        for layer in range(Layer.CARD_TO_RIVAL, Layer.RIVAL):
            _forward(net, layer, stream, features, row)
            start, width = _embedding_start(net, layer, card), width_of(net, layer)
            round_weights(at(net.quantized, start), row.of, width)


@exported
def backprop_cards(net: Net, gradients: Net) -> None:
    """Take the gradients of the embeddings back to the layers that made them."""
    stream = unset(Stream)
    inputs = Span()
    features = Span()
    for card in range(1, net.card_count + 1):
        _find_features(net, card, stream, inputs, features)
        feature_gradients = Floats()
        for layer in range(Layer.CARD_TO_RIVAL, Layer.RIVAL):
            row = Floats()
            start = _embedding_start(net, layer, card)
            add_scaled(row.of, at(gradients.weights, start), 1.0, width_of(net, layer))
            add_weight_gradients(gradients, layer, stream, features, row)
            backward(net, layer, stream, features, row, 0, feature_gradients)
        add_weight_gradients(gradients, Layer.CARD, stream, inputs, feature_gradients)
