"""The arithmetic of a neural net, for kernel code. `tools/vectors.h` has the same in C.

Each sum is made in one fixed order, in 32-bit floats, with no fused multiply-add, so that every
machine gets the same bits, compiled or not. A width is a multiple of `BLOCK`.
"""

import ctypes
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from simkit.core.native import Record

BLOCK = 64
CACHE_LINE = 64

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


def keep_largest(target: Any, source: Any, width: int) -> None:
    """Raise each number of `target` to that of `source`."""
    new, old = floats(source)[:width], floats(target)[:width]
    old[new > old] = new[new > old]


def rectify(target: Any, width: int) -> None:
    """Set each number that is not positive to 0."""
    numbers = floats(target)[:width]
    numbers[numbers <= 0] = 0


def gate(slopes: Any, units: Any, largest: Any, largest_slopes: Any, width: int) -> None:
    """Take slopes back through `keep_largest` and `rectify`, for the units that they acted on."""
    own, active = floats(slopes)[:width], floats(units)[:width]
    own += np.where(active == floats(largest)[:width], floats(largest_slopes)[:width], 0)
    own[active <= 0] = 0


def dot(first: Any, second: Any, width: int) -> float:
    """The sum of the products."""
    lanes = np.zeros(16, np.float32)
    for products in (floats(first)[:width] * floats(second)[:width]).reshape(-1, 16):
        lanes += products
    for half in (8, 4, 2, 1):
        lanes = lanes[:half] + lanes[half:]
    return float(lanes[0])


def add_rows(total: Any, matrix: Any, width: int, rows: Any, values: Any, count: int) -> None:
    """Add some rows of a matrix, each times its value, to `total`."""
    sums, cells = floats(total)[:width], floats(matrix)
    for row, value in zip(rows[:count].tolist(), values[:count], strict=True):
        sums += value * cells[row * width : (row + 1) * width]


def add_to_rows(source: Any, matrix: Any, width: int, rows: Any, values: Any, count: int) -> None:
    """Add `source`, times each row's value, to some rows of a matrix."""
    added, cells = floats(source)[:width], floats(matrix)
    for row, value in zip(rows[:count].tolist(), values[:count], strict=True):
        cells[row * width : (row + 1) * width] += value * added


def list_positive(source: Any, width: int, first_row: int, rows: Any, values: Any) -> int:
    """Write the positive numbers to `values` and their places to `rows`, and count them."""
    (places,) = np.nonzero(floats(source)[:width] > 0)
    rows[: len(places)] = first_row + places
    values[: len(places)] = floats(source)[places]
    return len(places)


PRIMITIVES = (
    fill_zero,
    add_scaled,
    keep_largest,
    rectify,
    gate,
    dot,
    add_rows,
    add_to_rows,
    list_positive,
)
