import gc

import pytest

from simkit.report.parts import sections
from simkit.runs import schedule


def pytest_collection_finish():
    """What is loaded by now stays, so the collector need not keep going through it."""
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def blank_images():
    """A page's figures are made, but not rendered, which would be most of the time to write it.

    `rendering` in `tests.report.reading` is for the tests that are about the images.
    """
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sections, "to_svg", lambda figure: b"")
        yield


@pytest.fixture
def small_shards(monkeypatch):
    """The probe stops at once, so that even a few games reach the workers, in several shards."""
    monkeypatch.setattr(schedule, "PROBE_SECONDS", 0)
    monkeypatch.setattr(schedule.Cost, "shard_games", lambda self, total: 5)
