"""Tables as the bytes of Parquet files."""

from collections.abc import Mapping

import pyarrow as pa
import pyarrow.parquet as pq

COUNTERS = ("game_id", "deal_id")
"""Columns that only rise, and so gain nothing from a dictionary."""
VALUES_AT_ONCE = 1 << 14
"""Arrow's cost for a text column's statistics is by the batch, so large batches are quicker."""


def _repetitive_columns(schema: pa.Schema) -> list[str]:
    return [
        f"{field.name}.list.element" if pa.types.is_list(field.type) else field.name
        for field in schema
        if field.name not in COUNTERS and not pa.types.is_binary(field.type)
    ]


def parquet_bytes(table: pa.Table) -> bytes:
    """In first-version pages and plain or dictionary encodings, which every reader gets right.

    Arrow's own schema is left out, so that a dictionary column reads back as plain text.
    """
    sink = pa.BufferOutputStream()
    pq.write_table(
        table,
        sink,
        compression="zstd",
        data_page_version="1.0",
        store_schema=False,
        use_dictionary=_repetitive_columns(table.schema),
        write_batch_size=VALUES_AT_ONCE,
    )
    data: bytes = sink.getvalue().to_pybytes()
    return data


def parquet_files(tables: Mapping[str, pa.Table]) -> dict[str, bytes]:
    """By each table's name."""
    return {name: parquet_bytes(table) for name, table in tables.items()}
