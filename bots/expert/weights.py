"""The net's learned weights, and their file: a NumPy `.npz` of 16-bit integers, with no pickle."""

import zipfile
import zlib
from importlib import resources
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from simkit.core.errors import InputError
from simkit.core.vectors import aligned, floats
from simkit.rftg.kernel.rules import Rules

from .kernel.card_inputs import read_cards
from .kernel.layers import SHAPES, Net, Part

INPUTS_VERSION = 1
"""Goes up with any change to the net's shape or to what an input means."""
STEP = 2.0**-12
LARGEST = 32767 * STEP
MAX_FILE_BYTES = 20_000_000

Matrix = NDArray[np.float32]
Weights = dict[Part, Matrix]

_SPREADS = {
    Part.CARD: 0.2,
    Part.CARD_TO_RIVAL: 0.015,
    Part.CARD_TO_TRUNK: 0.015,
    Part.CARD_TO_ITEM: 0.04,
    Part.ITEM: 0.15,
    Part.RIVAL: 0.12,
    Part.QUERY: 0.01,
    Part.FORECAST: 0.01,
}


def random_weights(seed: int) -> Weights:
    """Weights that know nothing."""
    rng = np.random.default_rng(seed)
    return {
        part: rng.normal(0, _SPREADS.get(part, 0.07), (rows, width)).astype(np.float32)
        for part, (rows, _, width) in SHAPES.items()
    }


def new_net() -> Net:
    """A net of zeros."""
    net, start = aligned(Net), 0
    for part, (rows, cards, width) in SHAPES.items():
        net.layers[part].start, net.layers[part].width = start, width
        start += (rows + cards) * width
    return net


def learned_cells(net: Net) -> Weights:
    """Each layer's learned rows, on the net's own memory."""
    cells = floats(net.cells)
    return {
        part: cells[net.layers[part].start :][: rows * width].reshape(rows, width)
        for part, (rows, _, width) in SHAPES.items()
    }


def load_net(net: Net, weights: Weights, rules: Rules) -> Net:
    """Make a net ready to play by some rules."""
    for part, cells in learned_cells(net).items():
        cells[:] = weights[part]
    read_cards(net, rules)
    return net


def write_weights(weights: Weights, path: Path) -> None:
    """Write a weights file."""
    layers = {
        part.name.lower(): np.rint(np.clip(matrix, -LARGEST, LARGEST) / STEP).astype("<i2")
        for part, matrix in weights.items()
    }
    with path.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, inputs_version=INPUTS_VERSION, **layers)


def _read(path: Path) -> Weights:
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_FILE_BYTES:
            raise ValueError
    with np.load(path, allow_pickle=False) as file:
        if (version := int(file["inputs_version"])) != INPUTS_VERSION:
            raise InputError(
                f"{path}: made for version {version} of the net's inputs; "
                f"this simkit reads version {INPUTS_VERSION}"
            )
        layers = {part: file[part.name.lower()] for part in SHAPES}
    for part, (rows, _, width) in SHAPES.items():
        if layers[part].shape != (rows, width) or layers[part].dtype != np.dtype("<i2"):
            raise ValueError
    return {part: (layer * STEP).astype(np.float32) for part, layer in layers.items()}


def shipped_weights(solitaire: bool) -> Path:
    """The robot is not another player, so the net that faces it has weights of its own."""
    return Path(str(resources.files("simkit_data") / f"expert{'_solitaire' * solitaire}.npz"))


def read_weights(path: Path | None) -> Weights:
    """A file's weights, or those shipped for games between players."""
    path = path or shipped_weights(False)
    try:
        return _read(path)
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except (KeyError, TypeError, ValueError, EOFError, zipfile.BadZipFile, zlib.error):
        raise InputError(f"{path}: not a weights file that `simkit train` wrote") from None
