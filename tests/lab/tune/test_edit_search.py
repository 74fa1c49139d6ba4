"""The search, on made-up games whose true results are known."""

import numpy as np
import pytest

from simkit.core.tunables import Tunable
from simkit.lab.tune.edit_model import Reading
from simkit.lab.tune.edit_search import Edits, Search

DEALS = 16_000


def search(tunables, subjects, start, effects, seed, forbidden=()):
    """`effects` has one step's effect on each target, for each way. Returns the search too."""
    rng, effects = np.random.default_rng(seed), np.array(effects, float)

    def play(steps, deals):
        if steps in forbidden:
            return None
        error = np.full(len(subjects), 0.25 * np.sqrt(DEALS / deals))
        return Reading(deals, start + np.array(steps) @ effects + rng.normal(0, error), error)

    found = Search(Edits(tunables), subjects, np.full(len(subjects), 2.0), play, DEALS)
    winner = found.run(40)
    return winner, start + np.array(winner) @ effects, found


def ladder(name, subject="", ways=1):
    return Tunable((name,), 0, tuple(tuple(range(1, 5)) for _ in range(ways)), subject)


def test_the_smallest_edit_wins_and_poor_ones_drop_out():
    tunables, effects = [ladder(name) for name in "abcd"], [[2.0], [-1.2], [-4.9], [0.1]]
    results = [search(tunables, [""], np.array([5.0]), effects, seed) for seed in range(20)]
    assert sum(winner == (0, 0, 1, 0) for winner, *_ in results) >= 17
    assert all(abs(miss[0]) < 1 for _, miss, _ in results)
    assert all(found.played[1, 0, 0, 0].deals == DEALS // 8 for *_, found in results)


def test_edits_are_combined_when_none_will_do_alone():
    for seed in range(10):
        winner, miss, _ = search(
            [ladder("a"), ladder("b")], [""], np.array([6.0]), [[-4.3], [-1.7]], seed
        )
        assert abs(miss[0]) < 1 and sum(winner) <= 4


def test_nothing_is_changed_that_need_not_be():
    assert search([ladder("a")], [""], np.array([0.1]), [[1.0]], 0)[0] == (0,)


def test_a_target_out_of_reach_gives_the_nearest():
    assert search([ladder("a")], [""], np.array([20.0]), [[-2.0]], 0)[0] == (4,)


def test_an_edit_that_the_rules_forbid_is_passed_over():
    tunables, effects = [ladder("a"), ladder("b")], [[-3.0], [-1.5]]
    assert search(tunables, [""], np.array([3.0]), effects, 0, forbidden={(1, 0)})[0] == (0, 2)


@pytest.mark.parametrize("seed", range(4))
def test_many_targets_at_once(seed):
    """As with start worlds, what one gains the others lose."""
    start = np.array([6.0, 2.9, 0.2, -0.3, -2.8, -6.0])
    names = list("uvwxyz")
    own = np.eye(6) - (1 - np.eye(6)) / 5
    tunables = [ladder(name, name, ways=2) for name in names]
    effects = [sign * 1.2 * row for row in own for sign in (1, -1)]
    winner, miss, _ = search(tunables, names, start, effects, seed)
    assert abs(miss).max() < 1.2
    assert sum(winner) <= 14


def played_card(effects, seed):
    """One target, at 5, and a card that is dead if its second miss, at -2, passes 1."""
    rng, start, effects = np.random.default_rng(seed), np.array([5.0, -2.0]), np.array(effects)

    def play(steps, deals):
        error = np.full(2, 0.2 * np.sqrt(DEALS / deals))
        return Reading(deals, start + np.array(steps) @ effects + rng.normal(0, error), error)

    edits = Edits([ladder(str(way), "X") for way in range(len(effects))])
    return Search(edits, ["X"], np.full(2, 2.0), play, DEALS, ["X"])


@pytest.mark.parametrize("seed", range(5))
def test_a_larger_edit_wins_if_the_smallest_kills_the_card(seed):
    assert played_card([[-5.0, 6.0], [-2.5, 0.3]], seed).run(40) == (0, 2)


@pytest.mark.parametrize("seed", range(5))
def test_out_of_reach_the_nearest_edit_still_keeps_the_card_played(seed):
    assert played_card([[-1.6, 2.0]], seed).run(40) == (1,)


@pytest.mark.parametrize("seed", range(5))
def test_other_edits_do_more_than_add_to_the_winner(seed):
    found = played_card([[-5.0, 0.0], [0.0, 0.0], [-2.5, 0.0]], seed)
    assert found.run(40) == (1, 0, 0)
    assert found.run_on(1) == [(0, 0, 2)]


def test_the_phrases_of_one_key_are_joined():
    path = ("cards", "X", "settle")
    tunables = [
        Tunable(path, "cost -1", (("cost -2",), ("",)), "X", shares_key=True),
        Tunable(path, "", (("military +1",),), "X", shares_key=True),
    ]
    edits = Edits(tunables)
    assert edits.changes((0, 0, 0)) == {}
    assert edits.changes((0, 0, 1)) == {path: "cost -1; military +1"}
    assert edits.changes((0, 1, 1)) == {path: "military +1"}
