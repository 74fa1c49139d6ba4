"""One run's games, queried some deals at a time so that memory does not grow with the run."""

import glob
from collections.abc import Iterable, Iterator, Sequence

import duckdb
import polars as pl

from simkit.analysis.database import connect
from simkit.analysis.run import Part, Run
from simkit.core.errors import InputError
from simkit.runs.store import Shard, table_path

SLICE_GAMES = 50_000
DETAILED_SLICE_GAMES = 4_000


def text_list(texts: Iterable[str]) -> str:
    """An SQL list of any texts."""
    return "[" + ", ".join("'" + text.replace("'", "''") + "'" for text in texts) + "]"


class Sample:
    """Games of one scenario. Runs differ in their par and their bots, so they are never pooled.

    A query sees `games`, `players` and `goals`, and `seats`: `players` with each game's `deal_id`.
    """

    def __init__(self, part: Part) -> None:
        self.part = part
        self.manifest = part.manifest
        self.players = len(part.manifest.bots)
        self.par = 1 / self.players
        """The win rate of a seat with no advantage."""

    def card_info(self) -> pl.DataFrame:
        """One row for each card."""
        (path,) = self.part.files("card_info")
        try:
            return pl.read_parquet(path, glob=False, hive_partitioning=False)
        except (OSError, pl.exceptions.PolarsError) as error:
            raise InputError(f"{path}: missing or damaged: {error}") from None

    def _slices(self, games: int) -> Iterator[tuple[Shard, list[Shard]]]:
        """Ranges of whole deals, each with the shards that hold it. A shard may split a deal."""
        step = max(1, games // self.manifest.rotations) * self.manifest.rotations
        holders: dict[int, list[Shard]] = {}
        for shard in self.part.shards:
            for first in range(shard.first - shard.first % step, shard.end, step):
                holders.setdefault(first, []).append(shard)
        for first, shards in holders.items():
            yield Shard(first, first + step), shards

    def _results(self, query: str, detail: str | None) -> Iterator[pl.DataFrame]:
        tables = ["games", "players", "goals", *([detail] if detail else [])]
        with connect() as connection:
            for span, shards in self._slices(DETAILED_SLICE_GAMES if detail else SLICE_GAMES):
                for table in tables:
                    paths = (table_path(self.part.folder, shard, table) for shard in shards)
                    files = [glob.escape(str(path)) for path in paths]
                    rows = connection.read_parquet(files, hive_partitioning=False)
                    rows = rows.filter(f"game_id >= {span.first} AND game_id < {span.end}")
                    rows.create_view(table, replace=True)
                connection.execute(
                    "CREATE OR REPLACE VIEW seats AS"
                    " SELECT players.*, deal_id FROM players JOIN games USING (game_id)"
                )
                yield connection.sql(query).pl()

    def totals(self, query: str, by: Sequence[str] = (), detail: str | None = None) -> pl.DataFrame:
        """A query whose other columns add up across deals, summed for each value of `by`.

        `detail` names a table of a higher log level that the query reads too.
        """
        try:
            frame = pl.concat(self._results(query, detail))
        except duckdb.Error as error:
            reason = str(error).splitlines()[0]
            raise InputError(f"{self.part.folder}: cannot read the run: {reason}") from None
        return frame.group_by(by).sum().sort(by) if by else frame.sum()


def samples(run: Run) -> list[Sample]:
    """One for each run in the folder."""
    return [Sample(part) for part in run._parts]
