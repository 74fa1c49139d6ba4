"""Finding the recorded games and tableaus, which are not part of the project."""

import gzip
import json
import os
from pathlib import Path

import pytest

FOLDER = Path(os.environ.get("SIMKIT_REFERENCE", Path(__file__).parents[2] / "../shared/reference"))


def records(name):
    """Each line of a .jsonl.gz file. Without it a test is skipped, or in CI fails."""
    path = FOLDER / name
    if not path.exists():
        missing = f"no reference data: set SIMKIT_REFERENCE to a folder that has {name}"
        if os.environ.get("SIMKIT_REFERENCE_REQUIRED"):
            pytest.fail(missing)
        pytest.skip(f"the rules were not checked against recorded play: {missing}")
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def steps_of(game):
    """Each step, between its round and the position before it."""
    before = game["start"]["after"]
    for round_ in game["rounds"]:
        for step in round_["steps"]:
            yield round_, step, before
            before = step["after"]
