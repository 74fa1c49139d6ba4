"""Reading shards into NumPy columns, with each name as its place in a list of `GroupKeys`."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from simkit.analysis.dataset.sample import Sample
from simkit.analysis.scan.columns import FORECASTS
from simkit.analysis.scan.group_keys import GroupKeys
from simkit.core.errors import InputError
from simkit.core.play.columns import Cells, row_numbers
from simkit.runs.storage.store import Shard, table_path

ABSENT = -1
"""Stands for null."""

Columns = dict[str, Cells]

_KEYS = {"games": ["game_id"], "players": ["game_id"]}
"""What places a row. `players` is in seat order, and every other table has a `seat` too."""
_LISTS = ("start_worlds_offered", "actions")
_LONGEST_LIST = 2
_NUMPY_TYPES = {pa.from_numpy_dtype(np.dtype(code)): np.dtype(code) for code in "bBhHiIqQfd"}


def _flags(bits: pa.Buffer, rows: slice) -> Cells:
    return np.unpackbits(np.frombuffer(bits, np.uint8), bitorder="little")[rows].view(np.bool_)


def _numbers(column: pa.Array, absent: float = ABSENT) -> Cells:
    """Straight from its buffers where it can, since `to_numpy` imports pandas if that is there."""
    rows, (present, data, *_) = slice(column.offset, column.offset + len(column)), column.buffers()
    if column.type == pa.bool_():
        cells = _flags(data or b"", rows)
    elif column.type in _NUMPY_TYPES:
        cells = np.frombuffer(data or b"", _NUMPY_TYPES[column.type], rows.stop)[rows]
    else:
        cells = column.to_numpy(zero_copy_only=False)
    return np.where(_flags(present, rows), cells, absent) if column.null_count else cells


def _items(lists: pa.Array) -> tuple[pa.Array, Cells]:
    """Those of all the lists end to end, and how many each has."""
    starts = _numbers(lists.offsets)
    return lists.values[starts[0] : starts[-1]], np.diff(starts)


def _codes(column: pa.Array, places: Mapping[str, int]) -> Cells:
    lookup = [*(places.get(name, ABSENT) for name in column.dictionary.to_pylist()), ABSENT]
    codes: Cells = np.array(lookup, np.int16).take(_numbers(column.indices))
    return codes


def _list_codes(column: pa.Array, places: Mapping[str, int]) -> Cells:
    """A row for each list, filled out with `ABSENT`."""
    items, lengths = _items(column)
    codes = np.full((len(column), lengths.max(initial=_LONGEST_LIST)), ABSENT, np.int16)
    rows = np.repeat(np.arange(len(column)), lengths)
    codes[rows, row_numbers(lengths)] = _codes(items, places)
    return codes[:, :_LONGEST_LIST]


def _by_round(column: pa.Array, rounds: int) -> Cells:
    """A row for each list of numbers, cut or filled out with NaN."""
    items, lengths = _items(column)
    values = np.full((len(column), lengths.max(initial=rounds)), np.nan, np.float32)
    values[np.arange(values.shape[1]) < lengths[:, None]] = _numbers(items, np.nan)
    return values[:, :rounds].copy()


def _whole(column: pa.ChunkedArray) -> pa.Array:
    return column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()


def _draws(cards: Columns, rows: pa.Table) -> Columns:
    rounds, lengths = _items(_whole(rows["rounds_drawn"]))
    row = np.repeat(np.arange(len(lengths)), lengths)
    columns = {name: cards[name].take(row) for name in ("game_id", "seat", "card")}
    return columns | {"round": _numbers(rounds)}


class ShardReader:
    """Reads ranges of games in rising order, and each shard only once."""

    def __init__(
        self, sample: Sample, group_keys: GroupKeys, tables: Mapping[str, Sequence[str]]
    ) -> None:
        """`tables` has the columns to read of each."""
        self.sample, self.tables, self._rounds = sample, tables, group_keys.last_round
        self._held: dict[Shard, dict[str, Columns]] = {}
        names: dict[str, Sequence[str]] = {
            "end_reason": group_keys.endings,
            "bot": group_keys.bots,
            "start_world": group_keys.start_worlds,
            "start_worlds_offered": group_keys.start_worlds,
            "goal": group_keys.goals,
            "card": group_keys.cards,
            "actions": group_keys.lexicon.actions,
            **group_keys.lexicon.other_names,
        }
        self._names = {
            column: {word: place for place, word in enumerate(words)}
            for column, words in names.items()
        }

    def _decode(self, name: str, column: pa.ChunkedArray) -> Cells:
        whole = _whole(column)
        if f"players.{name}" in FORECASTS:
            return _by_round(whole, self._rounds)
        if name not in self._names:
            return _numbers(whole)
        return (_list_codes if name in _LISTS else _codes)(whole, self._names[name])

    def _read_file(self, path: Path, table: str) -> dict[str, Columns]:
        """With `cards.rounds_drawn` comes the table `draws`, which has a row for each of them."""
        names = [*_KEYS.get(table, ["game_id", "seat"]), *self.tables[table]]
        wanted = [name for name in dict.fromkeys(names) if name != "rounds_drawn"]
        has_draws = "rounds_drawn" in names
        texts = [c + ".list.element" * (c in _LISTS) for c in wanted if c in self._names]
        try:
            with pq.ParquetFile(path, read_dictionary=texts) as file:
                rows = file.read(wanted + ["rounds_drawn"] * has_draws, use_threads=False)
            columns = {name: self._decode(name, rows[name]) for name in wanted}
            return {table: columns} | ({"draws": _draws(columns, rows)} if has_draws else {})
        except (OSError, KeyError, pa.ArrowException) as error:
            raise InputError(f"{path}: missing or damaged: {error}") from None

    def _read_shard(self, shard: Shard) -> dict[str, Columns]:
        folder = self.sample.part.folder
        files = (self._read_file(table_path(folder, shard, table), table) for table in self.tables)
        return {table: columns for file in files for table, columns in file.items()}

    def read(self, span: Shard) -> dict[str, Columns]:
        """Each table's rows for some games, of which at least one has been played."""
        self._held = {
            shard: self._held.get(shard) or self._read_shard(shard)
            for shard in self.sample.part.shards_of(span)
        }
        tables = {}
        for table in next(iter(self._held.values())):
            pieces = [shard[table] for shard in self._held.values()]
            cuts = [
                slice(*piece["game_id"].searchsorted([span.first, span.end])) for piece in pieces
            ]
            tables[table] = {
                name: np.concatenate([p[name][cut] for p, cut in zip(pieces, cuts, strict=True)])
                for name in pieces[0]
            }
        return tables
