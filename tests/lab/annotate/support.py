"""Annotated runs, and games that start from a position."""

import json

import simkit
from tests.runs.support import play


def annotated(run, **options):
    return simkit.annotate(run, **{"jobs": 1, "quiet": True} | options)


def scripted(*picks):
    """A bot that takes the first of these that an option begins with, or else the last option."""

    class Scripted(simkit.Bot):
        def choose(self, observation, decision):
            wanted = (o for pick in picks for o in decision.options if str(o).startswith(pick))
            return next(wanted, decision.options[-1])

    return Scripted


def from_position(folder, players, picks, scenario=(), games=1, **keys):
    """A run of the one round that starts there."""
    (folder / "position.json").write_text(json.dumps({"players": players, "first_seat": 0, **keys}))
    settings = {"players": 2, "round_limit": 1, "position": str(folder / "position.json")}
    return play(folder / "run", settings | dict(scenario), games=games, bots=scripted(*picks))
