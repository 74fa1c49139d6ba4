"""The search for an edit, on a card whose strength is a known sum of its parts."""

from types import SimpleNamespace

import pytest

from simkit.lab.review.forecasts import Forecast, Forecaster
from simkit.lab.review.readings import Estimate
from simkit.lab.review.repair import Aim, shortlist
from tests.lab.review.support import MINE, edits_of, reading, standard

PEERS = standard()
EDITS = edits_of({"cards": {"Mine": MINE}})
"""An edit is safe up to 6.8 points, and if it is played 7.5% of the time."""


class Known(Forecaster):
    """A cost is worth 3 points, a VP 2 and a card of its consume power 1. At 0 it is unplayed."""

    def __init__(self, points):
        super().__init__(SimpleNamespace(), None, EDITS, reading(points, max(0, points / 20)))
        self.points = points

    def _make(self, edits, full):
        found = []
        for changes in edits:
            row = MINE | {path[-1]: value for path, value in changes.items()}
            cards = int((row["consume"] or "gain 0").split()[1])
            change = 3 * (1 - row["cost"]) + 2 * (row["vp"] - 2) + cards - 2
            points = self.points + change
            estimates = (Estimate.around(value / 100, 0) for value in (points, change))
            found.append(Forecast(*estimates, max(0, points / 20)))
        return found


def best(points, failed=()):
    listed = shortlist(Known(points), Aim(PEERS, weaker=points > 5), failed)
    return [EDITS.words(steps) for steps in listed]


def test_the_smallest_edit_comes_first_and_the_others_differ():
    assert best(10) == ["raise its cost from 1 to 3", "lower its VP from 2 to 0"]
    assert best(7.5)[0] == "raise its cost from 1 to 2"
    assert best(7.5)[2] == "change 'gain 2 cards' to 'gain 1 card'"


def test_edits_are_combined_if_none_is_enough_alone():
    assert best(23)[0] == "raise its cost from 1 to 6, and lower its VP from 2 to 1"


def test_a_dead_card_is_made_just_good_enough_to_be_played():
    assert best(-1)[0] == "lower its cost from 1 to 0"
    assert best(-6)[0] == "raise its VP from 2 to 6"


def test_an_edit_that_fresh_games_refuted_is_passed_over():
    assert "raise its cost from 1 to 4" in best(11, failed=[EDITS.setting("cost", 3)])


def test_no_edit_is_offered_that_kills_the_card():
    assert (
        best(8, failed=[EDITS.setting("cost", cost) for cost in (2, 3)])[0]
        == "lower its VP from 2 to 1"
    )
    assert not any(
        "cost from 1 to 4" in words
        for words in best(8, [EDITS.setting("cost", 2), EDITS.setting("cost", 3)])
    )


def test_a_card_beyond_all_edits_gets_none():
    assert best(60) == []


def test_fresh_games_move_a_forecast_by_its_share_of_the_way():
    known, checked = Known(12), EDITS.setting("cost", 3)
    known.forecasts([checked])
    known.correct(checked, reading(8, use=0.3))
    half_way, opposite = known.forecasts([EDITS.setting("cost", cost) for cost in (2, 0)])
    assert half_way.strength.value == pytest.approx((9 + 0.7 * 2 / 2) / 100)
    assert opposite.strength.value == pytest.approx(0.15)
