"""The types in which numbers reach users. Narrow integers wrap around, and decimals round."""

from typing import Any

import polars as pl

_EXACT_INTEGERS = (pl.Int64, pl.UInt64, pl.Int128, pl.UInt128)


def wide_type(kind: Any, whole: Any = pl.Int64) -> Any:
    """A type with each number in it as a 64-bit integer or float. `whole` is for whole decimals."""
    if isinstance(kind, pl.List):
        return pl.List(wide_type(kind.inner, whole))
    if isinstance(kind, pl.Array):
        return pl.Array(wide_type(kind.inner, whole), kind.size)
    if isinstance(kind, pl.Map):
        return pl.Map(kind.key, wide_type(kind.value, whole))
    if isinstance(kind, pl.Struct):
        return pl.Struct({field.name: wide_type(field.dtype, whole) for field in kind.fields})
    if isinstance(kind, pl.Decimal):
        return pl.Float64 if kind.scale else whole
    if kind.is_integer() and kind not in _EXACT_INTEGERS:
        return pl.Int64
    return pl.Float64 if kind.is_float() else kind


def widened_table(table: pl.LazyFrame) -> pl.LazyFrame:
    """A logged table, whose files keep their numbers in few bits."""
    return table.cast({name: wide_type(kind) for name, kind in table.collect_schema().items()})


def _widened_column(column: pl.Series) -> pl.Series:
    try:
        return column.cast(wide_type(column.dtype))
    except pl.exceptions.InvalidOperationError:
        return column.cast(wide_type(column.dtype, pl.Int128))


def widened_result(result: pl.DataFrame) -> pl.DataFrame:
    """The result of a query. DuckDB gives a sum of integers as a decimal."""
    return result.with_columns(map(_widened_column, result.get_columns()))
