"""The net's learned weights, and their file: a NumPy `.npz` of 16-bit integers, with no pickle."""

import zipfile
import zlib
from importlib import resources
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.core.compiling.engine import c_address
from simkit.core.compiling.native import address_of, python_hook
from simkit.core.compiling.vectors import LARGEST_QUANTIZED, WEIGHT_ONE, aligned, floats
from simkit.core.errors import InputError

from ..knowledge import knowledge_of
from .kernel.card_embeddings import embed_cards
from .kernel.layers import SHAPES, Layer, Net

INPUTS_VERSION = 1
"""Goes up with any change to the net's shape or to what an input means."""
QUANTUM = 1 / WEIGHT_ONE
MAX_WEIGHT = LARGEST_QUANTIZED * QUANTUM
MAX_FILE_BYTES = 20_000_000
_FIRST_GAME = "rftg"
"""The game of a weights file that names none."""

Matrix = NDArray[np.float32]
Weights = dict[Layer, Matrix]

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


def random_weights(seed: int) -> Weights:
    """The initial weights for training from scratch."""
    rng = np.random.default_rng(seed)
    return {
        layer: rng.normal(0, _INITIAL_DEVIATIONS.get(layer, 0.07), (rows, width)).astype(np.float32)
        for layer, (rows, _, width) in SHAPES.items()
    }


def new_net() -> Net:
    """A net of zeros."""
    net, start = aligned(Net), 0
    for layer, (rows, cards, width) in SHAPES.items():
        net.layers[layer].start, net.layers[layer].width = start, width
        start += (rows + cards) * width
    return net


def learned_weights(net: Net) -> Weights:
    """Each layer's learned rows, on the net's own memory."""
    weights = floats(net.weights)
    return {
        layer: weights[net.layers[layer].start :][: rows * width].reshape(rows, width)
        for layer, (rows, _, width) in SHAPES.items()
    }


def load_net(net: Net, weights: Weights, game: str, rules: Any) -> Net:
    """Make a net ready to play by some rules, which the caller keeps alive."""
    for layer, matrix in learned_weights(net).items():
        matrix[:] = weights[layer]
    for name, function in knowledge_of(game).hooks.items():
        setattr(net.hooks, name, c_address(function) or python_hook(function))
    net.rules, net.card_count = address_of(rules), rules.card_count
    embed_cards(net)
    return net


def write_weights(weights: Weights, game: str, path: Path) -> None:
    """Write a weights file."""
    layers: dict[str, Any] = {
        layer.name.lower(): np.rint(np.clip(matrix, -MAX_WEIGHT, MAX_WEIGHT) / QUANTUM).astype(
            "<i2"
        )
        for layer, matrix in weights.items()
    }
    layers["game"] = np.frombuffer(game.encode(), np.int8)
    with path.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, inputs_version=INPUTS_VERSION, **layers)


def _read(path: Path, game: str) -> Weights:
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_FILE_BYTES:
            raise ValueError
    with np.load(path, allow_pickle=False) as file:
        if (version := int(file["inputs_version"])) != INPUTS_VERSION:
            raise InputError(
                f"{path}: made for version {version} of the net's inputs; "
                f"this simkit reads version {INPUTS_VERSION}"
            )
        made_for = file["game"].tobytes().decode() if "game" in file else _FIRST_GAME
        if made_for != game:
            raise InputError(f"{path}: made for the game {made_for!r:.60}, not for {game!r}")
        layers = {layer: file[layer.name.lower()] for layer in SHAPES}
    for layer, (rows, _, width) in SHAPES.items():
        if layers[layer].shape != (rows, width) or layers[layer].dtype != np.dtype("<i2"):
            raise ValueError
    return {layer: (matrix * QUANTUM).astype(np.float32) for layer, matrix in layers.items()}


def shipped_weights(variant: Any) -> Path:
    """The file for a `Game.variant`."""
    name = knowledge_of(variant.game).weights_file(variant)
    return Path(str(resources.files("simkit_data") / name))


def read_weights(path: Path, game: str) -> Weights:
    """A file's weights, which must have been trained on this game."""
    try:
        return _read(path, game)
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except (KeyError, TypeError, ValueError, EOFError, zipfile.BadZipFile, zlib.error):
        raise InputError(f"{path}: not a weights file that `simkit train` wrote") from None
