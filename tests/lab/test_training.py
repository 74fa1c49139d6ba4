import numpy as np
import pytest

import simkit
from simkit.lab import training
from simkit_bots.expert import learner, recipe
from tests.bots.support import DUEL, picks, win_rate
from tests.cli.test_commands import simkit_says
from tests.paths import RELEASED_WEIGHTS
from tests.report.reading import Page, rendering
from tests.runs.support import contents, write_bot


@pytest.fixture(autouse=True)
def small_training(monkeypatch):
    """The released net stands in for the shipped one, whose steps take several times as long."""
    monkeypatch.setattr("simkit_bots.expert.bots.shipped_weights", lambda _: RELEASED_WEIGHTS)
    monkeypatch.setattr(recipe, "FIRST_MINIBATCH", 400)
    monkeypatch.setattr(training, "CURVE_POINTS", 2)


def train(out, scenario=DUEL, **options):
    return simkit.train(scenario, out=out, **{"games": 40, "jobs": 2, "quiet": True} | options)


def test_a_net_learns_from_nothing_to_beat_random_play(tmp_path):
    result = train(tmp_path, games=2500, afresh=True, bots="expert,random")
    assert result.curve["ratio"][0] < 1.3 < result.curve["ratio_low"][-1]
    assert win_rate(f"expert:depth=0:weights={result.weights}", "random", 200) > 0.8


def test_fine_tuning_starts_from_the_bots_weights_and_moves_them(tmp_path):
    result = train(tmp_path, games=400)
    assert result.curve["ratio"][0] == 1
    tuned = f"expert:depth=0:weights={result.weights}"
    assert picks(tuned, 20) != picks("expert:depth=0", 20)
    assert win_rate(tuned, "expert:depth=0", 400) > 0.42


def test_the_number_of_jobs_changes_nothing_up_to_four(tmp_path):
    one, two = (np.load(train(tmp_path / str(jobs), jobs=jobs).weights) for jobs in (1, 3))
    assert all(np.array_equal(one[name], two[name]) for name in one)


def test_ctrl_c_keeps_a_checkpoint_from_which_the_same_call_goes_on(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "CHECKPOINT_SECONDS", -1)
    step, steps = learner.NetLearner._step, []

    def counted(self, slopes):
        steps.append(self.steps)
        if len(steps) == 3:
            raise KeyboardInterrupt
        step(self, slopes)

    monkeypatch.setattr(learner.NetLearner, "_step", counted)
    with pytest.raises(KeyboardInterrupt):
        train(tmp_path, games=100)
    assert train(tmp_path, games=100).curve["games"][-1] >= 100
    assert steps[:5] == [0, 1, 2, 2, 3]
    done = len(steps)
    train(tmp_path, games=100)
    assert len(steps) == done
    assert train(tmp_path, games=160).curve["games"][-1] >= 160


@pytest.mark.parametrize(
    "scenario",
    ["all", "draft", "first_game", "takeover_scenario", {"players": 2, "house": {"hand_limit": 0}}],
)
def test_any_scenario_can_be_trained_on(scenario, tmp_path):
    weights = np.load(train(tmp_path, scenario, games=200 if scenario == "all" else 10).weights)
    assert np.abs(weights["trunk"]).max() < 32767


def test_another_training_or_a_damaged_checkpoint_is_refused(tmp_path):
    train(tmp_path)
    before = contents(tmp_path)
    with pytest.raises(simkit.InputError, match="holds another training"):
        train(tmp_path, "base")
    assert contents(tmp_path) == before
    (tmp_path / "checkpoint.npz").write_bytes(b"PK\x03\x04")
    with pytest.raises(simkit.InputError, match=r"checkpoint\.npz: damaged"):
        train(tmp_path, games=80)


def test_only_some_bots_can_learn_or_spar(tmp_path):
    with pytest.raises(simkit.InputError, match="'heuristic' cannot learn"):
        train(tmp_path / "out", bots="heuristic")
    with pytest.raises(simkit.InputError, match="cannot be a partner"):
        train(tmp_path / "out", bots=["expert", write_bot(tmp_path / "b.py")])
    assert not (tmp_path / "out").exists()


def test_the_command_draws_the_curve_and_names_the_bot(tmp_path):
    with rendering():
        said = simkit_says("train", "two_player_advanced", "--games", 30, "--out", tmp_path)
    assert f"expert:weights={tmp_path / 'weights.npz'}" in said.stdout
    assert "30/30 games" in said.stderr
    assert Page(tmp_path / "report/index.html").figures()
