"""DuckDB connections."""

import duckdb


def connect() -> duckdb.DuckDBPyConnection:
    """An empty database that draws no progress bar and reads no Python variable as a table."""
    connection = duckdb.connect()
    connection.execute("SET python_enable_replacements = false")
    # In Jupyter without ipywidgets the bar is already off, and setting it is an error.
    if connection.sql("SELECT current_setting('enable_progress_bar')").fetchall() == [(True,)]:
        connection.execute("SET enable_progress_bar = false")
    return connection
