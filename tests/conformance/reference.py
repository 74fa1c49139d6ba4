"""Finding the recorded games and tableaus, which are not part of the project."""

import gzip
import json
import os
from pathlib import Path

import pytest

FOLDER = Path(os.environ.get("SIMKIT_REFERENCE", Path(__file__).parents[2] / "../shared/reference"))
SETS = ["base", "gathering_storm", "rebel_vs_imperium", "brink_of_war"]


def records(name):
    """Each line of a .jsonl.gz file, or a skip if the file is absent."""
    path = FOLDER / name
    if not path.exists():
        pytest.skip(f"no reference data: SIMKIT_REFERENCE has no {name}")
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]
