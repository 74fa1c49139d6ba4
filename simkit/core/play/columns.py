"""Arrow columns from the integers on a tape, without a Python object for any cell."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from simkit.core.kernel.batch import Tape

Cells = NDArray[Any]


def drain(tape: Tape) -> Cells:
    """Take a tape's cells, and leave it empty."""
    cells = np.ctypeslib.as_array(tape.cells)[: tape.size].copy()
    tape.size = 0
    return cells


def named(
    values: Cells, names: Sequence[str], missing: Cells | None = None, codes: Cells | None = None
) -> pa.Array:
    """A text column. `names[i]` is the name of the value `i`, or of `codes[i]` if that is given."""
    words = {name: index for index, name in enumerate(dict.fromkeys(names))}
    codes = np.arange(len(names)) if codes is None else codes
    lookup = np.zeros(codes.max(initial=0) + 1, np.int16)
    lookup[codes] = [words[name] for name in names]
    indices = pa.array(lookup.take(values), mask=missing)
    return pa.DictionaryArray.from_arrays(indices, pa.array(list(words), pa.string()), safe=False)


def optional(values: Cells, missing: Cells) -> pa.Array:
    """A column of small numbers, some of them missing."""
    return pa.array(values.astype(np.int16), mask=missing)


def _starts(counts: Cells) -> Cells:
    offsets = np.zeros(len(counts) + 1, np.int32)
    np.cumsum(counts, out=offsets[1:])
    return offsets


def lists_of(items: pa.Array, counts: Cells) -> pa.Array:
    """A list column whose rows take `counts` items in turn."""
    return pa.ListArray.from_arrays(_starts(counts), items)


def row_numbers(counts: Cells) -> Cells:
    """0, 1, 2, ... within each of groups of these sizes."""
    starts = _starts(counts)
    numbers: Cells = np.arange(starts[-1], dtype=np.int32) - np.repeat(starts[:-1], counts)
    return numbers
