"""The arithmetic of a neural net, for kernel code. `tools/vectors.h` has the same in C.

Every machine gets the same bits, compiled or not. The forward pass is all in 16-bit integers:
weights, inputs and a layer's outputs, its units. Each product is rounded to the units' step, which
one instruction does for a whole vector. Gradients are 32-bit floats, added in one fixed order, with
no fused multiply-add. A width is a multiple of 64.
"""

import ctypes
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from simkit.core.compiling.native import Record

CACHE_LINE = 64
WEIGHT_ONE = 4096
INPUT_ONE = 4096
UNIT_ONE = 512
SHARE_ONE = 32768
"""The integers that stand for 1. So weights and inputs are within 8, and units within 64."""
LARGEST_QUANTIZED = 32767
NEGLIGIBLE = UNIT_ONE // 16
"""No layer reads a unit of this or less. That spares a sixth of the hidden rows."""
_DOT_LANES = 32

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


def _integers(array: Any, width: int) -> NDArray[np.int16]:
    return np.frombuffer(array, np.int16)[:width]


def _rectified(units: Any, width: int) -> NDArray[np.int32]:
    return np.maximum(0, _integers(units, width)).astype(np.int32)


def _scaled(first: NDArray[np.int32], second: Any) -> NDArray[np.int32]:
    rounded: NDArray[np.int32] = (first * second + SHARE_ONE // 2) // SHARE_ONE
    return rounded


def clear_units(units: Any, width: int) -> None:
    """Set each to 0."""
    _integers(units, width)[:] = 0


def add_units(total: Any, first: Any, second: Any, width: int) -> None:
    """Set `total` to the sum of two, which wraps at 16 bits."""
    _integers(total, width)[:] = _integers(first, width) + _integers(second, width)


def sum_rows(
    total: Any, base: Any, quantized: Any, width: int, rows: Any, values: Any, count: int
) -> None:
    """Set the units `total` to `base` plus some rows of weights, each times its input's value.

    The sum wraps at 16 bits, so it is the same in any order.
    """
    weights = quantized[rows[:count, None].astype(np.intp) * width + np.arange(width)]
    sums = _scaled(values[:count, None].astype(np.int32), weights).sum(axis=0)
    _integers(total, width)[:] = (_integers(base, width) + sums).astype(np.int16)


def pool(units: Any, total: Any, share: int, largest: Any, width: int) -> None:
    """Add a share of the positive `units` to `total`, and raise `largest` to them."""
    positive, sums, most = (
        _rectified(units, width),
        _integers(total, width),
        _integers(largest, width),
    )
    sums[:] = np.minimum(LARGEST_QUANTIZED, sums + _scaled(positive, share))
    most[:] = np.maximum(most, positive)


def dot_integers(first: Any, second: Any, width: int) -> int:
    """The sum of the products. It wraps at 32 bits."""
    products = _integers(first, width).astype(np.int32) * _integers(second, width)
    return int(products.sum(dtype=np.int32))


def dot_rectified(units: Any, factors: Any, width: int) -> int:
    """The same, for the units that are positive."""
    return dot_integers(_rectified(units, width).astype(np.int16), factors, width)


def list_positive(units: Any, width: int, first_row: int, rows: Any, values: Any) -> int:
    """Write the units above `NEGLIGIBLE` to `values`, as inputs, and their places to `rows`.

    Returns their number. The C form may write eight entries more.
    """
    positive, steps = _rectified(units, width), INPUT_ONE // UNIT_ONE
    (places,) = np.nonzero(positive > NEGLIGIBLE)
    rows[: len(places)] = first_row + places
    values[: len(places)] = np.minimum(positive[places], LARGEST_QUANTIZED // steps) * steps
    return len(places)


def fill_zero(target: Any, width: int) -> None:
    """Set each float to 0."""
    floats(target)[:width] = 0


def add_scaled(target: Any, source: Any, scale: float, width: int) -> None:
    """`target += scale * source`, in floats."""
    floats(target)[:width] += np.float32(scale) * floats(source)[:width]


def add_rectified(target: Any, units: Any, scale: float, width: int) -> None:
    """The same, for what the positive units stand for."""
    add_scaled(target, _rectified(units, width).astype(np.float32), scale / UNIT_ONE, width)


def gate(gradients: Any, units: Any, largest: Any, largest_gradients: Any, width: int) -> None:
    """Take gradients back through `pool`, for the units that were positive or the largest."""
    own, active = floats(gradients)[:width], _integers(units, width)
    own += np.where(active == _integers(largest, width), floats(largest_gradients)[:width], 0)
    own[active <= 0] = 0


def dot(first: Any, second: Any, width: int) -> float:
    """The sum of the products, in floats."""
    lanes = np.zeros(_DOT_LANES, np.float32)
    for products in (floats(first)[:width] * floats(second)[:width]).reshape(-1, _DOT_LANES):
        lanes += products
    while half := len(lanes) // 2:
        lanes = lanes[:half] + lanes[half:]
    return float(lanes[0])


def round_weights(quantized: Any, weights: Any, width: int) -> None:
    """Set each of `quantized` to the integer that stands for its weight."""
    scaled = np.clip(
        floats(weights)[:width] * np.float32(WEIGHT_ONE), -LARGEST_QUANTIZED, LARGEST_QUANTIZED
    )
    at(quantized, 0)[:width] = scaled + np.copysign(np.float32(0.5), scaled)


def add_to_rows(source: Any, matrix: Any, width: int, rows: Any, values: Any, count: int) -> None:
    """Add `source`, times what each row's value stands for, to some rows of a matrix."""
    added, weights = floats(source)[:width], floats(matrix)
    for row, value in zip(rows[:count].tolist(), values[:count].tolist(), strict=True):
        weights[row * width : (row + 1) * width] += np.float32(value / INPUT_ONE) * added


PRIMITIVES = (
    clear_units,
    add_units,
    sum_rows,
    pool,
    dot_integers,
    dot_rectified,
    list_positive,
    fill_zero,
    add_scaled,
    add_rectified,
    gate,
    dot,
    round_weights,
    add_to_rows,
)
