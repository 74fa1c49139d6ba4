"""The rows that the net makes of what each card does."""

from simkit.core.compiled import exported
from simkit.core.native import address_of, call_pick
from simkit.core.vectors import add_scaled, at, round_weights

from .layers import (
    CARD_WIDTH,
    CELLS,
    ITEM_INPUTS,
    RIVAL_CARDS,
    TRUNK_CARDS,
    Net,
    Part,
    Span,
    Stream,
    Units,
    backward,
    begin,
    finish,
    forward_afresh,
    learn,
    positives,
)


def _find_features(net: Net, card: int, stream: Stream, inputs: Span, features: Span) -> None:
    stream.size = 0
    begin(stream, inputs)
    net.notes[card] = call_pick(net.hooks.describe_card, net.rules, address_of(stream), card, 0)
    finish(stream, inputs)
    units = Units()
    forward_afresh(net, Part.CARD, stream, inputs, units)
    begin(stream, features)
    positives(stream, units, CARD_WIDTH, 0)
    finish(stream, features)


def _card_cell(net: Net, part: int, card: int) -> int:
    """Where the row that one of the `CARD_TO_` layers gives a card begins."""
    if part == Part.CARD_TO_RIVAL:
        return net.layers[Part.RIVAL].start + (RIVAL_CARDS + card) * net.layers[part].width
    if part == Part.CARD_TO_TRUNK:
        return net.layers[Part.TRUNK].start + (TRUNK_CARDS + card) * net.layers[part].width
    return net.layers[Part.ITEM].start + (ITEM_INPUTS + card) * net.layers[part].width


@exported
def read_cards(net: Net) -> None:
    """Round the learned rows, and work out every card's."""
    round_weights(net.steps, net.cells, CELLS)
    stream = Stream()
    inputs = Span()
    features = Span()
    row = Units()
    for card in range(1, net.card_count + 1):
        _find_features(net, card, stream, inputs, features)
        for part in range(Part.CARD_TO_RIVAL, Part.RIVAL):
            forward_afresh(net, part, stream, features, row)
            cell, width = _card_cell(net, part, card), net.layers[part].width
            round_weights(at(net.steps, cell), row.of, width)


@exported
def learn_cards(net: Net, slopes: Net) -> None:
    """Take the slopes of the cards' rows back to the layers that made them."""
    stream = Stream()
    inputs = Span()
    features = Span()
    for card in range(1, net.card_count + 1):
        _find_features(net, card, stream, inputs, features)
        feature_slopes = Units()
        for part in range(Part.CARD_TO_RIVAL, Part.RIVAL):
            row = Units()
            cell = _card_cell(net, part, card)
            add_scaled(row.of, at(slopes.cells, cell), 1.0, net.layers[part].width)
            learn(slopes, part, stream, features, row)
            backward(net, part, stream, features, row, 0, feature_slopes)
        learn(slopes, Part.CARD, stream, inputs, feature_slopes)
