"""The arithmetic of a neural net, for kernel code. `tools/vectors.h` has the same in C.

Every machine gets the same bits, compiled or not. A layer's weights and inputs are 16-bit integers,
which halves the memory to be read. Other sums are made in one fixed order, in 32-bit floats, with
no fused multiply-add. A width is a multiple of 64.
"""

import ctypes
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from simkit.core.compiling.native import Record

CACHE_LINE = 64
WEIGHT_ONE = 4096
INPUT_ONE = 512
"""The integers that stand for 1."""
LARGEST_QUANTIZED = 32767

R = TypeVar("R", bound=Record)


def floats(array: Any) -> NDArray[np.float32]:
    """An array of `Real`, as a NumPy array on the same memory."""
    return np.frombuffer(array, np.float32)


def aligned(kind: type[R]) -> R:
    """A new record that starts on a cache line, as one that holds a net's weights should."""
    memory = np.zeros(ctypes.sizeof(cast(Any, kind)) + CACHE_LINE, np.uint8)
    record: R = cast(Any, kind).from_buffer(memory, -memory.ctypes.data % CACHE_LINE)
    return record


def at(array: Any, start: int) -> Any:
    """An array from this place on."""
    return np.ctypeslib.as_array(array)[start:]


def fill_zero(target: Any, width: int) -> None:
    """Set each number to 0."""
    floats(target)[:width] = 0


def add_scaled(target: Any, source: Any, scale: float, width: int) -> None:
    """`target += scale * source`."""
    floats(target)[:width] += np.float32(scale) * floats(source)[:width]


def rectify(target: Any, width: int) -> None:
    """Set each number that is not positive to 0."""
    numbers = floats(target)[:width]
    numbers[numbers <= 0] = 0


def pool(units: Any, total: Any, share: float, largest: Any, width: int) -> None:
    """Rectify `units`, add a share of them to `total`, and raise `largest` to them."""
    rectify(units, width)
    add_scaled(total, units, share, width)
    floats(largest)[:width] = np.maximum(floats(largest)[:width], floats(units)[:width])


def gate(gradients: Any, units: Any, largest: Any, largest_gradients: Any, width: int) -> None:
    """Take gradients back through `pool`, for the units that were positive or the largest."""
    own, active = floats(gradients)[:width], floats(units)[:width]
    own += np.where(active == floats(largest)[:width], floats(largest_gradients)[:width], 0)
    own[active <= 0] = 0


def dot(first: Any, second: Any, width: int) -> float:
    """The sum of the products."""
    lanes = np.zeros(16, np.float32)
    for products in (floats(first)[:width] * floats(second)[:width]).reshape(-1, 16):
        lanes += products
    for half in (8, 4, 2, 1):
        lanes = lanes[:half] + lanes[half:]
    return float(lanes[0])


def round_weights(quantized: Any, weights: Any, width: int) -> None:
    """Set each of `quantized` to the integer that stands for its weight."""
    scaled = np.clip(
        floats(weights)[:width] * np.float32(WEIGHT_ONE), -LARGEST_QUANTIZED, LARGEST_QUANTIZED
    )
    at(quantized, 0)[:width] = scaled + np.copysign(np.float32(0.5), scaled)


def sum_rows(
    total: Any, base: Any, quantized: Any, width: int, rows: Any, values: Any, count: int
) -> None:
    """Set `total` to `base` plus some rows of integer weights, each times its value.

    The rows' sum wraps at 32 bits, where it would stand for 1,024.
    """
    places = rows[:count, None].astype(np.intp) * width + np.arange(width)
    sums = (values[:count].astype(np.int64) @ quantized[places]).astype(np.int32).astype(np.float32)
    floats(total)[:width] = floats(base)[:width] + sums / np.float32(WEIGHT_ONE * INPUT_ONE)


def add_to_rows(source: Any, matrix: Any, width: int, rows: Any, values: Any, count: int) -> None:
    """Add `source`, times what each row's value stands for, to some rows of a matrix."""
    added, weights = floats(source)[:width], floats(matrix)
    for row, value in zip(rows[:count].tolist(), values[:count].tolist(), strict=True):
        weights[row * width : (row + 1) * width] += np.float32(value / INPUT_ONE) * added


def list_positive(source: Any, width: int, first_row: int, rows: Any, values: Any) -> int:
    """Write the positive numbers to `values`, as inputs, and their places to `rows`; count them."""
    (places,) = np.nonzero(floats(source)[:width] > 0)
    scaled = floats(source)[places] * np.float32(INPUT_ONE) + np.float32(0.5)
    rows[: len(places)] = first_row + places
    values[: len(places)] = np.minimum(scaled, LARGEST_QUANTIZED)
    return len(places)


PRIMITIVES = (
    fill_zero,
    add_scaled,
    rectify,
    pool,
    gate,
    dot,
    round_weights,
    sum_rows,
    add_to_rows,
    list_positive,
)
