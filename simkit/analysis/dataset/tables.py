"""The tables of a run, or of a folder of runs."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import duckdb

from simkit.analysis.dataset.database import Database, literal
from simkit.analysis.dataset.parts import Part, find_parts
from simkit.core.errors import InputError, unknown
from simkit.core.shell import quoted
from simkit.runs.progress import Reporter
from simkit.runs.storage.annotations import ANNOTATED_TABLES
from simkit.runs.storage.store import TABLE_LEVELS, Shard

if TYPE_CHECKING:
    import polars as pl


class Dataset:
    """Each is a Polars `LazyFrame` and an SQL view. With several runs, it has a `run` column."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(os.path.expanduser(path))
        parts, self._several = find_parts(self.path)
        self._parts = tuple(part for part in parts if part.shards)
        self._shortfalls = [text for part in parts if (text := part.shortfall())]
        self._noted: set[str] = set()
        if not self._parts:
            raise InputError(f"{self.path}: no game has finished yet")

    @property
    def partial(self) -> bool:
        """Whether it lacks any of the games that were asked for."""
        return bool(self._shortfalls)

    def _warn_if_partial(self) -> Self:
        for text in self._shortfalls:
            Reporter(False).say(f"Warning: {text}")
        return self

    def _parts_with(self, table: str) -> list[Part]:
        if table not in TABLE_LEVELS:
            raise unknown("table", table, TABLE_LEVELS)
        if parts := [part for part in self._parts if part.has(table)]:
            return parts
        raise InputError(f"{self.path}: the {table!r} table needs a run with --log {table} or more")

    def _annotated_files(self, table: str) -> list[tuple[Part, list[Path]]]:
        """Says, once, if they hold only some of the games."""
        found = [(part, files) for part in self._parts if (files := part.annotated(table))]
        games = sum(shard.games for _, files in found for shard in files.values())
        played = sum(part.games for part in self._parts)
        note = f"Note: {table} covers {games:,} of the {played:,} games."
        if 0 < games < played and note not in self._noted:
            self._noted.add(note)
            Reporter(False).say(note)
        return [(part, list(files)) for part, files in found]

    def _files(self, table: str) -> list[tuple[Part, list[Path]]]:
        """Those of each run that has a table. It is an error if none has."""
        if table not in ANNOTATED_TABLES:
            return [(part, part.files(table)) for part in self._parts_with(table)]
        if found := self._annotated_files(table):
            return found
        command = f"simkit annotate {quoted(self.path)}"
        raise InputError(f"{self.path}: the {table!r} table needs `{command}`")

    def _frame(self, table: str) -> pl.LazyFrame:
        # Imported here because a command that only plays or queries has no use for it.
        import polars as pl

        from simkit.analysis.dataset.numbers import widened_table

        frames = []
        for part, files in self._files(table):
            frame = widened_table(pl.scan_parquet(files, glob=False, hive_partitioning=False))
            frames.append(frame.with_columns(run=pl.lit(part.name)) if self._several else frame)
        return pl.concat(frames, how="diagonal")

    def _add_views(self, database: Database, query: str) -> None:
        """Annotations are checked, and so can fail, only for a query that may use them."""
        files = {t: [(p, p.files(t)) for p in self._parts if p.has(t)] for t in TABLE_LEVELS}
        for table in ANNOTATED_TABLES:
            if re.search(rf"\b({table}|tables|information_schema)\b", query, re.IGNORECASE):
                files[table] = self._annotated_files(table)
        for table, found in files.items():
            sources = [
                f"SELECT *{f', {literal(part.name)} AS run' * self._several}"
                f" FROM {database.scan(paths)}"
                for part, paths in found
            ]
            if sources:
                union = " UNION ALL BY NAME ".join(sources)
                database.connection.execute(f"CREATE {database.view} {table} AS {union}")

    @contextmanager
    def _connection_for(
        self, query: str, database: Database | None = None
    ) -> Iterator[duckdb.DuckDBPyConnection]:
        """A connection whose errors become simkit's."""
        if not query.strip():
            raise InputError("SQL: the query is empty")
        try:
            with database or Database() as opened:
                self._add_views(opened, query)
                yield opened.connection
        except duckdb.InterruptException:
            raise KeyboardInterrupt from None
        except duckdb.Error as error:
            for table in (*TABLE_LEVELS, *ANNOTATED_TABLES):
                if f"Table with name {table} does not exist".lower() in str(error).lower():
                    self._files(table)
            raise InputError(f"SQL: {error}") from None
        except RuntimeError as error:
            if "interrupted" in str(error):
                raise KeyboardInterrupt from None
            raise

    @contextmanager
    def _rows(
        self, query: str, database: Database | None = None
    ) -> Iterator[tuple[list[str], Iterator[tuple[Any, ...]]]]:
        """A query's columns, and its rows to be read inside the block, a few at a time."""
        with self._connection_for(query, database) as connection:
            result = connection.execute(query)
            if result is None or not result.description:
                yield [], iter(())
            else:
                chunks = iter(lambda: result.fetchmany(2000), [])
                yield [column[0] for column in result.description], chain.from_iterable(chunks)

    def sql(self, query: str) -> pl.DataFrame:
        """The result of a DuckDB query."""
        import polars as pl

        from simkit.analysis.dataset.numbers import widened_result

        with self._connection_for(query) as connection:
            result = connection.sql(query)
            try:
                frame: pl.DataFrame = pl.DataFrame() if result is None else result.pl()
            except pl.exceptions.PolarsError as error:
                raise InputError(f"SQL: Polars cannot hold the result: {error}") from None
            return widened_result(frame)

    def _only_part(self) -> Part:
        if len(self._parts) > 1:
            example = self.path / self._parts[0].name
            raise InputError(f"{self.path}: holds several runs; name one, such as {example}")
        return self._parts[0]

    def _narrowed(self, shards: tuple[Shard, ...]) -> Self:
        narrow = copy(self)
        narrow._parts = (replace(self._only_part(), shards=shards),)
        return narrow

    @property
    def card_info(self) -> pl.LazyFrame:
        """One row for each card in the run."""
        return self._frame("card_info")

    @property
    def games(self) -> pl.LazyFrame:
        """One row for each game."""
        return self._frame("games")

    @property
    def players(self) -> pl.LazyFrame:
        """One row for each seat in each game."""
        return self._frame("players")

    @property
    def goals(self) -> pl.LazyFrame:
        """One row for each goal and seat."""
        return self._frame("goals")

    @property
    def cards(self) -> pl.LazyFrame:
        """One row for each seat and each card that it saw."""
        return self._frame("cards")

    @property
    def rounds(self) -> pl.LazyFrame:
        """One row for each seat and round."""
        return self._frame("rounds")

    @property
    def decisions(self) -> pl.LazyFrame:
        """One row for each decision."""
        return self._frame("decisions")

    @property
    def events(self) -> pl.LazyFrame:
        """One row for each thing that happened, once the run is annotated."""
        return self._frame("events")

    @property
    def situations(self) -> pl.LazyFrame:
        """One row for each decision, with its context and its `loss`, once the run is annotated."""
        return self._frame("situations")
