"""No built-in bot ends a board game that it then loses."""

from pathlib import Path

import pytest

from simkit.core.bot import Seat
from simkit.runs.bots.seating import find_bot
from simkit.runs.scenario import load_scenario
from simkit_bots.frontiers.kernel.blunders import blunders
from tests.frontiers.table import development, options, play, position, seat

TILES = {"First": development(1, vp=1), "Last": development(1, vp=3)}


def last_space(rivals_chips):
    """The round's last action is Develop, and any development ends the game: Last with 4 VP."""
    state = position(
        seat(developments=["First"], credits=0, actions=["explore"]),
        seat(chips=rivals_chips, actions=["settle", "consume"]),
        tiles=TILES,
        scenario={"house": {"spaces_end": 1}},
        track=[1, 0, 1, 0],
    )
    return play(state, "action:develop")


def barred(state):
    return [
        text for place, text in enumerate(options(state)) if blunders(state._table) >> place & 1
    ]


@pytest.mark.parametrize("bot", ["heuristic", "expert:depth=0", "expert", "expert:skill=0"])
def test_no_bot_builds_the_last_development_when_behind(bot):
    _, entrant = find_bot(bot, load_scenario("frontiers").game, Path())
    state = last_space(5)
    assert options(state)[Seat(entrant, 0).pick(state, 0)] == "pass"


def test_an_ending_that_could_win_is_left_open():
    assert "develop:Last" in barred(last_space(5))
    assert "develop:Last" not in barred(last_space(4))
