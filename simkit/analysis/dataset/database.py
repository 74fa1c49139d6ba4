"""DuckDB connections."""

import functools
import glob
import itertools
import os
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Self

import duckdb


def literal(text: str) -> str:
    """Text as an SQL string."""
    return "'" + text.replace("'", "''") + "'"


@functools.cache
def _shared(process: int) -> duckdb.DuckDBPyConnection:
    """It keeps nothing between queries, on disk or in memory. A forked process needs its own."""
    return duckdb.connect(config={"temp_directory": "", "enable_external_file_cache": False})


class Database:
    """An empty database that draws no progress bar and reads no Python variable as a table.

    What does not fit in memory goes to a scratch folder, which is removed when it closes.
    Starting DuckDB takes longer than a small query. So a `small` database is only a connection to
    one that is already running: its work must fit in memory, and its views must be `TEMP`.
    """

    def __init__(self, small: bool = False) -> None:
        self._scratch = tempfile.TemporaryDirectory(prefix="simkit-", ignore_cleanup_errors=True)
        self._links = (Path(self._scratch.name, f"{n}.parquet") for n in itertools.count())
        self.view = "TEMP VIEW" if small else "VIEW"
        if small:
            self.connection = _shared(os.getpid()).cursor()
        else:
            spill = os.path.join(self._scratch.name, "spill")
            self.connection = duckdb.connect(config={"temp_directory": spill})
        self.connection.execute("SET python_enable_replacements = false")
        # In Jupyter without ipywidgets the bar is already off, and setting it is an error.
        bar = self.connection.sql("SELECT current_setting('enable_progress_bar')").fetchall()
        if bar == [(True,)]:
            self.connection.execute("SET enable_progress_bar = false")

    def _pattern(self, path: Path) -> str:
        """DuckDB takes every path as a pattern, in which a backslash always ends a folder."""
        if "\\" in path.as_posix():
            link = next(self._links)
            link.symlink_to(path.absolute())
            path = link
        return glob.escape(str(path))

    def scan(self, files: Iterable[Path]) -> str:
        """The SQL that reads exactly these Parquet files."""
        patterns = ", ".join(literal(self._pattern(path)) for path in files)
        return f"read_parquet([{patterns}], hive_partitioning = false)"

    def remove_scratch(self) -> None:
        """For a process that is about to end without closing it."""
        self._scratch.cleanup()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if error[0] is not None:
            # Some errors leave DuckDB refusing every later query.
            _shared.cache_clear()
        try:
            self.connection.close()
        finally:
            self.remove_scratch()
