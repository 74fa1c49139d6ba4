import pytest
from click.testing import CliRunner

import simkit
from simkit.cli import main
from simkit.core.compiling.engine import slow_reason
from simkit.runs import bench
from simkit.runs.bench import Bench, Timing


def test_the_command_prints_each_case_and_the_checksum(monkeypatch):
    timings = (Timing("base", "clever", "games", 4.321, 1234.5, 150),)
    monkeypatch.setattr(bench, "bench", lambda repeats, bots: Bench(timings, "abc"))
    lines = CliRunner().invoke(main, ["bench"]).output.splitlines()
    assert lines[2].split() == ["base", "clever", "games", "4.32", "1,234", "150"]
    assert lines[-1] == "Checksum: abc"


def test_the_checksum_follows_the_games_and_not_the_timing(monkeypatch):
    if slow_reason():
        pytest.skip(slow_reason())
    monkeypatch.setattr(bench, "SHARD_SECONDS", 0)
    bots = [None, None, "heuristic", "random"]
    results = [simkit.bench(1, quiet=True, bots=bot) for bot in bots]
    assert results[0].checksum == results[1].checksum != results[2].checksum != results[3].checksum
    assert all(timing.games_per_second > 0 for timing in results[0].timings)
