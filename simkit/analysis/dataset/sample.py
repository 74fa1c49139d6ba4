"""Some or all of one run's deals."""

import functools
from collections import Counter

import duckdb
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

from simkit.analysis.dataset.caveats import ROUND_LIMIT, Caveats
from simkit.analysis.dataset.database import Database
from simkit.analysis.dataset.numbers import widened_result
from simkit.analysis.dataset.parts import Part
from simkit.analysis.dataset.tables import Dataset
from simkit.core.errors import InputError
from simkit.runs.games import game_class
from simkit.runs.schedule import missing
from simkit.runs.storage.store import MANIFEST, Shard, table_path

_WORLDS = """
    SELECT DISTINCT unnest(list_append(start_worlds_offered, start_world))
    FROM (SELECT DISTINCT start_worlds_offered, start_world FROM players)
"""


class Sample:
    """Games of one scenario. Runs differ in their par and their bots, so they are never pooled."""

    def __init__(self, part: Part, deals: range | None = None) -> None:
        self.part = part
        self.manifest = part.manifest
        game = game_class(part.manifest.game)
        self.lexicon = game.lexicon
        try:
            self.features = game.features(part.manifest.rules)
            self.notice = game.notice(part.manifest.rules)
        except (KeyError, TypeError) as error:
            raise InputError(
                f"{part.folder / MANIFEST}: its rules are damaged: {error!r}"
            ) from None
        self.solitaire = bool(part.manifest.automata)
        self.players = len(part.manifest.bots) + len(part.manifest.automata)
        """The seats, a robot's included."""
        played = range(-(-part.shards[-1].end // self.manifest.rotations))
        self.deals = played if deals is None else deals
        self.span = self.games_of(self.deals)
        self.shards = part.shards_of(self.span)
        self.games = sum(
            min(shard.end, self.span.end) - max(shard.first, self.span.first)
            for shard in self.shards
        )
        self._columns: dict[str, list[str]] = {}

    @functools.cached_property
    def par(self) -> float:
        """The win rate of a seat with no advantage; against a robot, the player's own."""
        if not self.solitaire:
            return 1 / self.players
        return float(self.query("players", "SELECT avg(win) FROM players WHERE seat = 0").item())

    @property
    def bots(self) -> str:
        """Who played, in words."""
        seats = Counter(self.manifest.bots)
        return ", ".join(bot + f" ({count} seats)" * (count > 1) for bot, count in seats.items())

    @property
    def unbroken_deals(self) -> int:
        """How many deals, from the run's first, have had all their games played."""
        end = self.part.shards[-1].end
        gaps = missing(self.part.shards, end)
        return (gaps[0].first if gaps else end) // self.manifest.rotations

    def games_of(self, deals: range) -> Shard:
        """The games in which some deals are played."""
        return Shard(deals.start * self.manifest.rotations, deals.stop * self.manifest.rotations)

    @functools.cached_property
    def card_info(self) -> pl.DataFrame:
        """One row for each card."""
        (path,) = self.part.files("card_info")
        try:
            return widened_result(pl.read_parquet(path, glob=False, hive_partitioning=False))
        except (OSError, pl.exceptions.PolarsError) as error:
            raise InputError(f"{path}: missing or damaged: {error}") from None

    def has_column(self, table: str, column: str) -> bool:
        """Whether the game writes it in a table that the run logged."""
        if table not in self._columns:
            path = self.part.files(table)[0]
            try:
                self._columns[table] = pq.read_schema(path).names
            except (OSError, pa.ArrowException) as error:
                raise InputError(f"{path}: missing or damaged: {error}") from None
        return column in self._columns[table]

    def query(self, table: str, query: str) -> pl.DataFrame:
        """The result of SQL on one table, which should be small."""
        files = (table_path(self.part.folder, shard, table) for shard in self.shards)
        try:
            with Database(small=True) as database:
                database.connection.execute(
                    f"CREATE {database.view} {table} AS FROM {database.scan(files)}"
                    f" WHERE game_id >= {self.span.first} AND game_id < {self.span.end}"
                )
                return widened_result(database.connection.sql(query).pl())
        except duckdb.Error as error:
            reason = str(error).splitlines()[0]
            raise InputError(f"{self.part.folder}: cannot read the run: {reason}") from None

    @functools.cached_property
    def outcomes(self) -> pl.DataFrame:
        """The number of `games` with each number of `rounds` and each `end_reason`."""
        query = "SELECT rounds, end_reason, count(*) AS games FROM games GROUP BY ALL ORDER BY ALL"
        return self.query("games", query)

    @functools.cached_property
    def start_worlds(self) -> list[str | None]:
        """Those that any seat kept or was offered."""
        return self.query("players", _WORLDS).to_series().to_list()

    @functools.cached_property
    def unfinished(self) -> int:
        """How many games the round limit stopped."""
        return int(self.outcomes.filter(end_reason=ROUND_LIMIT)["games"].sum())

    def caveats(self, name: str = "") -> Caveats:
        """Of these games and their rules. `name` follows "those", as in "those of B"."""
        return Caveats.of_part(self.part, self.games, self.unfinished, name)


def changed_cards(a: Sample, b: Sample) -> list[str]:
    """Those that were edited, added or removed between two samples."""
    one, other = ({row[0]: row for row in side.card_info.rows()} for side in (a, b))
    return [name for name in one | other if one.get(name) != other.get(name)]


def samples(run: Dataset) -> list[Sample]:
    """One for each run in the folder."""
    return [Sample(part) for part in run._parts]
