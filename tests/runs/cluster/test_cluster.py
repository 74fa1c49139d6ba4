"""A real scheduler with two worker processes."""

import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

import simkit
from benchmarks.support.local_cluster import LocalCluster
from simkit.core.play.watchdog import VARIABLE
from simkit.runs.cluster import worker_bundle
from simkit.runs.worker import ShardPlayer
from tests.runs.support import KEYS, SHORT, assert_same_tables, command, play, write_bot

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="kills processes")


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with LocalCluster(tmp_path_factory.mktemp("cluster")) as cluster:
        cluster.add_workers(2)
        yield cluster


@pytest.fixture
def own(tmp_path_factory):
    """For a test that breaks it."""
    with LocalCluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


def after_third_shard(monkeypatch, action):
    keep, count = ShardPlayer.keep, iter(range(1, 10**6))

    def keeping(self, shard, files):
        keep(self, shard, files)
        if next(count) == 3:
            action()

    monkeypatch.setattr(ShardPlayer, "keep", keeping)


@pytest.mark.parametrize("scenario", ["brink_of_war", "frontiers"])
def test_a_cluster_gives_the_tables_of_one_core(scenario, shared, tmp_path, small_shards):
    options = {"games": 40, "bots": "expert:depth=0,heuristic", "log": "decisions"}
    with simkit.cluster(shared.address):
        there = play(tmp_path / "there", scenario, jobs=None, **options)
    assert_same_tables(there, play(tmp_path / "here", scenario, **options), KEYS)


def test_workers_get_bots_cards_and_weights_with_no_shared_disk(
    shared, tmp_path, small_shards, monkeypatch
):
    home = tmp_path / "mine"
    body = "open('played', 'w').close()\nreturn decision.options[helper.PLACE]"
    write_bot(home / "b.py", body, "import helper")
    (home / "helper.py").write_text("PLACE = -1")
    (home / "cards.csv").write_text("name,vp\nOld Earth,30")
    (home / "goals.csv").write_text("name,type,condition\nPioneer,first,2+ cards")
    shutil.copy(
        Path(sys.modules["simkit_data"].__path__[0], "expert_solitaire.npz"), home / "w.npz"
    )
    (home / "s.toml").write_text(
        'players = 2\nround_limit = 3\ncard_file = "cards.csv"\ngoal_file = "goals.csv"\n'
        'bots = ["b.py:Mine", "expert:depth=0:weights=w.npz"]'
    )
    monkeypatch.chdir(tmp_path)
    here = play(tmp_path / "here", home / "s.toml", games=40, bots=None, allow_code=True)
    pack = worker_bundle.pack
    monkeypatch.setattr(
        "simkit.runs.cluster.connection.pack", lambda *both: (pack(*both), shutil.rmtree(home))[0]
    )
    with simkit.cluster(shared.address):
        assert_same_tables(
            play(
                tmp_path / "there", home / "s.toml", games=40, bots=None, jobs=None, allow_code=True
            ),
            here,
        )
    assert len(list(shared.folder.glob("worker-*/played"))) == 2


def test_a_class_from_a_notebook_plays_and_its_failure_is_named(
    shared, tmp_path, small_shards, monkeypatch
):
    hand = simkit.rftg.new_game(deal=17, players=2).hands[0]

    class Stuck(simkit.Bot):
        def choose(self, observation, decision):
            while observation.hand == hand:
                pass
            return decision.options[0]

    monkeypatch.setenv(VARIABLE, "1")
    with (
        simkit.cluster(shared.address),
        pytest.raises(simkit.BotError, match=r"game 17.*did not answer"),
    ):
        play(tmp_path, SHORT, games=30, bots=Stuck)


def test_analysis_and_training_use_the_cluster(shared, tmp_path, monkeypatch):
    state = simkit.frontiers.new_game(players=2, first_game=True)
    options = {"games": 30, "bots": "heuristic", "quiet": True}
    here = simkit.analyze(state.to_json(), **options)
    monkeypatch.delattr("simkit.lab.chances._PlayoutRunner._here")
    monkeypatch.delattr("simkit_bots.expert.learner.NetLearner._steps_here")
    with simkit.cluster(shared.address):
        assert simkit.analyze(state.to_json(), **options).options.equals(here.options)
        trained = simkit.train({"players": 2}, games=100, out=tmp_path, quiet=True)
    assert trained.curve["games"][-1] >= 100


def test_the_option_reaches_a_command_that_plays_many_runs(shared, tmp_path):
    bot = write_bot(tmp_path / "b.py", "open('asked', 'w').close()\nreturn decision.options[0]")
    arguments = ("tournament", "two_player_advanced", "--bots", f"{bot},heuristic", "--games", 100)
    done = subprocess.run(
        command(*arguments, "--scheduler", shared.address),
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert list(shared.folder.glob("worker-*/asked"))


def test_a_worker_of_another_version_is_refused(shared, tmp_path, small_shards, monkeypatch):
    with simkit.cluster(shared.address):
        play(tmp_path / "first")
        monkeypatch.setattr("simkit.runs.cluster.dask_backend.installation", lambda: "9.9")
        with pytest.raises(simkit.SimkitError, match=r"a worker has simkit .* the client 9\.9"):
            play(tmp_path / "joined_late", games=30)
    with simkit.cluster(shared.address), pytest.raises(simkit.InputError, match="install the same"):
        play(tmp_path / "run")
    assert not (tmp_path / "run").exists()


def test_a_run_that_loses_a_worker_is_whole_and_one_that_loses_its_scheduler_resumes(
    own, tmp_path, small_shards, monkeypatch
):
    own.add_workers(2)
    whole = play(tmp_path / "whole", games=200)
    with simkit.cluster(own.address), monkeypatch.context() as patch:
        after_third_shard(patch, own.workers[0].kill)
        assert_same_tables(play(tmp_path / "one", games=200, jobs=None), whole)
    with simkit.cluster(own.address), monkeypatch.context() as patch:
        after_third_shard(patch, own.scheduler.kill)
        with pytest.raises(simkit.SimkitError, match="connection to the scheduler was lost"):
            play(tmp_path / "two", games=200, jobs=None)
    assert_same_tables(play(tmp_path / "two", games=200), whole)


def test_a_run_that_loses_every_worker_says_so(own, tmp_path, small_shards, monkeypatch):
    own.add_workers(1)
    monkeypatch.setattr("simkit.runs.cluster.dask_backend.NO_WORKERS_SECONDS", 1)
    after_third_shard(monkeypatch, own.workers[0].kill)
    with simkit.cluster(own.address), pytest.raises(simkit.SimkitError, match="every worker was"):
        play(tmp_path, games=200, jobs=None)


def test_another_python_is_refused_before_any_code_is_sent(shared, tmp_path, monkeypatch):
    monkeypatch.setattr("simkit.runs.cluster.dask_backend.python_version", lambda: "3.99")
    monkeypatch.delattr("distributed.Client.run")
    with simkit.cluster(shared.address), pytest.raises(simkit.InputError, match=r"Python 3\.99"):
        play(tmp_path)


@pytest.mark.parametrize(
    "scheme, cause", [("tls:", "needs certificates"), ("tpc:", "scheme 'tpc'")]
)
def test_an_address_that_cannot_be_used_is_one_message(scheme, cause, shared, tmp_path):
    address = shared.address.replace("tcp:", scheme)
    done = subprocess.run(
        command("run", "base", "--scheduler", address), cwd=tmp_path, capture_output=True, text=True
    )
    (line,) = done.stderr.splitlines()
    assert done.returncode == 2 and cause in line


def test_an_address_where_nothing_listens_is_one_message(tmp_path, monkeypatch):
    monkeypatch.setattr("simkit.runs.cluster.dask_backend.CONNECT_SECONDS", 0.5)
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{held.getsockname()[1]}"
        with simkit.cluster(address), pytest.raises(simkit.InputError, match="cannot connect"):
            play(tmp_path)
