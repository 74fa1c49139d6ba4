import pytest

import simkit
from simkit.analysis.speed import speed_table
from simkit.core.compiled import slow_reason
from simkit.runs import bench
from simkit.runs.bench import Bench, Timing


def test_ratios_are_scaled_by_the_yardstick():
    timings = (
        Timing("a", "random", "games", 10, 300, 1, 100),
        Timing("b", "clever", "games", 4, 40, 1, None, 1),
        Timing("c", "clever", "games", 16, 160, 1, None, 1),
    )
    text = speed_table(Bench(timings, 0.66, 0.5, "abc"))
    assert [line.split()[-2] for line in text.splitlines()[2:5]] == ["1.50", "2.00", "8.00"]
    assert "clever: 4 times the peer's AI" in text


def test_the_checksum_follows_the_games_and_not_the_timing(monkeypatch):
    if slow_reason():
        pytest.skip(slow_reason())
    monkeypatch.setattr(bench, "SHARD_SECONDS", 0)
    monkeypatch.setattr(bench, "_time_yardstick", lambda expression: 2.64)
    bots = [None, None, "heuristic", "random"]
    results = [simkit.bench(1, quiet=True, bots=bot) for bot in bots]
    assert results[0].checksum == results[1].checksum != results[2].checksum != results[3].checksum
    assert results[0].scale == 2
    assert all(timing.games_per_second > 0 for timing in results[0].timings)
