import pytest

from simkit.runs import schedule


@pytest.fixture
def small_shards(monkeypatch):
    """The probe stops at once, so that even a few games reach the workers, in several shards."""
    monkeypatch.setattr(schedule, "PROBE_SECONDS", 0)
    monkeypatch.setattr(schedule.Cost, "shard_games", lambda self, total: 5)
