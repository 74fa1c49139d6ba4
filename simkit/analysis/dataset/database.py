"""DuckDB connections."""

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


class Database:
    """An empty database that draws no progress bar and reads no Python variable as a table.

    What does not fit in memory goes to a scratch folder, which is removed when it closes.
    """

    def __init__(self) -> None:
        self._scratch = tempfile.TemporaryDirectory(prefix="simkit-", ignore_cleanup_errors=True)
        self._links = (Path(self._scratch.name, f"{n}.parquet") for n in itertools.count())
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
        try:
            self.connection.close()
        finally:
            self.remove_scratch()
