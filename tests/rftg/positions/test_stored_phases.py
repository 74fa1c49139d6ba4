"""Positions that version 0.1.0 saved in the middle of a phase, and how it played them out."""

import json

import pytest

from simkit.rftg import load_position
from tests.test_stored_files import STORED

ENDINGS = json.loads((STORED / "position_1_endings.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", ENDINGS)
def test_the_same_picks_lead_to_the_same_final_scores(name):
    state = load_position(STORED / f"position_1_{name}.json")
    for pick in ENDINGS[name]["picks"]:
        state.apply(pick)
        state.check()
    assert (state.phase, list(state.scores)) == ("over", ENDINGS[name]["scores"])
