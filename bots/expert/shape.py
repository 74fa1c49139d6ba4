"""The net's shape: its widths, each layer's blocks of rows, and moving weights between shapes."""

from collections.abc import Mapping
from typing import Annotated, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import AfterValidator

from simkit.core.errors import InputError, raise_all
from simkit.core.files.validation import Model, validate

from ..knowledge import knowledge_of
from .kernel.blocks import Sizes, first_rows
from .kernel.hooks import STYLES
from .kernel.layers import FORECASTS, WIDEST, WIDEST_POOLED, WIDTH_STEP, Layer

Matrix = NDArray[np.float32]
Weights = dict[Layer, Matrix]
Blocks = Mapping[Layer, Sizes]

_WIDTH_NAMES = {
    Layer.CARD: "card",
    Layer.CARD_TO_RIVAL: "rival",
    Layer.CARD_TO_TRUNK: "trunk",
    Layer.CARD_TO_ITEM: "item",
    Layer.RIVAL: "rival",
    Layer.TRUNK: "trunk",
    Layer.CONTEXT: "item",
    Layer.ITEM: "item",
    Layer.TOP: "top",
    Layer.POOL: "top",
    Layer.QUERY: "item",
    Layer.FORECAST: "top",
}
_INITIAL_DEVIATIONS = {
    Layer.CARD: 0.2,
    Layer.CARD_TO_RIVAL: 0.015,
    Layer.CARD_TO_TRUNK: 0.015,
    Layer.CARD_TO_ITEM: 0.04,
    Layer.ITEM: 0.15,
    Layer.RIVAL: 0.12,
    Layer.QUERY: 0.01,
    Layer.FORECAST: 0.01,
}


def _up_to(most: int) -> AfterValidator:
    def check(width: int) -> int:
        if width % WIDTH_STEP or not 0 < width <= most:
            raise ValueError(f"should be a multiple of {WIDTH_STEP} up to {most}, not {width}")
        return width

    return AfterValidator(check)


class Widths(Model):
    """The number of units in each part of the net. The defaults are for a new one."""

    card: Annotated[int, _up_to(WIDEST)] = 192
    rival: Annotated[int, _up_to(WIDEST_POOLED)] = 64
    trunk: Annotated[int, _up_to(WIDEST)] = 192
    item: Annotated[int, _up_to(WIDEST_POOLED)] = 64
    top: Annotated[int, _up_to(WIDEST)] = 128

    @classmethod
    def of(cls, weights: Weights) -> Self:
        """An `InputError` says which is past its limit."""
        found = {name: weights[layer].shape[1] for layer, name in _WIDTH_NAMES.items()}
        return validate(cls, found)

    def __getitem__(self, layer: Layer) -> int:
        return int(getattr(self, _WIDTH_NAMES[layer]))


def blocks_of(game: str, widths: Widths) -> Blocks:
    """Each layer's learned rows: the game's inputs, and the units of the layers before it."""
    inputs, card, trunk = knowledge_of(game).inputs, widths.card, widths.trunk
    rivals = {"mean_of_rivals": widths.rival, "max_of_rivals": widths.rival}
    return {
        Layer.CARD: inputs.card,
        Layer.CARD_TO_RIVAL: {"features": card},
        Layer.CARD_TO_TRUNK: {"features": card},
        Layer.CARD_TO_ITEM: {"features": card},
        Layer.RIVAL: {**inputs.empire, **inputs.rival},
        Layer.TRUNK: {**inputs.empire, **inputs.table, "style": STYLES - 1, **rivals},
        Layer.CONTEXT: {"trunk": trunk},
        Layer.ITEM: inputs.item,
        Layer.TOP: {"trunk": trunk},
        Layer.POOL: {"sum_of_hand": widths.item, "max_of_cards": widths.item, "bias": 1},
        Layer.QUERY: {"top": widths.top, "steps": inputs.steps},
        Layer.FORECAST: {"forecasts": FORECASTS},
    }


def random_weights(game: str, seed: int, widths: Widths | None = None) -> Weights:
    """The initial weights for training from scratch."""
    rng, widths = np.random.default_rng(seed), widths or Widths()
    return {
        layer: rng.normal(
            0, _INITIAL_DEVIATIONS.get(layer, 0.07), (sum(sizes.values()), widths[layer])
        ).astype(np.float32)
        for layer, sizes in blocks_of(game, widths).items()
    }


def moved(weights: Weights, old: Blocks, new: Blocks) -> Weights:
    """The same weights in other blocks. Rows that they lack are 0, so they compute the same."""
    result = {}
    for layer, matrix in weights.items():
        result[layer] = np.zeros((sum(new[layer].values()), matrix.shape[1]), np.float32)
        sources, targets = first_rows(old[layer]), first_rows(new[layer])
        for name, size in old[layer].items():
            if name not in targets or size > new[layer][name]:
                raise InputError(f"has inputs in {name!r:.60} that need a newer simkit")
            result[layer][targets[name] :][:size] = matrix[sources[name] :][:size]
    return result


def widened(weights: Weights, game: str, widths: Widths, seed: int) -> Weights:
    """New units read their inputs at random, and nothing reads them yet, so no output changes."""
    before = Widths.of(weights)
    raise_all(
        f"widths.{name}: the net has {old}, and cannot shrink to {new}"
        for (name, old), (_, new) in zip(before, widths, strict=True)
        if new < old
    )
    result = random_weights(game, seed, widths)
    # These two have no units of their own: they weigh those of the items and of the top.
    result[Layer.QUERY][:] = result[Layer.FORECAST][:] = 0
    for layer, matrix in moved(weights, blocks_of(game, before), blocks_of(game, widths)).items():
        result[layer][:, : before[layer]] = matrix
    return result
