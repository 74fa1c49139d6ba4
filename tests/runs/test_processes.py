"""Runs in real processes: signals, memory and imports."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest

import simkit
from benchmarks.support.processes import workers
from simkit.core.compiling.engine import slow_reason
from simkit.runs.storage.store import list_shards
from tests.runs.support import (
    KEYS,
    assert_same_tables,
    command,
    play,
    python,
    wait_until,
    write_bot,
)

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's process records")

# While the file `hold` exists, the bot stops at one deal, so the run is sure to be caught there.
HOLD = """
while observation.hand == {hand} and os.path.exists("hold"):
    open(f"{{os.getpid()}}.held", "w").close()
    time.sleep(0.02)
return self.rng.choice(decision.options)
"""


def members(group):
    """The living processes of a process group."""
    found = []
    for pid in filter(str.isdecimal, os.listdir("/proc")):
        with suppress(OSError), open(f"/proc/{pid}/stat") as stat:
            state, _, own_group = stat.read().rpartition(")")[2].split()[:3]
            found += [pid] * (int(own_group) == group and state != "Z")
    return found


@contextmanager
def held_run(folder, jobs):
    """A `simkit run` in mid-play, with some shards finished, and the arguments to repeat it."""
    (folder / "s.toml").write_text("players = 2\nround_limit = 3")
    hand = simkit.rftg.new_game(deal=390, players=2).hands[0]
    bot = write_bot(folder / "b.py", HOLD.format(hand=hand), "import os, time")
    (folder / "hold").touch()
    arguments = ("run", "s.toml", "--games", 400, "--jobs", jobs, "--bots", bot, "--out", "out")
    process = subprocess.Popen(
        command(*arguments),
        cwd=folder,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A test runner in the background ignores SIGINT, and its children would too.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        wait_until(lambda: any(folder.glob("*.held")) or process.poll() is not None)
        yield process, arguments, bot
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.communicate()


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_and_the_same_command_again_give_an_unbroken_run(jobs, tmp_path):
    with held_run(tmp_path, jobs) as (process, arguments, bot):
        os.killpg(process.pid, signal.SIGINT)
        said = process.communicate(timeout=120)[1]
        wait_until(lambda: not members(process.pid))
    kept = sum(shard.games for shard in list_shards(tmp_path / "out"))
    assert process.returncode == 130
    assert 0 < kept < 400
    assert said.splitlines()[-1] == (
        f"Stopped: {kept} of 400 games are kept in out. Run the same command again to resume."
    )
    assert "Traceback" not in said
    assert not (tmp_path / "out" / ".simkit-unfinished").exists()

    (tmp_path / "hold").unlink()
    subprocess.run(command(*arguments), cwd=tmp_path, check=True, capture_output=True)
    whole = play(tmp_path / "whole", tmp_path / "s.toml", games=400, bots=bot, log="decisions")
    assert_same_tables(simkit.open(tmp_path / "out"), whole, KEYS)


def test_a_killed_run_takes_its_lock_and_its_workers_with_it(tmp_path):
    with held_run(tmp_path, 2) as (process, _, bot):
        options = {"scenario": tmp_path / "s.toml", "games": 400, "bots": bot, "log": "decisions"}
        with pytest.raises(simkit.InputError, match="another run is writing"):
            play(tmp_path / "out", **options)
        process.kill()
        wait_until(lambda: not members(process.pid))
    ids = play(tmp_path / "out", **options).games.collect()["game_id"]
    assert ids.to_list() == list(range(400))


def test_idle_workers_end_with_their_parent_even_if_its_fork_lives_on(tmp_path):
    script = """
import os, signal, simkit, simkit.runs.schedule as schedule
schedule.PROBE_SECONDS = 0
simkit.run("base", games=20, bots="random", jobs=2, out="out", log="games", quiet=True)
if os.fork():
    open("idle", "w").close()
signal.pause()
"""
    # As on Windows, a worker's parent seems never to change.
    (tmp_path / "sitecustomize.py").write_text("import os\nos.getppid = lambda p=os.getppid(): p")
    variables = os.environ | {"PYTHONPATH": str(tmp_path)}
    process = subprocess.Popen(
        [sys.executable, "-c", script], cwd=tmp_path, env=variables, start_new_session=True
    )
    try:
        wait_until(lambda: (tmp_path / "idle").exists() or process.poll() is not None)
        assert len(workers(process.pid)) == 2
        process.kill()
        wait_until(lambda: not workers(process.pid))
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def test_ten_times_the_games_take_no_more_memory(tmp_path):
    simkit.rftg.new_game()
    if slow_reason():
        pytest.skip("too many games for the uncompiled engine")
    script = """
        from simkit.runs import runner, schedule
        schedule.SHARD_MEMORY = 4_000_000
        for games in (1000, 10_000):
            runner.play_run("base", games=games, seed=0, jobs=1, out=str(games), bots="random",
                            log="decisions")
            print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
    """
    few, many = map(int, python(script, tmp_path).split())
    # The tables of the larger run would take over 100,000 kB more.
    assert many - few < 40_000


def test_workers_load_no_analysis_library_and_use_one_thread(tmp_path, small_shards):
    body = f"""
        if os.getpid() != {os.getpid()}:
            assert not {{"polars", "duckdb", "matplotlib", "scipy", "rich"}} & set(sys.modules)
            assert pyarrow.cpu_count() == 1 and os.environ["OPENBLAS_NUM_THREADS"] == "1"
            open({str(tmp_path / "checked")!r}, "w").close()
        return decision.options[0]
    """
    bot = write_bot(tmp_path / "b.py", body, "import os, sys, pyarrow")
    play(tmp_path / "out", {"round_limit": 1}, games=20, bots=bot, jobs=2)
    assert (tmp_path / "checked").exists()
