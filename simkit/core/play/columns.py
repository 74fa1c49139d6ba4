"""Arrow columns from the integers on a tape, without a Python object for any cell.

They are made from buffers, since `pa.array` imports pandas if it is installed, which takes as long
as thousands of games.
"""

from collections.abc import Mapping, Sequence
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


def _bits(flags: Cells) -> pa.Buffer:
    return pa.py_buffer(np.packbits(flags, bitorder="little"))


def column_of(values: Cells, missing: Cells | None = None) -> pa.Array:
    """A column of numbers or of truth values."""
    data = _bits(values) if values.dtype == np.bool_ else pa.py_buffer(np.ascontiguousarray(values))
    present = None if missing is None else _bits(~missing)
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), [present, data])


def listed(values: Sequence[Any], kind: pa.DataType) -> pa.Array:
    """A short column of texts, 16-bit numbers or lists of them. None is a missing one."""
    if pa.types.is_list(kind):
        items = listed([item for row in values for item in row], kind.value_type)
        return lists_of(items, np.array([len(row) for row in values], np.int32))
    missing = np.array([value is None for value in values], np.bool_)
    if kind == pa.int16():
        return optional(np.array([value or 0 for value in values]), missing)
    texts = [(value or "").encode() for value in values]
    starts = _starts(np.array([len(text) for text in texts], np.int32))
    buffers = [_bits(~missing), pa.py_buffer(starts), pa.py_buffer(b"".join(texts))]
    return pa.Array.from_buffers(kind, len(texts), buffers, null_count=int(missing.sum()))


def table_of(columns: Mapping[str, object]) -> pa.Table:
    """From Arrow's arrays and NumPy's."""
    return pa.table(
        {name: column_of(c) if isinstance(c, np.ndarray) else c for name, c in columns.items()}
    )


def named(
    values: Cells, names: Sequence[str], missing: Cells | None = None, codes: Cells | None = None
) -> pa.Array:
    """A text column. `names[i]` is the name of the value `i`, or of `codes[i]` if that is given."""
    words = {name: index for index, name in enumerate(dict.fromkeys(names))}
    codes = np.arange(len(names)) if codes is None else codes
    lookup = np.zeros(codes.max(initial=0) + 1, np.int16)
    lookup[codes] = [words[name] for name in names]
    indices = column_of(lookup.take(values), missing)
    return pa.DictionaryArray.from_arrays(indices, listed(list(words), pa.string()), safe=False)


def optional(values: Cells, missing: Cells) -> pa.Array:
    """A column of small numbers, some of them missing."""
    return column_of(values.astype(np.int16), missing)


def _starts(counts: Cells) -> Cells:
    offsets = np.zeros(len(counts) + 1, np.int32)
    np.cumsum(counts, out=offsets[1:])
    return offsets


def lists_of(items: pa.Array, counts: Cells) -> pa.Array:
    """A list column whose rows take `counts` items in turn."""
    return pa.ListArray.from_arrays(column_of(_starts(counts)), items)


def row_numbers(counts: Cells) -> Cells:
    """0, 1, 2, ... within each of groups of these sizes."""
    starts = _starts(counts)
    numbers: Cells = np.arange(starts[-1], dtype=np.int32) - np.repeat(starts[:-1], counts)
    return numbers
