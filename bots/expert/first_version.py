"""Weights and checkpoints of version 1, which had one shape for both games and named no blocks."""

import numpy as np

from .kernel.layers import Layer
from .shape import Blocks, Weights

_Places = dict[Layer, dict[str, tuple[int, int]]]
"""Each block's first row and size. The rows between were spare, and hold noise."""

_POOLED_RIVALS = {"mean_of_rivals": (324, 64), "max_of_rivals": (388, 64)}
_HIDDEN: _Places = {
    Layer.CARD_TO_RIVAL: {"features": (0, 192)},
    Layer.CARD_TO_TRUNK: {"features": (0, 192)},
    Layer.CARD_TO_ITEM: {"features": (0, 192)},
    Layer.CONTEXT: {"trunk": (0, 192)},
    Layer.TOP: {"trunk": (0, 192)},
    Layer.POOL: {"sum_of_hand": (0, 64), "max_of_cards": (64, 64), "bias": (128, 1)},
    Layer.FORECAST: {"forecasts": (0, 4)},
}
_PLACES: dict[str, _Places] = {
    "rftg": {
        Layer.CARD: {"printed": (0, 593)},
        Layer.RIVAL: {"empire": (0, 115), "rival": (116, 22)},
        Layer.TRUNK: {"empire": (0, 115), "table": (116, 206), **_POOLED_RIVALS},
        Layer.ITEM: {"card": (0, 48), "option": (56, 78), "power": (135, 76)},
        Layer.QUERY: {"top": (0, 128), "steps": (128, 56)},
        **_HIDDEN,
    },
    "frontiers": {
        Layer.CARD: {"printed": (0, 528)},
        Layer.RIVAL: {"empire": (0, 98)},
        Layer.TRUNK: {"empire": (0, 98), "table": (116, 100), **_POOLED_RIVALS},
        Layer.ITEM: {"item": (0, 173)},
        Layer.QUERY: {"top": (0, 128), "steps": (128, 24)},
        **_HIDDEN,
    },
}


def cut_into_blocks(weights: Weights, game: str) -> tuple[Weights, Blocks]:
    """The weights without their spare rows, and the blocks that are left."""
    kept, blocks = {}, {}
    for layer, matrix in weights.items():
        places = _PLACES[game][layer]
        kept[layer] = np.concatenate([matrix[first:][:size] for first, size in places.values()])
        blocks[layer] = {name: size for name, (_, size) in places.items()}
    return kept, blocks
