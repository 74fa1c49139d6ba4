"""The net in plain NumPy and 64-bit floats, to check the integer one against."""

import numpy as np

from simkit.core.compiling.native import address_of, call_pick
from simkit.core.compiling.vectors import INPUT_ONE
from simkit_bots.expert.kernel.layers import CARD_ROWS, Layer, Stream, pooled_rivals_row

EMBEDDINGS = {
    Layer.RIVAL: Layer.CARD_TO_RIVAL,
    Layer.TRUNK: Layer.CARD_TO_TRUNK,
    Layer.ITEM: Layer.CARD_TO_ITEM,
}


def relu(units):
    return np.maximum(0, units)


def entries(stream, first, count):
    end = first + count
    return np.array(stream.rows[first:end], int), np.array(stream.values[first:end]) / INPUT_ONE


def plain_outputs(weights, activations, same_units=False):
    """For the inputs of `activations`: the forecasts, with the win as log-odds, then the logits.

    With `same_units` it takes from them which units are active, and which are the largest.
    """
    a, net = activations, activations.net

    def features(card):
        stream = Stream()
        call_pick(net.hooks.describe_card, net.rules, address_of(stream), card, 0)
        rows, values = entries(stream, 0, stream.size)
        return relu(values @ weights[Layer.CARD][rows])

    def first_layer(layer, span):
        rows, values = entries(a.stream, span.first, span.count)
        total = values[rows < CARD_ROWS] @ weights[layer][rows[rows < CARD_ROWS]]
        for row, value in zip(rows[rows >= CARD_ROWS], values[rows >= CARD_ROWS], strict=True):
            total += value * features(int(row) - CARD_ROWS) @ weights[EMBEDDINGS[layer]]
        return total

    def later_layer(layer, span, inputs):
        rows = entries(a.stream, span.first, span.count)[0] if same_units else inputs > 0
        return inputs[rows] @ weights[layer][: len(inputs)][rows]

    def with_maximum(layer, base, members, pooled):
        sums = np.array([base + first_layer(layer, member.inputs) for member in members])
        judged = np.array([m.units.of[: sums.shape[1]] for m in members]) if same_units else sums
        units, pooled = sums * (judged > 0), np.array(pooled)[:, None]
        ties = pooled * (judged == (judged * pooled).max(axis=0))
        return units, (units * ties).sum(axis=0) / np.maximum(1, ties.sum(axis=0))

    rivals, largest = with_maximum(Layer.RIVAL, 0, a.rivals[: a.rival_count], [1] * a.rival_count)
    pooled = np.r_[np.zeros(pooled_rivals_row(net)), rivals.mean(axis=0), largest]
    own = first_layer(Layer.TRUNK, a.empire.inputs)
    trunk = own + later_layer(Layer.TRUNK, a.pooled_rivals, pooled)
    context, members = later_layer(Layer.CONTEXT, a.trunk, trunk), a.items[: a.item_count]
    items, largest = with_maximum(Layer.ITEM, context, members, [m.card > 0 for m in members])
    hand = np.r_[items[: a.held_count].sum(axis=0) / 4, largest, 1]
    top = later_layer(Layer.TOP, a.trunk, trunk) + later_layer(Layer.POOL, a.pooled_items, hand)
    query = later_layer(Layer.QUERY, a.top_span, np.r_[top, np.zeros(a.step), 1])
    logits = [choice.sign * items[choice.item] @ query for choice in a.choices[: a.choice_count]]
    return np.r_[weights[Layer.FORECAST] @ relu(top), logits]
