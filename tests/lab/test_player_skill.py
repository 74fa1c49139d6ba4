from dataclasses import replace

import numpy as np
import pytest

import simkit
from simkit.core.errors import InputError
from simkit.core.judging import expert_judge
from simkit.core.play.answers import answers_in
from simkit.lab.player_skill import (
    _log_chance,
    judge_games,
    skill_chances,
    skill_likelihood,
    skill_range,
)
from simkit.runs.storage.saved_games import SavedGame, write_saved

pytestmark = pytest.mark.mostly_python
WEAK, STRONG = "expert:skill=1", "expert:skill=8"


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    out = tmp_path_factory.mktemp("judged")
    return simkit.run({"players": 2}, bots=[WEAK, STRONG], games=3, jobs=1, out=out, quiet=True)


@pytest.fixture(scope="module")
def weak(run):
    return judge_games(run.path, WEAK)


def test_a_weak_player_is_told_from_a_strong_in_whichever_seat(run, weak):
    assert [(game.game_id, game.seat) for game in weak] == [(0, 0), (1, 1), (2, 0)]
    assert skill_range(skill_chances(weak))[1] <= 4
    assert skill_range(skill_chances(judge_games(run.path, STRONG)))[1] >= 6


def test_a_solitaire_game_comes_with_its_robot_world_and_scores(tmp_path):
    scenario = {"players": 1, "robot": {"start_world": "New Sparta"}}
    run = simkit.run(scenario, bots="heuristic", games=1, out=tmp_path, quiet=True)
    (game,) = judge_games(tmp_path, "heuristic")
    stored = run.players.sort("seat").collect()
    assert game.robot_world == "New Sparta"
    assert (list(game.scores), game.win) == (stored["score"].to_list(), stored["win"][0])
    assert game.log_likelihood["plain"].shape == (11,)


def test_the_order_of_a_payment_does_not_matter(run, weak):
    replay = run._replay(0)
    judge = expert_judge()(replay.game.variant, None)
    answers = answers_in(replay.state(0), replay.picks)
    paid = next(a for a in answers if a.decision.kind == "pay" and len(set(a.options)) > 1)
    backwards = replace(paid, options=paid.options[::-1])
    assert np.allclose(_log_chance(judge, paid), _log_chance(judge, backwards))


def test_picks_after_a_hint_say_nothing(tmp_path):
    simkit.run({"players": 1}, bots="random", games=1, out=tmp_path, quiet=True)
    write_saved(tmp_path, 0, SavedGame(run="", helped=list(range(1000))))
    (game,) = judge_games(tmp_path, "random")
    assert (game.picks, game.helped > 10) == (0, True)
    assert not game.log_likelihood["plain"].any()


def test_no_number_of_games_makes_it_sure(weak):
    assert skill_chances(weak * 100).max() < 0.5
    assert max(each.max() for each in skill_likelihood(weak).values()) == 0


def test_a_run_with_no_person_is_refused(run):
    with pytest.raises(InputError, match="holds no finished game played by 'human'"):
        judge_games(run.path)
