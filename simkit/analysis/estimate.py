"""`Run.estimate`: the rows of any query, summed by deal in DuckDB, as means with intervals."""

from collections import Counter

import duckdb
import polars as pl

from simkit.analysis.dataset.numbers import widened_result
from simkit.analysis.dataset.tables import Dataset
from simkit.analysis.stats.any_mean import DealSums, mean_interval, rate_interval
from simkit.analysis.stats.rates import SUFFIXES, estimate_columns
from simkit.core.errors import InputError, mistakes_at

EXAMPLE = "SELECT game_id, start_world, win AS value FROM players"
LARGEST = 1e90
"""Of a value, so that sums of cubes stay finite."""
_WHOLE = {
    sign + size for sign in ("", "u") for size in ("tinyint", "smallint", "integer", "bigint")
} | {"hugeint", "uhugeint"}
_NUMERIC = _WHOLE | {"boolean", "float", "double", "decimal", '"null"', "null"}
_PURPOSES = {
    "game_id": "to tell which rows come from the same deal",
    "value": "the number to average",
    "run": "since this folder holds several runs",
}

# The rows are `given`, with their columns renamed so that no name of the user's is ever SQL.
_BY_DEAL = """
CREATE TEMP TABLE _by_deal AS
SELECT
    {keys} AS key, games.deal_id AS deal, min(given.game_id) AS game,
    count(value) AS size, sum(value) AS total, min(value) AS least, max(value) AS most,
    count(*) FILTER (value IN (0, 1)) AS extremes
FROM (SELECT * REPLACE (value::DOUBLE AS value) FROM _given) AS given
LEFT JOIN games ON games.game_id = given.game_id {same_run}
GROUP BY ALL
"""
_BY_GROUP = """
WITH groups AS (
    SELECT key, sum(size)::DOUBLE AS rows, sum(total) / sum(size) AS mean FROM _by_deal GROUP BY key
), residuals AS (
    SELECT key, rows, mean, least, most, size::DOUBLE AS size, total - mean * size AS residual
    FROM _by_deal JOIN groups USING (key)
)
SELECT
    key, count(*) FILTER (size > 0) AS deals, any_value(rows) AS size, any_value(mean) AS mean,
    min(least) AS least, max(most) AS most, sum(size ^ 2) AS size_squares,
    sum(residual ^ 2) AS squares, sum(residual ^ 3) AS cubes,
    sum(residual ^ 2 / (1 - size / rows)) FILTER (size < rows) AS corrected_squares
FROM residuals GROUP BY key ORDER BY key
"""


def _check_columns(rows: duckdb.DuckDBPyRelation, needed: list[str]) -> None:
    names = [name.lower() for name in rows.columns]
    if lacking := [name for name in needed if name not in names]:
        columns = " and ".join(f"a column {name!r} ({_PURPOSES[name]})" for name in lacking)
        raise InputError(
            f"the query needs {columns}, and has only {', '.join(rows.columns):.200}."
            f" For example: {EXAMPLE.replace('game_id', ', '.join(needed[:-1]))}"
        )
    if twice := [name for name, count in Counter(names).items() if count > 1]:
        raise InputError(f"the query has two columns named {twice[0]!r}; drop or rename one")
    if taken := [name for name in names if name in [f"value{end}" for end in SUFFIXES[1:]]]:
        raise InputError(f"the result needs the name {taken[0]!r}; rename that column")
    kinds = dict(zip(names, rows.types, strict=True))
    if kinds["game_id"].id not in _WHOLE:
        raise InputError(f"'game_id' should be a game's number, not {kinds['game_id']}")
    if kinds["value"].id not in _NUMERIC:
        raise InputError(
            f"'value' should be a number or a condition, not {kinds['value']};"
            " to count something, write a test such as chosen = 'pass' AS value"
        )


def _check_rows(connection: duckdb.DuckDBPyConnection) -> None:
    def first(condition: str) -> tuple[int | None] | None:
        query = f"SELECT game FROM _by_deal WHERE {condition} ORDER BY game LIMIT 1"
        return next(iter(connection.sql(query).fetchall()), None)

    if stray := first("deal IS NULL"):
        game = "NULL" if stray[0] is None else stray[0]
        raise InputError(f"a row's 'game_id' is {game}, which is not a game of its run")
    if odd := first(f"greatest(abs(least), abs(most)) > {LARGEST}"):
        raise InputError(
            f"'value' is infinite, NaN or beyond {LARGEST:g} in the deal of game {odd[0]};"
            " to leave out a division by zero, write a / nullif(b, 0)"
        )


def _sum_by_deal(
    connection: duckdb.DuckDBPyConnection, rows: duckdb.DuckDBPyRelation, several: bool
) -> list[str]:
    """Make the table `_by_deal`, whose `key` has a field for each grouping column. Names those."""
    own = {name: name.lower() for name in rows.columns if name.lower() in ("game_id", "value")}
    groups = {name: f"group_{n}" for n, name in enumerate(rows.columns) if name not in own}
    renamed = (f"#{n} AS {(own | groups)[name]}" for n, name in enumerate(rows.columns, start=1))
    rows.project(", ".join(renamed)).create_view("_given")
    keys = f"struct_pack({', '.join([*groups.values(), 'every := 0'])})"
    run = next((groups[name] for name in groups if name.lower() == "run"), "")
    same_run = f"AND games.run = {run}::VARCHAR" * several
    connection.execute(_BY_DEAL.format(keys=keys, same_run=same_run))
    return list(groups)


def estimate(run: Dataset, query: str) -> pl.DataFrame:
    """See `Run.estimate`."""
    if not isinstance(query, str):
        raise InputError(f"estimate: the query should be SQL text, not a {type(query).__name__}")
    with run._connection_for(query) as connection:
        rows = connection.sql(query)
        with mistakes_at("estimate"):
            if rows is None:
                raise InputError(f"the query gives no rows. It should be like {EXAMPLE}")
            _check_columns(rows, ["game_id", *["run"] * run._several, "value"])
            names = _sum_by_deal(connection, rows, run._several)
            _check_rows(connection)
        ((least, most, extremes),) = connection.sql(
            "SELECT min(least), max(most), sum(extremes) / sum(size) FROM _by_deal"
        ).fetchall()
        try:
            found = connection.sql(_BY_GROUP).pl()
        except pl.exceptions.PolarsError as error:
            raise InputError(f"estimate: Polars cannot hold a grouping column: {error}") from None
    sums = DealSums(*(found[name].cast(pl.Float64).to_numpy() for name in DealSums._fields))
    # Shared wins are fractions, so a rate is whatever is mostly 0 or 1 and never outside them.
    is_rate = least is None or (least >= 0 and most <= 1 and extremes >= 0.5)
    interval = rate_interval(sums) if is_rate else mean_interval(sums, least, most)
    keys = found["key"].struct.unnest().get_columns()
    groups = (column.alias(name) for name, column in zip(names, keys, strict=False))
    estimates = estimate_columns("value", sums.mean, interval, sums.size)
    return widened_result(pl.DataFrame([*groups, *estimates]))
