"""Putting weights into the kernel's `Net`."""

from typing import Any

from simkit.core.compiling.engine import c_address
from simkit.core.compiling.native import address_of, python_hook
from simkit.core.compiling.vectors import aligned, floats

from ..knowledge import knowledge_of
from .kernel.card_embeddings import embed_cards
from .kernel.layers import CARD_ROWS, CARD_SLOTS, LAYERS_WITH_CARDS, Layer, Net
from .shape import Weights


def _lay_out(net: Net, weights: Weights) -> int:
    """Give a net the shape of these weights. Returns its size, with the cards' rows."""
    size = 0
    for layer in Layer:
        layout = net.layers[layer]
        layout.start, (layout.rows, layout.width) = size, weights[layer].shape
        assert layout.rows <= CARD_ROWS
        layout.read = layout.rows
        rows = CARD_ROWS + CARD_SLOTS if layer in LAYERS_WITH_CARDS else layout.rows
        size += rows * layout.width
    return size


def zero_gradients(weights: Weights, gradients: Net | None = None) -> Net:
    """A net of zeros in the shape of these weights."""
    gradients = gradients or aligned(Net)
    floats(gradients.weights)[: _lay_out(gradients, weights)] = 0
    return gradients


def learned_weights(net: Net) -> Weights:
    """Each layer's learned rows, on the net's own memory."""
    weights = floats(net.weights)
    return {
        layer: weights[layout.start :][: layout.rows * layout.width].reshape(-1, layout.width)
        for layer, layout in zip(Layer, net.layers, strict=True)
    }


def load_net(weights: Weights, game: str, rules: Any, net: Net | None = None) -> Net:
    """Make a net ready to play by some rules, which the caller keeps alive."""
    net = net or aligned(Net)
    _lay_out(net, weights)
    for layer, matrix in learned_weights(net).items():
        matrix[:] = weights[layer]
    for name, function in knowledge_of(game).hooks.items():
        setattr(net.hooks, name, c_address(function) or python_hook(function))
    net.rules, net.card_count = address_of(rules), rules.card_count
    embed_cards(net)
    return net


def skip_unread_inputs(net: Net, weights: Weights, game: str) -> None:
    """For a net that only plays. Weights are 0 for the inputs that are newer than they are."""
    inputs = knowledge_of(game).inputs
    for layer, blocks in {
        Layer.TRUNK: {**inputs.empire, **inputs.table},
        Layer.ITEM: inputs.item,
    }.items():
        read = weights[layer][: sum(blocks.values())].nonzero()[0]
        net.layers[layer].read = int(read.max(initial=-1)) + 1
