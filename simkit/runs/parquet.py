"""Tables as the bytes of Parquet files."""

from collections.abc import Mapping

import pyarrow as pa
import pyarrow.parquet as pq


def parquet_bytes(table: pa.Table) -> bytes:
    """Without Arrow's own schema, so that a dictionary column reads back as plain text."""
    sink = pa.BufferOutputStream()
    pq.write_table(table, sink, compression="zstd", store_schema=False)
    data: bytes = sink.getvalue().to_pybytes()
    return data


def parquet_files(tables: Mapping[str, pa.Table]) -> dict[str, bytes]:
    """By each table's name."""
    return {name: parquet_bytes(table) for name, table in tables.items()}
