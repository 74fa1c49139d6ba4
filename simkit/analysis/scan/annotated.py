"""Estimates from SQL on an annotated table, read a few thousand games at a time."""

from collections.abc import Iterator, Mapping, Sequence

import duckdb
import polars as pl
import pyarrow.parquet as pq

from simkit.analysis.dataset.database import Database
from simkit.analysis.dataset.numbers import widened_result
from simkit.analysis.dataset.sample import Sample
from simkit.analysis.stats.rates import Mean, Moments, estimate_columns
from simkit.analysis.stats.wilson import Floats
from simkit.core.errors import InputError
from simkit.runs.storage.store import table_path

SLICE_GAMES = 5000
_SUMS = (
    "count_if({size} > 0)",
    "sum({size})",
    "sum({total})",
    "sum({size} * {size})",
    "sum({total} * {total})",
    "sum({size} * {total})",
)
"""The fields of `Moments`, from a row for each deal."""

Ratios = Mapping[Mean, tuple[str, str]]
"""Each measure is the sum of one SQL expression over the sum of another."""


class AnnotatedTable:
    """A query sees the table, and as `seats` the bots' rows of `players` in the same games."""

    def __init__(self, sample: Sample, table: str) -> None:
        self.sample, self.table = sample, table
        self.files = sample.part.annotated(table)
        self.games = sum(shard.games for shard in self.files.values())

    def has_rows(self) -> bool:
        """Games whose picks no longer fit the rules have none."""
        return any(pq.read_metadata(path).num_rows for path in self.files)

    def _slices(self, database: Database) -> Iterator[duckdb.DuckDBPyConnection]:
        sample, connection = self.sample, database.connection
        step = SLICE_GAMES // sample.manifest.rotations * sample.manifest.rotations
        numbers = {
            number
            for shard in self.files.values()
            for number in range(shard.first // step, (shard.end - 1) // step + 1)
        }
        for first in sorted(step * number for number in numbers):
            end = first + step
            own = [path for path, s in self.files.items() if s.first < end and first < s.end]
            played = [s for s in sample.shards if s.first < end and first < s.end]
            players = (table_path(sample.part.folder, shard, "players") for shard in played)
            connection.execute(
                f"CREATE OR REPLACE VIEW {self.table} AS FROM {database.scan(own)}"
                f" WHERE game_id >= {first} AND game_id < {end};"
                f"CREATE OR REPLACE TABLE seats AS FROM {database.scan(players)}"
                f" WHERE seat < {len(sample.manifest.bots)}"
                f" AND game_id IN (SELECT game_id FROM {self.table})"
            )
            yield connection

    def rows(self, query: str) -> pl.DataFrame:
        """The results of a query on each slice, one under another."""
        try:
            with Database() as database:
                frames = [widened_result(each.sql(query).pl()) for each in self._slices(database)]
        except duckdb.Error as error:
            reason = str(error).splitlines()[0]
            raise InputError(f"{self.sample.part.folder}: cannot read the run: {reason}") from None
        return pl.concat(frames, how="vertical_relaxed")

    def estimates(self, query: str, key: str, ratios: Ratios) -> pl.DataFrame:
        """A row for each `key` of a query that also gives `game_id`, clustered on deals."""
        by_deal, sums = [], []
        for measure, (total, size) in ratios.items():
            names = {"total": f"{measure.name}_total", "size": f"{measure.name}_size"}
            by_deal.append(f"sum(({total})::DOUBLE) AS {names['total']}")
            by_deal.append(f"sum(({size})::DOUBLE) AS {names['size']}")
            sums += [f"{form.format(**names)}::DOUBLE" for form in _SUMS]
        deal = f"game_id // {self.sample.manifest.rotations}"
        sliced = self.rows(
            f"SELECT {key}, {', '.join(sums)} FROM (SELECT {key}, {deal}, {', '.join(by_deal)}"
            f" FROM ({query}) GROUP BY 1, 2) GROUP BY 1"
        )
        whole = sliced.group_by(key).sum().sort(key, nulls_last=True)
        fields = whole.drop(key).to_numpy().T.reshape(len(ratios), len(_SUMS), len(whole))
        return whole.select(key).with_columns(self._columns(list(ratios), fields))

    def _columns(self, measures: Sequence[Mean], fields: Floats) -> Iterator[pl.Series]:
        for measure, own in zip(measures, fields, strict=True):
            moments = Moments(*own)
            interval = measure.interval(moments, self.sample.par)
            yield from estimate_columns(measure.name, moments.mean, interval, moments.size)
