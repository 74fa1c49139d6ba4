"""The weights file: a NumPy `.npz` of 16-bit integers, with no pickle."""

import json
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from importlib import resources
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.core.compiling.vectors import LARGEST_QUANTIZED, WEIGHT_ONE
from simkit.core.errors import InputError, mistakes_at
from simkit.core.learning import Arrays

from ..knowledge import knowledge_of
from .first_version import cut_into_blocks
from .kernel.layers import Layer
from .shape import Matrix, Weights, Widths, blocks_of, moved

INPUTS_VERSION = 2
"""Of the file's form. New inputs and other widths do not change it."""
QUANTUM = 1 / WEIGHT_ONE
MAX_WEIGHT = LARGEST_QUANTIZED * QUANTUM
MAX_FILE_BYTES = 20_000_000
_FIRST_GAME = "rftg"
"""The game of a weights file that names none."""
_DAMAGE = (
    AttributeError,
    EOFError,
    LookupError,
    RecursionError,
    TypeError,
    ValueError,
    zipfile.BadZipFile,
    zlib.error,
)


@dataclass(frozen=True)
class WeightsFile:
    """What one holds, with the weights in today's blocks."""

    weights: Weights
    training: Any = None
    """The settings and the progress of the training that wrote it, unchecked, if it has them."""


def quantized(matrix: Matrix) -> NDArray[np.int16]:
    """The integers that a file holds."""
    return np.asarray(np.rint(np.clip(matrix, -MAX_WEIGHT, MAX_WEIGHT) / QUANTUM), "<i2")


def _as_array(text: str) -> NDArray[np.int8]:
    return np.frombuffer(text.encode(), np.int8)


def stored_blocks(weights: Weights, game: str) -> NDArray[np.int8]:
    """The `blocks` of a weights file or a checkpoint, as JSON."""
    blocks = blocks_of(game, Widths.of(weights))
    return _as_array(json.dumps({layer.name.lower(): blocks[layer] for layer in Layer}))


def in_todays_blocks(weights: Weights, file: Arrays, game: str) -> Weights:
    """Weights as they were stored in a weights file or a checkpoint."""
    with mistakes_at("widths"):
        widths = Widths.of(weights)
    if "blocks" in file:
        named = json.loads(file["blocks"].tobytes())
        blocks: Mapping[Layer, Any] = {layer: named[layer.name.lower()] for layer in Layer}
    else:
        weights, blocks = cut_into_blocks(weights, game)
    for layer, matrix in weights.items():
        sizes = blocks[layer].values()
        if matrix.shape != (sum(sizes), widths[layer]) or min(sizes) < 0:
            raise ValueError
    return moved(weights, blocks, blocks_of(game, widths))


def write_weights(weights: Weights, game: str, path: Path, training: Any = None) -> None:
    """Write a weights file."""
    arrays: dict[str, Any] = {layer.name.lower(): quantized(weights[layer]) for layer in Layer}
    arrays["game"], arrays["blocks"] = _as_array(game), stored_blocks(weights, game)
    arrays["training"] = _as_array(json.dumps(training))
    with path.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, inputs_version=INPUTS_VERSION, **arrays)


def _read(path: Path, game: str) -> WeightsFile:
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_FILE_BYTES:
            raise InputError(f"holds over {MAX_FILE_BYTES:,} bytes, more than the widest net")
    with np.load(path, allow_pickle=False) as file:
        if not 1 <= (version := int(file["inputs_version"])) <= INPUTS_VERSION:
            raise InputError(
                f"made for version {version} of the net's inputs; "
                f"this simkit reads versions 1 to {INPUTS_VERSION}"
            )
        made_for = file["game"].tobytes().decode() if "game" in file else _FIRST_GAME
        if made_for != game:
            raise InputError(f"made for the game {made_for!r:.60}, not for {game!r}")
        layers = {layer: file[layer.name.lower()] for layer in Layer}
        if any(matrix.dtype != np.dtype("<i2") for matrix in layers.values()):
            raise ValueError
        weights = {layer: (matrix * QUANTUM).astype(np.float32) for layer, matrix in layers.items()}
        if ("blocks" in file) != (version > 1):
            raise ValueError
        training = json.loads(file["training"].tobytes()) if version > 1 else None
        return WeightsFile(in_todays_blocks(weights, file, game), training)


def shipped_weights(variant: Any) -> Path:
    """The file for a `Game.variant`."""
    name = knowledge_of(variant.game).weights_file(variant)
    return Path(str(resources.files("simkit_data") / name))


def read_weights(path: Path, game: str) -> WeightsFile:
    """A file that must have been trained on this game."""
    try:
        return _read(path, game)
    except InputError as error:
        raise error.at(path) from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except _DAMAGE:
        raise InputError(f"{path}: not a weights file that `simkit train` wrote") from None
