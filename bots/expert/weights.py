"""The net's learned weights, and their file: a NumPy `.npz` of 16-bit integers, with no pickle."""

import zipfile
import zlib
from importlib import resources
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.core.compiled import c_address
from simkit.core.errors import InputError
from simkit.core.native import address_of, python_hook
from simkit.core.vectors import MOST_STEPS, WEIGHT_ONE, aligned, floats

from ..knowledge import knowledge_of
from .kernel.card_rows import read_cards
from .kernel.layers import SHAPES, Net, Part

INPUTS_VERSION = 1
"""Goes up with any change to the net's shape or to what an input means."""
STEP = 1 / WEIGHT_ONE
LARGEST = MOST_STEPS * STEP
MAX_FILE_BYTES = 20_000_000
_FIRST_GAME = "rftg"
"""That of a file which names none."""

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


def load_net(net: Net, weights: Weights, game: str, rules: Any) -> Net:
    """Make a net ready to play by some rules, which the caller keeps alive."""
    for part, cells in learned_cells(net).items():
        cells[:] = weights[part]
    for name, function in knowledge_of(game).hooks.items():
        setattr(net.hooks, name, c_address(function) or python_hook(function))
    net.rules, net.card_count = address_of(rules), rules.card_count
    read_cards(net)
    return net


def write_weights(weights: Weights, game: str, path: Path) -> None:
    """Write a weights file."""
    layers: dict[str, Any] = {
        part.name.lower(): np.rint(np.clip(matrix, -LARGEST, LARGEST) / STEP).astype("<i2")
        for part, matrix in weights.items()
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
        layers = {part: file[part.name.lower()] for part in SHAPES}
    for part, (rows, _, width) in SHAPES.items():
        if layers[part].shape != (rows, width) or layers[part].dtype != np.dtype("<i2"):
            raise ValueError
    return {part: (layer * STEP).astype(np.float32) for part, layer in layers.items()}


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
