"""Numbers reach Polars, pandas and other readers of Parquet as they are."""

import os
import signal
import subprocess
import sys

import fastparquet
import numpy as np
import polars as pl
import pyarrow.parquet as pq
import pytest

import simkit
from tests.runs.support import KEYS, column, command, play, wait_until


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    folder = tmp_path_factory.mktemp("both")
    for scenario in ("brink_of_war", "frontiers"):
        play(folder / scenario, scenario, games=300, log="decisions")
    return simkit.open(folder)


def test_a_sum_divides_like_any_number(both):
    scores = column(both.players, "score")
    row = both.sql("SELECT sum(score) s, count(*) n, [sum(score)] l, 0.1 * 3 d FROM players")
    assert row.select(pl.col("s") / pl.col("n")).item() == pytest.approx(np.mean(scores))
    assert row.dtypes == [pl.Int64, pl.Int64, pl.List(pl.Int64), pl.Float64]
    assert row.to_pandas()["s"].dtype == np.int64


def test_a_map_comes_through(both):
    assert both.sql("SELECT histogram(seat) h, {'s': sum(score)} s FROM players").height == 1


def test_a_sum_too_large_for_64_bits_stays_exact(both):
    assert both.sql(f"SELECT sum({2**62}) FROM range(5)").item() == 5 * 2**62


def test_arithmetic_on_a_table_does_not_wrap_around(both):
    for frame in (both.players, both.sql("FROM players").lazy()):
        found = frame.select(
            (pl.col("seat") * 100).max(), (pl.col("tableau") ** 10).max()
        ).collect()
        assert found.row(0) == (300, max(column(both.players, "tableau")) ** 10)


def test_a_reports_tables_hold_wide_numbers_too(both):
    tables = simkit.balance(simkit.open(both.path / "brink_of_war")).tables.values()
    kinds = {kind for table in tables for kind in table.dtypes if kind.is_numeric()}
    assert kinds == {pl.Int64, pl.Float64}


@pytest.mark.parametrize("table", ["card_info", *KEYS])
def test_a_folder_with_a_run_of_each_game_gives_both_runs_rows(both, table):
    counts = (getattr(simkit.open(run), table).collect().height for run in both.path.iterdir())
    assert getattr(both, table).collect().height == sum(counts) == len(both.sql(f"FROM {table}"))


def test_another_reader_gets_the_same_values(both):
    for path in both.path.rglob("*.parquet"):
        with path.open("rb") as file:
            theirs = fastparquet.ParquetFile(file).to_pandas()
        for name, values in pq.read_table(path).to_pydict().items():
            found = theirs[name].astype(object).where(theirs[name].notna(), None).tolist()
            assert found == values, (path, name)


def test_no_file_uses_an_encoding_that_some_readers_get_wrong(both):
    for path in both.path.rglob("*.parquet"):
        group = pq.read_metadata(path).row_group(0)
        used = {name for n in range(group.num_columns) for name in group.column(n).encodings}
        assert used <= {"PLAIN", "RLE", "RLE_DICTIONARY"}


@pytest.mark.skipif(sys.platform == "win32", reason="such names cannot be made there")
@pytest.mark.parametrize("name", ["b\\[s]", "b\\s*", "it's [a] run?"])
def test_any_folders_name_can_be_queried(name, tmp_path):
    play(tmp_path / "b" / "s", games=3)
    run = play(tmp_path / name)
    assert run.sql("SELECT count(*) FROM games").item() == 8
    assert simkit.balance(run).tables["start_worlds"].height


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
def test_ctrl_c_in_a_query_that_spills_leaves_no_file(both, tmp_path):
    query = """SET memory_limit = '100MB'; SET threads = 1;
        SELECT hash(range) h FROM range(400000000) ORDER BY h"""
    process = subprocess.Popen(
        command("sql", both.path, query),
        cwd=tmp_path,
        env=os.environ | {"TMPDIR": str(tmp_path)},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        wait_until(lambda: any(files for _, _, files in os.walk(tmp_path)))
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
    finally:
        process.kill()
    assert not list(tmp_path.iterdir())
