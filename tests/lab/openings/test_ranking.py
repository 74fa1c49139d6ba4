"""Verdicts on made-up games, whose true win rates are known."""

import numpy as np
import polars as pl
import pytest

from simkit.lab.openings.experiment import FREE
from simkit.lab.openings.ranking import ranking


def games_of(action, wins, made=True, unfinished=False):
    made = np.broadcast_to(made, len(wins))
    calls = pl.Series([[action if there else "other"] for there in made])
    return pl.DataFrame({"win": np.array(wins, float), "calls": calls}).with_columns(
        unfinished=pl.Series(np.broadcast_to(unfinished, len(wins)).copy())
    )


def ranked(rotations=1, **arms):
    first = next(iter(arms.values()))
    found = ranking({FREE: first, **arms}, rotations).filter(pl.col("action") != FREE)
    return {row["action"]: row for row in found.to_dicts()}


def test_pairing_finds_a_gap_that_the_win_rates_hide():
    luck = np.arange(1000) / 1000
    found = ranked(a=games_of("a", luck < 0.50), b=games_of("b", luck < 0.47))
    assert found["b"]["win_rate_high"] > found["a"]["win_rate_low"]
    assert (found["a"]["verdict"], found["b"]["verdict"]) == ("best", "worse")
    assert found["b"]["gap"] == pytest.approx(-0.03)


def test_unfinished_games_that_could_close_a_gap_leave_it_open():
    luck = np.arange(1000) / 1000
    found = ranked(a=games_of("a", luck < 0.50), b=games_of("b", luck < 0.47, True, luck > 0.97))
    assert found["b"]["verdict"] == "within the noise"


def test_equal_actions_are_seldom_called_worse_even_with_rotated_seats():
    rng, alarms = np.random.default_rng(0), 0
    for _ in range(100):
        arms = {name: games_of(name, np.repeat(rng.random(60) < 0.3, 2)) for name in "abcd"}
        alarms += any(row["verdict"] == "worse" for row in ranked(2, **arms).values())
    assert alarms <= 8


def test_an_action_gets_no_credit_for_the_games_in_which_it_is_possible():
    luck = np.arange(1000) / 1000
    found = ranked(
        a=games_of("a", luck < 0.6),
        lucky=games_of("lucky", luck < 0.5, luck < 0.6),
        rare=games_of("rare", luck < 2, luck > 0.9),
        never=games_of("never", luck < 0.6, False),
    )
    assert found["lucky"]["win_rate"] == pytest.approx(5 / 6)
    assert {name: (row["verdict"], row["possible"]) for name, row in found.items()} == {
        "a": ("best", 1),
        "rare": ("better when possible", 0.099),
        "lucky": ("worse", 0.6),
        "never": ("too few games", 0),
    }
