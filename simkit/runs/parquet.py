"""How a table is encoded on disk."""

from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq


def write_table(table: pa.Table, path: Path) -> None:
    """Without the Arrow schema, every reader sees a dictionary column as plain text."""
    # Arrow takes a relative path with a colon in it for a URI.
    pq.write_table(table, path.absolute(), compression="zstd", store_schema=False)
