"""Stored games, so that any change of rules shows in a diff.

After a change that is meant, write them again: `python -m tests.rftg.test_playthroughs`.
"""

from pathlib import Path

import pytest

from simkit.core.game import Batch
from simkit.runs.bots.seating import seat_bots
from simkit.runs.scenario import load_scenario

FOLDER = Path(__file__).parent / "playthroughs"
GAMES = {
    "base": {"players": 2, "advanced": True},
    "brink_of_war": {"players": 3, "set": "brink_of_war", "goals": True, "takeovers": True},
}


def story(name):
    game = load_scenario(GAMES[name]).game
    seating = seat_bots("random", game, Path())
    (picks,) = game.play(Batch(1, 0, 1, seating.entrants))["games"]["picks"].to_pylist()
    return game.tell(1, 0, picks, seating.names).text + "\n"


@pytest.mark.parametrize("name", GAMES)
def test_a_seeded_game_goes_as_it_did(name):
    assert story(name) == (FOLDER / f"{name}.txt").read_text(encoding="utf-8")


if __name__ == "__main__":
    for name in GAMES:
        (FOLDER / f"{name}.txt").write_text(story(name), encoding="utf-8")
