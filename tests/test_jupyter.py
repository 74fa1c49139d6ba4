"""What a notebook shows for runs, positions and results."""

import html

import simkit
from tests.runs.support import play

NAME = "<b>=1+1'; --"
SHOWN = "&lt;b&gt;=1+1&#39;; --"
KEYS = {
    "players": 2,
    "cards": {NAME: {"type": "world", "start_world": 50}},
    "seats": {0: {"start_world": NAME}, 1: {"hand": ["Drop Ships"]}},
}


def test_a_run_shows_its_standings(tmp_path):
    shown = play(tmp_path / "one", KEYS)._repr_html_()
    assert f"<td>{SHOWN}</td><td>8</td>" in shown
    play(tmp_path / "two")
    assert "<td>two</td>" in simkit.open(tmp_path)._repr_html_()


def test_a_position_shows_every_hand_and_an_observation_only_its_own():
    state = simkit.rftg.new_game(**KEYS)
    while state.decision().seat != 0:
        state.apply(state.decision().options[0])
    whole, own = state._repr_html_(), state.observation()._repr_html_()
    assert SHOWN in whole and SHOWN in own
    assert "Drop Ships" in whole and "Seat 1's hand" not in html.unescape(own)


def test_experiments_show_their_tables(tmp_path):
    options = {"games": 10, "jobs": 1, "quiet": True}
    contest = simkit.tournament(KEYS, bots="random,heuristic", out=tmp_path / "t", **options)
    assert "<th>rating</th>" in contest._repr_html_()
    story = simkit.explain(
        play(tmp_path / "run", KEYS | {"round_limit": 2}), 0, bots="random", **options
    )
    assert "<th>win rate</th>" in story._repr_html_()
