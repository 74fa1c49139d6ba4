"""A fork is the stored game until the edit can matter, and the edited game from there."""

import numpy as np
import polars as pl
import pytest

import simkit
from simkit.analysis.dataset.sample import Sample
from simkit.core.judging import Forks, expert_judge
from simkit.lab.review.moments import moments_of
from simkit.lab.review.subjects import pieces_of, with_edits
from simkit.runs.runner import seating_for
from simkit.runs.scenario import load_scenario

WHOLE_GAME = 100
BOTS = "heuristic,heuristic:style=consume"
CASES = {"rftg": "Gem World", "frontiers": "Comet Zone"}


class Forked:
    def __init__(self, game, folder):
        self.keys = {"game": game, "players": 2}
        scenario = load_scenario(self.keys)
        self.game, self.bots = scenario.game, seating_for(scenario, BOTS).entrants
        self.run = simkit.run(
            self.keys, games=80, bots=BOTS, log="cards", jobs=1, out=folder, quiet=True
        )
        (self.piece,) = (piece for piece in pieces_of(self.game) if piece.name == CASES[game])
        self.moments = moments_of(Sample(self.run._only_part()), self.piece, 150)

    def play(self, changes, rounds=WHOLE_GAME, **how):
        name = self.piece.name
        game = with_edits(
            self.game, {self.piece: {("cards", name, k): v for k, v in changes.items()}}
        )
        forks = Forks(self.game, game, 0, self.bots, rounds, name, **how)
        return expert_judge()(game.variant, None).play_forks(forks, self.moments)

    def of_seats(self, query):
        """A query's last column, for each moment."""
        found = {(game, seat): value for game, seat, value in self.run.sql(query).rows()}
        return np.array([found[2 * m.deal + m.rotation, m.seat] for m in self.moments], float)


@pytest.fixture(scope="module", params=CASES)
def forked(request, tmp_path_factory):
    return Forked(request.param, tmp_path_factory.mktemp("forks") / "run")


@pytest.mark.parametrize("follows", [True, False])
def test_with_no_edit_a_fork_ends_as_the_game_did(forked, follows):
    value, placed = forked.play({}, follows=follows)
    lead = forked.of_seats(
        "SELECT game_id, seat, 2 * score - sum(score) OVER (PARTITION BY game_id) FROM players"
    )
    held = forked.of_seats(
        f"SELECT game_id, seat, in_tableau FROM cards WHERE card = '{forked.piece.name}'"
    )
    assert len(value) > 20
    assert value == pytest.approx(1 / (1 + np.exp(-lead / 1.5)), abs=1e-4)
    assert placed.tolist() == held.tolist()
    assert 0 < held.sum() < len(held)


def test_following_the_stored_picks_saves_time_and_changes_nothing(forked):
    quick, slow = (forked.play({"cost": 0}, follows=follows) for follows in (True, False))
    assert np.isfinite(quick.value).mean() > 0.5
    # In the board game, a seat may also answer a world that a rival has explored.
    agreed = np.isclose(quick.value, slow.value, equal_nan=True).mean()
    assert agreed >= (1 if forked.game.name == "rftg" else 0.8)


def test_an_edit_shows_in_the_chance_of_winning(forked):
    plain, lavish = (forked.play(changes, 3, follows=True) for changes in ({}, {"vp": 20}))
    assert np.nanmean(lavish.value - plain.value) > 0.1
    assert np.nanmean(lavish.placed) > plain.placed.mean()


def test_a_barred_seat_never_places_the_card(forked):
    assert forked.play({}, bars=(forked.piece.name,)).placed.sum() == 0


def test_no_fork_starts_once_the_card_is_in_play(forked):
    first = forked.run.sql(
        f"SELECT game_id, min(round_placed) AS round FROM cards "
        f"WHERE card = '{forked.piece.name}' GROUP BY ALL"
    )
    rounds = dict(first.filter(pl.col("round").is_not_null()).rows())
    assert rounds
    assert all(m.round <= rounds.get(2 * m.deal + m.rotation, 100) for m in forked.moments)


def test_the_robot_has_no_forks(tmp_path):
    run = simkit.run("solitaire", games=60, bots="heuristic", log="cards", out=tmp_path, quiet=True)
    (world,) = (p for p in pieces_of(load_scenario("solitaire").game) if p.name == "Old Earth")
    seats = run.sql("SELECT DISTINCT seat FROM players WHERE start_world = 'Old Earth'")["seat"]
    assert sorted(seats) == [0, 1]
    assert {moment.seat for moment in moments_of(Sample(run._only_part()), world, 60)} == {0}
