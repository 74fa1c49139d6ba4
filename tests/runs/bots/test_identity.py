"""A folder is reused, extended or merged only if the same bots played it under the same rules."""

import importlib
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import simkit_data

import simkit
from simkit.runs.bots import spot_check
from simkit.runs.worker import ShardPlayer
from tests.runs.support import (
    SHORT,
    assert_same_tables,
    column,
    command,
    contents,
    edit_manifest,
    play,
    write_bot,
)

BY_VARIABLE = "return decision.options[int(os.environ['PLACE'])]", "import os"
"""A bot that reads something which no hash of its code can see."""


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PLACE", "0")


def places(run, bot="%"):
    """Those in the list of options that a bot took."""
    query = f"""SELECT DISTINCT list_position(options, chosen) - 1
        FROM decisions JOIN players USING (game_id, seat) WHERE bot LIKE '{bot}'"""
    return set(run.sql(query).to_series())


def logged(out, bots, **options):
    return play(out, SHORT, bots=bots, log="decisions", **options)


@pytest.mark.parametrize(
    "late",
    ["import plan", "from pack import plan", "plan = importlib.import_module('plan')"],
)
def test_an_edit_to_a_module_imported_late_gives_the_new_bots_games(late, tmp_path):
    bot = write_bot(
        tmp_path / "b.py", f"{late}\nreturn decision.options[plan.PLACE]", "import importlib"
    )
    (tmp_path / "pack").mkdir()
    for place in (0, 1):
        for folder in (tmp_path, tmp_path / "pack"):
            (folder / "plan.py").write_text(f"PLACE = {place}")
            os.utime(folder / "plan.py", (1e9, 1e9))
        assert places(logged(None, bot)) == {place}


def test_two_bots_each_import_their_own_module_of_one_name(tmp_path):
    bots = []
    for place in (0, 1):
        body = "import plan\nreturn decision.options[plan.PLACE]"
        bots.append(write_bot(tmp_path / f"v{place}" / "b.py", body))
        (tmp_path / f"v{place}" / "plan.py").write_text(f"PLACE = {place}")
    run = logged("out", bots)
    assert [places(run, bot) for bot in bots] == [{0}, {1}]


def test_an_edit_to_an_array_gives_the_new_bots_games_even_if_it_seldom_matters():
    table = np.zeros(2, int)

    class Reader(simkit.Bot):
        def choose(self, observation, decision):
            return decision.options[table[0]]

    first = logged(None, Reader)
    assert logged(None, Reader).path == first.path
    table[1] = 1
    assert logged(None, Reader).path != first.path
    table[0] = 1
    assert places(logged(None, Reader)) == {1}


def test_a_bot_that_picks_differently_gets_a_folder_of_its_own(tmp_path, monkeypatch):
    bot, paths = write_bot(tmp_path / "b.py", *BY_VARIABLE), []
    for place in (0, 1, 0, 1):
        monkeypatch.setenv("PLACE", str(place))
        run = logged(None, bot, games=8 + len(paths))
        assert places(run) == {place}
        paths.append(run.path)
    assert paths[:2] == paths[2:]


def test_a_named_folder_is_refused_to_an_edited_bot(tmp_path, monkeypatch):
    bot = write_bot(tmp_path / "b.py", *BY_VARIABLE)
    before = contents(logged("out", bot).path)
    monkeypatch.setenv("PLACE", "1")
    with pytest.raises(simkit.InputError, match=r"bot .* now picks differently in game 7"):
        logged("out", bot, games=20)
    monkeypatch.setenv("PLACE", "99")
    with pytest.raises(simkit.InputError, match=r"now fails in game 7, .*IndexError"):
        logged("out", bot, games=20)
    with pytest.raises(simkit.InputError, match=r"the code of bot .* has changed"):
        logged("out", write_bot(tmp_path / "b.py", "return decision.options[-1]"))
    assert contents(Path("out")) == before


def test_a_bot_with_randomness_of_its_own_resumes_until_it_changes(tmp_path, monkeypatch):
    body = "return random.choice(decision.options[int(os.environ['PLACE']) :][:2])"
    bot = write_bot(tmp_path / "b.py", body, "import os, random")
    logged("out", bot, games=60)
    assert len(column(logged("out", bot, games=70).games, "game_id")) == 70
    monkeypatch.setenv("PLACE", "1")
    with pytest.raises(simkit.InputError, match="now picks differently"):
        logged("out", bot, games=80)


@pytest.mark.parametrize("scenario", ["brink_of_war", "solitaire", "frontiers", "draft"])
@pytest.mark.parametrize("bot", ["heuristic:error=0.2", "expert", "mcts:iterations=4"])
def test_an_unchanged_bot_resumes(scenario, bot):
    bots = [bot, "random"][: 1 + (scenario != "solitaire")]
    play("out", scenario, games=2, bots=bots)
    assert not play("out", scenario, games=3, bots=bots).partial


def test_a_bot_mended_without_an_edit_keeps_its_games_only_if_it_picks_alike(tmp_path, monkeypatch):
    hand = simkit.rftg.new_game(deal=6, **SHORT).hands[0]
    body = f"assert observation.hand != {hand} or 'MENDED' in os.environ\n{BY_VARIABLE[0]}"
    bot = write_bot(tmp_path / "b.py", body, "import os")
    logged("alike", bot, games=4)
    with pytest.raises(simkit.BotError):
        logged("alike", bot)
    shutil.copytree("alike", "unlike")
    monkeypatch.setenv("MENDED", "")
    assert places(logged("alike", bot)) == {0} and not Path("alike/before-mending").exists()
    monkeypatch.setenv("PLACE", "1")
    assert places(logged("unlike", bot)) == {1}
    assert places(simkit.open("unlike/before-mending")) == {0}


@pytest.mark.parametrize("change", ["code", "play"])
def test_slices_of_two_versions_of_a_bot_never_make_one_run(change, tmp_path, monkeypatch):
    bot = write_bot(tmp_path / "b.py", *BY_VARIABLE)
    logged("slices/1", bot, shard="1/2")
    logged("same/2", bot, shard="2/2")
    if change == "code":
        write_bot(tmp_path / "b.py", "return decision.options[1]")
    monkeypatch.setenv("PLACE", "1")
    logged("slices/2", bot, shard="2/2")
    assert set(column(simkit.open("slices").games, "run")) == {"1", "2"}
    shutil.copytree("slices/1", "same/1")
    assert not simkit.open("same").partial
    shutil.copytree("slices/1", "slices/2", dirs_exist_ok=True)
    with pytest.raises(simkit.InputError, match="move it away"):
        simkit.open("slices/2")


def test_by_default_the_slices_of_each_version_come_together(tmp_path, monkeypatch):
    bot = write_bot(tmp_path / "b.py", *BY_VARIABLE)
    logged(None, bot, shard="1/2")
    monkeypatch.setenv("PLACE", "1")
    (home,) = {logged(None, bot, shard=shard).path.parent for shard in ("2/2", "1/2")}
    assert not simkit.open(home).partial and places(simkit.open(home)) == {1}


def test_an_edit_to_simkits_own_data_starts_another_run(tmp_path):
    data = shutil.copytree(simkit_data.__path__[0], tmp_path / "site" / "simkit_data")
    Path("s.toml").write_text("players = 2")

    def simkit_run(games, *more):
        arguments = "--bots", "heuristic,random", "--log", "rounds", "--games", games, *more
        env = os.environ | {"PYTHONPATH": str(data.parent)}
        return subprocess.run(
            command("run", "s.toml", *arguments), env=env, capture_output=True, text=True
        )

    simkit_run(40)
    (first,) = Path("runs").iterdir()
    weights = data / "heuristic.toml"
    lines = weights.read_text().splitlines()
    weights.write_text(
        "\n".join("place_threshold = 1000" if "place_threshold" in x else x for x in lines)
    )
    assert "with other code or data" in simkit_run(80, "--out", first).stderr
    simkit_run(80)
    (second,) = set(Path("runs").iterdir()) - {first}
    # Later, with a full hand, the bot would have to place a card.
    query = """SELECT count(*), max(rounds.tableau) FROM rounds JOIN players USING (game_id, seat)
        WHERE bot = 'heuristic' AND round = 2"""
    assert simkit.open(second).sql(query).row(0) == (80, 1)
    assert simkit.open(first).sql(query).row(0)[1] > 1


def test_simkit_counts_by_its_contents_and_not_by_its_version():
    whole = play("whole", games=12)
    edit_manifest(play("out").path, simkit="0.0.1")
    assert_same_tables(play("out", games=12), whole)
    edit_manifest(Path("out"), engine="0")
    with pytest.raises(simkit.InputError, match=r"simkit 0\.0\.1 played it with other code"):
        play("out", games=14)


def test_games_played_after_a_bots_file_has_changed_are_not_kept(small_shards, monkeypatch):
    style, keep = Path("s.toml"), ShardPlayer.keep
    style.write_text("based_on = 'military'")

    def keep_then_edit(*arguments):
        keep(*arguments)
        style.write_text("based_on = 'consume'")

    monkeypatch.setattr(ShardPlayer, "keep", keep_then_edit)
    with pytest.raises(simkit.InputError, match=r"s\.toml: changed while a bot was playing"):
        play("out", games=20, bots="heuristic:style=s.toml")
    assert column(simkit.open("out").games, "game_id") == [0, 1]


@pytest.mark.parametrize("count", [1, 2, 3, 10, 64, 1001])
def test_the_sample_can_reach_every_game_and_begins_with_both_ends(count):
    order = list(spot_check._low_discrepancy_order(count))
    assert sorted(order) == list(range(count)) and set(order[:2]) == {0, count - 1}


def test_a_failures_position_that_the_user_has_edited_is_kept(tmp_path, monkeypatch):
    bot = write_bot(tmp_path / "b.py", *BY_VARIABLE)
    monkeypatch.setenv("PLACE", "99")
    for _ in range(2):
        with pytest.raises(simkit.BotError):
            logged("out", bot)
        Path("out/failed-game-0.json").write_text("mine")
    assert Path("out/failed-game-0-new.json").exists()
    monkeypatch.setenv("PLACE", "0")
    logged("out", bot)
    assert [path.read_text() for path in Path("out").glob("*failed*")] == ["mine"]


@pytest.fixture
def helper(tmp_path, monkeypatch):
    """A module of the user's that this process has imported."""
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib" / "my_helper.py").write_text("PLACE = 0")
    monkeypatch.syspath_prepend(tmp_path / "lib")
    yield importlib.import_module("my_helper")
    sys.modules.pop("my_helper", None)


def test_workers_play_a_class_as_it_is_in_this_process(helper, small_shards):
    class Reader(simkit.Bot):
        def choose(self, observation, decision):
            return decision.options[helper.PLACE]

    helper.PLACE = 1
    assert places(logged("out", Reader, games=20, jobs=2)) == {1}


def test_an_edit_to_a_module_in_another_folder_takes_effect(helper, tmp_path):
    bot = write_bot(tmp_path / "b.py", "import my_helper\nreturn decision.options[my_helper.PLACE]")
    assert places(logged(None, bot)) == {0}
    Path(helper.__file__).write_text("PLACE = 1")
    assert places(logged(None, bot)) == {1}


def test_a_class_that_fills_a_cache_as_it_plays_resumes():
    chain = None
    for _ in range(3000):
        chain = [chain]

    class Counter(simkit.Bot):
        seen = {}

        def choose(self, observation, decision):
            self.seen[decision.kind] = self.seen.get(decision.kind, 0) + 1
            return decision.options[0] if chain else unset

    assert len({logged(None, Counter, games=games).path for games in (4, 6, 8)}) == 1
    unset = None


def test_a_bot_may_write_to_a_file_that_a_parameter_names(small_shards, tmp_path):
    Path("b.py").write_text(
        "import pathlib, simkit\n"
        "class Base(simkit.Bot):\n"
        "    def __init__(self, log: pathlib.Path | None = None): self.log = log\n"
        "class Logger(Base):\n"
        "    def __init__(self, **options): super().__init__(**options)\n"
        "    def choose(self, observation, decision):\n"
        "        with self.log.open('a') as log: log.write('.')\n"
        "        return decision.options[0]\n"
    )
    Path("picks.txt").write_text("")
    run = play("out", games=12, bots="b.py:Logger:log=picks.txt")
    assert not run.partial and Path("picks.txt").read_text()


def test_a_bot_that_seldom_picks_at_random_resumes(tmp_path):
    body = "return decision.options[random.random() < 0.02]"
    bot = write_bot(tmp_path / "b.py", body, "import random")
    for games in range(8, 12):
        assert not play("out", games=games, bots=bot).partial


def test_the_changed_bot_is_named_beside_one_with_randomness_of_its_own(tmp_path, monkeypatch):
    erratic = write_bot(
        tmp_path / "a.py", "return random.choice(decision.options)", "import random"
    )
    bots = [erratic, write_bot(tmp_path / "b.py", *BY_VARIABLE)]
    logged("out", bots)
    monkeypatch.setenv("PLACE", "1")
    with pytest.raises(simkit.InputError, match=r"b\.py:\w+' now picks differently"):
        logged("out", bots, games=10)


def test_a_slow_bot_is_checked_to_the_end_of_a_game(tmp_path, monkeypatch):
    body = "return decision.options[int(os.environ['PLACE']) * (decision.round > 7)]"
    bot, long = write_bot(tmp_path / "b.py", body, "import os"), SHORT | {"round_limit": 9}
    play("out", long, games=2, bots=bot)
    monkeypatch.setattr(spot_check, "SECONDS", 0)
    monkeypatch.setenv("PLACE", "1")
    with pytest.raises(simkit.InputError, match="now picks differently"):
        play("out", long, games=3, bots=bot)


def test_slices_of_a_bot_with_randomness_of_its_own_join_until_it_changes(tmp_path, monkeypatch):
    body = "return random.choice(decision.options[int(os.environ['PLACE']) :][:2])"
    bot, long = write_bot(tmp_path / "b.py", body, "import os, random"), SHORT | {"round_limit": 9}
    monkeypatch.setattr("simkit.runs.bots.signatures.SECONDS", 60)
    random.seed(0)
    for number in (1, 2, 3):
        monkeypatch.setenv("PLACE", str(number // 3))
        play(f"slices/{number}", long, games=6, bots=bot, shard=f"{number}/3")
    sizes = simkit.open("slices").sql("SELECT count(*) FROM games GROUP BY run ORDER BY 1")
    assert sizes.to_series().to_list() == [2, 4]


def test_a_slice_joins_no_games_that_were_played_outside_one(tmp_path, monkeypatch):
    bot = write_bot(tmp_path / "b.py", *BY_VARIABLE)
    logged("both/whole", bot, games=4)
    monkeypatch.setenv("PLACE", "1")
    logged("both/slice", bot, games=8, shard="2/2")
    assert set(column(simkit.open("both").games, "run")) == {"whole", "slice"}


def test_a_slice_is_finished_by_the_command_without_shard(tmp_path):
    bot = write_bot(tmp_path / "b.py", *BY_VARIABLE)
    logged("out", bot, shard="1/2")
    assert not logged("out", bot).partial


def test_the_folder_of_all_runs_includes_those_in_slices():
    play(None, seed=1)
    home = {play(None, shard=shard).path.parent for shard in ("1/2", "2/2")}.pop()
    sizes = dict(simkit.open("runs").sql("SELECT run, count(*) FROM games GROUP BY 1").rows())
    assert len(sizes) == 2 and sizes[home.name] == 8


def test_a_comparison_of_two_runs_says_that_a_bot_was_edited(tmp_path):
    runs = [
        play(f"v{place}", bots=write_bot(tmp_path / "b.py", f"return decision.options[{place}]"))
        for place in (0, 1)
    ]
    assert "What differs: the code of the bot" in str(simkit.compare(*runs))
